"""Names the calls in a file as library models do, without interpreting it. This is for code that no run reaches."""

from collections.abc import Callable, Iterator
from functools import cached_property

from reprocheck.engine.values import LibraryPath
from reprocheck.inventory.project import Project
from reprocheck.repo import ir


class LibraryCalls:
    def __init__(self, project: Project) -> None:
        self._project = project

    def each(self, is_wanted: Callable[[LibraryPath], bool]) -> Iterator[ir.Site]:
        return (at._replace(end_line=at.line) for path, sites in self._sites.items() if is_wanted(path) for at in sites)

    @cached_property
    def _sites(self) -> dict[LibraryPath, list[ir.Site]]:
        sites: dict[LibraryPath, list[ir.Site]] = {}
        for module in sorted(self._project.modules, key=lambda module: module.path not in self._project.needed):
            for path, at in _calls(module):
                sites.setdefault(path, []).append(at)
        return sites


def _calls(module: ir.Module) -> Iterator[tuple[LibraryPath, ir.Site]]:
    calls = [node for node in module.nodes if isinstance(node, ir.Call)]
    if module.language != "python":
        yield from ((("r", ir.dotted(call)), call.at) for call in calls)
        return
    imports = [node for node in module.nodes if isinstance(node, ir.Import)]
    names = {node.alias or node.name or node.module: _imported(node) for node in imports if node.name != "*"}
    starred = [_imported(node)[:-1] for node in imports if node.name == "*"]
    for node in module.nodes:
        # After `solver = lib.Solver()`, `solver.run` is `lib.Solver.run`.
        if isinstance(node, ir.Assign) and isinstance(node.value, ir.Call) and (target := ir.dotted(node.targets[0])):
            names.setdefault(target, _resolved(ir.dotted(node.value), names) or ())
    for call in calls:
        written = ir.dotted(call)
        if path := _resolved(written, names):
            yield path, call.at
        elif "." in written:
            yield ("?", *written.split(".")), call.at
        else:
            yield from (((*library, written), call.at) for library in ((), *starred))


def _imported(node: ir.Import) -> LibraryPath:
    return (*node.module.strip(".").split("."), *filter(None, [node.name]))


def _resolved(written: str, names: dict[str, LibraryPath]) -> LibraryPath | None:
    """A dotted name, with the longest beginning that the file binds written out."""
    parts = written.split(".")
    for count in range(len(parts), 0, -1):
        if path := names.get(".".join(parts[:count])):
            return (*path, *parts[count:])
    return None
