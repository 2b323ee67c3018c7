"""What the recorder notes during one interpretation. Values are kept as sources, so another command can replay them."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from reprocheck.engine.heap import items_of
from reprocheck.engine.sources import UNSETTLED, Source
from reprocheck.engine.values import WILDCARD, Closure, Kind, Library, Mark, Value, is_partial, name_of
from reprocheck.leakage.provenance import Origins
from reprocheck.records.run import ConstantUse
from reprocheck.repo import ir

_LONGEST_LIST = 24

Given: TypeAlias = Source | list[Source]


@dataclass(eq=False, slots=True)
class Made(Mark):
    """A part of the recipe. As a mark, it shows which losses, loaders and transforms reach a training step.

    `gives` holds the headlines that its arguments state. `branch` says under which undecided conditions it is made,
    and `rows` what data it holds. It `is_own` if it is an instance of a class of the repository, and
    `only_wraps` if that reads no data itself. It is made `in_hook` if a library calls the code that makes it.
    """

    part: str
    name: str
    at: ir.Site
    is_sure: bool
    branch: tuple[object, ...]
    born: int
    arguments: dict[str, Given] = field(default_factory=dict)
    gives: dict[str, list[Given]] = field(default_factory=dict)
    rows: Origins = ()
    feeds_training: bool = False
    is_own: bool = False
    only_wraps: bool = False
    in_hook: bool = False


@dataclass(frozen=True, slots=True)
class Weighted(Mark):
    """A loss term that has been multiplied by a constant."""

    term: Made
    weight: Source

    def order(self) -> tuple[object, ...]:
        """Marks are a set, so a term that has several weights needs an order that no hash decides."""
        return str(self.weight.value), self.weight.at.order()


class LoopCount(NamedTuple):
    """How many `epochs` or `steps` a loop trains for, or the `accumulation` or `stride` of its batches."""

    name: str
    source: Source


class Scaling(NamedTuple):
    """A learning rate that a `formula` multiplies or divides by something that is not known, and when."""

    base: Source
    formula: str
    born: int


class Used(NamedTuple):
    """A constant, and how the code uses it."""

    use: ConstantUse
    name: str
    value: Given
    context: str


@dataclass
class Notes:
    """`read` holds the settings that the code was seen to read, and `handed` whether a library was given them all.

    `reached` is what was followed aside, and `data_names` are the variables that name a dataset.
    The code `sets_rate` if it writes a learning rate into an optimiser's groups.
    """

    made: dict[object, Made] = field(default_factory=dict)
    trains: ir.Site | None = None
    scores: ir.Site | None = None
    sets_rate: bool = False
    scalings: list[Scaling] = field(default_factory=list)
    data_names: dict[tuple[str, object], Given] = field(default_factory=dict)
    counts: dict[ir.Node | ir.Site, LoopCount] = field(default_factory=dict)
    settings: dict[tuple[str, ir.Site], Given] = field(default_factory=dict)
    read: dict[tuple[str, ir.Site], Source] = field(default_factory=dict)
    handed: bool = False
    constants: dict[object, Used] = field(default_factory=dict)
    assigned: dict[tuple[str, ir.Constant], dict[ir.Site, Source]] = field(default_factory=dict)
    unknowns: dict[str, ir.Site] = field(default_factory=dict)
    reached: dict[str | ir.Function | ir.Class, bool] = field(default_factory=dict)

    def of(self, *parts: str) -> list[Made]:
        return [made for made in self.made.values() if made.part in parts]


def given(value: Value, at: ir.Site) -> Given:
    """A value as it is now: a constant, a list of them, or the name of an object."""
    items = items_of(value)
    if items is not None and len(items) <= _LONGEST_LIST and not any(item.refs for item in items):
        return [source_of(item, at) for item in items]
    return source_of(value, at)


def source_of(value: Value, at: ir.Site) -> Source:
    source = value.source
    if value.refs and not (source and isinstance(source.value, float)):
        return _of_object(value, at)
    if source and (source.value is not UNSETTLED or len(value.consts) < 2):
        return source
    if len(value.consts) == 1 and (value.exact or is_partial(value.consts[0])):
        return Source(at, value.consts[0])
    options = " or ".join(repr(const).replace(repr(WILDCARD)[1:-1], "…") for const in value.consts[:4])
    cause = f"it may be {options}, under a condition that could not be settled" if len(value.consts) > 1 else ""
    return (source or Source(at, UNSETTLED))._replace(cause=cause)


def _of_object(value: Value, at: ir.Site) -> Source:
    names = set()
    for referent in value.refs:
        if isinstance(referent, Library):
            names.add(referent.path[-1])
        elif isinstance(referent, Closure) or getattr(referent, "kind", None) in (Kind.INSTANCE, Kind.CLASS):
            names.add(name_of(referent))
        else:
            names.add(next((path[-1] for path in getattr(referent, "libraries", ())), ""))
    return Source(at, names.pop() if len(names) == 1 and "" not in names else UNSETTLED)


def is_settled(value: Given) -> bool:
    return all(source.value is not UNSETTLED for source in (value if isinstance(value, list) else [value]))
