"""Executes statements."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from reprocheck.flow import assignment, branches, decisions, loops, modules
from reprocheck.flow.heap import contents
from reprocheck.flow.provenance import Stage, at_least
from reprocheck.flow.run import Exit, Run
from reprocheck.flow.values import NOTHING, Slot, Value
from reprocheck.repo import ir

_JUMPS = {"break": Exit.BREAK, "continue": Exit.CONTINUE, "raise": Exit.RAISE}


def execute(run: Run, block: ir.Block) -> Exit | None:
    for position, statement in enumerate(block):
        run.spend()
        if type(statement) is ir.If and (leaves := _leaving(run, statement)) is not None:
            # What follows an early `return` or `continue` runs only when the condition went the other way.
            rest = block[position + 1 :]
            then, otherwise = statement.then, statement.otherwise
            return _branch(
                run, statement.condition, *((then, otherwise + rest) if leaves else (then + rest, otherwise))
            )
        if exit := _EXECUTORS[type(statement)](run, statement):
            return exit
    return None


def _leaving(run: Run, node: ir.If) -> bool | None:
    """The outcome, if there is just one, that skips the rest of the block without ending a loop."""
    in_loop = bool(run.loops) and run.loops[-1].depth == len(run.frames)
    then, otherwise = _skips(node.then, in_loop), _skips(node.otherwise, in_loop)
    return None if then == otherwise else then


def _skips(block: ir.Block, in_loop: bool) -> bool:
    last = block[-1] if block else None
    return (type(last) is ir.Return and not in_loop) or (type(last) is ir.Jump and last.keyword == "continue")


def _branch(run: Run, condition: ir.Condition, then: ir.Block, otherwise: ir.Block) -> Exit | None:
    test = run.evaluate(condition.test)
    return branches.branch(
        run, condition, test, lambda: (execute(run, then), NOTHING), lambda: (execute(run, otherwise), NOTHING)
    )[0]


def _if(run: Run, node: ir.If) -> Exit | None:
    return _branch(run, node.condition, node.then, node.otherwise)


def _assign(run: Run, node: ir.Assign) -> None:
    value = run.evaluate(node.value)
    if run.guard.origins and isinstance(node.value, ir.Operation) and node.value.symbol == "+=" and not value.refs:
        # A count of hits is a score, whichever rows its cell was looked up by.
        value = value.with_origins(at_least(Stage.PREDICTION, value.origins))
    # In `val_set = test_set = load()`, the name that says most goes first.
    for target in reversed(node.targets):
        value = assignment.assign(run, target, value)


def _evaluate(run: Run, node: ir.Evaluate) -> None:
    value = run.evaluate(node.value)
    if node.shown:
        decisions.report(run, contents(value), node.at)


def _for(run: Run, node: ir.For) -> None:
    def turn(element: Value) -> Exit | None:
        assignment.assign(run, node.target, element, loosely=True)
        return execute(run, node.body)

    loops.iterate(run, node, run.evaluate(node.iterable), turn, _names_in(node.target))


@lru_cache(maxsize=1 << 12)
def _names_in(target: ir.Expression) -> str:
    return " ".join(part.name for part in ir.walk((target,)) if isinstance(part, ir.Name))


def _while(run: Run, node: ir.While) -> None:
    def goes_on() -> bool:
        test = run.evaluate(node.condition.test)
        decisions.stop(run, [loop], node.condition.at, test.marks)
        return run.truth(test) is not False

    with run.looping(node) as loop:
        loops.repeat(loop, lambda: execute(run, node.body) if goes_on() else Exit.BREAK)


def _try(run: Run, node: ir.Try) -> Exit | None:
    """Handlers are read only where the body surely fails: a fallback would blur what the body loads."""
    exit = execute(run, node.body)
    return execute(run, node.handlers[0]) if exit is Exit.RAISE and node.handlers else exit


def _return(run: Run, node: ir.Return) -> Exit:
    value = branches.under_guard(run, run.evaluate(node.value))
    run.heap.add(run.frame.scope, Slot.RETURNED, value)
    decisions.stop(run, [loop for loop in run.loops if loop.depth == len(run.frames)], node.at)
    if run.loops and run.frame.closure and run.frame.closure.function.name != "lambda":
        run.loops[-1].returned_at = node.at
    return Exit.RETURN


def _jump(run: Run, node: ir.Jump) -> Exit:
    if node.keyword != "continue":
        decisions.stop(run, run.loops[-1:] if node.keyword == "break" else run.loops, node.at)
    return _JUMPS[node.keyword]


def _outer(run: Run, node: ir.Outer) -> None:
    run.frame.outer_names.update(node.names)


_EXECUTORS: dict[type[ir.Statement], Callable[[Run, Any], Exit | None]] = {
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
