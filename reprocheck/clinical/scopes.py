"""The names that each script binds, and the functions that the scripts define for each other."""

import posixpath
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from reprocheck.clinical.syntax import callee_of
from reprocheck.clinical.values import FrameValue
from reprocheck.repo import ir

Names = dict[str, FrameValue]

_CALLS_PER_SCRIPT = 100
_CALLS_PER_PASS = 20_000
_DEEPEST_CALL = 8


@dataclass
class Scope:
    """Where code is running. `frame` is the one whose columns are in scope, as inside `mutate`."""

    module: ir.Module
    names: Names
    function: ir.Function | None = None
    frame: FrameValue | None = None
    results: list[FrameValue] = field(default_factory=list)


class Scopes:
    """`workspaces` are the top-level names of each script, and of each file that R's `save` wrote, by file name."""

    def __init__(self) -> None:
        self.workspaces: dict[str, Names] = defaultdict(dict)
        self.closures: dict[ir.Function, Scope] = {}
        self.entered: set[ir.Function] = set()
        self.stack: list[ir.Function] = []
        self._by_name: dict[tuple[str, str], list[ir.Function]] = defaultdict(list)
        self._calls: Counter[tuple[ir.Function, str]] = Counter()
        self._calls_left = _CALLS_PER_PASS

    def start_pass(self) -> None:
        self.entered, self._calls, self._calls_left = set(), Counter(), _CALLS_PER_PASS

    def define(self, function: ir.Function, scope: Scope) -> None:
        if function not in self.closures:
            self._by_name[scope.module.language, function.name].append(function)
        self.closures[function] = scope

    def named(self, name: str, module: ir.Module) -> list[ir.Function]:
        """The functions of this name in the file itself, or else in those that it imports, or else anywhere."""
        defined = self._by_name.get((module.language, name), [])
        own = [function for function in defined if function.at.path == module.path]
        if own or len(defined) < 2:
            return own or defined
        imported = {file_of(statement, module) for statement in module.imports}
        return [function for function in defined if posixpath.basename(function.at.path) in imported] or defined

    def called_by(self, call: ir.Call, module: ir.Module) -> list[ir.Function]:
        """The authors' functions that a call may run: `f()`, `self.f()` or `their_module.f()`."""
        match call.callee:
            case ir.Name(package=None) | ir.Attribute(base=ir.Name(name="self")):
                return self.named(callee_of(call), module)
            case ir.Attribute(base=ir.Name(name=base), name=name):
                return [f for f in self.named(name, module) if posixpath.basename(f.at.path) == f"{base}.py"]
        return []

    def may_enter(self, function: ir.Function, script: str) -> bool:
        """Whether a call may be followed within the limits. Asking counts against them."""
        self._calls[function, script] += 1
        is_spent = self._calls[function, script] > _CALLS_PER_SCRIPT or self._calls_left <= 0
        if is_spent or function in self.stack or len(self.stack) >= _DEEPEST_CALL:
            return False
        self._calls_left -= 1
        return True


def file_of(statement: ir.Import, module: ir.Module) -> str:
    """The name of the file that is imported or sourced."""
    if module.language == "python":
        return f"{statement.module.rpartition('.')[2]}.py"
    return posixpath.basename(statement.module)


def join(names: Names, other: Names) -> None:
    """Makes each name stand for its value on either of two paths."""
    for name, value in other.items():
        names[name] = names[name] | value if name in names else value
