"""Where an analysis joins in. With none of these overridden, the engine follows constants and objects alone."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from reprocheck.engine.heap import Changes
from reprocheck.engine.values import (
    NO_MARKS,
    UNKNOWN,
    CallSite,
    Library,
    LibraryPath,
    Loop,
    Marks,
    Object,
    Taints,
    Value,
    reference,
)
from reprocheck.repo import ir


class Binding(Enum):
    """What gives a value its name."""

    VARIABLE = auto()
    LOOP_VARIABLE = auto()
    ATTRIBUTE = auto()
    PARAMETER = auto()
    KEY = auto()


class Bounds(NamedTuple):
    """The ends of a slice, and the slice as it is written."""

    start: Value | None
    stop: Value | None
    node: ir.Slice

    @property
    def ends(self) -> list[Value]:
        """Those that are given."""
        return [end for end in (self.start, self.stop) if end]


class Hooks:
    loop_type: type[Loop] = Loop

    # Values.

    def may_supply(self, base: LibraryPath, name: str) -> bool:
        """Whether a library's class may give its subclasses an attribute of this name."""
        return True

    def text(self, written: str, at: ir.Site) -> Value:
        """A string that is written in code, a configuration or a command."""
        return Value((written,), exact=True)

    def spelled(self, spellings: tuple[str, ...], origins: Taints) -> Taints:
        """The origins of a string that is put together from parts with these."""
        return origins

    def respelled(self, written: Value, result: str, at: ir.Site) -> Taints:
        """The origins of what a string's method makes of it."""
        return written.origins

    def contents(self, value: Value) -> Value:
        """The origins and marks of a value, and of all that its containers hold."""
        return value.blurred()

    def derive(self, values: Iterable[Value], at: ir.Site) -> Value:
        """Anything that is computed from these values."""
        return UNKNOWN

    def is_data(self, value: Value) -> bool:
        """Whether a value stands for data, whatever constants it may also be."""
        return False

    def is_inert(self, definition: Value) -> bool:
        """Whether nothing could be missed by leaving a class or a function unread."""
        return False

    def is_traced(self, value: Value) -> bool:
        """Whether enough is known of a value that a fallback for it would only blur it."""
        return bool(value.consts or value.refs)

    # Assignment.

    def named(self, value: Value, name: str, at: ir.Site, binding: Binding = Binding.KEY) -> Value:
        """A value, once it is given a name."""
        return value

    def as_setting(self, value: Value, name: str, at: ir.Site) -> Taints:
        """The origins of a value that is the setting of this name."""
        return value.origins

    def undefined(self, node: ir.Name) -> Value | None:
        """A variable that no scope has."""
        return None

    def attribute_written(self, target: ir.Attribute, base: Value, value: Value) -> None:
        """`base.name = value` has been carried out."""

    # Operators and comparisons.

    def operate(self, node: ir.Operation, operands: list[Value]) -> Value | None:
        """Arithmetic that is not on constants or strings, and does not join lists."""
        return None

    def compare(self, at: ir.Site, symbol: str, left: Value, right: Value) -> Value:
        """A comparison that constants do not settle. `symbol` is never a negation."""
        return UNKNOWN

    def bounded(self, count: Value, limit: Value) -> Marks:
        """Further marks for any comparison whose left side has some, even one that constants settle."""
        return NO_MARKS

    def negated(self, value: Value, at: ir.Site) -> Taints:
        return value.origins

    # Indexing.

    def inherit(self, member: Value, holder: Value) -> Value:
        """What is read out of a container or an instance."""
        return member.marked(holder.marks)

    def key_origins(self, key: Value) -> Taints:
        """What an unknown key and the plain value under it have in common."""
        return ()

    def indexed(self, member: Value, base: Value, key: Value, holders: list[Object], at: ir.Site) -> Value:
        """What `base[key]` found in `holders`."""
        return member.marked(key.marks)

    def got(self, member: Value, key: Value) -> Value:
        """What a mapping's `get` found."""
        return member

    def index_opaque(self, base: Value, key: Value, at: ir.Site, *, first_axis: bool) -> Value:
        """`base[key]`, where the base has no cells."""
        return base.blurred()

    def index_instance(self, base: Value) -> Value:
        """An item of an instance whose class does not say how it is indexed."""
        return base.blurred()

    def sliced(self, part: Value, base: Value, bounds: Bounds, at: ir.Site, *, first_axis: bool) -> Value:
        """A slice whose items are not known one by one. `part` is what the engine makes of it."""
        return part

    def taken(self, part: Value, base: Value) -> Value:
        """A slice of known items."""
        return part

    def attribute_opaque(self, base: Value, name: str, node: ir.Node, holder: Object | None) -> Value:
        """An attribute that no cell holds."""
        return base.blurred()

    def stored(self, value: Value, target: ir.Index) -> Value:
        """A value that is about to be written to `target`."""
        return value

    def store_opaque(self, array: Value, keys: list[Value], value: Value) -> Value:
        """What something with no cells becomes, once a value is written into it."""
        return array.blurred()

    def changed(self, target: ir.Expression, table: Value) -> None:
        """Something with no cells was written to in place, and is now `table`."""

    def appended(self, value: Value, holder: Object, *, many: bool) -> Value:
        """A value that is about to be added to a list. It may stand for `many` items of another."""
        return value

    # Calls.

    def library(self, path: LibraryPath, node: ir.Node) -> Value:
        """A name that is read from outside the repository."""
        return reference(Library(path))

    def has_model(self, path: LibraryPath) -> bool:
        return False

    def call_library(self, path: LibraryPath, call: CallSite) -> Value:
        """A method's receiver is its first argument. Its path starts with `?` if the receiver's class is not known."""
        return UNKNOWN

    def pass_on(self, call: CallSite) -> Value:
        """The result of a library's call of which nothing is known."""
        return self.derive(call.values, call.at)

    def call_opaque(self, callee: Value, call: CallSite) -> Value:
        """A call of something that we cannot see into."""
        return UNKNOWN

    def call_opaque_method(self, receiver: Value, name: str, call: CallSite) -> Value | None:
        """A method that no class of the repository is seen to define, before it is taken for a library's."""
        return None

    def before_method(self, node: ir.Attribute, receiver: Value, call: CallSite) -> None:
        """A method is about to be called, and may change its receiver in place."""

    def calls_decorated(self, decorator: ir.Expression) -> bool:
        """Whether a library's decorator runs the function at once."""
        return False

    def initialised(self, holder: Object, call: CallSite) -> None:
        """A library's base class has been given a constructor's arguments."""

    # Branches and loops. Each loop is of `loop_type`.

    def guarding(self, condition: ir.Condition, test: Value) -> tuple[Marks, Taints]:
        """The marks for all that is assigned under a condition, and the origins for the constants among it."""
        return NO_MARKS, ()

    def diverged(self, condition: ir.Condition, test: Value, arms: list[tuple[Value, Changes]]) -> None:
        """Both arms of a branch were tried, and are about to be merged."""

    def iterable(self, value: Value, node: ir.Node) -> Value:
        """What a loop over a value goes through, unless that is a mapping."""
        return value

    def element(self, element: Value, node: ir.Node) -> Value:
        """What a loop is handed, when it has origins and nothing else."""
        return element

    def entering(self, loop: Any, iterable: Value, element: Value) -> Value:
        """A loop begins. Returns what its variable is, unless the loop is unrolled."""
        return element.marked(frozenset([loop]))

    def goes_again(self, loop: Any) -> bool:
        """Whether one more iteration may show something new."""
        return False

    def reuse_key(self, loop: Any) -> Hashable | None:
        """What another execution of a loop must share with this one, to be skipped. None if it may never be."""
        return None

    def may_reuse(self, loop: Any) -> bool:
        """Whether a loop with a key, which has now ended, did nothing that would be news the next time."""
        return False

    def tell_apart(self, items: list[Value]) -> bool:
        """Whether a loop must take these one by one, whatever that costs."""
        return False

    def leaving(self, loops: Sequence[Any], at: ir.Site, marks: Marks = NO_MARKS) -> None:
        """These loops may end here, on a test with these marks."""

    def shown(self, shown: Value, at: ir.Site) -> None:
        """A notebook or R displays a value."""
