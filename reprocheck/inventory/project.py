"""The part of a repository that is the authors' own, and what its documents say must run."""

import posixpath
import re
from collections.abc import Iterable
from functools import cached_property

from reprocheck.cues import Cues, spaced
from reprocheck.inventory.documents import Standing, standings
from reprocheck.inventory.search import Search
from reprocheck.repo import Codebase, ir
from reprocheck.repo.codebase import is_readme
from reprocheck.repo.commands import Command
from reprocheck.repo.configs import CONFIG_SUFFIXES
from reprocheck.repo.entries import is_unit_test
from reprocheck.repo.languages import language_of
from reprocheck.repo.ownership import Owner
from reprocheck.repo.paths import folders_above
from reprocheck.repo.readme import CUES as README
from reprocheck.repo.readme import Passage, Readme
from reprocheck.repo.scope import Scope
from reprocheck.sources.snapshot import LINK, SUBMODULE

FILES = Cues("inventory/files")
# Patterns see no more of a line of a script or a log. What runs longer is data, such as an embedded picture.
LONGEST_LINE = 10_000

_SCRIPT = re.compile(r"(?<![\w./-])[\w./-]{1,300}\.(?:py|R|sh|bash|slurm|sbatch|bat)\b")


class Project:
    def __init__(self, codebase: Codebase, scope: Scope) -> None:
        self.codebase = codebase
        self.scope = scope
        self.ownership = codebase.ownership_within(scope.folders)
        self.files = tuple(path for path in codebase.snapshot.files if path in scope.files)
        self._named: dict[str, list[str]] = {}
        self._of_kind: dict[tuple[str, ...], list[str]] = {}
        self._said: dict[str, bool] = {}

    def named(self, cue: str) -> list[str]:
        """The files, in scope or in the folders above it, whose names match a cue of `rules/inventory/files.yaml`."""
        if cue not in self._named:
            matches = FILES.pattern(cue).fullmatch
            found = (path for path in self.codebase.snapshot.files if matches(path.rpartition("/")[2]))
            self._named[cue] = [path for path in found if path in self.scope.files or self._is_above(path)]
        return self._named[cue]

    def _is_above(self, path: str) -> bool:
        return any(posixpath.dirname(path) in folders_above(folder) for folder in self.scope.folders)

    def is_own(self, path: str) -> bool:
        """Whether a file is in scope, and the authors' own."""
        return path in self.scope.files and self.ownership.of(path) is Owner.AUTHORS

    @cached_property
    def code_files(self) -> list[str]:
        return [path for path in self.codebase.code_files if path in self.scope.files]

    def code_of_kind(self, *kinds: str) -> list[str]:
        """`kinds` are sections of `rules/languages.yaml`."""
        if kinds not in self._of_kind:
            languages = ((path, language_of(path)) for path in self.code_files)
            self._of_kind[kinds] = [path for path, language in languages if language and language.kind in kinds]
        return self._of_kind[kinds]

    @cached_property
    def code_texts(self) -> list[str]:
        """The text of each file of code, or of each of its cells."""
        return [text for path in self.code_files for text in self.codebase.cells(path).values()]

    @cached_property
    def data_files(self) -> list[str]:
        return list(filter(is_data_file, self.files))

    @cached_property
    def configurations(self) -> list[str]:
        named = (path for path in self.files if path.lower().endswith(CONFIG_SUFFIXES))
        return [path for path in named if not FILES.has("not_configuration", spaced(path))]

    @cached_property
    def modules(self) -> list[ir.Module]:
        """All that were parsed, whoever wrote them, but for unit tests."""
        in_scope = (module for path, module in self.codebase.modules.items() if path in self.scope.files)
        return [module for module in in_scope if not is_unit_test(module)]

    @cached_property
    def own_modules(self) -> list[ir.Module]:
        return [module for module in self.modules if self.is_own(module.path)]

    @cached_property
    def documents(self) -> list[Readme]:
        """The authors' READMEs and manuals, the main one first."""
        paths = (path for path in self.codebase.readmes if self._is_above(path) or self.scope.within(path))
        kept = [
            path
            for path in paths
            if (self._is_above(path) or self.is_own(path)) and not FILES.is_all_of("not_a_manual", path)
        ]
        kept.sort(
            key=lambda path: (path.count("/"), not is_readme(path), posixpath.basename(path).lower() != "readme.md")
        )
        kept.sort(key=lambda path: not (posixpath.dirname(path) in self.scope.folders and is_readme(path)))
        return [Readme(path, self.codebase.text(path)) for path in kept]

    @cached_property
    def readme(self) -> Readme | None:
        tops = (*self.scope.folders, "")
        return next((found for found in self.documents if posixpath.dirname(found.path) in tops), None)

    def says(self, cue: str) -> bool:
        if cue not in self._said:
            self._said[cue] = any(document.says(cue) for document in self.documents)
        return self._said[cue]

    @cached_property
    def passages(self) -> list[Passage]:
        return [passage for document in self.documents for passage in document.passages]

    def passage_with(self, words: str, at: ir.Site) -> Passage | None:
        """The passage on a line that holds these words."""
        return next(
            (passage for passage in self._by_line.get((at.path, at.line), []) if words in passage.written), None
        )

    @cached_property
    def _by_line(self) -> dict[tuple[str, int], list[Passage]]:
        found: dict[tuple[str, int], list[Passage]] = {}
        for passage in self.passages:
            for line in range(passage.at.line, passage.at.end_line + 1):
                found.setdefault((passage.at.path, line), []).append(passage)
        return found

    @cached_property
    def standing(self) -> dict[str, Standing]:
        return standings(self.documents, self.readme, self.codebase.paths)

    @cached_property
    def commands(self) -> list[Command]:
        """The authors' own, the documented ones first."""
        origins = {path for path, standing in self.standing.items() if standing is Standing.CURRENT}
        origins |= {path for path, standing in self.standing.items() if standing is Standing.ASIDE and is_readme(path)}
        origins |= set(filter(self.is_own, self.code_files))
        own = (command for command in self.codebase.commands if command.origin.path in origins)
        return sorted(own, key=lambda command: not self.is_documented(command))

    def is_documented(self, command: Command) -> bool:
        """Whether a current document gives a command, or names the shell script that does."""
        origin = command.origin.path
        return self.standing.get(origin) is Standing.CURRENT or origin in self._shell_scripts

    @cached_property
    def _shell_scripts(self) -> dict[str, ir.Site]:
        scripts = set(self.code_of_kind("scripts"))
        return {path: at for path, at, _ in self._named_scripts[::-1] if path in scripts}

    @cached_property
    def instructed(self) -> dict[str, ir.Site]:
        """The programs that a current document tells its reader to run, in words and not by a command."""
        told = (named for named in self._named_scripts[::-1] if README.has("runs_file", named[2]))
        return {path: at for path, at, _ in told if path in self.programs}

    @cached_property
    def _named_scripts(self) -> list[tuple[str, ir.Site, str]]:
        """Each with the words before it."""
        current = (passage for passage in self.passages if self.standing[passage.at.path] is Standing.CURRENT)
        named = ((passage, word) for passage in current for word in _SCRIPT.finditer(passage.text))
        found = ((self.codebase.paths.find(word[0], passage.at.path), passage, word) for passage, word in named)
        return [(path, passage.at, passage.text[: word.start()][-60:]) for path, passage, word in found if path]

    @cached_property
    def documented(self) -> dict[str, ir.Site]:
        """The scripts that a README tells its reader to run, itself or through shell scripts, and where it does."""
        found = dict(self._shell_scripts)
        for command in filter(self.is_documented, self.commands):
            if script := self.codebase.script_of(command):
                found.setdefault(script, command.at)
        return found

    @cached_property
    def needed(self) -> set[str]:
        """Those scripts, and all that they may import."""
        return self.codebase.imports.reached_from(self.documented) | self.documented.keys()

    @cached_property
    def programs(self) -> list[str]:
        """The authors' own. Python starts no file with relative imports, unless a command runs it as a module."""
        entries = (entry for entry in self.codebase.entries if self.is_own(entry.path))
        return [entry.path for entry in entries if entry.commands or not _is_part(self.codebase.modules[entry.path])]

    @cached_property
    def running(self) -> set[str]:
        """The authors' programs, and all that they may import."""
        return self.codebase.imports.reached_from(self.programs)

    @cached_property
    def _unfetched(self) -> list[str]:
        return [gap.what for gap in self.codebase.snapshot.not_checked if gap.reason in (SUBMODULE, LINK)]

    @cached_property
    def hiding_place(self) -> str | None:
        """Somewhere that we cannot look into, where a file that seems absent could be."""
        unfetched = [place for place in self._unfetched if not FILES.is_all_of("library", posixpath.basename(place))]
        archives = (path for path in self.named("archive") if self.is_own(path) and _may_hold_code(path))
        return next(iter((*unfetched, *archives)), self.unread_readme)

    @cached_property
    def unread_readme(self) -> str | None:
        """One that is too large, say, and may tell where to find anything."""
        readmes = (document.path for document in self.documents if not document.text and is_readme(document.path))
        return next(filter(self.codebase.why_unreadable, readmes), None)

    @property
    def unopened(self) -> str | None:
        """The doubt that the hiding place casts on an absence."""
        return may_be_in(self.hiding_place)

    def names_unfetched(self, words: Iterable[str]) -> bool:
        return not set(map(posixpath.basename, self._unfetched)).isdisjoint(words)

    @cached_property
    def unread(self) -> list[str]:
        return [path for path in self.codebase.unread if path in self.scope.files]

    @cached_property
    def search(self) -> Search:
        texts = [*self.code_files, *self.configurations]
        return Search(self.codebase, self.modules, list(filter(self.is_own, texts)), self.needed)


def _may_hold_code(archive: str) -> bool:
    is_prominent = archive.count("/") < 2 or FILES.has("code_place", spaced(posixpath.basename(archive)))
    return is_prominent and not FILES.has("data_place", spaced(archive))


def _is_part(module: ir.Module) -> bool:
    relative = (isinstance(node, ir.Import) and node.module.startswith(".") for node in module.body)
    return module.language == "python" and any(relative)


def may_be_in(place: str | None) -> str | None:
    return f"it may be in {place}, which we did not open" if place else None


def is_data_file(path: str) -> bool:
    folder, _, name = path.rpartition("/")
    is_named = FILES.has("data_folder", spaced(folder)) or (
        FILES.is_all_of("data", name) and not FILES.has("model_file", spaced(name))
    )
    if not is_named or language_of(path) or name.startswith("."):
        return False
    is_about_data = FILES.is_all_of("environment", name) or FILES.has("about_data", spaced(name))
    return not is_about_data and not FILES.has("settings_place", spaced(path))
