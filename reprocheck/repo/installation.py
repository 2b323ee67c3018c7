"""What installing a repository provides: the packages that it declares, and the modules that it builds."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from functools import cached_property
from typing import TYPE_CHECKING

from reprocheck.cues import Cues
from reprocheck.repo.requirements import declared_in, required_by

if TYPE_CHECKING:
    from reprocheck.repo.codebase import Codebase

CUES = Cues("imports")
_FILES = Cues("inventory/files")
_INSTALLS = re.compile(r"(?:pip3?|conda|mamba) install (.*)")


class Installation:
    def __init__(self, codebase: Codebase) -> None:
        self._codebase = codebase

    def is_built(self, name: str) -> bool:
        """Whether a build may make a module of this name."""
        if CUES.is_all_of("generated", name) or any(CUES.is_all_of("buildable", file) for file in self._files[name]):
            return True
        word = re.escape(name)
        if any(re.search(rf"['\"][\w./]*\b{word}(?:\.py)?['\"]", text) for text in self._build_scripts):
            return True
        made = re.compile(rf"(?i)(?:_module\(\s*|PyInit_|f2py.* -m ){word}\b|-o \S*\b{word}[.$`]")
        return any(name in text and made.search(text) for text in self._native_sources)

    @cached_property
    def _native_sources(self) -> list[str]:
        """What may name an extension that no Python script builds."""
        files = self._codebase.snapshot.files
        return [self._codebase.text(path) for path in files if CUES.is_all_of("builds", posixpath.basename(path))]

    def compiled(self, name: str) -> str | None:
        """The name of a file that holds this module without its source."""
        return next((file for file in self._files[name] if CUES.is_all_of("compiled", file)), None)

    @cached_property
    def _files(self) -> dict[str, list[str]]:
        """The names of all files, by what comes before their first dot."""
        found = defaultdict(list)
        for name in map(posixpath.basename, self._codebase.snapshot.files):
            found[name.partition(".")[0]].append(name)
        return found

    @cached_property
    def declared(self) -> set[str]:
        """The packages that requirement and setup files name, and the install commands of READMEs and comments."""
        codebase = self._codebase
        listed = []
        for path in self.named("environment"):
            module = codebase.modules.get(path)
            found = required_by(module) if module and "setup" in path else declared_in(path, codebase.text(path))
            listed += [dependency.name for dependency in found]
        scripts = (path for path in codebase.code_files if path.endswith(".sh"))
        texts = map(codebase.text, (*codebase.readmes, *codebase.modules, *scripts))
        commands = (line for text in texts if " install " in text for line in _INSTALLS.findall(text))
        listed += [word for command in commands for word in re.findall(r"(?<![./\w-])[\w-]+", command)]
        return {name.lower().replace("-", "_") for name in listed}

    @cached_property
    def _build_scripts(self) -> list[str]:
        texts = map(self._codebase.text, self.named("build_script"))
        return [text for text in texts if any(word in text for word in ("Extension", "cythonize", "write"))]

    def named(self, cue: str) -> list[str]:
        matches = _FILES.pattern(cue).fullmatch
        return [path for path in self._codebase.snapshot.files if matches(posixpath.basename(path))]
