"""Opens a PDF and takes the glyphs, links and ruled lines off its pages."""

# PyMuPDF ships a `py.typed` marker but leaves most of its functions unannotated.
# mypy: allow-untyped-calls

import re
from array import array
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

import pymupdf

from reprocheck.paper.layout.ligatures import map_ligatures
from reprocheck.paper.layout.page import Hyperlink, Page, Rotation, Run, Span, Stroke
from reprocheck.paper.layout.strokes import read_strokes
from reprocheck.paper.layout.workload import Gauge, Workload
from reprocheck.records import InputError, NotChecked

LARGEST_FILE = 500 << 20
MOST_PAGES = 500
MOST_CHARACTERS = 3_000_000
MOST_CHARACTERS_ON_A_PAGE = 50_000
MOST_DRAWING = 1024 << 20
MOST_DRAWING_ON_A_PAGE = 128 << 20
# Glyphs cannot be counted until they are all in memory. A page with this much in strings is far past the limit.
_MOST_STRING_BYTES_ON_A_PAGE = 2 << 20
# Each path becomes a Python object. A table on a page with more drawing than this is read from its words alone.
_MOST_DRAWING_FOR_STROKES_ON_A_PAGE = 4 << 20
_MOST_DRAWING_FOR_STROKES = 16 << 20

# Without the flags that preserve them, ligatures come apart into their letters and images are skipped.
_TEXT_FLAGS = pymupdf.TEXT_MEDIABOX_CLIP
MUPDF_ERRORS = (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase)
_BOLD_FONT = re.compile(r"bold|black|demi|medi(?!um)|bx|cmb\d|[a-z]TB|[.-]B$", re.IGNORECASE)
_LOST_CONTENT = re.compile(r"zlib error|syntax error|not a stream|cannot (?:load|find) (?:object|page)|premature end")
_MAY_HOLD_A_TABLE = re.compile(r"^.{0,20}\bT ?ab(?:le|\.)", re.IGNORECASE | re.MULTILINE)
_FEWEST_CHARACTERS_OVER_A_SCAN = 200
_MOST_DRAWING_ON_A_BLANK = 100_000

_NO_TEXT = "no text layer; run OCR on the PDF to have it read"
_GARBLED = "the fonts do not say which letters they draw; run OCR on the PDF to have it read"
_DAMAGED = "damaged; some or all of the text could not be read"
_FULL_PAGE = f"past the limit of {MOST_CHARACTERS_ON_A_PAGE:,} characters on a page"
_HEAVY_PAGE = f"past the limit of {MOST_DRAWING_ON_A_PAGE >> 20} MB of drawing on a page"
_LONG_PAPER = f"past the limit of {MOST_CHARACTERS:,} characters in a paper"
_HEAVY_PAPER = f"past the limit of {MOST_DRAWING >> 20} MB of drawing in a paper"


@dataclass(frozen=True)
class Pdf:
    pages: tuple[Page, ...]
    metadata_title: str
    not_checked: tuple[NotChecked, ...]


def load(path: Path) -> Pdf:
    """Every page that can be read, and the reason for each that cannot."""
    content = _read_file(path)
    with silence():
        try:
            with pymupdf.open(stream=content, filetype="pdf") as document:
                if document.needs_pass:
                    raise InputError(f"{path} is encrypted: save a copy without the password and use that")
                count, title = document.page_count, (document.metadata or {}).get("title") or ""
                # A font or page that is too broken for this is reported when its page is read.
                with suppress(*MUPDF_ERRORS):
                    map_ligatures(document, min(count, MOST_PAGES))
                reader = _PageReader(document)
                outcomes = [reader.read(number) for number in range(1, min(count, MOST_PAGES) + 1)]
                cut_short = document.is_repaired and b"%%EOF" not in content[-2048:]
        except MUPDF_ERRORS as error:
            raise _damaged(path) from error

    pages = tuple(page for page, _ in outcomes if page and (page.runs or page.sideways))
    faults = [fault for _, fault in outcomes]
    if not pages:
        if limit := next((fault for fault in faults if fault in (_HEAVY_PAGE, _FULL_PAGE)), None):
            raise InputError(f"{path} has no page that can be read, and one is {limit}: give the paper itself")
        if cut_short or not faults or _DAMAGED in faults:
            raise _damaged(path)
        raise InputError(f"{path} has no readable text, as happens with a scan: run OCR on it, or use the original PDF")
    not_checked = list(_by_page_range(faults))
    if count > MOST_PAGES:
        not_checked.append(_pages_not_checked(MOST_PAGES + 1, count, f"past the limit of {MOST_PAGES} pages"))
    if cut_short:
        not_checked.append(NotChecked(what="the end of the paper", reason="the PDF is cut short; download it again"))
    return Pdf(pages, title, tuple(not_checked))


def _read_file(path: Path) -> bytes:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError(f"{path} is larger than {LARGEST_FILE >> 20} MB: save a copy with smaller pictures")
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read ({error.strerror}): give the path of a PDF file") from error
    if b"%PDF-" not in content[:1024]:
        raise InputError(f"{path} is not a PDF: give the paper as a PDF file")
    return content


def _damaged(path: Path) -> InputError:
    return InputError(f"{path} is a damaged PDF: download or export it again")


@contextmanager
def silence() -> Iterator[None]:
    """Keeps MuPDF's complaints off stdout, where they would corrupt a JSON report."""
    tools = pymupdf.TOOLS
    errors, warnings = tools.mupdf_display_errors(), tools.mupdf_display_warnings()
    tools.mupdf_display_errors(False)
    tools.mupdf_display_warnings(False)
    try:
        yield
    finally:
        tools.mupdf_display_errors(errors)
        tools.mupdf_display_warnings(warnings)


class _PageReader:
    """Reads pages until the paper has used up its limits. A page that is refused counts towards them too."""

    def __init__(self, document: pymupdf.Document) -> None:
        self._document = document
        self._gauge = Gauge(document, MOST_DRAWING_ON_A_PAGE)
        self._drawing = 0
        self._characters = 0
        self._drawing_for_strokes = 0

    def read(self, number: int) -> tuple[Page | None, str | None]:
        """What could be read of a page, and why that is not all of it."""
        if self._drawing > MOST_DRAWING or self._characters > MOST_CHARACTERS:
            return None, _HEAVY_PAPER if self._drawing > MOST_DRAWING else _LONG_PAPER
        pymupdf.TOOLS.reset_mupdf_warnings()
        try:
            return self._read(number)
        except MUPDF_ERRORS:
            return None, _DAMAGED

    def _read(self, number: int) -> tuple[Page | None, str | None]:
        workload = self._gauge.page(number)
        self._drawing += min(workload.drawing, MOST_DRAWING_ON_A_PAGE)
        if workload.drawing > MOST_DRAWING_ON_A_PAGE:
            return None, _HEAVY_PAGE
        if workload.strings > _MOST_STRING_BYTES_ON_A_PAGE:
            return None, _FULL_PAGE
        source = self._document[number - 1]
        if source.rotation:
            source.remove_rotation()
        glyphs = source.get_textpage(flags=_TEXT_FLAGS)
        text = glyphs.extractText()
        characters = len(text)
        self._characters += min(characters, MOST_CHARACTERS_ON_A_PAGE)
        if characters > MOST_CHARACTERS_ON_A_PAGE:
            return None, _FULL_PAGE
        lines = [line for block in glyphs.extractRAWDICT()["blocks"] for line in block["lines"]]
        page = _read_page(source, lines, number)
        if _MAY_HOLD_A_TABLE.search(text):
            page = replace(page, strokes=self._strokes(source, workload))
            page = replace(page, sideways=tuple(_turned(page, lines)))
        return _legible(page, source, workload)

    def _strokes(self, source: pymupdf.Page, workload: Workload) -> tuple[Stroke, ...]:
        allowed = min(_MOST_DRAWING_FOR_STROKES_ON_A_PAGE, _MOST_DRAWING_FOR_STROKES - self._drawing_for_strokes)
        if workload.drawing > allowed:
            return ()
        self._drawing_for_strokes += workload.drawing
        return tuple(read_strokes(source.get_cdrawings()))


def _legible(page: Page, source: pymupdf.Page, workload: Workload) -> tuple[Page | None, str | None]:
    if _LOST_CONTENT.search(pymupdf.TOOLS.mupdf_warnings()):
        return page, _DAMAGED
    runs = (*page.runs, *(run for _, turned in page.sideways for run in turned.runs))
    text = "".join(span.text for run in runs for span in run).replace(" ", "")
    if len(text) < _FEWEST_CHARACTERS_OVER_A_SCAN and _is_picture(source, workload, has_text=bool(text)):
        return None, _NO_TEXT
    if sum(map(str.isalnum, text)) < len(text) / 3:
        return None, _GARBLED
    return page, None


def _is_picture(page: pymupdf.Page, workload: Workload, *, has_text: bool) -> bool:
    """Whether a page is a scan, which may carry a line of real text such as a download stamp. A blank one is not."""
    if not has_text:
        return workload.drawing > _MOST_DRAWING_ON_A_BLANK or bool(page.get_bboxlog())
    covered = sum(abs(pymupdf.Rect(image["bbox"])) for image in page.get_image_info())
    return bool(covered > 0.7 * abs(page.rect))


def _read_page(page: pymupdf.Page, lines: list[dict[str, Any]], number: int) -> Page:
    runs = _runs(line for line in lines if line["dir"][0] >= 0.99)
    stamps = tuple(_text(line) for line in lines if line["dir"][0] < 0.99)
    links = tuple(Hyperlink(link["uri"].strip(), *link["from"]) for link in page.get_links() if link.get("uri"))
    return Page(number, page.rect.width, page.rect.height, runs, links, stamps)


def _turned(page: Page, lines: list[dict[str, Any]]) -> Iterator[tuple[Rotation, Page]]:
    for direction in (-1, 1):
        rotation = Rotation(direction < 0, page.width, page.height)
        if runs := _runs((line for line in lines if line["dir"][1] * direction >= 0.99), rotation):
            strokes = tuple(Stroke(*rotation.edges(*stroke)) for stroke in page.strokes)
            yield rotation, Page(page.number, page.height, page.width, runs, (), (), strokes)


def _text(line: dict[str, Any]) -> str:
    return "".join([glyph["c"] for span in line["spans"] if span["size"] > 0 for glyph in span["chars"]])


def _runs(lines: Iterable[dict[str, Any]], rotation: Rotation | None = None) -> tuple[Run, ...]:
    runs = (
        tuple(_read_span(span, rotation) for span in line["spans"] if span["chars"] and span["size"] > 0)
        for line in lines
    )
    return tuple(run for run in runs if any(span.text.strip() for span in run))


def _read_span(span: dict[str, Any], rotation: Rotation | None) -> Span:
    glyphs = span["chars"]
    boxes = [rotation.edges(*glyph["bbox"]) if rotation else glyph["bbox"] for glyph in glyphs]
    origin = glyphs[-1]["origin"]
    return Span(
        text="".join([glyph["c"] for glyph in glyphs]),
        # As tuples of floats, these would be a third of a long paper's memory.
        lefts=array("d", [box[0] for box in boxes]),
        rights=array("d", [box[2] for box in boxes]),
        baseline=(rotation.point(*origin) if rotation else origin)[1],
        size=span["size"],
        bold=bool(span["flags"] & pymupdf.TEXT_FONT_BOLD) or _is_bold(span["font"]),
    )


@lru_cache(maxsize=1 << 8)
def _is_bold(font: str) -> bool:
    return _BOLD_FONT.search(font) is not None


def _by_page_range(faults: list[str | None]) -> Iterator[NotChecked]:
    for fault, group in groupby(enumerate(faults, 1), key=lambda entry: entry[1]):
        if fault:
            numbers = [number for number, _ in group]
            yield _pages_not_checked(numbers[0], numbers[-1], fault)


def _pages_not_checked(first: int, last: int, reason: str) -> NotChecked:
    pages = f"page {first}" if first == last else f"pages {first}-{last}"
    return NotChecked(what=f"{pages} of the paper", reason=reason)
