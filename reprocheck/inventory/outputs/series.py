"""Sums up the scores that an output gives again and again: over training, seeds or folds."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from statistics import fmean, median

from reprocheck.inventory.outputs.measurements import CUES, Measurement, Number

# A longer series with nothing to tell its scores apart is a course of training.
_MOST_UNMARKED_RUNS = 20
_NUMBERED = re.compile(r"(?i)(?<![a-z])([a-z]++)[ _:=#-]{0,3}\d++(?:(?:/| of )\d++\b(?!/))?")


def without_training(scores: Iterable[Measurement]) -> Iterator[Measurement]:
    """Of the scores logged during training only the last counts, since one of hundreds would match by chance."""
    series: dict[object, list[Measurement]] = defaultdict(list)
    for found in scores:
        series[found.measure, found.labels, found.at.cell, found.is_final].append(found)
    for alike in series.values():
        if len({found.number for found in alike}) == 1:
            yield alike[-1]
        elif not alike[0].is_final or len(alike) > _MOST_UNMARKED_RUNS:
            yield replace(alike[-1], is_final=False)
        else:
            yield from (replace(found, is_final=False) for found in (*alike, *_averages(alike, "values")))


def with_runs_averaged(scores: Iterable[Measurement]) -> Iterator[Measurement]:
    """One lucky seed does not bear out a mean, and one poor seed does not contradict it."""
    repeats: dict[object, list[Measurement]] = defaultdict(list)
    for found in scores:
        labels = tuple(map(_without_run, found.labels))
        if labels == found.labels:
            yield found
        else:
            repeats[found.measure, labels, found.at.cell].append(replace(found, labels=labels))
    for runs in repeats.values():
        yield from _averages(runs, "runs") if len(runs) > 1 else (replace(runs[0], is_final=False),)


@lru_cache(maxsize=1 << 12)
def _without_run(label: str) -> str:
    """`logs/seed_3` and `Fold 2/5` are one run each, and `5 folds` is not."""
    return _NUMBERED.sub(lambda named: "" if CUES.is_all_of("repeat", named[1]) else named[0], label)


def _averages(runs: list[Measurement], noun: str) -> Iterator[Measurement]:
    """The median is never final, so that only the mean can contradict a number."""
    values, first = [found.number.value for found in runs], runs[0]
    decimals = max(found.number.decimals for found in runs) + 1
    is_final = all(found.is_final for found in runs)
    for name, value in {"mean": fmean(values), "median": median(values)}.items():
        if name == "mean" or len(values) > 2:
            summary, records = f"the {name} of {len(runs)} {noun}", tuple(f"{name} {own}" for own in first.records)
            number = Number(value, decimals)
            yield replace(first, number=number, records=records, is_final=is_final and name == "mean", summary=summary)
