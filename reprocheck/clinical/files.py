"""Carries a frame from the script that saves it to the scripts that read it."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase

from reprocheck.clinical.strings import WILDCARD
from reprocheck.clinical.syntax import CUES
from reprocheck.clinical.values import UNKNOWN_CYCLE, FrameValue, merged
from reprocheck.cues import spaced
from reprocheck.records.run import FileUse
from reprocheck.repo import ir

_BESIDE_YEARS = re.compile(r"(?<=[A-Za-z])_?(?=\d{4})|(?<=\d)_(?=\D)")


def cycle_in(path: str) -> str | None:
    """The one cycle that a file's name gives or, failing that, its folder."""
    *folders, name = path.split("/")
    for part in (name, *folders[-1:]):
        if named := {*CUES.labels("cycles", part), *CUES.labels("cycles", _BESIDE_YEARS.sub(" ", part))}:
            return named.pop() if len(named) == 1 else None
    return "1999" if CUES.is_all_of("first_cycle_file", name) else None


class SavedFrames:
    """Files are told apart by name alone, since scripts reach one folder by different paths.

    `uses` are what the runs read and write. They give the paths that come from settings and other modules.
    """

    def __init__(self, uses: Iterable[FileUse]) -> None:
        self._resolved: dict[tuple[str, str, int | None, int], set[str]] = defaultdict(set)
        for use in uses:
            self._resolved[use.action, use.location.path, use.location.cell, use.location.line].add(use.path)
        self.saved: dict[str, dict[ir.Call, FrameValue]] = {}
        self._current: set[tuple[str, ir.Call]] = set()

    def start_pass(self) -> None:
        """A write replaces what it wrote in the last pass, when less was known."""
        self.saved = {name: dict(writes) for name, writes in self.saved.items()}
        self._current = set()

    def write(self, call: ir.Call, texts: Collection[str], value: FrameValue) -> None:
        for name in self.names("writes", call.at, texts):
            writes = self.saved.setdefault(name, {})
            writes[call] = writes[call] | value if (name, call) in self._current else value
            self._current.add((name, call))

    def read(self, call: ir.Call, texts: Collection[str]) -> FrameValue:
        names = self.names("reads", call.at, texts)
        files = (file for name in names for file in self._saved_as(name))
        if frames := [frame for file in files for frame in self.saved[file].values() if frame.is_frame]:
            return merged(frames)
        paths = self._paths("reads", call.at, texts)
        # Death records are often loaded for every cycle there is, whichever are analysed.
        cycles = {cycle_in(path) for path in paths if not CUES.has("follow_up", spaced(posixpath.basename(path)))}
        known = frozenset(cycle or UNKNOWN_CYCLE for cycle in cycles) if any(cycles) else frozenset()
        return FrameValue(sources=frozenset(paths or [str(call.at)]), cycles=known)

    def names(self, action: str, at: ir.Site, texts: Collection[str]) -> list[str]:
        """The names of the files that one call uses.

        There are none where only the runs give them and they give several, as for a helper that many call.
        """
        paths = self._paths(action, at, texts)
        names = sorted({name for path in paths if "." in (name := _name(path))[1:]})
        return names if len(names) == 1 or not paths.isdisjoint(texts) else []

    def _saved_as(self, name: str) -> list[str]:
        return [name] if name in self.saved else [file for file in self.saved if _may_be_same(file, name)]

    def _paths(self, action: str, at: ir.Site, texts: Collection[str]) -> set[str]:
        is_known = any(WILDCARD not in posixpath.basename(path) and "." in _name(path) for path in texts)
        resolved = self._resolved.get((action, at.path, at.cell, at.line))
        return resolved if resolved and not is_known else set(texts)


def _name(path: str) -> str:
    """The file's name, less a wildcard at its start, which is taken for its folder."""
    return posixpath.basename(path.replace("\\", "/")).lstrip(WILDCARD)


def _may_be_same(one: str, other: str) -> bool:
    """`part_….csv` may be `part_1.csv`."""
    pairs = ((one, other), (other, one))
    return any(WILDCARD in a and fnmatchcase(b, a.replace(WILDCARD, "*")) for a, b in pairs)
