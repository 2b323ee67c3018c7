"""Reads a submission of a HotCRP export: its "JSON", or its "JSON with attachments" once unpacked."""

from pathlib import Path
from typing import Any

from reprocheck.triage.batch.readers.columns import Listing
from reprocheck.triage.batch.readers.downloads import Downloads
from reprocheck.triage.batch.readers.filenames import is_archive, may_hold_code
from reprocheck.triage.batch.readers.forms import code_link, is_about_code, is_supplement, texts

_NOT_BESIDE = 'is not beside the export, so download "JSON with attachments" and unpack it'


def read(submission: dict[str, Any], beside: Downloads) -> Listing:
    number = str(submission["pid"] or "").removesuffix(".0")
    place = f"submission {number}"
    if error := submission.get("error"):
        return Listing(place, fault=f"HotCRP did not export it ({error})")
    if submission.get("status") in ("withdrawn", "draft", "inprogress"):
        return Listing(place, fault="it was withdrawn, or never submitted")
    files = [
        (field, _file(document, beside))
        for field, value in submission.items()
        for document in _objects(value)
        if "mimetype" in document and (field in ("final", "submission") or is_supplement(field) or is_about_code(field))
    ]
    # The final version is the one that its code was released for.
    versions = {field: file for field, file in files if field in ("final", "submission")}
    paper = versions.get("final") or versions.get("submission")
    others = [(field, file) for field, file in files if file and field not in versions]
    archives = sorted(((f, file) for f, file in others if is_archive(file)), key=lambda it: not is_about_code(it[0]))
    repo = code_link(submission) or next((str(file) for _, file in archives if may_hold_code(file)), "")
    if versions and not paper and not repo:
        return Listing(place, fault=f"its PDF {_NOT_BESIDE}")
    absent = dict.fromkeys(field for field, file in files if not file and not (paper and field == "submission"))
    supplements = (str(file) for field, file in others if is_supplement(field) and file.suffix.lower() == ".pdf")
    authors = _objects(submission.get("authors"))
    contacts = (
        [author for author in authors if author.get("contact")] or _objects(submission.get("contacts")) or authors[:1]
    )
    return Listing(
        place,
        {
            "paper": str(paper or ""),
            "repo": repo,
            "title": "".join(texts(submission.get("title"))),
            "contact": ", ".join(texts([contact.get("email") for contact in contacts])),
            "track": ", ".join(texts(submission.get("track") or submission.get("submission_class"))),
        },
        key=number,
        authors=[*map(_name, authors)],
        supplements=list(supplements),
        warnings=[f"its `{field}` file {_NOT_BESIDE}" for field in absent],
    )


def _objects(value: object) -> list[dict[str, Any]]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)]


def _file(document: dict[str, Any], beside: Downloads) -> Path | None:
    """By the name that the export gave it. A file that was downloaded apart is known by its hash."""
    if isinstance(name := document.get("content_file"), str) and (file := beside.at(name)):
        return file
    digest = str(document.get("hash", ""))
    algorithm = "sha256" if digest.startswith("sha2-") else "sha1"
    return beside.hashed(document.get("size"), algorithm, digest.rpartition("-")[2])


def _name(author: dict[str, Any]) -> str:
    parts = (author.get("given_name") or author.get("first"), author.get("family_name") or author.get("last"))
    return " ".join(texts(list(parts)) or texts(author.get("name")))
