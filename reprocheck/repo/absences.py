"""Tells when an import is of the project's own code, and that code is not there."""

from __future__ import annotations

import posixpath
import re
import sys
from collections import defaultdict
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from reprocheck.cues import spaced
from reprocheck.repo import ir
from reprocheck.repo.imports import submodule
from reprocheck.repo.installation import CUES, Installation
from reprocheck.repo.paths import folders_above, is_under, well_known

if TYPE_CHECKING:
    from reprocheck.repo.codebase import Codebase


class Absence(NamedTuple):
    """`name` is the first part of an import that is not there. For a name that a file lacks, `home` is that file.

    It `is_guessed` if only its name suggests that no installed package is meant.
    """

    name: str
    home: str | None = None
    is_guessed: bool = False

    @property
    def message(self) -> str:
        last = self.name.rpartition(".")[2]
        return f"{self.home} does not define `{last}`" if self.home else f"there is no module `{self.name}`"


class Absences:
    def __init__(self, codebase: Codebase) -> None:
        self._codebase = codebase
        self._paths = codebase.paths
        self.installation = Installation(codebase)
        self.of = cache(self._of)

    def _of(self, node: ir.Import) -> Absence | None:
        top = node.module.partition(".")[0]
        if top in sys.stdlib_module_names:
            return None
        if found := self._paths.module(node.module, node.at.path, node.at.path):
            return self._in_module(node, found)
        parts = node.module.lstrip(".").split(".")
        absent = next((at for at in range(len(parts)) if not self._exists(parts[: at + 1], node)), None)
        if absent is None:
            return None
        if self._is_local(node, parts, absent):
            absence = Absence(".".join(parts[: absent + 1]))
        elif CUES.has("may_be_local", spaced(top)) and not self._is_published(top):
            absence = Absence(top, is_guessed=True)
        else:
            return None
        return None if self.installation.is_built(parts[absent]) else absence

    def _is_published(self, top: str) -> bool:
        return (
            top in well_known() or top.lower() in self.installation.declared or CUES.is_all_of("published", spaced(top))
        )

    def _exists(self, parts: list[str], node: ir.Import) -> bool:
        """Anywhere at all, since an edit to the search path can reach anywhere."""
        dots = node.module[: len(node.module) - len(node.module.lstrip("."))]
        if not parts[0] or self._paths.module(dots + ".".join(parts), node.at.path, node.at.path):
            return True
        return not dots and any(f"/{stem}".endswith("/" + "/".join(parts)) for stem in self.stems.get(parts[-1], ()))

    def _is_local(self, node: ir.Import, parts: list[str], absent: int) -> bool:
        top = parts[0]
        if node.module.startswith("."):
            return True
        if top.lower() in self.installation.declared:
            return False
        if absent and self._is_meant(top, node.at.path):
            return True
        if top in well_known():
            return False
        return self._has_own_name(top) or (not absent and self._left_a_trace(top, node.at.path))

    def _has_own_name(self, top: str) -> bool:
        """`data_utils`, or `ring_utils` beside `ring_net.py`. A word from nowhere may be a published package's."""
        qualifier, _, rest = spaced(top).lower().partition(" ")
        return is_local_name(top) and (not rest or CUES.is_all_of("everyday", qualifier) or qualifier in self._words)

    @cached_property
    def _words(self) -> set[str]:
        return {word for name in self.stems for word in spaced(name).lower().split()}

    def _is_meant(self, top: str, importer: str) -> bool:
        """Whether a folder is the package that an import means, and no installed one of the same name.

        Python must be able to find it there, and it must hide any installed one or meet most of the imports.
        """
        found, files = self._found[top], self._paths.files
        is_mostly_met = 2 * sum(found.values()) > len(found)
        if top in well_known() or CUES.is_all_of("published", spaced(top)):
            return is_mostly_met
        for stem in self.stems.get(top, ()):
            home = posixpath.dirname(stem)
            if self._is_searched(home, importer):
                hides_others = is_under(importer, home) and f"{stem}/__init__.py" in files
                is_used = any(found.values()) if is_under(importer, stem) else 2 * sum(found.values()) >= len(found)
                if hides_others or is_used:
                    return True
            elif is_mostly_met and f"{home}/__init__.py" not in files:
                return True
        return False

    def _is_searched(self, folder: str, importer: str) -> bool:
        """Whether a folder is the top, is installed, or holds a program that loads the importer."""
        if not folder or posixpath.basename(folder) == "src":
            return True
        if any(f"{folder}/{name}" in self._paths.files for name in ("setup.py", "pyproject.toml")):
            return True
        imports = self._codebase.imports
        entries = (one for one in self._codebase.entries if posixpath.dirname(one.path) == folder)
        started = (one.path for one in entries if one.commands or not imports.is_imported(one.path))
        return importer in imports.reached_from(started)

    def _left_a_trace(self, name: str, importer: str) -> bool:
        """Whether a module was compiled here, was saved without its suffix, or is named as a file."""
        is_unsuffixed = posixpath.join(posixpath.dirname(importer), name) in self._paths.files
        return bool(self.installation.compiled(name)) or is_unsuffixed or name in self._named_files

    @cached_property
    def _named_files(self) -> set[str]:
        """The modules that the main README or an ignore rule writes with their suffix, and not in an address."""
        texts = map(self._codebase.text, (*self._codebase.readmes[:1], *self.installation.named("gitignore")))
        words = (word for text in texts for word in text.split() if "://" not in word)
        return {name for word in words for name in re.findall(r"(?<![\w.-])(\w+)\.py\b", word)}

    def _in_module(self, node: ir.Import, found: str) -> Absence | None:
        """`from found import name`, where a package's name may be one of its modules."""
        name = node.name or "*"
        is_package = not found.endswith(".py") or found.endswith("__init__.py")
        whole = submodule(node.module, name)
        may_be_package = is_package or not self._is_beside_script(node, found)
        if name == "*" or (may_be_package and self._exists(whole.lstrip(".").split("."), node)):
            return None
        if not self._is_surely(node, found) or not all(
            self._lacks(path, name) for path in self._namesakes(node, found)
        ):
            return None
        if is_package and self.installation.is_built(name):
            return None
        return Absence(whole.lstrip("."), found if found.endswith(".py") else None)

    def _lacks(self, path: str, name: str) -> bool:
        return path in self._paths.folders or self._codebase.bindings.lacks(path, name)

    def _is_beside_script(self, node: ir.Import, found: str) -> bool:
        stem = posixpath.join(posixpath.dirname(node.at.path), node.module.replace(".", "/"))
        return not self._codebase.imports.is_imported(node.at.path) and found in (f"{stem}.py", f"{stem}/__init__.py")

    def _namesakes(self, node: ir.Import, found: str) -> list[str]:
        """The files that an import may mean, under any search path."""
        if node.module.startswith(".") or self._is_beside_script(node, found):
            return [found]
        tail = node.module.replace(".", "/")
        stems = (stem for stem in self.stems.get(posixpath.basename(tail), ()) if f"/{stem}".endswith(f"/{tail}"))
        files = (path for stem in stems for path in (f"{stem}.py", f"{stem}/__init__.py"))
        return [found, *filter(self._paths.files.__contains__, files)]

    def _is_surely(self, node: ir.Import, found: str) -> bool:
        """Whether an import means the repository's code, and no installed package."""
        top = node.module.partition(".")[0]
        if not top or self._is_beside_script(node, found):
            return True
        if top in well_known() or top.lower() in self.installation.declared:
            return False
        if "." in node.module:
            return is_local_name(top) or self._is_meant(top, node.at.path)
        is_in_reach = any(found.startswith(posixpath.join(folder, top)) for folder in folders_above(node.at.path))
        return is_in_reach and (is_local_name(top) or self._gives_another(node, found))

    def _gives_another(self, node: ir.Import, found: str) -> bool:
        modules = self._codebase.modules.values()
        others = (other for module in modules for other in module.imports if other.module == node.module)
        return any(other.name and not self._lacks(found, other.name) for other in others)

    def is_only_local(self, path: str) -> bool:
        """Whether no installed package goes by a file's name."""
        name = posixpath.basename(path).removesuffix(".py")
        return (
            is_local_name(name)
            and name not in sys.stdlib_module_names
            and name.lower() not in self.installation.declared
        )

    @cached_property
    def stems(self) -> dict[str, list[str]]:
        """Every Python file without its suffix, and every folder above one, by its last name."""
        files = [path for path in self._paths.files if path.endswith(".py")]
        found = defaultdict(list)
        for stem in sorted({path.removesuffix(".py") for path in files}.union(*map(folders_above, files))):
            found[posixpath.basename(stem)].append(stem)
        return dict(found)

    @cached_property
    def _found(self) -> dict[str, dict[str, bool]]:
        """For each top-level name, whether each of its dotted imports is found."""
        found: dict[str, dict[str, bool]] = defaultdict(dict)
        for node in (node for module in self._codebase.modules.values() for node in module.imports):
            if "." in node.module:
                is_found = self._paths.module(node.module, node.at.path, node.at.path) is not None
                found[node.module.partition(".")[0]][node.module] = is_found
        return found


def is_local_name(name: str) -> bool:
    return CUES.is_all_of("local_module", spaced(name)) and not CUES.is_all_of("published", spaced(name))
