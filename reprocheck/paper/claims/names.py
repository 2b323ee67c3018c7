"""Finds the short names that a paper gives its own method."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from reprocheck.cues import Cues
from reprocheck.paper.layout.document import SectionRole, Sentence

_CUES = Cues("paper/names")
_NAME = r"[A-Za-z][\w+&]*(?:-[\w+]+)*"
_MOST_NAMES = 5
_FEWEST_USES = 3

# The weight of each sign that a name is the authors' own. A name needs `_ENOUGH` in all.
_HEADS_TITLE = 100
_PROPOSED_IN = {SectionRole.FRONT: 6, SectionRole.ABSTRACT: 6, SectionRole.INTRODUCTION: 4}
_ABBREVIATES_TITLE = 4
_CALLED_OURS = 2
_ENOUGH = 4


def find_method_names(title: str | None, sentences: Sequence[Sentence]) -> tuple[str, ...]:
    """The names with the most signs of being the authors' own, and of those the most used first."""
    own = [sentence for sentence in sentences if sentence.is_own]
    uses = Counter(_singular(name) for sentence in own for name in re.findall(_NAME, sentence.plain))
    weights: Counter[str] = Counter()
    for name, weight in (*_signs_in_title(title or "", uses), *_signs_in_text(own)):
        weights[_singular(name)] += weight
    # A short paper has no room to use its own name often.
    fewest_uses = min(_FEWEST_USES, len(own) // 20)
    names = [
        name
        for name, weight in weights.items()
        if weight >= _HEADS_TITLE or (weight >= _ENOUGH and uses[name] >= fewest_uses)
        if len(name) > 1 and not _CUES.is_all_of("generic", name)
    ]
    return tuple(sorted(names, key=lambda name: (-weights[name], -uses[name]))[:_MOST_NAMES])


def _signs_in_title(title: str, uses: Counter[str]) -> Iterator[tuple[str, int]]:
    if lead := re.match(rf"(?:\[\w+\] )?({_NAME})(?::| [-–—] )", title):
        # As the text spells it, since a title may be set in capitals.
        spellings = (name for name, _ in uses.most_common() if name.lower() == lead[1].lower())
        yield next(spellings, lead[1]), _HEADS_TITLE
    for name in filter(_looks_coined, re.findall(rf"\(({_NAME})\)", title)):
        yield name, _ABBREVIATES_TITLE
    words = re.findall(r"[^\W_]+", _CUES.pattern("minor_word").sub("", title))
    initials = "".join(word[0] for word in words).upper()
    for name in uses:
        if len(name) > 2 and name.isupper() and initials.startswith(name):
            yield name, _ABBREVIATES_TITLE


def _signs_in_text(sentences: Sequence[Sentence]) -> Iterator[tuple[str, int]]:
    for sentence in sentences:
        text = sentence.plain
        for name in dict.fromkeys(_proposed(text)):
            yield name, _PROPOSED_IN.get(sentence.section.role, _CALLED_OURS)
        for possessive in _CUES.pattern("possessive").finditer(text):
            ours = _name_at(text, possessive.end())
            if ours and _looks_coined(ours) and not _CUES.has("not_a_method", text[possessive.end() :]):
                yield ours, _CALLED_OURS


def _proposed(text: str) -> Iterator[str]:
    if not (proposal := _CUES.pattern("proposal").search(text)):
        return
    # What follows "based on" or "outperforms" is somebody else's.
    claim = _CUES.pattern("turns_to_others").split(text[proposal.end() :])[0]
    if (direct := _name_at(claim, 0)) and not direct.islower():
        yield direct
    for naming in _CUES.pattern("naming").finditer(text, proposal.start()):
        if (given := _name_at(text, naming.end())) and not given.islower():
            yield given
    yield from filter(_looks_coined, re.findall(rf"(?<!sets )\(({_NAME})(?:[),]| for short)", claim)[:1])


def _name_at(text: str, position: int) -> str | None:
    """The next word, unless it only begins a longer name."""
    match = re.match(rf" [“‘\"']?({_NAME})(?![\w+&-]| [A-Z&])", text[position:])
    return match[1] if match else None


def _looks_coined(name: str) -> bool:
    is_adjective = re.search(r"-[a-z]{3,}$", name)
    return not is_adjective and bool(re.search(r"[A-Z]|[a-z]\d", re.sub(r"-[A-Z][a-z]{3,}", "", name[1:])))


def _singular(name: str) -> str:
    return re.sub(r"(?<=[A-Z]{2}|et)s$", "", name) if name[0].isupper() else name
