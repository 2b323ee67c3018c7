"""Finds the words of a paper's labels in an output's, where code joins and shortens them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from reprocheck.cues import spaced
from reprocheck.inventory.outputs.measurements import CUES

Label: TypeAlias = tuple[str, ...]

_ATOM = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_]|\d+(?:\.\d+)?")
_WORD = re.compile(r"[^\W\d_]+(?:[-_ =]{0,3}\d+(?:\.\d+)?(?![^\W_]))?[^\W_]*|\d+(?:\.\d+)?[^\W_]*")
_MOST_ATOMS_IN_A_NAME = 8
_SHORTEST_PREFIX = 3


class FoundWords(NamedTuple):
    """The paper's words that a text has in full and in short, and whether it says anything besides."""

    full: frozenset[str]
    short: frozenset[str]
    has_more: bool


@lru_cache(maxsize=1 << 14)
def label_of(text: str, metric: str | None = None) -> Label:
    """The words that tell one experiment from another. A number goes with the word before: `CIFAR-10` is `cifar10`."""
    text = _respelled(CUES.pattern("aside").sub(" ", text))
    for table in ("metrics", "short_metrics"):
        if metric and metric in CUES.rows(table):
            text = CUES.pattern(table, metric).sub(" ", re.sub(r"@ ?[\d.]+", "", text))
    words = (re.sub(r"[-_ =]", "", word).lower() for word in _WORD.findall(text))
    return tuple(word for word in words if not CUES.is_all_of("filler", word))


def _respelled(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).replace("++", "pp").replace("∆", "Δ").replace("Δ", " delta ")
    return CUES.pattern("without").sub(" without ", text.replace("_", " "))


class Vocabulary:
    """The words of some labels, by each way in which an output may write them."""

    def __init__(self, labels: Iterable[Label]) -> None:
        self._full: dict[str, set[str]] = defaultdict(set)
        self._short: dict[str, set[str]] = defaultdict(set)
        self._found: dict[tuple[str, bool], FoundWords] = {}
        for label in labels:
            self._full["".join(label)].update(label)
            for word in label:
                self._full[word].add(word)
                for end in range(_SHORTEST_PREFIX, len(word)) if word.isalpha() else ():
                    self._short[word[:end]].add(word)
            if len(label) > 1 and all(map(str.isalpha, label)):
                for tail in ("", *CUES.rows("after_initials")):
                    self._short["".join(word[0] for word in label) + tail].update(label)
            for start, end in combinations(range(len(label) + 1), 2):
                for name in _other_names("".join(label[start:end])):
                    (self._full if len(name) >= _SHORTEST_PREFIX else self._short)[name].update(label[start:end])
        self._prefixes = {name[: end + 1] for name in self._full for end in range(len(name))}

    def read(self, text: str, *, is_code: bool = False) -> FoundWords:
        """In code, a lone letter or a number names nothing."""
        if (text, is_code) not in self._found:
            full: set[str] = set()
            short: set[str] = set()
            atoms, index, has_more = _atoms(text), 0, False
            while index < len(atoms):
                # The longest name wins, so that `MultiSieve` does not name Sieve.
                name, length = self._name_at(atoms, index)
                if name and not (is_code and (len(name) == 1 or not re.search("[a-z]", name))):
                    full |= self._full[name]
                elif not CUES.is_all_of("filler", atoms[index]):
                    short |= (shortened := self._short.get(atoms[index], set()))
                    has_more |= not shortened and atoms[index] in _telling_atoms(text)
                index += length
            self._found[text, is_code] = FoundWords(frozenset(full), frozenset(short - full), has_more)
        return self._found[text, is_code]

    def _name_at(self, atoms: tuple[str, ...], index: int) -> tuple[str | None, int]:
        """The longest name that starts at an atom, and how many atoms it takes."""
        found: tuple[str | None, int] = None, 1
        joined = ""
        for length, atom in enumerate(atoms[index : index + _MOST_ATOMS_IN_A_NAME], 1):
            joined += atom
            if joined not in self._prefixes:
                break
            if joined in self._full:
                found = joined, length
        return found


def _other_names(name: str) -> list[str]:
    """The other names of a common estimator. `name` may lack its "regression", as a label does."""
    known = (row.split() for row in CUES.rows("estimators"))
    return [other for names in known if {name, f"{name}regression"} & {*names} for other in names]


@lru_cache(maxsize=1 << 16)
def _atoms(text: str) -> tuple[str, ...]:
    return tuple(atom.lower() for atom in _ATOM.findall(_respelled(text)))


@lru_cache(maxsize=1 << 14)
def _telling_atoms(text: str) -> frozenset[str]:
    """Those that are no part of a metric's name."""
    plain = spaced(re.sub(r"(?i)@ ?[\d.]+|R\^2|R²", " ", text))
    return frozenset(_atoms(CUES.pattern("about_a_score").sub(" ", plain)))
