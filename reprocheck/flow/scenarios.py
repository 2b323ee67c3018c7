"""Decides which ways of running a repository to interpret, and keeps them within a budget."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from reprocheck.flow import vocabulary
from reprocheck.flow.interpreter import Interpreter
from reprocheck.flow.models import Models
from reprocheck.flow.observations import Observations, Pivot
from reprocheck.flow.provenance import Role
from reprocheck.flow.run import Scenario
from reprocheck.records import NotChecked
from reprocheck.repo import Codebase, ir
from reprocheck.repo.commands import Command
from reprocheck.repo.configs import scalar
from reprocheck.repo.entries import Entry, is_unit_test
from reprocheck.repo.paths import closeness

_FEWEST_COMMANDS = 4
_STEPS_FOR_MORE_COMMANDS = 40_000
_MOST_CONFIGS = 4
_MOST_FORKS = 3
_NAMED = (ir.Name, ir.Attribute, ir.Parameter)


@dataclass(frozen=True)
class Budget:
    """In steps, which are statements and calls, so that results do not depend on the machine."""

    per_run: int = 250_000
    in_all: int = 2_000_000


@dataclass(frozen=True)
class Interpretation:
    scenario: Scenario
    seen: Observations
    uncalled: bool = False


class Explorer:
    def __init__(self, codebase: Codebase, models: Models, budget: Budget) -> None:
        self.codebase = codebase
        self.models = models
        self.budget = budget
        self.steps_left = budget.in_all
        self.done: list[Interpretation] = []
        self.unfinished: dict[str, NotChecked] = {}

    def explore(self, entries: list[Entry], files: list[str]) -> None:
        """Every program as shipped comes first, so that a spent budget costs only the variations."""
        firsts = [self._run(Scenario(entry.path, next(iter(entry.commands), None))) for entry in entries]
        for entry, first in zip(entries, firsts, strict=True):
            self._vary(entry, first)
        self._run_uncalled(files)

    def _vary(self, entry: Entry, first: Interpretation) -> None:
        opened = self._open(first)
        if not any(run.seen.wants_config or _scores_held_out(run) for run in (first, *opened)):
            return
        shipped = [first]
        affordable = self.steps_left - _STEPS_FOR_MORE_COMMANDS
        commands: list[Command | None] = [*_distinct(entry.commands)[1:]]
        commands[1:1] = [None] if entry.commands and entry.commands[0].arguments else []
        for command in commands:
            if len(shipped) < _FEWEST_COMMANDS or self.steps_left > affordable:
                shipped.append(self._run(Scenario(entry.path, command)))
        for run in [run for run in shipped if run.seen.wants_config][:1]:
            configs = self._configs(entry.path, run.seen.wants_config)
            shipped += [self._run(replace(run.scenario, config=config)) for config in configs]
        richest = max(shipped, key=lambda run: len(run.seen.decisions))
        if richest.scenario.config:
            opened = self._open(richest)
        for run in (richest, *opened):
            for pivot in list(_pivots(run.seen))[:_MOST_FORKS]:
                self._run(replace(run.scenario, assumption=pivot))

    def _open(self, run: Interpretation) -> list[Interpretation]:
        return [self._run(replace(run.scenario, open=True))] if run.seen.pruned_by_setting else []

    def _configs(self, entry: str, suffixes: tuple[str, ...]) -> list[str]:
        """Shipped configuration files that differ in what they say about splits."""
        paths = (
            path
            for path in self.codebase.snapshot.files
            if path.endswith(suffixes) and not re.search("(^|/)[._]", path)
        )
        kinds: dict[frozenset[tuple[str, Role]], str] = {}
        for path in sorted(paths, key=lambda path: -closeness(path, entry)):
            if vocabulary.says(path, "config_folders") or not path.endswith((".py", ".json")):
                kinds.setdefault(_splits_named(self.codebase.text(path)), path)
        return [kinds[kind] for kind in sorted(kinds, key=len, reverse=True)[:_MOST_CONFIGS]]

    def _start(self, scenario: Scenario) -> Interpreter:
        return Interpreter(self.codebase, self.models, scenario, min(self.budget.per_run, self.steps_left))

    def _run(self, scenario: Scenario) -> Interpretation:
        interpreter = self._start(scenario)
        interpreter.run_program()
        return self._finish(interpreter, Interpretation(scenario, interpreter.seen))

    def _finish(self, interpreter: Interpreter, result: Interpretation) -> Interpretation:
        self.steps_left -= min(self.budget.per_run, self.steps_left) - max(interpreter.steps_left, 0)
        self.done.append(result)
        if reason := result.seen.cut_short:
            entry = result.scenario.entry
            what = f"{entry} under settings that nothing shipped uses" if result.scenario.open else entry
            self.unfinished.setdefault(entry, NotChecked(what=what, reason=reason))
        return result

    def _run_uncalled(self, files: list[str]) -> None:
        called = {function for run in self.done for function in run.seen.called}
        for path in files:
            module = self.codebase.modules[path]
            roots = [root for root in module.functions if root[1] not in called and _may_decide(root[1])]
            if roots and not is_unit_test(module):
                interpreter = self._start(Scenario(path))
                interpreter.run_uncalled(roots)
                self._finish(interpreter, Interpretation(interpreter.scenario, interpreter.seen, uncalled=True))


def _scores_held_out(run: Interpretation) -> bool:
    return any(part.role.is_held_out for part in run.seen.traces) or bool(run.seen.written or run.seen.written_windows)


def _distinct(commands: tuple[Command, ...]) -> list[Command]:
    """One command of each kind. Those that differ only in their numbers take the same paths through the code."""

    def kind(command: Command) -> tuple[object, ...]:
        values = (scalar(word.partition("=")[2] or word) for word in command.arguments)
        return tuple(bool(value) if isinstance(value, int | float) else value for value in values)

    kinds = {kind(command): command for command in reversed(commands)}
    ordered = [command for command in commands if command in kinds.values()]
    # When there are too many to run, a command that uses a new option tells more than one with a new value.
    options: set[str] = set()
    novel: list[Command] = []
    for command in ordered:
        used = {
            word.partition("=")[0]
            for word in command.arguments
            if word.startswith("-") or vocabulary.role_of_text(word)
        }
        if not used <= options or not novel:
            novel.append(command)
        options |= used
    return list(dict.fromkeys(novel + ordered))


def _splits_named(text: str) -> frozenset[tuple[str, Role]]:
    settings = (line.replace("=", ":").partition(":") for line in text.split("\n")[:2000])
    named = ((key.strip(), vocabulary.role_of_text(value.strip(" ,'\""))) for key, _, value in settings)
    return frozenset((key, role) for key, role in named if role)


def _pivots(seen: Observations) -> Iterator[Pivot]:
    """The undecided conditions that bear on what some decision is scored on."""
    deciding = {
        source
        for decision in seen.decisions.values()
        for score in decision.scores
        for source in score.partition.lineage()
    }
    return (pivot for pivot in seen.pivots.values() if not deciding.isdisjoint(pivot.partitions))


def _may_decide(function: ir.Function) -> bool:
    """Whether a function speaks of test data at all: nothing else could tell an uncalled one which data it has."""
    for node in ir.walk((function,)):
        if type(node) is ir.Const:
            if type(node.value) is str and vocabulary.role_of_text(node.value) is Role.TEST:
                return True
        elif isinstance(node, _NAMED) and _names_test_data(node.name):
            return True
    return False


@lru_cache(maxsize=1 << 16)
def _names_test_data(name: str) -> bool:
    return vocabulary.role_of_name(name) is Role.TEST or name.endswith("split")
