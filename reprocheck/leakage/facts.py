"""What the flow analysis hands to the rules."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from reprocheck.records import Confidence, NotChecked
from reprocheck.records.run import RunChoice
from reprocheck.repo import ir


class Split(Enum):
    """What the data behind a selection is to the paper."""

    TEST = auto()
    PUBLISHED_VALIDATION = auto()


class Effect(IntEnum):
    """What a selection does, strongest first."""

    THRESHOLD = auto()
    SETTING = auto()
    CHECKPOINT = auto()
    STOP = auto()
    SCHEDULE = auto()
    REPORT = auto()


class Exposure(Enum):
    """How test rows take part in building the model."""

    TRAINING = auto()
    RESAMPLING = auto()
    FEATURE_SELECTION = auto()
    TUNING = auto()
    PREPROCESSING = auto()
    SHARED_GROUP = auto()
    FUTURE = auto()
    LABELS = auto()


class Reach(IntEnum):
    """How a fact comes about, most direct first.

    A stop is `DORMANT` when it waits for longer than training lasts. A checkpoint is `PASSED_OVER` when another is
    evaluated. A best score is a `SIDE_FIGURE` beside the one that validation chose, and a tuner with no search space
    leaves a score `UNSEARCHED`.
    """

    SHIPPED = auto()
    IMPORTED = auto()
    DORMANT = auto()
    PASSED_OVER = auto()
    SIDE_FIGURE = auto()
    UNSEARCHED = auto()
    OPTIONAL = auto()
    UNCALLED = auto()


@dataclass(frozen=True, kw_only=True)
class Fact:
    """`entries` are the programs in which it happens. `doubt` says why confidence is not high.

    It `is_fallback` when its condition is met at run time, and not by a setting.
    """

    at: ir.Site
    trace: tuple[tuple[ir.Site, str], ...]
    reach: Reach
    confidence: Confidence
    doubt: str | None
    condition: str | None
    entries: frozenset[str]
    is_fallback: bool


@dataclass(frozen=True, kw_only=True)
class Selection(Fact):
    """Held-out scores choose among epochs, settings or thresholds. `effect` is the strongest that the choice has."""

    split: Split
    effect: Effect


@dataclass(frozen=True, kw_only=True)
class OpenChoice(Fact):
    """A best is picked, and either its score `is_lost`, or it is of test data and the effect is not known."""

    effect: Effect
    is_lost: bool


@dataclass(frozen=True, kw_only=True)
class Contamination(Fact):
    exposure: Exposure


@dataclass(frozen=True, kw_only=True)
class Read:
    """A program opens a path, as shipped. It `trains` a model, and `tests` one on held-out data, or it does not."""

    path: str
    at: ir.Site
    entry: str
    trains: bool
    tests: bool


@dataclass(frozen=True)
class Leakage:
    """`unfinished` lists what was cut short or left unread. Those, and the sound choices, come with their programs.

    It `trains_without_test_set` when a model is trained, and we could not tell that any held-out data is scored.
    """

    selections: tuple[Selection, ...] = ()
    contaminations: tuple[Contamination, ...] = ()
    open_choices: tuple[OpenChoice, ...] = ()
    sound_choices: tuple[tuple[str, RunChoice], ...] = ()
    trains_without_test_set: bool = False
    unfinished: tuple[tuple[str, NotChecked], ...] = ()
    steps: int = 0
    reads: tuple[Read, ...] = ()

    @property
    def unsettled(self) -> list[Fact]:
        """The choices that the shipped settings make, and that we could neither clear nor confirm."""
        doubtful = (one for one in self.selections if one.confidence is Confidence.LOW)
        return [*(one for one in doubtful if one.reach is Reach.SHIPPED or one.is_fallback), *self.open_choices]
