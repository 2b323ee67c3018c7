"""A paper's pages, sections and tables as lines of text."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import groupby

from reprocheck.paper.layout.document import Cell, SectionRole, Sentence, letters
from reprocheck.publish.wording import clipped
from reprocheck.reading.material import Volume
from reprocheck.records import LONGEST_QUOTE, InputError

_RANGE = re.compile(r"\s*(\d{1,4})(?:-(\d{1,4}))?\s*")
_DISPLAYED = re.compile(r"(?:^|\s)(\((?:[A-Z]\.?)?\d{1,2}(?:\.\d{1,2})?[a-z]?\))$|^(Algorithm \d+)\b", re.MULTILINE)


def pages_in(volume: Volume, written: str) -> list[int]:
    """From `3`, `3-5` or `3,7`."""
    ranges = [_RANGE.fullmatch(part) for part in written.split(",")]
    if not all(ranges):
        raise InputError(f"{clipped(written, 40)!r} names no pages; write 3, 3-5 or 3,7")
    spans = [range(int(found[1]), int(found[2] or found[1]) + 1) for found in ranges if found]
    if pages := [page for page in volume.pages if any(page in span for span in spans)]:
        return pages
    raise InputError(f"no text was read on page {clipped(written, 40)}; the last page with text is {volume.pages[-1]}")


def displayed_on(volume: Volume, page: int) -> list[str]:
    """The numbers of a page's equations, and its algorithms."""
    found = (one for block in volume.facsimile.blocks(page) for one in _DISPLAYED.finditer(block))
    return list(dict.fromkeys(one[1] or one[2] for one in found))


def outline(volume: Volume) -> Iterator[str]:
    yield f"{f'supplement {volume.supplement}' if volume.supplement else 'the paper'}: {volume.pages[-1]} pages"
    yield from (f"{volume.place(part.page)}: {part.title}" for part in volume.document.sections if part.title)


def by_page(volume: Volume, pages: Sequence[int] | None) -> Iterator[str]:
    """With no pages, all but the references."""
    sentences = volume.document.sentences
    if pages is None:
        return _running(volume, (one for one in sentences if one.section.role is not SectionRole.REFERENCES))
    return _running(volume, (one for one in sentences if one.page in pages), pages)


def by_section(volume: Volume, title: str) -> Iterator[str]:
    """A numbered section comes with its subsections."""
    titles = [section.title for section in volume.document.sections]
    matching = [one for one in titles if title.casefold() in one.casefold()]
    if not matching:
        nearest = get_close_matches(title[:200], titles, 1, 0)[0]
        raise InputError(f"no section's title has {clipped(title, 80)!r}; the nearest is {clipped(nearest, 200)!r}")
    numbers = tuple(f"{found[0]}." for one in matching if (found := re.match(r"\d+(?:\.\d+)*", one)))
    chosen = {*matching, *(one for one in titles if one.startswith(numbers))}
    return _running(volume, (one for one in volume.document.sentences if one.section.title in chosen))


def as_printed(volume: Volume, pages: Sequence[int]) -> Iterator[str]:
    for page in pages:
        yield f"== {volume.place(page)}"
        for block in volume.facsimile.blocks(page):
            yield from textwrap.wrap(block, LONGEST_QUOTE)


def search(volumes: Sequence[Volume], terms: Sequence[str]) -> Iterator[str]:
    """The sentences and table rows that have any of the terms. Case, spacing and punctuation do not count."""
    sought = [letters(term) for term in terms]
    if not sought or not all(sought):
        raise InputError("give one or more terms to search for, each with a letter or a digit")
    for volume in volumes:
        rows = ((page, row) for page in volume.pages for row in _tables(volume, page))
        for page, text in (*((one.page, one.text) for one in volume.document.sentences), *rows):
            if any(term in letters(text) for term in sought):
                yield f"{volume.place(page)}: {text}"


def _running(volume: Volume, sentences: Iterable[Sentence], pages: Sequence[int] = ()) -> Iterator[str]:
    chosen, title = list(sentences), ""
    for page in pages or sorted({sentence.page for sentence in chosen}):
        displayed = ", ".join(displayed_on(volume, page))
        yield clipped(f"== {volume.place(page)}" + (f"; see its image for {displayed}" if displayed else ""))
        for sentence in (sentence for sentence in chosen if sentence.page == page):
            if sentence.section.title != title:
                title = sentence.section.title
                yield clipped(f"# {title}")
            yield sentence.text
        yield from _tables(volume, page)


def _tables(volume: Volume, page: int) -> Iterator[str]:
    """A row's headings are given whenever they are not those of the row before."""
    headings = ""
    cells = (cell for cell in volume.document.cells if cell.box.page == page)
    for (table, label), grouped in groupby(cells, _row_of):
        row = list(grouped)
        if (above := f"[{table}] columns: " + " | ".join(" / ".join(cell.columns) for cell in row)) != headings:
            headings = above
            yield clipped(above)
        yield clipped(f"[{table}] {label}: " + " | ".join(cell.text for cell in row))


def _row_of(cell: Cell) -> tuple[str, str]:
    return cell.table, " / ".join((*cell.groups, cell.row))
