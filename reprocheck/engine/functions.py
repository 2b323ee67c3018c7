"""Runs the repository's own functions and constructors."""

from reprocheck.engine import containers, instances, signatures
from reprocheck.engine.hooks import Binding
from reprocheck.engine.state import Exit, Frame, State
from reprocheck.engine.trail import DEEPEST_CALLS, Cap
from reprocheck.engine.values import (
    NONE,
    NOTHING,
    SETTINGS,
    UNKNOWN,
    CallSite,
    Closure,
    Kind,
    Object,
    Slot,
    Value,
    join,
)
from reprocheck.repo import ir

_DEEPEST_SETTINGS = 4


def is_too_deep(state: State, function: ir.Function, call: CallSite) -> bool:
    """Recursion is followed for two levels, or five through a tree of settings or a function with `*args`."""
    nested = 0
    for frame in state.frames:
        if frame.closure and frame.closure.function is function and frame.call:
            nested += 1
    walks_settings = nested and any(held.name == SETTINGS for value in call.values for held in value.objects)
    # A decorator's wrapper is one function around many, so it is no recursion to be in it twice.
    is_wrapper = nested and any(parameter.stars == 1 for parameter in function.parameters)
    if nested > (_DEEPEST_SETTINGS if walks_settings or is_wrapper else 1):
        state.cut(Cap.RECURSION, call.at)
    elif len(state.frames) > DEEPEST_CALLS:
        state.cut(Cap.FRAMES, call.at)
    else:
        return False
    return True


def invoke(state: State, closure: Closure, call: CallSite) -> Value:
    return (
        state.derive(call.values, call.at) if is_too_deep(state, closure.function, call) else run(state, closure, call)
    )


def run(state: State, closure: Closure, call: CallSite) -> Value:
    function = closure.function
    state.reach(function)
    scope = state.heap.new(Kind.SCOPE, function.at)
    scope.parents = (closure.scope, *closure.scope.parents)
    yielded = state.heap.sequence(function.at) if function.generates else None
    caller, frame = state.frame, Frame(scope, closure, call, yielded)
    signatures.check(state, [closure], call)
    state.frame = frame
    state.frames.append(frame)
    _bind(state, function, call.after(closure.receiver) if closure.receiver else call)
    exit = state.execute(function.body)
    state.frames.pop()
    state.frame = caller
    # If it surely raises, nothing after the call is sure.
    caller.may_have_left |= exit is Exit.RAISE and not state.heap.depth
    result = yielded or join(scope.cells.get(Slot.RETURNED, NOTHING), NOTHING if exit else NONE)
    return state.derive(call.values, call.at) if result is NOTHING else result


def _bind(state: State, function: ir.Function, call: CallSite) -> None:
    positional, keywords = list(call.positional), dict(call.keywords)
    cells = state.frame.scope.cells
    for parameter in function.parameters:
        if parameter.stars == 1:
            value = state.heap.sequence(parameter.at, positional, call.loose)
            positional = []
        elif parameter.stars == 2:
            value = state.heap.mapping(parameter.at, keywords)
            value.objects[0].open = call.loose is not None
            keywords = {}
        elif parameter.name in keywords:
            value = keywords.pop(parameter.name)
        elif positional and not parameter.keyword_only:
            value = positional.pop(0)
        elif parameter.default:
            value = join(state.evaluate(parameter.default), UNKNOWN if call.loose else NOTHING)
        else:
            value = call.loose or UNKNOWN
        cells[parameter.name] = state.named(value, parameter.name, parameter.at, Binding.PARAMETER)


def construct(state: State, of: Object, call: CallSite) -> Value:
    state.reach(state.classes.get(of) or of.at.path)
    made = instances.blank(state, of, call.at)
    if instances.call_hook(state, made, "__init__", call) is None:
        initialise(state, made, call)
    return made


def initialise(state: State, made: Value, call: CallSite) -> None:
    """What a dataclass or a library's base class does with the constructor's arguments."""
    for holder in made.objects:
        fields = (holder.lookup(instances.FIELDS) or UNKNOWN).texts
        for name, value in (*zip(fields, call.positional, strict=False), *call.keywords.items()):
            state.heap.write(holder, name, state.named(value, name, call.at))
        if fields:
            instances.call_hook(state, made, "__post_init__", CallSite(call.node))
        elif any(held.kind is Kind.MAPPING for held in call.first.objects):
            containers.update(state, [holder], call.first)
        else:
            state.initialised(holder, call)
