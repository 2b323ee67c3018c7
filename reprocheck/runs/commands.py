"""What is known of a run from its command alone."""

import posixpath

from reprocheck.cues import spaced
from reprocheck.engine.scenario import Scenario
from reprocheck.engine.trail import Stop
from reprocheck.engine.values import WILDCARD
from reprocheck.records.run import Provenance, Quantity, Run, RunFailure, RunSetting, Unknown
from reprocheck.repo import Codebase
from reprocheck.repo.commands import Command
from reprocheck.repo.configs import scalar
from reprocheck.repo.ownership import Owner
from reprocheck.runs.names import CUES
from reprocheck.runs.quantities import shown


def unfollowed(codebase: Codebase, script: str, command: Command | None, reason: str | None = None) -> Run:
    """A run of which nothing was interpreted, for this `reason`."""
    unknowns = (Unknown(location=None, reason=reason),) if reason else ()
    owner = codebase.ownership.of(script) if script in codebase.paths.files else Owner.AUTHORS
    if not command:
        return Run(script=script, owner=owner, unknowns=unknowns)
    launcher = (
        Quantity(name=name, value=shown(scalar(value)), source=Provenance.COMMAND, location=at.location())
        for name, value, at in command.launcher
    )
    return Run(
        script=str(shown(script)),
        command=command.text.encode(errors="replace").decode(),
        documented_at=command.at.location(),
        owner=owner,
        launcher=tuple(launcher),
        settings=options_of(Scenario(script, command)) if reason else (),
        unknowns=unknowns,
    )


def without_program(codebase: Codebase, command: Command) -> Run:
    """For a command whose script is absent, or is not parsed."""
    if script := codebase.script_of(command):
        return unfollowed(codebase, script, command, f"{script} is not Python or R that could be read")
    run = unfollowed(codebase, command.script, command, "the repository has no such script")
    if WILDCARD in command.script or "-m" in command.program or _may_be_elsewhere(codebase, command):
        return run
    failure = RunFailure(kind=Stop.ABSENT_FILE, location=command.at.location(), message=f"there is no `{run.script}`")
    return run.model_copy(update={"failures": (failure,), "unknowns": ()})


def _may_be_elsewhere(codebase: Codebase, command: Command) -> bool:
    """Whether a script may be a mere mention, the reader's own, a download, or part of another project."""
    script, paths = command.script, codebase.paths
    folders = (posixpath.dirname(posixpath.normpath(script)), posixpath.normpath(command.folder).strip("."))
    is_foreign = any(folder and not paths.has(folder, command.at.path) for folder in folders)
    links = (word for word in codebase.text(command.at.path).split() if "://" in word)
    is_downloaded = any(link.endswith(f"/{posixpath.basename(script)}") for link in links)
    is_mention = script.endswith(".py") and len(command.program) < 2 and not command.arguments
    return is_foreign or is_mention or is_downloaded or CUES.has("placeholder", spaced(script))


def options_of(scenario: Scenario) -> tuple[RunSetting, ...]:
    """A command's options as settings, with the values that it writes."""
    settings = []
    for option in (option for option in scenario.options if option.name):
        values = tuple(shown(scalar(word.text)) for word in option.words) or (True,)
        is_open = any(WILDCARD in word.text for word in option.words)
        setting = RunSetting(
            name=option.identifier,
            value=None if is_open else values if len(values) > 1 else values[0],
            source=Provenance.COMMAND,
            location=(option.words[0] if option.words else option).at.location(),
            unknown="it is left for the reader to fill in" if is_open else None,
        )
        settings.append(setting)
    return tuple(settings)
