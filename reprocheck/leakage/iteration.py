"""What a loop goes through: batches, folds, epochs or the candidates of a search."""

from reprocheck.engine.values import COUNTER, GRID, STRIDE, Value
from reprocheck.leakage import columns, decisions
from reprocheck.leakage.contents import contents
from reprocheck.leakage.datasets import as_data, is_dataset
from reprocheck.leakage.facts import Effect
from reprocheck.leakage.heuristics import hints
from reprocheck.leakage.marks import Decision, Ranking
from reprocheck.leakage.provenance import Basis, Role, Stage, TracedLoop, only, roles
from reprocheck.leakage.state import Tracker
from reprocheck.repo import ir


def iterable(state: Tracker, value: Value, node: ir.Node) -> Value:
    """A dataset is its rows. Going through all of a sorted series chooses nothing."""
    if value.origins and columns.are_iterated(value, node):
        return Value(marks=columns.HEADINGS)
    if value.marks:
        value = value.unmarked(value.all(Ranking))
    return as_data(state, value, node) if any(is_dataset(state, held) for held in value.objects) else value


def element(state: Tracker, element: Value, node: ir.Node) -> Value:
    if keys := only(Stage.KEY, element.origins):
        return element.with_origins(hints.load(state, keys, node.at))
    origins = (
        o._replace(series=o.series.difference(decisions.spanned(o)[:1])) if o.series else o for o in element.origins
    )
    return element.with_origins(tuple(origins))


def entering(state: Tracker, loop: TracedLoop, iterable: Value, element: Value) -> Value:
    kinds = {held.name for held in iterable.objects}
    flat = contents(element)
    rows = only(Stage.ROWS, flat.origins)
    held = roles(rows)
    loop.scores_before = len(state.taken_scores)
    loop.sliding = kinds == {COUNTER}
    loop.folds = len(held) > 1 and any(origin.partition.basis is Basis.SPLIT for origin in flat.origins)
    is_listed = bool(kinds) and kinds.isdisjoint({COUNTER, STRIDE}) and not held
    loop.grid = GRID in kinds or is_listed or bool(iterable.setting)
    loop.walks = loop.walks.union(*(decisions.spanned(origin)[:1] for origin in iterable.origins))
    # A loop that is handed training and held-out data together is going through folds or datasets, not rows.
    if not loop.unrolled and not (Role.TRAIN in held and any(role.is_held_out for role in held)):
        loop.rows, loop.batch = held, rows
    return element if loop.rows else element.marked(frozenset([loop]))


def goes_again(state: Tracker, loop: TracedLoop) -> bool:
    """A second iteration sets held-out scores against the first's, and a third shows what a decision brings about.

    An inner loop whose second iteration once decided nothing does not get another.
    """
    progress = len(loop.scored), loop.decisions
    is_new, loop.progress = progress != loop.progress, progress
    key = loop.node, frozenset(loop.scored), loop.trains, loop.restores, loop.thresholds, loop.retries, loop.grid
    if not loop.iteration:
        return is_new and any(key[2:]) and key not in state.fruitless
    if loop.node not in state.seen.deciding.values():
        state.fruitless.add(key)
    return is_new and (not loop.decisions or not all(map(_has_acted, _decisions_of(state, loop))))


def _decisions_of(state: Tracker, loop: TracedLoop) -> list[Decision]:
    return [decision for decision in state.seen.decisions.values() if decision.loop is loop]


def _has_acted(decision: Decision) -> bool:
    return Effect.CHECKPOINT in decision.effects or Effect.STOP in decision.effects


def tell_apart(state: Tracker, items: list[Value]) -> bool:
    return len({frozenset(roles(contents(item, instances=True).origins)) for item in items}) > 1
