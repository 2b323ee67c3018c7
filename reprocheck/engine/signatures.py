"""Tells when a call surely does not fit the function that it calls."""

from reprocheck.engine.state import Frame, State
from reprocheck.engine.trail import Stop
from reprocheck.engine.values import CallSite, Closure, Object
from reprocheck.repo import ir

# These leave a function's parameters as they are.
_PLAIN_DECORATORS = ("staticmethod", "classmethod", "no_grad", "inference_mode")


def check(state: State, closures: list[Closure], call: CallSite) -> None:
    """Note a fault if a call fits none of the functions that it may mean."""
    if not call.is_exact or not state.is_sure or not closures:
        return
    faults = [_misfit(closure, call) for closure in closures]
    is_misfit = all(faults) and _is_written_out(state, call, state.frames)
    if is_misfit and all(_is_as_defined(state, closure) for closure in closures):
        (message, keyword), closure = next(filter(None, faults)), closures[0]
        name = closure.function.name
        name = f"{closure.owner.name}.{name}".removesuffix(".__init__") if closure.owner else name
        state.fail(Stop.BAD_CALL, _written_at(state, call, keyword), f"`{name}` {message}")


def _misfit(closure: Closure, call: CallSite) -> tuple[str, str | None] | None:
    """What is wrong, with the keyword at fault."""
    parameters = closure.function.parameters
    stars = {parameter.stars for parameter in parameters}
    named = [parameter for parameter in parameters if not parameter.stars]
    places = [parameter.name for parameter in named if not parameter.keyword_only]
    implicit = closure.receiver is not None
    filled = places[: len(call.positional) + implicit]
    for keyword in call.keywords if 2 not in stars else ():
        if keyword in filled:
            return f"is given `{keyword}` twice", keyword
        if all(parameter.name != keyword for parameter in named):
            return f"has no parameter `{keyword}`", keyword
    if len(filled) < len(call.positional) + implicit and 1 not in stars:
        return f"is given {len(call.positional)} arguments, and takes {max(len(places) - implicit, 0)}", None
    lacking = (one.name for one in named if not one.default and one.name not in (*filled, *call.keywords))
    return next(((f"is not given `{name}`", None) for name in lacking), None)


def _is_written_out(state: State, call: CallSite, frames: list[Frame]) -> bool:
    """Whether each argument is written in the call, or passed on untouched from the caller's own `**keywords`."""
    node, caller = call.node, frames[-1]
    if not isinstance(node, ir.Call) or call.loose or state.codebase.modules[node.at.path].language != "python":
        return False
    splats = [argument for argument in node.arguments if isinstance(argument, ir.Splat)]
    if not splats:
        return len(node.arguments) == len(call.values)
    if len(splats) > 1 or not caller.closure or not caller.call or not caller.call.is_exact:
        return False
    function, name = caller.closure.function, ir.dotted(splats[0].value)
    code = list(ir.walk(function.body))
    uses = sum(isinstance(part, ir.Name) and part.name == name for part in code)
    is_untouched = uses == sum(isinstance(part, ir.Splat) and ir.dotted(part.value) == name for part in code)
    is_own = any(parameter.stars == 2 and parameter.name == name for parameter in function.parameters)
    is_known = _is_as_defined(state, caller.closure) and _is_written_out(state, caller.call, frames[:-1])
    return is_own and is_untouched and is_known


def _is_as_defined(state: State, closure: Closure) -> bool:
    """Whether no decorator, metaclass or library's base class may stand between the call and the function."""
    function = closure.function
    module = state.codebase.modules[function.at.path]
    decorators = (ir.dotted(decorator).rpartition(".")[2] for decorator in function.decorators)
    if module.language != "python" or module.damage or any(name not in _PLAIN_DECORATORS for name in decorators):
        return False
    receivers = closure.receiver.objects if closure.receiver else ()
    return all(_is_plain_class(state, of, closure) for held in receivers for of in (held, *held.parents))


def _is_plain_class(state: State, of: Object, closure: Closure) -> bool:
    if not (node := state.classes.get(of)):
        return True
    is_mixed = len(node.bases) > 1 and of.libraries and of is not closure.owner
    has_metaclass = any(isinstance(base, ir.Keyword) for base in node.bases)
    decorators = (ir.dotted(decorator) for decorator in node.decorators)
    return not (is_mixed or has_metaclass or "__new__" in of.cells or any("regist" not in one for one in decorators))


def _written_at(state: State, call: CallSite, keyword: str | None) -> ir.Site:
    """The call that names a keyword, which may have been passed on since."""
    calls = (call, *(frame.call for frame in state.frames[::-1] if frame.call))
    for node in (one.node for one in calls if isinstance(one.node, ir.Call)):
        if any(isinstance(part, ir.Keyword) and part.name == keyword for part in node.arguments):
            return node.at
    return call.at
