"""Evaluates expressions."""

from collections.abc import Callable
from typing import Any

from reprocheck.flow import (
    assignment,
    attributes,
    branches,
    calls,
    comparisons,
    containers,
    hints,
    indexing,
    instances,
    modules,
    naming,
    operators,
    strings,
)
from reprocheck.flow.run import Frame, Run
from reprocheck.flow.values import (
    UNKNOWN,
    Closure,
    Kind,
    Setting,
    Value,
    constant,
    join,
    join_all,
    reference,
)
from reprocheck.repo import ir

_ITEMS_PER_STEP = 20
# A longer list is data that was pasted in, and its positions do not matter.
_LONGEST_LITERAL = 1_000


def evaluate(run: Run, node: ir.Expression) -> Value:
    return _EVALUATORS[type(node)](run, node)


def _const(run: Run, node: ir.Const) -> Value:
    return hints.text(run, node.value, node.at) if type(node.value) is str else constant(node.value)


def _logic(run: Run, node: ir.Logic) -> Value:
    left = run.evaluate(node.left)
    settles = node.symbol == "or"
    truth = run.truth(left)
    if truth is settles:
        return left
    right = run.evaluate(node.right)
    if truth is not None:
        return right.marked(left.marks)
    if run.truth(right) is settles and not right.origins and not right.refs and not right.texts:
        return right if isinstance(right.consts[0] if right.consts else None, bool) else join(left, right)
    if right.is_constant and right.all(bool):
        return left
    either = join(left, right)
    setting = Setting(str(node.at)) if left.setting and right.setting else None
    shipped = left.consts if setting and {settles} == set(map(bool, left.consts)) else right.consts
    return Value(shipped if setting else either.consts, either.refs, either.origins, either.marks, setting=setting)


def _not(run: Run, node: ir.Not) -> Value:
    operand = run.evaluate(node.operand)
    truth = run.truth(operand) if operand.refs else None
    return comparisons.negate(run, operand, node.at) if truth is None else constant(not truth)


def _choice(run: Run, node: ir.Choice) -> Value:
    test = run.evaluate(node.condition.test)
    return branches.branch(
        run, node.condition, test, lambda: (None, run.evaluate(node.then)), lambda: (None, run.evaluate(node.otherwise))
    )[1]


def _sequence(run: Run, node: ir.Sequence) -> Value:
    run.spend(len(node.items) // _ITEMS_PER_STEP)
    items: list[Value] = []
    for position, item in enumerate(node.items):
        if isinstance(item, ir.Splat):
            made = run.heap.sequence(node.at, items)
            for later in node.items[position:]:
                (containers.extend if isinstance(later, ir.Splat) else containers.append)(
                    run, made.objects, run.evaluate(later)
                )
            return made
        items.append(run.evaluate(item))
    if len(items) > _LONGEST_LITERAL:
        return run.heap.sequence(node.at, rest=join_all(items))
    return run.heap.sequence(node.at, items)


def _mapping(run: Run, node: ir.Mapping) -> Value:
    run.spend(len(node.items) // _ITEMS_PER_STEP)
    made = containers.fresh(run, Kind.MAPPING, node.at)
    for item in node.items:
        if isinstance(item, ir.Pair):
            _enter(run, made, item)
        else:
            containers.update(run, made.objects, run.evaluate(item))
    return made


def _enter(run: Run, mapping: Value, pair: ir.Pair) -> None:
    key, value = run.evaluate(pair.key), run.evaluate(pair.value)
    if key.is_constant and key.texts:
        value = naming.named(run, value, key.texts[0], pair.at)
    containers.store(run, mapping.objects, key, value)


def _comprehension(run: Run, node: ir.Comprehension) -> Value:
    scope = run.heap.new(Kind.SCOPE, node.at)
    scope.parents = (run.frame.scope, *run.frame.scope.parents)
    made = containers.fresh(run, Kind.MAPPING, node.at) if node.keyed else run.heap.sequence(node.at)
    with run.inside(Frame(scope, run.frame.closure, yielded=made)):
        run.execute(node.body)
    return made


def _yield(run: Run, node: ir.Yield) -> Value:
    made = run.frame.yielded
    if made and isinstance(node.value, ir.Pair):
        _enter(run, made, node.value)
    elif made:
        value = branches.under_guard(run, run.evaluate(node.value))
        (containers.extend if isinstance(node.value, ir.Splat) else containers.append)(run, made.objects, value)
    return UNKNOWN


def _function(run: Run, node: ir.Function) -> Value:
    return calls.decorate(run, reference(Closure(node, run.frame.scope)), node.decorators)


def _class(run: Run, node: ir.Class) -> Value:
    return calls.decorate(run, instances.define_class(run, node), node.decorators)


_EVALUATORS: dict[type[ir.Expression], Callable[[Run, Any], Value]] = {
    ir.Attribute: lambda run, node: attributes.read(run, run.evaluate(node.base), node.name, node),
    ir.Bind: lambda run, node: assignment.assign(run, node.target, run.evaluate(node.value)),
    ir.Call: calls.evaluate_call,
    ir.Choice: _choice,
    ir.Class: _class,
    ir.Compare: lambda run, node: comparisons.compare(run, node, run.evaluate(node.left), run.evaluate(node.right)),
    ir.Comprehension: _comprehension,
    ir.Const: _const,
    ir.Function: _function,
    ir.Index: lambda run, node: indexing.index(run, run.evaluate(node.base), node),
    ir.Keyword: lambda run, node: run.evaluate(node.value),
    ir.Logic: _logic,
    ir.Mapping: _mapping,
    ir.Name: modules.look_up,
    ir.Not: _not,
    ir.Operation: lambda run, node: operators.operate(run, node, [run.evaluate(part) for part in node.operands]),
    ir.Pair: lambda run, node: run.evaluate(node.value),
    ir.Sequence: _sequence,
    ir.Slice: lambda run, node: UNKNOWN,
    ir.Splat: lambda run, node: run.evaluate(node.value),
    ir.Text: lambda run, node: strings.compose([run.evaluate(part) for part in node.parts]),
    ir.Yield: _yield,
}
