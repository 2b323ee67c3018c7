"""The exit codes, and the options that several commands share or that take one of a few words."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from reprocheck.publish.formats import Format

FAILED = 1
UNUSABLE_INPUT = 2


class Grade(StrEnum):
    S = "S"
    A = "A"
    B = "B"
    C = "C"
    D = "D"


class MarkName(StrEnum):
    RETRACTION = "retraction-level-risk"
    FABRICATION = "suspected-fabrication"


FormatOption = Annotated[
    Format | None, typer.Option("--format", case_sensitive=False, help="Text, unless --output's name says otherwise.")
]
Subdir = Annotated[str | None, typer.Option(metavar="DIR", help="The paper's folder, in a repository of several.")]
Results = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The outputs of a rerun, to set against the paper's numbers.")
]
FailOn = Annotated[
    Grade | None,
    typer.Option(case_sensitive=False, metavar="TIER", help="Exit with 1 on a finding of this tier (S to D) or worse."),
]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write it to a file.")]
Select = Annotated[list[str] | None, typer.Option(metavar="RULE", help="Run only this rule or family. Repeatable.")]
Ignore = Annotated[list[str] | None, typer.Option(metavar="RULE", help="Skip this rule or family. Repeatable.")]
Rules = Annotated[Path | None, typer.Option(metavar="DIR", help="Your own library models and Semgrep packs.")]
Offline = Annotated[bool, typer.Option("--offline", help="Open no connection.")]
WorkspaceFolder = Annotated[Path, typer.Argument(metavar="WORKSPACE", help="The folder that `batch` wrote.")]
