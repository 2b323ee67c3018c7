"""Groups a table's labels by what they enumerate: the rows' first column, say, or one level of the headings."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from reprocheck.paper.layout.document import Cell

_ASIDE = re.compile(r" ?(?:\[[^\[\]]*\]|\([^()]*\))|[∗*†‡↑↓]")


class Axis(NamedTuple):
    """Labels of one kind, without citations and marks. `across` holds those of the table's other direction."""

    caption: str
    labels: tuple[str, ...]
    across: tuple[str, ...]


def axes_of(cells: Sequence[Cell]) -> Iterator[Axis]:
    for caption, group in groupby(cells, key=lambda cell: cell.caption):
        table = [cell for cell in group if any(map(str.isdigit, cell.text))]
        rows = [*_levels([cell.row_labels or (cell.row,) for cell in table]), *_levels([c.groups for c in table])]
        columns = _levels([cell.columns for cell in table])
        for levels, others in ((rows, columns), (columns, rows)):
            yield from (Axis(caption, labels, others[-1] if others else ()) for labels in levels)


def without_asides(text: str) -> str:
    return _ASIDE.sub("", text).strip()


def _levels(paths: Sequence[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Headings are on one level when they have as many above and below them."""
    levels: defaultdict[tuple[int, int], dict[str, None]] = defaultdict(dict)
    for path in dict.fromkeys(paths):
        for depth, label in enumerate(map(without_asides, path)):
            if label:
                levels[len(path), depth][label] = None
    return [tuple(labels) for labels in levels.values()]
