"""Changes in place to things that have no cells: a library's meters, tables and tensors."""

from reprocheck.engine import attributes
from reprocheck.engine.assignment import change_in_place, rebind
from reprocheck.engine.values import FALSE, SETTINGS, CallSite, Kind, Object, Value
from reprocheck.leakage import aliases, columns, decisions, scores, statistics, windows
from reprocheck.leakage.contents import contents
from reprocheck.leakage.facts import Effect, Exposure
from reprocheck.leakage.heuristics import vocabulary
from reprocheck.leakage.marks import Fit, Ranking
from reprocheck.leakage.provenance import Stage, at_least, merge, only, sole_role
from reprocheck.leakage.state import Tracker
from reprocheck.libraries.behaviour import Use
from reprocheck.repo import ir

_REMOVALS = ("__delitem__", "pop", "popleft", "remove")


def before_method(state: Tracker, node: ir.Attribute, receiver: Value, call: CallSite) -> None:
    does = state.models.does(("?", node.name))
    if does == "overwrite":
        rebind(state, _changed_in_place(node.base), contents(call.first).blurred())
    elif node.name == "sort" and any(held.series for held in receiver.objects):
        ordered = state.call_library(("builtins", "sorted"), CallSite(call.node, [receiver], call.keywords))
        change_in_place(state, node.base, receiver.marked(frozenset(ordered.all(Ranking))))
    elif _removes_rows(state, node, receiver, call):
        state.extents.reduce(receiver)
    elif does == "discard" and isinstance(node.base, ir.Name) and not receiver.origins:
        # What is left of a list of features depends on the test that struck one off.
        fits = Value(marks=call.first.marks | state.guard.marks).all(Fit)
        if chosen_by := frozenset(fit for fit in fits if fit.exposure is Exposure.FEATURE_SELECTION):
            change_in_place(state, node.base, receiver.marked(chosen_by))
    elif does not in ("absorb", "empty") or isinstance(node.base, ir.Call) or not _has_no_cells(receiver):
        return
    elif does == "absorb":
        added = scores.derive(state, call.values, call.at)
        if added.origins or added.marks:
            origins = merge(receiver.origins + at_least(Stage.ROWS, added.origins))
            change_in_place(state, node.base, receiver.with_origins(origins).marked(added.marks))
    elif receiver.refs and receiver.origins and not only(Stage.ROWS, receiver.origins):
        change_in_place(state, node.base, Value(refs=receiver.refs))


def _removes_rows(state: Tracker, node: ir.Attribute, receiver: Value, call: CallSite) -> bool:
    """`del rows[:n]`, `rows.pop()`, or a filter in place. A string or a setting names a column."""
    if receiver.origins and state.truth(call.keywords.get("inplace", FALSE)):
        does = state.models.does(("?", node.name))
        is_of_columns = "columns" in call.keywords or call.keywords.get("axis", FALSE).consts in ((1,), ("columns",))
        return does in ("subset", "difference") and not is_of_columns
    if node.name not in _REMOVALS or not receiver.origins:
        return False
    return not (call.first.texts or call.first.setting or columns.are_meant(call.first, receiver))


def after_call(state: Tracker, use: Use, result: Value) -> None:
    """A method that `changes` its receiver, as with `inplace=True`, leaves its result there."""
    match use.call.node:
        case ir.Call(callee=ir.Attribute(base=receiver)) if use.call.has_receiver and result.origins:
            if state.truth(use.given("changes") or FALSE):
                table = use.call.first.with_origins(result.origins)
                table = state.extents.keep(table.unmarked(table.marks).marked(result.marks), result)
                change_in_place(state, receiver, table)
                aliases.changed(state, receiver, result)


def _changed_in_place(node: ir.Expression) -> ir.Expression:
    """The variable at the start of a chain such as `batch.data.resize_(size)`."""
    if isinstance(node, ir.Call) and isinstance(node.callee, ir.Attribute):
        return _changed_in_place(node.callee.base)
    return node.base if isinstance(node, ir.Attribute) and node.name == "data" else node


def _has_no_cells(value: Value) -> bool:
    return all(isinstance(referent, Object) and referent.kind is Kind.LIBRARY for referent in value.refs)


def attribute_written(state: Tracker, target: ir.Attribute, base: Value, value: Value) -> None:
    model = state.models.attributes.match(("?", target.name)) if state.guard.marks else None
    if model and model.does == "exit":
        decisions.stop(state, state.loops, target.at)
    elif model and model.does == "switch" and model.effect:
        decisions.bring_about(state, state.guard.marks, Effect[model.effect.upper()], target.at)
    if _only_describes_rows(base, target.name, value):
        attributes.write(state, base, target.name, value.with_origins(()))
    elif (
        not only(Stage.ROWS, base.origins) and (logged := only(Stage.SCORE, value.origins)) and _is_view(state, target)
    ):
        # `log.loc[epoch] = scores` adds a row to a history.
        series = frozenset(loop for held in base.objects for loop in state.loops_since(held))
        rows = merge(base.origins + tuple(origin._replace(series=origin.series | series) for origin in logged))
        rebind(state, target.base, base.with_origins(rows))
    elif base.origins and all(held.kind is Kind.LIBRARY for held in base.objects):
        names = frozenset([target.name])
        field = statistics.spread(state, base, windows.apart(contents(value)), names)
        table = _with_field(base, target.name, field)
        # What is written through `table.loc` is the whole table, and already knows which columns changed.
        if not _is_view(state, target):
            table = columns.written(base, table, names, field)
        rebind(state, target.base, table)
        aliases.changed(state, target.base, table)


def _only_describes_rows(holder: Value, name: str, value: Value) -> bool:
    """A setting that is worked out from held-out rows is not those rows, unless it is named for data.

    args.period = PERIODS[test_set.frequency]
    """
    is_held_out = all(origin.stage is Stage.ROWS and origin.role.is_held_out for origin in value.origins)
    if not value.origins or value.refs or not is_held_out or not any(held.name == SETTINGS for held in holder.objects):
        return False
    return not (vocabulary.role_of_name(name) or vocabulary.says(name, "sources") or vocabulary.says(name, "data"))


def _is_view(state: Tracker, target: ir.Attribute) -> bool:
    model = state.models.attributes.match(("?", target.name))
    return model is not None and model.does == "same"


def _with_field(table: Value, name: str, field: Value) -> Value:
    """A library's table or dataset, once one of its fields is set. New rows make it another partition."""
    replaces_rows = only(Stage.ROWS, field.origins) and sole_role(field.origins) and sole_role(table.origins)
    if replaces_rows and not vocabulary.role_of_name(name):
        return table.with_origins(field.origins).marked(field.marks)
    return table.marked(field.marks)
