"""Finds the value of an expression that is not a call."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from reprocheck.clinical import columns, strings, tables
from reprocheck.clinical.analyses import Frames
from reprocheck.clinical.scopes import Scopes
from reprocheck.clinical.statements import Statements
from reprocheck.clinical.syntax import CUES, selects_rows
from reprocheck.clinical.values import FrameValue, Key, listed, merged, text
from reprocheck.repo import ir

_LARGEST = 1e15


class Expressions(Statements):
    def __init__(self, module: ir.Module, scopes: Scopes, found: Frames) -> None:
        super().__init__(module, scopes)
        self.found = found
        self._yielded: list[FrameValue] = []

    @abstractmethod
    def call(self, call: ir.Call) -> FrameValue: ...

    def value(self, node: ir.Expression) -> FrameValue:
        match node:
            case ir.Name():
                return self._name(node.name)
            case ir.Const(value=str(written)):
                return text(written)
            case ir.Const(value=int(number) | float(number)) if abs(number) < _LARGEST:
                return FrameValue(number=float(number))
            case ir.Attribute():
                return self._attribute(self.value(node.base), node.name)
            case ir.Keyword() | ir.Pair() | ir.Splat():
                return self.value(node.value)
            case ir.Bind():
                self.assign(node.target, value := self.value(node.value))
                return value
            case ir.Index():
                return self._index(node)
            case ir.Choice():
                return self.value(node.then) | self.value(node.otherwise)
            case ir.Call():
                return self.call(node)
            case ir.Operation():
                return self._operation(node)
            case ir.Text():
                return strings.concatenated([self.value(part) for part in node.parts])
            case ir.Sequence():
                return listed({position: self.value(item) for position, item in enumerate(node.items)})
            case ir.Mapping():
                return listed({_key(item, position): self.value(item) for position, item in enumerate(node.items)})
            case ir.Comprehension():
                outer, self._yielded = self._yielded, []
                self.block(node.body)
                made, self._yielded = self._yielded, outer
                return replace(merged(made), is_list=True, items=(), number=None)
            case ir.Yield():
                self._yielded.append(self.value(node.value))
            case ir.Function():
                self.scopes.define(node, self.scope)
            case ir.Class():
                self.block(node.body)
        return FrameValue()

    @contextmanager
    def within(self, frame: FrameValue) -> Iterator[None]:
        """While a frame's columns can be named as variables."""
        scope = self.scope
        outer, scope.frame = scope.frame, frame
        yield
        scope.frame = outer

    def dropping(
        self, frame: FrameValue, at: ir.Site, conditions: Sequence[ir.Expression], *, is_for_missing: bool = False
    ) -> FrameValue:
        left, drop = tables.filtered(frame, at, conditions, is_for_missing=is_for_missing)
        self.found.drops += [drop] if drop else []
        return left

    def _name(self, name: str) -> FrameValue:
        frame, bound = self.scope.frame, self.scope.names.get(name)
        if frame is None or (bound is not None and name not in dict(frame.columns)):
            return bound or FrameValue()
        return FrameValue(column=columns.column_of(frame, name))

    def _attribute(self, base: FrameValue, name: str) -> FrameValue:
        for fit in base.made_by:
            self.found.uses[fit].add(name)
        if item := dict(base.items).get(name):
            return item
        if base.is_list:
            return replace(base, items=(), is_list=False)
        if CUES.is_all_of("converts", name):
            return base
        return replace(base.history, column=columns.column_of(base, name))

    def _index(self, node: ir.Index) -> FrameValue:
        base, first = self.value(node.base), node.keys[0]
        if isinstance(last := node.keys[-1], ir.Operation) and last.symbol == ":=":
            return self._set_by_reference(node, base, last)
        if not base.is_list and (selects_rows(first) or _is_own_column(first, node.base)):
            base = self.dropping(base, node.at, [first])
            if len(node.keys) == 1:
                return base
        key = self.value(last)
        if base.is_list:
            return _item(base, last, key)
        if key.texts and not key.is_list:
            return replace(base.history, column=columns.column_named(base, key))
        return replace(base, texts=frozenset(), number=None)

    def _set_by_reference(self, node: ir.Index, frame: FrameValue, assignment: ir.Operation) -> FrameValue:
        """data.table's `d[, w := WTMEC2YR / 3]`."""
        with self.within(frame):
            value = self.value(assignment.operands[1])
        if isinstance(node.base, ir.Name):
            is_partial = not isinstance(node.keys[0], ir.Slice)
            self.store(node.base.name, [ir.dotted(assignment.operands[0])], value, is_partial=is_partial)
        return self.value(node.base) if isinstance(node.base, ir.Name) else frame

    def _operation(self, node: ir.Operation) -> FrameValue:
        match node:
            case ir.Operation(symbol="~", operands=(ir.Name(name=name),)) if self.scope.module.language == "r":
                return text(f"~{name}")
        operands = [self.value(operand) for operand in node.operands]
        if len(operands) != 2:
            return merged(operands) if node.symbol == "~" else merged(operands).history
        left, right = operands
        symbol = node.symbol.removesuffix("=")
        if left.number and right.number and symbol in ("*", "/"):
            return FrameValue(number=left.number * right.number if symbol == "*" else left.number / right.number)
        if left.is_list or right.is_list:
            return replace(left | right, items=())
        if symbol in ("/", "+") and (left.texts or right.texts) and not (left.is_frame or right.is_frame):
            return strings.concatenated(operands, "/" * (symbol == "/"))
        if symbol == "%" and left.texts:
            return strings.formatted(left, [right])
        return replace((left | right).history, column=columns.operated(node, operands))


def _key(item: ir.Expression, position: int) -> Key:
    key = item.key.value if isinstance(item, ir.Pair) and isinstance(item.key, ir.Const) else None
    return key if isinstance(key, str) else position


def _item(held: FrameValue, written: ir.Expression, key: FrameValue) -> FrameValue:
    """Of a part of a list, such as `cycles[2:]`, the strings are not known."""
    items = dict(held.items)
    is_position = isinstance(written, ir.Const) and key.number is not None
    wanted: list[Key] = [int(key.number or 0)] if is_position else [*sorted(key.texts)]
    if found := [items[name] for name in wanted if name in items]:
        return merged(found)
    if isinstance(written, ir.Name | ir.Const) and not key.is_list:
        return held.element
    return replace(held, texts=frozenset(), items=())


def _is_own_column(key: ir.Expression, frame: ir.Expression) -> bool:
    """`d[d["is_adult"]]`"""
    is_column = isinstance(key, ir.Index) and isinstance(key.keys[0], ir.Const) and isinstance(key.keys[0].value, str)
    owner = ir.dotted(key.base) if is_column and isinstance(key, ir.Index) else ""
    return bool(owner) and owner == ir.dotted(frame).removesuffix(".loc")
