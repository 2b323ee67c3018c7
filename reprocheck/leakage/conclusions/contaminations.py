"""The fits that test rows took part in."""

from itertools import product

from reprocheck.leakage.conclusions.causes import one_per_routine, one_per_scaler
from reprocheck.leakage.conclusions.file_names import is_same_file
from reprocheck.leakage.conclusions.inner_folds import before_inner_folds
from reprocheck.leakage.conclusions.overlaps import Found, find_overlaps
from reprocheck.leakage.conclusions.repeated_measures import find_repeated_measures
from reprocheck.leakage.conclusions.standing import (
    SIMULATED,
    SURE,
    Doubt,
    Standing,
    Survey,
    doubt_about,
    grave_doubt,
    has_training_set,
    is_test,
    some_doubt,
)
from reprocheck.leakage.conclusions.statement import one_per_place, state
from reprocheck.leakage.facts import Contamination, Exposure, Split
from reprocheck.leakage.marks import Fit
from reprocheck.leakage.provenance import Basis, Origin, Partition, Role, Trace
from reprocheck.leakage.scenarios import Interpretation

_BY_FILE_NAME = some_doubt("only the name of a file links the two steps")
_LOST_WINDOWS = grave_doubt("we could not tell whether the rows that are split are those windows")
_UNSCORED = grave_doubt("it predicts the test rows, but only another model is seen to be scored on them")
_ON_THE_WHOLE = some_doubt("we did not see the training part of the split used")
_STEP = grave_doubt("this step may only adapt the model or fit a probe, or its rows may be mixed up with the test rows")
_ASKED_FOR = grave_doubt("the test rows are asked for by name, and we did not see them cut from these rows")
_REMOTE = grave_doubt("only a name says that test rows are among those that are put together here")
_UNTRACED = grave_doubt("we did not see what is scaled here loaded, and only a name says that test rows are in it")
_COPYING = (Exposure.RESAMPLING, Exposure.SHARED_GROUP)
_OF_FEATURES = (Exposure.PREPROCESSING, Exposure.FEATURE_SELECTION)
_NOTES = {
    Exposure.TRAINING: "the model is trained on it",
    Exposure.RESAMPLING: "all rows are resampled here",
    Exposure.FEATURE_SELECTION: "features are chosen here, with the labels of all rows",
    Exposure.TUNING: "settings are searched for here, by cross-validation on all rows",
    Exposure.PREPROCESSING: "a transformation is estimated here, from all rows",
    Exposure.SHARED_GROUP: "the rows are shuffled, whichever belong together",
}


def find_contaminations(survey: Survey) -> tuple[Contamination, ...]:
    found = (
        Contamination(**vars(state(survey, run, fit.at, trace, doubt, fit.conditions)), exposure=fit.exposure)
        for run in survey.runs
        for find in (
            _before_split,
            _before_inner_folds,
            _through_files,
            _saved_windows,
            _lost_windows,
            find_repeated_measures,
            _on_the_whole,
            _on_test_rows,
            _across_folds,
            find_overlaps,
        )
        for fit, trace, doubt in find(survey, run)
        if fit not in run.seen.classes
        and all(run.seen.unsettled.isdisjoint(origin.partition.lineage()) for origin in fit.rows)
    )
    gravest_first = sorted(found, key=lambda one: one.exposure is Exposure.PREPROCESSING)
    return tuple(one_per_routine(survey, one_per_scaler(survey, one_per_place(gravest_first))))


def _before_split(survey: Survey, run: Interpretation) -> Found:
    for fit, rows in run.seen.contacts.values():
        source = _covering(fit, rows.partition)
        if (
            source
            and not _is_never_split(run, fit, rows.partition)
            and (doubt := _as_test(survey, run, rows.partition, fit))
        ):
            doubt = _ASKED_FOR if _is_asked_for(source.partition, rows.partition) else doubt
            if fit.exposure is Exposure.PREPROCESSING:
                doubt = _objection_to_scaling(survey, run, source.partition, rows.partition, fit) or doubt
            yield fit, _followed(_fitted(source, fit), rows.trace), doubt


def _objection_to_scaling(
    survey: Survey, run: Interpretation, fitted: Partition, held_out: Partition, fit: Fit
) -> Doubt | None:
    """The first sign, if any, that the scaled rows are not those that results are reported on."""
    is_only_named = held_out.basis is Basis.NAME
    if is_only_named and run.scenario.open and fitted.members:
        return _REMOTE
    if is_only_named and fitted.at == fit.at and not (fitted.members or fitted.parents or fitted.file):
        return _UNTRACED
    if held_out.basis < Basis.LOAD and survey.has_simulator(run):
        return SIMULATED
    if run.scenario.open and any(source.role is Role.TRAIN for source in fitted.lineage()):
        return grave_doubt("the fitted rows are training data, and only an unused setting cuts a test set from them")
    return None


def _is_never_split(run: Interpretation, fit: Fit, held_out: Partition) -> bool:
    """A whole table is scaled and then given a test set's name, in a program that scores no other part of it."""
    is_cut = any(part.is_portion or part.members or part.basis is Basis.SPLIT for part in held_out.lineage())
    siblings = (part for part in run.seen.partitions.values() if part.parents == held_out.parents)
    has_sibling = any(part.role is Role.TRAIN for part in siblings)
    is_whole = held_out.basis is Basis.NAME and not is_cut and not has_sibling
    is_alone = held_out not in run.seen.scored or not has_training_set(run)
    return fit.exposure is Exposure.PREPROCESSING and is_whole and is_alone


def _is_asked_for(whole: Partition, held_out: Partition) -> bool:
    """A key or a flag may pick another array, a graph's mask or a new simulation. A filter on a column picks rows."""
    children = (part for part in held_out.lineage() if whole in part.parents and part.role.is_held_out)
    links = [part.basis >= Basis.LOAD and not (part.is_portion or part.is_filtered) for part in children]
    return bool(links) and all(links) and not whole.members


def _before_inner_folds(survey: Survey, run: Interpretation) -> Found:
    for fit, at, doubt in before_inner_folds(survey, run):
        yield fit, _fitted(fit.rows[0], fit).then(at, "the same rows are then cross-validated"), doubt


def _through_files(survey: Survey, run: Interpretation) -> Found:
    """One program saves what it fitted on all rows, and another splits that file."""
    for name, fit, saved_at in run.seen.written:
        for reader in survey.runs:
            for part, trace in reader.seen.traces.items():
                if part.basis <= Basis.SPLIT and _is_from_file(part, name) and _as_test(survey, reader, part, fit):
                    start = _fitted(fit.rows[0], fit).then(saved_at, "the result is saved")
                    yield fit, _followed(start, trace), grave_doubt(fit.doubt) if fit.doubt else _BY_FILE_NAME


def _saved_windows(survey: Survey, run: Interpretation) -> Found:
    """One program saves windows, and this one shuffles that file before it splits it."""
    saved = [written for writer in survey.runs for written in writer.seen.written_windows]
    for (name, start), fit in product(saved, run.seen.shuffles.values()):
        for part, trace in run.seen.traces.items() if _is_from_file(fit.rows[0].partition, name) else ():
            if part.basis <= Basis.SPLIT and _covering(fit, part) and _as_test(survey, run, part, fit):
                yield fit, _followed(_followed(start, _fitted(fit.rows[0], fit)), trace), _BY_FILE_NAME


def _lost_windows(survey: Survey, run: Interpretation) -> Found:
    """Windows are cut, and then rows that may be those windows are split at random."""
    for fit in run.seen.drawn.values():
        if not any(contact.fit.exposure is Exposure.SHARED_GROUP for contact in run.seen.contacts.values()):
            yield fit, run.seen.windowed[0].then(fit.at, "rows are split at random here"), _LOST_WINDOWS


def _on_test_rows(survey: Survey, run: Interpretation) -> Found:
    for fit in run.seen.trainings.values():
        parts = [origin.partition for origin in fit.rows]
        trace = _fitted(fit.rows[0], fit)
        if any(member.role is Role.TEST and member in run.seen.scored for part in parts for member in part.members):
            yield fit, trace, some_doubt("the training data is a stack of partitions, one of which is then tested on")
        elif has_training_set(run) and all(_is_tested_apart(run, part) for part in parts):
            is_step = any(step.at == fit.at for step in run.seen.steps.values())
            yield fit, trace, _STEP if is_step else doubt_about(run, parts[0])


def _on_the_whole(survey: Survey, run: Interpretation) -> Found:
    """A dataset is split, and the optimiser then steps through all of it, and never through its training part."""
    used = run.seen.trained_on | run.seen.predicted | run.seen.judged
    for whole, fit in run.seen.stepped_on_whole.items():
        for part, trace in run.seen.traces.items():
            is_cut_off = part.basis is Basis.SPLIT and part.parents == [whole] and part in run.seen.judged
            is_rest_unused = not any(part.complement in other.lineage() for other in used)
            if is_cut_off and is_rest_unused and part.role.is_held_out and _as_test(survey, run, part, fit):
                yield fit, _followed(_fitted(fit.rows[0], fit), trace), _ON_THE_WHOLE


def _is_tested_apart(run: Interpretation, part: Partition) -> bool:
    """Test rows that are only ever adapted on, as a few-shot task's support set is, are not tested on."""
    return (
        is_test(part) and part.basis > Basis.SCORE_NAME and bool(run.seen.scored_in[part] - run.seen.stepped_in[part])
    )


def _across_folds(survey: Survey, run: Interpretation) -> Found:
    note = "one model goes on training in every fold, so it has seen the later folds' test rows"
    for loop, fit in run.seen.carried_over.values():
        if not loop.restores:
            yield fit, fit.rows[0].trace.then(fit.at, note), SURE


def _as_test(survey: Survey, run: Interpretation, part: Partition, fit: Fit) -> Doubt | None:
    if _is_only_shown(run, part):
        return None
    by_labels = fit.exposure in (Exposure.RESAMPLING, Exposure.FEATURE_SELECTION)
    standing = survey.standing_when_contaminated(run, part, by_labels=by_labels) or _cut_again(survey, run, part, fit)
    if not standing or standing.split is not Split.TEST or part.basis is Basis.SCORE_NAME:
        return None
    if fit.exposure is Exposure.TRAINING and _is_unscored_refit(run, part, fit):
        return _UNSCORED
    return grave_doubt(fit.doubt) if fit.doubt else standing.doubt


def _is_unscored_refit(run: Interpretation, part: Partition, fit: Fit) -> bool:
    """Another model gives the test score, and what this one predicts is never set against the truth."""
    tested = [source for source in part.lineage() if source.role.is_held_out]
    uses = [one for one in run.seen.applications.values() if any(rows.partition in tested for rows in one.rows)]
    own = [one.judged for one in uses if one.training.at == fit.at]
    return bool(own) and not any(own) and any(one.judged for one in uses)


def _cut_again(survey: Survey, run: Interpretation, part: Partition, fit: Fit) -> Standing | None:
    """Training rows are resampled or scaled, and then split. That gives the result if no test set is scored."""
    # A network's validation rows are scaled with its training rows as a rule, and its test is easily lost.
    is_of_features = fit.exposure in _OF_FEATURES and part in run.seen.reported and not run.seen.steps
    is_scored_part = part.basis is Basis.SPLIT and part in run.seen.measured
    if not is_scored_part or not (fit.exposure in _COPYING or is_of_features):
        return None
    if not any(is_test(other) for one in survey.runs for other in one.seen.measured | _tested_by_hand(one)):
        return Standing(Split.TEST, some_doubt("it acts as the test set: no other held-out data is scored"))
    is_resampled = fit.exposure is Exposure.RESAMPLING
    return Standing(Split.TEST, grave_doubt("it is validation data, beside a test set")) if is_resampled else None


def _tested_by_hand(run: Interpretation) -> set[Partition]:
    """A test file with no labels only seems to be judged, when its predictions are written beside its ids."""
    return {part for part in run.seen.judged if part.basis is not Basis.FILE or run.seen.steps}


def _is_only_shown(run: Interpretation, part: Partition) -> bool:
    """Beside a sure test set, rows that are merely named for one, and predicted but never judged, give no result."""
    if part.basis is not Basis.NAME or part not in run.seen.predicted or part in run.seen.judged:
        return False
    others = (other for other in run.seen.judged if other not in part.lineage())
    return any(is_test(other) and doubt_about(run, other) is SURE for other in others)


def _covering(fit: Fit, held_out: Partition) -> Origin | None:
    """The fitted rows that a held-out partition was cut from, was stacked into, or overlaps."""
    lineage = held_out.lineage()
    for origin in fit.rows:
        whole = origin.partition
        is_cut_from = whole in lineage[1:] and (fit.exposure is not Exposure.TRAINING or _is_plain_cut(fit, held_out))
        if (
            is_cut_from
            or any(member in lineage for member in whole.members if member.role.is_held_out)
            or _overlap(whole, held_out)
        ):
            return origin
    return None


def _is_plain_cut(fit: Fit, held_out: Partition) -> bool:
    """A filter that we do not model looks like no filter at all. To say "trained on", we must have seen the cut."""
    whole = fit.rows[0].partition
    is_slice_of_slice = whole.is_portion and whole.role is Role.POOLED and held_out.parents[0].is_portion
    return len(fit.rows) == 1 and (held_out.basis is Basis.SPLIT or is_slice_of_slice)


def _overlap(one: Partition, other: Partition) -> bool:
    """Whether two slices of the same rows, with numbers for bounds, share some."""
    pairs = product(one.lineage()[:2], other.lineage()[:2])
    spans = ((a.span, b.span) for a, b in pairs if a is not b and _are_of_one_array(a, b))
    # Positions are whole numbers, and shares are not.
    return any(a and b and type(a[0]) is type(b[0]) and max(a[0], b[0]) < min(a[1], b[1]) for a, b in spans)


def _are_of_one_array(one: Partition, other: Partition) -> bool:
    """One file may hold several arrays."""
    ours, theirs = one.cut_from, other.cut_from
    return one.parents == other.parents and not (ours and theirs and ours.isdisjoint(theirs))


def _is_from_file(part: Partition, name: str) -> bool:
    files = (source.file for source in part.lineage() if source.file)
    return any(is_same_file(name, file) for file in files)


def _fitted(rows: Origin, fit: Fit) -> Trace:
    return rows.trace.then(fit.at, fit.note or _NOTES[fit.exposure])


def _followed(start: Trace, later: Trace) -> Trace:
    known = {step[:2] for step in start.steps()}
    for step in later.steps():
        if step[:2] not in known:
            start = start.then(step.at, step.note)
    return start
