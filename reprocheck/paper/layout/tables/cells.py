"""Gives each caption its table, and reads the table's cells."""

from collections.abc import Iterator, Sequence

from reprocheck.paper.layout.document import Cell
from reprocheck.paper.layout.printed import Printed
from reprocheck.paper.layout.tables.body import Body, BodyRow, is_tick
from reprocheck.paper.layout.tables.captions import Caption, find_captions
from reprocheck.paper.layout.tables.columns import find_columns
from reprocheck.paper.layout.tables.header import split_header
from reprocheck.paper.layout.tables.headings import read_headings
from reprocheck.paper.layout.tables.regions import DOWN, UP, Region, find_regions
from reprocheck.paper.layout.tables.sheet import Sheet
from reprocheck.records import NotChecked

MOST_TABLES = 200
MOST_CELLS = 30_000

_NO_CELLS = "no rows and columns were found beside its caption; it may be a picture, or on another page"
_TOO_MANY = f"past the limit of {MOST_TABLES} tables or {MOST_CELLS:,} cells in a paper"


def read_tables(sheets: Sequence[Sheet], printed: Printed) -> tuple[tuple[Cell, ...], tuple[NotChecked, ...]]:
    """The cells that can be quoted, and the tables of which none could be read."""
    on_sheet = {sheet: find_captions(sheet) for sheet in sheets}
    captions = [caption for found in on_sheet.values() for caption in found if caption.table]
    regions = _pair(captions[:MOST_TABLES], on_sheet)
    cells: list[Cell] = []
    unread: dict[str | None, NotChecked] = {}
    for caption in captions:
        is_allowed = caption in regions and len(cells) < MOST_CELLS
        for region in regions[caption] if is_allowed else ():
            cells += (cell for cell in _cells(caption, region) if printed.has(cell.quote))
        what = f"{caption.table} on page {caption.sheet.page.number} of the paper"
        unread[caption.table] = NotChecked(what=what, reason=_NO_CELLS if is_allowed else _TOO_MANY)
    read = {cell.table for cell in cells}
    return tuple(cells), tuple(entry for table, entry in unread.items() if table not in read)


def _pair(captions: Sequence[Caption], on_sheet: dict[Sheet, list[Caption]]) -> dict[Caption, list[Region]]:
    """A caption between two tables takes the one that no other needs, or else that on the paper's usual side."""
    sides = {caption: _sides(caption, on_sheet[caption.sheet]) for caption in captions}
    usual = UP if sum(step for found in sides.values() if len(found) == 1 for step in found) < 0 else DOWN
    paired: dict[Caption, list[Region]] = {}
    while sides:
        caption = min(sides, key=lambda caption: len(sides[caption]))
        found = sides.pop(caption)
        paired[caption] = taken = found.get(usual) or found.get(-usual, [])
        for other in on_sheet[caption.sheet]:
            if other in sides:
                sides[other] = {step: free for step, parts in sides[other].items() if (free := _without(parts, taken))}
    return paired


def _sides(caption: Caption, captions: Sequence[Caption]) -> dict[int, list[Region]]:
    """What could be its table, beneath it and above it. One with rules is preferred to one without."""
    found = {step: parts for step in (DOWN, UP) if (parts := find_regions(caption, step, captions))}
    return {step: parts for step, parts in found.items() if parts[0].is_ruled} or found


def _without(regions: Sequence[Region], taken: Sequence[Region]) -> list[Region]:
    return [region for region in regions if not any(map(region.meets, taken))]


def _cells(caption: Caption, region: Region) -> Iterator[Cell]:
    sheet = region.sheet
    for header, rows in split_header(region):
        if not (columns := find_columns(rows)):
            continue
        headings = read_headings(region, header, columns)
        body = Body(region, rows, columns)
        for record in body.records:
            for column, phrase in record.cells.items():
                if column == 0 and column in body.label_columns and not phrase.is_figure:
                    continue
                labels = _labels(body, record, column, headings)
                own = tuple(text for at, text in labels.items() if at not in body.group_columns)
                shared = (text for at, text in labels.items() if at in body.group_columns)
                yield Cell(
                    text=phrase.text,
                    box=sheet.rotation.back.box(phrase.box) if sheet.rotation else phrase.box,
                    table=caption.table or "",
                    caption=caption.text,
                    row=" ".join(own),
                    columns=_shared([headings[at] for at in body.span(record, column)]),
                    row_labels=own,
                    groups=tuple(filter(None, (region.title, record.section, *shared))),
                )


def _shared(headings: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
    return tuple(heading for heading in headings[0] if all(heading in other for other in headings))


def _labels(body: Body, record: BodyRow, column: int, headings: Sequence[tuple[str, ...]]) -> dict[int, str]:
    """Those to the left of a cell. Where the first heading comes again, so does the table, with labels of its own."""
    left = [at for at in body.label_columns if at < column]
    again = (at for at in left if at - 1 not in left and headings[at] and headings[at][-1:] == headings[0][-1:])
    start = max(again, default=0)
    texts = {at: record.labels[at] for at in left if at >= start and record.labels.get(at, "-").strip("-−–—")}
    # A tick says nothing without its heading.
    return {at: " ".join((*headings[at][-1:], text)) if is_tick(text) else text for at, text in texts.items()}
