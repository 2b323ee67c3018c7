"""Finds the file that an import, a command or a path in the code means."""

import posixpath
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from unicodedata import normalize

from reprocheck import rulebook


@cache
def well_known() -> frozenset[str]:
    return frozenset(rulebook.load("vocabulary.yaml")["packages"])


def folders_above(path: str) -> Iterator[str]:
    """The folders that hold a file, nearest first. The top of the repository is the empty string."""
    while path:
        path = path.rpartition("/")[0]
        yield path


def is_under(path: str, folder: str) -> bool:
    return not folder or path.startswith(f"{folder}/")


def closeness(path: str, other: str) -> int:
    """How many leading folders two files share."""
    return len(posixpath.commonprefix([path.split("/")[:-1], other.split("/")[:-1]]))


def _importable(files: Iterable[str]) -> dict[str, str]:
    """What an import of each path without its suffix loads: a package, or else a module, or else a bare folder."""
    scripts = [file for file in files if file.endswith(".py")]
    folders = {folder: folder for file in scripts for folder in folders_above(file)}
    modules = {file.removesuffix(".py"): file for file in scripts}
    packages = {posixpath.dirname(file): file for file in scripts if posixpath.basename(file) == "__init__.py"}
    return folders | modules | packages


class Paths:
    """The files and folders of a snapshot, searchable by how their paths end."""

    def __init__(self, files: Iterable[str]) -> None:
        self.files = frozenset(files)
        one_per_folder = {file.rpartition("/")[0]: file for file in self.files}.values()
        self.folders = {folder for file in one_per_folder for folder in folders_above(file)}
        self._importable = _importable(self.files)
        self._endings: dict[str, list[str]] = {}
        self._modules: dict[tuple[str, str, str], str | None] = {}
        self.own_names: set[str] = set()
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in sorted(self.files | self.folders):
            self._by_name[path.rpartition("/")[2]].append(path)

    def named(self, name: str) -> list[str]:
        """The files that have this name, in any folder."""
        return [path for path in self._by_name.get(name, ()) if path in self.files]

    def find(self, written: str, near: str) -> str | None:
        """The file or folder that `written` names when the file `near` mentions it."""
        # macOS may store a letter and its accent apart, and finds the file under either spelling.
        spellings = dict.fromkeys((written, normalize("NFD", written), normalize("NFC", written)))
        return next((found for name in spellings if (found := self._find(name, near)) is not None), None)

    def has(self, written: str, near: str) -> bool:
        return bool(self.find(written, near))

    def _find(self, written: str, near: str) -> str | None:
        written = posixpath.normpath(written.rpartition("\0")[2].lstrip("/"))
        for folder in folders_above(near):
            path = posixpath.normpath(posixpath.join(folder, written))
            if path in self.files or path in self.folders:
                return path
        return self._nearest(self._ending(written.removeprefix("../" * written.count("../"))), near)

    def module(self, name: str, importer: str, script: str) -> str | None:
        """The file, or the folder of a package without `__init__.py`, that a Python import loads.

        `script` is the file that was run, whose folder Python searches first.
        """
        key = name, importer, posixpath.dirname(script)
        if key not in self._modules:
            self._modules[key] = self._module(*key)
        return self._modules[key]

    def _module(self, name: str, importer: str, working_folder: str) -> str | None:
        tail = name.lstrip(".").replace(".", "/")
        if dots := len(name) - len(name.lstrip(".")):
            base = [*folders_above(importer)][dots - 1 : dots]
            return self._importable.get(f"{base[0]}/{tail}".strip("/")) if base else None
        top = name.partition(".")[0]
        is_installed = top in sys.stdlib_module_names or top in well_known()
        for folder in (working_folder, *folders_above(importer)):
            found = self._importable.get(f"{folder}/{tail}".strip("/"))
            # A folder without `__init__.py` never hides an installed package.
            if found and found != importer and (found in self.files or not is_installed):
                return found
        if is_installed:
            return None
        if top in self.own_names:
            return self._importable.get(tail.partition("/")[2])
        # An edit to sys.path or an installed package can put any folder on the path, but not one inside a package.
        candidates = [
            path
            for ending in (f"{tail}.py", f"{tail}/__init__.py")
            for path in self._ending(ending)
            if path != importer and (f"{path.removesuffix(ending)}__init__.py" not in self.files or "/" in tail)
        ]
        return self._nearest(candidates, importer)

    def learn_own_names(self, imported: Iterable[str]) -> None:
        """A repository may be imported by its own name. Then every module under that name is at its top."""
        below: dict[str, set[str]] = defaultdict(set)
        for top, *rest in (name.split(".") for name in imported):
            below[top].update(rest[:1])
        self.own_names = {
            top for top, names in below.items() if len(names) > 1 and all(map(self._importable.get, names))
        }

    def _ending(self, tail: str) -> list[str]:
        if tail not in self._endings:
            named, ending = self._by_name.get(posixpath.basename(tail), ()), f"/{tail}"
            self._endings[tail] = [path for path in named if path == tail or path.endswith(ending)]
        return self._endings[tail]

    @staticmethod
    def _nearest(candidates: list[str], near: str) -> str | None:
        return max(candidates, key=lambda path: (closeness(path, near), -len(path)), default=None)
