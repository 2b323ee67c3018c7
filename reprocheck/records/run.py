"""What one documented command, or a program with its defaults, would do."""

from enum import StrEnum
from typing import Literal, TypeAlias

from pydantic import Field

from reprocheck.records.evidence import Location, Record

Scalar: TypeAlias = bool | int | float | str | None
ScoredOn: TypeAlias = Literal["test", "validation", "held-out", "train", "lost"]
ConstantUse: TypeAlias = Literal["variable", "parameter", "argument", "entry", "computed", "loop", "share", "unused"]

OPEN_CONFIG = "it may read a configuration whose path is not known"


class Provenance(StrEnum):
    """Where a value is written. A later one overrides an earlier one."""

    LIBRARY = "library"
    CODE = "code"
    DEFAULT = "default"
    CONFIG = "config"
    COMMAND = "command"


class Quantity(Record):
    """A named value. In a string, `…` stands for a part that is not known."""

    name: str
    value: Scalar | tuple[Scalar, ...] = None
    source: Provenance | None = None
    location: Location | None = None
    unknown: str | None = Field(default=None, description="Why the value is not known. Null when it is.")


class RunSetting(Quantity):
    """Its name has a dot for each level of a configuration."""

    is_read: bool | None = Field(default=None, description="Null when code that was not followed may read it.")


class RunConstant(Quantity):
    """A value in the code that has a hyper-parameter's name, a loop's count, or a share that is cut off by hand."""

    use: ConstantUse
    context: str = Field(default="", description="The function that uses it, and the call that it is given to.")


class Headline(Quantity):
    """One of the main facts of a recipe, such as `learning_rate`."""

    is_traced: bool = Field(default=True, description="False when only a name says what the value is for.")
    remark: str | None = Field(default=None, description="What qualifies the value, such as a factor that scales it.")


class Ingredient(Record):
    """A dataset, optimiser, loss term or other part of a recipe, where the code makes it."""

    part: str
    name: str
    location: Location
    is_sure: bool
    split: str | None = Field(default=None, description="The data that it is applied to, if that is known.")
    arguments: tuple[Quantity, ...] = ()


class Recipe(Record):
    trains: Location | None = Field(default=None, description="Where a model's weights first change.")
    scores: Location | None = Field(
        default=None, description="Where its predictions are first scored, on held-out data."
    )
    headlines: tuple[Headline, ...] = ()
    ingredients: tuple[Ingredient, ...] = ()

    def of(self, name: str) -> list[Headline]:
        """The known values of one headline."""
        return [headline for headline in self.headlines if headline.name == name and not headline.unknown]


class Definition(Record):
    name: str
    line: int
    is_sure: bool


class ReachedFile(Record):
    """What is not sure is used only under a condition that could not be settled."""

    path: str
    is_sure: bool
    definitions: tuple[Definition, ...] = ()


class RunChoice(Record):
    """A place that picks a best."""

    location: Location
    scored_on: ScoredOn
    effects: tuple[str, ...] = ()


class FileUse(Record):
    action: Literal["reads", "writes", "launches", "downloads"]
    path: str
    location: Location
    is_sure: bool
    shipped: str | None = Field(default=None, description="The file or folder of the repository that it is.")


class RunFailure(Record):
    """A place where the run would surely stop."""

    kind: str
    location: Location
    message: str


class Unknown(Record):
    location: Location | None
    reason: str


class Run(Record):
    """One documented command, or a program with its defaults, interpreted without being executed."""

    script: str
    command: str | None = Field(default=None, description="Null for a program that no command documents.")
    documented_at: Location | None = None
    owner: str = Field(default="authors", description="Whose code the script is.")
    launcher: tuple[Quantity, ...] = Field(default=(), description="The options of torchrun and the like.")
    settings: tuple[RunSetting, ...] = ()
    constants: tuple[RunConstant, ...] = ()
    reach: tuple[ReachedFile, ...] = ()
    recipe: Recipe = Field(default_factory=Recipe)
    choices: tuple[RunChoice, ...] = ()
    files: tuple[FileUse, ...] = ()
    failures: tuple[RunFailure, ...] = ()
    unknowns: tuple[Unknown, ...] = ()


class Start(Record):
    """Whether a documented command would start, as far as reading can tell."""

    command: str
    documented_at: Location | None
    outcome: Literal["clear", "stops", "not-followed"] = Field(description="`clear` if nothing was seen to stop it.")
    location: Location | None = Field(default=None, description="Where it would stop.")
    reason: str | None = None


class Explanation(Record):
    """What `reprocheck explain` writes."""

    runs: tuple[Run, ...]
