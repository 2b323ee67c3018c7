"""Notes what a training step uses: its loss terms, optimiser and data, and the loops around it."""

import operator
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial, reduce

from reprocheck.cues import spaced
from reprocheck.engine.comparisons import ORDERS
from reprocheck.engine.sources import UNSETTLED, Source, computed
from reprocheck.engine.values import UNKNOWN, Value
from reprocheck.leakage.provenance import TracedLoop
from reprocheck.repo import ir
from reprocheck.runs.names import CUES, is_named_for
from reprocheck.runs.notes import LoopCount, Made, Weighted, source_of
from reprocheck.runs.state import Recording


def note_step(state: Recording, at: ir.Site, used: Value | None) -> None:
    if state.has_exited:
        return
    notes = state.notes
    notes.trains = notes.trains or at
    note_used(used or UNKNOWN)
    if state.loops and (stride := _stride(state.loops[-1].node)) and stride not in notes.counts:
        size = state.aside(stride.at, partial(_evaluated, state, state.loops[-1], stride))
        notes.counts[stride] = LoopCount("stride", source_of(size, stride.at))
    if (counted := _counting_loop(state)) and counted[1].node not in notes.counts:
        name, loop = counted
        notes.counts[loop.node] = LoopCount(name, _count(state, loop) or Source(loop.node.at, UNSETTLED))
        for outer in state.loops[: state.loops.index(loop)] if name == "epochs" else ():
            if CUES.has("counts_rounds", _counter(outer.node)) and (rounds := _count(state, outer)):
                notes.counts[outer.node] = LoopCount("steps", rounds)


@lru_cache(maxsize=1 << 10)
def _stride(loop: ir.Node) -> ir.Expression | None:
    """The size of batches that are cut by hand: `for start in range(0, n, size)`. A step along a sequence is none."""
    match loop:
        case ir.For(iterable=iterable, body=body) if any(isinstance(node, ir.Slice) for node in ir.walk(body)):
            calls = (node for node in ir.walk((iterable,)) if isinstance(node, ir.Call))
            steps = (step for call in calls if ir.dotted(call).endswith("range") for step in call.arguments[2:])
            return next((step for step in steps if not CUES.has("along_sequence", spaced(ir.dotted(step)))), None)
    return None


def note_limit(state: Recording, sides: tuple[Value, Value]) -> None:
    """A setting for the number of steps bounds a training loop that compares something with it.

    if step >= args.max_steps: break
    """
    loop = next((loop for loop in state.loops if loop.trains and loop.depth == len(state.frames)), None)
    for source in (side.source for side in sides) if loop else ():
        if source and type(source.value) is int and not source.is_computed and is_named_for("steps", source.name):
            state.notes.counts.setdefault(source.at, LoopCount("steps", source))


def is_periodic(condition: ir.Condition, test: Value) -> bool:
    """Whether a condition holds at some iterations of a loop, and not at others.

    if step % 2 == 0: ...             if epoch > args.warm_up: ...
    """
    return any(loop.active and not loop.unrolled for loop in test.all(TracedLoop)) and _tests_counter(condition)


@lru_cache(maxsize=1 << 10)
def _tests_counter(condition: ir.Condition) -> bool:
    """Whether a clause compares a count, and every other does so or asks if something is ready."""
    clauses = _clauses(condition.test)
    return any(map(_is_count, clauses)) and all(_is_count(one) or _asks_if_ready(one) for one in clauses)


def _clauses(test: ir.Expression) -> list[ir.Expression]:
    match test:
        case ir.Logic(symbol="and"):
            return [*_clauses(test.left), *_clauses(test.right)]
    return [test]


def _asks_if_ready(test: ir.Expression) -> bool:
    """`buffer.ready()` holds after a while."""
    return CUES.has("is_ready", spaced(ir.dotted(test).rpartition(".")[2]))


def _is_count(test: ir.Expression) -> bool:
    is_remainder = any(isinstance(node, ir.Operation) and node.symbol == "%" for node in ir.walk((test,)))
    return isinstance(test, ir.Compare) and (test.symbol in ORDERS or is_remainder)


def note_used(used: Value) -> None:
    for made in used.all(Made):
        made.feeds_training = True
    for weighted in sorted(used.all(Weighted), key=Weighted.order):
        weighted.term.arguments.setdefault("term weight", weighted.weight)


def look_again(state: Recording, loop: TracedLoop) -> None:
    """Follow one more iteration of a loop that has not trained yet, since it may begin to after a warm-up.

    if is_warm: agent.update()
    is_warm = step > 1000
    """
    notes, node = state.notes, loop.node
    if notes.trains or len(state.loops) > 1 or loop.unrolled or not isinstance(node, ir.For | ir.While):
        return
    if (loop.count or isinstance(node, ir.While)) and node not in state.followed and notes.of("optimiser"):
        state.followed[node] = UNKNOWN

        def iterate() -> None:
            with state.looping(node) as again:
                again.count = loop.count
                state.execute(node.body)

        state.aside(node.at, iterate)


def _counting_loop(state: Recording) -> tuple[str, TracedLoop] | None:
    """The loop over epochs is the one around the loop over batches, and with none of those a loop counts steps.

    A loop that makes the optimiser anew each time counts runs.
    """
    since = max((made.born for made in state.notes.of("optimiser")), default=0)
    loops = [loop for loop in state.loops if loop.born > since]
    if named := [loop for loop in loops or state.loops if _counts(loop, "epochs")]:
        return "epochs", named[0]
    if not loops or CUES.has("counts_runs", _counter(loops[0].node)):
        return None
    first, *inner = loops
    if _counts(first, "steps"):
        return None if _is_per_epoch(first) else ("steps", first)
    if not first.count or (first.unrolled and not inner):
        return None
    return ("epochs", first) if any(loop.rows for loop in inner) else None if inner else ("steps", first)


def _counts(loop: TracedLoop, unit: str) -> bool:
    """Whether a loop counts epochs or steps, by the name of its counter or of its bound."""
    node = loop.node
    is_counted = loop.count or isinstance(node, ir.While)
    names = (
        part.name for bound in _bounds(node) for part in ir.walk((bound,)) if isinstance(part, ir.Name | ir.Attribute)
    )
    is_bounded = any(is_named_for(unit, name) for name in (*names, _setting_of(loop)))
    return bool(is_counted and is_bounded) or CUES.has(f"counts_{unit}", _counter(node))


def _is_per_epoch(loop: TracedLoop) -> bool:
    return bool(loop.rows) or CUES.has("counts_epochs", spaced(_setting_of(loop)))


def _setting_of(loop: TracedLoop) -> str:
    return loop.count.source.name if loop.count and loop.count.source else ""


@lru_cache(maxsize=1 << 10)
def _counter(loop: ir.Node) -> str:
    """The words of a loop's variable, or of what its test compares with a bound."""
    if isinstance(loop, ir.While):
        written = tuple(lesser for lesser, _ in _comparisons(loop))
    else:
        written = (loop.target,) if isinstance(loop, ir.For) else ()
    return spaced(" ".join(part.name for part in ir.walk(written) if isinstance(part, ir.Name | ir.Attribute)))


def _comparisons(loop: ir.While) -> Iterator[tuple[ir.Expression, ir.Expression]]:
    """The lesser and the greater side of each."""
    for test in ir.walk((loop.condition.test,)):
        if isinstance(test, ir.Compare) and test.symbol in ORDERS:
            yield (test.left, test.right) if "<" in test.symbol else (test.right, test.left)


@lru_cache(maxsize=1 << 10)
def _bounds(loop: ir.Node) -> tuple[ir.Expression, ...]:
    """The expressions whose sum is the count as its author states it: `n` in `range(start, start + n + 1)`."""
    if isinstance(loop, ir.While):
        return next((_without_one(_summands(greater)) for _, greater in _comparisons(loop)), ())
    calls = (
        (node for node in ir.walk((loop.iterable,)) if isinstance(node, ir.Call)) if isinstance(loop, ir.For) else ()
    )
    counted = next((call for call in calls if ir.dotted(call).endswith("range")), None)
    ends = [end for end in counted.arguments if not isinstance(end, ir.Keyword)] if counted else []
    if not 0 < len(ends) < 3:
        return ()
    start = {repr(term) for term in _summands(ends[0])} if len(ends) == 2 else set()
    return _without_one(term for term in _summands(ends[-1]) if repr(term) not in start)


def _without_one(terms: Iterable[ir.Expression]) -> tuple[ir.Expression, ...]:
    return tuple(term for term in terms if not (isinstance(term, ir.Const) and term.value == 1))


def _summands(node: ir.Expression) -> list[ir.Expression]:
    match node:
        case ir.Operation(symbol="+"):
            return [term for operand in node.operands for term in _summands(operand)]
        case ir.Call(callee=ir.Name(name="int"), arguments=(ir.Operation() as inner,)):
            return _summands(inner)
    return [node]


def _count(state: Recording, loop: TracedLoop) -> Source | None:
    """A setting that bounds a loop is its count, though the loop may resume midway or go one further."""
    counted, bounds = loop.count.source if loop.count else None, _bounds(loop.node)
    is_literal = all(isinstance(bound, ir.Const) for bound in bounds)
    if not bounds or (counted and is_literal and counted.value is not UNSETTLED):
        return counted
    values = (state.aside(bound.at, partial(_evaluated, state, loop, bound)) for bound in bounds)
    sources: list[Source | None] = [source_of(value, loop.node.at) for value in values]
    stated = reduce(partial(computed, operator.add), sources)
    if counted and stated and isinstance(counted.value, int) and isinstance(stated.value, int):
        tolerance = 0 if stated.is_computed else 1
        return stated if abs(counted.value - stated.value) <= tolerance else counted
    return stated


def _evaluated(state: Recording, loop: TracedLoop, bound: ir.Expression) -> Value:
    with state.inside(state.frames[loop.depth - 1]):
        return state.evaluate(bound)
