"""Follows the weight, the PSU and the stratum through new names and rescaling."""

import re
from dataclasses import replace
from functools import lru_cache, reduce
from operator import or_

from reprocheck.clinical.arguments import Arguments
from reprocheck.clinical.syntax import CUES, words_in
from reprocheck.clinical.values import SOME_WEIGHT, Column, FrameValue
from reprocheck.cues import spaced
from reprocheck.repo import ir

UNTRACED = Column(frozenset([SOME_WEIGHT]))
# A choice that is not known to be a weight at all.
_OTHER = Column(frozenset([SOME_WEIGHT]))
_NAME = re.compile(r"[A-Za-z.][\w.]*")


def column_of(frame: FrameValue, name: str) -> Column | None:
    """The column as the code made it or, failing that, as its name says."""
    return dict(frame.columns).get(name) or _as_named(name)


@lru_cache(maxsize=1 << 14)
def _as_named(name: str) -> Column | None:
    if variable := CUES.label("variables", name):
        return Column(frozenset([variable]), 1.0)
    return UNTRACED if CUES.has("sampling_weight", spaced(name)) else None


def column_named(frame: FrameValue, names: FrameValue) -> Column | None:
    """The column that a string or a formula such as `"~w"` names."""
    found = [column_of(frame, name.lstrip("~ ")) for name in sorted(names.texts)]
    known = [column for column in found if column]
    return reduce(or_, known) if known and len(known) == len(found) else None


def stored(frame: FrameValue, name: str, column: Column | None, *, is_partial: bool = False) -> FrameValue:
    """The frame after an assignment to a column, or to some of its rows."""
    before = column_of(frame, name)
    if column is None and before is None:
        return frame
    after = column or (UNTRACED if before and before.is_weight else Column(frozenset()))
    if is_partial:
        after = replace(after | before if before else after, factor=None)
    return frame.with_column(name, after)


def operated(node: ir.Operation, operands: list[FrameValue]) -> Column | None:
    """The weight that results when one is multiplied, divided or added to. None for any other operation."""
    symbol = node.symbol.removesuffix("=")
    if len(operands) != 2 or symbol not in ("*", "/", "+"):
        return None
    weight, other = operands if _weight(operands[0]) or symbol == "/" else operands[::-1]
    if (column := _weight(weight)) is None:
        return None
    if symbol == "+":
        return replace(column | (_weight(other) or UNTRACED), factor=None)
    factor = None
    if column.factor and other.number:
        factor = column.factor * other.number if symbol == "*" else column.factor / other.number
    return replace(column, factor=factor, scaled_at=node.at)


def returned(given: Arguments, frame: FrameValue) -> Column | None:
    """The column that a library call converts or chooses among. `frame` is where bare names are looked up."""
    if given.calls("converts"):
        return given.subject.column
    if not given.calls("chooses"):
        return None
    choices = [given.receiver.column] if given.receiver and given.receiver.column else []
    for item, value in zip(given.call.arguments, given.values, strict=True):
        choices += _choices(item, value, frame)
    chosen = reduce(or_, choices) if choices else None
    is_weight = any(choice.is_weight and choice is not _OTHER for choice in choices)
    return chosen if is_weight else None


def _choices(item: ir.Expression, value: FrameValue, frame: FrameValue) -> list[Column]:
    if value.column:
        return [value.column]
    if isinstance(item, ir.Const) and "~" in str(item.value):
        # A branch of `case_when`, which is kept as text.
        named = (column_of(frame, name) for name in _NAME.findall(str(item.value).rpartition("~")[2]))
        return [replace(column, factor=None) for column in named if column]
    is_test = isinstance(item, ir.Compare | ir.Logic | ir.Not)
    return [] if is_test or isinstance(item, ir.Const) or CUES.has("no_value", words_in(item)) else [_OTHER]


def _weight(value: FrameValue) -> Column | None:
    return value.column if value.column and value.column.is_weight else None
