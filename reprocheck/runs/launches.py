"""Follows a program that only starts another. That one is interpreted for its recipe, and shows no leakage.

os.system(f"python train.py --lr {args.lr}")
"""

from collections.abc import Callable, Iterator
from functools import cached_property

from reprocheck.engine.scenario import Scenario
from reprocheck.leakage.scenarios import Interpretation
from reprocheck.records.run import Recipe
from reprocheck.repo import Codebase
from reprocheck.repo.commands import CommandReader
from reprocheck.runs.account import Account
from reprocheck.runs.notes import Notes
from reprocheck.runs.quantities import Resolver
from reprocheck.runs.recorder import Recorder

_STEPS_FOR_ONE = 60_000
_STEPS_IN_ALL = 150_000


class Launches:
    """`start` makes the recorder for a scenario, given its steps."""

    def __init__(self, codebase: Codebase, start: Callable[[Scenario, int], Recorder]) -> None:
        self._codebase = codebase
        self._start = start
        self._steps_left = _STEPS_IN_ALL

    def recipe(self, launcher: Scenario, notes: Notes) -> Recipe | None:
        """That of what it starts, if that trains. One that starts several commands, as a sweep does, has none."""
        started = list(dict.fromkeys(self._started(launcher, notes)))
        steps = min(_STEPS_FOR_ONE, self._steps_left)
        if len(started) != 1 or not steps:
            return None
        recorder = self._start(started[0], steps)
        recorder.run_program()
        self._steps_left -= steps - max(recorder.steps_left, 0)
        interpretation = Interpretation(started[0], recorder.seen, recorder.trail)
        recipe = Account(self._codebase, interpretation, recorder.notes).run(started[0]).recipe
        return recipe if recipe.trains or recipe.of("learning_rate") else None

    def _started(self, launcher: Scenario, notes: Notes) -> Iterator[Scenario]:
        resolver, folder = Resolver(launcher), launcher.command.folder if launcher.command else ""
        for made in notes.of("launches"):
            for command in self._reader.started_by(resolver.words(made.arguments.get("path")), made.at, folder):
                if (script := self._codebase.script_of(command)) and script in self._codebase.modules:
                    yield Scenario(script, command)

    @cached_property
    def _reader(self) -> CommandReader:
        return CommandReader(self._codebase.paths, self._codebase.text)
