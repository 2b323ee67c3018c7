"""Whole pages as they are printed, for the displayed equations and algorithms that sentences leave out."""

# mypy: allow-untyped-calls

from functools import cached_property

import pymupdf

from reprocheck.paper.layout.pdf import MUPDF_ERRORS, silence
from reprocheck.records import InputError

# In pixels. A subscript of a subscript can still be read.
_LONGEST_SIDE = 1560


class Facsimile:
    """Give it only pages that the reader has read, since those are within the limits."""

    def __init__(self, pdf: bytes) -> None:
        self._pdf = pdf

    @cached_property
    def _document(self) -> pymupdf.Document:
        return pymupdf.open(stream=self._pdf, filetype="pdf")

    def png(self, number: int) -> bytes:
        with silence():
            try:
                page = self._document[number - 1]
                zoom = _LONGEST_SIDE / max(page.rect.width, page.rect.height, 1)
                picture = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), colorspace=pymupdf.csGRAY, annots=False)
                return bytes(picture.tobytes("png"))
            except MUPDF_ERRORS as error:
                raise InputError(f"page {number} cannot be drawn; read its text") from error

    def blocks(self, number: int) -> list[str]:
        """The page's text in the order of drawing, with its line breaks."""
        with silence():
            try:
                return [block[4].strip() for block in self._document[number - 1].get_text("blocks") if not block[6]]
            except MUPDF_ERRORS as error:
                raise InputError(f"page {number} cannot be read as it is printed; read its sentences") from error
