"""Calls that group the rows of a table, and that apply statistics to them."""

from reprocheck.engine.heap import members
from reprocheck.engine.values import UNKNOWN, CallSite, Library, Slot, Value, constant, join_all
from reprocheck.leakage import columns, statistics
from reprocheck.leakage.behaviours.fitting import fit_on
from reprocheck.leakage.behaviours.unmodelled import passed_on
from reprocheck.leakage.contents import contents
from reprocheck.leakage.facts import Exposure
from reprocheck.leakage.marks import Fit, GroupStatistic, Statistic
from reprocheck.leakage.provenance import Stage, at_least, only
from reprocheck.leakage.state import Tracker, behaviour
from reprocheck.libraries.behaviour import Use, made_object


@behaviour("view")
def _view(state: Tracker, use: Use) -> Value:
    """Rows in groups or in moving windows, as an object of the class `kind`. Its columns are views too."""
    rows = passed_on(state, use.call)
    is_of_table = use.call.has_receiver or "data" in use.model.arguments
    if not is_of_table or not rows.origins or at_least(Stage.PREDICTION, rows.origins):
        return rows
    made = made_object(state, ("pandas", use.word("kind")), CallSite(use.call.node), rows.marked(columns.GROUPED))
    made.objects[0].name, made.objects[0].cells[Slot.REST] = columns.VIEW, use.given("by") or UNKNOWN
    return made


@behaviour("summarise-groups")
def _summarise_groups(state: Tracker, use: Use) -> Value:
    """`function` is applied to each group. An average or a total is marked as a statistic of the groups."""
    groups, call = use.call.first, use.call
    rows = groups.blurred()
    functions = [use.given("function") or UNKNOWN, *call.keywords.values()] if use.model.arguments else []
    if functions and functions[0].refs and not functions[0].objects and not functions[0].all(Library):
        result = contents(state.call(functions[0], CallSite(call.node, [rows])))
        return within_groups(state, groups, result.with_origins(result.origins or rows.origins))
    words = [word for function in functions for word in _words(function)] or [use.path[-1]]
    return _summarised(state, use, rows, words, _sources(groups) | _averaged(state, use))


@behaviour("pivot")
def _pivot(state: Tracker, use: Use) -> Value:
    """The rows are grouped `by` some columns, and `function` is applied to the `values` of each group."""
    sources = columns.listed(use.given("values") or UNKNOWN) | columns.listed(use.given("by") or UNKNOWN)
    rows = contents(use.subject()).blurred().marked(columns.GROUPED)
    return _summarised(state, use, rows, _words(use.given("function") or UNKNOWN), sources)


def _summarised(state: Tracker, use: Use, rows: Value, functions: list[str], sources: frozenset[str]) -> Value:
    is_average = any(state.models.does(("?", name)) in ("average", "total") for name in functions)
    fit = fit_on(state, only(Stage.ROWS, rows.origins), Exposure.PREPROCESSING, use.call.at) if is_average else None
    return rows.marked(frozenset([GroupStatistic(fit, sources)] if fit else []))


@behaviour("quantile-bins")
def _quantile_bins(state: Tracker, use: Use) -> Value:
    rows = contents(use.subject()).blurred()
    is_plain = not at_least(Stage.PREDICTION, rows.origins)
    fit = fit_on(state, only(Stage.ROWS, rows.origins), Exposure.PREPROCESSING, use.call.at) if is_plain else None
    if not fit:
        return passed_on(state, use.call)
    fit.may_be_classes = True
    return rows.marked(frozenset([fit]))


def within_groups(state: Tracker, groups: Value, result: Value) -> Value:
    """What a function estimates from the rows that it is given, it estimates within each group."""
    made = [mark for mark in result.marks - groups.marks if isinstance(mark, Fit | Statistic)]
    fits = {mark.fit if isinstance(mark, Statistic) else mark for mark in made}
    fills = {fit for fit in fits if fit in made and not fit.scales_at and fit.exposure is Exposure.PREPROCESSING}
    sources = _sources(groups) | columns.behind(result)
    for fit in fills:
        columns.note_sources(state, fit, _keys(groups))
    return result.unmarked(made).marked(frozenset([*fills, *(GroupStatistic(fit, sources) for fit in fits - fills)]))


def _keys(groups: Value) -> frozenset[str]:
    return columns.listed(join_all(held.cells.get(Slot.REST, UNKNOWN) for held in groups.objects))


def _sources(groups: Value) -> frozenset[str]:
    return columns.behind(groups) | _keys(groups)


def _averaged(state: Tracker, use: Use) -> frozenset[str]:
    """The columns in `agg({"sold": "mean"})` and `agg(rate=("sold", "mean"))`."""
    pairs = [pair for held in (use.given("function") or UNKNOWN).objects for pair in held.cells.items()]
    pairs += [(words[0], value) for value in use.call.keywords.values() if (words := _words(value))]
    return frozenset(
        name
        for name, functions in pairs
        if isinstance(name, str) and any(state.models.does(("?", word)) == "average" for word in _words(functions))
    )


def _words(value: Value) -> list[str]:
    """The strings, and names of library functions, that a value is or lists."""
    held = [value, *(member for holder in value.objects for member in members(holder))]
    held += [inner for member in held[1:] for holder in member.objects for inner in members(holder)]
    return [word for one in held for word in (*one.texts, *(library.path[-1] for library in one.all(Library)))]


@behaviour("join")
def _join(state: Tracker, use: Use) -> Value:
    """Columns are added to a table."""
    table = contents(use.call.first)
    return statistics.spread(state, table, passed_on(state, use.call))


@behaviour("headings")
def _headings(state: Tracker, use: Use) -> Value:
    """The names of a table's columns. They hold no rows, but show which features were chosen."""
    chosen = (fit for fit in use.call.first.all(Fit) if fit.exposure is Exposure.FEATURE_SELECTION)
    return Value(marks=columns.HEADINGS.union(chosen)) if use.call.first.origins else UNKNOWN


@behaviour("pipe")
def _pipe(state: Tracker, use: Use) -> Value:
    """A function is called with the receiver, and then with the other arguments."""
    call, function = use.call, use.call.get(1) or UNKNOWN
    if not call.has_receiver or not function.refs or function.objects:
        return passed_on(state, call)
    return state.call(function, CallSite(call.node, [call.first, *call.positional[2:]], call.keywords, call.loose))


@behaviour("column")
def _column(state: Tracker, use: Use) -> Value:
    return columns.picked(passed_on(state, use.call), columns.listed(use.given("name") or constant(None)))


@behaviour("fill")
def _fill(state: Tracker, use: Use) -> Value:
    """Some cells of `data` are replaced `with` a value."""
    fillings = (use.call.get(place) for place in use.model.arguments.get("with", ()))
    filling = join_all(contents(value) for value in fillings if value)
    rows = contents(use.subject()).blurred() if use.given("keeps_rows") else passed_on(state, use.call)
    if use.given("keeps_rows"):
        return statistics.filled(state, rows, filling)
    return statistics.filled(state, rows, filling.unmarked(filling.all(GroupStatistic))) if rows.origins else rows


@behaviour("rescale")
def _rescale(state: Tracker, use: Use) -> Value:
    """A subtraction or, if it `divides`, a division, that is spelled as a call."""
    by, divides = use.given("by") or UNKNOWN, bool(use.given("divides"))
    applied = statistics.scaled(use.call.first, by, use.call.at, divides=divides)
    return passed_on(state, use.call).marked(applied)
