"""Sums up the scores that an output gives again and again: over training, seeds or folds."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from statistics import median

from reprocheck.cues import spaced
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
            # Numbered runs and trials may each have other settings.
            is_final = found.is_final and CUES.has("seed_or_fold", spaced(" ".join(found.labels)))
            repeats[found.measure, labels, found.at.cell].append(replace(found, labels=labels, is_final=is_final))
    for runs in repeats.values():
        yield from _averages(runs, "runs") if len(runs) > 1 else (replace(runs[0], is_final=False),)


@lru_cache(maxsize=1 << 12)
def _without_run(label: str) -> str:
    """`logs/seed_3` and `Fold 2/5` are one run each, and `5 folds` is not."""
    return _NUMBERED.sub(lambda named: "" if CUES.is_all_of("repeat", named[1]) else named[0], label)


def _averages(runs: list[Measurement], noun: str) -> Iterator[Measurement]:
    """The median is never final, so that only the mean can contradict a number."""
    numbers = tuple(found.number for found in runs)
    values, decimals = [number.value for number in numbers], max(number.decimals for number in numbers) + 1

    def average(name: str, value: float, *, is_final: bool) -> Measurement:
        summary, records = f"the {name} of {len(runs)} {noun}", tuple(f"{name} {own}" for own in runs[0].records)
        number = Number(value, decimals)
        return replace(runs[0], number=number, records=records, is_final=is_final, summary=summary, runs=numbers)

    yield average("mean", sum(value / len(values) for value in values), is_final=all(own.is_final for own in runs))
    if len(runs) > 2:
        yield average("median", median(values), is_final=False)
