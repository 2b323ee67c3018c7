"""Imports, and the lookup of names."""

import builtins
import posixpath

from reprocheck.engine import packages, postponed
from reprocheck.engine.state import State
from reprocheck.engine.trail import Stop
from reprocheck.engine.values import UNKNOWN, Kind, Library, Object, Value, constant, reference
from reprocheck.repo import ir
from reprocheck.repo.imports import submodule

# Those of Python 2, of IPython and of the `site` module.
_OTHER_BUILTINS = "xrange unicode reduce raw_input long reload execfile unichr cmp file display get_ipython exit quit"
_RARE_BUILTINS = ("basestring", "buffer", "apply", "intern", "StandardError", "WindowsError", "profile")
_BUILTINS = {name: reference(Library(("builtins", name))) for name in (*dir(builtins), *_OTHER_BUILTINS.split())}


def load(state: State, path: str, name: str = "") -> Object:
    """A file's scope, once its top level has run. A package without `__init__.py` has an empty one."""
    state.reach(path)
    if path not in state.modules:
        scope = state.modules[path] = state.heap.new(Kind.SCOPE, ir.Site(path, 1, 1))
        scope.cells.update(
            __name__=constant(name or path.removesuffix(".py").replace("/", ".")), __file__=constant(path)
        )
        if module := state.codebase.modules.get(path):
            scope.name = module.language
            is_imported = path != state.scenario.entry
            state.execute_top_level(scope, postponed.put_off(state, scope, module) if is_imported else module.body)
    return state.modules[path]


def find(state: State, name: str, importer: str) -> Value:
    path = state.codebase.paths.module(name, importer, state.scenario.entry)
    return reference(load(state, path) if path else Library(tuple(name.strip(".").split("."))))


def member(state: State, module: Object, name: str) -> Value:
    if defined := module.cells.get(name) or postponed.read(state, module, name):
        return defined
    path = module.at.path
    package = path if not path.endswith(".py") else posixpath.dirname(path) if path.endswith("__init__.py") else None
    if package is not None and (found := state.codebase.paths.module(f".{name}", f"{package}/_".lstrip("/"), "")):
        return reference(load(state, found))
    if name == "__dict__":
        return reference(module)
    return (
        reference(Library((*(part for star in module.libraries for part in star), name)))
        if module.libraries
        else UNKNOWN
    )


def execute_import(state: State, node: ir.Import) -> None:
    scope, importer = state.frame.scope, node.at.path
    if top(scope).name == "r":
        _source(state, node)
    elif node.name == "*":
        module = find(state, node.module, importer)
        _import_all(state, scope, module)
        if not module.objects:
            _note_absent(state, node)
    elif node.name:
        module = reference(top(scope)) if _imports_itself(state, node) else find(state, node.module, importer)
        found = member(state, module.objects[0], node.name) if module.objects else UNKNOWN
        if found is UNKNOWN:
            found = find(state, submodule(node.module, node.name), importer)
        if libraries := found.all(Library):
            _note_absent(state, node)
            found = state.library(libraries[0].path, node) if len(found.refs) == 1 else found
        state.heap.write(scope, node.alias or node.name, found)
    else:
        bound = node.module if node.alias else node.module.partition(".")[0]
        module = find(state, node.module, importer)
        if not module.objects:
            _note_absent(state, node)
        state.heap.write(scope, node.alias or bound, module if bound == node.module else find(state, bound, importer))


def _imports_itself(state: State, node: ir.Import) -> bool:
    """`from train import Workspace` in the script train.py, which defines it."""
    path = state.scenario.entry
    is_named = node.at.path == path and posixpath.basename(path) == f"{node.module}.py"
    return is_named and node.name in top(state.frame.scope).cells


def _note_absent(state: State, node: ir.Import) -> None:
    """An import that nothing in the repository meets is a library's, unless it can only mean the project's own code."""
    if state.is_exposed and (absence := state.codebase.absences.of(node)) and not absence.is_guessed:
        state.fail(Stop.ABSENT_MODULE, node.at, absence.message)


def note_absent_member(state: State, module: Object, name: str, at: ir.Site) -> None:
    """`module.name`, for a file that has no namesake which the import could have meant."""
    path, codebase = module.at.path, state.codebase
    if state.is_exposed and module.name == "python" and len(codebase.paths.named(posixpath.basename(path))) == 1:
        is_plain = not path.endswith("__init__.py") and path.removesuffix(".py") not in codebase.paths.folders
        if is_plain and codebase.absences.is_only_local(path) and codebase.bindings.lacks(path, name):
            state.fail(Stop.ABSENT_NAME, at, f"{path} does not define `{name}`")


def _import_all(state: State, scope: Object, module: Value) -> None:
    top(scope).libraries += tuple(library.path for library in module.all(Library))
    for source in module.objects:
        top(scope).libraries += tuple(path for path in source.libraries if path not in top(scope).libraries)
        postponed.share(state, source, top(scope))
        for name, value in list(source.cells.items()):
            if not str(name).startswith("__"):
                state.heap.write(scope, name, value)
    for source in module.objects:
        listed = source.cells.get("__all__", UNKNOWN)
        for name in (text for held in listed.objects for item in held.cells.values() for text in item.texts):
            state.heap.write(scope, name, member(state, source, name))


def _source(state: State, node: ir.Import) -> None:
    """R's `source()` runs a file in the global scope."""
    path = state.codebase.paths.find(node.module, node.at.path)
    if path:
        packages.source(state, path, top(state.frame.scope))


def top(scope: Object) -> Object:
    return scope.parents[-1] if scope.parents else scope


def look_up(state: State, node: ir.Name, *, called: bool = False) -> Value:
    scope, name = state.frame.scope, node.name
    found = scope.cells.get(name) or scope.lookup(name)
    if found and not called:
        return found
    module = top(scope)
    if module.name == "r":
        return _r_name(state, node, found, called=called)
    found = found or postponed.read(state, module, name)
    if found := found or _BUILTINS.get(name):
        return found
    is_exposed = state.is_exposed and not module.libraries and name not in _RARE_BUILTINS
    if is_exposed and state.codebase.bindings.is_undefined(node):
        state.fail(Stop.ABSENT_NAME, node.at, f"`{name}` is not defined")
    if not called and (guessed := state.undefined(node)):
        return guessed
    return reference(Library((*(part for star in module.libraries for part in star), name)))


def _r_name(state: State, node: ir.Name, found: Value | None, *, called: bool) -> Value:
    """R looks past variables when it wants a function. Other unknown names are mostly columns."""
    path = ("r", node.name)
    if node.package and not found:
        packages.attach(state, top(state.frame.scope), node.package)
        found = state.frame.scope.lookup(node.name)
    if found and any(not isinstance(referent, Object) for referent in found.refs):
        return found
    return reference(Library(path)) if called or state.has_model(path) else state.undefined(node) or UNKNOWN
