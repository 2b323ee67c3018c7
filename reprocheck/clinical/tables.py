"""What filtering, stacking and joining do to a frame's rows and cycles."""

from collections.abc import Sequence
from dataclasses import replace

from reprocheck.clinical.arguments import Arguments
from reprocheck.clinical.files import cycle_in
from reprocheck.clinical.syntax import CUES, callee_of, conjuncts, option, words_in
from reprocheck.clinical.values import UNKNOWN_CYCLE, Drop, FrameValue, merged
from reprocheck.repo import ir


def filtered(
    frame: FrameValue, at: ir.Site, conditions: Sequence[ir.Expression], *, is_for_missing: bool = False
) -> tuple[FrameValue, Drop | None]:
    """What is left, and the drop unless it is harmless. A design keeps its clusters when it is subset."""
    tests = [test for condition in conditions for test in conjuncts(condition) if not _is_option(test)]
    for test in () if is_for_missing else filter(tests_cycle, tests):
        frame = replace(frame, cycles=_selected(test), pooled_at=frame.pooled_at or at)
    harmful = [test for test in tests if not CUES.has("harmless_filter", words_in(test))]
    if not harmful and (tests or not is_for_missing):
        return frame, None
    compared = (n.right for n in ir.walk(tuple(harmful)) if isinstance(n, ir.Compare) and n.symbol[0] in "<>")
    cut_offs = tuple(n.value for n in compared if isinstance(n, ir.Const) and isinstance(n.value, int | float))
    drop = Drop(at, is_for_missing or "complete cases" in words_in(*harmful), cut_offs, tuple(harmful))
    return frame if frame.is_design else replace(frame, drops=frame.drops | {drop}), drop


def tests_cycle(test: ir.Expression) -> bool:
    words = words_in(test)
    return CUES.has("cycle_column", words) and not CUES.has("not_cycle_column", words)


def combined(given: Arguments) -> FrameValue | None:
    """The frame that a library call stacks or joins, or None if it is no such call."""
    parts = [part for part in (given.receiver, *given.values) if part and part.is_frame]
    # `do.call(rbind, frames)`
    applied = (ir.dotted(item) or words_in(item) for item in given.call.arguments if given.calls("folds"))
    names = [given.name, *applied]
    if not parts:
        return None
    if any(CUES.is_all_of("stacks", name) for name in names) and option(given.call, "axis") not in (1, "columns"):
        return stacked(parts, given.call.at)
    return _joined(parts, _is_inner(given)) if given.calls("joins") else None


def stacked(parts: Sequence[FrameValue], at: ir.Site) -> FrameValue:
    frames = [item for part in parts for _, item in part.items or [(0, part)] if item.is_frame]
    whole = merged(frames).history
    drops = set()
    for frame in frames:
        akin = [other for other in frames if other.sources & frame.sources or other.sources == frame.sources]
        common = frozenset.intersection(*(other.drops for other in akin))
        drops |= {drop if drop in common else replace(drop, may_be_undone=True) for drop in frame.drops}
    cycles = frozenset(cycle for frame in frames for cycle in frame.cycles or [UNKNOWN_CYCLE] if whole.cycles)
    return replace(whole, drops=frozenset(drops), cycles=cycles, pooled_at=whole.pooled_at or at)


def _joined(parts: Sequence[FrameValue], is_inner: bool) -> FrameValue:
    """The first frame is the one that is added to."""
    frame = parts[0].history
    for other in parts[1:]:
        frame = replace(frame, columns=tuple((dict(other.columns) | dict(frame.columns)).items()))
        if not (frame.pooled_at and other.pooled_at and frame.cycles and other.cycles):
            continue
        if is_inner and UNKNOWN_CYCLE not in frame.cycles | other.cycles:
            frame = replace(frame, cycles=frame.cycles & other.cycles or frozenset([UNKNOWN_CYCLE]))
        else:
            frame = replace(frame, spans=frame.spans | other.spans | {len(frame.cycles & other.cycles)})
    return frame


def _is_inner(given: Arguments) -> bool:
    if given.name != "merge":
        return given.name == "inner_join"
    return option(given.call, "how") == "inner" or given.named.keys().isdisjoint(("how", "all", "all.x", "all.y"))


def _selected(test: ir.Expression) -> frozenset[str]:
    """The cycles of `cycle %in% c("1999-2000", "2001-2002")`. Those of any other test are not known."""
    match test:
        case ir.Compare(symbol="in" | "==", right=wanted):
            pass
        case ir.Call(arguments=(wanted,)) if callee_of(test) == "isin":
            pass
        case _:
            return frozenset([UNKNOWN_CYCLE])
    names = wanted.items if isinstance(wanted, ir.Sequence) else (wanted,)
    names = wanted.arguments if isinstance(wanted, ir.Call) and callee_of(wanted) == "c" else names
    named = (cycle_in(str(name.value)) if isinstance(name, ir.Const) else None for name in names)
    return frozenset(cycle or UNKNOWN_CYCLE for cycle in named)


def _is_option(argument: ir.Expression) -> bool:
    return isinstance(argument, ir.Keyword) and argument.name != "subset"
