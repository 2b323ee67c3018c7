"""Abstract values: what the analysis knows about an expression without running it.

Every step of the interpreter goes through these, so they return early for what is empty, and loop where a
comprehension would cost a call.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, TypeAlias, TypeVar

from reprocheck.flow.provenance import Loop, Origins, merge
from reprocheck.repo import ir

# Stands for the unknown part of a string.
HOLE = "\0"

_MOST_CONSTANTS = 8
_MOST_REFERENTS = 12
_MOST_MARKS = 40

LibraryPath: TypeAlias = tuple[str, ...]
_T = TypeVar("_T")


class Setting(NamedTuple):
    """The setting, or the test of a setting, that a value is."""

    name: str
    negated: bool = False


@dataclass(eq=False, slots=True)
class Value:
    """Never changed once made.

    It is `exact` when `consts` and `refs` list all that it can be. `marks` are the decisions, fits and loops that it
    depends on.
    """

    consts: tuple[ir.Constant, ...] = ()
    refs: tuple[Referent, ...] = ()
    origins: Origins = ()
    marks: frozenset[object] = frozenset()
    exact: bool = False
    setting: Setting | None = None

    def with_origins(self, origins: Origins) -> Value:
        return Value(self.consts, self.refs, origins, self.marks, self.exact, self.setting)

    def marked(self, marks: frozenset[object]) -> Value:
        if marks <= self.marks:
            return self
        return Value(self.consts, self.refs, self.origins, self.marks | marks, self.exact, self.setting)

    def narrowed(self, referent: Referent) -> Value:
        return Value((), (referent,), self.origins, self.marks, exact=True)

    def blurred(self) -> Value:
        """Something computed from this value."""
        return Value(origins=self.origins, marks=self.marks)

    def all(self, kind: type[_T]) -> list[_T]:
        """Its constants, referents or marks of one type."""
        found = []
        for item in (*self.consts, *self.refs, *self.marks):
            if isinstance(item, kind):
                found.append(item)
        return found

    @property
    def objects(self) -> list[Object]:
        return [referent for referent in self.refs if type(referent) is Object] if self.refs else []

    @property
    def texts(self) -> list[str]:
        return [const for const in self.consts if type(const) is str] if self.consts else []

    @property
    def is_constant(self) -> bool:
        """Whether it is surely one constant, known in full."""
        return self.exact and len(self.consts) == 1 and not self.refs and not is_partial(self.consts[0])


class Kind(Enum):
    LIST = auto()
    MAPPING = auto()
    INSTANCE = auto()
    CLASS = auto()
    SCOPE = auto()
    LIBRARY = auto()


class Slot(Enum):
    """Cells that no key of the audited program can collide with."""

    REST = auto()
    LENGTH = auto()
    FIT = auto()
    FACTORY = auto()
    RETURNED = auto()

    __hash__ = object.__hash__


@dataclass(eq=False, slots=True)
class Object:
    """Anything with cells: a list, a mapping, an instance, a class, a scope, or an object that a library made.

    `Slot.REST` holds what was stored under keys that are not known. `parents` are where a missing cell is looked up:
    the classes of an instance, or the scope around a scope. `libraries` are the library classes that it is or
    derives from, or the libraries that a scope imported with `*`. `series` are the loops that added to it turn by turn.
    An `open` mapping may have keys that we did not see stored.
    """

    kind: Kind
    born: int
    at: ir.Site
    cells: dict[Hashable, Value] = field(default_factory=dict)
    parents: tuple[Object, ...] = ()
    libraries: tuple[LibraryPath, ...] = ()
    series: frozenset[Loop] = frozenset()
    name: str = ""
    open: bool = False

    def lookup(self, name: Hashable) -> Value | None:
        if found := self.cells.get(name):
            return found
        for holder in self.parents:
            if found := holder.cells.get(name):
                return found
        return None


@dataclass(eq=False, slots=True)
class Closure:
    """A function of the repository. A method has an `owner`, and once bound, a `receiver`."""

    function: ir.Function
    scope: Object
    owner: Object | None = None
    receiver: Value | None = None


class Library(NamedTuple):
    """A name from outside the repository, such as `("torch", "nn", "Linear")`."""

    path: LibraryPath


@dataclass(eq=False, slots=True)
class Native:
    """A callable that a library model made, such as the result of `functools.partial`."""

    call: Callable[[Call], Value]


Referent: TypeAlias = Object | Closure | Library | Native


@dataclass(slots=True)
class Call:
    """The arguments at one call site. It is `loose` when a `*` or `**` of unknown shape may have passed more."""

    node: ir.Node
    positional: list[Value] = field(default_factory=list)
    keywords: dict[str, Value] = field(default_factory=dict)
    loose: Value | None = None
    has_receiver: bool = False

    @property
    def at(self) -> ir.Site:
        return self.node.at

    @property
    def values(self) -> list[Value]:
        named = [*self.positional, *self.keywords.values()]
        return [*named, self.loose] if self.loose else named

    @property
    def first(self) -> Value:
        return self.positional[0] if self.positional else next(iter(self.values), UNKNOWN)

    def get(self, *places: int | str) -> Value | None:
        """The argument at the first of these positions or keywords that was given."""
        for place in places:
            if isinstance(place, str) and place in self.keywords:
                return self.keywords[place]
            if isinstance(place, int) and place < len(self.positional):
                return self.positional[place]
        return None

    def after(self, receiver: Value) -> Call:
        return Call(self.node, [receiver, *self.positional], self.keywords, self.loose, has_receiver=True)

    def without_first(self) -> Call:
        return Call(self.node, self.positional[1:], self.keywords, self.loose)


UNKNOWN = Value()
NOTHING = Value(exact=True)


def constant(value: ir.Constant) -> Value:
    return Value((value,), exact=True)


def reference(referent: Referent) -> Value:
    return Value(refs=(referent,), exact=True)


NONE, TRUE, FALSE = constant(None), constant(True), constant(False)


def is_partial(const: object) -> bool:
    return type(const) is str and HOLE in const


def join(left: Value, right: Value) -> Value:
    """A value that may be either."""
    if left is right or right is NOTHING:
        return left
    if left is NOTHING:
        return right
    consts, refs = _union(left.consts, right.consts), _union(left.refs, right.refs)
    exact = left.exact and right.exact and len(consts) <= _MOST_CONSTANTS and len(refs) <= _MOST_REFERENTS
    origins = left.origins or right.origins
    if left.origins and right.origins and left.origins is not right.origins:
        origins = merge(left.origins + right.origins)
    setting = left.setting if left.setting == right.setting else None
    marks = unite(left.marks, right.marks)
    return Value(consts[:_MOST_CONSTANTS], refs[-_MOST_REFERENTS:], origins, marks, exact, setting)


def join_all(values: Iterable[Value]) -> Value:
    joined = NOTHING
    for value in values:
        joined = value if joined is NOTHING else join(joined, value)
    return joined


def unite(left: frozenset[object], right: frozenset[object]) -> frozenset[object]:
    if right <= left:
        return left
    marks = left | right
    if len(marks) > _MOST_MARKS:
        return frozenset([mark for mark in marks if type(mark) is not Loop or mark.active])
    return marks


def _union(left: tuple[_T, ...], right: tuple[_T, ...]) -> tuple[_T, ...]:
    if not left or not right:
        return left or right
    return left + tuple([item for item in right if item not in left])
