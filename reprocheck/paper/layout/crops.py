"""Cuts a picture of a quoted passage out of its page."""

# mypy: allow-untyped-calls

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import pymupdf

from reprocheck.paper.layout.pdf import MUPDF_ERRORS, silence
from reprocheck.records import Box

_PIXELS_PER_POINT = 2.5
# In pixels. Only on a poster is a passage so large that it is drawn more coarsely.
LONGEST_SIDE = 2500
_NARROWEST = 230
_MARGIN = 6
# Enough for a cell to show the rows around it.
_CELL_MARGIN = 30


@dataclass(frozen=True)
class Crop:
    """Sizes are in points, and `marks` are the passage's lines as left, top, width and height."""

    png: bytes
    page: int
    width: float
    height: float
    marks: tuple[tuple[float, float, float, float], ...]


class Cropper:
    def __init__(self, pdf: bytes) -> None:
        self._pdf = pdf

    @cached_property
    def _document(self) -> pymupdf.Document:
        return pymupdf.open(stream=self._pdf, filetype="pdf")

    def crops(self, boxes: Sequence[Box]) -> list[Crop]:
        """One for each column that the passage is in. Empty if the page cannot be drawn."""
        with silence():
            try:
                return [self._crop(column) for column in _by_column(boxes)]
            except (*MUPDF_ERRORS, IndexError):
                return []

    def _crop(self, boxes: list[Box]) -> Crop:
        page = self._document[boxes[0].page - 1]
        left, right = min(box.left for box in boxes), max(box.right for box in boxes)
        sideways = max(_MARGIN, (_NARROWEST - right + left) / 2)
        upwards = _CELL_MARGIN if right - left < _NARROWEST / 3 else 0.5
        clip = pymupdf.Rect(left - sideways, boxes[0].top - upwards, right + sideways, boxes[-1].bottom + upwards)
        clip &= page.rect
        zoom = min(_PIXELS_PER_POINT, LONGEST_SIDE / max(clip.width, clip.height, 1))
        scale = pymupdf.Matrix(zoom, zoom)
        picture = page.get_pixmap(matrix=scale, clip=clip, colorspace=pymupdf.csGRAY, annots=False)
        marks = tuple((b.left - clip.x0, b.top - clip.y0, b.right - b.left, b.bottom - b.top) for b in boxes)
        return Crop(picture.tobytes("png"), boxes[0].page, clip.width, clip.height, marks)


def _by_column(boxes: Sequence[Box]) -> Iterator[list[Box]]:
    column: list[Box] = []
    for box in boxes:
        if column and (box.page != column[-1].page or not -5 < box.top - column[-1].top < 40):
            yield column
            column = []
        column.append(box)
    if column:
        yield column
