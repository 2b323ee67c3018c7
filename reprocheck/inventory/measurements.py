"""Reads the scores in a log, a table or a tree of JSON."""

import csv
import io
import math
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from statistics import mode

from reprocheck.cues import Cues, spaced
from reprocheck.repo import ir
from reprocheck.repo.configs import Config

_CUES = Cues("paper/results")
# The 3 of `84,3%` is no percentage.
_NUMBER = re.compile(r"(?<![\w.@])(?:-?\d++\.\d++(?:[eE][-+]?\d++)?+(?![\w.]\w)|(?<!\d,)\d+(?= ?%))")
_CELL = re.compile(r"(-?\d+[.,]\d+(?:[eE][-+]?\d+)?|\d+(?= ?%))\s*+%?\s*+(?:(?:±|\+/?-|\().*)?")
_DECLARED = re.compile(r"(?i)\b(data(?:set)?|model|method|arch)(?:_name)?['\"]?\s*[:=]\s*['\"]?([\w.+-]+)")
_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_DIGITS = re.compile(r"\d+")
_LONGEST_CONTEXT = 2000
# Further along a line, a number is part of a dump of settings or predictions.
_LAST_COLUMN_OF_A_SCORE = 500
_MOST_ROWS_ABOVE_A_HEADER = 10


@dataclass(frozen=True)
class Measurement:
    """`label` is the text that names the metric, and `context` all that may say whose score it is.

    One that is not `final` was logged in the course of training, or is one of a series of experiments.
    """

    metric: str
    value: float
    label: str
    context: str
    at: ir.Site
    is_final: bool = True
    runs: int = 1

    @cached_property
    def words(self) -> str:
        return spaced(self.context)


@lru_cache(maxsize=1 << 12)
def metric_of(label: str) -> str | None:
    """The metric that a label names, unless it is a spread or was measured on training or validation data."""
    words = spaced(label)
    if _CUES.has("not_the_score", words):
        return None
    return _CUES.label("metrics", label) or _CUES.label("metrics", words) or _CUES.label("short_metrics", words)


def in_log(path: str, text: str, cell: int | None = None) -> Iterator[Measurement]:
    """Of the scores logged during training only the last counts, since one of hundreds would match by chance."""
    declared: dict[str, str] = {}
    latest: dict[tuple[str, str], Measurement] = {}
    for number, line in enumerate(map(_as_shown, text.split("\n")), start=1):
        declared |= {name.lower()[:4]: value for name, value in _DECLARED.findall(line)}
        # The lines of a long log differ only in their numbers.
        shape = _DIGITS.sub("0", line)
        if "0" not in shape or (is_final := _is_final(shape)) is None:
            continue
        context, at = " ".join(declared.values()), ir.Site(path, number, number, cell)
        for label, metric, value in _scores_on(line):
            found = Measurement(metric, value, label, f"{context} {line}", at, is_final)
            if is_final:
                yield found
            else:
                latest[re.sub(r"\d+ ", "", label), context] = found
    yield from latest.values()


def _as_shown(line: str) -> str:
    """What a terminal leaves of a line that is coloured, or that a progress bar draws again and again."""
    return _COLOUR.sub("", line.rstrip("\r").rpartition("\r")[2][:_LONGEST_CONTEXT])


@lru_cache(maxsize=1 << 12)
def _is_final(line: str) -> bool | None:
    """None for a line about training or validation data."""
    words = spaced(line)
    return None if _is_other_split(line) else not (_CUES.has("in_progress", words) or _CUES.has("progress_bar", words))


def _scores_on(line: str) -> Iterator[tuple[str, str, float]]:
    start = 0
    for figure in _NUMBER.finditer(line):
        if figure.start() >= _LAST_COLUMN_OF_A_SCORE:
            return
        label, start = re.split(r"[,;|\t]", line[start : figure.start()].rstrip(" \t|"))[-1][-60:], figure.end()
        if (metric := metric_of(re.sub(r"\b\d{2,}\b(?<!@\d\d)", "", label))) and math.isfinite(float(figure[0])):
            yield label, metric, float(figure[0])


def _is_other_split(text: str) -> bool:
    return _CUES.has("other_split", spaced(text)) and "test" not in text.lower()


def in_table(path: str, text: str) -> Iterator[Measurement]:
    """Raises `csv.Error` for a table of scores that is malformed."""
    name = posixpath.basename(path)
    opening = text.split("\n", 2 * _MOST_ROWS_ABOVE_A_HEADER)[: 2 * _MOST_ROWS_ABOVE_A_HEADER]
    if not _CUES.has("names_scores", spaced(" ".join((name, *(line[:_LONGEST_CONTEXT] for line in opening))))):
        return
    delimiter = max(",;\t", key=lambda mark: (sum(mark in line for line in opening), opening[0].count(mark)))
    reader = csv.reader(io.StringIO(text), delimiter=delimiter)
    header, rows = _below_title([(reader.line_num, row) for row in reader if any(map(str.strip, row))])
    if not _CUES.has("names_scores", spaced(f"{' '.join(header)} {name}")):
        return
    is_history = any(_CUES.is_all_of("in_progress", heading.strip()) for heading in header)
    repeats = [heading for heading in header if _CUES.is_all_of("repeat", heading.strip())]
    for number, row in rows[-1:] if is_history else rows:
        words = [cell for cell in row if _figure(cell) is None]
        if _is_other_split(" ".join(words)):
            continue
        figures = [
            (head, value) for head, cell in zip(header, row, strict=False) if (value := _figure(cell)) is not None
        ]
        # A number that is no score, such as a share of the labels, makes the row one experiment of a series.
        is_final = not is_history and not any(_is_setting(heading) for heading, _ in figures)
        for heading, value in figures:
            labels = (heading,) if _CUES.has("not_the_score", spaced(heading)) else (heading, *words, name)
            if label := next(filter(metric_of, labels), None):
                context = " | ".join((*words, heading, *repeats))
                yield Measurement(
                    metric_of(label) or "", value, label, context, ir.Site(path, number, number), is_final
                )


def _below_title(rows: list[tuple[int, list[str]]]) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The header, and the numbered rows below it. A title or a note above it leaves most columns empty."""
    if not rows:
        return [], []
    widths = [max(column for column, cell in enumerate(row, start=1) if cell.strip()) for _, row in rows[:100]]
    width = mode(reversed(widths))
    wide = (index for index, own in enumerate(widths[:_MOST_ROWS_ABOVE_A_HEADER]) if own >= max(width - 1, 2))
    start = next(wide, 0)
    if any(_figure(cell) is not None for cell in rows[start][1]):
        start = 0
    header, body = rows[start][1], rows[start + 1 :]
    # R's `write.table` gives the column of row names no heading.
    has_row_names = len(header) == width - 1 and all(len(row) == width for _, row in body)
    return ["", *header] if has_row_names else header, body


def _is_setting(heading: str) -> bool:
    return _CUES.has("setting_column", spaced(heading)) and not metric_of(heading)


def _figure(cell: str) -> float | None:
    """A decimal comma is how much of the world saves a spreadsheet."""
    found = _CELL.fullmatch(cell.strip())
    return value if found and math.isfinite(value := float(found[1].replace(",", "."))) else None


def in_tree(config: Config, keys: tuple[str, ...] = (), beside: str = "") -> Iterator[Measurement]:
    if isinstance(config.value, dict):
        words = " ".join(child.value for child in config.value.values() if isinstance(child.value, str))
        for key, child in config.value.items():
            yield from in_tree(child, (*keys, key), f"{beside} {words}"[:_LONGEST_CONTEXT])
    elif isinstance(config.value, list):
        for child in (child for child in config.value if isinstance(child.value, dict)):
            yield from in_tree(child, keys, beside)
    elif (
        keys and (value := _score(config.value)) is not None and not _CUES.has("not_the_score", spaced(" ".join(keys)))
    ):
        label = next(filter(metric_of, reversed(keys)), None)
        if label and not _is_other_split(beside):
            yield Measurement(metric_of(label) or "", value, label, " ".join((*keys, beside)), config.at)


def _score(value: ir.Constant) -> float | None:
    """Python writes `NaN` into JSON for a run that failed, and a formatted score as a string."""
    if isinstance(value, str):
        return _figure(value)
    return value if isinstance(value, float) and math.isfinite(value) else None
