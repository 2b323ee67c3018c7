"""Says of each documented command whether anything was seen to stop it."""

from collections.abc import Iterator, Sequence
from functools import partial

from reprocheck.engine.trail import Stop
from reprocheck.inventory.gap import Gap
from reprocheck.inventory.reach import Reach
from reprocheck.records.run import Run, Start
from reprocheck.repo import ir
from reprocheck.repo.commands import Command

_ABSENCES = (Stop.ABSENT_MODULE, Stop.ABSENT_FILE)


def starts(reach: Reach, modules: Sequence[Gap], files: Sequence[Gap]) -> Iterator[Start]:
    """An absence stops a command only if it is among these gaps, and so has no excuse."""
    for run, command in reach.documented:
        start = partial(Start, command=run.command or "", documented_at=run.documented_at)
        if stop := next(_stops(reach, run, command, modules, files), None):
            yield start(outcome="stops", location=stop[0].location(), reason=stop[1])
        elif reason := next((unknown.reason for unknown in run.unknowns if not unknown.location), None):
            yield start(outcome="not-followed", reason=reason)
        elif run.failures:
            yield start(outcome="not-followed", reason=f"{run.failures[0].message}, unless the reader adds it")
        else:
            yield start(outcome="clear")


def _stops(
    reach: Reach, run: Run, command: Command, modules: Sequence[Gap], files: Sequence[Gap]
) -> Iterator[tuple[ir.Site, str]]:
    absent = {at: gap for gap in (*modules, *files) if not gap.doubt for at in (gap.at, *gap.others) if at}
    lines = {(at.path, at.line) for at in absent}
    for failure in run.failures:
        at = ir.Site.of(failure.location)
        if failure.kind not in _ABSENCES or (at.path, at.line) in lines:
            yield at, failure.message
    for at in (at._replace(end_line=at.line) for at in (command.at, *command.sites)):
        if (gap := absent.get(at)) and gap.name in command.text:
            yield at, f"there is no `{gap.name}`"
    needed = set(reach.files_of(run, command)) if modules else set()
    for gap in (gap for gap in modules if gap.need and not gap.doubt and gap.at and gap.at.path in needed):
        if gap.at and any(node.at == gap.at for node in reach.codebase.modules[gap.at.path].body):
            yield gap.at, f"there is no `{gap.name}`"
