"""The state of one interpretation of one program."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from reprocheck.flow.heap import Heap
from reprocheck.flow.marks import Premise
from reprocheck.flow.models import Models
from reprocheck.flow.observations import Observations, Pivot
from reprocheck.flow.provenance import Loop, Origin, Origins
from reprocheck.flow.values import Call, Closure, Kind, Object, Value, is_partial
from reprocheck.repo import Codebase, ir
from reprocheck.repo.commands import Command


class OutOfStepsError(Exception):
    pass


class Exit(Enum):
    """How a block was left, when it did not run to its end."""

    CONTINUE = auto()
    BREAK = auto()
    RETURN = auto()
    RAISE = auto()


@dataclass(frozen=True)
class Scenario:
    """One way to run a program.

    `config` stands in for a configuration file whose path is not known. When `open`, no setting is taken for granted,
    so that branches which nothing shipped turns on are read too. `assumption` settles one undecided condition.
    """

    entry: str
    command: Command | None = None
    config: str | None = None
    open: bool = False
    assumption: Pivot | None = None


@dataclass(slots=True)
class Frame:
    """A function call in progress, or the top level of a file."""

    scope: Object
    closure: Closure | None = None
    call: Call | None = None
    yielded: Value | None = None
    outer_names: set[str] = field(default_factory=set)


class Guard(NamedTuple):
    """What the code in a branch depends on: decisions, a score that its constants inherit, or a setting."""

    marks: frozenset[object] = frozenset()
    origins: Origins = ()
    premises: tuple[Premise, ...] = ()


class Run(ABC):
    """The abstract methods let the parts of the interpreter recur into each other without importing each other."""

    def __init__(self, codebase: Codebase, models: Models, scenario: Scenario, steps: int) -> None:
        self.codebase = codebase
        self.models = models
        self.scenario = scenario
        self.steps_left = steps
        self.heap = Heap()
        self.seen = Observations()
        self.frames: list[Frame] = []
        self.loops: list[Loop] = []
        self.guard = Guard()
        self.modules: dict[str, Object] = {}
        self.stand_ins: dict[ir.Class, Value] = {}
        self.taken: list[Origin] = []
        self.files = self.heap.new(Kind.MAPPING, ir.Site(scenario.entry, 1, 1))
        self.predictors: set[ir.Function] = set()
        self.pending_loss: Value | None = None
        self.options = self.heap.new(Kind.MAPPING, ir.Site(scenario.entry, 1, 1))
        self.options.name = "settings"
        # The last of `frames`, once there is one.
        self.frame = Frame(self.options)

    @abstractmethod
    def evaluate(self, node: ir.Expression) -> Value: ...

    @abstractmethod
    def execute(self, block: ir.Block) -> Exit | None: ...

    @abstractmethod
    def call(self, callee: Value, call: Call) -> Value: ...

    @abstractmethod
    def attribute(self, base: Value, name: str, node: ir.Node) -> Value: ...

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

    @contextmanager
    def looping(self, node: ir.Node) -> Iterator[Loop]:
        loop = Loop(node, self.heap.tick(), len(self.frames))
        self.loops.append(loop)
        yield loop
        self.loops.pop().active = False

    def loops_since(self, made: Object) -> list[Loop]:
        """The running loops that began after an object was made."""
        return [loop for loop in self.loops if loop.born > made.born]

    def truth(self, value: Value) -> bool | None:
        """Whether a value is true, or None when it could be either."""
        assumed = self.scenario.assumption
        if assumed and value.setting and value.setting.name == assumed.key:
            return assumed.outcome != value.setting.negated
        if not value.exact or any(map(is_partial, value.consts)):
            return None
        if any(held.kind in (Kind.LIST, Kind.MAPPING) for held in value.objects):
            return None
        outcomes = {*map(bool, value.consts), *(True for _ in value.refs)}
        if len(outcomes) != 1:
            return None
        self.seen.pruned_by_setting |= value.setting is not None
        return outcomes.pop()
