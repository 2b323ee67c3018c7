"""A number that a paper reports, with the labels that say whose it is."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from reprocheck.inventory.outputs.measurements import CUES, Measure, Number, measure_of, metric_of, number_in
from reprocheck.ledger.naming import spelled
from reprocheck.ledger.results.words import Label, label_of
from reprocheck.records import Claim, Qualifier

_RELATIVE_TOLERANCE = 0.01
_SPREADS = 2
_SPREAD = re.compile(r"(?:±|\+/-) ?(\d*\.?\d+)")
# Scores crowd together: two unrelated ones share their first two digits about this often.
_CHANCE_OF_TWO_DIGITS = 0.05
# Authors cut digits off when they copy a number into a sentence, and less often in a table.
_FEWEST_DIGITS_CUT_OFF_IN_A_SENTENCE = 3
_FEWEST_DIGITS_CUT_OFF_IN_A_TABLE = 4


@dataclass(frozen=True, eq=False)
class Figure:
    """`heading` holds the words of a metric that no vocabulary has."""

    claim: Claim
    number: Number
    measure: Measure
    labels: tuple[Label, ...]
    heading: frozenset[str] = frozenset()

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word for label in self.labels for word in label)

    @cached_property
    def experiment(self) -> frozenset[str]:
        """The words that it shares with its other metrics."""
        return self.words - self.heading

    @property
    def is_baseline(self) -> bool:
        return self.claim.qualifier is Qualifier.BASELINE

    @cached_property
    def digits(self) -> int:
        """How many significant digits it has."""
        value, decimals = self.number
        return decimals + math.floor(math.log10(abs(value))) + 1 if value else 0

    @property
    def chance(self) -> float:
        """How often an unrelated score would agree with this one. Many are exactly 0, 1 or 100."""
        digits = 1 if self.number.value in (0, 1, 100) else self.digits
        return min(_CHANCE_OF_TWO_DIGITS * 10.0 ** (2 - digits), 0.25)

    @property
    def tolerance(self) -> float:
        spread = _SPREAD.search(self.claim.quote.text) if self.claim.table else None
        return max(_RELATIVE_TOLERANCE * abs(self.number.value), _SPREADS * float(spread[1]) if spread else 0)

    def in_scale(self, other: Number) -> Number:
        """The other number as a share or a percentage, whichever is nearer to this one."""
        own, (value, decimals) = self.number.value, other
        scaled = [other]
        if abs(value) <= 1 and abs(own) <= 100:
            scaled.append(Number(value * 100, decimals - 2))
        if abs(own) <= 1 < abs(value):
            scaled.append(Number(value / 100, decimals + 2))
        return min(scaled, key=lambda number: abs(number.value - own))

    def digits_from(self, other: Number) -> float:
        """The distance, in units of its last digit."""
        return abs(self.in_scale(other).value - self.number.value) * 10.0**self.number.decimals

    def agrees_with(self, other: Number) -> bool:
        """Whether it is the other number rounded or, when it has enough digits to tell, cut off."""
        unit = 10.0**-self.number.decimals
        excess = (self.in_scale(other).value - self.number.value) / math.copysign(unit, self.number.value)
        fewest = _FEWEST_DIGITS_CUT_OFF_IN_A_TABLE if self.claim.table else _FEWEST_DIGITS_CUT_OFF_IN_A_SENTENCE
        return -0.500001 <= excess <= (0.999 if self.digits >= fewest else 0.500001)


def in_cell(claim: Claim) -> Figure:
    value, key = float(claim.values[0]), claim.key or ""
    metric = key if key in CUES.rows("metrics") else metric_of(key)
    heading = () if metric else label_of(key)
    measure = measure_of(*reversed(claim.scope), key)._replace(metric=metric)
    labels = dict.fromkeys(filter(None, (*(label_of(text, metric) for text in claim.scope), heading)))
    printed = filter(None, map(number_in, re.findall(r"\d*\.?\d+", claim.quote.text)))
    number = next((own for own in printed if own.value == abs(value)), None) or number_in(f"{value:.12g}")
    return Figure(claim, Number(value, number.decimals if number else 0), measure, tuple(labels), frozenset(heading))


def in_sentence(claim: Claim, axes: Sequence[Collection[str]]) -> list[Figure]:
    """Its scores, or none if one has no metric. `axes` hold the names that it may give: of datasets, or of methods."""
    from reprocheck.paper.claims.results import stated_scores

    text = claim.quote.text
    stated = ((score, number_in(score.written)) for score in stated_scores(text) if not score.is_difference)
    scores = {score: number for score, number in stated if number and number.value in claim.values}
    figures = []
    for score, number in scores.items():
        if not score.metric:
            return []
        alike = [other.start for other in scores if other.metric == score.metric]
        names = (_name_for(score.start, alike, _mentions(text, axis)) for axis in axes)
        labels = dict.fromkeys(filter(None, (label_of(name, score.metric) for name in names if name)))
        figures.append(Figure(claim, number, measure_of(score.label)._replace(metric=score.metric), tuple(labels)))
    return figures


def _mentions(text: str, names: Collection[str]) -> list[tuple[int, str]]:
    """In order. A name inside a longer one is not mentioned."""
    spans = {found.span(): name for name in sorted(names) for found in spelled(name).finditer(text)}
    outer = (own for own in spans if not any(a <= own[0] and own[1] <= b and own != (a, b) for a, b in spans))
    return sorted((span[0], spans[span]) for span in outer)


def _name_for(start: int, alike: list[int], mentions: list[tuple[int, str]]) -> str | None:
    """As many names as scores pair up in order, as with "respectively". Otherwise a score takes the nearest."""
    if len(mentions) == len(alike):
        return mentions[alike.index(start)][1]
    return min(mentions, key=lambda mention: abs(mention[0] - start), default=(0, None))[1]
