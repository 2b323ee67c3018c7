"""Finds the addresses that a sentence links to."""

import re
from collections.abc import Sequence

from reprocheck.cues import Cues
from reprocheck.paper.layout.document import letters
from reprocheck.paper.layout.spelling import Token

_CUES = Cues("paper/layout")


def find_links(tokens: Sequence[Token]) -> tuple[str, ...]:
    urls = (_address(token) for token in tokens if token.link or "." in token.text[:-1])
    return tuple(dict.fromkeys(url for url in urls if url))


def _address(token: Token) -> str | None:
    """A token's link: the annotation if the printed link only lacks some of its glyphs, and otherwise the print."""
    match = _CUES.pattern("url").search(token.text)
    printed = _tidy(match[0]) if match else None
    annotated = _tidy(token.link) if token.link and token.link.startswith(("http://", "https://")) else None
    if printed and annotated and not _is_subsequence(letters(printed.partition("://")[2]), letters(annotated)):
        return printed
    return annotated or printed


def _is_subsequence(part: str, whole: str) -> bool:
    remaining = iter(whole)
    return all(letter in remaining for letter in part)


def _tidy(url: str) -> str:
    url = re.sub(r"[\s–—⁰¹²³⁴-⁹].*", "", url).rstrip(".,;:)]}>”’\"'").replace("∼", "~")
    scheme, _, rest = url.partition("://") if "://" in url else ("https", "", url)
    return f"{'https' if scheme.lower().endswith('s') else 'http'}://{rest}"
