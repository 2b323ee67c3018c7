"""Imports, and the lookup of names."""

import builtins
import posixpath

from reprocheck.flow import naming, partitions
from reprocheck.flow.run import Frame, Guard, Run
from reprocheck.flow.values import UNKNOWN, Kind, Library, Object, Slot, Value, constant, reference
from reprocheck.repo import ir
from reprocheck.repo.imports import submodule

_BUILTINS = {
    name: reference(Library(("builtins", name))) for name in (*dir(builtins), "xrange", "unicode", "reduce", "display")
}


def load(run: Run, path: str, name: str = "") -> Object:
    """A file's scope, once its top level has run. A package without `__init__.py` has an empty one."""
    if path not in run.modules:
        scope = run.modules[path] = run.heap.new(Kind.SCOPE, ir.Site(path, 1, 1))
        scope.cells.update(
            __name__=constant(name or path.removesuffix(".py").replace("/", ".")), __file__=constant(path)
        )
        if module := run.codebase.modules.get(path):
            scope.name = module.language
            # What a file defines does not depend on where it happened to be imported first.
            context = run.loops, run.guard
            run.loops, run.guard = [], Guard()
            with run.inside(Frame(scope)):
                run.execute(module.body)
            run.loops, run.guard = context
    return run.modules[path]


def find(run: Run, name: str, importer: str) -> Value:
    path = run.codebase.paths.module(name, importer, run.scenario.entry)
    return reference(load(run, path) if path else Library(tuple(name.strip(".").split("."))))


def member(run: Run, module: Object, name: str) -> Value:
    if name in module.cells:
        return module.cells[name]
    path = module.at.path
    package = path if not path.endswith(".py") else posixpath.dirname(path) if path.endswith("__init__.py") else None
    if package is not None and (found := run.codebase.paths.module(f".{name}", f"{package}/_".lstrip("/"), "")):
        return reference(load(run, found))
    if name == "__dict__":
        return reference(module)
    return (
        reference(Library((*(part for star in module.libraries for part in star), name)))
        if module.libraries
        else UNKNOWN
    )


def execute_import(run: Run, node: ir.Import) -> None:
    scope, importer = run.frame.scope, node.at.path
    if top(scope).name == "r":
        _source(run, node)
    elif node.name == "*":
        _import_all(run, scope, find(run, node.module, importer))
    elif node.name:
        module = find(run, node.module, importer)
        found = member(run, module.objects[0], node.name) if module.objects else UNKNOWN
        if found is UNKNOWN:
            found = find(run, submodule(node.module, node.name), importer)
        if found.all(Library) and (model := run.models.attributes.match(found.all(Library)[0].path)):
            found = reference(run.options) if model.does == "flags" else found
        run.heap.write(scope, node.alias or node.name, found)
    else:
        bound = node.module if node.alias else node.module.partition(".")[0]
        module = find(run, node.module, importer)
        run.heap.write(scope, node.alias or bound, module if bound == node.module else find(run, bound, importer))


def _import_all(run: Run, scope: Object, module: Value) -> None:
    top(scope).libraries += tuple(library.path for library in module.all(Library))
    for source in module.objects:
        top(scope).libraries += tuple(path for path in source.libraries if path not in top(scope).libraries)
        for name, value in list(source.cells.items()):
            if not str(name).startswith("__"):
                run.heap.write(scope, name, value)
    for source in module.objects:
        listed = source.cells.get("__all__", UNKNOWN)
        for name in (text for held in listed.objects for item in held.cells.values() for text in item.texts):
            run.heap.write(scope, name, member(run, source, name))


def _source(run: Run, node: ir.Import) -> None:
    """R's `source()` runs a file in the global scope."""
    path = run.codebase.paths.find(node.module, node.at.path)
    if path in run.codebase.modules and path not in run.modules:
        run.modules[path] = top(run.frame.scope)
        with run.inside(Frame(run.modules[path])):
            run.execute(run.codebase.modules[path].body)


def top(scope: Object) -> Object:
    return scope.parents[-1] if scope.parents else scope


def look_up(run: Run, node: ir.Name, *, called: bool = False) -> Value:
    scope = run.frame.scope
    found = scope.lookup(node.name)
    module = top(scope)
    if module.name == "r":
        # R looks past variables when it wants a function; other unknown names are mostly columns.
        is_function = found and any(not isinstance(referent, Object) for referent in found.refs)
        return reference(Library(("r", node.name))) if called and not is_function else found or _r_name(run, node)
    if found:
        return found
    if node.name in _BUILTINS:
        return _BUILTINS[node.name]
    if not called and (data := naming.named(run, UNKNOWN, node.name, node.at)) is not UNKNOWN:
        return data
    return reference(Library((*(part for star in module.libraries for part in star), node.name)))


def _r_name(run: Run, node: ir.Name) -> Value:
    path = ("r", node.name)
    if run.models.calls.match(path):
        return reference(Library(path))
    workspace = run.frame.scope.lookup(Slot.REST) or UNKNOWN
    return workspace.with_origins(partitions.portion(run, workspace.origins, node.at)) if workspace.origins else UNKNOWN
