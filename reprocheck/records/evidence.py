"""Places in a repository and passages of a paper."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

LONGEST_QUOTE = 600
# How a path begins when it is in the folder of a rerun's results, and not in the repository.
RERUN = "[results]/"


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, json_schema_serialization_defaults_required=True)


class Location(Record):
    """Lines of a file, counted from 1. In a notebook `cell` counts all cells, and the lines are within that cell."""

    path: str
    line: int = Field(ge=1)
    end_line: int = Field(ge=1)
    cell: int | None = None

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" if self.cell is None else f"{self.path}:cell {self.cell}:{self.line}"


class Citation(Location):
    """A place that bears on a claim."""

    code: str = Field(description="The first cited line, without its indentation.")


class Box(Record):
    """A rectangle on a page of the PDF, in points from the top left corner."""

    page: int = Field(ge=1)
    left: float
    top: float
    right: float
    bottom: float


class Quote(Record):
    """A sentence or table cell of the paper, with the page on which it starts, or a README's, with its location."""

    source: Literal["paper", "readme"] = "paper"
    page: int | None = None
    text: str = Field(max_length=LONGEST_QUOTE)
    boxes: tuple[Box, ...] = ()
    location: Location | None = None
    supplement: int | None = Field(default=None, description="The number of the supplement that it is in, if any.")


class Step(Record):
    """One step on the way from where data enters to where it decides something."""

    location: Location
    note: str
    code: str = Field(description="The first cited line, without its indentation.")
