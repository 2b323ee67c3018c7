"""How origins combine: rows go through a model to become predictions, which meet targets to become scores."""

from collections.abc import Iterable

from reprocheck.engine.heap import members
from reprocheck.engine.values import UNKNOWN, Kind, Marks, Value, unite
from reprocheck.leakage import partitions, windows
from reprocheck.leakage.contents import contents
from reprocheck.leakage.facts import Exposure
from reprocheck.leakage.heuristics import hints
from reprocheck.leakage.marks import Adapted, Fit, Weights
from reprocheck.leakage.observations import Contact
from reprocheck.leakage.overlap import Application
from reprocheck.leakage.provenance import (
    Basis,
    Origin,
    Origins,
    Role,
    Stage,
    Trace,
    TracedLoop,
    at_least,
    merge,
    only,
    placed,
    roles,
    sole_role,
)
from reprocheck.leakage.state import Tracker
from reprocheck.repo import ir

_OF_THE_MODEL = (Exposure.TRAINING, Exposure.TUNING, Exposure.FEATURE_SELECTION)
_NOTES = {Stage.PREDICTION: "the model is run on it", Stage.SCORE: "the model is scored against it"}


def flatten(values: Iterable[Value]) -> tuple[list[Origins], Marks]:
    """The data in each operand that has any, and the marks of all of them."""
    operands, marks = [], UNKNOWN.marks
    for value in values:
        flat = contents(value) if value.refs else value
        if flat.marks:
            marks = unite(marks, flat.marks)
        if flat.origins and (data := at_least(Stage.ROWS, flat.origins)):
            operands.append(data)
    return operands, marks


def derive(state: Tracker, values: Iterable[Value], at: ir.Site) -> Value:
    """Anything computed from these values."""
    operands, marks = flatten(values)
    if len(operands) < 2:
        return Value((), (), operands[0] if operands else (), marks) if operands or marks else UNKNOWN
    everything = merge(origin for operand in operands for origin in operand)
    scores, rows = only(Stage.SCORE, everything), _at_stage(Stage.ROWS, operands)
    if not at_least(Stage.PREDICTION, everything):
        return Value(origins=everything, marks=marks)
    if not rows:
        return Value(origins=scores or _foremost(operands), marks=marks)
    if held_out := tuple(score for score in scores if score.role.is_held_out):
        # Held-out scores stay what they are, whatever else filters or scales them.
        again = any(roles(operand) == roles(held_out) for operand in rows)
        return take(state, scores, Stage.SCORE, marks, at) if again else Value(origins=scores, marks=marks)
    return take(state, _targets(rows, at_least(Stage.PREDICTION, everything)), Stage.SCORE, marks, at)


def predict(state: Tracker, values: Iterable[Value], at: ir.Site) -> Value:
    """What a model makes of these inputs. Given predictions and rows, it is a loss function and makes a score."""
    values = [part for value in values for part in fields(value)]
    operands, marks = flatten(values)
    note_contacts(state, values)
    _note_classes(state, values)
    if any(at_least(Stage.PREDICTION, operand) for operand in operands):
        return derive(state, values, at)
    # Where we lost track of a batch, it is still that of the loop that we are in.
    inputs = _foremost(operands) or next((loop.batch for loop in reversed(state.loops) if loop.batch), ())
    if Role.TRAIN in roles(inputs):
        train(state, surely=sole_role(inputs) is Role.TRAIN)
    return take(state, inputs or _unplaced(state, at), Stage.PREDICTION, marks, at)


def measure(state: Tracker, values: list[Value], at: ir.Site) -> Value:
    """The result of a call that is known to score, even if we lost track of the predictions."""
    operands, marks = flatten(values)
    note_contacts(state, values)
    _note_classes(state, values)
    made = merge(origin for operand in operands for origin in at_least(Stage.PREDICTION, operand))
    rows = _at_stage(Stage.ROWS, operands)
    score = take(state, _targets(rows, made) if rows else made or _unplaced(state, at), Stage.SCORE, marks, at)
    if not rows and len(operands) > 1 and made == only(Stage.PREDICTION, made):
        state.seen.unlabelled |= {origin.trace for origin in score.origins}
    state.seen.measured.update(origin.partition for origin in score.origins)
    for application in score.all(Application):
        application.measured = True
    return score


def take(state: Tracker, origins: Origins, stage: Stage, marks: Marks, at: ir.Site) -> Value:
    """A new prediction or score, stamped with the iteration of each loop that could choose by it."""
    taken, seen = [], state.seen
    is_alone, is_final = len(roles(origins)) == 1, not any(loop.trains for loop in state.loops)
    for origin in origins:
        part, role = origin.partition, origin.role
        loops = choosing_loops(state, role)
        for loop in loops if role.is_held_out else ():
            loop.scored.add((part, at))
        trace = origin.trace if origin.stage >= stage else origin.trace.then(at, _NOTES[stage])
        taken.append(Origin(part, stage, trace, frozenset([(loop, loop.iteration) for loop in loops])))
        (seen.predicted if stage is Stage.PREDICTION else seen.judged).add(part)
        if is_alone:
            seen.scored.add(part)
        if is_final:
            seen.reported.add(part)
        if origin.stage is Stage.ROWS:
            seen.scored_in[part].add(state.loops[-1].node if state.loops else None)
        seen.traces.setdefault(part, origin.trace)
    if is_final and stage is Stage.SCORE and Role.TEST in roles(origins):
        for decision in seen.decisions.values():
            decision.superseded |= bool(decision.files) and not decision.reloaded and not decision.loop.active
    of_the_model = frozenset(fit for fit in marks if type(fit) is Fit and fit.exposure in _OF_THE_MODEL)
    of_the_model |= {layer.fit for layer in marks if type(layer) is Adapted}
    if of_the_model:
        note_contacts(state, [Value(origins=origins, marks=of_the_model)], Stage.SCORE)
    for mark in marks if stage is Stage.SCORE else ():
        if type(mark) is Application:
            mark.judged = True
    if stage is Stage.SCORE and any(origin.role.is_held_out for origin in origins):
        state.judged(at)
    state.taken_scores += taken
    return Value(origins=merge(taken), marks=marks)


def stamp(state: Tracker, rows: Value, at: ir.Site) -> Value:
    """The same rows, stamped like a score, so that comparing them across iterations shows them to be one."""
    stamped = []
    for origin in rows.origins:
        loops = [loop for loop in choosing_loops(state, origin.role) if loop.trains]
        for loop in loops:
            loop.scored.add((origin.partition, at))
        stamped.append(origin._replace(iterations=frozenset((loop, loop.iteration) for loop in loops)))
    return rows.with_origins(tuple(stamped))


def as_rows(origins: Origins) -> Origins:
    """Whatever a dataset's transforms made of a sample, it is still a row, and no model has been run on it."""

    def before_model(trace: Trace) -> Trace:
        return next((step.before for step in trace.steps() if step.note in _NOTES.values() and step.before), trace)

    return merge(Origin(origin.partition, Stage.ROWS, before_model(origin.trace)) for origin in origins)


def choosing_loops(state: Tracker, role: Role) -> tuple[TracedLoop, ...]:
    """The running loops outside the one that steps through rows of this role."""
    for position, loop in enumerate(state.loops):
        if role in loop.rows and not (loop.trains and role.is_held_out):
            return state.loops[:position]
    return state.loops


def train(state: Tracker, *, surely: bool = True) -> None:
    """Note that a model is being trained. A mere sign of it counts for nothing while held-out rows are being scored."""
    state.seen.trains = True
    state.training_steps += 1
    for loop in state.loops:
        if not surely and any(role.is_held_out for role in loop.rows):
            return
        loop.trains = True


def select(state: Tracker, base: Value, key: Value, at: ir.Site) -> Value:
    """`base[key]`, where the base is an array or a table and the key may be rows, a mask or the name of a split."""
    data, asked = at_least(Stage.ROWS, base.origins), key.origins
    marks = unite(base.marks, key.marks)
    if at_least(Stage.PREDICTION, asked):
        return Value(origins=data, marks=marks) if only(Stage.SCORE, data) else derive(state, [base, key], at)
    if not data and only(Stage.ROWS, asked) and base.all(Weights):
        return predict(state, [key], at)
    stage = max((origin.stage for origin in data), default=Stage.ROWS)
    if not placed(asked) or not _narrows(data, asked, stage):
        return Value(origins=data or only(Stage.ROWS, asked), marks=marks)
    if matching := tuple(origin for origin in data if origin.role in roles(only(Stage.KEY, asked))):
        return Value(origins=matching, marks=marks)
    # A key such as "val_loss" picks among the scores that were taken, whichever held-out rows they were taken on.
    taken = tuple(origin for origin in only(Stage.SCORE, data) if origin.role.is_held_out)
    if taken and roles(only(Stage.KEY, asked)) == {Role.VALIDATION} and not _has_validation_rows(state):
        return Value(origins=taken, marks=marks)
    rows = only(Stage.ROWS, placed(asked)) or hints.look_up(state, asked, at)
    # Ids from a test file that are looked up one by one go into a side table, which holds no rows of theirs.
    in_batch = any(loop.batch for loop in state.loops)
    for origin in [origin for origin in rows if origin.partition.basis is not Basis.FILE or not in_batch]:
        origin.partition.adopt(only(Stage.ROWS, data) or tuple(o for o in data if o.role is Role.POOLED))
    if stage is Stage.ROWS:
        return Value(origins=rows, marks=marks)
    note = "the model's output for it is picked out"
    return take(state, tuple(o._replace(stage=stage, trace=o.trace.then(at, note)) for o in rows), stage, marks, at)


def _has_validation_rows(state: Tracker) -> bool:
    parts = state.seen.partitions.values()
    return any(part.role is Role.VALIDATION and part not in state.seen.unloaded for part in parts)


def _narrows(data: Origins, asked: Origins, stage: Stage) -> bool:
    """Whether the key, and not the base, says which partition the result is."""
    role = sole_role(data)
    if role is None or any(origin.partition in key.partition.lineage() for origin in data for key in asked):
        return True
    if role is Role.TRAIN:
        # A model that was run on the training graph has an output for every node.
        return stage is Stage.PREDICTION or Role.TEST not in roles(asked)
    if role is Role.TEST and all(key.role is Role.VALIDATION and key.partition.basis >= Basis.LOAD for key in asked):
        # Only a whole graph or table has a published validation part.
        return True
    # Something that has a "train" part was never the test set alone.
    return role is Role.TEST and stage is Stage.ROWS and bool(only(Stage.KEY, asked))


def fields(value: Value) -> list[Value]:
    """A tuple or mapping of inputs is several inputs at once, and not one input that may be any of them."""
    if len(value.objects) != 1 or value.objects[0].kind not in (Kind.LIST, Kind.MAPPING):
        return [value]
    return [partitions.inherit(member, value) for member in members(value.objects[0])] or [value]


def _at_stage(stage: Stage, operands: list[Origins]) -> list[Origins]:
    return [found for operand in operands if (found := only(stage, operand))]


def _foremost(operands: list[Origins]) -> Origins:
    """The partitions that several operands are about together: training data and pooled data are only context."""
    pure = [operand for operand in operands if sole_role(operand)]
    held_out = [operand for operand in operands if all(origin.role.is_held_out for origin in operand)]
    return merge(origin for operand in held_out or pure or operands for origin in operand)


def _targets(rows: list[Origins], predictions: Origins) -> Origins:
    """The partition that a score is on: that of its targets, or where they do not say, that of its predictions."""
    targets, predicted = _foremost(rows), sole_role(predictions)
    if sole_role(targets) is None and predicted and roles(targets) & {predicted, Role.POOLED}:
        return predictions
    traced = {origin.partition: origin for origin in predictions}
    return tuple(traced.get(origin.partition, origin) for origin in targets)


def _unplaced(state: Tracker, at: ir.Site) -> Origins:
    unknown = partitions.partition(state, "unplaced", Role.POOLED, Basis.SCORE_NAME, state.options.at)
    return (Origin(unknown, Stage.ROWS, Trace(at, "data that could not be traced is used here")),)


def note_contacts(state: Tracker, used: Iterable[Value], latest: Stage = Stage.ROWS) -> None:
    """Held-out rows are put to use. Note each fit that they have themselves been through.

    A graph model runs on all nodes before any is picked. It is transductive, and its scaling is never noted.
    """
    for value in map(contents, used):
        for fit in value.all(Fit) if value.marks else ():
            for origin in value.origins:
                if origin.role.is_held_out and Stage.ROWS <= origin.stage <= latest and fit.bears_on(origin):
                    state.seen.contacts.setdefault((fit, origin.partition), Contact(fit, origin))


def _note_classes(state: Tracker, values: list[Value]) -> None:
    """Bins that are in the targets, and had no part in the predictions, are the classes."""
    bins = {fit for value in values for fit in value.all(Fit) if fit.may_be_classes}
    if bins and (predictions := [value for value in values if at_least(Stage.PREDICTION, value.origins)]):
        state.seen.classes |= bins.difference(*(value.marks for value in predictions))


def multiply(state: Tracker, values: list[Value], at: ir.Site) -> Value:
    """A matrix product is how a hand-written model predicts, when it meets held-out rows with what training made."""
    operands, _ = flatten(values)
    found = roles(origin for operand in operands for origin in operand)
    is_model = len(operands) > 1 and Role.TRAIN in found and any(role.is_held_out for role in found)
    return predict(state, values, at) if is_model else windows.apart(derive(state, values, at))


def without(state: Tracker, whole: Value, removed: Value, at: ir.Site) -> Value:
    """A set difference."""
    whole, removed = contents(whole).blurred(), contents(removed).blurred()
    if at_least(Stage.PREDICTION, whole.origins + removed.origins):
        return derive(state, [whole, removed], at)
    if sole_role(whole.origins) and not any(whole.origins[0].partition in o.partition.parents for o in removed.origins):
        return whole
    left = partitions.rest(state, removed.with_origins(only(Stage.ROWS, removed.origins)), at)
    return select(state, whole, left if left.origins != removed.origins else UNKNOWN, at)
