"""Tells when a command runs in other code than the repository's: in a folder that is not here, or on another branch."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property

from reprocheck.inventory import supplies
from reprocheck.inventory.project import LONGEST_LINE, Project
from reprocheck.repo import ir
from reprocheck.repo.commands import UNKNOWN_WORD, Command

_CLONE = re.compile(r"\bgit clone [^;&|`#]*")
_BRANCH_OPTION = re.compile(r" (?:-b|--branch)[ =]+(\S+)")
# Not `git checkout -b new`, `git checkout .` or `git checkout old -- file`, which leave the reader with this code.
_CHECKOUT = re.compile(r"\bgit (?:checkout|switch) +(?:-b \S+ +|(?:-t|--track|-q|-f) +)?([\w<\[$][^\s;&|`]*+)(?! +-- )")
_ENTERED = re.compile(r"\bcd +([^\s;&|`]+)")
_DEFAULT_BRANCHES = ("main", "master", "HEAD")


class Detours:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._switches = cache(lambda path: list(self._find_switches(path)))

    def before(self, at: ir.Site) -> str | None:
        """Why a line, each time that it is run, may not be about the code that we have."""
        commands = self._commands.get((at.path, at.line, at.cell))
        if not commands:
            return self._other_branch(at)
        reasons = list(map(self._of, commands))
        return reasons[0] if all(reasons) else None

    def _of(self, command: Command) -> str | None:
        branches = filter(None, map(self._other_branch, (*command.via, command.at)))
        return next(branches, None) or self._absent_folder(command)

    @cached_property
    def _commands(self) -> dict[tuple[str, int, int | None], list[Command]]:
        found = defaultdict(list)
        for command in self._project.commands:
            found[command.at.path, command.at.line, command.at.cell].append(command)
        return found

    def _absent_folder(self, command: Command) -> str | None:
        """After `cd other` and `cd scripts`, the folder is not the repository's own `scripts`.

        If the command's script is here, the first folder that is not may be what the clone is called.
        """
        codebase, route = self._project.codebase, ""
        for written in command.entered:
            route = "" if UNKNOWN_WORD in written else posixpath.normpath(posixpath.join(route, written))
        absent: list[str] = []
        for name in (name for name in route.split("/") if name.strip(".")):
            if not codebase.paths.has(name, command.at.path):
                absent = [] if supplies.is_own_name(self._project, name) else [*absent, name]
        if absent and not codebase.script_of(command):
            return f"the command runs after a `cd` into `{absent[0]}`, which is not in the repository"
        return None

    def _other_branch(self, at: ir.Site) -> str | None:
        earlier = [(line, branch) for line, branch in self._switches(at.path) if line <= at.line and at.cell is None]
        if not earlier or earlier[-1][1] in _DEFAULT_BRANCHES:
            return None
        return f"the step at {at.path}:{earlier[-1][0]} gets another branch or revision, whose code may differ"

    def _find_switches(self, path: str) -> Iterator[tuple[int, str]]:
        """The lines that change this repository's branch. A checkout inside another project's clone does not."""
        project, is_away = self._project, False
        text = project.codebase.text(path) if path not in project.codebase.modules else ""
        for number, whole in enumerate(text.split("\n") if "git " in text else (), start=1):
            line = "" if whole.lstrip().startswith("#") else whole[:LONGEST_LINE]
            for step in re.split("&&|;", line):
                if clone := _CLONE.search(step):
                    names = (posixpath.basename(url.rstrip("/")) for url in supplies.URL.findall(clone[0]))
                    is_away = not any(supplies.is_own_name(project, name.removesuffix(".git")) for name in names)
                    if not is_away:
                        yield number, found[1] if (found := _BRANCH_OPTION.search(clone[0])) else "HEAD"
                elif (entered := _ENTERED.search(step)) and re.fullmatch(r"[./]+|-", entered[1]):
                    is_away = False
                elif (checkout := _CHECKOUT.search(step)) and not is_away:
                    yield number, checkout[1].removeprefix("origin/")
