"""Recognises decisions by their structure, and notes what they bring about."""

from collections.abc import Iterable, Sequence

from reprocheck.engine.values import NO_MARKS, Loop, Mark, Marks, Value
from reprocheck.leakage import choices
from reprocheck.leakage.contents import contents
from reprocheck.leakage.facts import Effect
from reprocheck.leakage.marks import Choice, Decision, Dormant
from reprocheck.leakage.provenance import Origin, Origins, Role, Stage, TracedLoop, at_least, merge, only, roles
from reprocheck.leakage.state import Tracker
from reprocheck.repo import ir


def decide(
    state: Tracker,
    at: ir.Site,
    scores: Origins,
    loop: TracedLoop,
    note: str,
    *,
    in_batch: bool = False,
    is_lone: bool = False,
) -> Decision:
    """The one decision for this place, loop and rows. It is `in_batch` or `is_lone` only if so at every visit."""
    handed = _handed(state, loop)
    key = (at, handed, loop.node, frozenset(origin.partition for origin in scores))
    if key not in state.seen.decisions:
        in_folds = any(outer.folds for outer in state.loops)
        made = Decision(at, scores, loop, note, state.guard.conditions, handed, in_folds=in_folds)
        made.in_batch = made.has_one_candidate = True
        state.seen.decisions[key] = made
        loop.decisions += 1
        state.seen.deciding.setdefault((at, handed, key[-1]), loop.node)
    choices.note(state, at, scores, needs=choices.ANY_EFFECT)
    decision = state.seen.decisions[key]
    decision.in_batch &= in_batch
    decision.has_one_candidate &= is_lone
    decision.is_guarded |= any(type(mark) is Decision and mark is not decision for mark in state.guard.marks)
    decision.conditions = tuple(met for met in decision.conditions if met in state.guard.conditions)
    return decision


def _handed(state: Tracker, loop: TracedLoop) -> ir.Node | None:
    """The outermost of the calls, inside a running loop, that passed a score down to here."""
    handed = None
    for call in [frame.call for frame in reversed(state.frames[loop.depth :]) if frame.call] if loop.active else ():
        if not any(at_least(Stage.PREDICTION, contents(value).origins) for value in call.values):
            break
        handed = call.node
    return handed


def contest(state: Tracker, left: Value, right: Value, at: ir.Site, *, ordered: bool = True) -> Marks:
    """The decision, if there is one, in comparing two scores of the same rows from different iterations.

    An equality or a difference is `ordered=False`, and counts only where one side is plainly the older.
    """
    if not (left.origins or left.refs) or not (right.origins or right.refs):
        return NO_MARKS
    ours, theirs = ([origin for origin in contents(side).origins if origin.iterations] for side in (left, right))
    rivals: dict[TracedLoop, list[Origin]] = {}
    for one in ours:
        for other in theirs:
            is_plain = ordered and min(one.stage, other.stage) > Stage.ROWS
            if one.partition is other.partition and (is_plain or one.iterations != other.iterations):
                for loop in _apart(one, other):
                    rivals.setdefault(loop, []).append(max(one, other, key=lambda origin: origin.stage))
    loops = [loop for loop in rivals if _varies(loop, left.marks | right.marks) and (ordered or loop.active)]
    if not loops:
        return NO_MARKS
    # Of the running loops the innermost does the choosing; an incumbent that is never reset also spans the outer ones.
    loop = max(loops, key=lambda loop: (loop.active, loop.born))
    if not any(origin.role.is_held_out for origin in rivals[loop]):
        return NO_MARKS
    note = "that score is compared with earlier ones"
    return frozenset([decide(state, at, merge(rivals[loop]), loop, note, in_batch=_is_within_batch(state, loop))])


def target(state: Tracker, score: Value, level: Value, at: ir.Site) -> Marks:
    """The decision, if there is one, in asking whether a test score has passed a fixed level yet."""
    loop, scores = state.loops[-1], only(Stage.SCORE, score.origins)
    # A guard against a run that diverges has a huge level.
    is_aim = level.is_constant and any(0.5 <= number < 1 for number in level.all(float))
    if not loop.trains or loop.rows or not is_aim or roles(scores) != {Role.TEST}:
        return NO_MARKS
    decision = decide(state, at, scores, loop, "that score is compared with a fixed level")
    decision.is_target = True
    return frozenset([decision])


def _apart(one: Origin, other: Origin) -> set[TracedLoop]:
    theirs: dict[TracedLoop, set[int]] = {}
    for loop, iteration in other.iterations:
        theirs.setdefault(loop, set()).add(iteration)
    return {loop for loop, iteration in one.iterations if loop in theirs and theirs[loop] != {iteration}}


def _varies(loop: TracedLoop, marks: Marks) -> bool:
    """Whether the iterations of a loop try different models, so that there is something to choose among."""
    is_search = loop.grid and (loop in marks or not loop.active)
    return loop.trains or loop.restores or loop.thresholds or loop.retries or is_search


def reduce(state: Tracker, series: Value, at: ir.Site, *, by_axis: bool) -> Decision | None:
    """The decision, if there is one, in taking the best of a series of scores, or of its innermost axis."""
    # A prediction can be a loss that a model returned, but along an axis it is a row of class scores.
    least = Stage.SCORE if by_axis else Stage.PREDICTION
    scores = at_least(least, series.origins)
    spans = {loop: None for origin in scores for loop in spanned(origin) if _varies(loop, series.marks)}
    if not spans or not any(origin.role.is_held_out for origin in scores):
        return None
    loop = max(spans, key=lambda loop: loop.born)
    compared = tuple(origin for origin in scores if loop in origin.series)
    is_lone = all(one.unrolled and not one.active and not one.iteration for one in ([loop] if by_axis else spans))
    note = "the best of those scores is picked"
    return decide(state, at, compared, loop, note, in_batch=_is_within_batch(state, loop), is_lone=is_lone)


def _is_within_batch(state: Tracker, loop: TracedLoop) -> bool:
    """What is ranked while a held-out batch is looked at is of that batch, and not a running loop's scores."""
    inner = (other for other in state.loops if other.born > loop.born and not other.trains)
    return loop.active and any(role.is_held_out for other in inner for role in other.rows)


def spanned(origin: Origin) -> list[TracedLoop]:
    """The loops whose scores lie side by side in a value, outermost first."""
    return sorted({loop for loop, _ in origin.iterations if loop in origin.series}, key=lambda loop: loop.born)


def collapse(origins: Origins, loops: Iterable[Loop]) -> Origins:
    """What is left when the scores of these loops have been reduced to one."""
    gone = frozenset(loops)
    if not gone:
        return origins
    return tuple(
        origin._replace(
            series=origin.series - gone,
            iterations=frozenset((loop, then) for loop, then in origin.iterations if loop.active or loop not in gone),
        )
        for origin in origins
    )


def note_threshold(data: Value, cutoff: Value) -> None:
    """A loop whose variable is compared with predictions is trying thresholds."""
    if at_least(Stage.ROWS, data.origins):
        for loop in cutoff.all(TracedLoop):
            scored_here = any(iteration[0] is loop for origin in cutoff.origins for iteration in origin.iterations)
            loop.thresholds |= loop.active and not scored_here and loop not in data.marks and not loop.rows


def bring_about(
    state: Tracker, marks: Iterable[Mark], effect: Effect, at: ir.Site, *, is_dormant: bool = False
) -> None:
    for mark in marks:
        if type(mark) is Choice:
            mark.effects |= {effect} if not mark.within or mark.within.active else set()
        elif type(mark) is Decision:
            mark.effects.setdefault(effect, at)
            mark.can_stop |= effect is Effect.STOP and not is_dormant
            choices.note(state, mark.at, (), needs=choices.ANY_EFFECT).effects.add(effect)
            if mark.handed and effect is not Effect.REPORT:
                mark.acted_on |= all(not frame.call or frame.call.node is not mark.handed for frame in state.frames)


def outlasts(state: Tracker, count: Value, limit: Value) -> Marks:
    """A mark, if a count that a decision keeps cannot reach a limit in the iterations that its loop has."""
    loops = [decision.loop for decision in count.all(Decision)] if not count.origins else []
    is_dormant = bool(loops) and all(is_too_short(state, loop, limit) for loop in loops)
    return frozenset([Dormant()] if is_dormant else [])


def is_too_short(state: Tracker, loop: TracedLoop, patience: Value) -> bool:
    length = loop.count.source.value if loop.count and loop.count.source else None
    if not patience.is_constant or type(length) is not int or not any(wait > length for wait in patience.all(int)):
        return False
    state.depend_on(patience)
    state.depend_on(loop.count or patience)
    return True


def stop(state: Tracker, loops: Sequence[TracedLoop], at: ir.Site, marks: Marks = NO_MARKS) -> None:
    """These loops end here."""
    if not any(loop.trains for loop in loops):
        return
    ended = {loop.node for loop in loops}
    deciding = [mark for mark in state.guard.marks | marks if type(mark) is Decision]
    stopping = [mark for mark in deciding if mark.loop.node in ended or mark.loop.active]
    bring_about(state, stopping, Effect.STOP, at, is_dormant=Dormant() in state.guard.marks | marks)
    bring_about(state, [mark for mark in state.guard.marks | marks if type(mark) is Choice], Effect.STOP, at)


def report(state: Tracker, shown: Value, at: ir.Site) -> None:
    """A value is printed or written: a chosen one, or a held-out score under the condition that it is the best yet."""
    shown = contents(shown)
    bring_about(state, shown.marks, Effect.REPORT, at)
    printed = roles(at_least(Stage.PREDICTION, shown.origins)) - {Role.TRAIN}
    for decision in shown.all(Decision):
        decision.reports_test |= Role.TEST in printed
    deciding = [mark for mark in state.guard.marks if type(mark) is Decision]
    bring_about(state, [mark for mark in deciding if printed & roles(mark.scores)], Effect.REPORT, at)
