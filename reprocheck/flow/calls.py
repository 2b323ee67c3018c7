"""Works out what a call calls: a function, a class, a method, a model or a library."""

from collections.abc import Callable
from functools import partial

from reprocheck.flow import (
    assignment,
    attributes,
    behaviours,
    containers,
    functions,
    instances,
    modules,
    scores,
    strings,
)
from reprocheck.flow.heap import contents, items_of
from reprocheck.flow.run import Run
from reprocheck.flow.values import (
    NONE,
    NOTHING,
    UNKNOWN,
    Call,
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
)
from reprocheck.repo import ir
from reprocheck.repo.paths import closeness

_MOST_CALLEES = 6
_MOST_NAMESAKES = 3


def evaluate_call(run: Run, node: ir.Call) -> Value:
    run.spend()
    callee = node.callee
    if isinstance(callee, ir.Name):
        return call_value(run, modules.look_up(run, callee, called=True), _arguments(run, node))
    if not isinstance(callee, ir.Attribute):
        return call_value(run, run.evaluate(callee), _arguments(run, node))
    if isinstance(callee.base, ir.Call) and ir.dotted(callee.base) == "super":
        return _call_inherited(run, callee.name, _arguments(run, node))
    base, call = run.evaluate(callee.base), _arguments(run, node)
    does = run.models.does(("?", callee.name))
    if does == "overwrite":
        assignment.rebind(run, _changed_in_place(callee.base), contents(call.first).blurred())
    elif does == "absorb" and _has_no_cells(base) and not isinstance(callee.base, ir.Call):
        assignment.absorb(run, callee.base, base, [scores.derive(run, call.values, call.at)])
    elif does == "empty" and base.refs and _has_no_cells(base) and not isinstance(callee.base, ir.Call):
        assignment.empty(run, callee.base, base)
    return call_method(run, base, callee.name, call)


def _changed_in_place(node: ir.Expression) -> ir.Expression:
    """The variable at the start of a chain such as `batch.data.resize_(size)`."""
    if isinstance(node, ir.Call) and isinstance(node.callee, ir.Attribute):
        return _changed_in_place(node.callee.base)
    return node.base if isinstance(node, ir.Attribute) and node.name == "data" else node


def _has_no_cells(value: Value) -> bool:
    return all(isinstance(referent, Object) and referent.kind is Kind.LIBRARY for referent in value.refs)


def _arguments(run: Run, node: ir.Call) -> Call:
    call = Call(node)
    for argument in node.arguments:
        value = run.evaluate(argument)
        if isinstance(argument, ir.Keyword):
            call.keywords[argument.name] = value
        elif not isinstance(argument, ir.Splat):
            call.positional.append(value)
        elif argument.keywords and value.objects:
            known, rest = containers.entries(run, value, node.at)
            call.keywords.update((str(key.consts[0]), item) for key, item in known)
            call.loose = rest[1] if rest else call.loose
        elif not argument.keywords and (items := items_of(value)) is not None:
            call.positional += items
        else:
            call.loose = join(call.loose or NOTHING, containers.any_member(value))
    return call


def call_value(run: Run, callee: Value, call: Call) -> Value:
    if not callee.refs:
        return behaviours.apply_unknown(run, callee, call)
    if len(callee.refs) == 1:
        return _call_referent(run, callee.refs[0], callee, call)
    return run.heap.any_of([partial(_call_referent, run, ref, callee, call) for ref in callee.refs[:_MOST_CALLEES]])


def _call_referent(run: Run, referent: Referent, callee: Value, call: Call) -> Value:
    if isinstance(referent, Closure):
        return functions.invoke(run, referent, call)
    if isinstance(referent, Library):
        return behaviours.call_library(run, referent.path, call)
    if isinstance(referent, Native):
        return referent.call(call)
    if referent.kind is Kind.CLASS:
        return functions.construct(run, referent, call)
    receiver = callee.narrowed(referent)
    if result := instances.call_hook(run, receiver, "__call__", call):
        return result
    if any(run.models.calls.match((*path, "__call__")) for path in referent.libraries):
        return _call_library_method(run, referent, receiver, "__call__", call)
    return behaviours.apply_unknown(run, receiver, call)


def call_method(run: Run, base: Value, name: str, call: Call) -> Value:
    if not base.refs:
        if base.texts and name in strings.METHODS:
            return strings.METHODS[name](run, base, call)
        return _call_namesakes(run, base, name, call) or behaviours.call_library(run, ("?", name), call.after(base))
    plain = (
        tuple(held for held in base.objects if _is_plain_container(held, name)) if name in containers.METHODS else ()
    )
    if len(base.refs) == 1 and not plain:
        return _call_on(run, base.refs[0], base, name, call)
    actions: list[Callable[[], Value]] = [
        partial(_call_on, run, referent, base, name, call) for referent in base.refs if referent not in plain
    ]
    if plain:
        holder = Value((), plain, base.origins, base.marks, base.exact)
        actions.append(partial(containers.METHODS[name], run, holder, call))
    return run.heap.any_of(actions[-_MOST_CALLEES:])


def _is_plain_container(holder: Object, name: str) -> bool:
    if holder.kind in (Kind.LIBRARY, Kind.CLASS):
        return False
    own = holder.lookup(name)
    return holder.kind is Kind.LIST or not (own and own.refs and (holder.kind is not Kind.MAPPING or not own.objects))


def _call_on(run: Run, referent: Referent, base: Value, name: str, call: Call) -> Value:
    if isinstance(referent, Library):
        return behaviours.call_library(run, (*referent.path, name), call)
    if not isinstance(referent, Object):
        return UNKNOWN
    receiver, member = base.narrowed(referent), referent.lookup(name)
    if referent.kind is Kind.SCOPE or (member and (member.refs or referent.kind is Kind.INSTANCE)):
        return call_value(run, attributes.read(run, receiver, name, call.node), call)
    return _call_library_method(run, referent, receiver, name, call)


def _call_library_method(run: Run, holder: Object, receiver: Value, name: str, call: Call) -> Value:
    paths = [(*path, name) for path in holder.libraries] or [("?", name)]
    path = next((path for path in paths if run.models.calls.match(path)), paths[0])
    if holder.kind is Kind.INSTANCE and not run.models.calls.match(path) and instances.is_model(run, holder):
        return behaviours.apply_unknown(run, receiver, call)
    return behaviours.call_library(run, path, call.after(receiver))


def _call_inherited(run: Run, name: str, call: Call) -> Value:
    closure = run.frame.closure
    if not closure or not closure.owner:
        return UNKNOWN
    first = closure.function.parameters[:1]
    receiver = closure.receiver or join_all(run.frame.scope.cells[parameter.name] for parameter in first)
    for holder in receiver.objects[:1]:
        order = holder.parents
        later = order[order.index(closure.owner) + 1 :] if closure.owner in order else closure.owner.parents
        if member := next((parent.cells[name] for parent in later if name in parent.cells), None):
            return call_value(run, instances.bind(run, member, holder, receiver, call.node), call)
        if name == "__init__":
            functions.initialise(run, receiver, call)
        elif name in containers.METHODS:
            return containers.METHODS[name](run, receiver, call)
        elif name == "__getitem__":
            return join(holder.cells.get(Slot.REST, UNKNOWN), receiver.blurred())
        else:
            return _call_library_method(run, holder, receiver, name, call)
    return NONE


def _call_namesakes(run: Run, base: Value, name: str, call: Call) -> Value | None:
    """Where a registry hid the receiver's class, try the repository's methods of this name."""
    classes = run.codebase.methods.get(name)
    if not classes or name in containers.METHODS or run.models.calls.match(("?", name)):
        return None
    if not any(origin.role.is_held_out for value in call.values for origin in contents(value, instances=True).origins):
        return None
    nearest = sorted(classes, key=lambda found: -closeness(found.at.path, call.at.path))[:_MOST_NAMESAKES]
    receivers = join_all(stand_in(run, found) for found in nearest)
    return call_method(run, receivers, name, call) if receivers.refs else None


def stand_in(run: Run, node: ir.Class) -> Value:
    """An instance of a class, when we did not see the real one made."""
    if node not in run.stand_ins:
        classes = modules.load(run, node.at.path).cells.get(node.name, UNKNOWN).objects
        run.stand_ins[node] = join_all(instances.blank(run, of, node.at) for of in classes)
    return run.stand_ins[node]


def decorate(run: Run, defined: Value, decorators: tuple[ir.Expression, ...]) -> Value:
    """Only a modelled library's decorator replaces what it decorates. The repository's own may still register it."""
    for node in reversed(decorators):
        decorator = run.evaluate(node)
        if decorator.all(Native):
            defined = call_value(run, decorator, Call(node, [defined]))
        elif decorator.all(Closure):
            call_value(run, decorator, Call(node, [defined]))
        elif isinstance(node, ir.Attribute) and run.models.does(("?", node.name)) == "invoke":
            call_value(run, defined, Call(node))
    return defined
