"""Finds what the authors say about the release of their code, data and weights."""

import re
from collections.abc import Iterator, Sequence

from reprocheck.cues import Cues
from reprocheck.paper.claims.candidate import Candidate
from reprocheck.paper.layout.document import Document, SectionRole, Sentence

_CUES = Cues("paper/availability")
# Here "the data are available" is about the paper's own, with no need for "our".
_ABOUT_THE_PAPER = {SectionRole.FRONT, SectionRole.ABSTRACT, SectionRole.AVAILABILITY}
# Here "the code is available" is the paper's own even when the sentence before it cites another.
_SUMMARIES = {SectionRole.INTRODUCTION, SectionRole.CONCLUSION}


def find_availability(document: Document) -> Iterator[Candidate]:
    for sentence in document.sentences:
        has_own_link = document.own_code_url in sentence.links
        statuses = availability(sentence, document.method_names, has_own_link=has_own_link)
        if has_own_link and not statuses and is_bare_link(sentence):
            statuses = {"code": "released"}
        yield from (Candidate(sentence, key, (status,)) for key, status in statuses.items())


def availability(sentence: Sentence, method_names: Sequence[str], *, has_own_link: bool = False) -> dict[str, str]:
    """The status that a sentence gives each of the authors' own artifacts."""
    if sentence.section.role is SectionRole.REFERENCES or not _CUES.has("offer", sentence.plain):
        return {}
    text = _masked(_in_context(sentence), method_names)
    if _CUES.has("not_a_statement", text):
        return {}
    statuses: dict[str, str] = {}
    for clause in _CUES.pattern("clause_break").split(text):
        if _CUES.has("release", clause):
            status = _CUES.label("status", clause) or "released"
            if has_own_link or _is_own(clause, status, sentence):
                statuses = dict.fromkeys(_artifacts(clause), status) | statuses
    return statuses


def is_bare_link(sentence: Sentence) -> bool:
    return _CUES.is_all_of("bare_link", _masked(sentence.plain, ()))


def _in_context(sentence: Sentence) -> str:
    """The sentence's text or, for a link that stands alone, the words that led up to it."""
    if not is_bare_link(sentence):
        return sentence.plain
    if any(_CUES.has("library", url) for url in sentence.links):
        return ""
    if sentence.anchor:
        return f"{str(sentence.anchor).rstrip('. ')} LINK"
    return f"{(sentence.previous or sentence.section.title).rstrip('.: ')}: LINK"


def _masked(text: str, method_names: Sequence[str]) -> str:
    """With links as LINK and the paper's method as METHOD, so that cues can speak of them."""
    text = _CUES.pattern("url").sub("LINK", text)
    for name in method_names:
        text = re.sub(rf"(?<![\w-]){re.escape(name)}(?![\w-])", "METHOD", text)
    return text


def _artifacts(clause: str) -> list[str]:
    named = list(_CUES.labels("artifacts", _CUES.pattern("purpose").sub("", clause)))
    return named or (["code"] if _CUES.has("method_released", clause) else [])


def _is_own(clause: str, status: str, sentence: Sentence) -> bool:
    if _CUES.has("theirs", clause):
        return False
    if _CUES.has("ours", clause):
        return True
    if not sentence.is_own or _follows_others_work(sentence):
        return False
    if status == "released" and _CUES.has("bare_subject", clause):
        return True
    is_about_paper = sentence.section.role in _ABOUT_THE_PAPER or status in ("promised", "on-request")
    return is_about_paper and not _CUES.has("borrowed", clause)


def _follows_others_work(sentence: Sentence) -> bool:
    """Whether it comes after a description of a baseline, so that "the code" is the baseline's."""
    if sentence.anchor:
        return _CUES.has("borrowed", sentence.anchor.before) and not _CUES.has("we_built", sentence.anchor.before)
    if sentence.section.role in _ABOUT_THE_PAPER | _SUMMARIES:
        return False
    cites_others = _CUES.has("borrowed", sentence.previous) and not _CUES.has("we", sentence.previous)
    return cites_others or _CUES.has("comparison", f"{sentence.section.title} {sentence.previous}")
