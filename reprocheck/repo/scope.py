"""Which part of a repository belongs to the paper."""

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass

from reprocheck.records import InputError
from reprocheck.repo.codebase import Codebase
from reprocheck.repo.credits import FrontPage, letters
from reprocheck.repo.paths import folders_above, is_under

_FEWEST_OTHER_PROJECTS = 2


@dataclass(frozen=True)
class Scope:
    """Folders, where the empty name is the whole repository. `files` are those in them and all that they import."""

    folders: tuple[str, ...]
    files: frozenset[str]

    @property
    def name(self) -> str | None:
        return ", ".join(self.folders) or None

    def within(self, path: str) -> str | None:
        """A path from the top of the folder that holds it, if one does."""
        return next((path.removeprefix(f"{folder}/") for folder in self.folders if is_under(path, folder)), None)


def find_scope(codebase: Codebase, subdir: str | None, method_names: Sequence[str]) -> Scope:
    folders = (_given(codebase, subdir),) if subdir else _named_for_method(codebase, method_names)
    if folders == ("",):
        return Scope(folders, codebase.paths.files)
    inside = [path for path in codebase.snapshot.files if any(is_under(path, folder) for folder in folders)]
    return Scope(folders, frozenset([*inside, *codebase.imports.reached_from(inside)]))


def _given(codebase: Codebase, subdir: str) -> str:
    folder = posixpath.normpath(subdir.replace("\\", "/")).strip("/")
    if folder != "." and folder not in codebase.paths.folders:
        raise InputError(f"the repository has no folder {subdir!r}; give --subdir a path from the repository's top")
    return "" if folder == "." else folder


def _named_for_method(codebase: Codebase, method_names: Sequence[str]) -> tuple[str, ...]:
    """The folders named for the paper's method, where the repository's other programs stand apart from them."""
    entries = [entry.path for entry in codebase.entries]
    with_programs = sorted({folder for path in entries for folder in folders_above(path) if folder})
    for name in method_names:
        named = [folder for folder in with_programs if letters(posixpath.basename(folder)) == letters(name)]
        own = Scope(tuple(f for f in named if not any(is_under(f, other) for other in named)), frozenset())
        if not named:
            continue
        others = [path for path in entries if not own.within(path)]
        projects = {posixpath.dirname(path) for path in others}
        is_shared = "" in projects or any(map(own.within, codebase.imports.reached_from(others)))
        if len(projects) >= _FEWEST_OTHER_PROJECTS and not is_shared and not _is_one_study(codebase, own, method_names):
            return own.folders
    return ("",)


def _is_one_study(codebase: Codebase, own: Scope, method_names: Sequence[str]) -> bool:
    """Whether the top README bears the method's name, and tells its reader to run programs outside these folders."""
    top = next((path for path in codebase.readmes if "/" not in path), None)
    if top is None or not any(map(FrontPage(codebase.text(top)).is_titled, method_names)):
        return False
    started = (codebase.script_of(command) for command in codebase.commands if command.origin.path == top)
    return any(script and not own.within(script) for script in started)
