"""Rows that belong together, such as windows of one recording, and are shuffled before they are split."""

from reprocheck.engine.hooks import Bounds
from reprocheck.engine.values import NO_MARKS, Marks, Object, Value, reference
from reprocheck.leakage import strides
from reprocheck.leakage.contents import contents
from reprocheck.leakage.facts import Exposure
from reprocheck.leakage.marks import Altered, Bundle, Fit, Plane, Windows
from reprocheck.leakage.provenance import Origins, Role, Stage, TracedLoop, only, roles
from reprocheck.leakage.state import Tracker
from reprocheck.repo import ir


def cut(state: Tracker, rows: Origins, bounds: Bounds, at: ir.Site, *, first_axis: bool) -> Marks:
    """A mark, if a slice is a window and not a batch: it overlaps the next, runs along time, or is of one recording."""
    if not (bounds.start and bounds.stop and rows) or any(origin.role.is_held_out for origin in rows):
        return NO_MARKS
    overlaps = _overlaps(state, bounds.node)
    loops = [loop for loop in bounds.start.all(TracedLoop) if loop in bounds.stop.marks and loop.active]
    if loops and not overlaps:
        inner = max(loops, key=lambda loop: loop.born)
        slides = inner.sliding and overlaps is None and not _is_looked_up(bounds.node)
        # A network's later axes are as often its batch as time.
        runs_along_time = not first_axis and not state.in_network
        overlaps = slides or runs_along_time or bool(_over_recordings(state, rows, inner))
    if not overlaps:
        return NO_MARKS
    if not state.seen.windowed and roles(rows) == {Role.POOLED}:
        state.seen.windowed.append(rows[0].trace.then(at, "it is cut into windows"))
    if recordings := _over_recordings(state, rows, state.loops[-1]) if state.loops else None:
        recordings.is_windowed = True
    return frozenset([Windows(at, recordings=recordings)])


def _overlaps(state: Tracker, cut: ir.Slice) -> bool | None:
    """By the innermost loop that moves the slice. A dataset's `__getitem__` is a loop over its index."""
    repeated = [loop.node for loop in reversed(state.loops)]
    if (closure := state.frame.closure) and closure.function.name == "__getitem__":
        repeated.append(closure.function)
    return next((found for node in repeated if (found := strides.overlap(state, node, cut)) is not None), None)


def _is_looked_up(cut: ir.Slice) -> bool:
    """Slices such as `[edges[i] : edges[i + 1]]` lie end to end."""
    return isinstance(cut.start, ir.Index) and isinstance(cut.stop, ir.Index)


def _over_recordings(state: Tracker, rows: Origins, inner: TracedLoop) -> TracedLoop | None:
    """The loop around `inner` that takes one recording after another."""
    outer = (loop for loop in reversed(state.loops) if loop.born < inner.born and not loop.trains)
    found = (loop for loop in outer if _takes_one_by_one(loop, rows) and not _fills_mapping(loop.node))
    return next(found, None)


def _takes_one_by_one(loop: TracedLoop, rows: Origins) -> bool:
    return bool(loop.rows) or loop.node is rows[0].partition.lineage()[-1].made_in


def _fills_mapping(loop: ir.Node) -> bool:
    """A loop that keeps its results apart under keys goes through fields, as in packing tokens into blocks."""
    match loop:
        case ir.For(body=(ir.Evaluate(value=ir.Yield(value=ir.Pair())),)):
            return True
    return False


def plane(state: Tracker, rows: Origins, key: Value, at: ir.Site) -> Marks:
    """A mark, if a key on a later axis goes through the planes of one volume of several."""
    if not rows or not state.loops or any(origin.role.is_held_out for origin in rows):
        return NO_MARKS
    inner = state.loops[-1]
    counts = inner in key.marks and not inner.unrolled and not inner.grid
    volumes = _over_recordings(state, rows, inner) if counts else None
    return frozenset([Plane(at, inner, volumes)] if volumes else [])


def appended(state: Tracker, value: Value, holder: Object, *, many: bool) -> Value:
    loops = [loop for loop in state.loops if loop.born > holder.born]
    if many or len(loops) > 1:
        value = value.marked(frozenset(mark.windows for mark in value.all(Bundle) if mark.holder is not holder))
    if not many and state.loops and state.loops[-1] in loops and state.loops[-1].is_windowed:
        flat = contents(value)
        if whole := [mark for mark in flat.all(Windows) if mark.recordings is loops[-1]]:
            value = flat.unmarked(whole).marked(frozenset(Bundle(mark, holder) for mark in whole))
    planes = (mark for mark in value.all(Plane) if mark.loop.active and holder.born < mark.volumes.born)
    value = value.marked(frozenset(Windows(mark.at, "each volume is cut into slices") for mark in planes))
    if not value.all(Altered):
        return value
    return value.marked(beside(value, contents(reference(holder))) or _variants(value, loops))


def _variants(added: Value, loops: list[TracedLoop]) -> Marks:
    """A mark, if an inner loop adds one altered copy after another of the sample that an outer loop took."""
    rows = only(Stage.ROWS, added.origins)
    if len(loops) < 2 or loops[-1].rows or roles(rows) != {Role.POOLED}:
        return NO_MARKS
    if not _takes_one_by_one(loops[-2], rows):
        return NO_MARKS
    return frozenset(Windows(mark.at, "several altered copies of it are made") for mark in added.all(Altered))


def pieces(state: Tracker, rows: Origins, at: ir.Site) -> Marks:
    """A mark, if each recording that a loop takes is cut into pieces."""
    recordings = state.loops[-1] if state.loops and roles(rows) == {Role.POOLED} else None
    if not recordings or recordings.trains or not _takes_one_by_one(recordings, rows):
        return NO_MARKS
    recordings.is_windowed = True
    return frozenset([Windows(at, recordings=recordings)])


def flattened(items: Value, marks: Marks) -> Marks:
    """The marks of a stack of a list's items. Each window in them is a row again."""
    return marks.union(mark.windows for mark in marks if isinstance(mark, Bundle) and mark.holder in items.refs)


def apart(value: Value) -> Value:
    """The value, where what belongs together in it is not the rows of the result: the edges of a graph, say."""
    return value.unmarked(value.all(Windows)) if value.marks else value


def beside(added: Value, others: Value) -> Marks:
    """A mark, if an altered sample is put with rows that are not altered."""
    if not others.origins or others.all(Altered) or any(origin.role.is_held_out for origin in others.origins):
        return frozenset()
    return frozenset(Windows(mark.at, "an altered copy of it is added") for mark in added.all(Altered))


def first(rows: Value) -> Windows | None:
    return min(rows.all(Windows), key=lambda mark: mark.at.order(), default=None)


def shuffled(state: Tracker, rows: Value, at: ir.Site) -> Value:
    """The rows, marked with the fault if they belong together. If they are from a file, another program may show so."""
    if (together := first(rows)) is None:
        if from_file := tuple(origin for origin in rows.origins if origin.role is Role.POOLED):
            state.seen.shuffles.setdefault(at, Fit(at, Exposure.SHARED_GROUP, from_file, state.guard.conditions))
        return rows
    traced = tuple(origin._replace(trace=origin.trace.then(together.at, together.note)) for origin in rows.origins)
    fit = state.seen.fit(traced, Exposure.SHARED_GROUP, at, state.guard.conditions)
    marks = rows.marks.difference(rows.all(Windows)).union([fit] if fit else [])
    return Value(origins=rows.origins, marks=marks)
