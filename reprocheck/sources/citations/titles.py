"""Decides whether a service's record is of the paper that was asked for."""

import re
import unicodedata
from difflib import SequenceMatcher

# A record that an identifier leads to may have the title of another version of the paper.
_RESEMBLANCE = 0.5


def words(title: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", re.sub(r"</?\w+>", "", title)).casefold()
    return re.findall(r"[^\W_]+", "".join(letter for letter in plain if not unicodedata.combining(letter)))


def is_same(asked: str, found: str | None) -> bool:
    """Whether they differ only in case, accents and punctuation. One word can tell a paper from its sequel."""
    return bool(words(asked)) and "".join(words(asked)) == "".join(words(found or ""))


def resembles(asked: str | None, found: str | None) -> bool:
    return not asked or not found or SequenceMatcher(None, words(asked), words(found)).ratio() >= _RESEMBLANCE
