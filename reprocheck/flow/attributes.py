"""`base.name`, read and written, for instances, modules, settings, libraries and tables."""

from reprocheck.flow import behaviours, containers, hints, modules, partitions, scores, vocabulary
from reprocheck.flow.facts import Exposure
from reprocheck.flow.heap import contents
from reprocheck.flow.instances import bind, call_hook
from reprocheck.flow.marks import Fit
from reprocheck.flow.provenance import Basis, Role, Stage, at_least
from reprocheck.flow.run import Run
from reprocheck.flow.settings import SETTINGS, as_settings, unset
from reprocheck.flow.values import (
    NOTHING,
    UNKNOWN,
    Call,
    Kind,
    Library,
    Object,
    Referent,
    Slot,
    Value,
    constant,
    join_all,
    reference,
)
from reprocheck.repo import ir


def read(run: Run, base: Value, name: str, node: ir.Node) -> Value:
    if not base.refs:
        return _of_data(run, base, name, node)
    if len(base.refs) == 1:
        return _of_referent(run, base.refs[0], base, name, node)
    return join_all([_of_referent(run, referent, base, name, node) for referent in base.refs])


def _of_referent(run: Run, referent: Referent, base: Value, name: str, node: ir.Node) -> Value:
    if isinstance(referent, Library):
        path = (*referent.path, name)
        model = run.models.attributes.match(path)
        if model and model.does not in ("same", "opaque"):
            return behaviours.perform(run, model, path, Call(node))
        return reference(Library(path))
    if not isinstance(referent, Object):
        return UNKNOWN
    if referent.kind is Kind.SCOPE:
        return modules.member(run, referent, name)
    if found := referent.lookup(name):
        if name not in referent.cells or referent.kind is Kind.CLASS:
            found = bind(run, found, referent, base.narrowed(referent), node)
        return partitions.inherit(found, base)
    return _missing(run, referent, base.narrowed(referent), name, node)


def _missing(run: Run, holder: Object, base: Value, name: str, node: ir.Node) -> Value:
    if name == "__dict__":
        return base
    if name == "__class__" and holder.parents:
        return reference(holder.parents[0])
    if run.frame.closure is None or run.frame.closure.function.name != "__getattr__":
        answer = call_hook(run, base, "__getattr__", Call(node, [constant(name)]))
        if answer:
            return answer
    if holder.name == SETTINGS:
        return unset(run, name, node.at)
    if holder.kind is Kind.MAPPING and (found := containers.read(holder, constant(name))) is not NOTHING:
        return found
    # What is read off a fitted model, such as its coefficients, can choose features or settings for another.
    fits = holder.cells.get(Slot.FIT, UNKNOWN).all(Fit)
    fitted = frozenset(fit for fit in fits if fit.exposure is not Exposure.TRAINING)
    if holder.kind is Kind.INSTANCE and (given := holder.cells.get(Slot.REST)):
        base = partitions.inherit(given, base).narrowed(holder)
    return _of_data(run, base.marked(fitted), name, node)


def _of_data(run: Run, base: Value, name: str, node: ir.Node) -> Value:
    if model := run.models.attributes.match(("?", name)):
        return behaviours.perform(run, model, (name,), Call(node, [base]))
    flat = contents(base)
    role = vocabulary.role_of_name(name)
    role = None if role is Role.TEST and not hints.is_split_word(run, name) else role
    if role is None or (vocabulary.says(name, "scores") and not at_least(Stage.PREDICTION, flat.origins)):
        return flat.blurred()
    key = hints.hint(run, role, node.at, name, Basis.LOAD if flat.origins else Basis.NAME)
    return scores.select(run, flat, Value(origins=key), node.at)


def write(run: Run, base: Value, name: str, value: Value) -> None:
    holders = base.objects
    for holder in holders:
        if holder.name == SETTINGS and holder.libraries and not run.frame.closure:
            value = as_settings(run, name, value, holder.at)
        (run.heap.write if len(holders) == 1 else run.heap.add)(holder, name, value)
