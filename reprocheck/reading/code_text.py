"""A snapshot's files as numbered lines. No path that the snapshot does not list is ever opened."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import islice

from reprocheck.reading.paging import clipped
from reprocheck.records import InputError
from reprocheck.repo import Codebase
from reprocheck.repo.ownership import Owner
from reprocheck.repo.text import UnreadableError

MOST_HITS = 2000
_MOST_IN_A_FILE = 25
_MOST_DATA_FILES = 8
_MOST_COMPARED = 2000
_LONGEST_LINE = 400
_PART = re.compile(r"(?P<path>.+?)(?::cell ?(?P<cell>\d{1,9}))?(?::(?P<first>\d{1,9})(?:-(?P<last>\d{1,9}))?)?", re.S)
_SETTINGS = (".yaml", ".yml", ".toml", ".cfg", ".ini", ".gin", ".conf")


def require_file(code: Codebase, path: str) -> str:
    path = path.removeprefix("./")
    if path in code.paths.files:
        return path
    name, files = posixpath.basename(path), code.snapshot.files
    alike = [one for one in files if posixpath.basename(one) == name] or _sources_first(code, "")[:_MOST_COMPARED]
    nearest = "".join(f"; the nearest is {one}" for one in get_close_matches(path[:300], alike, 1, 0))
    raise InputError(f"{clipped(path, 200)!r} is not a file of the snapshot{nearest}")


def numbered(code: Codebase, path: str) -> Iterator[tuple[int | None, int, str]]:
    """Each line after its cell and its number."""
    for cell, text in code.cells(path).items():
        yield from ((cell, number, line) for number, line in enumerate(text.split("\n"), start=1))


def place(path: str, cell: int | None, line: int) -> str:
    return f"{path}:{line}" if cell is None else f"{path}:cell {cell}:{line}"


def listing(code: Codebase, under: str) -> Iterator[str]:
    """Code, settings and documents first. Of a folder's other files only a few are named, unless it is `under`."""
    sources, others = _sources(code), dict[str, list[str]]()
    for path in _sources_first(code, under):
        if path in sources:
            owner = code.ownership.of(path)
            lines = sum(text.count("\n") + 1 for text in code.cells(path).values())
            yield f"{path} ({lines} lines{'' if owner is Owner.AUTHORS else f', {owner}'})"
        else:
            others.setdefault(posixpath.dirname(path), []).append(path)
    for folder, paths in others.items():
        named = paths if under and folder == _folder(under) else paths[:_MOST_DATA_FILES]
        yield from (f"{path} ({code.size(path)} bytes)" for path in named)
        if len(named) < len(paths):
            yield f"and {len(paths) - len(named)} more files in {folder or '.'}"


def read(code: Codebase, parts: Sequence[str]) -> Iterator[str]:
    """A part is `PATH`, `PATH:FIRST-LAST`, `PATH:cell N` or `PATH:cell N:FIRST-LAST`. Blank lines are left out."""
    for part in parts:
        if not (found := _PART.fullmatch(part)):
            raise InputError("give a file as PATH, PATH:FIRST-LAST or 'PATH:cell N'")
        path = require_file(code, found["path"])
        if reason := _why_no_text(code, path):
            yield f"== {path} is not shown: {reason}"
            continue
        cell, first, last = (int(n) if n else None for n in found.group("cell", "first", "last"))
        lines = [
            (within, number, line)
            for within, number, line in numbered(code, path)
            if cell in (None, within) and (first is None or first <= number <= (last or first))
        ]
        if not lines:
            raise InputError(f"there is no {clipped(part, 200)}; {extent(code, path, cell)}")
        heading = ""
        for within, number, line in lines:
            if (title := f"== {path}" + (f":cell {within}" if within else "")) != heading:
                heading = title
                yield title
            if line.strip():
                yield f"{number} {clipped(line.rstrip(), _LONGEST_LINE)}"


def extent(code: Codebase, path: str, cell: int | None) -> str:
    cells = code.cells(path)
    if cell in cells:
        return f"it ends at line {len(cells[cell].rstrip().split(chr(10)))}"
    if None in cells:
        return "it has no cells, so write PATH:LINE"
    return clipped(f"write 'PATH:cell N:LINE', where N is one of its code cells: {', '.join(map(str, cells))}", 300)


def search(code: Codebase, terms: Sequence[str], under: str) -> list[str]:
    """The lines that have any of the terms, whatever their case, and then the terms that no file has."""
    sought = [term.casefold() for term in terms]
    if not sought or not all(term.strip() for term in sought):
        raise InputError("give one or more terms to search for")
    found: list[str] = []
    absent = dict(zip(sought, terms, strict=True))
    unread = 0
    for path in _sources_first(code, under):
        if len(found) >= MOST_HITS:
            return [*found, "the search stopped here; give rarer terms, or a folder"]
        is_text = not _why_no_text(code, path)
        unread += not is_text
        text = "\n".join((path, *(code.cells(path).values() if is_text else ()))).casefold()
        if not (present := [term for term in sought if term in text]):
            continue
        absent = {term: written for term, written in absent.items() if term not in present}
        found += [f"{path} (its name)"] if any(term in path.casefold() for term in present) else []
        lines = numbered(code, path) if is_text else ()
        hits = (hit for hit in lines if any(term in hit[2].casefold() for term in present))
        for cell, number, line in islice(hits, None if path == under else _MOST_IN_A_FILE):
            found.append(f"{place(path, cell, number)} {clipped(line.strip(), _LONGEST_LINE // 2)}")
        if more := sum(1 for _ in hits):
            found.append(f"and {more} more in {path}; search under that file for all")
    skipped = f" ({unread} files are not text or are too large, and only their names were searched)" if unread else ""
    return [clipped(f"found nowhere: {', '.join(absent.values())}") + skipped, *found] if absent else found


def _why_no_text(code: Codebase, path: str) -> str | None:
    if path in code.modules:
        return None
    try:
        return "it is not text" if "\0" in code.read(path) else None
    except UnreadableError as error:
        return str(error)


def _folder(under: str) -> str:
    return under.removeprefix("./").rstrip("/")


def _sources(code: Codebase) -> set[str]:
    return {*code.code_files, *code.readmes, *(path for path in code.snapshot.files if path.endswith(_SETTINGS))}


def _sources_first(code: Codebase, under: str) -> list[str]:
    folder, sources = _folder(under), _sources(code)
    paths = [path for path in code.snapshot.files if folder in ("", ".", path) or path.startswith(f"{folder}/")]
    if under and not paths:
        raise InputError(f"{clipped(under, 200)!r} is not a folder or a file of the snapshot; list the files")
    return sorted(paths, key=lambda path: (path not in sources, code.ownership.of(path) is not Owner.AUTHORS))
