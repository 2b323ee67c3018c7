"""`base.name`, read and written, for instances, modules, settings and libraries."""

from reprocheck.engine import containers, modules, settings
from reprocheck.engine.instances import bind, call_hook
from reprocheck.engine.state import State
from reprocheck.engine.trail import Stop
from reprocheck.engine.values import (
    NOTHING,
    SETTINGS,
    UNKNOWN,
    CallSite,
    Closure,
    Kind,
    Library,
    Object,
    Referent,
    Value,
    constant,
    join_all,
    reference,
)
from reprocheck.repo import ir


def read(state: State, base: Value, name: str, node: ir.Node) -> Value:
    if not base.refs:
        return state.attribute_opaque(base, name, node, None)
    if len(base.refs) == 1:
        found = _of_referent(state, base.refs[0], base, name, node)
        if not (found.consts or found.refs) and base.exact and type(node) in (ir.Attribute, ir.Call):
            note_absent(state, base.refs[0], name, node.at)
        return found
    return join_all([_of_referent(state, referent, base, name, node) for referent in base.refs])


def note_absent(state: State, holder: Referent, name: str, at: ir.Site) -> None:
    """Note a fault if a module, an instance or the parsed options surely have no such member."""
    if type(holder) is not Object or name in holder.cells:
        return
    if holder.kind is Kind.SCOPE:
        modules.note_absent_member(state, holder, name, at)
    elif holder.kind is Kind.INSTANCE and state.is_exposed and _surely_lacks(state, holder, name):
        state.fail(Stop.ABSENT_NAME, at, f"`{holder.name}` has no attribute `{name}`")
    elif holder in state.undeclared and state.is_exposed and state.undeclared[holder](name):
        state.fail(Stop.ABSENT_NAME, at, f"the parser declares no option `{name}`")


def _surely_lacks(state: State, instance: Object, name: str) -> bool:
    """Whether all of an instance's classes are known, and no code anywhere gives anything this attribute."""
    classes = [state.classes[of] for of in instance.parents if of in state.classes]
    known = {"object", "ABC", *(of.name for of in classes), *(path[-1] for path in instance.libraries)}
    is_traced = all(ir.dotted(base).rpartition(".")[2] in known for of in classes for base in of.bases)
    if not classes or not is_traced or any(state.may_supply(path, name) for path in instance.libraries):
        return False
    return state.codebase.bindings.is_never_set(name, classes)


def _of_referent(state: State, referent: Referent, base: Value, name: str, node: ir.Node) -> Value:
    if type(referent) is Library:
        return state.library((*referent.path, name), node)
    if type(referent) is Closure and name == "__name__" and name in referent.scope.cells:
        # Only outside other functions: a wrapper often takes the name of what it wraps.
        return constant(referent.function.name)
    if type(referent) is not Object:
        return UNKNOWN
    if referent.kind is Kind.SCOPE:
        return modules.member(state, referent, name)
    if found := referent.lookup(name):
        if found.refs and (name not in referent.cells or referent.kind is Kind.CLASS):
            found = bind(state, found, referent, base.narrowed(referent), node)
        return state.inherit(found, base) if base.origins or base.marks else found
    return _missing(state, referent, base.narrowed(referent), name, node)


def _missing(state: State, holder: Object, base: Value, name: str, node: ir.Node) -> Value:
    if name == "__dict__":
        return base
    if name == "__class__" and holder.parents:
        return reference(holder.parents[0])
    if state.frame.closure is None or state.frame.closure.function.name != "__getattr__":
        answer = call_hook(state, base, "__getattr__", CallSite(node, [constant(name)]))
        if answer:
            return answer
    if holder.name == SETTINGS:
        return settings.unset(state, name, node.at)
    if holder.kind is Kind.MAPPING and (found := containers.read(holder, constant(name))) is not NOTHING:
        return found
    return state.attribute_opaque(base, name, node, holder)


def write(state: State, base: Value, name: str, value: Value) -> None:
    holders = base.objects
    for holder in holders:
        if holder.name == SETTINGS and holder.libraries and not state.frame.closure:
            value = settings.as_settings(state, name, value, holder.at)
        (state.heap.write if len(holders) == 1 else state.heap.add)(holder, name, value)
