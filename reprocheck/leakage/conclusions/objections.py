"""The reasons for which a decision on held-out data is only a lead."""

from reprocheck.leakage import bests
from reprocheck.leakage.conclusions import shapes
from reprocheck.leakage.conclusions.standing import Doubt, Survey, grave_doubt, has_training_set
from reprocheck.leakage.facts import Effect
from reprocheck.leakage.heuristics import vocabulary
from reprocheck.leakage.marks import Decision
from reprocheck.leakage.provenance import Basis, Origin, Role, Stage
from reprocheck.leakage.scenarios import Interpretation


def objection(
    survey: Survey, run: Interpretation, decision: Decision, score: Origin, *, is_mixed: bool
) -> Doubt | None:
    """The first that holds. A decision `is_mixed` when other data may reach it in place of `score`."""
    return _other_data(survey, run, decision, score, is_mixed=is_mixed) or _no_contest(survey, run, decision, score)


def _other_data(
    survey: Survey, run: Interpretation, decision: Decision, score: Origin, *, is_mixed: bool
) -> Doubt | None:
    """The signs that the score is not of the rows that results are reported on, or is no result."""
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
    compared = shapes.compared_names(survey.codebase, decision.at)
    if decision.in_batch and (compared is None or Effect.CHECKPOINT not in decision.effects):
        return grave_doubt("the best is picked within one held-out batch, so it may be among that batch's own values")
    if decision.has_one_candidate:
        return grave_doubt("with the shipped settings the loop runs once, so there is only one candidate")
    if decision.loop.thresholds and vocabulary.says(run.seen.choices[decision.at].words, "peak_metrics"):
        return grave_doubt("it is named as a metric that is defined as the best over all thresholds")
    if shapes.ranks_no_score(survey.codebase, decision.at):
        return grave_doubt("what is ranked is named as a model's own output, and not as a score against labels")
    if compared is not None and not _is_plain_contest(run, decision, compared):
        return grave_doubt("nothing but its data says that what is compared here is a model's score")
    if not score.series and shapes.runs_once(survey.codebase, decision.at):
        return grave_doubt("the score is taken as the loop ends, so there may be only one candidate")
    if score.stage is Stage.ROWS and not has_training_set(run):
        return grave_doubt("we saw no model scored and no training set, so this may be a check for convergence")
    trained = (part for part in run.seen.steps if part.role is Role.TRAIN)
    if score.partition.basis is Basis.NAME and any(part.extent == score.partition.extent for part in trained):
        return grave_doubt("the very same rows are trained on, so this may measure only how well they are fitted")
    return None


def _is_plain_contest(run: Interpretation, decision: Decision, words: str) -> bool:
    """A comparison that keeps no weights needs a second sign, since metrics compare held-out values too.

    It must name a score or a best, or else keep a running best while models are trained or restored.
    """
    if Effect.CHECKPOINT in decision.effects or decision.acted_on or decision.loop.thresholds:
        return True
    if vocabulary.says(words, "scores") or vocabulary.says(words, "bests"):
        return True
    return bool(run.seen.choices[decision.at].words) and (decision.loop.trains or decision.loop.restores)


def _is_called_validation(run: Interpretation, decision: Decision, score: Origin) -> bool:
    """Where a program has validation and test data, and we lost which is which, its own names are the best guide."""
    if score.partition not in run.seen.named_twice:
        return False
    words = bests.names(decision.handed) if decision.handed else run.seen.choices[decision.at].words.split()
    return {vocabulary.role_of_text(word) for word in words} - {None} == {Role.VALIDATION}
