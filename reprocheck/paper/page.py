"""A page as the PDF draws it: glyphs and links, each with its place."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Span:
    """Glyphs in one font on one baseline. `extents` has the left and right edge of each."""

    text: str
    extents: tuple[tuple[float, float], ...]
    baseline: float
    size: float
    bold: bool

    @property
    def left(self) -> float:
        return self.extents[0][0]

    @property
    def right(self) -> float:
        return self.extents[-1][1]


Run = tuple[Span, ...]
"""Spans with no wide gap between them: a line, a part of one, or a table cell."""


@dataclass(frozen=True, slots=True)
class Link:
    url: str
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Page:
    number: int
    width: float
    height: float
    runs: tuple[Run, ...]
    links: tuple[Link, ...]
    stamps: tuple[str, ...]
    """Text that is not upright: an archive's stamp, a watermark, an axis label."""
