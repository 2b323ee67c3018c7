"""The program's mutable state, which can be tried along several branches and then merged."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TypeAlias, TypeVar

from reprocheck.flow.provenance import Origin, Partition, Role, Stage, merge, only, sole_role
from reprocheck.flow.values import NOTHING, Kind, Object, Slot, Value, constant, join, join_all, reference, unite
from reprocheck.repo import ir

Cell: TypeAlias = tuple[Object, Hashable]
Changes: TypeAlias = dict[Cell, Value]
_T = TypeVar("_T")

_CONTAINERS = (Kind.LIST, Kind.MAPPING)
_HOLDERS = (*_CONTAINERS, Kind.INSTANCE)
_DEEPEST = 6


class Heap:
    def __init__(self) -> None:
        self.clock = 0
        self._branched_at = 0
        self._undo: dict[Cell, Value | None] = {}

    def tick(self) -> int:
        self.clock += 1
        return self.clock

    def new(self, kind: Kind, at: ir.Site) -> Object:
        return Object(kind, self.tick(), at)

    def sequence(self, at: ir.Site, items: Iterable[Value] = (), rest: Value | None = None) -> Value:
        """A new list of these items and, if `rest` is given, any number more like it."""
        made = self.new(Kind.LIST, at)
        made.cells.update(enumerate(items))
        made.cells.update({Slot.REST: rest} if rest else {Slot.LENGTH: constant(len(made.cells))})
        return reference(made)

    def mapping(self, at: ir.Site, cells: Mapping[_T, Value]) -> Value:
        made = self.new(Kind.MAPPING, at)
        made.cells.update(cells.items())
        return reference(made)

    def write(self, owner: Object, key: Hashable, value: Value) -> None:
        # An object made inside a branch cannot be seen from its sibling, so there is nothing to undo.
        if owner.born <= self._branched_at:
            self._undo.setdefault((owner, key), owner.cells.get(key))
        owner.cells[key] = value

    def add(self, owner: Object, key: Hashable, value: Value) -> None:
        """Write a value that may or may not replace the one there."""
        self.write(owner, key, join(owner.cells.get(key, NOTHING), value))

    def explore(self, action: Callable[[], _T]) -> tuple[_T, Changes]:
        """Take a branch, then undo it and return what it changed."""
        outer = self._branched_at, self._undo
        self._branched_at, self._undo = self.clock, {}
        result = action()
        changes = {}
        for (owner, key), old in self._undo.items():
            changes[owner, key] = owner.cells[key]
            if old is None:
                del owner.cells[key]
            else:
                owner.cells[key] = old
        self._branched_at, self._undo = outer
        return result, changes

    def merge(self, branches: list[Changes]) -> None:
        for cell in {cell: None for changes in branches for cell in changes}:
            owner, key = cell
            before = owner.cells.get(key, NOTHING)
            self.write(owner, key, join_all([changes.get(cell, before) for changes in branches]))

    def any_of(self, actions: list[Callable[[], Value]]) -> Value:
        """The result of doing one of these, when we cannot tell which."""
        if len(actions) == 1:
            return actions[0]()
        outcomes = [self.explore(action) for action in actions]
        self.merge([changes for _, changes in outcomes])
        return join_all(result for result, _ in outcomes)


def members(owner: Object) -> list[Value]:
    return [value for key, value in owner.cells.items() if key is Slot.REST or type(key) is not Slot]


def items_of(value: Value) -> list[Value] | None:
    """The items in order, when the value is a list of one known length."""
    lists = value.objects
    may_be_an_array = value.origins and not value.exact
    if not lists or may_be_an_array or any(held.kind is not Kind.LIST or Slot.REST in held.cells for held in lists):
        return None
    length = join_all(held.cells.get(Slot.LENGTH, NOTHING) for held in lists)
    if not length.is_constant:
        return None
    count = length.all(int)[0]
    return [join_all(held.cells.get(position, NOTHING) for held in lists) for position in range(count)]


def contents(value: Value, *, instances: bool = False) -> Value:
    """The origins and marks of a value and of all that its containers, and optionally its instances, hold."""
    if not value.refs:
        return value
    kinds = _HOLDERS if instances else _CONTAINERS
    pending = [
        (held, held.series, _label(value), 1) for held in value.refs if type(held) is Object and held.kind in kinds
    ]
    if not pending:
        return Value((), (), merge(value.origins), value.marks)
    origins: list[Origin] = list(value.origins)
    marks = value.marks
    seen: set[Object] = set()
    for holder, series, label, depth in pending:
        if holder in seen:
            continue
        seen.add(holder)
        # Instances refer to their neighbours as well as hold things, so they are followed less far.
        deeper = depth + (2 if holder.kind is Kind.INSTANCE else 1)
        for member in holder.cells.values():
            for origin in member.origins:
                if label and origin.stage is Stage.ROWS and origin.role is Role.POOLED:
                    label.adopt([origin])
                else:
                    origins.append(origin._replace(series=origin.series | series) if series else origin)
            if member.marks:
                marks = unite(marks, member.marks)
            if member.refs and deeper <= _DEEPEST:
                for held in member.refs:
                    if type(held) is Object and held.kind in kinds and held not in seen:
                        pending.append((held, series | held.series, _label(member) or label, deeper))
    return Value(origins=merge(origins), marks=marks)


def _label(holder: Value) -> Partition | None:
    """The partition that a holder stands for. Pooled rows that are put into `test_items` are test rows."""
    return holder.origins[0].partition if holder.origins and sole_role(only(Stage.ROWS, holder.origins)) else None
