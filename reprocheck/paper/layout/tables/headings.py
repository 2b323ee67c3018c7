"""Works out which columns each heading stands over."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from reprocheck.paper.layout.tables.columns import columns_met, cut_at_gutters, nearest_column
from reprocheck.paper.layout.tables.regions import Region
from reprocheck.paper.layout.tables.rows import Phrase, Row
from reprocheck.paper.layout.tables.sheet import Extent


@dataclass(eq=False)
class _Heading:
    text: str
    span: range
    row: Row


def read_headings(region: Region, header: Sequence[Row], columns: Sequence[Extent]) -> list[tuple[str, ...]]:
    """For each column its headings, outermost first."""
    stacks = _Stacks(region, columns)
    for row in reversed(header):
        stacks.add(row)
    return [tuple(heading.text for heading in reversed(stack)) for stack in stacks.stacks]


def joined(first: str, second: str) -> str:
    """Two lines of one label."""
    return first + second if first.endswith("-") else f"{first} {second}"


class _Stacks:
    """The headings over each column, built from the body upwards."""

    def __init__(self, region: Region, columns: Sequence[Extent]) -> None:
        self._region = region
        self._columns = list(columns)
        self.stacks: list[list[_Heading]] = [[] for _ in columns]

    def add(self, row: Row) -> None:
        phrases = [piece for phrase in row.phrases for piece in self._cut(phrase)]
        cores = [self._core(phrase) for phrase in phrases]
        spans = self._spans(row, phrases, cores)
        for phrase, span in zip(phrases, spans, strict=True):
            below = self._top(span[0])
            is_line_above = below and below.span == span and not self._is_ruled_off(row, below, phrase)
            if below and is_line_above and not below.text[0].isdigit():
                parts = (below.text, phrase.text) if below.row is row else (phrase.text, below.text)
                below.text, below.row = joined(*parts), row
                continue
            heading = _Heading(phrase.text, span, row)
            for column in span:
                self.stacks[column].append(heading)
            if len(span) == 1 and not below:
                self._columns[span[0]] = Extent.of((self._columns[span[0]], phrase.extent))

    def _top(self, column: int) -> _Heading | None:
        return self.stacks[column][-1] if self.stacks[column] else None

    def _is_ruled_off(self, row: Row, below: _Heading, phrase: Phrase) -> bool:
        return self._region.is_ruled_between(row, below.row, phrase.extent)

    def _cut(self, phrase: Phrase) -> list[Phrase]:
        """Only the lowest headings are one to a column, so only they are cut."""
        is_lowest = not any(self.stacks[column] for column in columns_met(phrase.extent, self._columns))
        return cut_at_gutters(phrase, self._columns) if is_lowest else [phrase]

    def _core(self, phrase: Phrase) -> range:
        """The columns that a heading is plainly over, or else the nearest."""
        met = [
            index
            for index, column in enumerate(self._columns)
            if column.overlap(phrase.extent) > 0.25 * min(column.length, phrase.extent.length)
        ] or [nearest_column(phrase.extent, self._columns)]
        return range(met[0], met[-1] + 1)

    def _spans(self, row: Row, phrases: Sequence[Phrase], cores: Sequence[range]) -> list[range]:
        """By the rules if they tell, else by headings that repeat beneath, else by where each is set."""
        spans = [self._ruled_span(row, phrase, phrases) for phrase in phrases]
        is_centred = abs(row.extent.middle - self._region.extent.middle) < 0.7 * row.size
        if len(phrases) == 1 and is_centred and all(self.stacks[1:]) and (not spans[0] or len(spans[0]) > 1):
            return [spans[0] or range(1, len(self._columns))]
        for index, core in enumerate(cores):
            if not all(self._may_span(row, column) for column in core):
                spans[index] = spans[index] or core
        cycles = list(self._cycles(row))
        is_one_over_each = all(any(core[0] in cycle for core in cores) for cycle in cycles)
        for cycle in cycles if is_one_over_each else ():
            over = [index for index, core in enumerate(cores) if core[0] in cycle or core[-1] in cycle]
            if len(over) == 1 and cores[over[0]][0] in cycle and cores[over[0]][-1] in cycle:
                spans[over[0]] = spans[over[0]] or cycle
        settled: list[range] = []
        for index, (phrase, span) in enumerate(zip(phrases, spans, strict=True)):
            start = settled[-1].stop if settled else 0
            stop = (spans[index + 1] or cores[index + 1]).start if index + 1 < len(cores) else len(self._columns)
            settled.append(span or self._aligned_span(row, phrase, cores[index], range(start, stop)))
        return settled

    def _may_span(self, row: Row, column: int) -> bool:
        """A heading spans only columns that have their own, a full line lower."""
        below = self._top(column)
        return column > 0 and below is not None and below.row.baseline - row.baseline > 0.8 * row.size

    def _ruled_span(self, row: Row, phrase: Phrase, phrases: Sequence[Phrase]) -> range | None:
        """What the rule under a heading reaches, or what lies between the rules on either side of it."""
        sheet, table, middle = self._region.sheet, self._region.extent, phrase.extent.middle
        under = sheet.rules_between(row.baseline, row.baseline + 1.1 * row.size)
        extents = [rule.extent for rule in under if rule.extent.holds(middle) and rule.extent.start > table.start + 3]
        if walls := [wall for wall in sheet.walls_at(row.middle) if table.holds(wall)]:
            start = max((wall for wall in walls if wall < middle), default=table.start)
            between = Extent(start, min((wall for wall in walls if wall > middle), default=table.end))
            extents.append(between)
        for extent in extents:
            inside = [index for index, column in enumerate(self._columns) if extent.holds(column.middle)]
            is_alone = sum(extent.holds(other.extent.middle) for other in phrases) == 1
            is_centred = abs(extent.middle - middle) < 1.5 * row.size or phrase.left - extent.start < row.size
            is_level = all(self._may_span(row, column) or not self.stacks[column] for column in inside)
            if inside and is_alone and is_centred and is_level:
                return range(inside[0], inside[-1] + 1)
        return None

    def _cycles(self, row: Row) -> Iterator[range]:
        """The runs of columns over which the headings beneath repeat, as in P R F1 P R F1."""
        tops = [self._top(column) if self._may_span(row, column) else None for column in range(len(self._columns))]
        starts = {top.span.start: top for top in tops if top}
        counts = Counter(top.text for top in starts.values())
        repeated = [top for top in starts.values() if counts[top.text] > 1]
        firsts = [top.span.start for top in repeated if top.text == repeated[0].text]
        widths = {after - before for before, after in pairwise(firsts)}
        if len(widths) == 1 and (width := widths.pop()) > 1:
            for first in firsts:
                cycle = range(first, min(first + width, len(tops)))
                if all((top := tops[column]) and counts[top.text] > 1 for column in cycle):
                    yield cycle

    def _aligned_span(self, row: Row, phrase: Phrase, core: range, free: range) -> range:
        """The widest run of free columns on which a heading is centred, or at whose left edge it starts."""
        if self._is_first_line(phrase, core):
            return core
        start, stop = core.start, core.stop
        while start - 1 in free and self._may_span(row, start - 1):
            start -= 1
        while stop in free and self._may_span(row, stop):
            stop += 1
        runs = [
            range(first, last + 1)
            for first in range(start, core.start + 1)
            for last in range(core.stop - 1, stop)
            if self.stacks[first][-1].span.start == first and self.stacks[last][-1].span.stop == last + 1
        ]

        def offset(run: range) -> float:
            return abs(Extent(self._columns[run[0]].start, self._columns[run[-1]].end).middle - phrase.extent.middle)

        least = min(map(offset, runs), default=0)
        is_flush = abs(phrase.left - self._columns[core.start].start) < 0.6
        if is_flush and least > 0.3 * row.size:
            return range(core.start, stop)
        return max((run for run in runs if offset(run) < least + 0.8 * row.size), key=len, default=core)

    def _is_first_line(self, phrase: Phrase, core: range) -> bool:
        """Whether a phrase and the heading beneath it read as one, as "Training" and "time (s)" do."""
        below = self.stacks[core.start][-1]
        tops = [stack[-1].text for stack in self.stacks[1:] if stack]
        is_odd_one = below.text[0].islower() and sum(text[0].islower() for text in tops) <= len(tops) / 2
        is_rest = is_odd_one or below.text.startswith("(") or re.search(r"(?:-|\b(?:of|per|and|#))$", phrase.text)
        return below.span == core and bool(is_rest) and not re.match(r"[a-z][A-Z]", below.text)
