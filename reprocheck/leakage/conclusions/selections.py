"""The decisions that are made on data that results are reported on."""

from dataclasses import replace

from reprocheck.leakage import bests
from reprocheck.leakage.conclusions import shapes
from reprocheck.leakage.conclusions.standing import SURE, Doubt, Survey, grave_doubt, has_training_set, some_doubt
from reprocheck.leakage.conclusions.statement import PASSAGE_LINES, one_per_place, state, strength
from reprocheck.leakage.conclusions.sweeps import find_sweeps, ships_search_space
from reprocheck.leakage.facts import Effect, Reach, Selection
from reprocheck.leakage.heuristics import vocabulary
from reprocheck.leakage.marks import Decision
from reprocheck.leakage.provenance import Basis, Origin, Role, Stage, roles
from reprocheck.leakage.scenarios import Interpretation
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
    return tuple(one_per_place([*filter(None, found), *find_sweeps(survey)]))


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
    doubt = (
        _objection(survey, run, decision, score, is_mixed=is_mixed)
        or _no_contest(survey, run, decision, score)
        or doubt
    )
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
    """Whether the same loop also reports the test score at the epoch that is best on validation data."""
    return not decision.is_guarded and any(
        other.loop.node is decision.loop.node and other.reports_test and roles(other.scores) == {Role.VALIDATION}
        for other in run.seen.decisions.values()
    )


def _evaluates_other_file(survey: Survey, run: Interpretation, decision: Decision) -> bool:
    """Whether the documented evaluations load only weights that training saves whatever the score."""
    evaluations = (other for other in survey.runs if other.scenario.command and not other.seen.trains)
    loaded = {name for evaluation in evaluations for name in evaluation.seen.restored}
    return bool(loaded) and loaded <= run.seen.saved - decision.files


def _objection(
    survey: Survey, run: Interpretation, decision: Decision, score: Origin, *, is_mixed: bool
) -> Doubt | None:
    if score.partition.basis is Basis.NAME and set(decision.effects) == {Effect.REPORT} and survey.adapts(run):
        return grave_doubt("the program adapts to the test inputs, and this may be the loss that it does so by")
    if is_mixed:
        return grave_doubt("other data may reach this decision instead: the two could not be told apart")
    if score.trace in run.seen.losses:
        return grave_doubt("this is the training loss, which may use the test rows only as unlabelled data")
    if _is_called_validation(run, decision, score):
        return grave_doubt("the code calls this a validation score, and we did not see its rows split off")
    if decision.is_target:
        return grave_doubt("the score is set against a fixed number, and not against other scores")
    if decision.loop.folds:
        return grave_doubt("the choice is among folds, each with its own held-out rows")
    if score.partition in run.seen.trained_on and not has_training_set(run):
        return grave_doubt("no other data is trained on, so this may not be the test set")
    return None


def _no_contest(survey: Survey, run: Interpretation, decision: Decision, score: Origin) -> Doubt | None:
    """The signs that what is compared is not the held-out scores of several candidates."""
    if decision.in_batch:
        return grave_doubt("the best is picked within one held-out batch, so it may be among that batch's own values")
    if shapes.ranks_no_score(survey.codebase, decision.at):
        return grave_doubt("what is ranked is named as a model's own output, and not as a score against labels")
    if not score.series and shapes.runs_once(survey.codebase, decision.at):
        return grave_doubt("the score is taken as the loop ends, so there may be only one candidate")
    if score.stage is Stage.ROWS and not has_training_set(run):
        return grave_doubt("we saw no model scored and no training set, so this may be a check for convergence")
    trained = (part for part in run.seen.steps if part.role is Role.TRAIN)
    if score.partition.basis is Basis.NAME and any(part.extent == score.partition.extent for part in trained):
        return grave_doubt("the very same rows are trained on, so this may measure only how well they are fitted")
    return None


def _is_called_validation(run: Interpretation, decision: Decision, score: Origin) -> bool:
    """Where a program has validation and test data, and we lost which is which, its own names are the best guide."""
    if score.partition not in run.seen.named_twice:
        return False
    words = bests.names(decision.handed) if decision.handed else run.seen.choices[decision.at].words.split()
    return {vocabulary.role_of_text(word) for word in words} - {None} == {Role.VALIDATION}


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
