"""Finds the named parts of the authors' method."""

import re
from collections import Counter
from collections.abc import Iterator

from reprocheck.cues import Cues
from reprocheck.paper.claims.candidate import Candidate
from reprocheck.paper.claims.vocabulary import distinctive_words
from reprocheck.paper.layout.document import Document, SectionRole, Sentence

_CUES = Cues("paper/components")
_DESCRIBING = (SectionRole.ABSTRACT, SectionRole.INTRODUCTION, SectionRole.METHODS, SectionRole.OTHER)
_ABBREVIATED = re.compile(r"((?:[\w-]+ ){2,7})\(([A-Z][A-Za-z]{0,3}[A-Z][A-Za-z]{0,4})\)")
_NUMBERING = re.compile(r"^(?:[\dIVX]+|[A-Z])(?:\.\d+)*\.? | ?\([^()]*\)")
_FEWEST_USES = 2
_OFTEN = 4
_MOST_PARTS = 10


def find_components(document: Document) -> Iterator[Candidate]:
    """A claim's values are the part's name, and then its abbreviation if it has one."""
    sentences = [s for s in document.sentences if s.section.role in _DESCRIBING and not _is_background(s)]
    text = " ".join(sentence.plain for sentence in document.sentences if sentence.is_own).lower()
    parts: dict[str, Candidate] = {}
    named = (*_abbreviated(sentences, document), *_headed(sentences), *_introduced(sentences), *_recurring(sentences))
    for sentence, names in named:
        # "The EGM module" is a part that is already listed, or the whole method.
        known = {*document.method_names, *document.dataset_names, *(part.values[-1] for part in parts.values())}
        is_own_name = not known.isdisjoint((*names, names[0].partition(" ")[0]))
        is_particular = distinctive_words(names[0]) and not _CUES.has("standard_part", names[0])
        if is_particular and not is_own_name and text.count(names[-1].lower()) >= _FEWEST_USES:
            key = "".join(distinctive_words(names[0]))
            parts.setdefault(key, Candidate(sentence, "component", names))
    yield from list(parts.values())[:_MOST_PARTS]
    yield from _operators(sentences)


def _is_background(sentence: Sentence) -> bool:
    return _CUES.has("background", sentence.section.title)


def _abbreviated(sentences: list[Sentence], document: Document) -> Iterator[tuple[Sentence, tuple[str, ...]]]:
    """As in "we propose an Edge Gating Module (EGM)", or with the abbreviation in a heading of the method."""
    headings = " ".join(section.title for section in document.sections if section.role in _DESCRIBING)
    for sentence in sentences:
        for found in _ABBREVIATED.finditer(sentence.plain):
            name = _spelled_out(found[2], found[1].split())
            is_cited = _CUES.pattern("citation").match(sentence.plain[found.end() :].lstrip())
            is_new = _CUES.has("introduces", sentence.plain[: found.end()]) and name and _ends_as_part(name)
            is_headed = f"({found[2]})" in headings and _CUES.has("we", sentence.plain + sentence.previous)
            if name and not is_cited and (is_new or is_headed):
                yield sentence, (name, found[2])


def _spelled_out(abbreviation: str, words: list[str]) -> str | None:
    """The fewest last words whose initials hold the abbreviation's capitals."""
    capitals = re.findall("[A-Z]", abbreviation.removesuffix("Net"))
    for count in range(2, len(words) + 1):
        name = " ".join(words[-count:])
        if re.match(".*".join(capitals), "".join(word[:1] for word in re.split("[ -]", name)).upper()):
            return name
    return None


def _headed(sentences: list[Sentence]) -> Iterator[tuple[Sentence, tuple[str, ...]]]:
    """With the first sentence under the heading that uses its words."""
    for sentence in sentences:
        name = _NUMBERING.sub("", sentence.section.title).strip()
        is_name = len(name.split()) <= 5 and _ends_as_part(name) and not _CUES.has("joins", name)
        if sentence.section.role is SectionRole.METHODS and is_name and name.lower() in sentence.plain.lower():
            yield sentence, (name,)


def _introduced(sentences: list[Sentence]) -> Iterator[tuple[Sentence, tuple[str, ...]]]:
    """As in "we introduce a lightweight sampling network"."""
    for sentence in sentences:
        for found in _CUES.pattern("new_part").finditer(sentence.plain):
            words = found[1].split()
            while words and _CUES.is_all_of("plain_word", words[0]):
                del words[0]
            if _ends_as_part(name := " ".join(words)) and not _CUES.has("joins", name):
                yield sentence, (name,)


def _recurring(sentences: list[Sentence]) -> Iterator[tuple[Sentence, tuple[str, ...]]]:
    """A phrase that the authors keep to, as in "the sampling network", with the first sentence of theirs to use it."""
    phrases = [(s, found[1]) for s in sentences for found in _CUES.pattern("definite_part").finditer(s.plain)]
    uses = Counter(phrase for _, phrase in phrases)
    for sentence, phrase in phrases:
        is_theirs = _CUES.has("we", sentence.plain) and not _CUES.has("not_ours", sentence.plain)
        if uses[phrase] >= _OFTEN and is_theirs and _ends_as_part(phrase):
            yield sentence, (phrase,)


def _ends_as_part(name: str) -> bool:
    last = name.rpartition(" ")[2]
    return _CUES.is_all_of("part", last) and not _CUES.is_all_of("only_in_code", last)


def _operators(sentences: list[Sentence]) -> Iterator[Candidate]:
    seen: set[str] = set()
    for sentence in sentences:
        applies = _CUES.pattern("applies").search(sentence.plain)
        if not applies or _CUES.has("not_ours", sentence.plain) or _CUES.has("only_illustrates", sentence.plain):
            continue
        for operator in _CUES.rows("operators"):
            found = _CUES.pattern("operators", operator).search(sentence.plain, applies.end(), applies.end() + 80)
            if found and operator not in seen:
                seen.add(operator)
                yield Candidate(sentence, "component", (found[0],))
