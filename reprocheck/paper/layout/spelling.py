"""Mends the words and links that line ends have broken."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reprocheck.cues import Cues
from reprocheck.paper.layout.document import letters
from reprocheck.paper.layout.lines import Line, PrintedWord
from reprocheck.records import LONGEST_QUOTE

_CUES = Cues("paper/layout")
_SPELLING = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


class Token(NamedTuple):
    """A whole word or link, and the printed pieces that it is made of."""

    text: str
    words: tuple[PrintedWord, ...]

    @property
    def link(self) -> str | None:
        return next((word.link for word in self.words if word.link), None)


class Speller:
    """Tells a typesetter's hyphen from a real one by how the paper spells the word elsewhere."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._words: set[str] = set()
        self._compounds: set[str] = set()
        was_broken = False
        for line in lines:
            is_broken = line.text.endswith("-")
            whole = line.words[was_broken : len(line.words) - is_broken]
            for spelling in _SPELLING.findall(" ".join(word.text for word in whole).lower()):
                parts = spelling.split("-")
                self._words.update(parts)
                self._compounds.update(map("{}-{}".format, parts, parts[1:]))
            was_broken = is_broken

    def tokens(self, lines: Iterable[Line]) -> list[Token]:
        tokens: list[Token] = []
        for line in lines:
            for word in line.words:
                if tokens and (joined := self._join(tokens[-1], word, at_line_start=word is line.words[0])):
                    tokens[-1] = Token(joined, (*tokens[-1].words, word))
                else:
                    tokens.append(Token(word.text, (word,)))
        return tokens

    def _join(self, token: Token, word: PrintedWord, *, at_line_start: bool) -> str | None:
        head, tail = token.text, word.text
        if len(head) > LONGEST_QUOTE:
            return None
        if (at_line_start or word.link or tail.startswith("//")) and _continues_link(token, word):
            return _mend_link(head, tail, token.link)
        if not at_line_start or len(head) < 2 or head[-1] not in "-–—/":
            return None
        if head[-1] != "-":
            return head + tail
        if tail in ("and", "or") and (head[:-1] + tail).lower() not in self._words:
            return None
        return head + tail if self._is_real_hyphen(head[:-1], tail) else head[:-1] + tail

    def _is_real_hyphen(self, head: str, tail: str) -> bool:
        before, after = re.search(r"[^\W\d_]+$", head), re.match(r"[^\W\d_]+", tail)
        if not before or not after:
            return True
        left, right = before[0].lower(), after[0].lower()
        if f"{left}-{right}" in self._compounds:
            return True
        if left + right in self._words:
            return False
        if after[0][0].isupper() != before[0].isupper() or _CUES.is_all_of("hyphenated_prefix", left):
            return True
        are_words = left in self._words and right in self._words and len(right) > 2
        return are_words and not _CUES.is_all_of("closed_prefix", left) and not _CUES.is_all_of("suffix", right)


def _continues_link(token: Token, word: PrintedWord) -> bool:
    head, tail = token.text, word.text
    if re.search(r"https?:/{0,2}$", head):
        return True
    if not _CUES.has("url_start", head) or _CUES.pattern("url").match(tail.lstrip("(")):
        return False
    if word.link and word.link == token.link and letters(tail) in letters(word.link):
        return True
    if token.link and (rest := _rest_of(token.link, after=head)):
        return rest.startswith(re.sub(r"\W+$", "", tail) or tail)
    if head.endswith(("-", "_", "=", "~")) or _CUES.has("unfinished_url", head):
        return True
    looks_like_path = re.search(r"\w/|/\w|\w_\w|\w\.[a-z]{2}", tail) or re.fullmatch(r"[a-z\d-]+[.)]+", tail)
    return bool(looks_like_path) and head.endswith(("/", ".")) and not (head[-1] == "." and tail[0].isupper())


def _mend_link(head: str, tail: str, annotation: str | None) -> str:
    if annotation and head.endswith("-") and head[-6:] not in annotation:
        return head[:-1] + tail
    # TeX may draw an underscore as a rule, which leaves only a gap in the text.
    if annotation and _rest_of(annotation, after=head).startswith(f"_{tail[0]}"):
        return f"{head}_{tail}"
    return head + tail


def _rest_of(url: str, after: str) -> str:
    printed = after.rpartition("//")[2]
    return url.partition(printed)[2].strip("/") if printed else ""
