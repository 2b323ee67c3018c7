"""The small language that Python, R and notebooks are lowered to.

Nodes compare by identity, so a node can stand for the place in the program where it is written.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from reprocheck.records import Location

Constant: TypeAlias = str | int | float | bool | None


class Site(NamedTuple):
    """A `Location` that is cheap enough to give to every node."""

    path: str
    line: int
    end_line: int
    cell: int | None = None

    @classmethod
    def of(cls, location: Location) -> Site:
        return cls(location.path, location.line, location.end_line, location.cell)

    @classmethod
    def start_of(cls, location: Location) -> Site:
        """Its first line alone."""
        return cls(location.path, location.line, location.line, location.cell)

    def location(self) -> Location:
        return Location(path=self.path, line=self.line, end_line=self.end_line, cell=self.cell)

    def order(self) -> tuple[str, int, int]:
        return self.path, self.cell or 0, self.line

    def spans(self, other: Site) -> bool:
        """Whether another site of the same file starts within this one."""
        return self.cell == other.cell and self.line <= other.line <= self.end_line


@dataclass(slots=True, eq=False, repr=False)
class Node:
    at: Site

    def __repr__(self) -> str:
        parts = ", ".join(repr(getattr(self, field.name)) for field in fields(self)[1:])
        return f"{type(self).__name__}({parts})"


class Expression(Node):
    __slots__ = ()


class Statement(Node):
    __slots__ = ()


Block: TypeAlias = tuple[Statement, ...]


@dataclass(slots=True, eq=False, repr=False)
class Const(Expression):
    value: Constant


@dataclass(slots=True, eq=False, repr=False)
class Name(Expression):
    """`package` is what R writes before `::`."""

    name: str
    package: str | None = None


@dataclass(slots=True, eq=False, repr=False)
class Attribute(Expression):
    base: Expression
    name: str


@dataclass(slots=True, eq=False, repr=False)
class Index(Expression):
    """`base[keys]`, with one key for each axis."""

    base: Expression
    keys: tuple[Expression, ...]


@dataclass(slots=True, eq=False, repr=False)
class Slice(Expression):
    start: Expression | None = None
    stop: Expression | None = None
    step: Expression | None = None


@dataclass(slots=True, eq=False, repr=False)
class Splat(Expression):
    """`*value`, or `**value` when `keywords` is set."""

    value: Expression
    keywords: bool = False


@dataclass(slots=True, eq=False, repr=False)
class Keyword(Expression):
    name: str
    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class Call(Expression):
    callee: Expression
    arguments: tuple[Expression, ...]


@dataclass(slots=True, eq=False, repr=False)
class Operation(Expression):
    """Arithmetic, by Python's symbol. The symbol `?` stands for anything that we do not understand."""

    symbol: str
    operands: tuple[Expression, ...]


@dataclass(slots=True, eq=False, repr=False)
class Compare(Expression):
    symbol: str
    left: Expression
    right: Expression


@dataclass(slots=True, eq=False, repr=False)
class Logic(Expression):
    """`and` or `or`."""

    symbol: str
    left: Expression
    right: Expression


@dataclass(slots=True, eq=False, repr=False)
class Not(Expression):
    operand: Expression


@dataclass(slots=True, eq=False, repr=False)
class Condition(Node):
    """A test, with its source text for a reader."""

    test: Expression
    text: str


@dataclass(slots=True, eq=False, repr=False)
class Choice(Expression):
    condition: Condition
    then: Expression
    otherwise: Expression


@dataclass(slots=True, eq=False, repr=False)
class Sequence(Expression):
    """A list, tuple or set."""

    items: tuple[Expression, ...]


@dataclass(slots=True, eq=False, repr=False)
class Pair(Expression):
    key: Expression
    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class Mapping(Expression):
    items: tuple[Expression, ...]


@dataclass(slots=True, eq=False, repr=False)
class Text(Expression):
    """An interpolated string."""

    parts: tuple[Expression, ...]


@dataclass(slots=True, eq=False, repr=False)
class Comprehension(Expression):
    """Loops whose `Yield`s fill a list or, when they yield `Pair`s, a mapping."""

    body: Block
    keyed: bool


@dataclass(slots=True, eq=False, repr=False)
class Yield(Expression):
    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class Bind(Expression):
    """An assignment that is also a value."""

    target: Expression
    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class Parameter(Node):
    name: str
    default: Expression | None = None
    stars: int = 0
    keyword_only: bool = False


class Deferred(ABC):
    """A function's body that is lowered on demand. It holds no `Import` or `Yield`, and is not deeply nested."""

    @property
    @abstractmethod
    def block(self) -> Block: ...

    @property
    @abstractmethod
    def words(self) -> frozenset[str]:
        """Its identifiers and string constants, found without lowering it."""


@dataclass(eq=False, repr=False)
class Function(Expression):
    """Most functions are never interpreted, so `code` may be deferred. Reading `body`, as `walk` does, lowers it."""

    name: str
    parameters: tuple[Parameter, ...]
    code: Block | Deferred
    decorators: tuple[Expression, ...] = ()
    generates: bool = False

    @cached_property
    def body(self) -> Block:
        return self.code if isinstance(self.code, tuple) else self.code.block

    @cached_property
    def words(self) -> frozenset[str]:
        """The identifiers and string constants in it, without comments and docstrings."""
        return _words(_walk((self,), _OUTLINE))


@dataclass(slots=True, eq=False, repr=False)
class Class(Expression):
    """`fields` are the names that its body annotates. `walk` does not enter their `annotations`."""

    name: str
    bases: tuple[Expression, ...]
    body: Block
    decorators: tuple[Expression, ...]
    fields: tuple[str, ...]
    annotations: tuple[Expression, ...] = ()


@dataclass(slots=True, eq=False, repr=False)
class Assign(Statement):
    targets: tuple[Expression, ...]
    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class Evaluate(Statement):
    """An expression on its own. It is `shown` when a notebook or R displays its value."""

    value: Expression
    shown: bool = False


@dataclass(slots=True, eq=False, repr=False)
class If(Statement):
    condition: Condition
    then: Block
    otherwise: Block


@dataclass(slots=True, eq=False, repr=False)
class For(Statement):
    target: Expression
    iterable: Expression
    body: Block


@dataclass(slots=True, eq=False, repr=False)
class While(Statement):
    condition: Condition
    body: Block


@dataclass(slots=True, eq=False, repr=False)
class Try(Statement):
    """`caught` has, for each handler, the last names of its exception classes: none for a bare `except`.

    `names` are those that the handlers bind with `as`.
    """

    body: Block
    handlers: tuple[Block, ...]
    caught: tuple[tuple[str, ...], ...] = ()
    names: tuple[str, ...] = ()


@dataclass(slots=True, eq=False, repr=False)
class Return(Statement):
    value: Expression


@dataclass(slots=True, eq=False, repr=False)
class Jump(Statement):
    """`break`, `continue` or `raise`. `error` is the last name of what is raised, if it has one."""

    keyword: str
    error: str = ""


@dataclass(slots=True, eq=False, repr=False)
class Import(Statement):
    """`from module import name as alias`, or `import module as alias` when `name` is None.

    A relative module keeps its leading dots.
    """

    module: str
    name: str | None
    alias: str | None


@dataclass(slots=True, eq=False, repr=False)
class Outer(Statement):
    """Declares that assignments to these names go to the scope that already has them, or else to the module."""

    names: tuple[str, ...]


@dataclass(eq=False)
class Module:
    """One lowered file. `damage` lists the places that did not parse."""

    path: str
    language: str
    body: Block
    damage: tuple[Site, ...] = ()

    def is_within(self, most_nodes: int) -> bool:
        """Whether it has no more nodes than this, outside deferred bodies."""
        self._outline = list(islice(_walk(self.body, _OUTLINE), most_nodes + 1))
        return len(self._outline) <= most_nodes

    @cached_property
    def _outline(self) -> list[Node | Deferred]:
        return list(_walk(self.body, _OUTLINE))

    @cached_property
    def nodes(self) -> list[Node]:
        """This lowers every function. `words` and `imports` do not."""
        return list(walk(self.body))

    @cached_property
    def functions(self) -> list[tuple[Class | None, Function]]:
        """The functions at the top level, and the methods of the classes there."""

        def defined(block: Block) -> list[Expression]:
            return [statement.value for statement in block if isinstance(statement, Assign)]

        owners = [(None, self.body), *((node, node.body) for node in defined(self.body) if isinstance(node, Class))]
        return [(owner, node) for owner, body in owners for node in defined(body) if isinstance(node, Function)]

    @cached_property
    def imports(self) -> list[Import]:
        return [node for node in self._outline if type(node) is Import]

    @cached_property
    def words(self) -> frozenset[str]:
        """The identifiers and string constants in it, without comments and docstrings."""
        return _words(self._outline)


def _words(outline: Iterable[Node | Deferred]) -> frozenset[str]:
    words: set[str] = set()
    for part in outline:
        if not isinstance(part, Node):
            words |= part.words
        elif type(word := part.value if type(part) is Const else getattr(part, "name", None)) is str:
            words.add(word)
    return frozenset(words)


def walk(block: tuple[Node, ...], *, into_functions: bool = True) -> Iterator[Node]:
    """Every node at or under the given ones, in source order."""
    return _walk(block, _EVERYTHING if into_functions else _OUTSIDE_FUNCTIONS)


def _walk(block: tuple[Node, ...], branches: dict[type, tuple[str, ...]]) -> Iterator[Any]:
    pending: list[Any] = [block]
    while pending:
        item = pending.pop()
        if type(item) is tuple:
            pending += item[::-1]
        elif item is not None:
            yield item
            for name in branches.get(type(item), ()):
                pending.append(getattr(item, name))


def _branches(kind: type[Node]) -> tuple[str, ...]:
    holds_nodes = re.compile("Expression|Block|Condition|Parameter").search
    held = (field.name for field in reversed(fields(kind)) if holds_nodes(str(field.type)))
    return tuple(name for name in held if name != "annotations")


# For each kind of node, the fields that hold other nodes, last first. The outline stops at deferred bodies.
_OUTLINE: dict[type, tuple[str, ...]] = {
    kind: _branches(kind) for kind in list(globals().values()) if isinstance(kind, type) and issubclass(kind, Node)
}
_EVERYTHING = _OUTLINE | {Function: ("decorators", "body", "parameters")}
_OUTSIDE_FUNCTIONS = _OUTLINE | {Function: ()}


def dotted(node: Expression) -> str:
    """`a.b.c` for a chain of attributes, seen through calls; empty parts where there is no name."""
    match node:
        case Name():
            return node.name
        case Attribute():
            return f"{dotted(node.base)}.{node.name}"
        case Call():
            return dotted(node.callee)
    return ""
