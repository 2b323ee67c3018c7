"""Reads a folder of PDFs, pairing each with its code and its supplements by their names."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from reprocheck.sources.programs import is_program
from reprocheck.triage.batch.readers.columns import Listing
from reprocheck.triage.batch.readers.filenames import (
    CODE,
    SUPPLEMENT,
    has_role,
    is_archive,
    is_pdf,
    key_of,
    may_hold_code,
    shown,
    stem_of,
    visible,
)

_DEEPEST = 3


def read(folder: Path) -> list[Listing]:
    folder = folder.absolute()
    found = [*_walk(folder, folder)]
    pdfs = [path for path in found if is_pdf(path)]
    if not pdfs:
        return []
    mains = [path for path in pdfs if not has_role(SUPPLEMENT, path, folder)]
    papers = _Papers(folder, mains)
    supplements = [path for path in pdfs if path not in papers.parts and papers.owner(path)]
    # A title may hold such a word, as in "Supplementary motor area.pdf".
    papers = _Papers(folder, sorted(set(pdfs) - set(supplements)))
    strays = []
    for path in (*supplements, *(path for path in found if not is_pdf(path))):
        if owner := papers.owner(path):
            papers.parts[owner].append(path)
        else:
            strays.append(Listing(shown(path, folder), fault="its name fits no one PDF, so name it as its paper is"))
    return [*(_listing(paper, parts, folder) for paper, parts in papers.parts.items()), *strays]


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
            key = key_of(stem_of(pdf, self.folder))
            starts = (("start", key[:end]) for end in range(len(key) + 1))
            for name in (stem_of(pdf, self.folder).casefold(), key, *starts, *pdf.parents):
                self._by_name[name].append(pdf)

    def owner(self, path: Path) -> Path | None:
        """The one PDF with the same name, or a name that begins alike, or in the same submission's folder."""
        stem = stem_of(path, self.folder)
        key = key_of(stem)
        shorter = (key[:end] for end in range(len(key) - 1, 0, -1))
        inside = (parent for parent in path.parents if parent != self.folder and parent.is_relative_to(self.folder))
        own = (parent for parent in inside if key_of(stem_of(parent, self.folder)))
        for name in (stem.casefold(), key, ("start", key), *shorter, *own):
            if pdfs := self._by_name.get(name):
                return pdfs[0] if len(pdfs) == 1 else None
        return None


def _listing(paper: Path, parts: list[Path], folder: Path) -> Listing:
    offered = [part for part in parts if not is_pdf(part)]
    code = [part for part in offered if has_role(CODE, part, folder)] or [*filter(may_hold_code, offered)]
    repo = code[0] if len(code) == 1 else None
    instead = "" if repo else ", and the paper's own link to its code is followed"
    why = "another file is its code" if repo else "several could be its code" if code else "it holds no program"
    name = "-".join(part for part in stem_of(paper, folder).split("/") if key_of(part)) or paper.stem
    return Listing(
        shown(paper, folder),
        {"paper": str(paper), "repo": str(repo or "")},
        supplements=[str(part) for part in parts if is_pdf(part)],
        key=os.fsencode(name).decode(errors="replace"),
        warnings=[f"{shown(part, folder)} was not used, as {why}{instead}" for part in offered if part != repo],
    )


def _walk(folder: Path, top: Path) -> Iterator[Path]:
    """PDFs, archives and folders of code. The figures in a folder of code are not papers."""
    entries = visible(folder)
    stems = {path.stem.casefold() for path in entries if is_pdf(path)}
    for path in entries:
        if not path.is_dir():
            yield from [path] if is_pdf(path) or is_archive(path) else ()
        elif len(path.relative_to(top).parts) > _DEEPEST or _is_code(path, stems):
            yield path
        else:
            yield from _walk(path, top)


def _is_code(folder: Path, pdfs_beside: set[str]) -> bool:
    entries = visible(folder)
    if entries and ((folder / ".git").exists() or any(is_program(path.name) for path in entries)):
        return True
    if not entries or any(is_pdf(path) or is_archive(path) for path in entries):
        return False
    is_named_so = folder.name.casefold() in pdfs_beside or (pdfs_beside and has_role(CODE, folder, folder.parent))
    return bool(is_named_so) or any(path.name.lower().startswith("readme") for path in entries)
