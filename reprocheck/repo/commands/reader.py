"""Reads the commands of every file that documents some."""

import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from itertools import filterfalse

from reprocheck.records import NotChecked
from reprocheck.repo import ir
from reprocheck.repo.commands.command import UNKNOWN_WORD, Command
from reprocheck.repo.commands.console_scripts import find_console_scripts
from reprocheck.repo.commands.follower import Follower, ShellSources
from reprocheck.repo.commands.launchers import listed
from reprocheck.repo.commands.limits import MOST_STEPS, MOST_STEPS_IN_ALL, Limit, Meter, OutOfShellStepsError
from reprocheck.repo.commands.makefiles import MAKEFILES
from reprocheck.repo.commands.prose import snippets_in_cell, snippets_in_prose
from reprocheck.repo.commands.shell import ShellFrame
from reprocheck.repo.commands.snakefiles import snippets_in_snakefile
from reprocheck.repo.commands.snippet import Snippet
from reprocheck.repo.commands.state import ShellState
from reprocheck.repo.commands.words import PLACEHOLDER
from reprocheck.repo.limits import OverLimitError
from reprocheck.repo.paths import Paths
from reprocheck.repo.text import UnreadableError

# These cut nothing from a file that starts no program, or whose commands all count as its callers give them.
_LIMITS_ON_VALUES = (Limit.VALUES, Limit.COMBINATIONS, Limit.PATHS)
_IN_TOOLS_FOLDER = re.compile(r"(?:^|/)\.(?!github/README)")


class CommandReader:
    """`read` gives a file's text or raises UnreadableError. `unread` lists, by file, what a cap has cut."""

    def __init__(self, paths: Paths, read: Callable[[str], str]) -> None:
        self.unread: dict[str, NotChecked] = {}
        self._read = read
        self._found: list[Command] = []
        self._cut_in_values: set[str] = set()
        self._steps_left = MOST_STEPS_IN_ALL
        self._repository = ShellSources(paths, self._text, find_console_scripts(paths, self._text))

    def commands(
        self, readmes: Iterable[str], scripts: Iterable[str], notebooks: Mapping[str, Mapping[int | None, str]]
    ) -> tuple[Command, ...]:
        """Those of the READMEs come first. A line that some caller reaches is given only as it is called."""
        paths = self._repository.paths
        makefiles = [path for name in MAKEFILES for path in paths.named(name)]
        snakefiles = [*paths.named("Snakefile"), *sorted(path for path in paths.files if path.endswith(".smk"))]
        for files, read in (
            (readmes, self._readme),
            (sorted(filter(_lists_commands, paths.files)), self._readme),
            (scripts, Follower.read_script),
            (makefiles, self._makefile),
            (snakefiles, self._snakefile),
            (notebooks, lambda follower, path: self._notebook(follower, path, notebooks[path])),
        ):
            for path in filterfalse(_IN_TOOLS_FOLDER.search, files):
                self._follow(path, read)
        called = {
            site for command in self._found for site in (*command.via, command.at) if site.path != command.origin.path
        }
        kept = tuple(command for command in self._found if command.origin not in called)
        for path in self._cut_in_values - {command.origin.path for command in kept}:
            del self.unread[path]
        return kept

    def started_by(self, line: str, at: ir.Site, folder: str) -> tuple[Command, ...]:
        """The commands in a `line` of shell that a program runs at a place, from its working folder."""
        self._found = []
        snippet = Snippet(line.replace("\n", " ").replace(UNKNOWN_WORD, PLACEHOLDER), at.line)
        state = ShellState(folder=folder)
        self._follow(at.path, lambda follower, _: follower.read_snippets([snippet], ShellFrame(at), [state]))
        return tuple(self._found)

    def _follow(self, path: str, read: Callable[[Follower, str], object]) -> None:
        meter = Meter(allowed=min(MOST_STEPS, self._steps_left))
        follower = Follower(self._repository, meter)
        try:
            read(follower, path)
        except OutOfShellStepsError:
            pass
        except RecursionError:
            meter.reach(Limit.NESTING)
        self._steps_left -= meter.steps
        self._found += follower.found
        if reached := [limit for limit in meter.reached if follower.found or limit not in _LIMITS_ON_VALUES]:
            if path not in self.unread and set(reached).issubset(_LIMITS_ON_VALUES):
                self._cut_in_values.add(path)
            self._list(path, "; ".join(reached))

    def _list(self, path: str, reason: str) -> None:
        self.unread[path] = NotChecked(what=f"the commands in {path}", reason=reason)

    def _text(self, path: str) -> str:
        try:
            return self._read(path)
        except OverLimitError as error:
            self._list(path, str(error))
        except UnreadableError:
            pass
        return ""

    def _readme(self, follower: Follower, path: str) -> None:
        snippets = snippets_in_prose(self._text(path), self._repository.console_scripts)
        follower.read_snippets(snippets, ShellFrame(ir.Site(path, 1, 1)), [ShellState()])

    def _makefile(self, follower: Follower, path: str) -> None:
        makefile = self._repository.makefile(path)
        state = ShellState(folder=posixpath.dirname(path) or ".")
        follower.read_snippets(makefile.snippets(makefile.targets, ()), ShellFrame(ir.Site(path, 1, 1)), [state])

    def _snakefile(self, follower: Follower, path: str) -> None:
        follower.read_snippets(snippets_in_snakefile(self._text(path)), ShellFrame(ir.Site(path, 1, 1)), [ShellState()])

    def _notebook(self, follower: Follower, path: str, cells: Mapping[int | None, str]) -> None:
        states = [ShellState()]
        for number, cell in cells.items():
            if number and ("!" in cell or "%" in cell):
                states = follower.read_snippets(snippets_in_cell(cell), ShellFrame(ir.Site(path, 1, 1, number)), states)


def _lists_commands(path: str) -> bool:
    """`commands.txt` or `how_to_run.txt`. Most text files are data, and are not opened."""
    if not path.endswith(".txt"):
        return False
    words = re.split(r"[\W_]+", posixpath.basename(path).lower())
    return words[0] != "readme" and not listed("command_files").isdisjoint(words) and not any(map(str.isdigit, words))
