"""The decisions that are made on data that results are reported on."""

from dataclasses import replace

from reprocheck.leakage.conclusions import shapes
from reprocheck.leakage.conclusions.objections import objection
from reprocheck.leakage.conclusions.standing import SURE, Survey, some_doubt
from reprocheck.leakage.conclusions.statement import PASSAGE_LINES, one_per_place, state, strength
from reprocheck.leakage.conclusions.sweeps import find_sweeps, ships_search_space
from reprocheck.leakage.facts import Effect, Reach, Selection
from reprocheck.leakage.marks import Decision
from reprocheck.leakage.provenance import Role, roles
from reprocheck.leakage.scenarios import Interpretation
from reprocheck.records import Confidence
from reprocheck.repo import ir

_SUPERSEDED = some_doubt("the best weights are saved, but the program's last score is of other weights")
_NOTES = {
    Effect.THRESHOLD: "the chosen threshold, or its score, is used here",
    Effect.SETTING: "the chosen setting, or its score, is used here",
    Effect.CHECKPOINT: "the outcome decides which weights are kept",
    Effect.STOP: "the outcome ends training",
    Effect.SCHEDULE: "the outcome changes the learning rate",
    Effect.REPORT: "the chosen result is reported",
}


def find_selections(survey: Survey) -> tuple[Selection, ...]:
    """One for each place."""
    found = (_selection(survey, run, decision) for run in survey.runs for decision in run.seen.decisions.values())
    selections = one_per_place([*filter(None, found), *find_sweeps(survey)])
    return tuple(_as_echo(one) if _echoes(one, selections) else one for one in selections)


def _echoes(selection: Selection, others: list[Selection]) -> bool:
    """Whether only an unused setting brings it the test rows that the same program chooses on in another file.

    Opening every setting at once pairs one task's data with another task's loop, as no real run would.
    """
    shipped = (other for other in others if other.reach is Reach.SHIPPED and other.confidence is not Confidence.LOW)
    same = (other for other in shipped if other.trace[0] == selection.trace[0] and other.entries & selection.entries)
    is_optional = selection.reach is Reach.OPTIONAL and selection.confidence is not Confidence.LOW
    return is_optional and any(other.at.path != selection.at.path for other in same)


def _as_echo(selection: Selection) -> Selection:
    doubt = "the program chooses on these rows elsewhere, and they may never come this way"
    return replace(selection, confidence=Confidence.LOW, doubt=doubt, is_fallback=False)


def _selection(survey: Survey, run: Interpretation, decision: Decision) -> Selection | None:
    describes_a_spread = decision.summarises and decision.loop.averaged and set(decision.effects) == {Effect.REPORT}
    is_only_shown = decision.is_target and set(decision.effects) == {Effect.REPORT}
    standings = (
        (score, survey.standing(run, score.partition, in_folds=decision.in_folds)) for score in decision.scores
    )
    judged = [(score, standing) for score, standing in standings if standing]
    if not judged or not decision.effects or describes_a_spread or decision.is_mask or is_only_shown:
        return None
    if shapes.is_range(survey.codebase, decision.at):
        return None
    if any(score.role is Role.VALIDATION for score in decision.scores if score not in dict(judged)):
        # A table of several splits' scores, whose column we could not follow, is nearly always read by validation.
        return None
    # Where a registry hides which loader runs, rows that a shipped setting asks for are the surest to be the ones.
    judged.sort(key=lambda one: next(one[0].trace.steps()).at.path in survey.codebase.modules)
    score, (split, doubt) = min(judged, key=lambda one: (one[1].split.value, one[1].doubt.confidence.rank))
    is_mixed = len(judged) < len(decision.scores) or any(standing.split is not split for _, standing in judged)
    doubt = objection(survey, run, decision, score, is_mixed=is_mixed) or doubt
    seen, where = min(decision.effects.items())
    effect = _named_effect(decision, seen)
    trace = score.trace.then(decision.handed.at, "the score is handed on") if decision.handed else score.trace
    trace = trace.then(decision.at, decision.note).then(where, _NOTES[effect])
    at = decision.handed.at if decision.handed and decision.acted_on else decision.at
    is_superseded = decision.superseded and not decision.reloaded and set(decision.effects) == {Effect.CHECKPOINT}
    doubt = _SUPERSEDED if is_superseded and doubt is SURE else doubt
    fact = state(survey, run, at, trace, doubt, decision.conditions)
    detours = {
        Reach.PASSED_OVER: is_superseded and _evaluates_other_file(survey, run, decision),
        Reach.DORMANT: set(decision.effects) == {Effect.STOP} and not decision.can_stop,
        Reach.SIDE_FIGURE: effect is Effect.REPORT and _is_beside_sound_choice(run, decision),
        Reach.UNSEARCHED: decision.needs_space and not ships_search_space(survey),
        Reach.OPTIONAL: _is_only_by_default(survey, run, decision),
    }
    fact = replace(fact, reach=max([fact.reach, *(reach for reach, holds in detours.items() if holds)]))
    return Selection(**vars(fact), split=split, effect=effect)


def _is_only_by_default(survey: Survey, run: Interpretation, decision: Decision) -> bool:
    """Whether every documented run of the program takes another branch, and makes its choices there."""
    same = (other for other in survey.runs if other.scenario.entry == run.scenario.entry)
    documented = [other for other in same if other.scenario.command and not other.scenario.open]
    if run.scenario.command or run.scenario.config or any(decision.at in one.seen.choices for one in documented):
        return False
    others = (other for one in documented for other in one.seen.decisions.values() if other.effects)
    return any(other.loop.node is decision.loop.node and Role.TEST in roles(other.scores) for other in others)


def _is_beside_sound_choice(run: Interpretation, decision: Decision) -> bool:
    """Whether the same loop also keeps the weights, or reports the test score, that are best on validation data."""
    beside = (other for other in run.seen.decisions.values() if other.loop.node is decision.loop.node)
    sound = (other for other in beside if roles(other.scores) == {Role.VALIDATION})
    return not decision.is_guarded and any(other.reports_test or Effect.CHECKPOINT in other.effects for other in sound)


def _evaluates_other_file(survey: Survey, run: Interpretation, decision: Decision) -> bool:
    """Whether the documented evaluations load only weights that training saves whatever the score."""
    evaluations = (other for other in survey.runs if other.scenario.command and not other.seen.trains)
    loaded = {name for evaluation in evaluations for name in evaluation.seen.restored}
    return bool(loaded) and loaded <= run.seen.saved - decision.files


def _named_effect(decision: Decision, seen: Effect) -> Effect:
    """Whatever is done with the winner of a search, it is a setting that was kept."""
    loop = decision.loop
    if loop.thresholds and not loop.trains:
        return Effect.THRESHOLD
    goes_through_checkpoints = loop.restores and not loop.trains
    return Effect.SETTING if loop.grid and not goes_through_checkpoints else seen


def one_per_passage(selections: tuple[Selection, ...]) -> tuple[Selection, ...]:
    """A few lines that compare, keep and print one score are one decision, named for its strongest effect.

    So are two comparisons of one score that end in one effect, as when the running best is updated further down.
    """
    kept: list[Selection] = []
    for selection in sorted(selections, key=strength):
        if not any(_in_one_passage(selection, other) for other in kept):
            kept.append(selection)
    return tuple(sorted(kept, key=lambda selection: selection.at.order()))


def _in_one_passage(one: Selection, other: Selection) -> bool:
    if one.at.order()[:2] != other.at.order()[:2] or one.trace[0] != other.trace[0]:
        return False
    return abs(one.at.line - other.at.line) <= PASSAGE_LINES or _around(one) == _around(other)


def _around(selection: Selection) -> list[tuple[ir.Site, str]]:
    """The trace but for the comparison itself. A callback is its own effect, and that step stays."""
    *steps, effect = selection.trace
    return [*(step for step in steps if step[0] != selection.at), effect]
