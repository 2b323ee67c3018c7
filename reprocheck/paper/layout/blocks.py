"""A block of lines, and whether it is a heading, prose, a caption or a footnote."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

from reprocheck.cues import Cues
from reprocheck.paper.layout.lines import Line, PrintedWord

_CUES = Cues("paper/layout")
NOTE_MARK = re.compile(r"[⁰¹²³⁴-⁹]+|[∗*†‡§¶]+")
SECTION_NUMBER = re.compile(r"(?:(?:\d{1,2}|[A-Z])(?:\.\d{1,2})+\.?|\d{1,2}\.?|[IVX]+\.|[A-H]\.?) (?=[A-Z\d])")
FINISHED = re.compile(r"[.?!:][”’\"')]*[⁰¹²³⁴-⁹]*$")
BULLET = re.compile(r"[•◦▪●‣]")
_ORDINARY_WORD = re.compile(r"\W?[A-Za-z][a-z-]+[\W⁰¹²³⁴-⁹]*")


class BlockKind(Enum):
    HEADING = auto()
    PROSE = auto()
    CAPTION = auto()
    FOOTNOTE = auto()
    FRAGMENT = auto()
    """A table cell, a label in a figure, or a piece of a displayed formula."""


@dataclass(frozen=True)
class BodyStyle:
    """How most of the paper is set."""

    size: float
    leading: float
    width: float

    @classmethod
    def of(cls, lines: Sequence[Line]) -> "BodyStyle":
        sizes: Counter[float] = Counter()
        for line in lines:
            # Squared, so that many pages of tables do not outvote the prose.
            sizes[round(line.size * 2) / 2] += min(len(line.words), 10) ** 2
        size = max(sizes.most_common(1)[0][0], 1)
        body = [line for line in lines if same_size(line.size, size) and len(line.words) > 5] or lines
        steps = Counter(round(below.baseline - above.baseline) for above, below in pairwise(body))
        leading = next((step for step, _ in steps.most_common() if 0.9 * size < step < 3 * size), 1.2 * size)
        return cls(size, leading, sorted(line.width for line in body)[len(body) // 2])


@dataclass(frozen=True, eq=False)
class Block:
    """A paragraph, or as much of one as lies in one column."""

    lines: tuple[Line, ...]
    body: BodyStyle

    @cached_property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def words(self) -> list[PrintedWord]:
        return [word for line in self.lines for word in line.words]

    @property
    def page(self) -> int:
        return self.lines[0].page

    @property
    def size(self) -> float:
        return self.lines[0].size

    @cached_property
    def left(self) -> float:
        return min(line.left for line in self.lines)

    @cached_property
    def right(self) -> float:
        return max(line.right for line in self.lines)

    @cached_property
    def top(self) -> float:
        return self.lines[0].baseline - self.size

    @cached_property
    def bottom(self) -> float:
        return self.lines[-1].baseline

    @property
    def is_large(self) -> bool:
        return self.size > 1.15 * self.body.size

    @cached_property
    def opens_abstract(self) -> bool:
        return bool(_CUES.pattern("abstract").match(self.text))

    def shares_column_with(self, other: "Block") -> bool:
        return self.page == other.page and self.left < other.right - 2 and other.left < self.right - 2

    @cached_property
    def kind(self) -> BlockKind:
        if _CUES.pattern("caption").match(self.text):
            return BlockKind.CAPTION
        if NOTE_MARK.match(self.text) and self.size < 1.04 * self.body.size and re.search(r"[a-z]{3}", self.text):
            return BlockKind.FOOTNOTE
        if self._is_heading():
            return BlockKind.HEADING
        may_be_title = self.page == 1 and self.is_large
        return BlockKind.PROSE if may_be_title or self._is_prose() else BlockKind.FRAGMENT

    def _is_heading(self) -> bool:
        number = SECTION_NUMBER.match(self.text)
        name = self.text[number.end() :] if number else self.text
        if len(self.lines) > 3 or len(name.split()) > 16 or not re.match(r"\d?[A-Z][^=]*[A-Za-z]{2}[^=]*$", name):
            return False
        stands_out = self.lines[0].bold or self.size > 1.08 * self.body.size
        if _CUES.is_all_of("heading", name.rstrip(".:")):
            return stands_out or name.isupper() or (self.size > 0.95 * self.body.size and not name.endswith("."))
        if self.size < (0.85 if number else 0.95) * self.body.size or name.endswith((".", ",", ":")) or "://" in name:
            return False
        if number and "." in number[0]:
            return stands_out or name.isupper() or (len(self.lines) == 1 and len(name.split()) < 9)
        return stands_out or (bool(number) and name.isupper())

    def _is_prose(self) -> bool:
        tokens = self.text.split()
        wordy = len(list(filter(_ORDINARY_WORD.fullmatch, tokens)))
        if _CUES.has("url", self.text):
            return True
        if self.right - self.left > 0.6 * self.body.width or len(tokens) > 25:
            return wordy >= max(3, 0.3 * len(tokens))
        # The last line of a paragraph can be one word, alone at the top of a column.
        return wordy >= max(1, 0.4 * len(tokens)) and (bool(FINISHED.search(self.text)) or wordy > 5)


def same_size(one: float, other: float) -> bool:
    """Whether two font sizes are within the few per cent by which typesetters stretch a font to fill a line."""
    return abs(one - other) <= 0.045 * max(one, other)
