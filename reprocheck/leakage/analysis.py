"""Runs the leakage analysis on a repository."""

from collections.abc import Callable, Collection, Iterator
from functools import cache, partial
from pathlib import Path

from reprocheck.engine.scenario import Scenario
from reprocheck.leakage.behaviours import BEHAVIOURS
from reprocheck.leakage.conclusions import (
    Survey,
    account,
    find_contaminations,
    find_leads,
    find_selections,
    one_per_passage,
)
from reprocheck.leakage.facts import Leakage, Read
from reprocheck.leakage.fields.tracer import FieldTracer
from reprocheck.leakage.scenarios import Budget, Explorer
from reprocheck.leakage.tracer import Tracer
from reprocheck.libraries.models import Models
from reprocheck.repo import Codebase


def load_models(folder: Path | None = None) -> Models:
    """A user's own are read afresh, since they may have changed."""
    return Models(BEHAVIOURS, folder) if folder else _bundled_models()


@cache
def _bundled_models() -> Models:
    return Models(BEHAVIOURS)


def explore(codebase: Codebase, start: Callable[[Scenario, int], Tracer], scope: Collection[str]) -> Explorer:
    """Interpret the repository's programs, those among the files in `scope` first."""
    explorer = Explorer(codebase, start, Budget())
    explorer.explore(scope)
    return explorer


def analyse(codebase: Codebase, models: Models, scope: Collection[str]) -> Leakage:
    return conclude(explore(codebase, partial(FieldTracer, codebase, models, without=frozenset()), scope))


def conclude(explorer: Explorer) -> Leakage:
    survey = Survey(explorer.codebase, explorer.done)
    selections = find_selections(survey)
    open_choices, sound_choices = account(survey, selections)
    return Leakage(
        selections=one_per_passage(selections),
        contaminations=find_contaminations(survey) + find_leads(survey),
        open_choices=tuple(open_choices),
        sound_choices=tuple(sound_choices),
        trains_without_test_set=survey.is_blind(),
        unfinished=tuple((entry, gap) for gap, entry in explorer.gaps.items()),
        steps=explorer.budget.in_all - explorer.steps_left,
        reads=tuple(dict.fromkeys(_reads(explorer))),
    )


def _reads(explorer: Explorer) -> Iterator[Read]:
    for run in explorer.done:
        if not run.scenario.open and not run.uncalled:
            tests = any(partition.role.is_held_out for partition in run.seen.scored)
            for path, at in run.seen.read.items():
                yield Read(path=path, at=at, entry=run.scenario.entry, trains=run.seen.trains, tests=tests)
