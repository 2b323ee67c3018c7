"""Loads the vocabularies in `rules/`, and matches them against text."""

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from typing import Any

import yaml

from reprocheck import rulebook

_REFERENCE = re.compile(r"<([a-z_]+)>")
# Anywhere but inside a word. Unlike `\b`, this lets a cue begin or end with punctuation.
_WORD_EDGE = r"(?!\B\w)"
_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z]{2})(?=[A-Z])")


@lru_cache(maxsize=1 << 16)
def spaced(name: str) -> str:
    """A name from code as words that cues can match: `testAcc_top1` is `test Acc top1`."""
    return _WORD_BREAK.sub(" ", name).strip()


class Cues:
    """One YAML file of named cues. `terms.yaml` describes the format."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._patterns: dict[tuple[str, str | None], re.Pattern[str]] = {}

    def has(self, cue: str, text: str) -> bool:
        return _has(self, cue, text)

    def is_all_of(self, cue: str, text: str) -> bool:
        return self.pattern(cue).fullmatch(text) is not None

    def labels(self, table: str, text: str) -> Iterator[str]:
        """The rows of a table that match, in the table's order."""
        return (label for label in self._entries[table] if self.pattern(table, label).search(text))

    def rows(self, table: str) -> list[str]:
        return list(self._entries[table])

    def words(self, cue: str, row: str | None = None) -> list[str]:
        """The entries of a cue, or of a table's row, that holds plain words and not patterns."""
        return list(self._entries[cue][row] if row else self._entries[cue])

    def label(self, table: str, text: str) -> str | None:
        return _label(self, table, text)

    def pattern(self, cue: str, row: str | None = None) -> re.Pattern[str]:
        if (cue, row) not in self._patterns:
            self._patterns[cue, row] = re.compile(_WORD_EDGE + self._expand(cue, row) + _WORD_EDGE, re.IGNORECASE)
        return self._patterns[cue, row]

    def _expand(self, cue: str, row: str | None = None) -> str:
        entry = self._entries[cue]
        if isinstance(entry, dict):
            entry = entry[row] if row else [choice for choices in entry.values() for choice in choices]
        return _REFERENCE.sub(lambda name: self._expand(name[1]), f"(?:{'|'.join(entry)})")

    @cached_property
    def _entries(self) -> dict[str, Any]:
        return _load("terms") | _load(self._name)


@lru_cache(maxsize=1 << 12)
def _has(cues: Cues, cue: str, text: str) -> bool:
    """Each cell of a table asks about one caption, and each line of a README about one section."""
    return cues.pattern(cue).search(text) is not None


@lru_cache(maxsize=1 << 12)
def _label(cues: Cues, table: str, text: str) -> str | None:
    return next(cues.labels(table, text), None)


@cache
def _load(name: str) -> dict[str, Any]:
    text = rulebook.text(f"{name}.yaml")
    # The base loader keeps `no` and `on` as words, where the others make booleans of them.
    return dict(yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
