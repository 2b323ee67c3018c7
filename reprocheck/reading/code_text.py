"""A snapshot's files as numbered lines. No path that the snapshot does not list is ever opened."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import groupby

from reprocheck.publish.wording import clipped
from reprocheck.reading.cell_outputs import shown
from reprocheck.records import InputError
from reprocheck.repo import Codebase
from reprocheck.repo.limits import OverLimitError
from reprocheck.repo.ownership import Owner
from reprocheck.repo.text import UnreadableError

_MOST_DATA_FILES = 8
_MOST_COMPARED = 2000
_LONGEST_LINE = 400
_OUTPUT_LINES = 12
_OUTPUT_LINES_OF_ONE_CELL = 100
_PART = re.compile(r"(?P<path>.+?)(?::cell ?(?P<cell>\d{1,9}))?(?::(?P<first>\d{1,9})(?:-(?P<last>\d{1,9}))?)?", re.S)
_SETTINGS = (".yaml", ".yml", ".toml", ".cfg", ".ini", ".gin", ".conf")
_GUESS = "a mark with `perhaps` is a guess, and may be on the authors' own model; read whatever their programs import"


def require_file(code: Codebase, path: str) -> str:
    path = path.removeprefix("./")
    if path in code.paths.files:
        return path
    name, files = posixpath.basename(path), code.snapshot.files
    alike = [one for one in files if posixpath.basename(one) == name] or sources_first(code, "")[:_MOST_COMPARED]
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
    sources, others = sources_of(code), dict[str, list[str]]()
    listed = sources_first(code, under)
    if any(path in sources and code.ownership.of(path) is not Owner.AUTHORS for path in listed):
        yield _GUESS
    for path in listed:
        if path in sources:
            owner = code.ownership.of(path)
            lines = sum(text.count("\n") + 1 for text in code.cells(path).values())
            yield f"{path} ({lines} lines{'' if owner is Owner.AUTHORS else f', perhaps {owner}'})"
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
        if reason := why_no_text(code, path):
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
        for within, of_cell in groupby(lines, lambda one: one[0]):
            yield f"== {path}" + (f":cell {within}" if within else "")
            yield from (f"{n} {clipped(line.rstrip(), _LONGEST_LINE)}" for _, n, line in of_cell if line.strip())
            if within and first is None:
                output = code.notebook_outputs(path).get(within, "")
                yield from shown(output, _OUTPUT_LINES_OF_ONE_CELL if cell else _OUTPUT_LINES)


def extent(code: Codebase, path: str, cell: int | None) -> str:
    if reason := why_no_text(code, path):
        return reason
    cells = code.cells(path)
    if cell in cells:
        return f"it ends at line {len(cells[cell].rstrip().split(chr(10)))}"
    if None in cells:
        return "it has no cells, so write PATH:LINE"
    return clipped(f"write 'PATH:cell N:LINE', where N is one of its code cells: {', '.join(map(str, cells))}", 300)


def why_no_text(code: Codebase, path: str) -> str | None:
    if path in code.modules:
        return None
    if path.lower().endswith(".pdf"):
        return "it is a PDF. To have it read, ask the user to list it under `supplements` in the batch's manifest"
    try:
        return "it is not text" if "\0" in code.read(path) else None
    except OverLimitError as error:
        return f"{error}. The audit reads no part of such a file, so not even a range of it can be shown or cited"
    except UnreadableError as error:
        return str(error)


def _folder(under: str) -> str:
    return under.removeprefix("./").rstrip("/")


def sources_of(code: Codebase) -> set[str]:
    return {*code.code_files, *code.readmes, *(path for path in code.snapshot.files if path.endswith(_SETTINGS))}


def sources_first(code: Codebase, under: str) -> list[str]:
    folder, sources = _folder(under), sources_of(code)
    paths = [path for path in code.snapshot.files if folder in ("", ".", path) or path.startswith(f"{folder}/")]
    if under and not paths:
        raise InputError(f"{clipped(under, 200)!r} is not a folder or a file of the snapshot; list the files")
    return sorted(paths, key=lambda path: (path not in sources, code.ownership.of(path) is not Owner.AUTHORS))
