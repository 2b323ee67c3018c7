"""Judges by labels alone how well each output fits each figure of one table."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from reprocheck.inventory.outputs.measurements import Measure, Measurement
from reprocheck.ledger.results.figures import Figure
from reprocheck.ledger.results.words import Label, Vocabulary

# An output's last labels are its file's name and its folder, which are further from it than its cell's code.
_PATH = 2


class Naming(IntEnum):
    """How many of the labels that set a figure apart an output has."""

    SOME = 1
    ALL_IN_PART = 2
    ALL = 3


class Fit(NamedTuple):
    """`missing` holds the figure's words that the output does not have in full.

    It `is_exact` when it has the metric and every label that sets the figure apart, and its own labels say no more.
    It `is_explicit` when, besides, nothing is taken from code or for granted, and its path and titles say no more.
    """

    naming: Naming
    missing: frozenset[str]
    is_exact: bool
    is_explicit: bool


class _Place(NamedTuple):
    """Where an output has a word. Of two words that exclude each other, the nearer says whose the score is."""

    distance: int
    is_short: bool
    is_in_code: bool


class _Description(NamedTuple):
    """All that an output says in a table's words."""

    measure: Measure
    places: frozenset[tuple[str, _Place]]
    label_says_more: bool
    line_says_more: bool
    context_says_more: bool


class Fitting:
    """`context` holds the cells that a sentence's figures may speak of. A table's figures are their own context."""

    def __init__(self, figures: Sequence[Figure], context: Sequence[Figure], datasets: Collection[Label]) -> None:
        self._figures = figures
        self._datasets = {word for label in datasets if len(label) == 1 for word in label}
        self._vocabulary = Vocabulary({*datasets, *(label for own in (*figures, *context) for label in own.labels)})
        self._cells = {cell.words for cell in context}
        self._beside: dict[str, set[str]] = defaultdict(set)
        for words in self._cells:
            for word in words:
                self._beside[word] |= words
        own = [cell.words for cell in context if not cell.is_baseline]
        self._of_baselines = set(self._beside).difference(*own)
        self._of_own_method = set(self._beside).difference(*(cell.words for cell in context if cell.is_baseline))
        self._of_own_method = self._of_own_method.intersection(*own) if len(own) < len(context) else set()
        is_table = len(self._cells) > 1 and figures is context
        shared = set.intersection(*({*cell.labels} for cell in context)) if is_table else set()
        self._common = frozenset(word for label in shared for word in label)
        self._has_one_metric = len({figure.measure for figure in figures}) == 1

    def fits(self, outputs: Iterable[Measurement]) -> Iterator[tuple[Figure, Fit, list[Measurement]]]:
        """Each figure with each set of outputs that are described alike, and that could be of it."""
        measures = {figure.measure for figure in self._figures}
        alike: dict[_Description, list[Measurement]] = defaultdict(list)
        is_wanted: dict[Measure, bool] = {}
        for found in outputs:
            if found.measure not in is_wanted:
                is_wanted[found.measure] = any(_may_be(found.measure, measure) for measure in measures)
            if is_wanted[found.measure]:
                alike[self._describe(found)].append(found)
        for description, found_alike in alike.items():
            places = dict(description.places)
            for figure in self._figures:
                if _may_be(description.measure, figure.measure) and (fit := self._fit(figure, description, places)):
                    yield figure, fit, found_alike

    def _describe(self, found: Measurement) -> _Description:
        labels = [(self._vocabulary.read(text), False) for text in found.labels]
        code = [(self._vocabulary.read(text, is_code=True), True) for text in found.code]
        places: dict[str, _Place] = {}
        for distance, (words, is_code) in enumerate((*labels[:-_PATH], *code[:1], *labels[-_PATH:], *code[1:])):
            for word in words.short:
                places.setdefault(word, _Place(distance, True, is_code))
            for word in words.full:
                if word not in places or places[word].is_short:
                    places[word] = _Place(places[word].distance if word in places else distance, False, is_code)
        label, line, *context = (words.has_more for words, _ in labels)
        return _Description(found.measure, frozenset(places.items()), label, line, any(context))

    def _fit(self, figure: Figure, output: _Description, places: dict[str, _Place]) -> Fit | None:
        if any(self._rules_out(word, figure, places) for word in places if word not in figure.words):
            return None
        missing = frozenset(word for word in figure.words if word not in places or places[word].is_short)
        named = figure.words - missing
        if figure.claim.table and missing - self._common - places.keys() and named in self._cells:
            return None
        is_plain = not output.label_says_more
        if figure.measure.metric:
            has_metric = output.measure.metric is not None
        else:
            has_metric = bool(figure.heading) and figure.heading <= places.keys()
        is_bare = is_plain and self._has_one_metric and not output.measure.metric
        if not has_metric and not is_bare and (figure.measure.metric or figure.heading):
            return None
        # An output that names no method is taken to be of the authors' own, never of a baseline.
        granted = self._common | (self._of_own_method if is_plain and not figure.is_baseline else frozenset())
        is_anchored = bool(figure.experiment & places.keys())
        if is_anchored and missing <= granted and has_metric:
            naming = Naming.ALL
        elif is_anchored and all({*label} <= granted or {*label} & places.keys() for label in figure.labels):
            naming = Naming.ALL_IN_PART
        else:
            naming = Naming.SOME
        is_same_metric = figure.measure == output.measure
        is_exact = naming is Naming.ALL and is_same_metric and is_plain and not output.line_says_more
        is_implied = missing - self._of_own_method or any(places[word].is_in_code for word in named)
        return Fit(naming, missing, is_exact, is_exact and not is_implied and not output.context_says_more)

    def _rules_out(self, word: str, figure: Figure, places: dict[str, _Place]) -> bool:
        """Whether another figure's word in an output shows that the output is not of this one."""
        place = places[word]
        opposed = [own for own in figure.words if self._excludes(word, own)]
        if not opposed:
            if word in self._datasets or place.is_short or place.is_in_code:
                return False
            return bool(figure.claim.table) or word in self._of_baselines
        named = [places[own] for own in opposed if own in places]
        if place.is_short:
            return not any(own.distance <= place.distance or not own.is_short for own in named)
        return not any(own.distance < place.distance for own in named)

    def _excludes(self, word: str, other: str) -> bool:
        """Two datasets exclude each other, as do two words of a table that no cell has together."""
        if word in self._datasets or other in self._datasets:
            return word in self._datasets and other in self._datasets and other not in self._beside.get(word, ())
        return other in self._beside and other not in self._beside.get(word, ())


def _may_be(one: Measure, other: Measure) -> bool:
    return one[1:] == other[1:] and (one.metric == other.metric or not one.metric or not other.metric)
