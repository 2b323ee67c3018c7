"""Opens a PDF and takes the glyphs and links off its pages."""

# PyMuPDF ships a `py.typed` marker but leaves most of its functions unannotated.
# mypy: allow-untyped-calls

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import pymupdf

from reprocheck.paper.ligatures import map_ligatures
from reprocheck.paper.page import Link, Page, Span
from reprocheck.records import InputError, NotChecked

MOST_PAGES = 300

# Without the flags that preserve them, ligatures come apart into their letters and images are skipped.
_TEXT_FLAGS = pymupdf.TEXT_MEDIABOX_CLIP
MUPDF_ERRORS = (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase)
_BOLD_FONT = re.compile(r"bold|black|demi|medi(?!um)|bx|cmb\d|[a-z]TB|[.-]B$", re.IGNORECASE)
_LOST_CONTENT = re.compile(r"zlib error|syntax error|not a stream|cannot (?:load|find) (?:object|page)|premature end")
_FEWEST_CHARACTERS_OVER_A_SCAN = 200

_NO_TEXT = "no text layer; run OCR on the PDF to have it read"
_GARBLED = "the fonts do not say which letters they draw; run OCR on the PDF to have it read"
_DAMAGED = "damaged; some or all of the text could not be read"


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
                outcomes = [_try_page(document, number) for number in range(1, min(count, MOST_PAGES) + 1)]
                cut_short = document.is_repaired and b"%%EOF" not in content[-2048:]
        except MUPDF_ERRORS as error:
            raise _damaged(path) from error

    pages = tuple(page for page, _ in outcomes if page and page.runs)
    faults = [fault for _, fault in outcomes]
    if not pages:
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
    """MuPDF prints its complaints to stdout, where they would corrupt a JSON report."""
    tools = pymupdf.TOOLS
    errors, warnings = tools.mupdf_display_errors(), tools.mupdf_display_warnings()
    tools.mupdf_display_errors(False)
    tools.mupdf_display_warnings(False)
    try:
        yield
    finally:
        tools.mupdf_display_errors(errors)
        tools.mupdf_display_warnings(warnings)


def _try_page(document: pymupdf.Document, number: int) -> tuple[Page | None, str | None]:
    """What could be read of a page, and why that is not all of it."""
    pymupdf.TOOLS.reset_mupdf_warnings()
    try:
        source = document[number - 1]
        page = _read_page(source, number)
        if _LOST_CONTENT.search(pymupdf.TOOLS.mupdf_warnings()):
            return page, _DAMAGED
        text = "".join(span.text for run in page.runs for span in run).replace(" ", "")
        if len(text) < _FEWEST_CHARACTERS_OVER_A_SCAN and _is_picture(source, has_text=bool(text)):
            return None, _NO_TEXT
    except MUPDF_ERRORS:
        return None, _DAMAGED
    if sum(character.isalnum() for character in text) < len(text) / 3:
        return None, _GARBLED
    return page, None


def _is_picture(page: pymupdf.Page, *, has_text: bool) -> bool:
    """A scan may carry a line of real text, such as a download stamp. A blank page hides nothing."""
    if not has_text:
        return bool(page.get_bboxlog())
    covered = sum(abs(pymupdf.Rect(image["bbox"])) for image in page.get_image_info())
    return bool(covered > 0.7 * abs(page.rect))


def _read_page(page: pymupdf.Page, number: int) -> Page:
    if page.rotation:
        page.remove_rotation()
    runs, stamps = [], []
    for block in page.get_text("rawdict", flags=_TEXT_FLAGS)["blocks"]:
        for line in block["lines"]:
            run = tuple(_read_span(span) for span in line["spans"] if span["chars"] and span["size"] > 0)
            text = "".join(span.text for span in run)
            if line["dir"][0] < 0.99:
                stamps.append(text)
            elif text.strip():
                runs.append(run)
    links = tuple(Link(link["uri"].strip(), *link["from"]) for link in page.get_links() if link.get("uri"))
    return Page(number, page.rect.width, page.rect.height, tuple(runs), links, tuple(stamps))


def _read_span(span: dict[str, Any]) -> Span:
    glyphs = span["chars"]
    return Span(
        text="".join(glyph["c"] for glyph in glyphs),
        extents=tuple(glyph["bbox"][::2] for glyph in glyphs),
        baseline=glyphs[-1]["origin"][1],
        size=span["size"],
        bold=bool(span["flags"] & pymupdf.TEXT_FONT_BOLD or _BOLD_FONT.search(span["font"])),
    )


def _by_page_range(faults: list[str | None]) -> Iterator[NotChecked]:
    for fault, group in groupby(enumerate(faults, 1), key=lambda entry: entry[1]):
        if fault:
            numbers = [number for number, _ in group]
            yield _pages_not_checked(numbers[0], numbers[-1], fault)


def _pages_not_checked(first: int, last: int, reason: str) -> NotChecked:
    pages = f"page {first}" if first == last else f"pages {first}-{last}"
    return NotChecked(what=f"{pages} of the paper", reason=reason)
