"""Reads CSV and TSV, as people really save them."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from reprocheck.triage.batch.readers.columns import (
    HEADER_ROWS,
    Listing,
    check_header,
    columns_of,
    header_score,
    no_header,
    spelling,
)


def read(text: str, path: Path) -> Iterator[Listing]:
    lines = list(io.StringIO(text))
    start, delimiter, columns = _header(lines, path)
    # Where two lists were joined, it comes again.
    header = spelling(lines[start - 1])
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    while (line := start + reader.line_num + 1) <= len(lines):
        place = f"line {line}"
        try:
            cells = next(reader)
        except csv.Error:
            # An open quotation mark would swallow every later row.
            yield Listing(place, fault="its quotation marks do not pair up")
            start, reader = line, csv.reader(lines[line:], delimiter=delimiter, skipinitialspace=True, strict=True)
            continue
        if any(cell.strip() for cell in cells[len(columns) :]):
            fault = f"it has more cells than the header, perhaps from a {delimiter!r} outside quotation marks"
            yield Listing(place, fault=fault)
        elif any(map(str.strip, cells)) and spelling("".join(cells)) != header:
            yield Listing(place, {name: cell for name, cell in zip(columns, cells, strict=False) if name})


def _header(lines: list[str], path: Path) -> tuple[int, str, list[str | None]]:
    """The line, among the first, that names the most columns."""
    readings = [
        (number, delimiter, columns_of(next(csv.reader([line[:10_000]], delimiter=delimiter), [])))
        for number, line in enumerate(lines[:HEADER_ROWS], start=1)
        for delimiter in ",;\t|"
    ]
    header = max(readings, key=lambda reading: header_score(reading[2]), default=None)
    if header is None or not header_score(header[2]):
        raise no_header(path)
    check_header(header[2], f"{path}, line {header[0]}")
    return header
