"""Reads the cells of a manifest from CSV, TSV or JSON Lines, as people really save them."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeAlias

from reprocheck.records import InputError
from reprocheck.repo.text import UnreadableError, decode

# A line's number, with its cells by column or with why it has none.
SheetLine: TypeAlias = tuple[int, dict[str, str] | str]

_SPELLINGS = {
    "id": ("id", "paperid", "submissionid"),
    "paper": ("paper", "pdf", "paperurl", "pdfurl", "paperlink"),
    "repo": ("repo", "repository", "code", "repourl", "codeurl", "codelink", "github"),
    "supplements": ("supplements", "supplement"),
    "title": ("title", "papertitle"),
    "doi": ("doi",),
    "arxiv": ("arxiv", "arxivid"),
    "venue": ("venue",),
    "batch": ("batch",),
    "s2": ("citationss2",),
    "openalex": ("citationsopenalex",),
}
_COLUMNS = {spelling: column for column, spellings in _SPELLINGS.items() for spelling in spellings}


def read_lines(path: Path) -> Iterator[SheetLine]:
    text = _text_of(path)
    if re.match(r"\s*\[\s*\{", text):
        raise InputError(f"{path} is one JSON array; put each paper's object on a line of its own")
    return _json_lines(text) if re.match(r"\s*\{", text) or path.suffix.lower() == ".jsonl" else _table(text, path)


def _text_of(path: Path) -> str:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; give a CSV, TSV or JSON Lines file") from error
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{path} is a spreadsheet's own format; save it as CSV")
    try:
        return decode(content)
    except UnreadableError as error:
        raise InputError(f"{path}: {error}; give a CSV, TSV or JSON Lines file") from error


def _spelling(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).lower()


def _column(heading: str) -> str | None:
    return _COLUMNS.get(_spelling(heading))


def _json_lines(text: str) -> Iterator[SheetLine]:
    for line, written in enumerate(io.StringIO(text), start=1):
        if written.strip():
            yield line, _json_cells(written)


def _json_cells(written: str) -> dict[str, str] | str:
    try:
        # As a number, the arXiv id 2101.10000 would lose its zeros.
        fields = json.loads(written, parse_float=str).items()
    except (ValueError, AttributeError, RecursionError):
        return "it is not a JSON object"
    cells = [(name, _cell(value)) for key, value in fields if (name := _column(key)) and value is not None]
    if twice := _repeated([name for name, _ in cells]):
        return f"two keys stand for `{twice}`"
    return {name: cell.encode(errors="replace").decode() for name, cell in cells}


def _cell(value: object) -> str:
    return "\n".join(map(str, value)) if isinstance(value, list) else str(value)


def _repeated(columns: Sequence[str | None]) -> str | None:
    return next((column for column in columns if column and columns.count(column) > 1), None)


def _table(text: str, path: Path) -> Iterator[SheetLine]:
    lines = list(io.StringIO(text))
    start, delimiter, columns = _header(lines, path)
    # Where two lists were joined, it comes again.
    header = _spelling(lines[start - 1])
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    while (line := start + reader.line_num + 1) <= len(lines):
        try:
            cells = next(reader)
        except csv.Error:
            # An open quotation mark would swallow every later row.
            yield line, "its quotation marks do not pair up"
            start, reader = line, csv.reader(lines[line:], delimiter=delimiter, skipinitialspace=True, strict=True)
            continue
        if any(cell.strip() for cell in cells[len(columns) :]):
            yield line, f"it has more cells than the header, perhaps from a {delimiter!r} outside quotation marks"
        elif any(map(str.strip, cells)) and _spelling("".join(cells)) != header:
            yield line, {name: cell for name, cell in zip(columns, cells, strict=False) if name}


def _header(lines: list[str], path: Path) -> tuple[int, str, list[str | None]]:
    """The line, among the first, that names the most columns. A title may stand above it."""
    readings = (
        (number, delimiter, [*map(_column, next(csv.reader([line[:10_000]], delimiter=delimiter), []))])
        for number, line in enumerate(lines[:50], start=1)
        for delimiter in ",;\t|"
    )
    usable = [reading for reading in readings if {"paper", "repo", "doi", "arxiv"}.intersection(reading[2])]
    if not usable:
        raise InputError(f"{path} has no header with a `paper` or a `repo` column; add one")
    header = max(usable, key=lambda reading: len(set(reading[2]) - {None}))
    if twice := _repeated(header[2]):
        raise InputError(f"{path}, line {header[0]}: two columns stand for `{twice}`; rename one")
    return header
