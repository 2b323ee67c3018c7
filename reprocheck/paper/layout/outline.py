"""Walks the paragraphs in order, giving each sentence its section and each footnote its anchor."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from reprocheck.cues import Cues
from reprocheck.paper.layout.blocks import BULLET, NOTE_MARK, SECTION_NUMBER, Block, BlockKind, same_size
from reprocheck.paper.layout.document import Anchor, Section, SectionRole, Sentence, plain
from reprocheck.paper.layout.sentences import split_sentences
from reprocheck.paper.layout.spelling import Speller, Token

_CUES = Cues("paper/layout")
_OPENING = {SectionRole.FRONT, SectionRole.ABSTRACT}
# These have no subsections, so any heading ends them.
_LEAVES = {*_OPENING, SectionRole.ACKNOWLEDGEMENTS, SectionRole.REFERENCES}
# A subsection takes its parent's role unless its heading names one of these.
_NEVER_INHERIT = {SectionRole.RELATED_WORK, SectionRole.AVAILABILITY, SectionRole.RESULTS, *_LEAVES}


@dataclass(frozen=True)
class _Heading:
    section: Section
    size: float
    depth: int | None
    """How many parts its number has."""

    def contains(self, other: "_Heading") -> bool:
        if self.section.role in _LEAVES:
            return False
        if self.depth and other.depth and self.depth != other.depth:
            return self.depth < other.depth
        if not same_size(self.size, other.size):
            return self.size > other.size and bool(self.depth or not other.depth)
        return bool(self.depth) and not other.depth


class Outline:
    """The sections and sentences of a paper."""

    def __init__(self, paragraphs: Iterable[Sequence[Block]], speller: Speller, title: Block | None) -> None:
        self.sections = [Section("", 1, SectionRole.FRONT)]
        self.sentences: list[Sentence] = []
        self._on_page: defaultdict[int, list[Sentence]] = defaultdict(list)
        self._open: list[_Heading] = []
        self._title = title
        for blocks in paragraphs:
            if blocks[0] is not title:
                self._add(blocks[0], speller.tokens(line for block in blocks for line in block.lines))

    def _add(self, block: Block, tokens: list[Token]) -> None:
        text = " ".join(token.text for token in tokens)
        current = self.sections[-1]
        if current.role in _OPENING and block.page > current.page + 1:
            # A letter has no headings, but that does not make all of it the abstract.
            self.sections.append(Section("", block.page, SectionRole.OTHER))
        if block.kind is BlockKind.HEADING:
            self._enter(text, block)
        elif block.kind is BlockKind.FOOTNOTE:
            self._add_footnote(tokens, block.page)
        elif lead := _CUES.pattern("run_in_abstract").match(text):
            self._enter(lead[0].strip(" .:—–-"), block)
            self._keep(split_sentences(_without_prefix(tokens, lead.end()), self.sections[-1]))
        else:
            section = self.sections[-1]
            if _CUES.pattern("run_in_related_work").match(text):
                section = replace(section, role=SectionRole.RELATED_WORK)
            self._keep(split_sentences(_without_prefix(tokens, 1 if BULLET.match(text) else 0), section))

    def _keep(self, sentences: Iterable[Sentence]) -> None:
        for sentence in sentences:
            self.sentences.append(sentence)
            for page in range(sentence.page, sentence.boxes[-1].page + 1):
                self._on_page[page].append(sentence)

    def _enter(self, title: str, block: Block) -> None:
        number = SECTION_NUMBER.match(title)
        role = SectionRole(_CUES.label("section_roles", title[number.end() if number else 0 :]) or "other")
        if role is SectionRole.OTHER and not number and not self._open and block.page == 1:
            return  # Authors' names are set like headings.
        heading = _Heading(Section(title, block.page, role), block.size, _depth(number[0]) if number else None)
        while self._open and (role in _LEAVES or not self._open[-1].contains(heading)):
            self._open.pop()
        if self._open and role not in _NEVER_INHERIT:
            role = self._open[-1].section.role
        elif role is SectionRole.OTHER and any(seen.role is SectionRole.REFERENCES for seen in self.sections):
            role = SectionRole.APPENDIX
        self._open.append(replace(heading, section=replace(heading.section, role=role)))
        self.sections.append(self._open[-1].section)

    def _add_footnote(self, tokens: list[Token], page: int) -> None:
        mark = NOTE_MARK.findall(tokens[0].text)[0]
        caller = next((sentence for sentence in reversed(self._on_page[page]) if _calls(sentence, mark)), None)
        section, anchor = (caller.section, _anchor(caller.text, mark)) if caller else (self.sections[-1], None)
        if self._title and page == self._title.page and mark in NOTE_MARK.findall(self._title.text):
            section, anchor = self.sections[0], _anchor(self._title.text, mark)
        self._keep(split_sentences(_without_prefix(tokens, len(mark)), section, anchor))


def _depth(number: str) -> int:
    """The level of a heading's number. `A.` is a subsection under Roman numerals, and `A` an appendix."""
    return 2 if re.fullmatch(r"[A-H]\. ", number) else len(re.findall(r"\w+", number))


def _anchor(text: str, mark: str) -> Anchor:
    marks = list(NOTE_MARK.finditer(text))
    index = max(index for index, found in enumerate(marks) if found[0] == mark)
    before = text[marks[index - 1].end() if index else 0 : marks[index].start()]
    return Anchor(plain(before), plain(text[marks[index].end() :]) if marks[index] is marks[-1] else "")


def _calls(sentence: Sentence, mark: str) -> bool:
    # After a lone letter or a 10, a raised number is an exponent.
    return mark in NOTE_MARK.findall(re.sub(r"\b(?:[A-Za-z]|10|\d+e)[⁻⁰¹²³⁴-⁹]+", " ", sentence.text))


def _without_prefix(tokens: list[Token], length: int) -> list[Token]:
    while tokens and length >= len(tokens[0].text):
        length, tokens = length - len(tokens[0].text) - 1, tokens[1:]
    return [tokens[0]._replace(text=tokens[0].text[length:]), *tokens[1:]] if tokens and length > 0 else tokens
