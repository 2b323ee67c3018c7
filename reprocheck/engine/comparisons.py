"""Comparisons: of constants, to prune branches, and of instances, by their own methods."""

import operator
from collections.abc import Callable
from itertools import product
from typing import Any

from reprocheck.engine import strings
from reprocheck.engine.heap import items_of
from reprocheck.engine.instances import call_hook
from reprocheck.engine.sources import Source, computed, either
from reprocheck.engine.state import State
from reprocheck.engine.values import CallSite, Kind, Object, Setting, Slot, Value, is_partial
from reprocheck.repo import ir

ORDERS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_NEGATIONS = {"!=": "==", "is not": "==", "not in": "in"}
# Python tries the left operand's method, and then the right one's reflection of it.
_METHODS = {
    "<": ("__lt__", "__gt__"),
    "<=": ("__le__", "__ge__"),
    ">": ("__gt__", "__lt__"),
    ">=": ("__ge__", "__le__"),
}


def compare(state: State, node: ir.Compare, left: Value, right: Value) -> Value:
    symbol = "==" if node.symbol == "is" else _NEGATIONS.get(node.symbol, node.symbol)
    if symbol in _METHODS and (left.refs or right.refs) and (answer := _by_method(state, node, left, right)):
        return answer
    result = _on_constants(state, symbol, left, right) or state.compare(node.at, symbol, left, right)
    if left.marks and symbol != "in":
        result = result.marked(state.bounded(left, right))
    if tested := (left.setting and right.consts and left) or (right.setting and left.consts and right):
        setting = _tested(tested, symbol, right if tested is left else left)
        result = Value(result.consts, (), (), result.marks, result.exact, setting, result.source)
    elif left.setting or right.setting:
        setting = Setting(f"{node.at}")
        result = Value(result.consts, (), result.origins, result.marks, result.exact, setting, result.source)
    return negate(state, result, node.at) if node.symbol in _NEGATIONS else result


def _by_method(state: State, node: ir.Compare, left: Value, right: Value) -> Value | None:
    """With `functools.total_ordering` one method serves for all, so any that is defined shows what is compared."""
    method, reflected = _METHODS[node.symbol]
    if answer := call_hook(state, left, method, CallSite(node, [right])) or call_hook(
        state, right, reflected, CallSite(node, [left])
    ):
        return answer
    others = (call_hook(state, left, other, CallSite(node, [right])) for other, _ in _METHODS.values())
    return next((answer.blurred() for answer in others if answer), None)


def _tested(value: Value, symbol: str, other: Value) -> Setting:
    """Two sections may each have a `name`, so the place that gave the setting tells them apart."""
    return Setting(
        f"{value.setting and value.setting.name} {value.source and value.source.at} {symbol} {other.consts!r}"
    )


def negate(state: State, value: Value, at: ir.Site) -> Value:
    if value.refs and (truth := state.truth(value)) is not None:
        return Value((not truth,), marks=value.marks, exact=True, setting=_opposite(value.setting))
    if value.refs or any(map(is_partial, value.consts)):
        return state.contents(value).blurred()
    setting = _opposite(value.setting)
    opposite = tuple(dict.fromkeys([not const for const in value.consts]))
    origins = state.negated(value, at) if value.origins else ()
    return Value(opposite, (), origins, value.marks, value.exact, setting, computed(operator.not_, value.source))


def _opposite(setting: Setting | None) -> Setting | None:
    return setting and Setting(setting.name, not setting.negated)


def _on_constants(state: State, symbol: str, left: Value, right: Value) -> Value | None:
    marks = left.marks | right.marks
    if symbol == "==" and right.consts == (None,) and (left.refs or state.is_data(left)):
        return Value((False, True) if None in left.consts else (False,), marks=marks, exact=True)
    if not left.consts or left.refs or state.is_data(left) or state.is_data(right):
        return None
    outcomes: set[bool | None]
    if symbol == "in" and right.refs:
        if left.texts and state.unregistered.cells:
            state.use_as_key(left)
        outcomes = {_contains(right, const) for const in left.consts}
        source = _membership(left, right)
    else:
        outcomes = {_holds(symbol, *pair) for pair in product(left.consts, right.consts)}
        source = (
            computed(_holds, Source(_NOWHERE, symbol), left.source, right.source) if _has_term(left, right) else None
        )
    if not outcomes or None in outcomes:
        return None
    return Value(tuple(sorted(map(bool, outcomes))), marks=marks, exact=left.exact and right.exact, source=source)


_NOWHERE = ir.Site("", 1, 1)


def _has_term(*values: Value) -> bool:
    return any(value.source and value.source.term for value in values)


def _membership(item: Value, container: Value) -> Source | None:
    items = items_of(container)
    if not _has_term(item, *items or ()):
        return None
    if items:
        return computed(_is_among, item.source, *(member.source for member in items))
    return either([item.source]) if item.source else None


def _is_among(item: ir.Constant, *members: ir.Constant) -> bool:
    return item in members


def _holds(symbol: str, left: ir.Constant, right: ir.Constant) -> bool | None:
    if symbol == "==":
        equal = strings.may_equal(left, right)
        return None if equal and (is_partial(left) or is_partial(right)) else equal
    try:
        outcome = left in right if symbol == "in" else ORDERS[symbol](left, right)  # type: ignore[operator]
    except (TypeError, KeyError):
        return None
    return None if is_partial(left) or (is_partial(right) and not outcome) else outcome


def _contains(container: Value, const: ir.Constant) -> bool | None:
    items = items_of(container)
    if is_partial(const):
        return None
    if items:
        return const in {item.consts[0] for item in items} if all(item.is_constant for item in items) else None
    mappings = container.objects
    if len(mappings) != 1 or mappings[0].kind is not Kind.MAPPING or not _has_whole_keys(mappings[0]):
        return None
    # A key that was stored on one branch only looks present, so presence is trusted for settings alone.
    return (mappings[0].open or None) if const in mappings[0].cells else None if mappings[0].open else False


def _has_whole_keys(mapping: Object) -> bool:
    return Slot.REST not in mapping.cells and not any(map(is_partial, mapping.cells))
