"""Reads what each row of a manifest says of its paper."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from reprocheck.records import InputError
from reprocheck.records.citations import Service
from reprocheck.sources.arxiv import parse_arxiv
from reprocheck.sources.links import is_remote, local_path, parse_doi
from reprocheck.triage.batch.sheets import read_lines

_NOTHING = ("", "-", "–", "—", "n/a", "na", "#n/a", "none", "null")
_COUNT = re.compile(r"(\d+|\d{1,3}(?:[,.'’\s]\d{3})+)(?:[.,]0{1,2})?")
# Since 2015 an arXiv id has five digits after its point. A spreadsheet takes it for a number and drops its last zeros.
_CLIPPED_ARXIV = re.compile(r"(?:1[5-9]|[2-9]\d)(?:0[1-9]|1[0-2])\.\d{1,4}")


@dataclass(frozen=True)
class ManifestRow:
    """`paper`, `repo` and each of the `supplements` are links, or absolute paths."""

    line: int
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


@dataclass(frozen=True)
class Manifest:
    """Each of the `problems` names its line."""

    rows: list[ManifestRow]
    problems: list[str]


class _BadRowError(Exception):
    pass


def read_manifest(path: Path) -> Manifest:
    manifest = Manifest([], [])
    for line, record in read_lines(path):
        try:
            if isinstance(record, str):
                raise _BadRowError(record)
            manifest.rows.append(_row(line, record, path, manifest.problems))
        except _BadRowError as error:
            manifest.problems.append(f"{path.name}, line {line}: {error}; the row was left out")
    if not manifest.rows:
        raise InputError(next(iter(manifest.problems), f"{path} lists no papers; give each a row"))
    return manifest


def _row(line: int, record: dict[str, str], path: Path, problems: list[str]) -> ManifestRow:
    cells = {
        name: text for name, cell in record.items() if (text := cell.strip(" \t\n\xa0\u200b")).lower() not in _NOTHING
    }

    def ignore(column: str, kind: str) -> None:
        if column in cells:
            problems.append(f"{path.name}, line {line}: {cells[column]!r} is not {kind}, and was ignored")

    for column in ("paper", "arxiv"):
        if _CLIPPED_ARXIV.fullmatch(cells.get(column, "")):
            whole = cells[column].ljust(10, "0")
            raise _BadRowError(
                f"{cells[column]} is too short for an arXiv id; if it lost its zeros, write arXiv:{whole}"
            )
    doi, arxiv = parse_doi(cells.get("doi", "")), parse_arxiv(cells.get("arxiv", ""))
    counts = {service: _COUNT.fullmatch(cells.get(service, "")) for service in Service}
    for column, kind, value in (
        ("doi", "a DOI", doi),
        ("arxiv", "an arXiv id", arxiv),
        *((s, "a count", c) for s, c in counts.items()),
    ):
        if not value:
            ignore(column, kind)
    paper = cells.get("paper") or (None if "repo" in cells else str(arxiv or doi or ""))
    if not paper and "repo" not in cells:
        raise _BadRowError("it has neither a paper nor a repository")
    if not paper:
        ignore("supplements", "read without a paper")
    supplements = re.split(r"[;\n]", cells.get("supplements", "")) if paper else []
    named = arxiv or parse_arxiv(paper or "")
    return ManifestRow(
        line=line,
        id=cells.get("id"),
        paper=_located(paper, path.parent),
        repo=_located(cells.get("repo"), path.parent),
        title=" ".join(cells.get("title", "").split()) or None,
        doi=doi or parse_doi(paper or ""),
        arxiv=named.name if named else None,
        venue=cells.get("venue"),
        batch=cells.get("batch", os.fsencode(path.stem).decode(errors="replace")),
        citations={service: int(re.sub(r"\D", "", found[1])) for service, found in counts.items() if found},
        supplements=tuple(filter(None, (_located(reference.strip(), path.parent) for reference in supplements))),
    )


def _located(reference: str | None, folder: Path) -> str | None:
    if not reference:
        return None
    if "\0" in reference:
        raise _BadRowError("it holds a character that no name can")
    path = folder.absolute() / os.path.expanduser(local_path(reference))  # noqa: PTH111 (Path's fails on "~draft.pdf")
    if os.path.lexists(path):
        return os.path.normpath(path)
    return reference if is_remote(reference) else os.path.normpath(str(path).replace("\\", "/"))
