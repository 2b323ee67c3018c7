"""The last evidence for a role: the name that a value is first given."""

from reprocheck.engine import modules
from reprocheck.engine.hooks import Binding
from reprocheck.engine.values import UNKNOWN, Slot, Value
from reprocheck.leakage.contents import contents
from reprocheck.leakage.heuristics import Heuristic, vocabulary
from reprocheck.leakage.heuristics.hints import hint, is_split_word, means_split
from reprocheck.leakage.partitions import can_be_data, partition, pooled, portion
from reprocheck.leakage.provenance import (
    PURPOSE,
    Basis,
    Origin,
    Origins,
    Purpose,
    Role,
    Stage,
    Trace,
    at_least,
    merge,
    only,
    placed,
    roles,
    sole_role,
)
from reprocheck.leakage.scores import note_contacts, take
from reprocheck.leakage.state import Tracker
from reprocheck.repo import ir

# Mostly short for "value", except where a plain assignment gives it.
_AMBIGUOUS_NAME = "val"


def on_binding(state: Tracker, value: Value, name: str, at: ir.Site, binding: Binding = Binding.KEY) -> Value:
    if vocabulary.role_of_name(name) is None:
        return value
    if name == _AMBIGUOUS_NAME and binding is not Binding.KEY and (binding is not Binding.VARIABLE or _in_batch(state)):
        return value
    if binding is Binding.LOOP_VARIABLE and state.loops[-1].sliding and not contents(value).origins:
        return value
    value = named(state, value, name, at)
    if binding not in (Binding.KEY, Binding.PARAMETER):
        _note_test_rows(state, value, name)
    return value


def _in_batch(state: Tracker) -> bool:
    return any(not (loop.trains or loop.folds) for loop in state.loops[-1:])


def undefined(state: Tracker, node: ir.Name) -> Value | None:
    """Python's may be data from a cell that is not there. R's may come from a workspace that was loaded."""
    if modules.top(state.frame.scope).name != "r":
        data = named(state, UNKNOWN, node.name, node.at)
        return None if data is UNKNOWN else data
    if any(state.codebase.paths.named(f"{node.name}.{suffix}") for suffix in ("rda", "RData")):
        # A package's data is there under the name of its file.
        rows = Value(origins=pooled(state, node))
        state.heap.write(modules.top(state.frame.scope), node.name, rows)
        return rows
    workspace = state.frame.scope.lookup(Slot.REST) or UNKNOWN
    return workspace.with_origins(portion(state, workspace.origins, node.at)) if workspace.origins else None


def named(state: Tracker, value: Value, name: str, at: ir.Site) -> Value:
    """The value once it has been given a name. A name only fills a gap: it never overrides an origin.

    fit_rows, test_rows = rows[:800], rows[800:]
    print(score(model, test_rows))
    """
    role = vocabulary.role_of_name(name)
    if role is None or not can_be_data(value) or Heuristic.DATA_NAMES in state.without:
        return value
    held = at_least(Stage.ROWS, contents(value, instances=True).origins)
    if not held and (value.origins or value.texts):
        is_file = not value.origins and any(value.texts) and vocabulary.role_of_file(name)
        return value.with_origins(hint(state, role, at, name, Basis.NAME)) if is_file else value
    if not any(origin.partition.unnamed or origin.role.is_held_out for origin in held) and not means_split(state, name):
        return value
    _note_folds(state, value, role, held)
    if role is Role.TEST and sole_role(held) is Role.VALIDATION and held[0].partition.basis is Basis.NAME:
        state.seen.named_twice |= {origin.partition for origin in held}
    _settle_unnamed(state, held, role)
    if known := _already_placed(value, held, role, name, at):
        return known
    if role is Role.TRAIN and _may_be_a_remainder(state, value, held):
        held = tuple(origin for origin in held if origin.role is Role.POOLED)
    # Inside a batch, whatever we lost track of is still part of that batch.
    if placed(held) or (not held and state.loops and placed(state.loops[-1].batch)):
        return value
    if vocabulary.says(name, "scores") or at_least(Stage.PREDICTION, held):
        return score_named(state, value, role, name, at)
    if role is Role.TEST and not is_split_word(state, name):
        return value
    return value.with_origins(_rows_named(state, held, role, name, at))


def _note_test_rows(state: Tracker, value: Value, name: str) -> None:
    """Rows that are set aside as the test set are put to use, even if we lose them on their way to the model."""
    if vocabulary.role_of_name(name) is Role.TEST and not vocabulary.says(name, "indices"):
        note_contacts(state, [value])


def _note_folds(state: Tracker, value: Value, role: Role, held: Origins) -> None:
    """A loop that cuts a held-out part off pooled rows by its own variable is a hand-written cross-validation."""
    if role.is_held_out and roles(held) == {Role.POOLED} and state.loops and state.loops[-1].depth == len(state.frames):
        loop = state.loops[-1]
        loop.folds |= loop in contents(value).marks or Role.POOLED in loop.rows


def _settle_unnamed(state: Tracker, held: Origins, role: Role) -> None:
    """The first name that a splitter's output or a slice is given says what it is for."""
    for part in [origin.partition for origin in held] if len(roles(held)) == 1 else ():
        # Calling some training rows "train" says nothing new, and leaves room for a later name.
        says_nothing = role is Role.HELD_OUT or (role is part.role is Role.TRAIN and part.basis is Basis.NAME)
        if part.unnamed and not says_nothing:
            state.heap.write(part, PURPOSE, Purpose(role))


def _already_placed(value: Value, held: Origins, role: Role, name: str, at: ir.Site) -> Value | None:
    """A name may pick one role out of a mixture, or show in the trace that it misleads."""
    if role is Role.VALIDATION and sole_role(held) is Role.TEST and only(Stage.ROWS, value.origins):
        return value.with_origins(tuple(_renamed(origin, name, at) for origin in value.origins))
    holds_a_mixture = value.refs and len(roles(placed(held))) > 1
    narrows = holds_a_mixture and (role is Role.TEST or not only(Stage.ROWS, held))
    matching = tuple(origin for origin in (held if narrows else value.origins) if origin.role is role)
    return value.with_origins(matching) if matching else None


def _may_be_a_remainder(state: Tracker, value: Value, held: Origins) -> bool:
    """Training rows are often computed as all that the held-out rows leave, in more ways than we can follow.

    But a dataset class may call whatever it is handed `x_train`.
    """
    if value.refs or not only(Stage.ROWS, value.origins) or Role.TRAIN in roles(held):
        return False
    if Role.POOLED in roles(held):
        return True
    call = state.frame.call
    handed = [origin for given in (call.values if call else ()) for origin in contents(given).origins]
    return sole_role(handed) is not sole_role(held) and all(origin.partition.parents for origin in held)


def _renamed(origin: Origin, name: str, at: ir.Site) -> Origin:
    if any(step.note.startswith("the test data goes on") for step in origin.trace.steps()):
        return origin
    return origin._replace(trace=origin.trace.then(at, f"the test data goes on as `{name}`"))


def _rows_named(state: Tracker, source: Origins, role: Role, name: str, at: ir.Site) -> Origins:
    part = partition(state, name, role, Basis.NAME, at, source)
    stacked_here = (origin.partition for origin in source if origin.partition.at.line == at.line)
    part.members = next((whole.members for whole in stacked_here), ())
    note = f"`{name}` is the {role.value} split"
    return (Origin(part, Stage.ROWS, source[0].trace.then(at, note) if source else Trace(at, note)),)


def score_named(state: Tracker, value: Value, role: Role, name: str, at: ir.Site) -> Value:
    """A result whose data we could not trace, and that only its name or its function's name gives a role.

    test_acc = toolkit.judge(model)
    best = max(best, test_acc)
    """
    scores = at_least(Stage.PREDICTION, value.origins)
    is_unknown = not value.refs and not value.consts
    for loop in state.loops[-1:] if is_unknown and not scores and vocabulary.says(name, "scores") else ():
        # A library that we cannot see into gives a new result each time round, so it may well be training.
        loop.trains |= loop.sliding and loop.calls_out and not loop.rows and Heuristic.SCORE_NAMES not in state.without
    is_lost = is_unknown and any(loop.trains for loop in state.loops)
    if (not scores and not is_lost) or Heuristic.SCORE_NAMES in state.without:
        return value
    part = partition(state, name, role, Basis.SCORE_NAME, at)
    part.adopt(scores)
    trace = Trace(at, f"`{name}` is named as a {role.value} result")
    stage = max((origin.stage for origin in scores), default=Stage.SCORE)
    (taken,) = take(state, (Origin(part, stage, trace),), stage, value.marks, at).origins
    # A history keeps the iterations in which its scores were taken.
    history = tuple(
        origin._replace(partition=part, trace=trace) for origin in scores if origin.series and origin.iterations
    )
    return value.with_origins(merge(history) or (taken,))
