"""The second reader's commands, with their arguments and help. Like the others, they import their work when run."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reprocheck.cli.options import WorkspaceFolder

if TYPE_CHECKING:
    from collections.abc import Callable

    from reprocheck.reading.operations import SecondReader
    from reprocheck.records.evidence import Record

reader = typer.Typer(help="Let your AI agent read the papers, with commands that print JSON.", no_args_is_help=True)

PaperId = Annotated[str, typer.Argument(help="A paper's id.")]
Offset = Annotated[int, typer.Option(help="The last reply's next_offset.")]
SupplementNumber = Annotated[int | None, typer.Option(help="This supplement, in place of the paper.")]
Terms = Annotated[list[str], typer.Argument(help="Plain text. Any one of them is enough.")]
Under = Annotated[str, typer.Option(metavar="PATH", help="Only this folder or file.")]


class Part(StrEnum):
    FINDINGS = "findings"
    RUNS = "runs"
    EXPERIMENTS = "experiments"


def _show(workspace: Path, operation: "Callable[[SecondReader], Record]") -> None:
    from reprocheck.cli import readings

    readings.show(workspace, operation)


@reader.command()
def papers(workspace: WorkspaceFolder, offset: Offset = 0) -> None:
    """List the queue, with how far each paper has been read."""
    _show(workspace, lambda reading: reading.papers(offset))


@reader.command()
def targets(workspace: WorkspaceFolder, paper: PaperId, offset: Offset = 0) -> None:
    """Give a paper's outline, and the targets to answer."""
    _show(workspace, lambda reading: reading.targets(paper, offset))


@reader.command()
def points(
    workspace: WorkspaceFolder,
    paper: PaperId,
    target: Annotated[str, typer.Argument(help="A target's id.")],
    offset: Offset = 0,
) -> None:
    """List every point of one target."""
    _show(workspace, lambda reading: reading.points(paper, target, offset))


@reader.command()
def audit(
    workspace: WorkspaceFolder,
    paper: PaperId,
    part: Annotated[Part, typer.Option(help="The findings come with the leads and proposals.")] = Part.FINDINGS,
    offset: Offset = 0,
) -> None:
    """Give the audit's findings, runs or experiments."""
    _show(workspace, lambda reading: reading.audit(paper, part.value, offset))


@reader.command()
def text(
    workspace: WorkspaceFolder,
    paper: PaperId,
    pages: Annotated[str | None, typer.Option(help="Such as 3, 3-5 or 3,7.")] = None,
    section: Annotated[str | None, typer.Option(metavar="WORDS", help="Words of its title.")] = None,
    supplement: SupplementNumber = None,
    raw: Annotated[bool, typer.Option("--raw", help="As it is printed, with the text of equations.")] = False,
    offset: Offset = 0,
) -> None:
    """Read the paper's sentences and tables."""
    _show(workspace, lambda reading: reading.text(paper, pages, section, supplement, raw, offset))


@reader.command()
def images(
    workspace: WorkspaceFolder,
    paper: PaperId,
    pages: Annotated[str, typer.Argument(help="Up to four, such as 3, 3-5 or 3,7.")],
    supplement: SupplementNumber = None,
) -> None:
    """Draw pages as PNG files in a new temporary folder."""
    from reprocheck.cli import readings

    _show(workspace, lambda reading: readings.saved(reading.images(paper, pages, supplement)))


@reader.command()
def search_paper(workspace: WorkspaceFolder, paper: PaperId, terms: Terms, offset: Offset = 0) -> None:
    """Search the paper and its supplements."""
    _show(workspace, lambda reading: reading.search_paper(paper, terms, offset))


@reader.command()
def files(workspace: WorkspaceFolder, paper: PaperId, under: Under = "", offset: Offset = 0) -> None:
    """List the files of the pinned code."""
    _show(workspace, lambda reading: reading.files(paper, under, offset))


@reader.command()
def code(
    workspace: WorkspaceFolder,
    paper: PaperId,
    paths: Annotated[list[str], typer.Argument(help="Each is PATH, PATH:FIRST-LAST or 'PATH:cell N'.")],
    offset: Offset = 0,
) -> None:
    """Read files of the pinned code."""
    _show(workspace, lambda reading: reading.code(paper, paths, offset))


@reader.command()
def search_code(
    workspace: WorkspaceFolder,
    paper: PaperId,
    terms: Terms,
    under: Under = "",
    data: Annotated[bool, typer.Option("--data", help="Search data files and logs too.")] = False,
    offset: Offset = 0,
) -> None:
    """Search the pinned code, configuration and documents."""
    _show(workspace, lambda reading: reading.search_code(paper, terms, under, data, offset))


@reader.command()
def submit(
    workspace: WorkspaceFolder,
    paper: PaperId,
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="JSON as the skill shows it, or - for standard input.")],
    agent: Annotated[str, typer.Option(metavar="NAME", help="The agent's name, which is stored with what it sends.")],
) -> None:
    """Put answers and proposals through the evidence gate."""
    from reprocheck.cli import readings

    _show(workspace, lambda reading: reading.submit(paper, agent, readings.submission_in(file)))


@reader.command()
def status(workspace: WorkspaceFolder, paper: PaperId, offset: Offset = 0) -> None:
    """Say whether a reading is complete, and what was refused."""
    _show(workspace, lambda reading: reading.status(paper, offset))


@reader.command()
def skill(
    install: Annotated[Path | None, typer.Option(metavar="DIR", help="Your agent's folder of skills.")] = None,
) -> None:
    """Print the reading procedure, or install it as a skill."""
    from reprocheck.cli import console
    from reprocheck.reading import procedure

    console.show(str(procedure.install(install)) if install else procedure.skill().rstrip())
