"""Executes statements."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from reprocheck.engine import assignment, branches, loops, modules
from reprocheck.engine.hooks import Binding
from reprocheck.engine.state import Exit, State
from reprocheck.engine.trail import Stop
from reprocheck.engine.values import NOTHING, Slot, Value
from reprocheck.repo import ir

_JUMPS = {"break": Exit.BREAK, "continue": Exit.CONTINUE, "raise": Exit.RAISE}


def execute(state: State, block: ir.Block) -> Exit | None:
    for position, statement in enumerate(block):
        state.steps_left -= 1
        if state.steps_left < 0:
            state.spend(0)
        if type(statement) is ir.If and (leaves := _leaving(state, statement)) is not None:
            # What follows an early `return` or `continue` runs only when the condition went the other way.
            rest = block[position + 1 :]
            then, otherwise = statement.then, statement.otherwise
            return _branch(
                state, statement.condition, *((then, otherwise + rest) if leaves else (then + rest, otherwise))
            )
        if exit := _EXECUTORS[type(statement)](state, statement):
            return exit
    return None


def _leaving(state: State, node: ir.If) -> bool | None:
    """The outcome, if there is just one, that skips the rest of the block without ending a loop."""
    in_loop = bool(state.loops) and state.loops[-1].depth == len(state.frames)
    then, otherwise = _skips(node.then, in_loop), _skips(node.otherwise, in_loop)
    return None if then == otherwise else then


def _skips(block: ir.Block, in_loop: bool) -> bool:
    last = block[-1] if block else None
    return (type(last) is ir.Return and not in_loop) or (type(last) is ir.Jump and last.keyword == "continue")


def _branch(state: State, condition: ir.Condition, then: ir.Block, otherwise: ir.Block) -> Exit | None:
    test = state.evaluate(condition.test)
    return branches.branch(
        state, condition, test, lambda: (execute(state, then), NOTHING), lambda: (execute(state, otherwise), NOTHING)
    )[0]


def _if(state: State, node: ir.If) -> Exit | None:
    return _branch(state, node.condition, node.then, node.otherwise)


def _assign(state: State, node: ir.Assign) -> None:
    value = state.evaluate(node.value)
    # In `val_set = test_set = load()`, the name that says most goes first.
    for target in reversed(node.targets):
        value = assignment.assign(state, target, value)


def _evaluate(state: State, node: ir.Evaluate) -> None:
    value = state.evaluate(node.value)
    if node.shown:
        state.shown(value, node.at)


def _for(state: State, node: ir.For) -> None:
    def iteration(element: Value) -> Exit | None:
        assignment.assign(state, node.target, element, Binding.LOOP_VARIABLE)
        _widen_counters(state, node)
        return execute(state, node.body)

    loops.iterate(state, node, state.evaluate(node.iterable), iteration)


def _while(state: State, node: ir.While) -> None:
    def iteration() -> Exit | None:
        test = state.evaluate(node.condition.test)
        state.leaving([loop], node.condition.at, test.marks)
        if state.truth(test) is False:
            return Exit.BREAK
        _widen_counters(state, node)
        return execute(state, node.body)

    with state.looping(node) as loop:
        loops.repeat(state, loop, iteration)


def _widen_counters(state: State, node: ir.For | ir.While) -> None:
    """One iteration stands for many, so `step > 0` must not be settled by the value that a counter starts from."""
    for counter in () if state.loops[-1].unrolled else _counters(node):
        start = state.evaluate(counter)
        if start.is_constant and start.all(int) and not start.setting:
            assignment.rebind(state, counter, start.blurred())


@lru_cache(maxsize=1 << 10)
def _counters(loop: ir.For | ir.While) -> list[ir.Expression]:
    """The variables and attributes to which a loop adds a literal integer, at the top level of its body."""
    found: list[ir.Expression] = []
    for node in loop.body:
        match node:
            case ir.Assign(
                targets=(ir.Name() | ir.Attribute(base=ir.Name()) as target,),
                value=ir.Operation(symbol="+" | "+=", operands=(old, ir.Const(value=int()))),
            ) if ir.dotted(old) == ir.dotted(target):
                found.append(target)
    return found


def _try(state: State, node: ir.Try) -> Exit | None:
    """A handler's values count only where the body's are not traced: a fallback would blur what the body loads."""
    state.catching += bool(node.handlers)
    exit = execute(state, node.body)
    state.catching -= bool(node.handlers)
    if exit is Exit.RAISE and node.handlers:
        return execute(state, node.handlers[0])
    exits = [exit]
    for handler in node.handlers:
        left, changes = state.heap.explore(partial(execute, state, handler))
        exits.append(left)
        for (owner, key), fallback in changes.items() if left is not Exit.RAISE else ():
            kept = owner.cells.get(key)
            if kept is None or (isinstance(kept, Value) and not state.is_traced(kept) and _is_richer(state, fallback)):
                state.heap.write(owner, key, fallback)
    return branches.gentlest(exits)


def _is_richer(state: State, fallback: Value) -> bool:
    """A constant, such as the `None` of a failed load, says nothing of what the body gave."""
    return not fallback.consts and state.is_traced(fallback)


def _return(state: State, node: ir.Return) -> Exit:
    value = branches.under_guard(state, state.evaluate(node.value))
    state.heap.add(state.frame.scope, Slot.RETURNED, value)
    state.leaving([loop for loop in state.loops if loop.depth == len(state.frames)], node.at)
    if state.loops and state.frame.closure and state.frame.closure.function.name != "lambda":
        state.loops[-1].returned_at = node.at
    return Exit.RETURN


def _jump(state: State, node: ir.Jump) -> Exit:
    if node.keyword != "continue":
        state.leaving(state.loops[-1:] if node.keyword == "break" else state.loops, node.at)
    if node.keyword == "raise" and node.error != "SystemExit":
        state.fail(Stop.RAISES, node.at, f"it raises {node.error or 'an error'}")
    return _JUMPS[node.keyword]


def _outer(state: State, node: ir.Outer) -> None:
    state.frame.outer_names.update(node.names)


_EXECUTORS: dict[type[ir.Statement], Callable[[State, Any], Exit | None]] = {
    ir.Assign: _assign,
    ir.Evaluate: _evaluate,
    ir.For: _for,
    ir.If: _if,
    ir.Import: modules.execute_import,
    ir.Jump: _jump,
    ir.Outer: _outer,
    ir.Return: _return,
    ir.Try: _try,
    ir.While: _while,
}
