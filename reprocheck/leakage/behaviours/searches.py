"""Hyper-parameter searches that a library runs: what the objective returns or reports is a decision."""

from reprocheck.engine.heap import items_of
from reprocheck.engine.values import NONE, UNKNOWN, CallSite, Kind, Value, join_all
from reprocheck.leakage import choices, decisions, scores
from reprocheck.leakage.contents import contents
from reprocheck.leakage.facts import Effect
from reprocheck.leakage.provenance import Stage, TracedLoop, at_least, roles
from reprocheck.leakage.state import Tracker, behaviour
from reprocheck.libraries.behaviour import Use
from reprocheck.repo import ir


def _optimise(state: Tracker, objective: Value, at: ir.Site, loop: TracedLoop, *, needs_space: bool = False) -> None:
    judged = at_least(Stage.PREDICTION, contents(objective).origins)
    if objective.consts != (None,):
        choices.note(state, at, judged).effects.add(Effect.SETTING)
    if any(role.is_held_out for role in roles(judged)):
        decision = decisions.decide(state, at, judged, loop, "the search optimises that score")
        decision.needs_space = needs_space
        decisions.bring_about(state, [decision], Effect.SETTING, at)


@behaviour("search")
def _search(state: Tracker, use: Use) -> Value:
    objective, key = use.given("objective") or UNKNOWN, use.given("key") or NONE
    with state.looping(use.call.node) as loop:
        loop.grid, loop.target = True, next(iter(key.texts), "")
        result = state.call(objective, CallSite(use.call.node, loose=UNKNOWN)) if objective.refs else UNKNOWN
        if rows := use.given("data"):
            result = scores.measure(state, [rows], use.call.at)
        records = [held for held in result.objects if held.kind is Kind.MAPPING]
        if records:
            result = join_all(held.cells.get(loop.target, UNKNOWN) for held in records)
        for goal in items_of(result) or [result]:
            _optimise(
                state, goal, loop.returned_at or use.call.at, loop, needs_space="needs_space" in use.model.defaults
            )
    return UNKNOWN


@behaviour("search-report")
def _search_report(state: Tracker, use: Use) -> Value:
    """A trial reports its scores by name. Only the one that the search names is optimised."""
    reported = {key: value for held in use.call.first.objects for key, value in held.cells.items()} | {
        **use.call.keywords
    }
    for loop in state.loops:
        if loop.target is not None and (loop.target in reported or (not loop.target and len(reported) == 1)):
            _optimise(state, reported.get(loop.target) or next(iter(reported.values())), use.call.at, loop)
    return NONE
