"""Says of each documented command whether anything was seen to stop it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from reprocheck.engine.trail import Stop
from reprocheck.inventory.gap import Gap, Need
from reprocheck.inventory.modules import absence_of
from reprocheck.inventory.reach import Reach
from reprocheck.records.run import Run, Start
from reprocheck.repo import ir
from reprocheck.repo.commands import Command

_ABSENCES = (Stop.ABSENT_MODULE, Stop.ABSENT_FILE)


def starts(reach: Reach, modules: Sequence[Gap], files: Sequence[Gap]) -> Iterator[Start]:
    """An absence stops a command only if it is among these gaps, and so has no excuse. Any other is not followed."""
    for run, command in reach.documented:
        start = partial(Start, command=run.command or "", documented_at=run.documented_at)
        unknowns = (unknown.reason for unknown in run.unknowns if not unknown.location)
        if detour := reach.detours.before(command.at):
            yield start(outcome="not-followed", reason=detour)
        elif stop := next(_stops(reach, run, command, modules, files), None):
            yield start(outcome="stops", location=stop[0].location(), reason=stop[1])
        elif reason := next(chain(unknowns, _possible_stops(reach, run, command, modules, files)), None):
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


def _possible_stops(
    reach: Reach, run: Run, command: Command, modules: Sequence[Gap], files: Sequence[Gap]
) -> Iterator[str]:
    """What the command needs and we do not have, though it may be had elsewhere. Not all of it is among the gaps."""
    doubts = {at: gap.doubt for gap in modules for at in (gap.at, *gap.others)}
    for module in map(reach.codebase.modules.__getitem__, reach.files_of(run, command)):
        for node in (node for node in module.body if isinstance(node, ir.Import)):
            if absence := absence_of(reach, module, node):
                doubt = doubts.get(node.at) or "it may come from elsewhere"
                yield f"{node.at.location()} imports `{absence.name}`, which is not in the repository; {doubt}"
    for gap in (gap for gap in (*modules, *files) if gap.doubt and gap.need == Need.of(command)):
        if gap.name in command.text or not (gap.at and gap.at.path == command.at.path):
            yield f"there is no `{gap.name}`; {gap.doubt}"
