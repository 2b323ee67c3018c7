"""Postpones parts of an imported file until the names that they bind are read: large tables, and imports for typing.

    PRETRAINED = describe({"small": ..., "large": ..., and hundreds more})

    if TYPE_CHECKING:
        from .encoders import Encoder

A library of models has thousands of lines of tables, and a run reads few of them. A package that loads its parts lazily
lists them under `TYPE_CHECKING`, so the first read is when Python would import them too.
"""

from collections import Counter
from functools import lru_cache

from reprocheck.engine.state import State
from reprocheck.engine.values import Object, Value
from reprocheck.repo import ir

_FEWEST_LINES = 16


def put_off(state: State, scope: Object, module: ir.Module) -> ir.Block:
    """Keep what can wait of a file's top level, and return the rest."""
    now, later = _divided(module)
    if later:
        state.postponed[scope] = {name: (scope, statement) for name, statement in later.items()}
    return now


def read(state: State, scope: Object, name: str) -> Value | None:
    """What a postponed statement binds to a name in a file's scope, if one does."""
    if scope not in state.postponed or name not in state.postponed[scope]:
        return None
    # Taken out while it runs, since `from . import name` looks for the name first.
    home, statement = waiting = state.postponed[scope].pop(name)
    # An import for type checkers never runs, so it cannot fail.
    state.catching += 1
    try:
        if name not in home.cells:
            state.execute_top_level(home, (statement,))
    finally:
        state.catching -= 1
        state.postponed[scope][name] = waiting
    return home.cells.get(name)


def share(state: State, source: Object, scope: Object) -> None:
    """`from source import *`."""
    if source in state.postponed:
        state.postponed.setdefault(scope, {}).update(state.postponed[source])


@lru_cache(maxsize=1 << 12)
def _divided(module: ir.Module) -> tuple[ir.Block, dict[str, ir.Statement]]:
    tables = _tables(module)
    now: list[ir.Statement] = []
    later: dict[str, ir.Statement] = {}
    for statement in module.body:
        if statement in tables:
            later[tables[statement]] = statement
        elif isinstance(statement, ir.If) and (imports := _imports_for_typing(statement)):
            later |= {node.alias or node.name or node.module.partition(".")[0]: node for node in imports}
            now += statement.otherwise
        else:
            now.append(statement)
    return tuple(now), later


def _imports_for_typing(node: ir.If) -> list[ir.Import]:
    if ir.dotted(node.condition.test).rpartition(".")[2] != "TYPE_CHECKING":
        return []
    # The first import of a name wins: later ones are stand-ins for when a dependency is absent.
    imports = [part for part in ir.walk(node.then, into_functions=False) if isinstance(part, ir.Import)][::-1]
    return [part for part in imports if part.name != "*"]


def _tables(module: ir.Module) -> dict[ir.Statement, str]:
    """Those whose names nothing else in the file binds."""
    found: dict[ir.Statement, str] = {node: name for node in module.body if (name := _table_name(node))}
    if not found or module.language != "python" or any(node.name == "*" for node in module.imports):
        return {}
    others = ir.walk(tuple(node for node in module.body if node not in found), into_functions=False)
    bound = Counter(ir.dotted(target) for node in others if isinstance(node, ir.Assign) for target in node.targets)
    bound.update([*found.values(), *(node.alias or node.name or node.module for node in module.imports)])
    return {node: name for node, name in found.items() if bound[name] == 1}


def _table_name(node: ir.Statement) -> str | None:
    match node:
        case ir.Assign(targets=(ir.Name(name=name),)) if node.at.end_line - node.at.line >= _FEWEST_LINES:
            return name if _is_table(node.value) and not name.startswith("__") else None
    return None


def _is_table(node: ir.Expression) -> bool:
    match node:
        case ir.Call(callee=ir.Name(name="dict")):
            return True
        case ir.Call(callee=ir.Name(), arguments=(only,)):
            return _is_table(only)
    return isinstance(node, ir.Mapping | ir.Sequence)
