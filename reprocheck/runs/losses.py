"""Finds the terms of a loss: a library's, the repository's own, and those that are written by hand.

Each is a mark on its value, so a training step shows which of them it uses.
"""

import operator
from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import starmap

from reprocheck.cues import spaced
from reprocheck.engine.instances import call_hook
from reprocheck.engine.sources import UNSETTLED, Source, computed
from reprocheck.engine.values import UNKNOWN, CallSite, Closure, Marks, Object, Value
from reprocheck.leakage.contents import contents
from reprocheck.repo import ir
from reprocheck.runs.formulas import backward_at, computing, is_arithmetic, text_of
from reprocheck.runs.names import CUES, names_loss
from reprocheck.runs.notes import Made, Weighted
from reprocheck.runs.state import Recording


def terms_in(marks: Iterable[object]) -> list[Made]:
    return [mark for mark in marks if isinstance(mark, Made) and mark.part == "loss"]


def weighted(node: ir.Operation, operands: list[Value], result: Value) -> Value:
    """The result of a product such as `0.1 * loss`, marked with the weight of each term."""
    if node.symbol != "*" or len(operands) != 2:
        return result
    for factor, loss in (operands, operands[::-1]):
        terms = terms_in(loss.marks)
        if terms and factor.source and isinstance(factor.source.value, int | float) and not factor.origins:
            earlier = {mark.term: mark.weight for mark in sorted(loss.all(Weighted), key=Weighted.order)}
            weights = (
                computed(operator.mul, earlier[t], factor.source) if t in earlier else factor.source for t in terms
            )
            marks = frozenset(Weighted(term, weight) for term, weight in zip(terms, weights, strict=True) if weight)
            return result.unmarked(loss.all(Weighted)).marked(marks)
    return result


def summed(state: Recording, node: ir.Operation, operands: list[Value], result: Value) -> Value:
    """Where something that is no known term is added to one that is, the whole formula stands for it.

    loss = F.mse_loss(decoded, x) + 0.1 * divergence
    """
    if node.symbol not in ("+", "+=", "-", "-=") or len(node.operands) != 2 or not terms_in(result.marks):
        return result
    if node.symbol.startswith("-") and _uses_gradient(node.operands[1]):
        return result
    added = list(zip(node.operands, operands, strict=True))[node.symbol.endswith("=") :]
    if any(starmap(_is_further_term, added)):
        return result.marked(_as_formula(state, node))
    return result


def _uses_gradient(subtracted: ir.Expression) -> bool:
    """`weights - rate * grad` is a step of an inner loop, and no term."""
    names = (node.name for node in ir.walk((subtracted,)) if isinstance(node, ir.Name | ir.Attribute))
    return any(CUES.is_all_of("gradient", spaced(name)) for name in names)


def _is_further_term(written: ir.Expression, value: Value) -> bool:
    """Whether an operand is an unknown term. A constant is not, nor is the total that terms are added to."""
    is_fixed = value.consts or value.setting or (value.source and value.source.value is not UNSETTLED)
    is_total = isinstance(written, ir.Name) and _is_plain(written.name)
    return not (is_fixed or is_total or value.refs or terms_in(value.marks))


def by_hand(state: Recording, value: Value, name: str, at: ir.Site) -> Value:
    """A formula that is assigned to a loss is a term, called by its own text. A loss is named so, or is differentiated.

    loss = -(positive - negative).sigmoid().log().mean()
    """
    if value.refs or value.is_constant or value.texts:
        return value
    closure = state.frame.closure
    is_named = names_loss(name) or bool(closure and _names_term_of(closure.function.name, name))
    is_candidate = is_named or (value.origins and (not closure or "backward" in closure.function.words))
    if not is_candidate or terms_in(value.marks):
        return value
    body = _body(state, at)
    statement = _assignments(body).get(at) if is_named or name in _differentiated(body) else None
    if not statement:
        return value
    if is_arithmetic(statement.value) or _is_named_term(statement):
        return value.marked(_as_formula(state, statement))
    earlier = list(computing(body, statement, state.executed))
    is_shown = all(isinstance(one, ir.Assign) and is_arithmetic(one.value) for one in earlier)
    return value.marked(_as_formulas(state, at, earlier)) if is_shown else value


def _names_term_of(function: str, name: str) -> bool:
    """`mse` is a term in a function for a loss, and elsewhere a score."""
    return CUES.is_all_of("term_in_loss", spaced(name)) and names_loss(function)


def _body(state: Recording, at: ir.Site) -> ir.Block:
    closure, module = state.frame.closure, state.codebase.modules.get(at.path)
    return closure.function.body if closure else module.body if module else ()


def descended(state: Recording, at: ir.Site, loss: Value) -> Value:
    """A value that reaches `backward` with no known term is shown as the statements that compute it."""
    body = _body(state, at)
    subject = None if terms_in(loss.marks) else backward_at(body, at)
    if not subject or terms_in((state.frame.scope.lookup(ir.dotted(subject.value)) or UNKNOWN).marks):
        return loss
    # `logits[:, label].sum().backward()` asks for a saliency map.
    statements = (one for one in computing(body, subject, state.executed) if one is not subject or is_arithmetic(one))
    return loss.marked(_as_formulas(state, at, statements))


def _as_formulas(state: Recording, at: ir.Site, statements: Iterable[ir.Statement | None]) -> Marks:
    """Where only some parts are shown, one more term stands for the rest."""
    found = dict.fromkeys(statements)
    marks = [mark for statement in found if statement for mark in _as_formula(state, statement)]
    if marks and None in found:
        marks.append(rest := state.note("loss", "a further term", at))
        rest.gives["loss"] = [Source(at, UNSETTLED, cause="one of its terms was not followed")]
    return frozenset(marks)


@lru_cache(maxsize=1 << 10)
def _differentiated(body: ir.Block) -> set[str]:
    called = (ir.dotted(node) for node in ir.walk(body, into_functions=False) if isinstance(node, ir.Call))
    return {name.partition(".")[0] for name in called if name.endswith(".backward")}


def _as_formula(state: Recording, statement: ir.Node) -> Marks:
    text = text_of(state.codebase, statement.at)
    return frozenset([state.note("loss", text, statement.at, state.callers)])


@lru_cache(maxsize=1 << 10)
def _assignments(body: ir.Block) -> dict[ir.Site, ir.Assign]:
    assignments = (node for node in ir.walk(body, into_functions=False) if isinstance(node, ir.Assign))
    return {node.targets[0].at: node for node in assignments}


def _is_named_term(node: ir.Assign) -> bool:
    """`prior_loss = weight * error` or `terms["prior_loss"] = self.prior(x)`, where the name says which term it is."""
    match node.targets[0]:
        case ir.Name(name=name) | ir.Index(keys=(ir.Const(value=str(name)),)) if not _is_plain(name):
            value = node.value
        case _:
            return False
    if isinstance(value, ir.Call):
        return bool(value.arguments) and not CUES.has("begins_total", spaced(ir.dotted(value)))
    return isinstance(value, ir.Operation) and value.symbol == "*"


def of_function(state: Recording, closure: Closure, call: CallSite, result: Value) -> Value:
    """What a function returns, as a term of its own if the function or its class is named as a loss."""
    function = closure.function
    name = closure.owner.name if closure.owner and function.name == "__call__" else function.name
    if result.refs or result.is_constant or result.texts or not names_loss(name):
        return result
    given = frozenset(mark for value in call.values for mark in contents(value).marks)
    inner = terms_in(result.marks - given)
    if not inner and terms_in(given):
        return result
    if not inner and _is_plain(name):
        code = list(ir.walk(function.body, into_functions=False))
        if sum(isinstance(node, ir.Assign | ir.Return) and is_arithmetic(node.value) for node in code) < 2:
            returns = [node for node in code if isinstance(node, ir.Return)]
            statements = computing(function.body, returns[0], state.executed) if len(returns) == 1 else ()
            return result.marked(_as_formulas(state, function.at, statements))
    return result.unmarked(result.marks).marked(_as_own(state, name, function.at, result.marks, inner))


def _is_plain(name: str) -> bool:
    return CUES.is_all_of("plain_loss", spaced(name))


def _as_own(state: Recording, name: str, at: ir.Site, marks: Marks, inner: list[Made]) -> Marks:
    """One with a plain name, such as `compute_loss`, stands for the `inner` terms. Any other takes their place."""
    if inner and _is_plain(name):
        return marks
    made = next((made for made in state.notes.of("loss") if made.name == name), None) or state.note("loss", name, at)
    if parts := sorted({term.name for term in inner} - {name}):
        made.arguments["made of"] = [Source(at, part) for part in parts]
    return marks.difference(inner) | {made}


def of_holder(of: Object, call: CallSite, instance: Value) -> Value:
    """An instance of a class such as `Losses` has the terms that it is given, whatever it makes of them."""
    given = (mark for value in call.values for mark in value.marks) if names_loss(of.name) else ()
    return instance.marked(frozenset(terms_in(given)))


def in_network(state: Recording, network: Value, call: CallSite) -> Marks:
    """The loss terms that a network computes when it is called. The leakage analysis does not follow it inside."""
    marks: Marks = frozenset()
    for held in network.objects:
        model = state.base_model(held, "network")
        key = held, call.node
        if model and key not in state.followed and _is_worth_following(state, held):
            state.followed[key] = state.followed[held.parents[0], "entered"] = UNKNOWN
            whole = state.built.get(held) or network.narrowed(held)
            keywords = {name: _without_data(value) for name, value in call.keywords.items()}
            plain = CallSite(call.node, [*map(_without_data, call.positional)], keywords, call.loose and UNKNOWN)
            results = (state.aside(call.at, partial(_returned, state, whole, hook, plain)) for hook in model.hooks)
            found = frozenset(mark for result in results for mark in result.marks)
            terms = terms_in(found)
            found = frozenset([*terms, *(mark for mark in found if isinstance(mark, Weighted))])
            is_own = names_loss(held.name)
            state.followed[key] = Value(marks=_as_own(state, held.name, call.at, found, terms) if is_own else found)
        marks |= state.followed.get(key, UNKNOWN).marks
    return marks


def _returned(state: Recording, network: Value, hook: str, call: CallSite) -> Value:
    """The marks on a result, wherever in a tuple, a mapping or a library's record they are."""
    return contents(call_hook(state, network, hook, call) or UNKNOWN, instances=True)


def _is_worth_following(state: Recording, network: Object) -> bool:
    """Whether its class is new or mentions a loss. Any other was entered once already, for its layers."""
    if not network.parents:
        return False
    classes = filter(None, map(state.classes.get, network.parents))
    return (network.parents[0], "entered") not in state.followed or any(map(_mentions_loss, classes))


@lru_cache(maxsize=1 << 10)
def _mentions_loss(of: ir.Class) -> bool:
    members = (statement.value for statement in of.body if isinstance(statement, ir.Assign))
    words = (word for member in members if isinstance(member, ir.Function) for word in member.words)
    return names_loss(of.name) or any(map(names_loss, words))


def _without_data(argument: Value) -> Value:
    """An unknown value in place of one that holds data. Settings and flags stay."""
    return UNKNOWN if contents(argument).origins or argument.marks else argument
