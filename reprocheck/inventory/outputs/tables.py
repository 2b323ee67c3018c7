"""Reads the scores in a table, whatever format its cells came from."""

import csv
import io
import posixpath
from collections.abc import Iterator, Sequence
from itertools import takewhile, zip_longest
from statistics import mode
from typing import NamedTuple

from reprocheck.cues import spaced
from reprocheck.inventory.outputs.measurements import (
    CUES,
    LONGEST_LABEL,
    Measurement,
    is_no_score,
    is_score,
    measure_of,
    metric_of,
    number_in,
)
from reprocheck.repo import ir

# A larger table is data or predictions, except where it names a metric.
_MOST_ROWS_OF_A_SUMMARY = 500
_MOST_CELLS_OF_A_SUMMARY = 2000
_MOST_ROWS_ABOVE_THE_BODY = 10


class Row(NamedTuple):
    """A cell that spans several columns or rows is in each of them."""

    line: int
    cells: list[str]


class Table(NamedTuple):
    rows: list[Row]
    caption: str = ""


def delimited(text: str) -> Table:
    """Raises `csv.Error` for a table that is malformed."""
    opening = text.split("\n", 2 * _MOST_ROWS_ABOVE_THE_BODY)[: 2 * _MOST_ROWS_ABOVE_THE_BODY]
    is_long = text.count("\n") > _MOST_ROWS_OF_A_SUMMARY
    if is_long and not any(CUES.has("names_scores", spaced(line[:LONGEST_LABEL])) for line in opening):
        return Table([])
    delimiter = max("\t;,|", key=lambda mark: sum(mark in line for line in opening))
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    return Table([Row(reader.line_num, cells) for cells in reader])


def in_table(path: str, table: Table) -> Iterator[Measurement]:
    rows = [Row(row.line, [cell.strip()[:LONGEST_LABEL] for cell in row.cells]) for row in table.rows]
    title, headings, body = _parts([row for row in rows if any(row.cells)])
    title = f"{table.caption} {title}".strip()
    is_summary = len(body) * len(headings) <= _MOST_CELLS_OF_A_SUMMARY
    if not is_summary and not CUES.has("names_scores", spaced(" ".join((posixpath.basename(path), title, *headings)))):
        return
    is_history = any(CUES.is_all_of("in_progress", spaced(heading)) for heading in headings)
    scored = [column for column, heading in enumerate(headings) if _holds_scores(heading, column, body)]
    naming = [column for column in range(len(headings)) if column not in scored and _holds_names(column, scored, body)]
    # A title or a file's name that lists several metrics does not say which this is.
    general = [text for text in (title, posixpath.basename(path)) if len({*map(metric_of, text.split())} - {None}) < 2]
    for row, section, name in _named_rows(body, headings, naming, is_history):
        for column in scored:
            heading = headings[column]
            number = number_in(row.cells[column]) if column < len(row.cells) else None
            if not number or is_no_score(heading) or CUES.is_all_of("spread", name.rpartition("| ")[2]):
                continue
            measure = measure_of(heading, name, section, *general)
            if measure.metric or is_summary:
                labels, at = (f"{name} | {heading}", section, title), ir.Site(path, row.line, row.line)
                records = (f"row {row.line}", f"column {body[0].line}:{column}")
                yield Measurement(number, measure, labels, at, records, is_final=not is_history)


def _parts(rows: list[Row]) -> tuple[str, list[str], list[Row]]:
    """The title, each column's headings, and the body. A title or a note leaves most columns empty."""
    widths = [max(column for column, cell in enumerate(row.cells, start=1) if cell) for row in rows[:100]]
    width = mode(reversed(widths)) if widths else 0
    if width < 2 and len(rows) != 2:
        return "", [], []
    above = list(takewhile(lambda row: _is_title(row, width), rows[:_MOST_ROWS_ABOVE_THE_BODY]))
    title, rows = " ".join(row.cells[0] for row in above), rows[len(above) :]
    has_scores = rows and any(map(is_score, rows[0].cells[1:]))
    if not rows or (has_scores and (width == 2 or metric_of(rows[0].cells[0]))):
        return title, [""] * width, rows
    lower = takewhile(lambda row: _is_header(row, width), rows[1:_MOST_ROWS_ABOVE_THE_BODY])
    *upper, last = header = [rows[0].cells, *(row.cells for row in lower)]
    body = rows[len(header) :]
    # R's `write.table` gives the column of row names no heading.
    if not upper and len(last) == width - 1 and all(len(row.cells) == width for row in body):
        last = ["", *last]
    columns = zip_longest(*map(_spanned, upper), last, fillvalue="")
    return title, [" | ".join(dict.fromkeys(filter(None, column))) for column in columns], body


def _spanned(headings: list[str]) -> list[str]:
    """A heading above others reaches over the blanks to its right."""
    spanned: list[str] = []
    for heading in headings:
        spanned.append(heading or "".join(spanned[-1:]))
    return spanned


def _is_title(row: Row, width: int) -> bool:
    is_alone = len({*filter(None, row.cells)}) == 1
    return width > 1 and bool(row.cells[0]) and (is_alone or not any(row.cells[max(width - 2, 1) :]))


def _is_header(row: Row, width: int) -> bool:
    cells = [*filter(None, row.cells[1:])]
    return bool(cells) and not _is_title(row, width) and not any(map(_is_value, cells))


def _is_value(cell: str) -> bool:
    return number_in(cell) is not None or CUES.is_all_of("no_value", cell)


def _column(column: int, body: Sequence[Row]) -> list[str]:
    return [row.cells[column] for row in body[:100] if column < len(row.cells) and row.cells[column]]


def _holds_scores(heading: str, column: int, body: Sequence[Row]) -> bool:
    cells = _column(column, body)
    if metric_of(heading):
        return any(map(number_in, cells))
    return any(map(is_score, cells)) and not CUES.has("setting_column", spaced(heading))


def _holds_names(column: int, scored: list[int], body: Sequence[Row]) -> bool:
    """Whole numbers to the right of a score count something."""
    return column < min(scored, default=0) or not all(map(_is_value, _column(column, body)))


def _named_rows(
    body: list[Row], headings: list[str], naming: list[int], is_history: bool
) -> Iterator[tuple[Row, str, str]]:
    """Each row with its section and its name. A blank to the left of a name repeats the row above."""
    section, above = "", [""] * len(naming)
    for row in body:
        if len(filled := {*filter(None, row.cells)}) == 1 and not number_in(alone := filled.pop()):
            section = alone
            continue
        cells = [row.cells[column] if column < len(row.cells) else "" for column in naming]
        first = next((index for index, cell in enumerate(cells) if cell), 0)
        above = [*above[:first], *cells[first:]]
        names = (_name(cell, headings[column], is_history) for column, cell in zip(naming, above, strict=True))
        yield row, section, " | ".join(filter(None, names))


def _name(cell: str, heading: str, is_history: bool) -> str:
    """A number names a row only with its heading, as in `seed 3`. Under none, it is the row's index."""
    if not number_in(cell):
        return cell
    is_index = not heading or CUES.is_all_of("index_column", spaced(heading))
    return "" if is_index or (is_history and CUES.has("in_progress", spaced(heading))) else f"{heading} {cell}"
