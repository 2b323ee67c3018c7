"""A score that an output holds, and the reading of a number and of a metric's name."""

import math
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from reprocheck.cues import Cues, spaced
from reprocheck.repo import ir

CUES = Cues("paper/results")
LONGEST_LABEL = 2000

_CELL = re.compile(r"([-+]?(?:\d*[.,])?\d+(?:[eE][-+]?\d+)?)\s*+(%)?[\s*†]*+(?:(?:±|\+/?-|[(\[] ?[-±\d.]).*)?")
_CUTOFF = re.compile(r"(?i)(?:@|\b(?:top|bleu|rouge|ndcg|hits?|hr|recall)[-_]?|_at_)(\d+(?:\.\d+)?|l)(?![\d.a-z])")


class Number(NamedTuple):
    """`decimals` are those printed, in the value's own scale: 3 for `8.43e-1`."""

    value: float
    decimals: int


class Measure(NamedTuple):
    """`metric` is None where no vocabulary has it. Recall@5 is not Recall@10, nor is a training score a test score."""

    metric: str | None
    cutoffs: frozenset[str]
    split: str | None


@dataclass(frozen=True, slots=True)
class Measurement:
    """`labels` say whose score it is, the nearest first: its row and headings, its line or section, titles, the path.

    In a notebook, `code` holds that of its cell and then of the cells before. `records` name the sets of scores that
    belong together, such as its row and its column. One that is not `final` was logged in the course of training, or is
    one of a series. `summary` says what it is of several `runs`.
    """

    number: Number
    measure: Measure
    labels: tuple[str, ...]
    at: ir.Site
    records: tuple[str, ...] = ("",)
    code: tuple[str, ...] = ()
    is_final: bool = True
    summary: str | None = None
    runs: tuple[Number, ...] = ()

    @property
    def metric(self) -> str | None:
        return self.measure.metric


@lru_cache(maxsize=1 << 12)
def metric_of(label: str) -> str | None:
    words = spaced(label)
    if not CUES.has("names_scores", words) and not CUES.has("metrics", label):
        return None
    return CUES.label("metrics", label) or CUES.label("metrics", words) or CUES.label("short_metrics", words)


@lru_cache(maxsize=1 << 12)
def measure_of(*labels: str) -> Measure:
    """Each part comes from the first label that gives it. Top-1 is plain accuracy."""
    cutoffs = next(filter(None, map(_CUTOFF.findall, labels)), [])
    split = next(filter(None, (CUES.label("splits", spaced(label)) for label in labels)), None)
    metric = next(filter(None, map(metric_of, labels)), None)
    return Measure(metric, frozenset(map(str.lower, cutoffs)) - {"1"}, None if split == "test" else split)


def is_no_score(label: str) -> bool:
    """Whether a label is that of a spread, a count or a time."""
    return CUES.has("not_the_score", spaced(label))


@lru_cache(maxsize=1 << 14)
def number_in(cell: str) -> Number | None:
    """The number that a cell holds, before any spread. A decimal comma is how much of the world saves a spreadsheet."""
    found = _CELL.fullmatch(unicodedata.normalize("NFKC", cell).strip().replace("−", "-"))
    if not found or len(found[1]) > 40 or not math.isfinite(value := float(written := found[1].replace(",", "."))):
        return None
    digits, _, exponent = written.lower().partition("e")
    return Number(value, max(-300, min(300, len(digits.partition(".")[2]) - int(exponent or 0))))


def is_score(cell: str) -> bool:
    """A whole number with no per cent sign is more often a count or a name."""
    return (number := number_in(cell)) is not None and (number.decimals > 0 or "%" in cell)
