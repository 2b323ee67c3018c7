"""Follows which experiment a paper is speaking of, from its headings and the openings of its sentences."""

import re
from collections.abc import Iterator, Set
from typing import NamedTuple
from unicodedata import normalize

from reprocheck.paper.claims.subjects import CUES, Subject, subject_in
from reprocheck.paper.layout.document import Document, Sentence

_CITATION = re.compile(
    r" ?\((?:[A-Z][^()]{2,60}?,? )?(?:19|20)\d\d[a-z]?\)|(?<!of)(?<!in)(?<!from) ?\[\d{1,3}(?:, ?\d{1,3})*\]"
)
_ITALICS = re.compile("[\U0001d400-\U0001d7ff]")
_RUN_IN_HEADING = re.compile(r"(?:\(?\w\) )?([A-Z][\w/+-]*(?: [\w/+&-]+){0,4})(?::(?= [A-Z])|\.$)")
_OPENER = re.compile(
    r"(?:\w+ly, |[A-Z]\w+, )?(?:[Ff]or|[Ii]n|[Oo]n|[Ww]hen|[Dd]uring|[Tt]o train) (.{2,90}?)"
    r"(?:,(?! (?:and )?[A-Z])| (?=we ))"
)
_TRAINED = re.compile(
    r"(?:^|, )((?:[\w+-]+ ){1,5}?)(?:is|are|was|were) (?:\w+ )?(?:trained|fine-?tuned|optimi[sz]ed)"
    r"|[Ww]e (?:\w+ )?(?:train|fine-?tune|pre-?train)(?:e?d)? ((?:[\w+-]+ ){1,4}?)(?:for|with|using|on|by)\b"
)


class Statement(NamedTuple):
    """A sentence with the experiment that it is about. `text` is the sentence made `readable`."""

    sentence: Sentence
    text: str
    subject: Subject
    is_baseline: bool


def find_statements(document: Document, baselines: Set[str]) -> Iterator[Statement]:
    """The authors' own sentences, each with the experiment that it is about.

    A run-in heading holds to the end of its paragraph, and an opening "For X," until the next one. `baselines`
    are the names of other people's methods.
    """
    heading = opening = Subject()
    is_on_baselines = False
    for sentence in filter(lambda sentence: sentence.is_own, document.sentences):
        text = readable(sentence.plain)
        if not sentence.previous:
            section = subject_in(sentence.section.title, document)._replace(variant=())
            run_in = _RUN_IN_HEADING.match(text)
            heading, opening = subject_in(run_in[1], document).within(section) if run_in else section, Subject()
        if opener := _OPENER.match(text):
            opening = subject_in(opener[1], document)
        elif CUES.has("for_all", text):
            opening = Subject()
        subject = _trained(text, document).within(opening).within(heading)
        if is_on_baselines and (
            not sentence.previous or CUES.has("back_to_ours", text) or document.names_own_method(text)
        ):
            is_on_baselines = False
        is_on_baselines |= CUES.has("turns_to_baselines", text) and not _includes_ours(text, document)
        is_named = CUES.has("baseline", text) or not baselines.isdisjoint(subject.variant)
        yield Statement(sentence, text, subject, is_on_baselines or (is_named and not _includes_ours(text, document)))


def _includes_ours(text: str, document: Document) -> bool:
    return CUES.has("includes_ours", text) or document.names_own_method(text)


def _trained(text: str, document: Document) -> Subject:
    """The X of "X is trained" or "we train X"."""
    found = _TRAINED.search(text)
    return subject_in(found[1] or found[2], document) if found else Subject()


def readable(text: str) -> str:
    """The text without citations, and with plain letters for mathematical ones."""
    return _ITALICS.sub(lambda letter: normalize("NFKC", letter[0]), _CITATION.sub("", text))
