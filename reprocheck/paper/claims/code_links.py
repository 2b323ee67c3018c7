"""Tells the paper's own code link from the links to baselines and libraries."""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from reprocheck.cues import Cues
from reprocheck.paper.claims.availability import availability, is_bare_link
from reprocheck.paper.layout.document import SectionRole, Sentence, letters

_CUES = Cues("paper/availability")


class _Ownership(IntEnum):
    """Why a link is taken for the authors' own, strongest first."""

    OUR_CODE = 0
    CODE = 1
    NAMED_FOR_PAPER = 2
    UP_FRONT = 3
    OTHER_ARTIFACT = 4
    NOT_OWN = 5


class _Rank(NamedTuple):
    is_others: bool
    is_web_page: bool
    is_single_file: bool
    ownership: _Ownership


def find_code_links(
    sentences: Sequence[Sentence], title: str | None, method_names: Sequence[str]
) -> tuple[str | None, tuple[str, ...]]:
    """The authors' own link, if they give one, and all links to code with that one first."""
    ranks: dict[str, _Rank] = {}
    for sentence in sentences:
        for url in sentence.links:
            if sentence.section.role is SectionRole.REFERENCES or _CUES.has("not_code", url):
                continue
            ownership = _ownership(url, sentence, title or "", method_names)
            is_web_page = not _CUES.has("repository", url)
            if not is_web_page or ownership <= _Ownership.CODE:
                rank = _Rank(ownership is _Ownership.NOT_OWN, is_web_page, "/blob/" in url, ownership)
                ranks[url] = min(rank, ranks.get(url, rank))
    urls = tuple(sorted(ranks, key=ranks.__getitem__))
    return next((url for url in urls if not ranks[url].is_others), None), urls


def _ownership(url: str, sentence: Sentence, title: str, method_names: Sequence[str]) -> _Ownership:
    name = letters("".join(url.split("/")[4:5]).removesuffix(".git"))
    is_named_for_paper = bool(name) and name in map(letters, (title, *method_names[:1]))
    if _CUES.has("library", url) or (not is_named_for_paper and _is_given_as_others(url, name, sentence)):
        return _Ownership.NOT_OWN
    context = f"{sentence.anchor or ''} {sentence.plain}"
    statuses = availability(sentence, method_names)
    # Beside a promise of code, a link to anything but a repository is likely to be for something else.
    if statuses.get("code") == "released" or ("code" in statuses and _CUES.has("repository", url)):
        return _Ownership.OUR_CODE if _CUES.has("ours", context) else _Ownership.CODE
    is_up_front = sentence.section.role in (SectionRole.FRONT, SectionRole.ABSTRACT)
    is_offered = is_up_front or _CUES.has("we_built", context) or _CUES.has("available", context)
    if is_named_for_paper and is_offered and sentence.is_own and not _CUES.has("borrowed", context):
        return _Ownership.NAMED_FOR_PAPER
    # Under the title, in a footnote to it, or closing the abstract, a link needs no introduction.
    hangs_on_a_word = sentence.anchor and sentence.anchor.before != title
    if is_up_front and sentence.page == 1 and is_bare_link(sentence) and not hangs_on_a_word:
        return _Ownership.UP_FRONT
    return _Ownership.OTHER_ARTIFACT if statuses else _Ownership.NOT_OWN


def _is_given_as_others(url: str, repository_name: str, sentence: Sentence) -> bool:
    """Whether the words just before a link give it to others, as for A in "our code, which builds on A, is at B"."""
    words = _words_before(url, sentence)
    last_name = re.search(r"[A-Z]\S*\W*$", words)
    return _CUES.has("leads_to_others", words) or (last_name is not None and letters(last_name[0]) == repository_name)


def _words_before(url: str, sentence: Sentence) -> str:
    if sentence.anchor and is_bare_link(sentence):
        return f"{sentence.anchor.before.rstrip('.,; ')} "
    before, found, _ = sentence.plain.partition(url.partition("://")[2].rstrip("/"))
    return re.sub(r"\S*$", "", before) if found else ""
