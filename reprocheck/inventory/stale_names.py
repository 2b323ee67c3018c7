"""Finds the file that a stale or misspelt name may mean. A renamed script is left behind, with no command."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from difflib import SequenceMatcher
from functools import partial

from reprocheck.cues import Cues, spaced
from reprocheck.inventory.mentions import Mention
from reprocheck.inventory.project import FILES
from reprocheck.inventory.reach import Reach

_DATASETS = Cues("paper/datasets")
_OPTION = re.compile(r"--[A-Za-z][\w-]*")
_AS_ALIKE_AS_A_SLIP = 0.85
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
        given, stem = self._options_given(mention), _stem(mention.written)
        spare = [path for path in self._beside(mention) if _may_serve(_stem(path), stem)]
        fitting = (path for path in spare if path not in self._project.documented and self._takes(path, given))
        unnamed = (path for path in spare if path not in self._taken and not self._refuses(path, given))
        related = sorted((path for path in unnamed if _is_related(_stem(path), stem)), key=partial(_distance, stem))
        return next(fitting, None) or next(iter(related), None)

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

    def _beside(self, mention: Mention) -> Iterator[str]:
        """The authors' scripts or configurations of the same kind, in the same folder."""
        project, written = self._project, posixpath.dirname(mention.written)
        starts = (mention.folder, posixpath.dirname(mention.at.path))
        folders = {posixpath.normpath(posixpath.join(start, written)) for start in starts}
        suffix = posixpath.splitext(mention.written)[1]
        for path in (*project.programs, *project.code_of_kind("scripts"), *project.configurations):
            is_beside = path.endswith(suffix) and posixpath.normpath(posixpath.dirname(path)) in folders
            if is_beside and project.is_own(path):
                yield path

    def _options_given(self, mention: Mention) -> set[str]:
        commands = (command for command in self._project.commands if command.script == mention.written)
        return {found[0] for command in commands for word in command.arguments if (found := _OPTION.match(word))}

    def _takes(self, path: str, given: set[str]) -> bool:
        """Whether a program has all of these options, and they are most of what it has."""
        declared = self._options_of(path)
        return len(given) >= _FEWEST_SHARED_OPTIONS and given <= declared and len(given) > len(declared - given)

    def _refuses(self, path: str, given: set[str]) -> bool:
        """Whether a program has options, and none of these."""
        declared = self._options_of(path)
        return bool(given and declared) and given.isdisjoint(declared)

    def _options_of(self, path: str) -> set[str]:
        module = self._project.codebase.modules.get(path)
        return set(filter(_OPTION.fullmatch, module.words)) if module else set()


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0].lower()


def _words(stem: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", stem)


def _steps(stem: str) -> set[str]:
    return set(FILES.labels("step", spaced(stem)))


def _datasets(stem: str) -> set[str]:
    return {found[0] for found in _DATASETS.pattern("well_known").finditer(spaced(stem))}


def _may_serve(stem: str, written: str) -> bool:
    """Whether a name is for the written one's step, and for no other dataset or numbered experiment."""
    numbers = [set(re.findall(r"\d+", name)) for name in (stem, written)]
    clashes = any(
        ours and theirs and ours != theirs for ours, theirs in (numbers, (_datasets(stem), _datasets(written)))
    )
    return not clashes and _steps(written) <= _steps(stem)


def _is_related(stem: str, written: str) -> bool:
    """They share a step or a word. A name that says nothing, as `run.sh`, may mean any script but a side step's."""
    telling = {word for word in _words(written) if not FILES.is_all_of("any_script", word)}
    if not telling:
        return _steps(stem).isdisjoint(("preparation", "plotting"))
    return bool(_steps(written)) or not telling.isdisjoint(_words(stem))


def _distance(written: str, path: str) -> float:
    return -SequenceMatcher(None, written, _stem(path)).ratio()


def _is_slip(written: str, meant: str) -> bool:
    is_near = abs(len(written) - len(meant)) < 4 and re.findall(r"\d+", written) == re.findall(r"\d+", meant)
    return is_near and SequenceMatcher(None, written, meant).ratio() >= _AS_ALIKE_AS_A_SLIP
