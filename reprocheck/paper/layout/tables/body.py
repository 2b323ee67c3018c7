"""Reads a table's body into records, each with what labels it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import pairwise
from operator import eq

from reprocheck.paper.layout.tables.columns import placed
from reprocheck.paper.layout.tables.headings import joined
from reprocheck.paper.layout.tables.regions import Region
from reprocheck.paper.layout.tables.rows import Phrase, Row
from reprocheck.paper.layout.tables.sheet import Extent

_UNFINISHED = re.compile(r"(?:[-+,&/]|\b(?:of|with|and|per|for))$|\([^)]*$")


@dataclass(eq=False)
class BodyRow:
    """A line of the body, with its cells by column. One that has values is a record."""

    row: Row
    cells: dict[int, Phrase]
    labels: dict[int, str] = field(default_factory=dict)
    """By column, including those that it shares with other rows."""
    section: str = ""


@dataclass(frozen=True)
class _Label:
    text: str
    first: Row
    last: Row
    has_values: bool
    """Whether a row's values are level with one of its lines."""

    @property
    def middle(self) -> float:
        return (self.first.middle + self.last.middle) / 2

    def is_just_above(self, other: "_Label") -> bool:
        return other.first.baseline - self.last.baseline < 1.5 * self.last.size

    def goes_on_in(self, other: "_Label") -> bool:
        return not other.has_values or (not self.has_values and bool(_UNFINISHED.search(self.text)))

    def followed_by(self, other: "_Label") -> "_Label":
        return _Label(joined(self.text, other.text), self.first, other.last, self.has_values or other.has_values)


class Body:
    def __init__(self, region: Region, rows: Sequence[Row], columns: Sequence[Extent]) -> None:
        self._region = region
        self._columns = columns
        self._lines = [BodyRow(row, dict(placed(row, columns))) for row in rows]
        self.label_columns = [column for column in range(len(columns)) if self._holds_labels(column)]
        self.records = [line for line in self._lines if self._has_values(line)]
        self._valued = set(self.records)
        self.group_columns: list[int] = []
        """The label columns whose labels span rows."""
        if self.records:
            self._is_grid = len(self.records) > 3 and all(self._is_ruled(*pair) for pair in pairwise(self.records))
            sections = [line for line in self._lines if self._is_section(line)]
            self._apply_sections(sections)
            for column in self.label_columns:
                self._apply_labels(column, [line for line in self._lines if line not in sections])

    def span(self, record: BodyRow, column: int) -> Sequence[int]:
        """The columns that a value is for: more than its own if it is centred across empty ones."""
        if column in self.label_columns:
            return [column]
        taken = {-1, len(self._columns), *self.label_columns, *record.cells} - {column}
        start, stop = max(at for at in taken if at < column) + 1, min(at for at in taken if at > column)

        def offset(run: range) -> float:
            middle = (self._columns[run[0]].start + self._columns[run[-1]].end) / 2
            return abs(record.cells[column].extent.middle - middle) / record.row.size

        if stop - start == len(self._columns) - len(self.label_columns) and offset(range(start, stop)) < 1:
            return range(start, stop)
        pairs = (range(first, first + 2) for first in (column - 1, column) if start <= first < stop - 1)
        return min((range(column, column + 1), *pairs), key=offset)

    def _holds_labels(self, column: int) -> bool:
        """The first column, and any other of words that has numbers to its right or only a row number to its left."""
        is_of_words = self._share_of_figures(column) < 0.3
        if column == 0:
            return len(self._columns) > 1 and (len(self._lines) > 1 or is_of_words)
        if column == 1 and is_of_words and len(self._columns) > 2 and self._share_of_figures(0) == 1:
            return True
        return is_of_words and any(self._share_of_figures(at) > 0.6 for at in range(column, len(self._columns)))

    def _share_of_figures(self, column: int) -> float:
        cells = [line.cells[column] for line in self._lines if column in line.cells and len(line.cells) > 1]
        return sum(cell.is_figure for cell in cells) / max(sum(not cell.is_blank for cell in cells), 1)

    def _has_values(self, line: BodyRow) -> bool:
        values = [cell for column, cell in line.cells.items() if column not in self.label_columns]
        return bool(values) and (len(line.cells) > 1 or values[0].is_figure or self._is_further_line(line))

    def _is_further_line(self, line: BodyRow) -> bool:
        """Whether a lone phrase is the rest of a cell above it, rather than a title across the table."""
        ((column, cell),) = line.cells.items()
        index = self._lines.index(line)
        is_inside = self._columns[column].overlap(cell.extent) > 0.95 * cell.extent.length
        above = self._lines[index - 1]
        is_after_text = column in above.cells and not above.cells[column].text[-1].isdigit()
        return index > 0 and is_inside and is_after_text and not self._is_ruled(above, line)

    def _is_ruled(self, above: BodyRow, below: BodyRow, column: int | None = None) -> bool:
        return self._region.is_ruled_between(above.row, below.row, None if column is None else self._columns[column])

    def _is_section(self, line: BodyRow) -> bool:
        """Whether a row is a title for those beneath it, rather than a line of their labels."""
        if line in self._valued or len(line.cells) > 1:
            return False
        column = min(line.cells)
        above = next((record for record in reversed(self.records) if record.row.baseline < line.row.baseline), None)
        below = next((record for record in self.records if record.row.baseline > line.row.baseline), None)
        if below is None:
            return False
        is_under_a_rule = above is None or self._is_ruled(above, line)
        if column not in self.label_columns or (is_under_a_rule and self._is_ruled(line, below)):
            return True
        if any(abs(near.row.baseline - line.row.baseline) < 0.85 * line.row.size for near in (above, below) if near):
            return False
        if column not in below.cells:
            return line.row.extent.end > below.row.extent.start
        if above is None or is_under_a_rule:
            return not self._is_grid
        return not self._is_ruled(line, below) and not _carries_on(above.cells.get(column), line.cells[column])

    def _apply_sections(self, sections: Sequence[BodyRow]) -> None:
        """A section ends at the next, or with its indent. The last ends at a rule, unless others hold rules."""
        title, holds_rules, indent = "", False, None
        for above, line in zip((None, *self._lines), self._lines, strict=False):
            if line in sections:
                title = line.row.text
            elif above in sections and above:
                holds_rules = holds_rules or self._is_ruled(above, line)
                is_indented = 2 < line.row.extent.start - above.row.extent.start < 2.5 * line.row.size
                is_flush = above.row.extent.start < self._columns[0].start + 1
                indent = above.row.extent.start + 1 if is_indented and is_flush else None
            elif indent and line.row.extent.start < indent:
                title = ""
            elif title and above and self._is_ruled(above, line):
                holds_rules = holds_rules or line.row.baseline < sections[-1].row.baseline
                title = title if holds_rules else ""
            line.section = title

    def _apply_labels(self, column: int, lines: Sequence[BodyRow]) -> None:
        cells = {record: record.cells[column] for record in self.records if column in record.cells}
        if any(is_tick(cell.text) for cell in cells.values()):
            for record, cell in cells.items():
                record.labels[column] = cell.text
            return
        is_outer = column + 1 in self.label_columns and column <= len(self.group_columns)
        if is_outer and len(cells) <= 0.6 * len(self.records):
            self.group_columns.append(column)
        for band in self._bands(column, lines):
            records = [line for line in band if line in self._valued]
            labels = self._labels(column, band)
            if not records or not labels:
                continue
            is_stacked = len(labels) < 4 and all(above.is_just_above(below) for above, below in pairwise(labels))
            if len(records) == 1 or (is_stacked and column in self.group_columns):
                labels = [reduce(_Label.followed_by, labels)]
            for label, covered in zip(labels, _cover(labels, records), strict=True):
                for record in covered:
                    record.labels[column] = label.text

    def _bands(self, column: int, lines: Sequence[BodyRow]) -> list[list[BodyRow]]:
        """Rules and sections part a column into bands, and no label reaches out of its own."""
        bands = [[lines[0]]]
        for above, line in pairwise(lines):
            if above.section == line.section and not self._is_ruled(above, line, column):
                bands[-1].append(line)
            else:
                bands.append([line])
        return bands

    def _labels(self, column: int, band: Sequence[BodyRow]) -> list[_Label]:
        """The labels in a band of one column, with the lines of each put together."""
        labels: list[_Label] = []
        for line in band:
            if cell := line.cells.get(column):
                label = _Label(cell.text, line.row, line.row, has_values=line in self._valued)
                is_aside = column in self.group_columns and label.text.startswith("(")
                if labels and labels[-1].is_just_above(label) and (is_aside or labels[-1].goes_on_in(label)):
                    label = labels.pop().followed_by(label)
                labels.append(label)
        return labels


def _cover(labels: Sequence[_Label], records: Sequence[BodyRow]) -> list[Sequence[BodyRow]]:
    """The rows that each label is for. Labels are all level with the first of their rows, or all centred on them."""
    if len(labels) == 1:
        return [records]
    heights = [record.row.middle for record in records]
    slack = 0.45 * records[0].row.size
    from_tops, centred = _from_tops(labels, heights, slack), _centred(labels, heights, 1.6 * slack)
    is_even = len({span.stop - span.start for span in from_tops}) == 1
    if spans := from_tops if is_even else centred or from_tops:
        return [records[span] for span in spans]
    return [[record for record in records if abs(record.row.middle - label.middle) < 2 * slack] for label in labels]


def _from_tops(labels: Sequence[_Label], heights: Sequence[float], slack: float) -> list[slice]:
    """The runs of rows that the labels start, if each is level with a row and the first with the first."""
    starts = [bisect_left(heights, label.first.middle - slack) for label in labels]
    ends = [bisect_left(heights, label.last.middle + slack) for label in labels]
    if starts[0] > 0 or any(map(eq, starts, ends)):
        return []
    return [slice(start, stop) for start, stop in pairwise((*starts, len(heights)))]


def _centred(labels: Sequence[_Label], heights: Sequence[float], slack: float) -> list[slice]:
    """The runs of rows on which the labels are centred, if they take up all the rows."""
    spans: list[slice] = []
    start = 0
    for label in labels:
        offsets = {end: abs((heights[start] + heights[end]) / 2 - label.middle) for end in range(start, len(heights))}
        if not offsets or min(offsets.values()) > slack:
            return []
        spans.append(slice(start, min(offsets, key=offsets.__getitem__) + 1))
        start = spans[-1].stop
    return spans if start == len(heights) else []


def _carries_on(above: Phrase | None, phrase: Phrase) -> bool:
    return above is None or bool(_UNFINISHED.search(above.text)) or phrase.text[0].islower() or phrase.text[0] in "([+"


def is_tick(text: str) -> bool:
    return text in set("✓✔√☑✗✘✕×")
