"""Works out what a call calls: a function, a class, a method or a library."""

from collections.abc import Callable
from functools import partial

from reprocheck.engine import attributes, containers, functions, instances, modules, strings
from reprocheck.engine.heap import Changes, items_of
from reprocheck.engine.state import State
from reprocheck.engine.trail import Cap
from reprocheck.engine.values import (
    NONE,
    NOTHING,
    UNKNOWN,
    CallSite,
    Closure,
    Kind,
    Library,
    Native,
    Object,
    Referent,
    Slot,
    Value,
    join,
    join_all,
    name_of,
)
from reprocheck.repo import ir

# Of the functions that a call may mean, more are followed while they have cost less than this. Each call that costs
# more halves it, or a framework whose every part is looked up by name would never be followed to its end.
_STEPS_FOR_MORE_CALLEES = 16_000
_FEWEST_STEPS_FOR_MORE_CALLEES = 250


def evaluate_call(state: State, node: ir.Call) -> Value:
    state.spend()
    callee = node.callee
    if type(callee) is not ir.Attribute:
        called = modules.look_up(state, callee, called=True) if type(callee) is ir.Name else state.evaluate(callee)
        return call_value(state, called, _arguments(state, node, is_exact=called.exact))
    if type(callee.base) is ir.Call and ir.dotted(callee.base) == "super":
        return _call_inherited(state, callee.base, callee.name, _arguments(state, node, is_exact=True))
    base = state.evaluate(callee.base)
    call = _arguments(state, node, is_exact=base.exact and bool(base.refs))
    state.before_method(callee, base, call)
    return call_method(state, base, callee.name, call)


def _arguments(state: State, node: ir.Call, *, is_exact: bool) -> CallSite:
    call = CallSite(node, [], {}, is_exact=is_exact)
    for argument in node.arguments:
        if type(argument) is ir.Keyword:
            call.keywords[argument.name] = state.evaluate(argument.value)
        elif type(argument) is not ir.Splat:
            call.positional.append(state.evaluate(argument))
        else:
            _spread(state, call, state.evaluate(argument.value), as_keywords=argument.keywords)
    return call


def _spread(state: State, call: CallSite, value: Value, *, as_keywords: bool) -> None:
    if as_keywords and value.objects:
        known, rest = containers.entries(state, value, call.at)
        call.keywords.update((str(key.consts[0]), item) for key, item in known)
        call.loose = rest[1] if rest else call.loose
    elif not as_keywords and (items := items_of(value)) is not None:
        call.positional += items
    else:
        call.loose = join(call.loose or NOTHING, containers.any_member(state, value))


def call_value(state: State, callee: Value, call: CallSite) -> Value:
    if not callee.refs:
        return state.call_opaque(callee, call)
    if len(callee.refs) == 1:
        return _call_referent(state, callee.refs[0], callee, call)
    return _any_of(state, call, [partial(_call_referent, state, ref, callee, call) for ref in _in_order(callee)])


def _in_order(value: Value) -> list[Referent]:
    """By name, so that the order of a registry does not matter. Of those with one name, the latest comes first."""
    return sorted(value.refs, key=name_of, reverse=True)[::-1]


def _any_of(state: State, call: CallSite, actions: list[Callable[[], Value]]) -> Value:
    if len(actions) == 1:
        return actions[0]()
    # Such calls within one another share the steps of the outermost.
    outer = state.affordable
    allowed = max(_STEPS_FOR_MORE_CALLEES >> state.costly_calls, _FEWEST_STEPS_FOR_MORE_CALLEES)
    state.affordable = outer or max(state.steps_left - allowed, 1)
    outcomes: list[tuple[Value, Changes]] = []
    for action in actions:
        if outcomes and state.steps_left < state.affordable:
            state.cut(Cap.CALLEES, call.at)
            break
        outcomes.append(state.heap.explore(action))
    state.costly_calls += not outer and state.steps_left < state.affordable
    state.affordable = outer
    state.heap.merge([changes for _, changes in outcomes])
    return join_all([result for result, _ in outcomes])


def _call_referent(state: State, referent: Referent, callee: Value, call: CallSite) -> Value:
    if isinstance(referent, Closure):
        return state.invoke(referent, call)
    if isinstance(referent, Library):
        return state.call_library(referent.path, call)
    if isinstance(referent, Native):
        return referent.call(call)
    if referent.kind is Kind.CLASS:
        return state.construct(referent, call)
    receiver = callee.narrowed(referent)
    if result := instances.call_hook(state, receiver, "__call__", call):
        return result
    if any(state.has_model((*path, "__call__")) for path in referent.libraries):
        return _call_library_method(state, referent, receiver, "__call__", call)
    return state.call_opaque(receiver, call)


def call_method(state: State, base: Value, name: str, call: CallSite) -> Value:
    if not base.refs:
        if base.texts and name in strings.METHODS:
            return strings.METHODS[name](state, base, call)
        return state.call_opaque_method(base, name, call) or state.call_library(("?", name), call.after(base))
    plain = (
        tuple(held for held in base.objects if _is_plain_container(held, name)) if name in containers.METHODS else ()
    )
    if len(base.refs) == 1 and not plain:
        return _call_on(state, base.refs[0], base, name, call)
    actions: list[Callable[[], Value]] = []
    if plain:
        holder = Value((), plain, base.origins, base.marks, base.exact)
        if len(plain) == len(base.refs):
            return containers.METHODS[name](state, holder, call)
        actions.append(partial(containers.METHODS[name], state, holder, call))
    # Instances of one class run their method once, together.
    alike: dict[object, list[Referent]] = {}
    for referent in (referent for referent in _in_order(base) if referent not in plain):
        if isinstance(referent, Object) and referent.kind is Kind.INSTANCE and name not in referent.cells:
            alike.setdefault(referent.parents, []).append(referent)
        else:
            alike[referent] = [referent]
    actions += [partial(_call_on_all, state, group, base, name, call) for group in alike.values()]
    return _any_of(state, call, actions)


def _call_on_all(state: State, group: list[Referent], base: Value, name: str, call: CallSite) -> Value:
    first, together = group[0], Value((), tuple(group), base.origins, base.marks, exact=True)
    if len(group) > 1 and isinstance(first, Object) and (method := first.lookup(name)) and method.all(Closure):
        return call_value(state, instances.bind(state, method, first, together, call.node), call)
    return _any_of(state, call, [partial(_call_on, state, referent, base, name, call) for referent in group])


def _is_plain_container(holder: Object, name: str) -> bool:
    if holder.kind in (Kind.LIBRARY, Kind.CLASS):
        return False
    own = holder.lookup(name)
    return holder.kind is Kind.LIST or not (own and own.refs and (holder.kind is not Kind.MAPPING or not own.objects))


def _call_on(state: State, referent: Referent, base: Value, name: str, call: CallSite) -> Value:
    if isinstance(referent, Library):
        if name == "__init__" and any(referent.path in held.libraries for held in call.first.objects):
            functions.initialise(state, call.first, call.without_first())
            return NONE
        return state.call_library((*referent.path, name), call)
    if not isinstance(referent, Object):
        return UNKNOWN
    receiver, member = base.narrowed(referent), referent.lookup(name)
    if referent.kind is Kind.SCOPE or (member and (member.refs or referent.kind is Kind.INSTANCE)):
        method = attributes.read(state, receiver, name, call.node)
        call.is_exact &= method.exact
        return call_value(state, method, call)
    if call.is_exact and not member:
        attributes.note_absent(state, referent, name, call.at)
    return _call_library_method(state, referent, receiver, name, call)


def _call_library_method(state: State, holder: Object, receiver: Value, name: str, call: CallSite) -> Value:
    paths = [(*path, name) for path in holder.libraries] or [("?", name)]
    if modelled := next(filter(state.has_model, paths), None):
        return state.call_library(modelled, call.after(receiver))
    return state.call_opaque_method(receiver, name, call) or state.call_library(paths[0], call.after(receiver))


def _call_inherited(state: State, proxy: ir.Call, name: str, call: CallSite) -> Value:
    """`super().name(...)`, or `super(Class, receiver).name(...)`."""
    closure = state.frame.closure
    if not closure or not closure.owner:
        return UNKNOWN
    if len(proxy.arguments) == 2:
        receiver = state.evaluate(proxy.arguments[1])
    else:
        first = (state.frame.scope.lookup(parameter.name) or UNKNOWN for parameter in closure.function.parameters[:1])
        receiver = closure.receiver or join_all(first)
    for holder in receiver.objects[:1]:
        order = holder.parents
        later = order[order.index(closure.owner) + 1 :] if closure.owner in order else closure.owner.parents
        if member := next((parent.cells[name] for parent in later if name in parent.cells), None):
            return call_value(state, instances.bind(state, member, holder, receiver, call.node), call)
        if name == "__init__":
            functions.initialise(state, receiver, call)
        elif name in containers.METHODS:
            return containers.METHODS[name](state, receiver, call)
        elif name == "__getitem__":
            return join(holder.cells.get(Slot.REST, UNKNOWN), receiver.blurred())
        else:
            return _call_library_method(state, holder, receiver, name, call)
    return NONE
