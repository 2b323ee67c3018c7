"""What the general behaviours of `libraries/` do besides, when they are given data."""

from reprocheck.engine import loops
from reprocheck.engine.values import UNKNOWN, CallSite, Kind, Value
from reprocheck.leakage import decisions, scores
from reprocheck.leakage.facts import Effect
from reprocheck.leakage.marks import Statistic
from reprocheck.leakage.provenance import Role, Stage, only, roles
from reprocheck.leakage.state import Tracker, behaviour
from reprocheck.libraries import collections, forms, reflection
from reprocheck.libraries.behaviour import Use
from reprocheck.repo import ir


@behaviour("list")
def _list(state: Tracker, use: Use) -> Value:
    """Listing what a path or key names loads it."""
    made = collections.make_list(state, use)
    return loops.any_element(state, made, use.call.node) if not made.refs and only(Stage.KEY, made.origins) else made


@behaviour("copy")
def _copy(state: Tracker, use: Use) -> Value:
    """To copy a network is to put its weights aside."""
    if any(map(state.is_network, use.call.first.objects)):
        decisions.bring_about(state, state.guard.marks, Effect.CHECKPOINT, use.call.at)
    return reflection.copy(state, use)


@behaviour("map")
def _map(state: Tracker, use: Use) -> Value:
    """A function that is applied to each column of a table sees all its rows."""
    call, function, table = use.call, use.given("function"), use.subject()
    is_table = roles(table.origins) == {Role.POOLED} and all(held.kind is Kind.LIBRARY for held in table.objects)
    is_by_column = is_table and use.given("by_column") and not use.is_per_row() and not _is_one_column(call.node)
    if "margin" in use.model.arguments:
        is_by_column = is_table and (use.given("margin") or UNKNOWN).consts == (2,)
    if is_by_column and function and function.refs and not function.objects:
        result = state.call(function, CallSite(call.node, [table.blurred()]))
        is_summary = result.all(Statistic) and not result.origins
        return result if is_summary else scores.derive(state, [table, result], call.at)
    return forms.call_on_each(state, use)


def _is_one_column(node: ir.Node) -> bool:
    """`table["a"].apply(f)` and `table.a.apply(f)` go row by row."""
    match node:
        case ir.Call(callee=ir.Attribute(base=ir.Index(keys=(ir.Const(),)) | ir.Attribute())):
            return True
    return False
