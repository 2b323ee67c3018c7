"""Puts words together into phrases, and phrases into rows."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from reprocheck.paper.layout.lines import PrintedWord, Stretch
from reprocheck.paper.layout.tables.sheet import Extent, Sheet
from reprocheck.records import LONGEST_QUOTE

_NUMBER = re.compile(r"[-−–+<>≤≥∼~≈(\[$∗*†]{0,2}\.?\d[\d.,]*(?:[eE][-−+]?\d+|[kKMBG])?[^A-Za-z]*")
_FIGURE = re.compile(r"(?!\[\d+\])[-−–+<>≤≥∼~≈(\[{$∗*†±]{0,2} ?\.?\d(?!\d*-?[A-Za-z]{3}|\d*D\b)")
_BLANK = re.compile(r"[-−–—/\\.·∗*]+|n/?a|oo[mt]|n\.a\.|nan", re.IGNORECASE)
_JOINS_NEXT = ("±", "×", "·", "=", "+/-", ",", ";", "<", ">")
_JOINS_LAST = ("±", "×", "·", "=", "+/-", "(", "[", "%", "↑", "↓")


class Phrase(Stretch):
    """Words that stand together in a row."""

    @cached_property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)[:LONGEST_QUOTE]

    @cached_property
    def extent(self) -> Extent:
        return Extent(self.left, max(word.right for word in self.words))

    @cached_property
    def is_figure(self) -> bool:
        """A number, with or without a sign, a spread or a short unit."""
        return bool(_FIGURE.match(self.text)) and not re.search("[A-Za-z]{4}", self.text)

    @cached_property
    def is_blank(self) -> bool:
        """What stands for a missing number."""
        return bool(_BLANK.fullmatch(self.text))

    @cached_property
    def is_prose(self) -> bool:
        return len(re.findall(r"\b[a-z]{2,}\b", self.text)) > (2 if self.text.endswith(".") else 4)


@dataclass(frozen=True, eq=False)
class Row:
    """The phrases on one baseline. A row of a table may take several."""

    phrases: tuple[Phrase, ...]
    baseline: float
    size: float

    @property
    def middle(self) -> float:
        return self.baseline - 0.3 * self.size

    @cached_property
    def extent(self) -> Extent:
        return Extent.of(phrase.extent for phrase in self.phrases)

    @cached_property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)

    @cached_property
    def has_figures(self) -> bool:
        """Whether numbers are most of what follows its label."""
        rest = self.phrases[1:]
        figures = sum(phrase.is_figure for phrase in rest)
        return figures > 0 and 2 * (figures + sum(phrase.is_blank for phrase in rest)) >= len(rest)


def rows_from(sheet: Sheet, edge: float, step: int, lane: Extent) -> Iterator[Row]:
    """The rows of words that reach into a lane, going down from an edge (`step` 1) or up from it (-1)."""
    start = bisect_left(sheet.words, edge, key=attrgetter("baseline"))
    words = sheet.words[start:] if step > 0 else reversed(sheet.words[:start])
    for level in _levels(word for word in words if word.right > lane.start and word.left < lane.end):
        typical = sorted(level, key=attrgetter("size"))[len(level) // 2]
        walls = sheet.walls_at(typical.baseline - 0.3 * typical.size)
        yield Row(tuple(phrases_of(level, walls)), typical.baseline, typical.size)


def _levels(words: Iterable[PrintedWord]) -> Iterator[list[PrintedWord]]:
    level: list[PrintedWord] = []
    for word in words:
        if level and abs(word.baseline - level[0].baseline) > 0.42 * max(word.size, level[0].size):
            yield level
            level = []
        level.append(word)
    if level:
        yield level


def phrases_of(words: Iterable[PrintedWord], walls: Sequence[float] = ()) -> Iterator[Phrase]:
    group: list[PrintedWord] = []
    for word in sorted(words, key=attrgetter("left")):
        if group and not _carries_on(group, word, walls):
            yield Phrase(tuple(group))
            group = []
        group.append(word)
    yield Phrase(tuple(group))


def _carries_on(group: Sequence[PrintedWord], word: PrintedWord, walls: Sequence[float]) -> bool:
    last = group[-1]
    gap = (word.left - last.right) / max(word.size, last.size)
    if gap > 1 or bisect_left(walls, last.right - 0.5) < bisect_left(walls, word.left + 0.5):
        return False
    if last.text.endswith(_JOINS_NEXT) or word.text.startswith(_JOINS_LAST):
        return gap < (1 if "±" in (last.text[-1], word.text[0]) else 0.7)
    # In a tight table, numbers are no further apart than words.
    if _NUMBER.fullmatch(word.text) and _NUMBER.fullmatch(last.text) and _NUMBER.fullmatch(group[0].text):
        is_thousands = last.text.isdecimal() and len(word.text) == 3 and word.text.isdecimal() and gap < 0.3
        return is_thousands or gap < 0.05 or word.size < 0.9 * last.size
    return gap < (0.65 if last.text[-1].isalpha() and word.text[0].islower() else 0.52)
