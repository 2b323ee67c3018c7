"""Finds plain text in a snapshot, and says which terms it lacks."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from reprocheck.publish.wording import clipped
from reprocheck.reading.code_text import numbered, place, sources_first, sources_of, why_no_text
from reprocheck.reading.paging import first_of
from reprocheck.records import InputError
from reprocheck.repo import Codebase

_MOST_HITS = 2000
_MOST_IN_A_FILE = 25
_MOST_DATA_NAMES = 8
_LONGEST_HIT = 200
_DATA = (".csv", ".tsv", ".jsonl", ".ndjson", ".arff", ".dat", ".data", ".log", ".out", ".svg", ".pkl", ".pickle")
# Any other file is data if it is large, or one of many of its kind in a folder, unless its path says otherwise.
_LARGEST_DOCUMENT = 50_000
_MOST_ALIKE = 20
_NO_DATA = re.compile(r"(?:^|[^a-z])(?:conf(?:ig\w*)?|cfgs?|h?params|settings?|args|prompts?)(?![a-z])|\.tex$", re.I)


def search(code: Codebase, terms: Sequence[str], under: str, with_data: bool) -> list[str]:
    """The terms that no file has, and then the lines that have any of the others, whatever their case."""
    sought = [term.casefold() for term in terms]
    if not sought or not all(term.strip() for term in sought):
        raise InputError("give one or more terms to search for")
    paths = sources_first(code, under)
    data = set() if with_data else _data_among(code, paths) - {under.removeprefix("./")}
    found: list[str] = []
    absent = dict(zip(sought, terms, strict=True))
    unread = 0
    for path in (path for path in paths if path not in data):
        is_text = not why_no_text(code, path)
        unread += not is_text
        text = "\n".join((path, *(code.cells(path).values() if is_text else ()))).casefold()
        present = [term for term in sought if term in text]
        absent = {term: written for term, written in absent.items() if term not in present}
        if present and len(found) < _MOST_HITS:
            found += [f"{path} (its name)"] if any(term in path.casefold() for term in present) else []
            found += _hits(code, path, present, None if path == under else _MOST_IN_A_FILE) if is_text else ()
    if len(found) >= _MOST_HITS:
        found.append("the list stops here; give rarer terms, or a folder")
    named = [f"{path} (a data file's name)" for path in sorted(data) if any(t in path.casefold() for t in sought)]
    notes = []
    if absent:
        where = "in no code, configuration or document" if data else "nowhere"
        skipped = f" ({unread} files are not text or are too large, and only their names were searched)"
        notes.append(clipped(f"found {where}: {', '.join(absent.values())}") + (skipped if unread else ""))
    if data:
        notes.append(f"data files that were not searched: {len(data)}; `data` adds them")
    return [*notes, *found, *first_of(named, _MOST_DATA_NAMES, 2 * _LONGEST_HIT, " names of data files")]


def _hits(code: Codebase, path: str, terms: Sequence[str], most: int | None) -> Iterator[str]:
    hits = (hit for hit in numbered(code, path) if any(term in hit[2].casefold() for term in terms))
    for cell, number, line in islice(hits, most):
        yield f"{place(path, cell, number)} {clipped(line.strip(), _LONGEST_HIT)}"
    if more := sum(1 for _ in hits):
        yield f"and {more} more in {path}; search under that file for all"


def _data_among(code: Codebase, paths: Sequence[str]) -> set[str]:
    others = set(paths) - sources_of(code)
    kinds = {path: (posixpath.dirname(path), posixpath.splitext(path)[1].lower()) for path in others}
    alike = Counter(kinds.values())
    return {
        path
        for path, kind in kinds.items()
        if kind[1] in _DATA
        or (not _NO_DATA.search(path) and (alike[kind] > _MOST_ALIKE or code.size(path) > _LARGEST_DOCUMENT))
    }
