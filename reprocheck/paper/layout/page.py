"""A page as the PDF draws it: glyphs, links and ruled lines, each with its place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reprocheck.records import Box


class Span(NamedTuple):
    """Glyphs in one font on one baseline. `lefts` and `rights` are the edges of each."""

    text: str
    lefts: Sequence[float]
    rights: Sequence[float]
    baseline: float
    size: float
    bold: bool

    @property
    def left(self) -> float:
        return self.lefts[0]

    @property
    def right(self) -> float:
        return self.rights[-1]


Run = tuple[Span, ...]
"""Spans with no wide gap between them: a line, a part of one, or a table cell."""


class Hyperlink(NamedTuple):
    url: str
    left: float
    top: float
    right: float
    bottom: float


class Stroke(NamedTuple):
    """A straight line that is drawn across the page or down it."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Rotation:
    """A quarter turn of a page of this size, which sets sideways text upright."""

    is_clockwise: bool
    width: float
    height: float

    def point(self, x: float, y: float) -> tuple[float, float]:
        return (self.height - y, x) if self.is_clockwise else (y, self.width - x)

    def edges(self, left: float, top: float, right: float, bottom: float) -> tuple[float, float, float, float]:
        (x0, y0), (x1, y1) = self.point(left, top), self.point(right, bottom)
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)

    def box(self, box: Box) -> Box:
        left, top, right, bottom = (round(edge, 2) for edge in self.edges(box.left, box.top, box.right, box.bottom))
        return Box(page=box.page, left=left, top=top, right=right, bottom=bottom)

    @property
    def back(self) -> "Rotation":
        return Rotation(not self.is_clockwise, self.height, self.width)


@dataclass(frozen=True)
class Page:
    number: int
    width: float
    height: float
    runs: tuple[Run, ...]
    links: tuple[Hyperlink, ...]
    stamps: tuple[str, ...]
    """Text that is not upright: an archive's stamp, a watermark, an axis label."""
    strokes: tuple[Stroke, ...] = ()
    """Taken only off pages that may hold a table."""
    sideways: tuple[tuple[Rotation, "Page"], ...] = ()
    """The page as it is when turned, with only the text that is then upright. Likewise only where a table may be."""
