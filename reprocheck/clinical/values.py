"""What is known of a value: a frame's history, a column's origin, or the strings and numbers that lead to them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import TypeAlias

from reprocheck.repo import ir

Key: TypeAlias = str | int

# Stands for cycles that could not be named.
UNKNOWN_CYCLE = "unknown"
# The variable of a column that is a sampling weight of no known kind.
SOME_WEIGHT = "weight"
_MOST_ITEMS = 64


@dataclass(frozen=True)
class Drop:
    """A step that leaves rows out. `cut_offs` are the numbers that its `tests` compare with.

    It `may_be_undone` once other rows of the same table have been stacked on.
    """

    at: ir.Site
    is_for_missing: bool = False
    cut_offs: tuple[float, ...] = ()
    tests: tuple[ir.Expression, ...] = ()
    may_be_undone: bool = False


@dataclass(frozen=True)
class Column:
    """`variables` are the design variables that it comes from, as `rules/clinical.yaml` labels them.

    `factor` is what they were multiplied by, if that is known and the same for every row. It `is_uneven` if rows
    are seen to get different factors.
    """

    variables: frozenset[str]
    factor: float | None = None
    scaled_at: ir.Site | None = None
    is_uneven: bool = False

    def __or__(self, other: "Column") -> "Column":
        factor = self.factor if self.factor == other.factor else None
        is_uneven = self.is_uneven or other.is_uneven or bool(self.factor and other.factor and not factor)
        return Column(self.variables | other.variables, factor, self.scaled_at or other.scaled_at, is_uneven)

    @property
    def is_weight(self) -> bool:
        return any(variable.endswith(SOME_WEIGHT) for variable in self.variables)


@dataclass(frozen=True)
class FrameValue:
    """A value. `a | b` is one that may be either.

    A frame has the `sources` that it was read from and the `drops` since. It holds all of its `cycles` once it is
    `pooled_at` some line, and until then any one of them. `spans` are other numbers of cycles that its rows may
    cover, such as those of a table joined to it. `columns` are those that were made from design variables. A list
    has what its `items` have between them. `made_by` are the library calls whose object this is.
    """

    sources: frozenset[str] = frozenset()
    drops: frozenset[Drop] = frozenset()
    is_design: bool = False
    cycles: frozenset[str] = frozenset()
    pooled_at: ir.Site | None = None
    spans: frozenset[int] = frozenset()
    columns: tuple[tuple[str, Column], ...] = ()
    column: Column | None = None
    texts: frozenset[str] = frozenset()
    number: float | None = None
    is_list: bool = False
    items: tuple[tuple[Key, "FrameValue"], ...] = ()
    made_by: frozenset[ir.Call] = frozenset()

    def __or__(self, other: "FrameValue") -> "FrameValue":
        if self is other:
            return self
        items = dict(self.items)
        for key, item in other.items:
            items[key] = items[key] | item if key in items else item
        cycles, pooled_at, spans = _either_cycles(self, other)
        return FrameValue(
            self.sources | other.sources,
            self.drops | other.drops,
            self.is_design or other.is_design,
            cycles,
            pooled_at,
            self.spans | other.spans | spans,
            _either_columns(self, other),
            _either(self.column, other.column),
            self.texts | other.texts,
            self.number if self.number == other.number else None,
            self.is_list or other.is_list,
            tuple(items.items()) if len(items) <= _MOST_ITEMS else (),
            self.made_by | other.made_by,
        )

    @property
    def is_frame(self) -> bool:
        return bool(self.sources or self.drops or self.is_design or self.columns)

    @property
    def history(self) -> "FrameValue":
        """What a frame passes on to whatever is computed from it."""
        kept = self.sources, self.drops, self.is_design, self.cycles, self.pooled_at, self.spans, self.columns
        return FrameValue(*kept, made_by=self.made_by if self.is_design else frozenset())

    @property
    def element(self) -> "FrameValue":
        """Any one of a list's items."""
        return merged(item for _, item in self.items) if self.items else replace(self, is_list=False)

    def with_column(self, name: str, column: Column) -> "FrameValue":
        return replace(self, columns=tuple((dict(self.columns) | {name: column}).items()))


def merged(values: Iterable[FrameValue]) -> FrameValue:
    given = list(values)
    return reduce(or_, given) if given else FrameValue()


def text(*texts: str) -> FrameValue:
    return FrameValue(texts=frozenset(texts))


def listed(items: Mapping[Key, FrameValue]) -> FrameValue:
    """A list or dictionary. Only a short one tells its items apart, and only to two levels."""
    kept = tuple((key, _shallow(item)) for key, item in items.items()) if len(items) <= _MOST_ITEMS else ()
    return replace(merged(replace(item, items=()) for item in items.values()), is_list=True, items=kept, number=None)


def _shallow(value: FrameValue) -> FrameValue:
    return replace(value, items=tuple((key, replace(item, items=())) for key, item in value.items))


def _either(one: Column | None, other: Column | None) -> Column | None:
    if one and other:
        return one | other
    only = one or other
    return only and replace(only, factor=None)


def _either_cycles(one: FrameValue, other: FrameValue) -> tuple[frozenset[str], ir.Site | None, set[int]]:
    """The cycles, place of pooling and other spans of a value that may be either. It pools only what both do."""
    if one.cycles == other.cycles or not (one.cycles and other.cycles):
        return one.cycles or other.cycles, one.pooled_at or other.pooled_at, set()
    if one.pooled_at and other.pooled_at and (one.cycles < other.cycles or other.cycles < one.cycles):
        return one.cycles & other.cycles, one.pooled_at, {len(one.cycles), len(other.cycles)}
    return one.cycles | other.cycles, None, set()


def _either_columns(one: FrameValue, other: FrameValue) -> tuple[tuple[str, Column], ...]:
    """A column that only one of two frames is known to have may be scaled otherwise in the other."""
    if one.columns == other.columns or not (one.is_frame and other.is_frame):
        return one.columns or other.columns
    left, right = dict(one.columns), dict(other.columns)
    return tuple((name, column) for name in left | right if (column := _either(left.get(name), right.get(name))))
