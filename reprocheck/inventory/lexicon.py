"""Finds a paper's words in all of a repository's code and configurations, however they are spelled and whoever's."""

import re
import string
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from reprocheck.inventory.project import Project
from reprocheck.repo import ir

_NOT_LETTERS = bytes(set(range(256)) - set((string.ascii_lowercase + string.digits).encode()))
_STARTS_WORD = r"(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]))"
_ENDS_WORD = r"(?![a-z]|(?<=\d)\d|(?<=[A-Z])[A-Z](?![a-z]))"
_COMMENT = re.compile(r"(?:^|\s)(?:#|//)|^\s*(?:%|-- |\*|/\*)")
# A word that is this long is seldom an accident inside another.
_UNMISTAKABLE = 5
_MOST_IN_A_FILE = 50
_WIDEST_CONTEXT = 200


class Mention(NamedTuple):
    """`text` is the line around the word, or the path of a file that is named for it."""

    at: ir.Site
    text: str
    is_comment: bool = False


def squashed(text: str) -> bytes:
    """Its ASCII letters and digits, in lower case."""
    return text.lower().encode("ascii", "ignore").translate(None, _NOT_LETTERS)


@cache
def as_word(name: str) -> re.Pattern[str]:
    """CIFAR-10 is in `cifar_10` and `loadCifar10`, and not in `cifar100`."""
    letters = r"[\W_]?".join(squashed(name).decode())
    return re.compile(rf"{_STARTS_WORD}(?i:{letters}){_ENDS_WORD}" if letters else "(?!)")


class Lexicon:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._traces: dict[str, bool] = {}

    def mentions(self, name: str) -> Iterator[Mention]:
        """Those in the authors' files first."""
        pattern = as_word(name)
        for path in self._holding(name):
            if pattern.search(path):
                yield Mention(ir.Site(path, 1, 1, next(iter(self._project.codebase.cells(path)), None)), path)
            for cell, text in self._project.codebase.cells(path).items():
                for found in islice(pattern.finditer(text), _MOST_IN_A_FILE):
                    line = text.count("\n", 0, found.start()) + 1
                    before = text[max(0, found.start() - _WIDEST_CONTEXT) : found.start()].rpartition("\n")[2]
                    rest = text[found.start() : found.end() + _WIDEST_CONTEXT].partition("\n")[0]
                    yield Mention(ir.Site(path, line, line, cell), before + rest, bool(_COMMENT.search(before)))

    def has_any(self, words: Iterable[str]) -> bool:
        """Whether there is any trace of one, even in a comment or inside a longer name."""
        return any(map(self._has, words))

    def _has(self, word: str) -> bool:
        if word not in self._traces:
            is_long = len(squashed(word)) >= _UNMISTAKABLE
            self._traces[word] = any(self._holding(word) if is_long else self.mentions(word))
        return self._traces[word]

    def _holding(self, name: str) -> Iterator[str]:
        wanted = squashed(name)
        return (path for path, letters in self._letters.items() if wanted and wanted in letters)

    @cached_property
    def _letters(self) -> dict[str, bytes]:
        """Most files are ruled out by a plain search of these, which is far quicker than a pattern."""
        project = self._project
        paths = sorted((*project.code_files, *project.configurations), key=lambda path: not project.is_own(path))
        return {path: squashed(" ".join((path, *project.codebase.cells(path).values()))) for path in paths}
