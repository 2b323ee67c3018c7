"""Reads a note of an OpenReview export, from either version of its API."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from typing import Any

from reprocheck.triage.batch.readers.columns import Listing
from reprocheck.triage.batch.readers.downloads import Downloads
from reprocheck.triage.batch.readers.filenames import may_hold_code
from reprocheck.triage.batch.readers.forms import code_link, is_about_code, is_supplement, texts

_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_GONE = re.compile(r"withdrawn|desk.rejected", re.IGNORECASE)
# As in "ICLR 2026 Poster", which has the tier of ICLR.
_PRESENTATION = re.compile(r"(?:\s+(?:conference|poster|spotlight\w*|oral|notable.*))+$", re.IGNORECASE)
_LATEST_MILLISECOND = 10**13


def read(note: dict[str, Any], beside: Downloads) -> Iterator[Listing]:
    """Nothing for a review or a comment. A file that was downloaded beside the export stands in for its link."""
    id = str(note["id"])
    if note.get("replyto") or (note.get("forum") or id) != id:
        return
    fields = {key.lower(): it.get("value") if isinstance(it, dict) else it for key, it in note["content"].items()}

    def first(*names: str) -> str:
        return next((text for name in names for text in texts(fields.get(name))), "")

    number = str(note.get("number") or "").removesuffix(".0")
    place = f"submission {number or id}"
    invitations = texts(note.get("invitations") or note.get("invitation"))
    if note.get("ddate") or _GONE.search(first("venueid") or " ".join(invitations)):
        yield Listing(place, fault="it was withdrawn or desk-rejected")
        return
    attached = {field: text for field in fields if (text := first(field)).startswith(("/pdf/", "/attachment/"))}
    names = (id, number, f"{number} {first('title')}", *(PurePosixPath(file).stem for file in attached.values()))
    paper, supplements, archives = beside.named(filter(None, names))
    extra = {PurePosixPath(file).stem for field, file in attached.items() if field != "pdf"}
    supplements += [file for file in paper if file.stem in extra and is_supplement(_field_of(file, attached))]
    paper = [file for file in paper if file.stem not in extra]
    link = first("pdf") if "://" in first("pdf") else f"https://openreview.net/pdf?id={id}" if first("pdf") else ""
    repo = code_link(fields) or next((str(archive) for archive in archives if may_hold_code(archive)), "")
    missing = (
        f"its {field} is not beside the export, so the paper's own link to its code is followed"
        for field, file in attached.items()
        if not repo and not archives and file.endswith(".zip") and (is_supplement(field) or is_about_code(field))
    )
    addresses = (
        text for name in ("corresponding_author", "author_emails", "authorids") for text in texts(fields.get(name))
    )
    yield Listing(
        place,
        {
            "paper": str(paper[0]) if len(paper) == 1 else link,
            "repo": repo,
            "title": first("title"),
            "venue": _PRESENTATION.sub("", first("venue")),
            "year": _year(note, first("venueid"), first("venue"), *invitations),
            "contact": next((address for address in addresses if "@" in address), ""),
            "track": first("track", "submission_track", "primary_area"),
        },
        key=number or id,
        authors=[name for name in _authors(fields.get("authors")) if name.lower() != "anonymous"],
        supplements=[*map(str, supplements)],
        warnings=list(missing),
    )


def _field_of(file: Path, attached: dict[str, str]) -> str:
    return next(field for field, name in attached.items() if PurePosixPath(name).stem == file.stem)


def _authors(value: object) -> list[str]:
    people = value if isinstance(value, list) else [value]
    return texts([person.get("fullname") if isinstance(person, dict) else person for person in people])


def _year(note: dict[str, Any], *names: str) -> str:
    """The year in the venue's name, or else that of publication, which is too early for a January conference."""
    if named := _YEAR.search(" ".join(names).replace("_", " ")):
        return named[0]
    published = note.get("pdate")
    is_time = isinstance(published, int) and 0 < published < _LATEST_MILLISECOND
    return str(datetime.fromtimestamp(note["pdate"] / 1000, UTC).year) if is_time else ""
