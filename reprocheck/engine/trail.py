"""What the engine notes of one interpretation: where it went, where it would fail, and what it could not follow."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum

from reprocheck.engine.sources import Term
from reprocheck.engine.values import MOST_DEFINITIONS, MOST_OBJECTS
from reprocheck.repo import ir

DEEPEST_CALLS = 40
MOST_GUESSES = 3


class Cap(Enum):
    """The limits within one interpretation, each with what it cuts."""

    CALLEES = "the call may mean many functions, and not all of them were followed"
    REFERENTS = f"the value may be more than {MOST_OBJECTS} objects or {MOST_DEFINITIONS} functions, and some were lost"
    FRAMES = f"calls are nested more than {DEEPEST_CALLS} deep, and this one was not followed"
    GUESSES = f"the name is not known, and only {MOST_GUESSES} of the definitions that it may mean were followed"
    REGISTRY = (
        f"it registers more than {MOST_DEFINITIONS} definitions, and the rest only when their names are looked up"
    )
    RECURSION = "the call is recursive, and was followed only for its first levels"

    @property
    def leaves_code_unread(self) -> bool:
        return self in (Cap.CALLEES, Cap.FRAMES, Cap.GUESSES)


class Stop(StrEnum):
    """The ways in which a program surely stops."""

    ABSENT_MODULE = "absent-module"
    ABSENT_NAME = "absent-name"
    ABSENT_FILE = "absent-file"
    REFUSED_OPTION = "refused-option"
    BAD_CALL = "bad-call"
    SYNTAX_ERROR = "syntax-error"
    RAISES = "raises"


@dataclass
class Trail:
    """`reached` holds each file, class and function that was used, with whether it surely was.

    `path` is the path condition, and `environment` the variables that were read.
    `wants_config` holds the suffixes of a configuration whose path is not known.
    `unread_configs` are the shipped ones that were asked for, and could not be read.
    """

    reached: dict[str | ir.Function | ir.Class, bool] = field(default_factory=dict)
    path: set[Term] = field(default_factory=set)
    environment: set[str] = field(default_factory=set)
    failures: dict[tuple[Stop, ir.Site], str] = field(default_factory=dict)
    cuts: dict[tuple[Cap, ir.Site], None] = field(default_factory=dict)
    pruned_by_setting: bool = False
    wants_config: tuple[str, ...] = ()
    unread_configs: dict[str, None] = field(default_factory=dict)
    cut_short: str | None = None
