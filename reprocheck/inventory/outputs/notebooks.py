"""Reads the scores that a notebook's cells showed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from reprocheck.inventory.outputs.logs import in_log
from reprocheck.inventory.outputs.measurements import Measurement, measure_of, metric_of, number_in
from reprocheck.inventory.outputs.tables import in_table
from reprocheck.repo import ir

_MOST_CELLS_BEFORE = 40
_MARKUP = re.compile(r"(?s)<table\b.*?(?:</table>|\Z)|\\begin\{tabular\}.*?(?:\\end\{tabular\}|\Z)")
# A cell may import or mention what it does not use, and `lr=` is no logistic regression.
_NOT_IN_USE = re.compile(r"(?m)^[ \t]*(?:import|from|library\().*|#.*|\b\w++ ?=(?!=)")
_LITERAL = re.compile(r"(?<![\w.:])\d*+\.\d++(?!\w)")
_SHOWS = re.compile(r"\b(?:print|display|cat)\b")
_ALONE = re.compile(r"(?:np\.float\d+\(|tensor\(|\[1\] )?(-?\d+\.\d+(?:e-?\d+)?)\)?")


def in_notebook(path: str, cells: Mapping[int | None, str], shown: Mapping[int, str]) -> Iterator[Measurement]:
    """Each score cites the line of code that showed it. One that is typed into the code was not measured."""
    if not shown:
        return
    typed = {float(literal) for code in cells.values() for literal in _LITERAL.findall(code)}
    heading = ""
    in_use: tuple[str, ...] = ()
    for cell, text in shown.items():
        if cell not in cells:
            heading = text or heading
            continue
        in_use = (_NOT_IN_USE.sub(" ", cells[cell]), *in_use[:_MOST_CELLS_BEFORE])
        lines = [line.partition("#")[0].rstrip() for line in cells[cell].split("\n")]
        for found in _in_output(path, text, lines):
            if abs(found.number.value) not in typed:
                line = _showing(found, lines)
                at, records = ir.Site(path, line, line, cell), tuple(f"{cell} {name}" for name in found.records)
                yield replace(found, labels=(*found.labels, heading), at=at, records=records, code=in_use)


def _in_output(path: str, text: str, code: list[str]) -> Iterator[Measurement]:
    for index, markup in enumerate(_MARKUP.findall(text)):
        from reprocheck.inventory.outputs.markup import html_tables, latex_tables

        for table in html_tables(markup) if markup.startswith("<") else latex_tables(markup):
            for found in in_table(path, table):
                yield replace(found, records=tuple(f"table {index} {name}" for name in found.records))
    yield from in_log(path, _MARKUP.sub("", text))
    # `accuracy_score(y_test, predicted)` shows a number with no label but the code.
    last = next(filter(None, reversed(code)), "")
    alone = _ALONE.fullmatch(text.strip())
    if alone and metric_of(last) and (number := number_in(alone[1])):
        yield Measurement(number, measure_of(last), ("", ""), ir.Site(path, 1, 1))


def _showing(found: Measurement, code: list[str]) -> int:
    """The line that has the score's label, or else the last that shows its metric, or anything, or else the last."""
    label = found.labels[0].strip(" :=")

    def likelihood(number: int) -> tuple[bool, ...]:
        line = code[number - 1]
        shows, names = bool(_SHOWS.search(line)), bool(found.metric) and metric_of(line) == found.metric
        return shows and label in line, shows and names, shows, bool(line)

    return max(range(len(code), 0, -1), key=likelihood)
