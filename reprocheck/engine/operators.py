"""Arithmetic, on constants, strings and lists."""

import operator
from collections.abc import Callable
from typing import Any

from reprocheck.engine import containers, strings
from reprocheck.engine.heap import items_of
from reprocheck.engine.sources import Source, computed
from reprocheck.engine.state import State
from reprocheck.engine.values import ARRAY, UNKNOWN, CallSite, Kind, Value, constant
from reprocheck.repo import ir

_LARGEST_NUMBER = 1e12
_LARGEST_EXPONENT = 40


def _times(left: float, right: float) -> float:
    """Unlike `*`, it repeats no string."""
    return (left + 0) * (right + 0)


def _power(base: float, exponent: float) -> float | None:
    return base**exponent if abs(exponent) <= _LARGEST_EXPONENT else float("inf")


_FOLDED: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": _times,
    "/": operator.truediv,
    "//": operator.floordiv,
}
_ARITHMETIC = _FOLDED | {"**": _power}


def operate(state: State, node: ir.Operation) -> Value:
    operands = [state.evaluate(part) for part in node.operands]
    if len(operands) != 2 or node.symbol == "?":
        return state.operate(node, operands) or UNKNOWN
    left, right = operands
    symbol = node.symbol.rstrip("=")
    if (left.texts or right.texts) and (text := _text(state, node, symbol, left, right)):
        return text
    if left.consts and right.consts and symbol == node.symbol and (number := _fold(state, symbol, left, right)):
        return number
    if (left.refs or right.refs) and (joined := _joined(state, node, left, right)):
        return joined
    result = state.operate(node, operands) or _repeated(state, node, left, right) or UNKNOWN
    if symbol != node.symbol and state.loops:
        # What a loop adds to has no one value, and depends on the loop.
        return result if result.origins else result.marked(frozenset(state.loops[-1:]))
    source = _source(symbol, left, right)
    return result.sourced(source) if source else result


def _source(symbol: str, left: Value, right: Value) -> Source | None:
    is_sourced = left.source or right.source
    return computed(_ARITHMETIC[symbol], left.source, right.source) if is_sourced and symbol in _ARITHMETIC else None


def _text(state: State, node: ir.Operation, symbol: str, left: Value, right: Value) -> Value | None:
    if symbol == "%" and left.texts:
        return strings.interpolate(state, left, CallSite(node, items_of(right) or [right]))
    if symbol in ("+", "/") and not any(held.kind is Kind.LIST for held in left.objects + right.objects):
        return strings.compose(state, [left, right] if symbol == "+" else [left, constant("/"), right])
    return None


def _fold(state: State, symbol: str, left: Value, right: Value) -> Value | None:
    """Arithmetic on two known numbers. None in a loop that is not unrolled, where one iteration stands for many."""
    if symbol not in _FOLDED or len(left.consts) + len(right.consts) > 2:
        return None
    if not all(loop.unrolled for loop in state.loops) or not (left.exact and right.exact):
        return None
    try:
        result = _FOLDED[symbol](*(number for number in left.consts + right.consts if not isinstance(number, str)))
    except (TypeError, ArithmeticError):
        return None
    if not abs(result) < _LARGEST_NUMBER:
        return None
    origins, marks = left.origins + right.origins, left.marks | right.marks
    return Value((result,), (), origins, marks, exact=True, source=_source(symbol, left, right))


def _joined(state: State, node: ir.Operation, left: Value, right: Value) -> Value | None:
    ours, theirs = ([held for held in side.objects if held.kind is Kind.LIST] for side in (left, right))
    if node.symbol == "+=" and ours and (theirs or not any(held.name == ARRAY for held in left.objects)):
        containers.extend(state, ours, right)
        return left
    if node.symbol == "+" and ours and theirs:
        joined = state.heap.sequence(node.at)
        for side in (left, right):
            containers.extend(state, joined.objects, side)
        joined.objects[0].series |= {loop for held in ours for loop in state.loops_since(held)}
        return joined
    return None


def _repeated(state: State, node: ir.Operation, left: Value, right: Value) -> Value | None:
    lists = [side for side in (left, right) if any(held.kind is Kind.LIST for held in side.objects)]
    if node.symbol != "*" or len(lists) != 1:
        return None
    return state.heap.sequence(node.at, rest=containers.any_member(state, lists[0]))
