"""Abstract values: what the analysis knows about an expression without running it.

Every step of the interpreter goes through these, so they return early for what is empty, and loop where a
comprehension would cost a call.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple, TypeAlias, TypeVar

from reprocheck.engine.sources import Source, either
from reprocheck.repo import ir

# Stands for the unknown part of a string.
WILDCARD = "\0"

# What `Object.name` calls a list: a range in steps of one or more, spaced values, a mapping's view, or an array.
COUNTER, STRIDE, GRID, VIEW, ARRAY = "counter", "stride", "grid", "view", "array"
SETTINGS = "settings"

MOST_OBJECTS = 12
MOST_DEFINITIONS = 64
_MOST_CONSTANTS = 8
_MOST_MARKS = 40
_MOST_TAGS = 16

LibraryPath: TypeAlias = tuple[str, ...]
# What an analysis tracks through the program. The engine only passes these on, and joins them with their `merge`.
Taints: TypeAlias = tuple[Any, ...]
_T = TypeVar("_T")


class Mark:
    """Something that a value depends on. It stays on all that is computed from the value."""

    __slots__ = ()


Marks: TypeAlias = frozenset[Mark]
NO_MARKS: Marks = frozenset()
# On a value that lost some of its referents to a cap, until that is reported.
TRUNCATED = Mark()
# What an analysis knows a value to be. Unlike a mark, a tag is not on what is computed from the value.
Tags: TypeAlias = frozenset[Hashable]
NO_TAGS: Tags = frozenset()


@dataclass(eq=False, slots=True)
class Loop(Mark):
    """One execution of a loop. As a mark on a value, it says that the value depends on the loop's variable.

    It `walks` the earlier loops whose history it goes through. `count` is the number of its iterations.
    """

    node: ir.Node
    born: int
    depth: int
    iteration: int = 0
    active: bool = True
    unrolled: bool = False
    walks: frozenset[Loop] = frozenset()
    returned_at: ir.Site | None = None
    count: Value | None = None


class Setting(NamedTuple):
    """The setting, or the test of a setting, that a value is."""

    name: str
    negated: bool = False

    def is_ruled_out_by(self, other: str) -> bool:
        """Whether it and another test ask one setting to equal different constants."""
        subject, equals, _ = self.name.partition(" == ")
        return bool(equals) and other.casefold() != self.name.casefold() and other.startswith(subject + equals)


@dataclass(eq=False, slots=True)
class Value:
    """Never changed once made.

    It is `exact` when `consts` and `refs` list all that it can be. `source` says where its constant was written, or
    why it has none. `original` is the value that it only adds marks or tags to.
    """

    consts: tuple[ir.Constant, ...] = ()
    refs: tuple[Referent, ...] = ()
    origins: Taints = ()
    marks: Marks = NO_MARKS
    exact: bool = False
    setting: Setting | None = None
    source: Source | None = None
    tags: Tags = NO_TAGS
    original: Value | None = None

    @property
    def itself(self) -> Value:
        """The same for one result of an expression, however that is marked and tagged later."""
        return self.original or self

    def with_origins(self, origins: Taints) -> Value:
        return Value(self.consts, self.refs, origins, self.marks, self.exact, self.setting, self.source, self.tags)

    def marked(self, marks: Marks) -> Value:
        if marks <= self.marks:
            return self
        return self._annotated(self.marks | marks, self.tags)

    def unmarked(self, marks: Iterable[Mark]) -> Value:
        kept = self.marks.difference(marks)
        return Value(self.consts, self.refs, self.origins, kept, self.exact, self.setting, self.source, self.tags)

    def sourced(self, source: Source | None) -> Value:
        return Value(self.consts, self.refs, self.origins, self.marks, self.exact, self.setting, source, self.tags)

    def tagged(self, tags: Tags) -> Value:
        """The same value, with these tags in place of its own."""
        return self if tags == self.tags else self._annotated(self.marks, tags)

    def _annotated(self, marks: Marks, tags: Tags) -> Value:
        original = None if self is UNKNOWN else self.original or self
        return Value(self.consts, self.refs, self.origins, marks, self.exact, self.setting, self.source, tags, original)

    def narrowed(self, referent: Referent) -> Value:
        return Value((), (referent,), self.origins, self.marks, True, None, None, self.tags)

    def blurred(self) -> Value:
        """Something computed from this value."""
        return Value((), (), self.origins, self.marks)

    def all(self, kind: type[_T]) -> list[_T]:
        """Its constants, referents or marks of one type."""
        found = []
        for item in self.marks if issubclass(kind, Mark) else self.consts + self.refs:
            if isinstance(item, kind):
                found.append(item)
        return found

    @property
    def objects(self) -> list[Object]:
        found = []
        for referent in self.refs:
            if type(referent) is Object:
                found.append(referent)
        return found

    @property
    def texts(self) -> list[str]:
        found = []
        for const in self.consts:
            if type(const) is str:
                found.append(const)
        return found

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


_DEFINED = (Kind.CLASS, Kind.SCOPE)


class Slot(Enum):
    """Cells that no key of the audited program can collide with."""

    REST = auto()
    LENGTH = auto()
    COUNT = auto()
    STATE = auto()
    FACTORY = auto()
    RETURNED = auto()

    __hash__ = object.__hash__


@dataclass(eq=False, slots=True)
class Object:
    """Anything with cells: a list, a mapping, an instance, a class, a scope, or an object that a library made.

    `Slot.REST` holds what was stored under keys that are not known, `Slot.COUNT` the length of a range, and
    `Slot.STATE` what an analysis knows of a library's object. `parents` are where a missing cell is looked up:
    the classes of an instance, or the scope around a scope. `libraries` are the library classes that it is or
    derives from, or the libraries that a scope imported with `*`. `series` are the loops that added to it.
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
    # For an analysis to keep what it made of these members.
    memo: tuple[tuple[Value, ...], list[Value]] | None = None

    def joined(self, key: Hashable, versions: list[Value | None]) -> Value:
        return join_all([version for version in versions if version])

    def lookup(self, name: Hashable) -> Value | None:
        if found := self.cells.get(name):
            return found
        for holder in self.parents:
            if found := holder.cells.get(name):
                return found
        return None


@dataclass(eq=False, slots=True)
class Closure:
    """A function of the repository. A method has an `owner`, and once bound, a `receiver`.

    `binding` is the decorator that says how it is bound, such as `classmethod`.
    """

    function: ir.Function
    scope: Object
    owner: Object | None = None
    receiver: Value | None = None
    binding: str = ""


class Library(NamedTuple):
    """A name from outside the repository, such as `("torch", "nn", "Linear")`."""

    path: LibraryPath

    @property
    def may_be_flag(self) -> bool:
        """Whether it may be a variable, and so be false. A package or a class is always true."""
        name = self.path[-1]
        return len(self.path) > 1 and (name.isupper() or not name[:1].isupper())


@dataclass(eq=False, slots=True)
class Native:
    """A callable that a library model made, such as the result of `functools.partial`."""

    call: Callable[[CallSite], Value]


Referent: TypeAlias = Object | Closure | Library | Native


@dataclass(slots=True)
class CallSite:
    """The arguments at one call site. It is `loose` when a `*` or `**` of unknown shape may have passed more.

    It `is_exact` when the code makes it itself, of a callee about which there is no doubt.
    """

    node: ir.Node
    positional: list[Value] = field(default_factory=list)
    keywords: dict[str, Value] = field(default_factory=dict)
    loose: Value | None = None
    has_receiver: bool = False
    is_exact: bool = False

    @property
    def at(self) -> ir.Site:
        return self.node.at

    @property
    def values(self) -> list[Value]:
        named = [*self.positional, *self.keywords.values()] if self.keywords else self.positional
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

    def after(self, receiver: Value) -> CallSite:
        return CallSite(self.node, [receiver, *self.positional], self.keywords, self.loose, has_receiver=True)

    def without_first(self) -> CallSite:
        return CallSite(self.node, self.positional[1:], self.keywords, self.loose)


UNKNOWN = Value()
NOTHING = Value(exact=True)


def constant(value: ir.Constant) -> Value:
    return Value((value,), (), (), NO_MARKS, True)


def reference(referent: Referent) -> Value:
    return Value((), (referent,), (), NO_MARKS, True)


NONE, TRUE, FALSE = constant(None), constant(True), constant(False)


def is_partial(const: object) -> bool:
    return type(const) is str and WILDCARD in const


def join(left: Value, right: Value) -> Value:
    """A value that may be either."""
    if left is right or right is NOTHING:
        return left
    if left is NOTHING:
        return right
    consts = _union(left.consts, right.consts) if left.consts and right.consts else left.consts or right.consts
    refs = _union(left.refs, right.refs) if left.refs and right.refs else left.refs or right.refs
    exact = left.exact and right.exact and len(consts) <= _MOST_CONSTANTS
    origins = left.origins or right.origins
    if left.origins and right.origins and left.origins is not right.origins:
        origins = origins[0].merge(left.origins + right.origins)
    marks = left.marks if left.marks is right.marks else unite(left.marks, right.marks)
    if len(refs) > MOST_OBJECTS and len(kept := _capped(refs)) < len(refs):
        refs, exact, marks = kept, False, marks | {TRUNCATED}
    setting = left.setting if left.setting == right.setting else None
    source = left.source if left.source is right.source else _joined_source(left.source, right.source)
    tags = left.tags | right.tags if right.tags and len(left.tags) < _MOST_TAGS else left.tags
    return Value(consts[:_MOST_CONSTANTS], refs, origins, marks, exact, setting, source, tags)


def _joined_source(left: Source | None, right: Source | None) -> Source | None:
    if left and right and left.value == right.value and left.term is right.term:
        return max(left, right, key=lambda source: (source.level, source.at.order()))
    return either([source for source in (left, right) if source])


def _capped(refs: tuple[Referent, ...]) -> tuple[Referent, ...]:
    """The latest objects, and the definitions that come first by name, however a registry happens to list them."""
    objects: list[Referent] = []
    definitions: list[Referent] = []
    for held in refs:
        (objects if type(held) is Object and held.kind not in _DEFINED else definitions).append(held)
    definitions.sort(key=name_of)
    return (*definitions[:MOST_DEFINITIONS], *objects[-MOST_OBJECTS:])


def name_of(referent: Referent) -> str:
    if isinstance(referent, Library):
        return ".".join(referent.path)
    if isinstance(referent, Object):
        return referent.at.path if referent.kind is Kind.SCOPE else referent.name
    return referent.function.name if isinstance(referent, Closure) else ""


def join_all(values: Iterable[Value]) -> Value:
    joined = NOTHING
    for value in values:
        joined = value if joined is NOTHING else join(joined, value)
    return joined


def unite(left: Marks, right: Marks) -> Marks:
    """Where they grow many, the loops that have ended are forgotten."""
    if right <= left:
        return left
    marks = left | right
    if len(marks) <= _MOST_MARKS:
        return marks
    return marks.difference([mark for mark in marks if isinstance(mark, Loop) and not mark.active])


def _union(left: tuple[_T, ...], right: tuple[_T, ...]) -> tuple[_T, ...]:
    return left if left == right else left + tuple([item for item in right if item not in left])
