"""Where data comes from: partitions, their roles, and the steps that a value has taken."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from typing import ClassVar, NamedTuple, TypeAlias

from reprocheck.engine.values import Loop, Object
from reprocheck.repo import ir


class Role(Enum):
    TRAIN = "train"
    VALIDATION = "validation"
    TEST = "test"
    HELD_OUT = "held-out"
    POOLED = "pooled"

    __hash__ = object.__hash__

    @property
    def is_held_out(self) -> bool:
        return self is not Role.TRAIN and self is not Role.POOLED


class Basis(IntEnum):
    """The evidence for a role, weakest first. `FILE` is a load from a file whose own name gives the role."""

    SCORE_NAME = 0
    NAME = 1
    SPLIT = 2
    LOAD = 3
    FILE = 4


class Stage(IntEnum):
    """`KEY` is a path or a word such as "test" that nothing has loaded yet."""

    KEY = 0
    ROWS = 1
    PREDICTION = 2
    SCORE = 3


class Purpose(NamedTuple):
    """What rows are for. A splitter's output is `unnamed` until the first name that it is given settles that."""

    role: Role
    unnamed: bool = False


PURPOSE = "purpose"

# Equal for values that surely hold the very same rows: see `extents.py`.
Extent: TypeAlias = Hashable


class Draw(NamedTuple):
    """How a splitter picks its rows: by a `seed` of its own, or from a `stream` of random numbers that goes on."""

    at: ir.Site
    splitter: str
    shuffles: bool
    seed: Hashable = None
    stream: Hashable = None

    def is_independent_of(self, other: Draw) -> bool:
        """The same seed gives the same order, and so may a stream that was seeded again."""
        if self.at == other.at:
            return False
        if not (self.shuffles and other.shuffles):
            return self.shuffles or other.shuffles
        if self.stream and other.stream:
            return self.stream == other.stream
        return self.seed != other.seed or self.splitter != other.splitter


class Side(NamedTuple):
    """The rows before or after a boundary, as that is written."""

    boundary: str
    is_before: bool

    @property
    def opposite(self) -> Side:
        return Side(self.boundary, not self.is_before)


@dataclass(eq=False, slots=True)
class Partition:
    """A set of rows. Its purpose is a cell of the heap, so a name that one arm of a branch gives it ends with the arm.

    `parents` are the partitions that it was cut from, and `members` those that were stacked to make it. What was done
    with it is in the `Observations`. Where the very rows are known, it is all of `extent`, or some of each of `cuts`.
    """

    cells: dict[str, Purpose]
    basis: Basis
    at: ir.Site
    parents: list[Partition] = field(default_factory=list)
    members: tuple[Partition, ...] = ()
    complement: Partition | None = None
    file: str | None = None
    span: tuple[float, float] | None = None
    made_in: ir.Node | None = None
    is_slice: bool = False
    is_portion: bool = False
    # Its rows are those that have its name in some column.
    is_filtered: bool = False
    extent: Extent = field(default_factory=object)
    cuts: dict[Hashable, set[Extent]] = field(default_factory=dict)
    draw: Draw | None = None
    side: Side | None = None
    calls: tuple[ir.Site, ...] = ()
    # Every branch that reaches its place gets the same partition, so it is older than all of them.
    born: ClassVar[int] = 0

    @property
    def role(self) -> Role:
        return self.cells[PURPOSE].role

    @property
    def unnamed(self) -> bool:
        return self.cells[PURPOSE].unnamed

    def joined(self, key: str, versions: list[Purpose]) -> Purpose:
        """Arms that name it differently cancel out."""
        named = {version for version in versions if not version.unnamed}
        return named.pop() if len(named) == 1 else Purpose(self.role, unnamed=not named)

    def adopt(self, source: Iterable[Origin]) -> None:
        """Note that its rows are taken from `source`."""
        # An index says nothing of what it indexes, but what a path or key loads is no part of the training data.
        is_index = self.basis is Basis.SPLIT or self.unnamed
        is_of_test_set = any(parent.role is Role.TEST and parent.basis >= Basis.LOAD for parent in self.parents)
        kinds = (Role.POOLED, Role.TRAIN) if is_index and not is_of_test_set else (Role.POOLED,)
        for origin in source:
            if origin.role in kinds and origin.partition not in self.parents and origin.partition is not self:
                self.parents.append(origin.partition)

    @property
    def cut_from(self) -> set[Extent]:
        """The rows that it is surely some of. It stands for every visit to its place, so they must all agree."""
        return set.intersection(*self.cuts.values()) if self.cuts else set()

    def picked_from(self) -> Partition:
        """The rows that masks and indices picked this out of. A slice may be a split, so it stops there."""
        return next(part for part in self.lineage() if not part.is_portion or part.is_slice)

    def lineage(self) -> list[Partition]:
        """This partition and all that it was cut from."""
        found = [self]
        for partition in found:
            found += [parent for parent in partition.parents if parent not in found]
        return found


@dataclass(eq=False, slots=True)
class TracedLoop(Loop):
    """`rows` are the roles whose rows it steps through: to them it is a batch loop, and chooses nothing.

    `scored` holds the held-out partitions that were scored in it, and where. It `calls_out` to a library with no
    model. `aliases` are the other cells that hold the table which each of its variables stands for.
    """

    rows: set[Role] = field(default_factory=set)
    batch: Origins = ()
    scored: set[tuple[Partition, ir.Site]] = field(default_factory=set)
    decisions: int = 0
    trains: bool = False
    # One network goes on learning from each iteration to the next.
    carries_weights: bool = False
    restores: bool = False
    # It scores one model on the same rows again and again, and keeps the best: the scoring must be random.
    retries: bool = False
    sliding: bool = False
    is_windowed: bool = False
    grid: bool = False
    thresholds: bool = False
    folds: bool = False
    scores_before: int = 0
    calls_out: bool = False
    averaged: bool = False
    progress: tuple[int, int] = (0, 0)
    target: str | None = None
    aliases: dict[str, list[tuple[Object, Hashable]]] = field(default_factory=dict)


Iteration: TypeAlias = tuple[TracedLoop, int]


class Trace(NamedTuple):
    """The latest step, linked to those before it."""

    at: ir.Site
    note: str
    before: Trace | None = None

    def then(self, at: ir.Site, note: str) -> Trace:
        return self if self.note == note else Trace(at, note, self)

    def steps(self) -> Iterator[Trace]:
        if self.before:
            yield from self.before.steps()
        yield self


class Origin(NamedTuple):
    """One partition's part in a value.

    `iterations` are those in which a score was taken. `series` are the loops whose scores lie side by side in
    this value, as in a history of accuracies.
    """

    partition: Partition
    stage: Stage
    trace: Trace
    iterations: frozenset[Iteration] = frozenset()
    series: frozenset[Loop] = frozenset()

    @property
    def role(self) -> Role:
        return self.partition.cells[PURPOSE].role

    @staticmethod
    def merge(origins: Iterable[Origin]) -> Origins:
        return merge(origins)


Origins: TypeAlias = tuple[Origin, ...]

_MOST_ORIGINS = 24


def merge(origins: Iterable[Origin]) -> Origins:
    """One origin for each partition and stage."""
    origins = tuple(origins)
    if len(origins) < 2:
        return origins
    merged: dict[tuple[Partition, Stage], Origin] = {}
    for origin in origins:
        known = merged.setdefault(origin[:2], origin)
        if known is not origin and not (origin.iterations <= known.iterations and origin.series <= known.series):
            iterations, series = known.iterations | origin.iterations, known.series | origin.series
            merged[origin[:2]] = Origin(known.partition, known.stage, known.trace, iterations, series)
    if len(merged) <= _MOST_ORIGINS:
        return tuple(merged.values())
    # Dropping a whole role would make a mixture look pure.
    last_of_kind = {(origin.role, origin.stage): origin for origin in merged.values()}
    return tuple(dict.fromkeys([*list(merged.values())[: _MOST_ORIGINS // 2], *last_of_kind.values()]))


def roles(origins: Iterable[Origin]) -> set[Role]:
    found = set()
    for origin in origins:
        found.add(origin.partition.cells[PURPOSE].role)
    return found


def sole_role(origins: Iterable[Origin]) -> Role | None:
    """The one role that all these origins have, unless they are pooled or mixed."""
    found = None
    for origin in origins:
        role = origin.partition.cells[PURPOSE].role
        if role is Role.POOLED or (found and role is not found):
            return None
        found = role
    return found


def at_least(stage: Stage, origins: Origins) -> Origins:
    for origin in origins:
        if origin.stage < stage:
            return tuple([origin for origin in origins if origin.stage >= stage])
    return origins


def only(stage: Stage, origins: Origins) -> Origins:
    for origin in origins:
        if origin.stage is not stage:
            return tuple([origin for origin in origins if origin.stage is stage]) if len(origins) > 1 else ()
    return origins


def placed(origins: Origins) -> Origins:
    """Those whose role is known."""
    return tuple([origin for origin in origins if origin.role is not Role.POOLED]) if origins else ()


def surest(origins: Origins) -> Origins:
    """Those that name a file, where they settle a conflict with mere words."""
    from_files = tuple([origin for origin in origins if origin.partition.basis is Basis.FILE])
    return (
        from_files if sole_role(from_files) is Role.TEST and roles(origins) == {Role.TEST, Role.VALIDATION} else origins
    )


def only_named(origins: Origins) -> bool:
    """Whether nothing but names, on whole files or on rows that we could not trace, gave these their roles."""
    parts = [origin.partition for origin in placed(only(Stage.ROWS, origins))]
    return all(part.basis is Basis.NAME and not any(source.is_portion for source in part.lineage()) for part in parts)


def wholes(origins: Origins) -> Origins:
    """The pooled rows that these were picked out of."""
    return merge(o._replace(partition=o.partition.picked_from()) if o.role is Role.POOLED else o for o in origins)
