"""Finds the captions of tables and figures."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

from reprocheck.cues import Cues
from reprocheck.paper.layout.blocks import FINISHED
from reprocheck.paper.layout.lines import Line
from reprocheck.paper.layout.tables.rows import Row, rows_from
from reprocheck.paper.layout.tables.sheet import Extent, Sheet

_CUES = Cues("paper/tables")
_MOST_ON_A_PAGE = 24
_MOST_LINES = 20


@dataclass(frozen=True, eq=False)
class Caption:
    sheet: Sheet
    text: str
    extent: Extent
    baselines: Extent
    size: float

    @cached_property
    def table(self) -> str | None:
        """Such as "Table 2". A figure's caption has none."""
        name = _CUES.pattern("table_name").match(self.text)
        return name and (name[0].title() if name[0][-1].isdigit() else name[0])


def find_captions(sheet: Sheet) -> list[Caption]:
    """All of them on a page that has a table's, since a figure's marks where a table ends."""
    openings = (part for line in sheet.lines for part in _parts(line) if _CUES.pattern("caption").match(part.text))
    firsts = list(islice(openings, _MOST_ON_A_PAGE))
    if not any(_CUES.pattern("table_name").match(first.text) for first in firsts):
        return []
    return [_caption(sheet, first, firsts) for first in firsts if not _is_in_a_paragraph(sheet, first)]


def _parts(line: Line) -> Iterator[Line]:
    """The line, cut before each caption that shares it with another or with the text that flows round it."""
    cuts = [
        index
        for index, (last, word) in enumerate(pairwise(line.words), 1)
        if word.left - last.right > 0.75 * word.size and word.text.lower() in ("table", "figure", "fig.")
    ]
    yield from (Line(line.words[start:end]) for start, end in pairwise((0, *cuts, None))) if cuts else (line,)


def _is_in_a_paragraph(sheet: Sheet, first: Line) -> bool:
    """As when a line of running text begins "Table 2. We then"."""
    if re.match(r"\S+ ?\S+ ?[:|]", first.text) or first.words[0].bold:
        return False
    above = next(rows_from(sheet, first.baseline - 0.5 * first.size, -1, Extent(first.left, first.left + 200)), None)
    return (
        above is not None
        and first.baseline - above.baseline < 1.5 * first.size
        and above.phrases[0].is_prose
        and not FINISHED.search(above.text)
        and not sheet.rules_between(above.baseline, first.baseline)
    )


def _caption(sheet: Sheet, first: Line, firsts: Sequence[Line]) -> Caption:
    first = _with_title(sheet, first, firsts)
    texts, extent, bottom = [first.text], Extent(first.left, first.right), first.baseline
    for _ in range(_MOST_LINES):
        is_name_alone = _CUES.is_all_of("table_name", " ".join(texts).rstrip(".:"))
        row = next(rows_from(sheet, bottom + 0.5 * first.size, 1, extent), None)
        if not row or row.baseline - bottom > (2.2 if is_name_alone else 1.45) * first.size:
            break
        line = sheet.line_of(row.phrases[0].words[0])
        is_ruled_off = any(
            rule.extent.overlap(row.extent) > 0.8 * min(row.extent.length, extent.length)
            for rule in sheet.rules_between(bottom - 0.1 * first.size, row.middle)
        )
        if is_ruled_off or not _is_running(row) or _CUES.pattern("caption").match(row.text):
            break
        if not is_name_alone and not _is_aligned(line, extent):
            break
        texts.append(line.text if len(line.text) > len(row.text) else row.text)
        extent, bottom = Extent.of((extent, Extent(line.left, line.right))), row.baseline
    return Caption(sheet, " ".join(texts), extent, Extent(first.baseline, bottom), first.size)


def _with_title(sheet: Sheet, first: Line, firsts: Sequence[Line]) -> Line:
    """The caption's first line, joined to its title where a wide space parts "Table 2" from that."""
    if len(first.words) > 3:
        return first
    beside = (
        line
        for line in sheet.lines
        if abs(line.baseline - first.baseline) < 2 and 0 < line.left - first.right < 3 * first.size
    )
    return next((Line(first.words + line.words) for line in beside if line not in firsts), first)


def _is_running(row: Row) -> bool:
    gaps = [after.left - before.right for before, after in pairwise(row.phrases)]
    return max(gaps, default=0) < 1.3 * row.size and not (row.has_figures and len(gaps) > 2)


def _is_aligned(line: Line, extent: Extent) -> bool:
    """Flush left, centred, or hanging beside the caption's number."""
    is_hanging = 0 < line.left - extent.start < 6 * line.size and line.right < extent.end + line.size
    is_centred = abs((line.left + line.right) / 2 - extent.middle) < line.size
    return abs(line.left - extent.start) < line.size or is_hanging or is_centred
