"""Finds the rows that belong to a caption."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise, takewhile

from reprocheck.cues import Cues
from reprocheck.paper.layout.tables.captions import Caption
from reprocheck.paper.layout.tables.rows import Phrase, Row, rows_from
from reprocheck.paper.layout.tables.sheet import Extent, Ruling, Sheet

_CUES = Cues("paper/tables")
DOWN, UP = 1, -1
_MOST_ROWS = 200
_MOST_PARTS = 8


@dataclass(frozen=True, eq=False)
class Region:
    """A table, or one of its sub-tables."""

    sheet: Sheet
    rows: Sequence[Row]
    is_ruled: bool = False
    title: str = ""

    @cached_property
    def extent(self) -> Extent:
        return Extent.of(row.extent for row in self.rows)

    @property
    def baselines(self) -> Extent:
        return Extent(self.rows[0].baseline, self.rows[-1].baseline)

    def meets(self, other: "Region") -> bool:
        is_level = self.sheet is other.sheet and self.baselines.overlap(other.baselines) >= 0
        return is_level and self.extent.overlap(other.extent) > 0

    def is_ruled_between(self, above: Row, below: Row, under: Extent | None = None) -> bool:
        """Whether a rule parts two rows, for most of the table's width or of another extent."""
        extent = under or self.extent
        rules = self.sheet.rules_between(above.middle, below.middle)
        return any(rule.extent.overlap(extent) > 0.9 * extent.length for rule in rules)


def find_regions(caption: Caption, step: int, captions: Sequence[Caption]) -> list[Region]:
    """The table on one side of a caption, in as many parts as it has."""
    edge = caption.baselines.end + 0.2 * caption.size if step == DOWN else caption.baselines.start - 0.6 * caption.size
    search = _Search(caption, step, [other for other in captions if other is not caption])
    if step == DOWN and (region := search.beside()):
        return [region]
    parts: list[Region] = []
    while len(parts) < _MOST_PARTS and (found := list(search.ruled(edge, parts))):
        parts += found
        last = Extent.of(part.baselines for part in found)
        edge = last.end + 0.5 * caption.size if step == DOWN else last.start - caption.size
    if not parts and (region := search.grow(edge, search.column(edge), None)):
        parts = [region]
    return _titled(sorted(parts, key=lambda part: (round(part.baselines.start / 20), part.extent.start)))


@dataclass(frozen=True)
class _Search:
    """Looks for a caption's table in the direction of `step`. A lane is the width that the table may take."""

    caption: Caption
    step: int
    others: Sequence[Caption]

    def ruled(self, edge: float, found: Sequence[Region]) -> Iterator[Region]:
        """The tables, side by side, whose first rule is near an edge."""
        sheet, em = self.caption.sheet, self.caption.size
        reach = self.column(edge) if self._has_titled_parts(edge) else self.caption.extent
        near = [
            rule
            for rule in sheet.rules_between(edge, edge + self.step * 7 * em)
            if rule.extent.length > 6 * em and rule.extent.overlap(reach) > 0 and not self._is_anothers(rule)
        ]
        lanes: list[Extent] = []
        for rule in sorted(near, key=lambda rule: (-round(rule.extent.length / em), abs(rule.at - edge)))[:_MOST_PARTS]:
            lane = _lane(rule)
            if any(lane.overlap(other) > 4 for other in lanes):
                continue
            region = self.grow(edge, lane, rule)
            if region and (wider := _wider_rule(region, lane)):
                lane = _lane(wider)
                region = self.grow(edge, lane, wider)
            if region and not any(map(region.meets, found)) and (not found or self._is_framed(region)):
                lanes.append(lane)
                yield region

    def beside(self) -> Region | None:
        """The table to the right of a caption that is set in the margin."""
        caption, top = self.caption, self.caption.baselines.start
        if caption.extent.length > 0.3 * caption.sheet.page.width:
            return None
        if any(other.table and other.extent.start > caption.extent.end for other in self.others):
            return None
        for rule in caption.sheet.rules_between(top - 1.6 * caption.size, top):
            if caption.extent.end < rule.extent.start and rule.extent.length > 0.45 * caption.sheet.page.width:
                return self.grow(rule.at, _lane(rule), rule)
        return None

    def column(self, edge: float) -> Extent:
        """The page's width, or the caption's half of it if other text has the other half."""
        sheet, extent = self.caption.sheet, self.caption.extent
        middle, whole = sheet.page.width / 2, Extent(0, sheet.page.width)
        if extent.start < middle - 10 and extent.end > middle + 10:
            return whole
        half = Extent(0, middle) if extent.middle < middle else Extent(middle, whole.end)
        texts = [(other.extent, other.baselines.end) for other in self.others]
        near = (line for line in sheet.lines if abs(line.baseline - edge) < 8 * self.caption.size)
        texts += ((Extent(line.left, line.right), line.baseline) for line in near if Phrase(line.words).is_prose)
        is_shared = any(
            text.length > 0.5 * middle and text.overlap(half) < 20
            for text, baseline in texts
            if -2 < self.step * (baseline - edge) / self.caption.size < 8
        )
        return half if is_shared else whole

    def grow(self, edge: float, lane: Extent, rule: Ruling | None) -> Region | None:
        """Row after row from an edge, until running text, a caption or a wide gap."""
        sheet = self.caption.sheet
        rows: list[Row] = []
        for row in islice(rows_from(sheet, edge, self.step, lane), _MOST_ROWS):
            if self._is_past_the_end(row, rows, edge, lane) or (rule and _sticks_out(row, lane)):
                break
            if not rows and _CUES.pattern("part_title").match(row.text) and len(row.phrases) < 3:
                edge = row.baseline
                continue
            # The first few lines may be the rest of the caption.
            has_begun = len(rows) > 3 or any(len(earlier.phrases) > 1 for earlier in rows)
            if has_begun and self._is_text(row, lane) and self._is_text(rows[-1], lane):
                break
            rows.append(row)
        rows = self._trimmed(rows[:: self.step], lane)
        if sum(len(row.phrases) > 1 for row in rows) < 2:
            return None
        region = Region(sheet, rows, rule is not None)
        is_table = _is_held(region, lane) if rule else any(row.has_figures or " = " in row.text for row in rows)
        return region if is_table else None

    def _is_past_the_end(self, row: Row, rows: Sequence[Row], edge: float, lane: Extent) -> bool:
        sheet, em = self.caption.sheet, max(row.size, 7)
        last = rows[-1].middle if rows else edge
        passed = Extent(*sorted((last, row.baseline + self.step)))
        if any(passed.overlap(other.baselines) >= 0 and other.extent.overlap(lane) > em for other in self.others):
            return True
        rules = [rule.at for rule in sheet.rules_between(last, row.middle) if _spans(rule, lane)]
        gaps = [below - above for above, below in pairwise(sorted((last, *rules, row.middle)))]
        is_alike = not rows or (row.has_figures and len(row.phrases) == len(rows[-1].phrases) > 2 and not rules)
        if max(gaps) > (5 if is_alike else 3.4) * em:
            return True
        if len(rows) < 2:
            return False
        if all(word in sheet.furniture for phrase in row.phrases for word in phrase.words) and max(gaps) > 1.8 * em:
            return True
        if _CUES.pattern("part_title").match(row.text) and len(row.phrases) == 1 and not self._is_within(row, lane):
            return True
        # One table's last rule and the next one's first; or a last rule, and then more space than a row is given.
        pitch = min(abs(one.baseline - other.baseline) for one, other in pairwise(rows[-4:]))
        is_detached = gaps[-1 if self.step == DOWN else 0] > max(1.9 * em, pitch) and not sheet.walls_at(row.middle)
        return bool(rules) and (rules[-1] - rules[0] > 0.6 * em or (is_detached and not row.has_figures))

    def _is_within(self, row: Row, lane: Extent) -> bool:
        """Whether a row is closely boxed in, as a section row is."""
        sheet = self.caption.sheet
        sides = (sheet.rules_between(row.middle, row.middle + step * 1.15 * row.size) for step in (UP, DOWN))
        return all(any(_spans(rule, lane) for rule in side) for side in sides)

    def _is_text(self, row: Row, lane: Extent) -> bool:
        """Whether a row is running text. That starts at the margin, where a cell's further lines do not."""
        first = row.phrases[0]
        is_wide = first.extent.length > 0.6 * min(lane.length, 300)
        is_at_margin = first.left < max(lane.start, self.caption.sheet.margin) + 5 * row.size
        return first.is_prose and is_at_margin and is_wide and not row.has_figures and not self._is_within(row, lane)

    def _trimmed(self, rows: list[Row], lane: Extent) -> list[Row]:
        """Without the notes, headings and other stray lines before and after the table."""
        if not rows:
            return rows
        reach = 2.5 * rows[0].size
        nearby = self.caption.sheet.rules_between(rows[0].middle - reach, rows[-1].middle + reach)
        rules = [rule.at for rule in nearby if _spans(rule, lane)]
        frame = Extent(rules[0], rules[-1]) if rules else Extent(0, 0)

        def is_stray(row: Row) -> bool:
            is_lone = len(row.phrases) == 1 or (row.phrases[0].is_prose and not row.has_figures)
            return (is_lone and not frame.holds(row.middle)) or self._is_text(row, lane)

        inside = [row for row in rows if frame.holds(row.middle)]
        after = [row for row in rows if row.middle > frame.end]
        is_detached = bool(after) and after[0].middle - frame.end > 1.5 * after[0].size
        if len(rules) > 2 and inside and (is_detached or sum(row.has_figures for row in inside) > 1):
            # What follows the last rule is part of the table only if it goes on like it.
            width = max(len(row.phrases) for row in inside)
            more = takewhile(lambda row: row.has_figures and 2 * len(row.phrases) > width, after)
            rows = [*(row for row in rows if row.middle <= frame.end), *more]
        while rows and is_stray(rows[-1]):
            rows.pop()
        while rows and is_stray(rows[0]) and not _is_spanning_heading(rows):
            del rows[0]
        # The ticks of charts that are laid out in a table are no cells.
        return [row for row in rows if row.size > 0.55 * rows[0].size]

    def _is_anothers(self, rule: Ruling) -> bool:
        """Whether a caption beside this one has the better claim."""
        own = self.caption
        level = (other for other in self.others if other.baselines.overlap(own.baselines) > -4 * other.size)
        beside = (other for other in level if other.table and other.extent.overlap(own.extent) < 0)
        return any(rule.extent.overlap(other.extent) > rule.extent.overlap(own.extent) for other in beside)

    def _has_titled_parts(self, edge: float) -> bool:
        rows = islice(rows_from(self.caption.sheet, edge, self.step, self.column(edge)), 2)
        return any(_CUES.pattern("part_title").match(row.text) for row in rows)

    def _is_framed(self, region: Region) -> bool:
        """Whether a region has a ruled header and mostly numbers, as a chart with its axes has not."""
        rows = region.rows
        is_headed = any(region.is_ruled_between(above, below) for above, below in pairwise(rows[:4]))
        return is_headed and 2 * sum(row.has_figures for row in rows) >= len(rows) - 1


def _lane(rule: Ruling) -> Extent:
    return Extent(rule.extent.start - 2, rule.extent.end + 2)


def _wider_rule(region: Region, lane: Extent) -> Ruling | None:
    """The widest rule in a region, if it is wider than the lane. The first may leave out the column of labels."""
    within = region.sheet.rules_between(*region.baselines)
    wider = (rule for rule in within if _spans(rule, lane) and rule.extent.length > lane.length + 10)
    return max(wider, key=lambda rule: rule.extent.length, default=None)


def _spans(rule: Ruling, lane: Extent) -> bool:
    return rule.extent.overlap(lane) > 0.85 * lane.length


def _is_held(region: Region, lane: Extent) -> bool:
    """Whether rules run between the rows or on both sides of them, as they do not with a chart's legend."""
    top, bottom, reach = region.rows[0].middle, region.rows[-1].middle, 2.5 * region.rows[0].size
    above, between, below = (
        any(_spans(rule, lane) for rule in region.sheet.rules_between(*edges))
        for edges in pairwise((top - reach, top, bottom, bottom + reach))
    )
    return between or (above and below)


def _sticks_out(row: Row, lane: Extent) -> bool:
    return row.extent.start < lane.start - 1.5 * row.size or row.extent.end > lane.end + 1.5 * row.size


def _is_spanning_heading(rows: Sequence[Row]) -> bool:
    """Whether a lone phrase in the first row stands over the columns of the second."""
    if len(rows) < 2 or len(rows[1].phrases) < 2 or rows[0].phrases[0].is_prose:
        return False
    return rows[1].baseline - rows[0].baseline < 1.9 * rows[0].size and rows[0].extent.start > rows[1].extent.start


def _titled(parts: list[Region]) -> list[Region]:
    """Each with its "(a) Title". These are all above their parts, or all beneath them."""
    for step in (UP, DOWN):
        titles = [_title(part, step) for part in parts]
        if all(titles):
            return [replace(part, title=title) for part, title in zip(parts, titles, strict=True)]
    return parts


def _title(part: Region, step: int) -> str:
    edge = part.rows[0].middle - 0.3 * part.rows[0].size if step == UP else part.rows[-1].baseline + 3
    for row in islice(rows_from(part.sheet, edge, step, part.extent), 3 if step == UP else 1):
        if _CUES.pattern("part_title").match(row.text) and abs(row.baseline - edge) < 5 * row.size:
            return row.text
    return ""
