"""The state of one interpretation of one program."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from reprocheck.engine.heap import Heap
from reprocheck.engine.hooks import Hooks
from reprocheck.engine.scenario import Scenario
from reprocheck.engine.sources import truth_of
from reprocheck.engine.trail import Cap, Stop, Trail
from reprocheck.engine.values import (
    NO_MARKS,
    SETTINGS,
    UNKNOWN,
    CallSite,
    Closure,
    Kind,
    Library,
    Loop,
    Marks,
    Native,
    Object,
    Taints,
    Value,
    is_partial,
)
from reprocheck.repo import Codebase, ir


class OutOfStepsError(Exception):
    pass


class Exit(Enum):
    """How a block was left, when it did not run to its end. The gentlest comes first."""

    CONTINUE = auto()
    BREAK = auto()
    RETURN = auto()
    RAISE = auto()


@dataclass(slots=True)
class Frame:
    """A function call in progress, or the top level of a file. It `may_have_left` by a jump under an open condition."""

    scope: Object
    closure: Closure | None = None
    call: CallSite | None = None
    yielded: Value | None = None
    outer_names: set[str] = field(default_factory=set)
    may_have_left: bool = False


class PathCondition(NamedTuple):
    """A test of a setting that holds where something happens. It is `shipped` when the settings as given pass it."""

    text: str
    shipped: bool


class Guard(NamedTuple):
    """What the code in a branch depends on: marks, origins that its constants inherit, and tests of settings.

    `outcomes` has every test of a setting on the way here, as written, and how it went.
    """

    marks: Marks = NO_MARKS
    origins: Taints = ()
    conditions: tuple[PathCondition, ...] = ()
    outcomes: tuple[tuple[str, bool], ...] = ()

    def excludes(self, other: Guard) -> bool:
        """Whether no one run passes through both."""
        return any((text, not truth) in other.outcomes for text, truth in self.outcomes)


class State(Hooks, ABC):
    """The abstract methods let the parts of the interpreter recur into each other without importing each other."""

    def __init__(self, codebase: Codebase, scenario: Scenario, steps: int) -> None:
        self.codebase = codebase
        self.scenario = scenario
        self.steps_left = steps
        self.heap = Heap()
        self.trail = Trail()
        self.frames: list[Frame] = []
        self.loops: tuple[Loop, ...] = ()
        self.guard = Guard()
        self.modules: dict[str, Object] = {}
        # For each file's scope, the statements that run when their names are first read, with the scope that has them.
        self.postponed: dict[Object, dict[str, tuple[Object, ir.Statement]]] = {}
        self.classes: dict[Object, ir.Class] = {}
        self.literals: dict[ir.Const, Value] = {}
        # How often each decorator left its definition as it was, and the registrations that were put off, by name.
        self.registered: Counter[ir.Function] = Counter()
        self.unregistered = self.heap.new(Kind.MAPPING, ir.Site(scenario.entry, 1, 1))
        # While a call that may mean several functions is followed, the steps that must be left to try one more.
        self.affordable = 0
        self.costly_calls = 0
        self.loop_results: dict[Hashable, dict[Hashable, Value]] = {}
        self.costly_loops: set[Hashable] = set()
        # How many `try` blocks with a handler are running.
        self.catching = 0
        self.has_exited = False
        self.options = self.heap.new(Kind.MAPPING, ir.Site(scenario.entry, 1, 1))
        self.options.name = SETTINGS
        # The trees of settings, but for those that were merged into another.
        self.settings: dict[Object, None] = {}
        # For the options that a parser gave, a test of whether they surely lack a name.
        self.undeclared: dict[Object, Callable[[str], bool]] = {}
        # The last of `frames`, once there is one.
        self.frame = Frame(self.options)

    @abstractmethod
    def evaluate(self, node: ir.Expression) -> Value: ...

    @abstractmethod
    def execute(self, block: ir.Block) -> Exit | None: ...

    @abstractmethod
    def call(self, callee: Value, call: CallSite) -> Value: ...

    @abstractmethod
    def attribute(self, base: Value, name: str, node: ir.Node) -> Value: ...

    @abstractmethod
    def invoke(self, closure: Closure, call: CallSite) -> Value:
        """Run one of the repository's functions."""

    @abstractmethod
    def construct(self, of: Object, call: CallSite) -> Value:
        """Make an instance of one of the repository's classes."""

    def spend(self, steps: int = 1) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise OutOfStepsError

    @contextmanager
    def inside(self, frame: Frame) -> Iterator[Frame]:
        outer, self.frame = self.frame, frame
        self.frames.append(frame)
        yield frame
        self.frames.pop()
        self.frame = outer

    def execute_top_level(self, scope: Object, block: ir.Block) -> None:
        """What a file defines does not depend on where it happened to be wanted first."""
        context = self.loops, self.guard
        self.loops, self.guard = (), Guard()
        with self.inside(Frame(scope)):
            self.execute(block)
        self.loops, self.guard = context

    @contextmanager
    def looping(self, node: ir.Node) -> Iterator[Any]:
        """Yields the new loop, which is of `loop_type`."""
        outer, loop = self.loops, self.loop_type(node, self.heap.tick(), len(self.frames))
        self.loops = (*outer, loop)
        yield loop
        self.loops, loop.active = outer, False

    def loops_since(self, made: Object) -> list[Loop]:
        """The running loops that began after an object was made."""
        return [loop for loop in self.loops if loop.born > made.born]

    def truth(self, value: Value) -> bool | None:
        """Whether a value is true, or None when it could be either."""
        case = self.scenario.case
        if case and value.setting and isinstance(case.key, str):
            if value.setting.name == case.key:
                return case.outcome != value.setting.negated
            if case.outcome and value.setting.is_ruled_out_by(case.key):
                return value.setting.negated
        if not value.exact or any(map(is_partial, value.consts)):
            return None
        if value.source and value.source.term:
            self.trail.path.add(truth_of(value.source.term))
        outcomes = set(map(bool, value.consts))
        for held in value.refs:
            is_container = type(held) is Object and held.kind in (Kind.LIST, Kind.MAPPING)
            if is_container or (type(held) is Library and held.may_be_flag):
                return None
            outcomes.add(True)
        if len(outcomes) != 1:
            return None
        self.trail.pruned_by_setting |= value.setting is not None
        return outcomes.pop()

    def depend_on(self, value: Value) -> Value:
        """Note that the path through the code turns on this very value, and return it."""
        if value.source and value.source.term:
            self.trail.path.add(value.source.term)
        return value

    def use_as_key(self, key: Value) -> Value:
        """Like `depend_on`, for a key that is looked up. What was put off under that name is registered now."""
        for name in key.consts if self.unregistered.cells else ():
            if pending := self.unregistered.cells.get(name, UNKNOWN).all(Native):
                self.heap.write(self.unregistered, name, UNKNOWN)
                for registration in pending:
                    registration.call(CallSite(ir.Node(self.unregistered.at)))
        return self.depend_on(key)

    @property
    def is_sure(self) -> bool:
        """Whether the program gets here under no open condition."""
        return not (self.heap.depth or self.has_exited or any(frame.may_have_left for frame in self.frames))

    @property
    def is_exposed(self) -> bool:
        """Whether a fault here surely stops the program: it gets here, and nothing can catch the error."""
        return not self.catching and self.is_sure

    def reach(self, used: str | ir.Function | ir.Class) -> None:
        if not self.trail.reached.get(used):
            self.trail.reached[used] = self.is_sure

    def fail(self, stop: Stop, at: ir.Site, message: str) -> None:
        if self.is_exposed:
            self.trail.failures.setdefault((stop, at), message)

    def cut(self, cap: Cap, at: ir.Site) -> None:
        self.trail.cuts[cap, at] = None
