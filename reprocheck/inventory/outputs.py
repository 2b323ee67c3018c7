"""Reads the scores in logs, tables, JSON and notebook outputs. A README is never an output."""

import csv
import io
import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from reprocheck.cues import Cues, spaced
from reprocheck.inventory.project import FILES
from reprocheck.records import NotChecked
from reprocheck.repo import Codebase, ir
from reprocheck.repo.codebase import is_readme
from reprocheck.repo.configs import Config

_CUES = Cues("paper/results")
_NUMBER = re.compile(r"(?<![\w.@])-?\d+\.\d+(?:e[-+]?\d+)?(?![\w.]\w)|(?<![\w.@])\d+(?= ?%)")
_DECLARED = re.compile(r"(?i)\b(data(?:set)?|model|method|arch)(?:_name)?['\"]?\s*[:=]\s*['\"]?([\w.+-]+)")
_MOST_FILES = 2000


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


@dataclass(frozen=True)
class Outputs:
    measurements: tuple[Measurement, ...] = ()
    not_checked: tuple[NotChecked, ...] = ()


def may_hold_scores(path: str) -> bool:
    return (path.endswith(".ipynb") or FILES.is_all_of("output", posixpath.basename(path))) and not is_readme(path)


def is_output(path: str) -> bool:
    """In a repository, only its name or folder tells an output from data."""
    is_filed = path.endswith((".log", ".out", ".ipynb")) or FILES.has("output_place", spaced(path))
    return is_filed and may_hold_scores(path)


def read_outputs(codebase: Codebase, paths: Iterable[str], prefix: str = "") -> Outputs:
    listed = list(paths)
    found: list[Measurement] = []
    gaps = []
    if len(listed) > _MOST_FILES:
        gaps.append(NotChecked(what=f"{len(listed) - _MOST_FILES} output files", reason=f"only {_MOST_FILES} are read"))
    for path in listed[:_MOST_FILES]:
        if reason := codebase.why_unreadable(path):
            gaps.append(NotChecked(what=f"the scores in {prefix}{path}", reason=reason))
        for measured in _read(codebase, path):
            context = f"{path.rpartition('.')[0]} | {measured.context}"
            found.append(replace(measured, context=context, at=measured.at._replace(path=prefix + path)))
    return Outputs(tuple(found), tuple(gaps))


def _read(codebase: Codebase, path: str) -> Iterator[Measurement]:
    if path.endswith(".ipynb"):
        for cell, printed in codebase.notebook_outputs(path).items():
            yield from (replace(found, at=ir.Site(path, 1, 1, cell)) for found in _in_log(path, printed))
    elif path.endswith((".csv", ".tsv")):
        yield from _in_table(path, codebase.text(path))
    elif path.endswith(".json") and (config := codebase.config(path)):
        yield from _in_tree(config, (), "")
    else:
        yield from _in_log(path, codebase.text(path))


@lru_cache(maxsize=1 << 12)
def metric_of(label: str) -> str | None:
    """The metric that a label names, unless it is a spread or was measured on training or validation data."""
    words = spaced(label)
    if _CUES.has("not_the_score", words):
        return None
    return _CUES.label("metrics", label) or _CUES.label("metrics", words) or _CUES.label("short_metrics", words)


def _in_log(path: str, text: str) -> Iterator[Measurement]:
    """Of the scores logged during training only the last counts, since one of hundreds would match by chance."""
    declared: dict[str, str] = {}
    latest: dict[tuple[str, str], Measurement] = {}
    for number, line in enumerate(text.split("\n"), start=1):
        declared |= {name.lower()[:4]: value for name, value in _DECLARED.findall(line[:2000])}
        start, context = 0, " ".join(declared.values())
        for figure in _NUMBER.finditer(line[:500]):
            label, start = re.split(r"[,;|\t]", line[start : figure.start()].rstrip(" \t|"))[-1][-60:], figure.end()
            if (metric := metric_of(re.sub(r"\b\d{2,}\b(?<!@\d\d)", "", label))) and not _is_other_split(line):
                is_final = not _CUES.has("in_progress", spaced(line))
                found = Measurement(
                    metric, float(figure[0]), label, f"{context} {line}", ir.Site(path, number, number), is_final
                )
                if is_final:
                    yield found
                else:
                    latest[re.sub(r"\d+ ", "", label), context] = found
    yield from latest.values()


def _is_other_split(text: str) -> bool:
    return _CUES.has("other_split", spaced(text)) and "test" not in text.lower()


def _in_table(path: str, text: str) -> Iterator[Measurement]:
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter)
    with suppress(csv.Error):
        header = next(reader, [])
        if not _CUES.has("names_scores", spaced(f"{' '.join(header)} {posixpath.basename(path)}")):
            return
        rows = [(reader.line_num, row) for row in reader]
        is_history = any(_CUES.is_all_of("in_progress", heading.strip()) for heading in header)
        repeats = [heading for heading in header if _CUES.is_all_of("repeat", heading.strip())]
        for number, row in rows[-1:] if is_history else rows:
            words = [cell for cell in row if _figure(cell) is None]
            # A number that is no score, such as a share of the labels, makes the row one experiment of a series.
            is_plain = not any(_is_setting(heading, cell) for heading, cell in zip(header, row, strict=False))
            for heading, cell in zip(header, row, strict=False):
                labels = (
                    (heading,)
                    if _CUES.has("not_the_score", spaced(heading))
                    else (heading, *words, posixpath.basename(path))
                )
                label = next(filter(metric_of, labels), None)
                if label and (value := _figure(cell)) is not None and not _is_other_split(" ".join(words)):
                    at = ir.Site(path, number, number)
                    context = " | ".join((*words, heading, *repeats))
                    yield Measurement(metric_of(label) or "", value, label, context, at, is_plain and not is_history)


def _is_setting(heading: str, cell: str) -> bool:
    return _figure(cell) is not None and _CUES.has("setting_column", spaced(heading)) and not metric_of(heading)


def _figure(cell: str) -> float | None:
    """A decimal comma is how much of the world saves a spreadsheet."""
    found = re.fullmatch(r"\s*(-?\d+[.,]\d+(?:e[-+]?\d+)?|\d+(?= ?%))\s*%?\s*(?:(?:±|\+/?-|\().*)?", cell)
    return float(found[1].replace(",", ".")) if found else None


def _in_tree(config: Config, keys: tuple[str, ...], beside: str) -> Iterator[Measurement]:
    if isinstance(config.value, dict):
        words = " ".join(child.value for child in config.value.values() if isinstance(child.value, str))
        for key, child in config.value.items():
            yield from _in_tree(child, (*keys, key), f"{beside} {words}")
    elif isinstance(config.value, list):
        for child in (child for child in config.value if isinstance(child.value, dict)):
            yield from _in_tree(child, keys, beside)
    elif isinstance(config.value, float) and keys and not _CUES.has("not_the_score", spaced(" ".join(keys))):
        label = next(filter(metric_of, reversed(keys)), None)
        if label and not _is_other_split(beside):
            yield Measurement(metric_of(label) or "", config.value, label, " ".join((*keys, beside)), config.at)
