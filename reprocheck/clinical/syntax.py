"""What can be told of an expression from how it is written."""

from collections.abc import Iterator
from functools import lru_cache

from reprocheck.cues import Cues, spaced
from reprocheck.repo import ir

CUES = Cues("clinical")


def callee_of(call: ir.Call) -> str:
    """The last name of what is called. `GLM.from_formula` is `GLM`."""
    callee = call.callee
    if isinstance(callee, ir.Attribute) and callee.name == "from_formula":
        callee = callee.base
    return callee.name if isinstance(callee, ir.Name | ir.Attribute) else ""


@lru_cache(maxsize=1 << 16)
def is_called(cue: str, name: str) -> bool:
    """Whether the whole name matches the cue. It is cached, as every call is tried against many cues."""
    return CUES.is_all_of(cue, name)


def words_in(*nodes: ir.Node) -> str:
    parts = (getattr(part, "name", None) or getattr(part, "value", None) for part in ir.walk(nodes))
    return spaced(" ".join(part for part in parts if isinstance(part, str)))


def plain_arguments(call: ir.Call) -> list[ir.Expression]:
    return [item for item in call.arguments if not isinstance(item, ir.Keyword)]


def keyword(call: ir.Call, cue: str) -> ir.Expression | None:
    """The argument whose name matches a cue."""
    named = (item for item in call.arguments if isinstance(item, ir.Keyword))
    return next((item.value for item in named if CUES.is_all_of(cue, item.name)), None)


def option(call: ir.Call, name: str) -> ir.Constant:
    """The value of a keyword argument that is written as a constant."""
    given = (item.value for item in call.arguments if isinstance(item, ir.Keyword) and item.name == name)
    return next((value.value for value in given if isinstance(value, ir.Const)), None)


def selects_rows(key: ir.Expression) -> bool:
    """Whether an index is a test of each row, or is named as one. A comprehension lists columns."""
    if isinstance(key, ir.Name):
        return CUES.has("mask", spaced(key.name))
    parts = [] if isinstance(key, ir.Comprehension) else list(ir.walk((key,)))
    calls = (callee_of(part) for part in parts if isinstance(part, ir.Call))
    return any(isinstance(part, ir.Compare) for part in parts) or any(CUES.has("tests_rows", name) for name in calls)


def conjuncts(test: ir.Expression) -> Iterator[ir.Expression]:
    match test:
        case ir.Logic(symbol="and", left=left, right=right) | ir.Operation(symbol="&", operands=(left, right)):
            yield from conjuncts(left)
            yield from conjuncts(right)
        case _:
            yield test
