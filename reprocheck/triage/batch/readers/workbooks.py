"""Reads an .xlsx workbook: every visible sheet that has a header, with the links behind its cells."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import unquote

from openpyxl import load_workbook
from openpyxl.worksheet.worksheet import Worksheet

from reprocheck.records import InputError
from reprocheck.sources.limits import MEGABYTE
from reprocheck.sources.links import is_remote
from reprocheck.triage.batch.readers.columns import (
    HEADER_ROWS,
    Listing,
    check_header,
    columns_of,
    header_score,
    no_header,
    spelling,
)

# The text of each row that has any, by its number.
_Rows: TypeAlias = dict[int, list[str]]

_LINKED = ("paper", "page", "repo", "supplements", "doi", "arxiv", "contact")
_HYPERLINK = re.compile(r'=\s*HYPERLINK\(\s*"((?:[^"]|"")*)"\s*[,;)]', re.IGNORECASE)
# No cell's text can be this. A formula that was never calculated has no value, as an empty cell has none.
_NO_VALUE = "\0"


def read(content: bytes, path: Path, largest: int) -> list[Listing]:
    sheets = _load(content, path, largest)
    listings, has_header = [], False
    for sheet, rows in sheets:
        where = f"sheet {sheet.title}, " if len(sheets) > 1 else ""
        first = [number for number in rows if number <= HEADER_ROWS]
        start = max(first, key=lambda number: header_score(columns_of(rows[number])), default=None)
        if start is None or not header_score(columns := columns_of(rows[start])):
            listings.append(Listing(f"sheet {sheet.title}", fault="it has no `paper` or `repo` column"))
            continue
        check_header(columns, f"{path}, {where}row {start}")
        has_header = True
        listings += _listings(sheet, rows, start, columns, where)
    if not has_header:
        raise no_header(path)
    return listings


def _load(content: bytes, path: Path, largest: int) -> list[tuple[Worksheet, _Rows]]:
    """Each visible sheet that has any text, with its rows.

    openpyxl gives a cell's formula and link, or else its calculated value, so the workbook is read both ways.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            if "xl/workbook.xml" not in package.namelist():
                raise InputError(f"{path} is not an .xlsx; save a spreadsheet as .xlsx or CSV, and unpack a ZIP first")
            if sum(member.file_size for member in package.infolist()) > largest:
                raise InputError(f"{path} unpacks to more than {largest // MEGABYTE} MB; split the list")
        # It warns of styles and drop-down lists that it would not write back.
        with warnings.catch_warnings(action="ignore"):
            written = load_workbook(io.BytesIO(content), keep_links=False)
            values = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
            visible = (sheet for sheet in written.worksheets if sheet.sheet_state == "visible")
            return [(sheet, rows) for sheet in visible if (rows := dict(_rows(values[sheet.title])))]
    except InputError:
        raise
    except Exception as error:
        # The library passes on whatever its ZIP, XML and number parsers raise.
        raise InputError(f"{path} is damaged or cut short; open it in a spreadsheet and save it again") from error


def _rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    # Programs declare sizes that are too small, and a formatted column makes one of a million rows.
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        if any(cell.value is not None for cell in cells):
            yield number, [_NO_VALUE if cell.value is None and cell.data_type == "n" else _text(cell) for cell in cells]


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # An id or an arXiv number may show zeros that the number lacks.
    if isinstance(value, int | float) and (shown := re.fullmatch(r"(0+)(?:\.(0+))?", cell.number_format)):
        whole, _, fraction = str(value).partition(".")
        return whole.zfill(len(shown[1])) + (f".{fraction.ljust(len(shown[2] or ''), '0')}" if fraction else "")
    return "" if value is None else str(value).replace("_x000D_", "")


def _listings(sheet: Worksheet, rows: _Rows, start: int, columns: list[str | None], where: str) -> Iterator[Listing]:
    header = spelling("".join(rows[start]))
    # A track that is merged down the rows is written only in the first.
    merged = {
        (row, area.min_col): area.min_row
        for area in sheet.merged_cells.ranges
        if area.min_row > start
        for row in range(area.min_row, area.max_row + 1)
    }
    for number, texts in rows.items():
        if number <= start or spelling("".join(texts)) in (header, ""):
            continue
        cells = {
            name: _cell(sheet, rows, merged.get((number, column), number), column, name)
            for column, name in enumerate(columns, start=1)
            if name
        }
        if unknown := next((name for name, text in cells.items() if text == _NO_VALUE), None):
            fault = f"its `{unknown}` is a formula that was never calculated, so save the workbook from a spreadsheet"
            yield Listing(f"{where}row {number}", fault=fault)
        else:
            yield Listing(f"{where}row {number}", cells)


def _cell(sheet: Worksheet, rows: _Rows, row: int, column: int, name: str) -> str:
    """The cell's text, or the link behind it if the text is no address. A link can outlive an edit of its text."""
    cell = sheet.cell(row, column)
    text = next(iter(rows.get(row, [])[column - 1 :]), _NO_VALUE)
    if name in _LINKED and not is_remote(text.strip()) and "@" not in text:
        if cell.hyperlink and (target := cell.hyperlink.target):
            return target if "://" in target else unquote(target)
        if formula := _HYPERLINK.match(str(cell.value)):
            return formula[1].replace('""', '"')
    return "" if text == _NO_VALUE and cell.data_type != "f" else text
