"""Which files import which."""

from collections.abc import Iterable, Iterator, Mapping

from reprocheck.repo import ir
from reprocheck.repo.paths import Paths


class Imports:
    def __init__(self, modules: Mapping[str, ir.Module], paths: Paths) -> None:
        self._graph = {
            path: [imported for imported in dict.fromkeys(_imported(module, paths)) if imported and imported in modules]
            for path, module in modules.items()
        }
        self.edges = [(path, imported) for path, found in self._graph.items() for imported in found]
        self._imported = {imported for _, imported in self.edges}

    def of(self, path: str) -> list[str]:
        """The files that one file imports."""
        return self._graph.get(path, [])

    def is_imported(self, path: str) -> bool:
        return path in self._imported

    def reached_from(self, files: Iterable[str]) -> set[str]:
        """These files and all that they import."""
        reached = {file for file in files if file in self._graph}
        pending = list(reached)
        while pending:
            new = [path for path in self._graph[pending.pop()] if path not in reached]
            reached.update(new)
            pending += new
        return reached


def _imported(module: ir.Module, paths: Paths) -> Iterator[str | None]:
    return (path for node in module.imports for path in loaded_by(node, module, paths))


def loaded_by(node: ir.Import, module: ir.Module, paths: Paths) -> Iterator[str | None]:
    if module.language == "r":
        yield paths.find(node.module, module.path)
        return
    yield paths.module(node.module, module.path, module.path)
    if node.name:
        yield paths.module(submodule(node.module, node.name), module.path, module.path)


def submodule(package: str, name: str) -> str:
    return package + name if package.endswith(".") else f"{package}.{name}"
