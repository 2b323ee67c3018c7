"""Finds a table's columns, and which of them each phrase stands in."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from reprocheck.paper.layout.tables.rows import Phrase, Row
from reprocheck.paper.layout.tables.sheet import Extent

MOST_COLUMNS = 60


def find_columns(rows: Sequence[Row]) -> list[Extent]:
    """From left to right. The fullest rows go first, so that a phrase across two columns cannot fuse them."""
    columns: list[Extent] = []
    for row in sorted(rows, key=lambda row: (not row.has_figures or len(row.phrases) < 3, -len(row.phrases))):
        for phrase in row.phrases[:1] if _has_one_value_for_all(row, columns) else row.phrases:
            if _is_between(phrase, row, columns):
                continue
            met = columns_met(phrase.extent, columns)
            if not met and (len(row.phrases) > 1 or phrase.right < min(columns, default=phrase.extent).start):
                columns = sorted((*columns, phrase.extent))
            elif len(met) == 1 and len(row.phrases) > 1:
                columns[met[0]] = Extent.of((columns[met[0]], phrase.extent))
            if len(columns) > MOST_COLUMNS:
                return []
    return columns


def _has_one_value_for_all(row: Row, columns: Sequence[Extent]) -> bool:
    if len(row.phrases) != 2 or len(columns) < 3:
        return False
    return abs(row.phrases[1].extent.middle - Extent.of(columns[1:]).middle) < row.size


def _is_between(phrase: Phrase, row: Row, columns: Sequence[Extent]) -> bool:
    """Whether a value is centred across two columns, in which its row has nothing else."""
    after = bisect_left(columns, phrase.extent.middle, key=attrgetter("middle"))
    if not phrase.is_figure or not 1 < after < len(columns):
        return False
    both = Extent.of(columns[after - 1 : after + 1])
    is_centred = abs(both.middle - phrase.extent.middle) < 0.7 * row.size
    has_room = -columns[after - 1].overlap(columns[after]) > phrase.extent.length + 0.8 * row.size
    return is_centred and not has_room and sum(other.extent.overlap(both) > 0 for other in row.phrases) == 1


def columns_met(extent: Extent, columns: Sequence[Extent]) -> list[int]:
    return [index for index, (start, end) in enumerate(columns) if start < extent.end and extent.start < end]


def nearest_column(extent: Extent, columns: Sequence[Extent]) -> int:
    return max(range(len(columns)), key=lambda index: columns[index].overlap(extent))


def cut_at_gutters(phrase: Phrase, columns: Sequence[Extent]) -> list[Phrase]:
    """The cells in a phrase that runs across columns, as the rows of a tight table do."""
    if len(columns_met(phrase.extent, columns)) < 2:
        return [phrase]
    places = groupby(phrase.words, key=lambda word: nearest_column(Extent(word.left, word.right), columns))
    pieces = [Phrase(tuple(words)) for _, words in places]
    return pieces if len(pieces) > 3 or all(_fits_one_column(piece, columns) for piece in pieces) else [phrase]


def _fits_one_column(piece: Phrase, columns: Sequence[Extent]) -> bool:
    column = columns[nearest_column(piece.extent, columns)]
    is_alone = all(other is column or other.overlap(piece.extent) < 2 for other in columns)
    return is_alone and column.overlap(piece.extent) > 0.6 * min(column.length, piece.extent.length)


def placed(row: Row, columns: Sequence[Extent]) -> Iterator[tuple[int, Phrase]]:
    """Each cell of a row of the body, with its column. One that spans several is in the first."""
    is_title = len(row.phrases) == 1 and not row.phrases[0].is_figure
    pieces = row.phrases if is_title else (piece for phrase in row.phrases for piece in cut_at_gutters(phrase, columns))
    for column, group in groupby(pieces, key=lambda piece: _first_column(piece, columns)):
        yield column, Phrase(tuple(word for piece in group for word in piece.words))


def _first_column(phrase: Phrase, columns: Sequence[Extent]) -> int:
    met = columns_met(phrase.extent, columns)
    return met[0] if met and not phrase.is_figure else nearest_column(phrase.extent, columns)
