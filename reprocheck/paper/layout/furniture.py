"""Removes what is on a page but not in its text: line numbers, running heads and page numbers."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter

from reprocheck.paper.layout.lines import Line
from reprocheck.paper.layout.page import Page, Span

_FEWEST_LINE_NUMBERS = 4
_MARGIN = 0.14
"""The share of a page's height, at its top and at its foot, in which running heads are looked for."""


def without_line_numbers(page: Page) -> Page:
    """The page without any column of numbers that count up in even steps and stand outside the text."""
    columns: defaultdict[tuple[str, int], list[Span]] = defaultdict(list)
    for run in page.runs:
        if run[0].text.strip().isdecimal() and len(run[0].text) < 8:
            columns["left", round(run[0].left / 3)].append(run[0])
            columns["right", round(run[0].right / 3)].append(run[0])
    numbers = {id(span) for column in columns.values() if _counts_lines(column, page) for span in column}
    if not numbers:
        return page
    runs = (tuple(span for span in run if id(span) not in numbers) for run in page.runs)
    return replace(page, runs=tuple(run for run in runs if any(span.text.strip() for span in run)))


def _counts_lines(column: list[Span], page: Page) -> bool:
    if len(column) < _FEWEST_LINE_NUMBERS:
        return False
    values = [int(span.text) for span in sorted(column, key=lambda span: span.baseline)]
    steps = [after - before for before, after in pairwise(values)]
    if max(steps.count(1), steps.count(5)) < 0.7 * len(steps):
        return False
    # A stack of footnotes counts up too, but its marks stand within the width of the text.
    middle = (column[0].left + column[0].right) / 2
    ids = set(map(id, column))
    crossing = sum(run[0].left < middle < run[-1].right for run in page.runs if id(run[0]) not in ids)
    return crossing < len(column) / 2


def running_heads(lines: Sequence[Line], pages: Sequence[Page]) -> set[Line]:
    """The lines in the top and bottom margins that recur at the same height, numbers aside."""
    heights = {page.number: page.height for page in pages}
    recurring: defaultdict[str, list[Line]] = defaultdict(list)
    for line in lines:
        is_footnote = re.match(r"[⁰¹²³⁴-⁹]", line.text)
        if not is_footnote and not _MARGIN < line.baseline / heights[line.page] < 1 - _MARGIN:
            recurring[re.sub(r"[\d\s]+", "", line.text)].append(line)
    fewest = 2 if len(pages) < 8 else 3
    return {line for alike in recurring.values() for line in _at_one_height(alike, fewest)}


def _at_one_height(alike: list[Line], fewest: int) -> Iterator[Line]:
    """Those that are level with others on at least `fewest` pages."""
    height = attrgetter("baseline")
    alike = sorted(alike, key=height)
    for line in alike:
        pages: set[int] = set()
        for index in range(bisect_right(alike, line.baseline - 3, key=height), len(alike)):
            if alike[index].baseline >= line.baseline + 3:
                break
            pages.add(alike[index].page)
            if len(pages) == fewest:
                yield line
                break
