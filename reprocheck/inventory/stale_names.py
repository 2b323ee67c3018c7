"""Finds the file that a stale or misspelt name plainly means."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from difflib import SequenceMatcher

from reprocheck.cues import Cues, spaced
from reprocheck.inventory.mentions import Mention
from reprocheck.inventory.project import FILES
from reprocheck.inventory.reach import Reach

_DATASETS = Cues("paper/datasets")
_OPTION = re.compile(r"--[A-Za-z][\w-]*")
_AS_ALIKE_AS_A_SLIP = 0.85
_FEWEST_SHARED_WORDS = 2
_FEWEST_SHARED_OPTIONS = 2


class StaleNames:
    """`by_name` has the files by their names in lower case. Those that are `taken` are named in their own right."""

    def __init__(self, reach: Reach, by_name: Mapping[str, str], taken: Collection[str]) -> None:
        self._reach = reach
        self._project = reach.project
        self._by_name = by_name
        self._taken = taken

    def meant_by(self, mention: Mention) -> str | None:
        if twin := next(self._twins(posixpath.basename(mention.written)), None):
            return twin
        spare = list(self._spare(mention))
        unnamed = (path for path in spare if path not in self._taken)
        reworded = [path for path in unnamed if _differs_in_one_word(_stem(mention.written), _stem(path))]
        given = self._options_given(mention)
        fitting = [path for path in spare if path not in self._project.documented and self._takes(path, given)]
        return next((found[0] for found in (reworded, fitting) if len(found) == 1), None)

    def _twins(self, name: str) -> Iterator[str]:
        """The files with nearly that name, in any folder. Another number makes another experiment."""
        stem, suffix = posixpath.splitext(name.lower())
        words = set(_words(stem))
        for other, path in self._by_name.items():
            other_stem, other_suffix = posixpath.splitext(other)
            if other_stem == stem and FILES.is_all_of("twin_suffixes", suffix + other_suffix):
                yield path
            elif other_suffix[:3] == suffix[:3] and self._project.is_own(path):
                other_words = set(_words(other_stem))
                is_renamed = words < other_words or (other_words < words and path not in self._taken)
                is_runnable = suffix != ".py" or path in self._reach.programs
                if (is_renamed and is_runnable) or _is_slip(stem, other_stem):
                    yield path

    def _spare(self, mention: Mention) -> Iterator[str]:
        """The authors' scripts in the same folder that are for no other step or dataset."""
        written = posixpath.dirname(mention.written)
        starts = (mention.folder, posixpath.dirname(mention.at.path))
        folders = {posixpath.normpath(posixpath.join(start, written)) for start in starts}
        suffix, stem = posixpath.splitext(mention.written)[1], _stem(mention.written)
        for path in (*self._project.programs, *self._project.code_of_kind("scripts")):
            is_beside = path.endswith(suffix) and posixpath.normpath(posixpath.dirname(path)) in folders
            if is_beside and self._project.is_own(path) and _purpose(stem) == _purpose(_stem(path)):
                yield path

    def _options_given(self, mention: Mention) -> set[str]:
        commands = (command for command in self._project.commands if command.script == mention.written)
        return {found[0] for command in commands for word in command.arguments if (found := _OPTION.match(word))}

    def _takes(self, path: str, given: set[str]) -> bool:
        """Whether a program has all of these options, and they are most of what it has."""
        module = self._project.codebase.modules.get(path)
        if not module or len(given) < _FEWEST_SHARED_OPTIONS:
            return False
        declared = set(filter(_OPTION.fullmatch, module.words))
        return given <= declared and len(given) > len(declared - given)


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0].lower()


def _words(stem: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", stem)


def _purpose(stem: str) -> tuple[list[str], ...]:
    """The steps, the datasets and the numbers in a name."""
    words = spaced(stem)
    datasets = [found[0] for found in _DATASETS.pattern("well_known").finditer(words)]
    return list(FILES.labels("step", words)), datasets, re.findall(r"\d+", stem)


def _differs_in_one_word(written: str, meant: str) -> bool:
    first, second = _words(written), _words(meant)
    if len(first) != len(second) or len(first) <= _FEWEST_SHARED_WORDS:
        return False
    return sum(one != other for one, other in zip(first, second, strict=True)) == 1


def _is_slip(written: str, meant: str) -> bool:
    is_near = abs(len(written) - len(meant)) < 4 and re.findall(r"\d+", written) == re.findall(r"\d+", meant)
    return is_near and SequenceMatcher(None, written, meant).ratio() >= _AS_ALIKE_AS_A_SLIP
