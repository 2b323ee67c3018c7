"""Which files import which."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from reprocheck.repo import ir
from reprocheck.repo.paths import Paths

if TYPE_CHECKING:
    import networkx


class Imports:
    """networkx takes a tenth of a second to import, so the graph is built only for a question about paths."""

    def __init__(self, modules: Mapping[str, ir.Module], paths: Paths) -> None:
        self._files = list(modules)
        self.edges = [
            (path, imported)
            for path, module in modules.items()
            for imported in _imported(module, paths)
            if imported and imported in modules
        ]
        self._imported = {imported for _, imported in self.edges}

    def is_imported(self, path: str) -> bool:
        return path in self._imported

    def reached_from(self, files: Iterable[str]) -> set[str]:
        """These files and all that they import."""
        import networkx

        layers = networkx.bfs_layers(self._graph, [file for file in files if file in self._graph])
        return {path for layer in layers for path in layer}

    @cached_property
    def _graph(self) -> "networkx.DiGraph[str]":
        import networkx

        graph: networkx.DiGraph[str] = networkx.DiGraph(self.edges)
        graph.add_nodes_from(self._files)
        return graph


def _imported(module: ir.Module, paths: Paths) -> Iterator[str | None]:
    for node in module.imports:
        if module.language == "r":
            yield paths.find(node.module, module.path)
            continue
        yield paths.module(node.module, module.path, module.path)
        if node.name:
            yield paths.module(submodule(node.module, node.name), module.path, module.path)


def submodule(package: str, name: str) -> str:
    return package + name if package.endswith(".") else f"{package}.{name}"
