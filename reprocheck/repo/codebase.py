"""Reads a snapshot once, into everything that the analysis may know about it."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache

from reprocheck.records import InputError, NotChecked
from reprocheck.repo import ir
from reprocheck.repo.absences import Absences
from reprocheck.repo.bindings import Bindings
from reprocheck.repo.commands import Command, CommandReader, script_of
from reprocheck.repo.configs import Config, InvalidConfigError, read_config
from reprocheck.repo.entries import find_entries
from reprocheck.repo.imports import Imports
from reprocheck.repo.languages import code_among, language_of
from reprocheck.repo.limits import MOST_CODE, OverLimitError, check_size, largest_read
from reprocheck.repo.ownership import Ownership
from reprocheck.repo.paths import Paths
from reprocheck.repo.source_files import SourceFile, lower_file
from reprocheck.repo.syntax_errors import syntax_error
from reprocheck.repo.text import UnreadableError, decode
from reprocheck.sources import Snapshot

_MOST_SPLIT_FILES = 64


class Codebase:
    """`unread` lists the code that could not be parsed, whole or in part.

    `unread_settings` lists the files of commands and settings that were asked for, and could not be had.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.paths = Paths(snapshot.files)
        self.unread: dict[str, NotChecked] = {}
        self.unread_settings: dict[str, NotChecked] = {}
        self.code_files = code_among(snapshot.files)
        self._sources = dict(self._lower())
        self._lines = lru_cache(maxsize=_MOST_SPLIT_FILES)(self._split)
        self._configs: dict[str, Config | UnreadableError] = {}
        self.modules = {path: source.module for path, source in self._sources.items()}
        self.paths.learn_own_names(node.module for module in self.modules.values() for node in module.imports)
        self.imports = Imports(self.modules, self.paths)
        self.commands = self._commands()
        self.entries = find_entries(self.modules, self.imports, self.commands, self.paths)
        self.bindings = Bindings(self)
        self.absences = Absences(self)
        self._syntax_errors: dict[str, tuple[ir.Site, str] | None] = {}

    @cached_property
    def ownership(self) -> Ownership:
        return Ownership(self.paths, self.text, self.imports, self.commands, self.entries)

    def ownership_within(self, folders: tuple[str, ...]) -> Ownership:
        """When the paper's part of the repository is these folders, which are then the authors' by definition."""
        if folders == ("",):
            return self.ownership
        return Ownership(self.paths, self.text, self.imports, self.commands, self.entries, folders)

    def script_of(self, command: Command) -> str | None:
        """The file that a command runs, if the repository has it."""
        return script_of(command, self.paths)

    @cached_property
    def readmes(self) -> tuple[str, ...]:
        """The READMEs and other prose, outermost first."""
        found = (path for path in self.snapshot.files if is_readme(path) or path.lower().endswith((".md", ".rst")))
        return tuple(sorted(found, key=lambda path: (path.count("/"), not is_readme(path), path)))

    @cached_property
    def methods(self) -> dict[str, list[ir.Class]]:
        """The classes that define each method name."""
        found = defaultdict(list)
        for module in self.modules.values():
            for owner, function in module.functions:
                if owner:
                    found[function.name].append(owner)
        return dict(found)

    def text(self, path: str) -> str:
        """A file's text, or nothing when it cannot be read."""
        try:
            return self.read(path)
        except UnreadableError:
            return ""

    def lines(self, site: ir.Site) -> list[str]:
        return self._lines(site.path, site.cell)[site.line - 1 : site.end_line]

    def _split(self, path: str, cell: int | None) -> list[str]:
        return self.cells(path).get(cell, "").split("\n")

    def definitions_around(self, site: ir.Site) -> list[str]:
        """The names of the classes and functions that hold a line."""
        functions = self.modules[site.path].functions if site.path in self.modules else ()
        holding = (pair for pair in functions if pair[1].at.spans(site))
        return [definition.name for pair in holding for definition in pair if definition]

    def cells(self, path: str) -> dict[int | None, str]:
        """A file's text: by cell number for a Jupyter notebook, and otherwise under None."""
        source = self._sources.get(path)
        return source.cells if source else {None: self.text(path)}

    def config(self, path: str, *, is_needed: bool = False) -> Config | None:
        """One that is invalid or past a cap is listed as unread, as is any other that `is_needed` and cannot be had."""
        if path not in self._configs:
            try:
                self._configs[path] = read_config(path, self.read(path))
            except UnreadableError as error:
                self._configs[path] = error
        found = self._configs[path]
        if isinstance(found, Config):
            return found
        # JSON that is sound, and cannot be read as settings, is data.
        may_be_settings = (is_needed or isinstance(found, OverLimitError)) and not path.lower().endswith(".json")
        if may_be_settings or isinstance(found, InvalidConfigError):
            self.unread_settings[path] = NotChecked(what=f"the settings in {path}", reason=str(found))
        return None

    def syntax_error(self, path: str) -> tuple[ir.Site, str] | None:
        """Where no version of Python could compile a file, and why."""
        if path not in self._syntax_errors and path in self.modules:
            self._syntax_errors[path] = syntax_error(self.modules[path], self.cells(path).get(None, ""))
        return self._syntax_errors.get(path)

    def notebook_outputs(self, path: str) -> dict[int, str]:
        source = self._sources.get(path)
        return source.outputs if source else {}

    def why_unreadable(self, path: str) -> str | None:
        try:
            self.read(path)
        except UnreadableError as error:
            return str(error)
        return None

    def read(self, path: str) -> str:
        """A file's text. Raises `UnreadableError`."""
        try:
            check_size(self.size(path), largest_read(path))
            return decode(self.snapshot.read(path))
        except (OSError, InputError) as error:
            raise UnreadableError("it cannot be opened") from error

    def size(self, path: str) -> int:
        return (self.snapshot.root / path).lstat().st_size

    def code_size(self, path: str) -> int:
        source = self._sources.get(path)
        return source.size if source else self.size(path)

    def _of_kind(self, kind: str) -> list[str]:
        return [path for path in self.code_files if (language := language_of(path)) and language.kind == kind]

    def _lower(self) -> Iterator[tuple[str, SourceFile]]:
        parsed = 0
        for path in self._of_kind("parsed"):
            if ".ipynb_checkpoints/" in path:
                continue
            try:
                check_size(parsed, MOST_CODE, "the code before it")
                source = lower_file(path, self.read(path))
            except UnreadableError as error:
                self.unread[path] = NotChecked(what=path, reason=str(error))
                continue
            parsed += source.size
            if reason := source.gap:
                self.unread[path] = NotChecked(what=f"part of {path}", reason=reason)
            yield path, source

    def _commands(self) -> tuple[Command, ...]:
        reader = CommandReader(self.paths, self.read)
        notebooks = {path: source.cells for path, source in self._sources.items() if None not in source.cells}
        commands = reader.commands(self.readmes, self._of_kind("scripts"), notebooks)
        self.unread_settings |= reader.unread
        return commands


def is_readme(path: str) -> bool:
    name = posixpath.basename(path).lower()
    return name.startswith("readme") and not language_of(path) and not name.endswith((".pdf", ".png", ".docx"))
