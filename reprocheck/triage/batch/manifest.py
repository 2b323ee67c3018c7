"""Reads what each row of a manifest says of its paper."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from reprocheck.records import InputError
from reprocheck.records.citations import Service
from reprocheck.sources.arxiv import parse_arxiv
from reprocheck.sources.links import is_forge_link, is_remote, local_path, parse_doi
from reprocheck.triage.batch.readers import Listing, read_listings
from reprocheck.triage.batch.readers.names import split_names

_NOTHING = ("", "-", "–", "—", "n/a", "na", "#n/a", "none", "null")
_COUNT = re.compile(r"(\d+|\d{1,3}(?:[,.'’\s]\d{3})+)(?:[.,]0{1,2})?")
_YEAR = re.compile(r"(?<!\d)(1[89]|20)\d\d(?!\d)")
# Since 2015 an arXiv id has five digits after its point. A spreadsheet takes it for a number and drops its last zeros.
_CLIPPED_ARXIV = re.compile(r"(?:1[5-9]|[2-9]\d)(?:0[1-9]|1[0-2])\.\d{1,4}")


@dataclass(frozen=True)
class ManifestRow:
    """`paper`, `repo` and each of the `supplements` are links, or absolute paths.

    `place` is where the row is, such as "line 3". `key` is an export's own name for a paper that has no `id`.
    """

    place: str
    id: str | None
    paper: str | None
    repo: str | None
    title: str | None
    doi: str | None
    arxiv: str | None
    venue: str | None
    batch: str
    citations: Mapping[Service, int]
    supplements: tuple[str, ...] = ()
    key: str | None = None
    authors: tuple[str, ...] = ()
    year: int | None = None
    contact: str | None = None
    track: str | None = None


@dataclass(frozen=True)
class Manifest:
    """Each of the `problems` names its place."""

    rows: list[ManifestRow]
    problems: list[str]


class _BadRowError(Exception):
    pass


def read_manifest(path: Path) -> Manifest:
    is_folder = os.path.isdir(path)  # noqa: PTH112 (Path's fails on a long name)
    folder, name = (path, path.resolve().name) if is_folder else (path.parent, path.name)
    batch = os.fsencode(name if is_folder else path.stem).decode(errors="replace")
    manifest = Manifest([], [])
    for listing in read_listings(path):
        warnings = list(listing.warnings)
        try:
            manifest.rows.append(_row(listing, folder, batch, warnings))
        except _BadRowError as error:
            warnings = [f"{error}; it was left out"]
        manifest.problems.extend(f"{name}, {listing.place}: {warning}" for warning in warnings)
    if not manifest.rows:
        advice = "holds no PDFs; put the papers in it" if is_folder else "lists no papers; give each a row"
        raise InputError(next(iter(manifest.problems), f"{path} {advice}"))
    return manifest


def _row(listing: Listing, folder: Path, batch: str, warnings: list[str]) -> ManifestRow:
    if listing.fault:
        raise _BadRowError(listing.fault)
    texts = {name: _storable(cell).strip(" \t\n\xa0\u200b") for name, cell in listing.cells.items()}
    cells = {name: text for name, text in texts.items() if text.lower() not in _NOTHING}

    def ignore(column: str, kind: str) -> None:
        if column in cells:
            warnings.append(f"{cells[column]!r} is not {kind}, and was ignored")

    for column in ("paper", "arxiv"):
        if _CLIPPED_ARXIV.fullmatch(cells.get(column, "")):
            whole = cells[column].ljust(10, "0")
            raise _BadRowError(
                f"{cells[column]} is too short for an arXiv id; if it lost its zeros, write arXiv:{whole}"
            )
    doi, arxiv = parse_doi(cells.get("doi", "")), parse_arxiv(cells.get("arxiv", ""))
    counts = {service: _COUNT.fullmatch(cells.get(service, "")) for service in Service}
    year = _YEAR.search(re.sub(r"^(\d)[,.'’\s](?=\d{3}\b)", r"\1", cells.get("year", "")))
    for column, kind, value in (
        ("year", "a year", year),
        ("doi", "a DOI", doi),
        ("arxiv", "an arXiv id", arxiv),
        *((s, "a count", c) for s, c in counts.items()),
    ):
        if not value:
            ignore(column, kind)
    # A column of links may lead to a paper in one row, and to code in the next.
    page = cells.pop("page", "")
    if is_forge_link(page):
        cells, page = {"repo": page} | cells, ""
    paper = cells.get("paper") or ("" if "repo" in cells else str(arxiv or doi or "")) or page
    if not paper and "repo" not in cells:
        raise _BadRowError("it has neither a paper nor a repository")
    if not paper:
        ignore("supplements", "read without a paper")
    supplements = (listing.supplements or re.split(r"[;\n]", cells.get("supplements", ""))) if paper else []
    authors = [name for name in listing.authors if "@" not in name] or split_names(cells.get("authors", ""))
    named = arxiv or parse_arxiv(paper or "")
    return ManifestRow(
        place=listing.place,
        id=cells.get("id"),
        paper=_located(paper, folder),
        repo=_located(cells.get("repo"), folder),
        title=_one_line(cells.get("title")),
        doi=doi or parse_doi(paper or ""),
        arxiv=named.name if named else None,
        venue=_one_line(cells.get("venue")),
        batch=cells.get("batch", batch),
        citations={service: int(re.sub(r"\D", "", found[1])) for service, found in counts.items() if found},
        supplements=tuple(filter(None, (_located(reference.strip(), folder) for reference in supplements))),
        key=_one_line(listing.key),
        authors=tuple(filter(None, map(_one_line, authors))),
        year=int(year[0]) if year else None,
        contact=_one_line(cells.get("contact", "").removeprefix("mailto:").replace("\n", ", ")),
        track=_one_line(cells.get("track")),
    )


def _storable(text: str) -> str:
    """The text with `?` for each lone surrogate, which JSON can spell and a workspace cannot hold."""
    return text.encode(errors="replace").decode()


def _one_line(text: str | None) -> str | None:
    return " ".join(_storable(text or "").split()) or None


def _located(reference: str | None, folder: Path) -> str | None:
    if not reference:
        return None
    if "\0" in reference:
        raise _BadRowError("it holds a character that no name can")
    path = folder.absolute() / os.path.expanduser(local_path(reference))  # noqa: PTH111 (Path's fails on "~draft.pdf")
    if os.path.lexists(path):
        return os.path.normpath(path)
    return reference if is_remote(reference) else os.path.normpath(str(path).replace("\\", "/"))
