"""States a fact once for each place, however many interpretations saw it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from reprocheck.engine.state import PathCondition
from reprocheck.leakage.conclusions.standing import Doubt, Survey, grave_doubt, has_training_set
from reprocheck.leakage.facts import Fact, Reach, Selection
from reprocheck.leakage.heuristics import vocabulary
from reprocheck.leakage.provenance import Trace
from reprocheck.leakage.scenarios import Interpretation
from reprocheck.records import Confidence
from reprocheck.repo import Codebase, ir

# Comparisons that are this near each other are one passage.
PASSAGE_LINES = 8

_ORACLE = grave_doubt("the code calls this an oracle, so it may be presented only as a bound")

_F = TypeVar("_F", bound=Fact)


def state(
    survey: Survey, run: Interpretation, at: ir.Site, trace: Trace, doubt: Doubt, conditions: tuple[PathCondition, ...]
) -> Fact:
    scenario = run.scenario
    reach = Reach.OPTIONAL if scenario.open or scenario.case else Reach.SHIPPED
    doubt = _ORACLE if _is_in_oracle(survey.codebase, at) else doubt
    confidence = doubt.confidence
    if run.uncalled:
        # A whole training routine is a program that was switched off. A lone helper may never have been used.
        is_live = has_training_set(run) or _is_called_by_name(survey.codebase, at)
        reach, confidence = Reach.UNCALLED, confidence if is_live else Confidence.LOW
    elif reach is Reach.SHIPPED and survey.is_only_imported(scenario.entry):
        reach = Reach.IMPORTED
    assumed = [scenario.case.text] if scenario.case else []
    departures = [met for met in conditions if not met.shipped]
    texts = [*assumed, *(met.text for met in departures or conditions[-1:])]
    return Fact(
        at=at,
        trace=tuple((step.at, step.note) for step in trace.steps()),
        reach=reach,
        confidence=confidence,
        doubt=doubt.reason,
        condition=" and ".join(dict.fromkeys(texts)) or None,
        entries=frozenset([scenario.entry]),
        is_fallback=bool(scenario.case and isinstance(scenario.case.key, ir.Condition)),
    )


def _is_in_oracle(codebase: Codebase, at: ir.Site) -> bool:
    module = codebase.modules.get(at.path)
    around = (
        f"{owner.name if owner else ''} {function.name}"
        for owner, function in (module.functions if module else ())
        if function.at.spans(at)
    )
    return any(vocabulary.says(name, "oracles") for name in (at.path.rpartition("/")[2], *around))


def _is_called_by_name(codebase: Codebase, at: ir.Site) -> bool:
    """Whether any code calls something with the name of the function around a site, in a way that we missed."""
    earlier = [function for _, function in codebase.modules[at.path].functions if function.at.order() <= at.order()]
    calls = (node for module in codebase.modules.values() for node in module.nodes if isinstance(node, ir.Call))
    return bool(earlier) and any(ir.dotted(call.callee).rpartition(".")[2] == earlier[-1].name for call in calls)


def strength(fact: Fact) -> tuple[object, ...]:
    """Sorts the surest and most direct first."""
    split, effect = (fact.split.value, fact.effect) if isinstance(fact, Selection) else (0, 0)
    return fact.confidence is Confidence.LOW, fact.reach, split, fact.confidence.rank, effect


def one_per_place(facts: Iterable[_F]) -> list[_F]:
    places: dict[tuple[str, int, int], list[_F]] = {}
    for fact in facts:
        places.setdefault(fact.at.order(), []).append(fact)
    return [_merged(places[place]) for place in sorted(places)]


def _merged(facts: list[_F]) -> _F:
    """The strongest, with the condition that a run under open settings showed it to depend on."""
    best = min(facts, key=strength)
    alike = [fact for fact in facts if strength(fact)[0] == strength(best)[0]]
    shown = {fact.condition for fact in alike if fact.reach is Reach.OPTIONAL and not fact.is_fallback}
    condition = best.condition or (shown.pop() if len(shown) == 1 else None)
    return replace(best, condition=condition, entries=frozenset(entry for fact in alike for entry in fact.entries))
