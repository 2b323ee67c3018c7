"""Reads the scores in printed text: on lines of their own, and in tables of aligned columns."""

import re
from collections.abc import Iterator
from functools import lru_cache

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
from reprocheck.inventory.outputs.tables import Row, Table, in_table
from reprocheck.repo import ir

# The 3 of `84,3%` is no percentage.
_NUMBER = re.compile(r"(?<![\w.@])(?:-?\d++\.\d++(?:[eE][-+]?\d++)?+(?![\w.]\w)|(?<!\d,)\d+(?= ?%))")
_DECLARED = re.compile(r"(?i)\b(data(?:set)?|model|method|arch|seed)(?:_name)?['\"]?\s*[:=]\s*['\"]?([\w.+-]+)")
_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_WRAPPED = re.compile(r"\b(?:np\.float\d+|tensor|array)\(")
_STAMP = re.compile(r"\d{2,4}[-/]\d\d[-/]\d{2,4}|\d\d?:\d\d:\d\d(?:[.,]\d+)?")
_DIGITS = re.compile(r"\d+")
_BARS = re.compile(r"[|│┃]")
_GUTTER = re.compile(r"\t|(?<![±:=]) {2,}+(?![±(])|(?<=\d) (?=-?\d+\.\d)")
_ASSIGNMENT = re.compile(r"[:=]\s*-?\d")
# Further along a line, a number is part of a dump of settings or predictions.
_LAST_COLUMN_OF_A_SCORE = 500
_LONGEST_TITLE = 80


def in_log(path: str, text: str) -> Iterator[Measurement]:
    """A score is labelled by its line, by the last title above it, and by any `model=` or `dataset=` before it."""
    lines = [_as_shown(line) for line in text.split("\n")]
    tabled = set()
    for table in _aligned_tables(lines):
        tabled |= {row.line for row in table.rows}
        yield from in_table(path, table)
    declared: dict[str, str] = {}
    title = ""
    for number, line in enumerate(lines, start=1):
        if number in tabled:
            continue
        declared |= {name.lower()[:4]: f"{name} {value}" for name, value in _DECLARED.findall(line)}
        if not _NUMBER.search(line):
            title = line.strip() if _is_title(line) else title
            continue
        # The lines of a long log differ only in their numbers.
        is_final = not _is_in_progress(_DIGITS.sub("0", line)) and not _is_in_progress(title)
        rest, above = _NUMBER.sub("", line), title
        if not is_final:
            rest, above = "", "" if _is_in_progress(title) else title
        for label, written in _scores_on(line):
            own = measure_of(label)
            measure = own if CUES.has("splits", spaced(label)) else own._replace(split=_split_of(line, title))
            if (value := number_in(written)) and (measure.metric or is_final):
                labels = (label if is_final else _without_counters(label), rest, above, " ".join(declared.values()))
                records = (f"under {title} {declared}", f"line {number}")
                yield Measurement(value, measure, labels, ir.Site(path, number, number), records, is_final=is_final)


def _as_shown(line: str) -> str:
    """What a terminal leaves of a line that is coloured, or that a progress bar draws again and again."""
    shown = _COLOUR.sub("", line.rstrip("\r").rpartition("\r")[2][:LONGEST_LABEL]).replace("\xa0", " ")
    return _WRAPPED.sub("", _STAMP.sub("", shown))


def _is_title(line: str) -> bool:
    words = spaced(line)
    return 0 < len(words) <= _LONGEST_TITLE and any(map(str.isalpha, words)) and not CUES.has("no_title", words)


@lru_cache(maxsize=1 << 12)
def _is_in_progress(line: str) -> bool:
    return CUES.has("in_progress", spaced(line)) or CUES.has("progress_bar", spaced(line))


def _split_of(line: str, title: str) -> str | None:
    """In `Training set` the title names a split, and in `Training Cairn` it does not."""
    return measure_of(_DIGITS.sub("0", line), title if CUES.has("split_title", spaced(title)) else "").split


def _without_counters(label: str) -> str:
    uncounted = re.sub(r"(?<![\w@-])\d+\b|(?<=[a-z]{4})\d+\b", "", label)
    return CUES.pattern("in_progress").sub("", uncounted)


def _scores_on(line: str) -> Iterator[tuple[str, str]]:
    """Each number that follows a metric's name, or any name and a colon or an equals sign."""
    start = 0
    for figure in _NUMBER.finditer(line):
        if figure.start() >= _LAST_COLUMN_OF_A_SCORE:
            return
        label, start = re.split(r"[,;|\t]", line[start : figure.start()].rstrip(" \t|"))[-1][-80:], figure.end()
        if _labels_a_score(_DIGITS.sub(lambda digits: digits[0] if len(digits[0]) == 1 else "00", label)):
            yield label, figure[0]


@lru_cache(maxsize=1 << 12)
def _labels_a_score(label: str) -> bool:
    if is_no_score(label):
        return False
    is_named = re.search(r"[^\W\d_].*[:=]\s*$", label) and not CUES.has("setting_column", spaced(label))
    return bool(metric_of(label) or is_named)


def _aligned_tables(lines: list[str]) -> Iterator[Table]:
    """Tables as pandas, tabulate and scikit-learn's classification report print them.

    Rows line up with the header on the right, since the names of rows often have no heading. A shorter row, as
    `accuracy` is in a report, is left to be read as a line.
    """
    header: Row | None = None
    rows: list[Row] = []
    title = caption = ""
    for number, line in enumerate([*lines, "end"], start=1):
        if not any(map(str.isalnum, line)):
            continue
        cells = _cells(line)
        if header and len(cells) > 1 and any(map(is_score, cells)) and not _ASSIGNMENT.search(line):
            rows += [Row(number, cells)] if len(cells) >= len(header.cells) else []
            continue
        if header and rows:
            width = max(len(row.cells) for row in rows)
            yield Table([Row(at, [""] * (width - len(own)) + own) for at, own in (header, *rows)], caption)
        is_header = len(cells) > 1 and not _NUMBER.search(line) and not _ASSIGNMENT.search(line)
        header, rows, caption = Row(number, cells) if is_header else None, [], title
        title = line.strip() if not is_header and not _NUMBER.search(line) and _is_title(line) else title


def _cells(line: str) -> list[str]:
    parts = _BARS.split(line.strip().strip("|│┃")) if _BARS.search(line) else _GUTTER.split(line.strip())
    return [part.strip(" *") for part in parts]
