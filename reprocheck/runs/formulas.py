"""Reads the statements that compute a value, for a loss that no library or name accounts for."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from reprocheck.cues import spaced
from reprocheck.repo import Codebase, ir
from reprocheck.runs.names import CUES

_LONGEST_FORMULA = 120


def text_of(codebase: Codebase, at: ir.Site) -> str:
    """The lines of a statement as one, without comments."""
    text = " ".join(line.partition("#")[0].strip(" \t\r\\") for line in codebase.lines(at)).removeprefix("return ")
    return text if len(text) <= _LONGEST_FORMULA else f"{text[:_LONGEST_FORMULA]}…"


def is_arithmetic(code: ir.Node) -> bool:
    """Whether code subtracts, raises or calls a mathematical function. Sums and products only combine terms."""
    return any(
        node.symbol in ("-", "**", "^") and not all(isinstance(part, ir.Const) for part in node.operands)
        if isinstance(node, ir.Operation)
        else isinstance(node, ir.Call) and CUES.is_all_of("arithmetic", ir.dotted(node).rpartition(".")[2])
        for node in ir.walk((code,), into_functions=False)
    )


@lru_cache(maxsize=1 << 10)
def backward_at(body: ir.Block, at: ir.Site) -> ir.Evaluate | None:
    """`loss.backward()` or `accelerator.backward(loss)`, as a statement of its subject alone."""
    for node in ir.walk(body, into_functions=False):
        match node:
            case ir.Call(callee=ir.Attribute(base=receiver, name="backward" | "minimize")) if node.at == at:
                given = [argument for argument in node.arguments if not isinstance(argument, ir.Keyword)]
                is_handed = given and not _is_loss(receiver)
                return ir.Evaluate(at, given[0] if is_handed else receiver)
    return None


def computing(
    body: ir.Block, statement: ir.Assign | ir.Return | ir.Evaluate, executed: Collection[ir.Site]
) -> Iterator[ir.Statement | None]:
    """The statements that say what a value is, back through those that only add, scale or average other losses.

    None stands for a part that they do not show. `executed` are the targets that were assigned to.
    """
    terms = _terms(statement.value)
    variables = [term for term in terms if isinstance(term, ir.Name) and (len(terms) == 1 or _is_loss(term))]
    if len(variables) < len(terms):
        yield None if all(map(_is_opaque, terms)) and not is_arithmetic(statement.value) else statement
    for variable in variables:
        if assignment := _reaching(body, variable.name, statement.at, executed):
            yield from computing(body, assignment, executed)
        else:
            yield None


def _terms(node: ir.Expression) -> list[ir.Expression]:
    """What is added up, without weights and reductions."""
    match node:
        case ir.Const():
            return []
        case ir.Operation(symbol="+" | "+=", operands=operands):
            return [term for operand in operands for term in _terms(operand)]
        case ir.Operation(symbol="/" | "/=", operands=(dividend, _)):
            return _terms(dividend)
        case ir.Operation(symbol="*" | "*=", operands=factors):
            losses = [terms for terms in map(_terms, factors) if any(map(_is_loss, terms))]
            return losses[0] if len(losses) == 1 else [node]
        case ir.Call(callee=ir.Attribute(base=base, name=name)) if CUES.is_all_of("reduces", name):
            is_function = CUES.is_all_of("reducer", ir.dotted(base)) and node.arguments
            return _terms(node.arguments[0] if is_function else base)
        case ir.Call() if CUES.has("begins_total", spaced(ir.dotted(node).rpartition(".")[2])):
            return []
    return [node]


def _is_loss(node: ir.Expression) -> bool:
    return isinstance(node, ir.Name) and CUES.has("akin_to_loss", spaced(node.name))


def _is_opaque(node: ir.Expression) -> bool:
    """`output.loss` and `model(x)` do not say what the loss is."""
    if isinstance(node, ir.Call):
        return CUES.is_all_of("says_no_loss", spaced(ir.dotted(node).rpartition(".")[2]))
    return isinstance(node, ir.Attribute | ir.Index)


def _reaching(body: ir.Block, name: str, use: ir.Site, executed: Collection[ir.Site]) -> ir.Assign | None:
    """The last assignment before a use, unless an open condition chooses between it and another."""
    earlier = [one for one in _assignments(body, name) if one.at.line < use.line and one.targets[0].at in executed]
    if not earlier or not isinstance(earlier[-1].targets[0], ir.Name):
        return None
    *others, last = earlier
    for branch in (node for node in ir.walk(body, into_functions=False) if isinstance(node, ir.If)) if others else ():
        if last in ir.walk(branch.otherwise) and others[-1] in ir.walk(branch.then):
            return None
    return last


@lru_cache(maxsize=1 << 10)
def _assignments(body: ir.Block, name: str) -> list[ir.Assign]:
    def is_bound(target: ir.Expression) -> bool:
        items = target.items if isinstance(target, ir.Sequence) else (target,)
        return any(isinstance(item, ir.Name) and item.name == name for item in items)

    statements = (node for node in ir.walk(body, into_functions=False) if isinstance(node, ir.Assign))
    return sorted((one for one in statements if is_bound(one.targets[0])), key=lambda one: one.at.line)
