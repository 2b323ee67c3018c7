"""Finds the outputs that agree with a table's figures by more than chance."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import comb, prod
from typing import NamedTuple

from reprocheck.inventory.outputs.measurements import Measurement, Number
from reprocheck.ledger.results.figures import Figure
from reprocheck.ledger.results.fit import Fit, Naming

# The coincidences that may be expected among all the outputs that fit as well. The less that labels tell, the fewer.
_MOST_COINCIDENCES = {Naming.ALL: 0.25, Naming.ALL_IN_PART: 0.05, Naming.SOME: 0.01}
_FEWEST_DIGITS_ALONE = 4
_MOST_WITNESSES = 20
# In units of a figure's last digit.
_NEAR_MISS = 2
# Among more outputs than this that fit as well, agreement is not looked for.
_MOST_TRIES = 2000


class Match(NamedTuple):
    figure: Figure
    fit: Fit
    found: Measurement


class Agreement:
    """`exact` holds the outputs that are labelled as each figure is, and `support` the one that bears it out."""

    def __init__(self, fits: Iterable[tuple[Figure, Fit, list[Measurement]]]) -> None:
        self.exact: dict[Figure, list[Match]] = defaultdict(list)
        self._fitting: dict[Figure, list[tuple[Fit, list[Measurement]]]] = defaultdict(list)
        self._figures_fitted: Counter[tuple[int, Naming]] = Counter()
        self._agreeing: dict[object, dict[Figure, Match]] = defaultdict(dict)
        for figure, fit, alike in fits:
            self._fitting[figure].append((fit, alike))
            self._figures_fitted[id(alike), fit.naming] += 1
            if fit.naming is Naming.ALL:
                self.exact[figure] += (Match(figure, fit, found) for found in alike)
        agreeing = list(self._agreeing_outputs())
        for match, _ in agreeing:
            for record in _records(match):
                self._agreeing[record].setdefault(match.figure, match)
        self._in_records: dict[Figure, dict[object, list[Number]]] = {}
        self._by_experiment: dict[frozenset[str], list[Figure]] = defaultdict(list)
        for figure in self._fitting:
            self._by_experiment[figure.experiment].append(figure)
        self._near_misses: dict[tuple[Figure, Naming], float] = defaultdict(float)
        for match, tries in agreeing:
            if match.fit.naming < Naming.ALL and self._is_near_miss(match):
                self._near_misses[match.figure, match.fit.naming] += 1 / tries
        self.support = self._best((match, self._coincidences(match, tries)) for match, tries in agreeing)

    def _agreeing_outputs(self) -> Iterator[tuple[Match, int]]:
        """Each with the number of tries that chance had: other outputs for its figure, or other figures for it."""
        for figure, fitting in self._fitting.items():
            outputs = {least: sum(len(alike) for fit, alike in fitting if fit.naming >= least) for least in Naming}
            for fit, alike in fitting:
                if (tries := max(outputs[fit.naming], self._figures_fitted[id(alike), fit.naming])) <= _MOST_TRIES:
                    yield from ((Match(figure, fit, own), tries) for own in alike if figure.agrees_with(own.number))

    def _coincidences(self, match: Match, tries: int) -> float:
        """How many agreements this good chance would give, as a share of the most that are allowed."""
        figure, fit, _ = match
        together = self._chance_together(match)
        if together == 1 and fit.naming < Naming.ALL and not self._may_stand_alone(match):
            return float("inf")
        return tries * self._chance(figure, fit.naming) * together / _MOST_COINCIDENCES[fit.naming]

    def _may_stand_alone(self, match: Match) -> bool:
        figure, fit, _ = match
        is_long = not figure.claim.table and figure.digits >= _FEWEST_DIGITS_ALONE
        return is_long or (fit.naming is Naming.ALL_IN_PART and not self._misses(match))

    def _misses(self, match: Match) -> list[float]:
        """How far the output is from each other metric of the experiment that it differs from, in last digits."""
        return [
            min(map(other.digits_from, numbers))
            for other in self._by_experiment[match.figure.experiment]
            for record in _records(match)
            if (numbers := self._scores_by_record(other).get(record)) and other not in self._agreeing[record]
        ]

    def _is_near_miss(self, match: Match) -> bool:
        is_alone = all(len(self._agreeing[record]) == 1 for record in _records(match))
        return is_alone and 0 < max(self._misses(match), default=0) <= _NEAR_MISS

    def _chance(self, figure: Figure, naming: Naming) -> float:
        """Where outputs crowd around a figure, as a sweep's do, their near misses show how much likelier chance is."""
        return figure.chance + self._near_misses[figure, naming]

    def _chance_together(self, match: Match) -> float:
        return min(self._chance_of_others(match, record) for record in _records(match))

    def _chance_of_others(self, match: Match, record: object) -> float:
        """That as many other figures would agree with the same row, column or printout.

        They lack the same labels in it, so together they show what those are: agreement along a row tells the row,
        provided that the output names each column.
        """
        others = {own.figure.number.value: own.figure for own in self._agreeing[record].values()}
        others.pop(match.figure.number.value, None)
        if not others:
            return 1
        witnesses = list(others.values())[:_MOST_WITNESSES]
        tried = sum(record in self._scores_by_record(figure) for figure in self._fitting) - 1
        chances = (
            min(1, self._chance(own, match.fit.naming) * len(self._scores_by_record(own)[record])) for own in witnesses
        )
        return min(1, comb(tried, len(witnesses)) * prod(chances))

    def _scores_by_record(self, figure: Figure) -> dict[object, list[Number]]:
        if figure not in self._in_records:
            scores = self._in_records[figure] = {}
            for match in (Match(figure, fit, found) for fit, alike in self._fitting[figure] for found in alike):
                for record in _records(match):
                    scores.setdefault(record, []).append(match.found.number)
        return self._in_records[figure]

    @staticmethod
    def _best(weighed: Iterable[tuple[Match, float]]) -> dict[Figure, Match]:
        """An output bears out the figure that it fits best, and none if it fits another as well."""
        by_output: dict[int, list[tuple[tuple[int, float], Match]]] = defaultdict(list)
        for match, coincidences in weighed:
            if coincidences <= 1 + 1e-9:
                by_output[id(match.found)].append(((-match.fit.naming, coincidences), match))
        sound = []
        for ranked in by_output.values():
            best = min(rank for rank, _ in ranked)
            first = [match for rank, match in ranked if rank == best]
            sound += [(best, match) for match in first] if len({own.figure.words for own in first}) == 1 else []
        support: dict[Figure, Match] = {}
        for _, match in sorted(sound, key=lambda ranked: ranked[0]):
            support.setdefault(match.figure, match)
        return support


def _records(match: Match) -> list[object]:
    return [(match.found.at.path, record, match.fit.missing) for record in match.found.records]
