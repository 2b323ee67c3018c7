"""Tells how much drawing a page asks for, without doing it.

A small PDF can inflate to gigabytes, or draw one figure a million times, and MuPDF cannot be stopped once it has begun.
"""

# mypy: allow-untyped-calls

import re
from collections import Counter
from itertools import islice, product
from typing import NamedTuple

import pymupdf
from pymupdf import mupdf

_CHUNK = 1 << 16
_DEEPEST_FORM = 50
# Enough to put a page past any limit.
_MOST_STRINGS = 1 << 21
_DRAWS_FORM = re.compile(rb"/([^\s/]{1,127})\s+Do\b")
_STRING = re.compile(rb"\([^()]*\)|<[\dA-Fa-f\s]*>")


class Workload(NamedTuple):
    """In bytes, once inflated: all the instructions, and the strings of text among them."""

    drawing: int
    strings: int


class Gauge:
    """Measuring stops as soon as the drawing is known to be more than `most`."""

    def __init__(self, document: pymupdf.Document, most: int) -> None:
        self._pdf = mupdf.pdf_document_from_fz_document(document.this)
        self._most = most
        self._forms: dict[int, Workload] = {}
        self._fonts: dict[int, int] = {}

    def page(self, number: int) -> Workload:
        page = mupdf.pdf_lookup_page_obj(self._pdf, number - 1)
        contents = mupdf.pdf_dict_gets(page, "Contents")
        if mupdf.pdf_is_null(contents):
            return Workload(0, 0)
        resources = mupdf.pdf_dict_get_inheritable(page, mupdf.pdf_new_name("Resources"))
        return self._measure(mupdf.pdf_open_contents_stream(self._pdf, contents), resources, 0)

    def _measure(self, stream: mupdf.FzStream, resources: mupdf.PdfObj, depth: int) -> Workload:
        content = _inflate(stream, self._most + 1)
        if len(content) > self._most or depth > _DEEPEST_FORM:
            return Workload(self._most + 1, 0)
        drawing = len(content) + self._oversized_font(mupdf.pdf_dict_gets(resources, "Font"))
        strings = sum(len(found[0]) for found in islice(_STRING.finditer(content), _MOST_STRINGS))
        forms = mupdf.pdf_dict_gets(resources, "XObject")
        for name, times in Counter(bytes(found[1]) for found in _DRAWS_FORM.finditer(content)).items():
            inner = self._form(mupdf.pdf_dict_gets(forms, _spelled_out(name)), resources, depth + 1)
            drawing, strings = drawing + times * inner.drawing, strings + times * inner.strings
            if drawing > self._most:
                break
        return Workload(drawing, strings)

    def _oversized_font(self, fonts: mupdf.PdfObj) -> int:
        """A font is loaded once for all pages, so it counts only when it is too much by itself."""
        for index in range(mupdf.pdf_dict_len(fonts)):
            font = mupdf.pdf_dict_get_val(fonts, index)
            descendant = mupdf.pdf_array_get(mupdf.pdf_dict_gets(font, "DescendantFonts"), 0)
            for owner, key in product((font, descendant), ("FontFile", "FontFile2", "FontFile3")):
                file = mupdf.pdf_dict_getp(owner, f"FontDescriptor/{key}")
                number = mupdf.pdf_to_num(file)
                if number not in self._fonts and mupdf.pdf_is_stream(file):
                    self._fonts[number] = mupdf.fz_skip(mupdf.pdf_open_stream(file), self._most + 1)
                if self._fonts.get(number, 0) > self._most:
                    return self._fonts[number]
        return 0

    def _form(self, form: mupdf.PdfObj, inherited: mupdf.PdfObj, depth: int) -> Workload:
        """The workload of an embedded figure. A picture has none, since it is not decoded when text is read."""
        number = mupdf.pdf_to_num(form)
        if number not in self._forms:
            # MuPDF skips a form that draws itself.
            self._forms[number] = Workload(0, 0)
            if mupdf.pdf_is_stream(form) and mupdf.pdf_to_name(mupdf.pdf_dict_gets(form, "Subtype")) == "Form":
                own = mupdf.pdf_dict_gets(form, "Resources")
                resources = own if mupdf.pdf_is_dict(own) else inherited
                self._forms[number] = self._measure(mupdf.pdf_open_stream(form), resources, depth)
        return self._forms[number]


def _spelled_out(name: bytes) -> str:
    """A name may give any of its letters as a code: `#20` is a space."""
    return re.sub(rb"#([\dA-Fa-f]{2})", lambda code: bytes([int(code[1], 16)]), name).decode(errors="replace")


def inflated(document: pymupdf.Document, number: int, most: int) -> bytes:
    """The stream with this object number, cut off soon after `most` bytes."""
    pdf = mupdf.pdf_document_from_fz_document(document.this)
    return bytes(_inflate(mupdf.pdf_open_stream_number(pdf, number), most))


def _inflate(stream: mupdf.FzStream, most: int) -> bytearray:
    content, chunk = bytearray(), bytearray(_CHUNK)
    while len(content) < most and (size := mupdf.fz_read(stream, mupdf.python_mutable_buffer_data(chunk), _CHUNK)):
        content += chunk[:size]
    return content
