"""A page, held so that a table on it is upright: its words and its rules."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from reprocheck.paper.layout.lines import Line, PrintedWord, read_lines
from reprocheck.paper.layout.page import Page, Rotation

# More than these are a chart's or a drawing's, and would only mislead.
_MOST_RULES = 1000
_LONGEST_TURNED_LABEL = 6


class Extent(NamedTuple):
    """A stretch of the page, across it or down it."""

    start: float
    end: float

    @classmethod
    def of(cls, extents: Iterable["Extent"]) -> "Extent":
        starts, ends = zip(*extents, strict=True)
        return cls(min(starts), max(ends))

    @property
    def length(self) -> float:
        return self.end - self.start

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    def overlap(self, other: "Extent") -> float:
        """The length that they share, or minus the gap between them."""
        return min(self.end, other.end) - max(self.start, other.start)

    def holds(self, place: float) -> bool:
        return self.start <= place <= self.end


class Ruling(NamedTuple):
    """A printed rule. `at` is its height if it runs across the page, and otherwise its distance from the left."""

    at: float
    extent: Extent


@dataclass(frozen=True, eq=False)
class Sheet:
    page: Page
    lines: Sequence[Line]
    furniture: Set[PrintedWord] = frozenset()
    """Words that recur in the margins. So may those of tables that head several pages."""
    rotation: Rotation | None = None
    turned_labels: Sequence[PrintedWord] = ()
    """Each short line of sideways text as one upright word at its middle. They can label cells, but not be quoted."""

    @cached_property
    def words(self) -> list[PrintedWord]:
        """From the top down."""
        words = (word for line in self.lines for word in line.words)
        return sorted((*words, *self.turned_labels), key=attrgetter("baseline"))

    @cached_property
    def horizontals(self) -> list[Ruling]:
        """From the top down."""
        flat = (stroke for stroke in self.page.strokes if stroke.right - stroke.left > stroke.bottom - stroke.top)
        rules = _joined(Ruling((top + bottom) / 2, Extent(left, right)) for left, top, right, bottom in flat)
        # An underscore is drawn as a rule.
        return [rule for rule in rules if rule.extent.length > 9]

    @cached_property
    def verticals(self) -> list[Ruling]:
        """From left to right."""
        upright = (stroke for stroke in self.page.strokes if stroke.right - stroke.left < stroke.bottom - stroke.top)
        return _joined(Ruling((left + right) / 2, Extent(top, bottom)) for left, top, right, bottom in upright)

    @cached_property
    def margin(self) -> float:
        """Where running text starts."""
        return min((line.left for line in self.lines if len(line.words) > 7), default=0)

    def line_of(self, word: PrintedWord) -> Line:
        return self._lines_by_word.get(word) or Line((word,))

    @cached_property
    def _lines_by_word(self) -> dict[PrintedWord, Line]:
        return {word: line for line in self.lines for word in line.words}

    def rules_between(self, top: float, bottom: float) -> list[Ruling]:
        start, end = (bisect_left(self.horizontals, edge, key=attrgetter("at")) for edge in sorted((top, bottom)))
        return self.horizontals[start:end]

    def walls_at(self, height: float) -> list[float]:
        """The walls, or vertical rules, that cross this height, each by its distance from the left."""
        return [rule.at for rule in self.verticals if rule.extent.start <= height <= rule.extent.end]


def read_sheets(pages: Sequence[Page], lines: Sequence[Line], running_heads: Set[Line]) -> Iterator[Sheet]:
    """Each page upright, and then as it is turned for any sideways text."""
    on_page = {number: list(group) for number, group in groupby(lines, key=attrgetter("page"))}
    furniture = {word for line in running_heads for word in line.words}
    for page in pages:
        turned = [Sheet(sideways, read_lines(sideways), rotation=rotation) for rotation, sideways in page.sideways]
        labels = [label for sheet in turned for label in _turned_labels(sheet)]
        yield Sheet(page, on_page.get(page.number, []), furniture, turned_labels=labels)
        yield from turned


def _turned_labels(sheet: Sheet) -> Iterator[PrintedWord]:
    for line in sheet.lines:
        if sheet.rotation and len(line.words) <= _LONGEST_TURNED_LABEL:
            box = sheet.rotation.back.box(line.box)
            baseline = (box.top + box.bottom) / 2 + 0.3 * line.size
            yield line.words[0]._replace(text=line.text, left=box.left, right=box.right, baseline=baseline)


def _joined(pieces: Iterable[Ruling]) -> list[Ruling]:
    """Pieces that touch as one rule, since a rule is often drawn cell by cell. Empty if there are too many."""
    levels: list[list[Ruling]] = []
    for piece in sorted(pieces):
        if levels and piece.at - levels[-1][0].at < 0.7:
            levels[-1].append(piece)
        else:
            levels.append([piece])
    rules: list[Ruling] = []
    for level in levels:
        extents: list[Extent] = []
        for extent in sorted(piece.extent for piece in level):
            if extents and extent.start - extents[-1].end < 1.6:
                extents[-1] = Extent.of((extents[-1], extent))
            else:
                extents.append(extent)
        rules += (Ruling(level[0].at, extent) for extent in extents)
    return rules if len(rules) <= _MOST_RULES else []
