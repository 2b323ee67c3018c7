"""Tells a table's header from its body."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from reprocheck.paper.layout.tables.regions import Region
from reprocheck.paper.layout.tables.rows import Row

_MOST_HEADER_ROWS = 8


def split_header(region: Region) -> Iterator[tuple[Sequence[Row], Sequence[Row]]]:
    """A header and the body under it. A table too wide for its page has several, one beneath the other."""
    rows = region.rows
    while rows:
        depth = _depth(region, rows)
        starts = (index for index in range(depth + 1, len(rows) - 1) if _starts_again(region, rows, index))
        end = next(starts, len(rows))
        yield rows[:depth], rows[depth:end]
        rows = rows[end:]


def _depth(region: Region, rows: Sequence[Row]) -> int:
    """How many rows the header has."""
    top = rows[: _MOST_HEADER_ROWS + 1]
    ruled = [index for index, pair in enumerate(pairwise(top), 1) if region.is_ruled_between(*pair)]
    depth = ruled[0] if ruled and _may_all_be_headings(rows, ruled[0]) else 1
    if _has_no_header(rows, depth in ruled and len(ruled) < len(top) - 1):
        return 0
    while depth < len(top) - 1 and _goes_on(rows, depth, depth in ruled):
        depth += 1
    return depth


def _may_all_be_headings(rows: Sequence[Row], depth: int) -> bool:
    numeric = [index for index in range(depth) if rows[index].has_figures]
    if len(numeric) > 1:
        return len(numeric) < 4 and _counts_off(rows, numeric[0]) and all(_is_unlike(rows, at) for at in numeric)
    if numeric and numeric[0] > 0 and _is_complete(rows, numeric[0]) and _is_labelled(rows, numeric[0]):
        return _counts_off(rows, numeric[0])
    return sum(_is_labelled(rows, index) and len(rows[index].phrases) > 1 for index in range(depth)) < 4


def _has_no_header(rows: Sequence[Row], is_ruled_off: bool) -> bool:
    """As with a list of settings and their values."""
    first = rows[0]
    if is_ruled_off or not _is_labelled(rows, 0) or len(first.phrases) == 1:
        return False
    if max(len(row.phrases) for row in rows) == 2:
        return first.has_figures or not (first.phrases[-1].words[0].bold or re.search("(?i)value", first.text))
    return first.has_figures and not _counts_off(rows, 0)


def _goes_on(rows: Sequence[Row], index: int, is_ruled_off: bool) -> bool:
    """Whether a row carries on the header that is above it."""
    row, is_complete, is_labelled = rows[index], _is_complete(rows, index), _is_labelled(rows, index)
    if row.has_figures:
        return not is_complete and _counts_off(rows, index)
    if len(row.phrases) == 1:
        # The heading of the labels may be set between two rows of headings.
        is_between = rows[index + 1].baseline - rows[index - 1].baseline < 2 * row.size
        return (is_between or not (is_ruled_off or is_labelled)) and _goes_on_after(rows, index)
    if not any(later.has_figures for later in rows[index:]):
        return not is_ruled_off and not is_labelled
    if any(phrase.is_figure for phrase in row.phrases[1:]) and is_labelled and is_complete:
        return False
    has_corner = any(_is_labelled(rows, above) for above in range(index))
    return not is_complete or not is_labelled or not (has_corner or is_ruled_off)


def _goes_on_after(rows: Sequence[Row], index: int) -> bool:
    return not rows[index + 1].has_figures or _counts_off(rows, index + 1) or not _is_labelled(rows, index)


def _is_complete(rows: Sequence[Row], depth: int) -> bool:
    """Whether the first rows have about as many headings as the body has columns of numbers."""
    counts = [sum(phrase.is_figure for phrase in row.phrases[1:]) for row in rows[depth:] if row.has_figures]
    headings = max(len(rows[index].phrases) - _is_labelled(rows, index) for index in range(depth))
    return not counts or headings >= 0.8 * max(counts)


def _is_labelled(rows: Sequence[Row], index: int) -> bool:
    """Whether a row has something in the first column."""
    first = min((row.phrases[0] for row in rows if len(row.phrases) > 1), key=lambda phrase: phrase.left, default=None)
    return first is None or rows[index].phrases[0].left < first.right


def _counts_off(rows: Sequence[Row], index: int) -> bool:
    """Whether a row's numbers look like headings, as 1, 5, 10 do: in order or in cycles, and unlike those below."""
    texts = [phrase.text for phrase in rows[index].phrases if phrase.is_figure]
    values = [float(number[0]) for text in texts if (number := re.search(r"\d*\.?\d+", text))]
    cycle = list(dict.fromkeys(values))
    is_orderly = cycle in (sorted(cycle), sorted(cycle, reverse=True)) or len(values) >= 2 * len(cycle)
    below = next((row for row in rows[index + 1 :] if row.has_figures), None)
    if below is None or any("±" in text for text in texts):
        return False
    is_unlabelled = not _is_labelled(rows, index) and _is_labelled(rows, rows.index(below))
    return is_orderly + _is_unlike(rows, index) + is_unlabelled > 1


def _is_unlike(rows: Sequence[Row], index: int) -> bool:
    """Whether most of a row's numbers are written in a way that few of those beneath it are."""
    below = Counter(_form(phrase.text) for row in rows[index + 1 :] for phrase in row.phrases[1:] if phrase.is_figure)
    forms = [_form(phrase.text) for phrase in rows[index].phrases if phrase.is_figure]
    return 2 * sum(below[form] <= 0.1 * below.total() for form in forms) > len(forms)


def _form(text: str) -> str:
    """What is left of a number when only its decimals and its units count."""
    return re.sub(r"\d", "0", re.sub(r"^\W*[\d,]+|[∗*†‡]", "", text))


def _starts_again(region: Region, rows: Sequence[Row], index: int) -> bool:
    """Whether a row in the body is the top of another header."""
    above, row, below = rows[index - 1 : index + 2]
    if len(row.phrases) == 1 == len(rows[0].phrases) and below.text == rows[1].text:
        return True
    words = [phrase for phrase in row.phrases if not phrase.is_figure and not phrase.is_blank]
    if len(words) < max(len(row.phrases), 2) or not above.has_figures or not region.is_ruled_between(above, row):
        return False
    if row.phrases[0].text == rows[0].phrases[0].text or not _is_labelled(rows, index):
        return any(later.has_figures for later in rows[index + 1 : index + 4])
    is_grid = all(region.is_ruled_between(*pair) for pair in pairwise(rows[index : index + 4]))
    is_varied = len({phrase.text for phrase in words}) == len(words) > 2
    return is_varied and not is_grid and below.has_figures and region.is_ruled_between(row, below)
