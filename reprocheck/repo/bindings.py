"""Which names Python code may bind, judged from its text. Any doubt counts as a binding."""

from __future__ import annotations

import posixpath
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING

from reprocheck.repo import ir

if TYPE_CHECKING:
    from reprocheck.repo.codebase import Codebase

# Code that mentions one of these may bind names that are not written out.
_BINDERS = frozenset(["globals", "exec", "execfile", "_LazyModule", "lazy_loader"])
_SETTERS = frozenset(["setattr", "__setattr__", "__getattr__", "__dict__", "vars", "add_module", "register_buffer"])
_BUILTINS = ("builtins", "__builtin__", "__builtins__")


class Bindings:
    def __init__(self, codebase: Codebase) -> None:
        self._codebase = codebase
        self._names = cache(self._names_at_top)
        self._owners = cache(self._given_attribute)

    def lacks(self, path: str, name: str) -> bool:
        """Whether a file surely has no such name at its top level: of its own, by a star import, or put there."""
        if name.startswith("__") or self._may_define(path, name, set()):
            return False
        stem = posixpath.basename(path.removesuffix("/__init__.py")).removesuffix(".py")
        return self._owners(name).isdisjoint((stem, *_BUILTINS))

    def defines(self, path: str, names: Collection[str]) -> bool:
        """Whether a file has these names at its top level by its own definitions, and not by importing them."""
        module = self._codebase.modules[path]
        if not module.words.issuperset(names):
            return False
        targets = _targets(ir.walk(module.body, into_functions=False))
        return {target.name for target in targets if isinstance(target, ir.Name)}.issuperset(names)

    def is_undefined(self, node: ir.Name) -> bool:
        """Whether neither its file nor a function around it binds a name. A notebook may have lost a cell."""
        at = node.at
        if not at.path.endswith(".py") or not self.lacks(at.path, node.name):
            return False
        nodes = self._codebase.modules[at.path].nodes
        around = (one for one in nodes if isinstance(one, ir.Function) and one.at.spans(at))
        is_pattern = "".join(self._codebase.lines(at)).lstrip().startswith("case ")
        return not is_pattern and node.name not in _bound_by(ir.walk(tuple(around)))

    def is_never_set(self, name: str, classes: Iterable[ir.Class]) -> bool:
        """Whether an attribute is only ever read, and these classes make none by a name that they compute."""
        modules = self._codebase.modules
        for of in classes:
            words = {word for _, function in modules[of.at.path].functions for word in function.words}
            if of.decorators or of.fields or modules[of.at.path].damage or not _SETTERS.isdisjoint(words):
                return False
        return not name.startswith("_") and not any(
            _may_set(one, name) for one in modules.values() if name in one.words
        )

    def _may_define(self, path: str, name: str, asked: set[str]) -> bool:
        names = self._names(path)
        if names is None or name in names:
            return True
        asked.add(path)
        starred = (node for node in self._codebase.modules[path].imports if node.name == "*")
        sources = [self._codebase.paths.module(node.module, path, path) for node in starred]
        return any(not source or (source not in asked and self._may_export(source, name, asked)) for source in sources)

    def _may_export(self, path: str, name: str, asked: set[str]) -> bool:
        """A package gives its modules too, and a file that is found by its name alone may be a namesake."""
        namesakes = [] if path.endswith("__init__.py") else self._codebase.paths.named(posixpath.basename(path))
        is_module = path.endswith("__init__.py") and self._codebase.paths.module(f".{name}", path, path)
        return bool(is_module) or any(self._may_define(one, name, asked) for one in namesakes or [path])

    def _names_at_top(self, path: str) -> set[str] | None:
        """None if it may have any."""
        module = self._codebase.modules.get(path)
        if module is None or module.damage or not _BINDERS.isdisjoint(module.words):
            return None
        top = list(ir.walk(module.body, into_functions=False))
        is_dynamic = any(function.name == "__getattr__" for owner, function in module.functions if not owner)
        is_dynamic |= any(isinstance(node, ir.Call) and _is_own_scope(node) for node in top)
        is_dynamic |= "modules" in module.words and any(ir.dotted(one) == "sys.modules" for one in _attributes(module))
        shared = (name for node in module.nodes if isinstance(node, ir.Outer) for name in node.names)
        return None if is_dynamic else _bound_by(top).union(shared)

    def _given_attribute(self, name: str) -> set[str]:
        """The last names of all that is assigned this attribute, in any file: `shared` for `shared.name = 1`."""
        owners = set()
        for module in (module for module in self._codebase.modules.values() if name in module.words):
            aliases = {node.alias: node.name or node.module for node in module.imports}
            written = [ir.dotted(one.base) for one in assigned(module) if one.name == name]
            owners |= {aliases.get(base, base).rpartition(".")[2] for base in written}
            owners |= module.words.intersection(_BUILTINS)
        return owners


def assigned(module: ir.Module) -> Iterator[ir.Attribute]:
    """The attributes that a file assigns to."""
    return (target for target in _targets(module.nodes) if isinstance(target, ir.Attribute))


def _may_set(module: ir.Module, name: str) -> bool:
    """Whether a name is written in any other way than as an attribute that is read."""
    others = (node for node in module.nodes if not isinstance(node, ir.Attribute))
    is_spelled = any(name == (one.value if isinstance(one, ir.Const) else getattr(one, "name", None)) for one in others)
    return module.language == "python" and (is_spelled or any(target.name == name for target in assigned(module)))


def _attributes(module: ir.Module) -> Iterator[ir.Attribute]:
    return (node for node in module.nodes if isinstance(node, ir.Attribute))


def _is_own_scope(call: ir.Call) -> bool:
    return ir.dotted(call) in ("locals", "vars") and not call.arguments


def _targets(nodes: Iterable[ir.Node]) -> Iterator[ir.Node]:
    for node in nodes:
        if isinstance(node, ir.Assign):
            yield from ir.walk(node.targets)
        elif isinstance(node, ir.For | ir.Bind):
            yield from ir.walk((node.target,))


def _bound_by(code: Iterable[ir.Node]) -> set[str]:
    nodes = list(code)
    names = {target.name for target in _targets(nodes) if isinstance(target, ir.Name)}
    for node in nodes:
        if isinstance(node, ir.Import):
            names.add(node.alias or node.name or node.module.partition(".")[0])
        elif isinstance(node, ir.Parameter):
            # Python 2 unpacks `def f((a, b))`.
            names.update(node.name.strip("()").replace(",", " ").split())
        elif isinstance(node, ir.Try):
            names.update(node.names)
    return names
