"""Puts a page's glyphs together into words and lines."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from reprocheck.paper.layout.page import Page, Run, Span
from reprocheck.records import Box

_RAISED = str.maketrans("0123456789+-−–*⋆", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻∗∗")
_RAISABLE = re.compile(r"[-+−–\d*⋆,\s]+")
# TeX draws an accent as a glyph of its own, just before its letter.
_ACCENTS = dict(zip("´¨ˆ˜ˇ¸˘¯", "\u0301\u0308\u0302\u0303\u030c\u0327\u0306\u0304", strict=True))
_ACCENTED = re.compile(f"([{''.join(_ACCENTS)}])([A-Za-z])")
_RUN_TOGETHER = re.compile(r"\d\.\d\d+\.\d|[A-Z]{6}")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b-\u200f\u202a-\u202e\ufeff]")

_Glyph = tuple[str, float, float, bool]


class PrintedWord(NamedTuple):
    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    link: str | None


@dataclass(frozen=True)
class Stretch:
    """Words that stand side by side on one page, from left to right."""

    words: tuple[PrintedWord, ...]

    @property
    def page(self) -> int:
        return self.words[0].page

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def box(self) -> Box:
        top = min(word.baseline - 0.8 * word.size for word in self.words)
        bottom = max(word.baseline + 0.25 * word.size for word in self.words)
        left, top, right, bottom = (round(edge, 1) for edge in (self.left, top, self.right, bottom))
        return Box(page=self.page, left=left, top=top, right=right, bottom=bottom)


class Line(Stretch):
    """Words that share a baseline and a size."""

    @cached_property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @cached_property
    def bold(self) -> bool:
        lettered = [word for word in self.words if any(map(str.isalpha, word.text))]
        return all(word.bold for word in lettered or self.words)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def baseline(self) -> float:
        return self.words[0].baseline

    @property
    def size(self) -> float:
        return self.words[0].size


def read_lines(page: Page) -> list[Line]:
    lines = (Line(tuple(_words(spans, page))) for spans in _join_runs(page.runs))
    return [line for line in lines if line.words]


def _join_runs(runs: Sequence[Run]) -> list[list[Span]]:
    """Joins the runs that a formula or a stretched space has parted. Those across a gutter or a table stay apart."""
    rows: list[list[Span]] = []
    for index, run in enumerate(runs):
        if rows and _carries_on(rows[-1], run, runs[max(0, index - 12) : index + 12]):
            rows[-1] += [_space(rows[-1][-1], run[0]), *run]
        else:
            rows.append(list(run))
    return rows


def _carries_on(row: Sequence[Span], run: Run, nearby: Sequence[Run]) -> bool:
    before, after = _main_span(row), _main_span(run)
    em = max(before.size, after.size)
    start, end = row[-1].right, run[0].left
    if abs(before.baseline - after.baseline) > 0.6 * em or end < max(start - 2 * em, row[0].left):
        return False
    if end - start < em:
        return True
    is_section_number = re.fullmatch(r"[\dA-Z]{1,2}(\.\d+)*\.?|[IVX]+\.?|[•–]", _text(row).strip())
    if is_section_number and after.text.strip()[:1].isalpha():
        return end - start < 3 * em
    # A gutter is empty all the way down, where a stretched space has text above or below it.
    return end - start < 4 * em and any(
        other[0].left < start and end < other[-1].right and abs(other[0].baseline - after.baseline) < 2.6 * em
        for other in nearby
    )


def _space(before: Span, after: Span) -> Span:
    text = " " if after.left - before.right > 0.15 * before.size else ""
    return Span(text, (before.right,), (after.left,), before.baseline, before.size, before.bold)


def _text(spans: Sequence[Span]) -> str:
    return "".join(span.text for span in spans)


def _main_span(spans: Sequence[Span]) -> Span:
    """The span that gives a line its size and baseline, as marks, indices and small capitals do not."""
    if len(spans) == 1:
        return spans[0]
    inked = [span for span in spans if span.text.strip()] or spans
    if _text(inked).isupper():
        return max(inked, key=lambda span: span.size)
    glyphs: Counter[float] = Counter()
    for span in inked:
        glyphs[span.size] += len(span.text)
    return max(inked, key=lambda span: (glyphs[span.size], len(span.text)))


def _words(spans: Sequence[Span], page: Page) -> Iterator[PrintedWord]:
    main = _main_span(spans)
    links = [link for link in page.links if link.top <= main.baseline - 0.3 * main.size <= link.bottom]
    for is_space, group in groupby(_glyphs(spans, main), key=lambda entry: entry[0].isspace()):
        for glyphs in () if is_space else _parted(list(group), main.size):
            letters, lefts, rights, bold = zip(*glyphs, strict=True)
            if text := _compose("".join(letters)):
                left, right = lefts[0], rights[-1]
                link = next((link.url for link in links if link.left <= (left + right) / 2 <= link.right), None)
                yield PrintedWord(text, page.number, left, right, main.baseline, main.size, bold[len(bold) // 2], link)


def _parted(glyphs: list[_Glyph], em: float) -> list[list[_Glyph]]:
    """Cuts apart the cells of a tight table that came as one word, as 0.42 and 0.84 do in 0.420.84."""
    if len(glyphs) < 6 or not _RUN_TOGETHER.search("".join([glyph[0] for glyph in glyphs])):
        return [glyphs]
    cuts = [index for index, (last, glyph) in enumerate(pairwise(glyphs), 1) if glyph[1] - last[2] > 0.08 * em]
    parts = [glyphs[start:end] for start, end in pairwise((0, *cuts, None))]
    return parts if min(map(len, parts)) > 2 else [glyphs]


def _glyphs(spans: Sequence[Span], main: Span) -> Iterator[_Glyph]:
    """Each glyph with its edges and weight, and with the spaces that MuPDF misses in a tightly set line."""
    last, edge = " ", 0.0
    for span in spans:
        for glyph, left, right in zip(_as_printed(span, main), span.lefts, span.rights, strict=False):
            if left - edge > 0.13 * main.size and last.islower() and glyph.isalpha():
                yield " ", left, right, span.bold
            yield glyph, left, right, span.bold
            last, edge = glyph, right


def _as_printed(span: Span, main: Span) -> str:
    """Raised numbers become superscript characters; flattened, ten to the fourth would read as 104."""
    is_raised = span.size < 0.95 * main.size and span.baseline < main.baseline - 0.15 * main.size
    return span.text.translate(_RAISED) if is_raised and _RAISABLE.fullmatch(span.text) else span.text


def _compose(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    text = _ACCENTED.sub(lambda match: match[2] + _ACCENTS[match[1]], _CONTROL.sub("", text))
    return unicodedata.normalize("NFC", re.sub("[‐‑]|\xad$", "-", text).replace("\xad", ""))
