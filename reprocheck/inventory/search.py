"""Searches the names, calls and text of some code."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property

from reprocheck.cues import spaced
from reprocheck.repo import Codebase, ir

# Past this many characters, files are read again for each search.
_MOST_TEXT_KEPT = 50_000_000


class Search:
    """Of several places, each search gives the first in a `preferred` file. None is made twice."""

    def __init__(
        self, codebase: Codebase, modules: Sequence[ir.Module], texts: Sequence[str], preferred: Collection[str]
    ) -> None:
        self._codebase = codebase
        self._modules = modules
        self._texts = sorted(texts, key=lambda path: path not in preferred)
        self._preferred = preferred
        self._found: dict[tuple[str, str], ir.Site | None] = {}
        self._kept: dict[str, dict[int | None, str]] = {}
        self._room = _MOST_TEXT_KEPT

    def name(self, pattern: re.Pattern[str]) -> ir.Site | None:
        """In identifiers and strings, as words. Comments do not count."""
        return self._among("names", self._names, pattern)

    def call(self, pattern: re.Pattern[str]) -> ir.Site | None:
        """In the dotted names of what is called."""
        return self._among("calls", self.calls, pattern)

    def usage(self, pattern: re.Pattern[str]) -> ir.Site | None:
        """In what is called, and in the names of the arguments that are passed."""
        passed = (node.at for node in self._nodes if isinstance(node, ir.Keyword) and pattern.search(node.name))
        return self.call(pattern) or self._first(passed)

    def text(self, pattern: re.Pattern[str]) -> ir.Site | None:
        """In the paths and the whole text of code and configurations."""
        return self._once("texts", pattern, lambda: next(self._in_texts(pattern), None))

    def _among(self, kind: str, places: dict[str, ir.Site], pattern: re.Pattern[str]) -> ir.Site | None:
        return self._once(kind, pattern, lambda: self._first(at for name, at in places.items() if pattern.search(name)))

    def _once(self, kind: str, pattern: re.Pattern[str], find: Callable[[], ir.Site | None]) -> ir.Site | None:
        key = kind, pattern.pattern
        if key not in self._found:
            self._found[key] = find()
        return self._found[key]

    def _in_texts(self, pattern: re.Pattern[str]) -> Iterator[ir.Site]:
        for path in self._texts:
            for cell, text in self._cells(path).items():
                if found := pattern.search(text):
                    line = text.count("\n", 0, found.start()) + 1
                    yield ir.Site(path, line, line, cell)
                elif pattern.search(path):
                    yield ir.Site(path, 1, 1, cell)

    def _cells(self, path: str) -> dict[int | None, str]:
        if path in self._kept:
            return self._kept[path]
        cells = self._codebase.cells(path)
        self._room -= sum(map(len, cells.values()))
        if self._room > 0:
            self._kept[path] = cells
        return cells

    def _first(self, sites: Iterable[ir.Site]) -> ir.Site | None:
        first = min(sites, key=lambda at: (at.path not in self._preferred, at.order()), default=None)
        return first and first._replace(end_line=first.line)

    @cached_property
    def _nodes(self) -> list[ir.Node]:
        """Backwards, so that in a mapping the first place is the one that stays."""
        modules = sorted(self._modules, key=lambda module: module.path not in self._preferred)
        return [node for module in modules for node in module.nodes][::-1]

    @cached_property
    def _names(self) -> dict[str, ir.Site]:
        return {spaced(name): node.at for node in self._nodes if (name := _name_of(node))}

    @cached_property
    def calls(self) -> dict[str, ir.Site]:
        return {ir.dotted(node): node.at for node in self._nodes if isinstance(node, ir.Call)}


def _name_of(node: ir.Node) -> str | None:
    match node:
        case ir.Name() | ir.Attribute() | ir.Keyword() | ir.Parameter():
            return node.name
        case ir.Import():
            return f"{node.module} {node.name or ''}"
        case ir.Const(value=str(text)):
            return text[:200]
    return None
