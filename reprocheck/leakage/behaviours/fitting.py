"""What a scaler, a selector, a sampler or a model learns when it is fitted, and from which rows."""

from collections.abc import Mapping
from typing import Any

from reprocheck.engine.heap import items_of
from reprocheck.engine.values import UNKNOWN, Kind, Object, Slot, Value
from reprocheck.leakage import partitions, scores, training
from reprocheck.leakage.behaviours.data import rows_of
from reprocheck.leakage.contents import contents
from reprocheck.leakage.facts import Exposure
from reprocheck.leakage.heuristics import vocabulary
from reprocheck.leakage.marks import Fit
from reprocheck.leakage.provenance import (
    Origins,
    Partition,
    Role,
    Stage,
    TracedLoop,
    only,
    placed,
    roles,
    sole_role,
)
from reprocheck.leakage.state import Tracker
from reprocheck.libraries.behaviour import Use
from reprocheck.libraries.models import Model
from reprocheck.repo import ir

# What `Object.name` calls a pipeline that is no model, and a learner that its settings leave nothing to learn.
TRANSFORMER, STATELESS = "transformer", "stateless"
_LONGEST_HELPER = 12
_EXPOSURES = {
    "preprocessing": Exposure.PREPROCESSING,
    "feature-selection": Exposure.FEATURE_SELECTION,
    "resampling": Exposure.RESAMPLING,
    "settings": Exposure.TUNING,
}


def fit_on(state: Tracker, rows: Origins, exposure: Exposure, at: ir.Site) -> Fit | None:
    """What is learnt from these rows, leaving out those that only other settings would have loaded."""
    rows = tuple(origin for origin in rows if not _is_ruled_out(state, origin.partition))
    fit = state.seen.fit(rows, exposure, _helper_call(state) or at, state.guard.conditions)
    if fit and exposure is Exposure.PREPROCESSING:
        fit.calls = partitions.calls_in_progress(state)
        sources = rows[0].partition.lineage()
        stepping = (loop for loop in reversed(state.loops) if Role.POOLED in loop.rows)
        fit.within = next((loop for loop in stepping if any(one.partition in sources for one in loop.batch)), None)
    return fit


def _is_ruled_out(state: Tracker, part: Partition) -> bool:
    roots = (source for source in part.lineage() if not source.parents) if state.guard.outcomes else ()
    loads = [state.seen.loaded_under.get(root) for root in roots]
    return bool(loads) and all(guards and all(map(state.guard.excludes, guards)) for guards in loads)


def _helper_call(state: Tracker) -> ir.Site | None:
    """A short helper is innocent in itself. Like a library's scaler, it is cited where it is handed all the rows."""
    call, closure = state.frame.call, state.frame.closure
    if not call or not closure or (closure.owner and closure.owner.lookup("__getitem__")):
        return None
    is_short = closure.function.at.end_line - closure.function.body[0].at.line < _LONGEST_HELPER
    return call.at if is_short and scores.flatten(call.values)[0] else None


def learns(state: Tracker, use: Use) -> Exposure | None:
    """What kind of learner the call or its receiver is, unless it is the model itself."""
    receiver = use.call.first
    is_model = use.model.does == "fit" and not only_transforms(state, receiver)
    found = [
        exposure
        for held in receiver.objects
        for exposure in _exposures(state, held)
        if not is_model or exposure is Exposure.TUNING
    ]
    found += [_EXPOSURES[use.model.learns]] if use.model.learns else []
    return min(found, key=list(Exposure).index, default=None)


def only_transforms(state: Tracker, estimator: Value) -> bool:
    """Whether it is known for a transformer. A discriminant analysis also `predicts`, so it is fitted as a model."""
    classes = (model for held in estimator.objects for model in _classes(state, held))
    is_listed = any(model.does == "learner" and _is_no_model(model) for model in classes)
    return is_listed or any(held.name == TRANSFORMER for held in estimator.objects)


def _is_no_model(learner: Model) -> bool:
    return learner.learns != "settings" and not learner.defaults.get("predicts")


def _classes(state: Tracker, estimator: Object) -> list[Model]:
    return [model for path in estimator.libraries if (model := state.models.calls.match(path))]


def steps_of(estimator: Object) -> list[Value]:
    return (items_of(estimator.cells.get(Slot.REST, UNKNOWN)) or []) if estimator.kind is Kind.LIBRARY else []


def _exposures(state: Tracker, estimator: Object) -> list[Exposure]:
    own = [_EXPOSURES[model.learns] for model in _classes(state, estimator) if model.learns]
    inner = [one for step in steps_of(estimator) for held in step.objects for one in _exposures(state, held)]
    return [] if estimator.name == STATELESS else own + inner


def learn(state: Tracker, use: Use, *exposures: Exposure) -> tuple[Value, Value]:
    """Fit the receiver. Returns the data, and marks for what was learnt from it."""
    data = rows_of(state, training.data_of(use), use.call)
    if data.origins and (chosen := use.given("indices")):
        data = scores.select(state, data, contents(chosen), use.call.at)
        data = data if placed(data.origins) else data.with_origins(partitions.portion(state, data.origins, use.call.at))
    if not data.origins:
        data = data.with_origins(partitions.pooled(state, use.call.node))
        _name_rows(state, use, data.origins)
    if Exposure.TUNING in exposures or _resamples(use):
        _note_inner_folds(state, data, use.call.at)
    if Exposure.FEATURE_SELECTION in exposures and not use.given("targets"):
        exposures = (Exposure.PREPROCESSING,)
    rows = only(Stage.ROWS, data.origins)
    if len(roles(rows)) > 1 and Exposure.TRAINING not in exposures and _is_concatenated(state, use.call.node):
        rows = partitions.stacked(state, rows, use.call.at)
    fits = (fit_on(state, rows, exposure, use.call.at) for exposure in exposures)
    learnt = Value(marks=frozenset(filter(None, fits)))
    for held in use.call.first.objects:
        if held.kind is Kind.LIBRARY:
            state.heap.write(held, Slot.STATE, learnt)
    return data, learnt


def _is_concatenated(state: Tracker, call: ir.Node) -> bool:
    """Whether a first argument with rows of several partitions holds them all, and is not one or the other.

    corpus = list(train.text) + list(test.text)
    vectoriser.fit(corpus)
    """
    written = list(call.arguments[:1]) if isinstance(call, ir.Call) else []
    if written and isinstance(variable := written[0], ir.Name):
        body = state.frame.closure.function.body if state.frame.closure else state.codebase.modules[call.at.path].body
        assignments = (node for node in ir.walk(body, into_functions=False) if isinstance(node, ir.Assign))
        written = [node.value for node in assignments if variable.name in map(ir.dotted, node.targets)]
    return bool(written) and all(isinstance(one, ir.Operation) and one.symbol == "+" for one in written)


def _name_rows(state: Tracker, use: Use, rows: Origins) -> None:
    """A variable that we could not trace is shown to hold rows when something is fitted on it."""
    match use.call.node:
        case ir.Call(arguments=(ir.Name(name=name), *_)) if given := state.frame.scope.cells.get(name):
            is_unknown = given is use.given("data") and not given.refs and not given.consts
            if is_unknown and only_transforms(state, use.call.first):
                state.heap.write(state.frame.scope, name, given.with_origins(rows))


def _resamples(use: Use) -> bool:
    """Whether the call scores its model on resamples, as caret's `train` does unless its `control` says "none"."""
    methods = (held.cells.get("method", UNKNOWN) for held in (use.given("control") or UNKNOWN).objects)
    return "control" in use.model.arguments and not any("none" in method.texts for method in methods)


def _note_inner_folds(state: Tracker, data: Value, at: ir.Site) -> None:
    for fit in data.all(Fit) if roles(data.origins) == {Role.POOLED} else ():
        if fit.exposure in (Exposure.RESAMPLING, Exposure.FEATURE_SELECTION, Exposure.PREPROCESSING) and not fit.within:
            state.seen.inner_folds[fit, at] = data.origins


def train_on(state: Tracker, data: Origins, at: ir.Site, network: Object | None) -> None:
    """A model learns from labelled rows. `network` is that model, if fitting it again goes on from its last weights."""
    role = sole_role(data)
    if role is Role.TEST or (role is Role.TRAIN and any(origin.partition.members for origin in data)):
        state.seen.trainings.setdefault(at, Fit(at, Exposure.TRAINING, data, state.guard.conditions))
    state.seen.trained_on |= {origin.partition for origin in data if role}
    for loop in state.loops if role is Role.TRAIN else ():
        if network and loop.born > network.born:
            loop.carries_weights = True
            if loop.folds:
                state.seen.carried_over[at] = loop, Fit(at, Exposure.TRAINING, data, state.guard.conditions)


def note_settings(state: Tracker, settings: Mapping[Any, Value]) -> None:
    """A loop whose counter configures a model is a search, unless the counter is only its seed."""
    for name, value in settings.items():
        if not value.origins and not value.refs and not vocabulary.says(str(name), "seeds"):
            for loop in value.all(TracedLoop):
                loop.grid |= loop.active
