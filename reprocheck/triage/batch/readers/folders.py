"""Reads a folder of PDFs, pairing each with its code and its supplements by their names."""

import hashlib
import os
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

from reprocheck.sources.links import has_archive_suffix
from reprocheck.sources.programs import is_program
from reprocheck.triage.batch.readers.columns import Listing

# What is left of a name without the words for its role: ("conf", "12") of `conf-paper012.pdf` and `conf_12_code.zip`.
_Key: TypeAlias = tuple[str, ...]

_CODE = re.compile(r"codes?|src|sources?|repos?|repository|software|art[ie]facts?")
_SUPPLEMENT = re.compile(r"supp|suppl\w*|appendi(?:x|ces)|si")
_OTHER_ROLE = re.compile(r"papers?|pdfs?|zips?|main|final|manuscript|submissions?|camera|ready|materials?|files?")
_DEEPEST = 3


def read(folder: Path) -> list[Listing]:
    folder = folder.absolute()
    found = [*_walk(folder, folder)]
    pdfs = [path for path in found if _is_pdf(path)]
    mains = [path for path in pdfs if not _has(_SUPPLEMENT, path, folder)]
    papers = _Papers(folder, mains)
    supplements = [path for path in pdfs if path not in papers.parts and papers.owner(path)]
    # A title may hold such a word, as in "Supplementary motor area.pdf".
    papers = _Papers(folder, sorted(set(pdfs) - set(supplements)))
    strays = []
    for path in (*supplements, *(path for path in found if not _is_pdf(path))):
        if owner := papers.owner(path):
            papers.parts[owner].append(path)
        else:
            strays.append(Listing(_shown(path, folder), fault="its name fits no one PDF, so name it as its paper is"))
    return [*(_listing(paper, parts, folder) for paper, parts in papers.parts.items()), *strays]


def is_archive(path: Path) -> bool:
    return has_archive_suffix(path.name)


def may_hold_code(path: Path) -> bool:
    """False for a ZIP with no program and no archive in it, such as one of videos. The audit reports a broken one."""
    try:
        with zipfile.ZipFile(path) as archive:
            return any(is_program(name) or has_archive_suffix(name) for name in archive.namelist())
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        return True


@dataclass
class _Papers:
    """An index of the PDFs by name, so that pairing thousands of files is not quadratic."""

    folder: Path
    pdfs: list[Path]
    parts: dict[Path, list[Path]] = field(init=False)

    def __post_init__(self) -> None:
        self.parts = {pdf: [] for pdf in self.pdfs}
        self._by_name: dict[object, list[Path]] = defaultdict(list)
        for pdf in self.pdfs:
            key = _key(_stem(pdf, self.folder))
            starts = (("start", key[:end]) for end in range(len(key) + 1))
            for name in (_stem(pdf, self.folder).casefold(), key, *starts, *pdf.parents):
                self._by_name[name].append(pdf)

    def owner(self, path: Path) -> Path | None:
        """The one PDF with the same name, or a name that begins alike, or in the same submission's folder."""
        stem = _stem(path, self.folder)
        key = _key(stem)
        shorter = (key[:end] for end in range(len(key) - 1, 0, -1))
        inside = (parent for parent in path.parents if parent != self.folder and parent.is_relative_to(self.folder))
        own = (parent for parent in inside if _key(_stem(parent, self.folder)))
        for name in (stem.casefold(), key, ("start", key), *shorter, *own):
            if pdfs := self._by_name.get(name):
                return pdfs[0] if len(pdfs) == 1 else None
        return None


def _listing(paper: Path, parts: list[Path], folder: Path) -> Listing:
    offered = [part for part in parts if not _is_pdf(part)]
    code = [part for part in offered if _has(_CODE, part, folder)] or [*filter(may_hold_code, offered)]
    repo = code[0] if len(code) == 1 else None
    instead = "" if repo else ", and the paper's own link to its code is followed"
    why = "another file is its code" if repo else "several could be its code" if code else "it holds no program"
    name = "-".join(part for part in _stem(paper, folder).split("/") if _key(part)) or paper.stem
    return Listing(
        _shown(paper, folder),
        {"paper": str(paper), "repo": str(repo or "")},
        supplements=[str(part) for part in parts if _is_pdf(part)],
        key=os.fsencode(name).decode(errors="replace"),
        warnings=[f"{_shown(part, folder)} was not used, as {why}{instead}" for part in offered if part != repo],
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
        files = dict.fromkeys(file for name in names if (key := _key(name)) for file in self._by_key.get(key, ()))
        supplements = [file for file in files if _is_pdf(file) and _has(_SUPPLEMENT, file, self.folder)]
        papers = [file for file in files if _is_pdf(file) and file not in supplements]
        return papers, supplements, sorted(filter(is_archive, files), key=lambda it: not _has(_CODE, it, self.folder))

    def hashed(self, size: object, algorithm: str, digest: str) -> Path | None:
        for path in self._by_size.get(size, ()) if isinstance(size, int) else ():
            with path.open("rb") as file:
                if hashlib.file_digest(file, algorithm).hexdigest() == digest:
                    return path
        return None

    @cached_property
    def _files(self) -> list[Path]:
        near = (path for entry in _visible(self.folder) for path in (_visible(entry) if entry.is_dir() else [entry]))
        return [
            path for path in near if (_is_pdf(path) or is_archive(path)) and os.access(path, os.R_OK) and path.is_file()
        ]

    @cached_property
    def _by_key(self) -> dict[_Key, list[Path]]:
        files = defaultdict(list)
        for path in self._files:
            files[_key(_stem(path, path.parent))].append(path)
        return files

    @cached_property
    def _by_size(self) -> dict[int, list[Path]]:
        files = defaultdict(list)
        for path in self._files:
            files[path.stat().st_size].append(path)
        return files


def _visible(folder: Path) -> list[Path]:
    """Nothing for a folder that cannot be listed, or that is a workspace."""
    if not os.access(folder, os.R_OK | os.X_OK) or (folder / "workspace.json").exists():
        return []
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX", "~$")))


def _walk(folder: Path, top: Path) -> Iterator[Path]:
    """PDFs, archives and folders of code. The figures in a folder of code are not papers."""
    entries = _visible(folder)
    stems = {path.stem.casefold() for path in entries if _is_pdf(path)}
    for path in entries:
        if not path.is_dir():
            yield from [path] if _is_pdf(path) or is_archive(path) else ()
        elif len(path.relative_to(top).parts) > _DEEPEST or _is_code(path, stems):
            yield path
        else:
            yield from _walk(path, top)


def _is_code(folder: Path, pdfs_beside: set[str]) -> bool:
    entries = _visible(folder)
    if entries and ((folder / ".git").exists() or any(is_program(path.name) for path in entries)):
        return True
    if not entries or any(_is_pdf(path) or is_archive(path) for path in entries):
        return False
    is_named_so = folder.name.casefold() in pdfs_beside or (pdfs_beside and _has(_CODE, folder, folder.parent))
    return bool(is_named_so) or any(path.name.lower().startswith("readme") for path in entries)


def _is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


def _shown(path: Path, folder: Path) -> str:
    return path.relative_to(folder).as_posix()


def _stem(path: Path, folder: Path) -> str:
    return re.sub(r"\.(?:pdf|zip|tgz|tbz2?|txz|tar(?:\.\w+)?)$", "", _shown(path, folder), flags=re.IGNORECASE)


def _words(name: str) -> list[str]:
    return [word.lstrip("0") or "0" for word in re.findall(r"\d+|[^\W\d_]+", name.casefold())]


def _has(role: re.Pattern[str], path: Path, folder: Path) -> bool:
    return any(map(role.fullmatch, _words(_stem(path, folder))))


def _key(name: str) -> _Key:
    roles = (_CODE, _SUPPLEMENT, _OTHER_ROLE)
    return tuple(word for word in _words(name) if not any(role.fullmatch(word) for role in roles))
