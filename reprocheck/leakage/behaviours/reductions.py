"""Calls that reduce many values to one: the best of a series is a decision, and a mean of rows is a statistic."""

from reprocheck.engine import containers, loops
from reprocheck.engine.heap import items_of
from reprocheck.engine.values import NO_MARKS, UNKNOWN, CallSite, Kind, Marks, Value, join_all
from reprocheck.leakage import choices, decisions, scores
from reprocheck.leakage.behaviours.fitting import fit_on
from reprocheck.leakage.behaviours.unmodelled import passed_on
from reprocheck.leakage.contents import contents
from reprocheck.leakage.facts import Exposure
from reprocheck.leakage.heuristics import vocabulary
from reprocheck.leakage.marks import Axes, Decision, Ranking, Statistic
from reprocheck.leakage.provenance import Origins, Role, Stage, TracedLoop, at_least, only, roles, sole_role
from reprocheck.leakage.state import Tracker, behaviour
from reprocheck.libraries.behaviour import Use
from reprocheck.repo import ir


def _criterion(state: Tracker, use: Use) -> Value:
    """What the candidates are compared by: the result of `key=`, the first item of each tuple, or themselves."""
    series, key = use.subject(), use.given("key")
    lists = [held for held in series.objects if held.kind is Kind.LIST]
    element = loops.any_element(state, series, use.call.node)
    if key and key.refs and not key.objects:
        score = contents(state.call(key, CallSite(use.call.node, [element])))
    elif key and key.texts and not lists:
        score = scores.select(state, contents(series), key, use.call.at)
    elif use.given("by_first_item") and (row := items_of(element)):
        score = contents(row[0])
    else:
        return contents(series)
    spans = frozenset(loop for held in series.objects for loop in held.series)
    origins = tuple(origin._replace(series=origin.series | spans) for origin in score.origins)
    return Value(origins=origins, marks=score.marks | contents(series).marks)


def _decision(state: Tracker, use: Use) -> Decision | None:
    if _finds_a_crossing(state, use.call.node) or (use.given("axis") and _is_of_predictions(use.call.node)):
        return None
    return decisions.reduce(state, _criterion(state, use), use.call.at, by_axis=bool(use.given("axis")))


def _is_of_predictions(node: ir.Node) -> bool:
    """`logits.argmax(1)` picks classes, even if a model that we misread made its output look like a score."""
    match node:
        case ir.Call(callee=callee, arguments=arguments):
            names = (ir.dotted(part) for part in (callee, *arguments[:1]))
            return any(vocabulary.says(name, "predictions") and not vocabulary.says(name, "metrics") for name in names)
    return False


def _undecided(state: Tracker, use: Use) -> Marks:
    """The best of a history is a choice, even when its scores are not known to be of held-out rows."""
    history = use.subject()
    if use.given("axis"):
        return NO_MARKS
    if not any(held.series for held in history.objects):
        return choices.best_of_curve(state, use.call.node, history)
    return choices.best_of_history(state, use.call.node, history, _criterion(state, use))


def _finds_a_crossing(state: Tracker, node: ir.Node) -> bool:
    """`argmin(abs(a - b))` and `argmax(a >= b)` find where a curve meets a level, as an equal error rate does."""
    match node:
        case ir.Call(arguments=(subject, *_)) | ir.Call(callee=ir.Attribute(base=subject)):
            model = state.models.calls.match(("?", ir.dotted(subject).rpartition(".")[2]))
            return isinstance(subject, ir.Compare) or (model is not None and "is_distance" in model.defaults)
    return False


def _is_measure_of_curve(decision: Decision, node: ir.Node) -> bool:
    """`max(tpr[fpr < 0.01])`, `max(precision[recall >= level])` and `max(tpr - fpr)` are metrics in their own right."""
    match node:
        case ir.Call(arguments=(subject,)) | ir.Call(callee=ir.Attribute(base=subject), arguments=()):
            is_bounded = isinstance(subject, ir.Index) and any(isinstance(key, ir.Compare) for key in subject.keys)
            is_gap = isinstance(subject, ir.Operation) and subject.symbol == "-"
            return decision.loop.thresholds and (is_bounded or is_gap)
    return False


def _is_worst(decision: Decision, use: Use) -> bool:
    """`min(accuracies)` and `max(losses)`, of models that are each made anew. Nobody reports a worst epoch."""
    match use.call.node:
        case ir.Call(arguments=(ir.Name() | ir.Attribute() as subject,)) if not decision.loop.carries_weights:
            name = ir.dotted(subject).rpartition(".")[2]
            is_gain, is_loss = vocabulary.says(name, "metrics"), vocabulary.says(name, "errors")
            return is_gain != is_loss and is_gain == ("min" in use.path[-1])
    return False


@behaviour("best")
def _best(state: Tracker, use: Use) -> Value:
    call = use.call
    if "only_if" in use.model.defaults and not any(
        use.model.defaults["only_if"] in value.texts for value in call.values
    ):
        return contents(call.first).blurred()
    if len(call.positional) > 1 and not call.positional[1].is_constant:
        return _better(state, use)
    series = use.subject()
    flat = contents(series)
    if not (decision := _decision(state, use)):
        best = loops.any_element(state, series, call.node) if use.given("key") else _statistic(state, use, flat)
        return best.marked(_undecided(state, use))
    if _is_measure_of_curve(decision, call.node) or _is_worst(decision, use):
        return flat.with_origins(decisions.collapse(flat.origins, [decision.loop]))
    decision.summarises = not use.given("key")
    element = containers.any_member(state, series) if use.given("by_first_item") else UNKNOWN
    chosen = element if element.refs else flat.with_origins(decisions.collapse(flat.origins, [decision.loop]))
    return chosen.marked(frozenset([decision]))


@behaviour("better")
def _better(state: Tracker, use: Use) -> Value:
    first, *others = use.call.positional or [UNKNOWN]
    rivals = join_all(others)
    marks = choices.running_best(state, use.call.at, first, rivals) | decisions.contest(
        state, first, rivals, use.call.at
    )
    better = scores.derive(state, use.call.positional, use.call.at).marked(marks)
    # The larger of two ids is a size, and no longer the rows that they came from.
    is_number = use.path[0] == "builtins" and not at_least(Stage.PREDICTION, better.origins)
    return better.with_origins(()) if is_number and len(roles(better.origins)) > 1 else better


@behaviour("best-position")
def _best_position(state: Tracker, use: Use) -> Value:
    flat = contents(use.subject())
    decision = _decision(state, use)
    return Value(marks=flat.marks | {decision}) if decision else flat.blurred().marked(_undecided(state, use))


@behaviour("sort")
def _sort(state: Tracker, use: Use) -> Value:
    series = loops.listed(state, use.subject(), use.call.node)
    decision = _decision(state, use)
    ranks_predictions = any(held.kind is Kind.MAPPING for held in use.subject().objects) and not decision
    if ranks_predictions and (predicted := at_least(Stage.PREDICTION, contents(use.subject()).origins)):
        return Value(origins=predicted, marks=series.marks)
    if any(held.kind is Kind.LIST for held in series.objects):
        ordered = state.heap.sequence(use.call.at, rest=containers.any_member(state, series))
        ordered.objects[0].series, ordered.objects[0].name = series.objects[0].series, series.objects[0].name
        series = series if not decision and items_of(series) and not contents(series).origins else ordered
    else:
        by = use.given("key") or UNKNOWN
        predicted = at_least(Stage.PREDICTION, contents(use.subject()).origins + by.origins)
        series = Value(origins=predicted or contents(series).origins, marks=series.marks)
    if not decision:
        return series
    return series.marked(frozenset([decision if use.given("takes") else Ranking(decision)]))


@behaviour("average")
def _average(state: Tracker, use: Use) -> Value:
    flat = contents(use.subject())
    if not at_least(Stage.PREDICTION, flat.origins):
        return _statistic(state, use, flat)
    return flat.with_origins(_collapsed(use, flat.origins, averaged=True)).blurred()


@behaviour("statistic")
def _other_statistic(state: Tracker, use: Use) -> Value:
    """A quantile, a mode or a range. That of held-out rows or of scores is just computed from them."""
    flat = contents(use.subject())
    is_plain = all(origin.stage is Stage.ROWS and not origin.role.is_held_out for origin in flat.origins)
    if not flat.origins or not is_plain or ("needs_axis" in use.model.defaults and not use.given("axis")):
        return passed_on(state, use.call)
    return _statistic(state, use, flat)


@behaviour("total")
def _total(state: Tracker, use: Use) -> Value:
    flat = scores.derive(state, [use.subject()], use.call.at)
    return flat.with_origins(_collapsed(use, flat.origins, averaged=False))


def _collapsed(use: Use, origins: Origins, *, averaged: bool) -> Origins:
    spans = sorted({loop for origin in origins for loop in origin.series}, key=lambda loop: loop.born)
    if use.given("axis"):
        # Whichever axis holds them, it is the outer loop's runs or folds that get averaged, and not the epochs.
        spans = [] if use.is_per_row() and len(spans) < 2 else spans[:1]
    for loop in spans:
        if isinstance(loop, TracedLoop):
            loop.averaged |= averaged and not loop.active
    return decisions.collapse(origins, spans)


def _statistic(state: Tracker, use: Use, flat: Value) -> Value:
    rows = only(Stage.ROWS, flat.origins)
    if not rows or len(rows) < len(flat.origins) or use.is_per_row():
        return flat.blurred()
    if (
        sole_role(rows)
        and rows[0].role.is_held_out
        and rows[0].partition in state.seen.scored
        and use.model.does == "average"
    ):
        # A mean over rows that the model has been run on is a mean of hits or errors that we lost track of.
        return (
            scores.take(state, rows, Stage.SCORE, flat.marks, use.call.at)
            if any(loop.trains for loop in state.loops)
            else Value(marks=flat.marks)
        )
    fit = fit_on(state, rows, Exposure.PREPROCESSING, use.call.at)
    # Inside a loop over samples, or over files that are loaded one by one, a statistic is that one sample's.
    for loop in state.loops:
        if fit and (Role.POOLED in loop.rows or (loop in flat.marks and rows[0].partition.made_in is loop.node)):
            fit.within = loop
    measures = "extreme" if use.model.does == "best" else use.word("measures")
    return Value(marks=flat.marks | {Statistic(fit, measures)} if fit else flat.marks)


@behaviour("principal-axes")
def _principal_axes(state: Tracker, use: Use) -> Value:
    matrix = contents(use.subject())
    made = _statistic(state, use, matrix).marks - matrix.marks
    axes = (Axes(one.fit, state.extents.member(use.subject())) for one in made if isinstance(one, Statistic))
    return passed_on(state, use.call).marked(frozenset(axes))
