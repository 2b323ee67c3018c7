"""Finds the files that a chair downloaded beside an export."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from reprocheck.triage.batch.readers.filenames import (
    CODE,
    SUPPLEMENT,
    Key,
    has_role,
    is_archive,
    is_pdf,
    key_of,
    stem_of,
    visible,
)


@dataclass(frozen=True)
class Downloads:
    """The PDFs and archives beside an export, or one folder below it."""

    folder: Path

    def at(self, name: str) -> Path | None:
        path = Path(os.path.normpath(self.folder / name))
        return path if path.is_relative_to(self.folder) and os.path.isfile(path) else None  # noqa: PTH113 (long names)

    def named(self, names: Iterable[str]) -> tuple[list[Path], list[Path], list[Path]]:
        """The papers, supplements and archives that have one of these names, give or take a word for their role."""
        files = dict.fromkeys(file for name in names if (key := key_of(name)) for file in self._by_key.get(key, ()))
        supplements = [file for file in files if is_pdf(file) and has_role(SUPPLEMENT, file, self.folder)]
        papers = [file for file in files if is_pdf(file) and file not in supplements]
        return (
            papers,
            supplements,
            sorted(filter(is_archive, files), key=lambda it: not has_role(CODE, it, self.folder)),
        )

    def hashed(self, size: object, algorithm: str, digest: str) -> Path | None:
        for path in self._by_size.get(size, ()) if isinstance(size, int) else ():
            with path.open("rb") as file:
                if hashlib.file_digest(file, algorithm).hexdigest() == digest:
                    return path
        return None

    @cached_property
    def _files(self) -> list[Path]:
        near = (path for entry in visible(self.folder) for path in (visible(entry) if entry.is_dir() else [entry]))
        return [
            path for path in near if (is_pdf(path) or is_archive(path)) and os.access(path, os.R_OK) and path.is_file()
        ]

    @cached_property
    def _by_key(self) -> dict[Key, list[Path]]:
        files = defaultdict(list)
        for path in self._files:
            files[key_of(stem_of(path, path.parent))].append(path)
        return files

    @cached_property
    def _by_size(self) -> dict[int, list[Path]]:
        files = defaultdict(list)
        for path in self._files:
            files[path.stat().st_size].append(path)
        return files
