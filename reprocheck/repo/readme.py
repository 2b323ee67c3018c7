"""Cuts a README into passages that can be quoted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from reprocheck.cues import Cues
from reprocheck.records import LONGEST_QUOTE, Quote
from reprocheck.repo import ir

CUES = Cues("inventory/readme")

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
# Stands where a comment was, since no quote may run across one.
_GAP = "\0"
_LINE_BREAK = re.compile(r"\n[> \t]*")
_SENTENCE_END = re.compile(rf"(?<=[a-z)][.!?])\s+(?=[A-Z])|{_GAP}")
_CLOSED_LINE = re.compile(r"(?:[.!?:\\]|[.!?:][*_)]+|  |<br ?/?>)\s?$")
# Authors often leave commands and lists of files unmarked, one on each line.
_OWN_LINE = re.compile(
    r"[> \t]*(?:[$|]|\./|`[^`]*`\s*$|(?:python[\d.]*|bash|sh|cd|pip3?|conda|git|Rscript) "
    r"|[`*]*[\w./-]+\.\w+[`*]* ?[:-] )"
)


@dataclass(frozen=True)
class Passage:
    """A sentence, or a line of a code block.

    `written` is as the file has it. `text` is on one line, with each reference link written as `[label](address)`.
    `section` is all the text under the same heading.
    """

    at: ir.Site
    text: str
    is_code: bool
    section: str
    written: str

    @property
    def heading(self) -> str:
        """The first line of its section."""
        return self.section[:LONGEST_QUOTE].partition("\n")[0]

    @property
    def quote(self) -> Quote:
        return Quote(source="readme", text=self.written, location=self.at.location())

    @property
    def without_labels(self) -> str:
        """The text with each link's address in place of its label, which may call the target anything."""
        from reprocheck.repo import markdown

        return self.text if self.is_code else markdown.without_labels(self.text)


class Readme:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        # Readers never see a comment, so it promises nothing.
        self.text = _COMMENT.sub(lambda comment: _GAP + f"\n{_GAP}" * comment[0].count("\n"), text)

    def says(self, cue: str) -> bool:
        return CUES.has(cue, self.text)

    def find(self, cue: str) -> Iterator[Passage]:
        """The sentences that match a cue of `rules/inventory/readme.yaml`."""
        return (passage for passage in self.passages if not passage.is_code and CUES.has(cue, passage.text))

    def quote(self, cue: str) -> Quote | None:
        """The first of those, for a cue with no anchor. A README that nowhere has the words is not parsed."""
        has_words = CUES.has(cue, _LINE_BREAK.sub(" ", self.text))
        return next((passage.quote for passage in self.find(cue)), None) if has_words else None

    @cached_property
    def passages(self) -> list[Passage]:
        from reprocheck.repo import markdown

        lines = self.text.split("\n")
        layout = markdown.Layout(self.text.replace(_GAP, ""), is_markdown=self.path.lower().endswith(markdown.SUFFIXES))
        found = []
        for start, end in pairwise(sorted({0, *layout.headings, len(lines)})):
            pieces = []
            for run in _runs(lines, range(start, end), layout.continuations):
                if run.start in layout.code:
                    pieces += [(at, code, code, True) for at, code in self._cut(lines, run, re.compile(_GAP))]
                elif run.start not in layout.unseen:
                    for at, written in self._cut(lines, run, _SENTENCE_END, markers="#>*- \t"):
                        pieces.append((at, written, layout.with_addresses(_LINE_BREAK.sub(" ", written)), False))
            # A reference link belongs to the section that uses it, wherever its address is defined.
            linking = (text for _, written, text, _ in pieces if text.count("](") > written.count("]("))
            section = "\n".join((*lines[start:end], *linking))
            found += [Passage(at, text, is_code, section, written) for at, written, text, is_code in pieces]
        return found

    def _cut(
        self, lines: list[str], run: range, separator: re.Pattern[str], markers: str = ""
    ) -> Iterator[tuple[ir.Site, str]]:
        """The pieces of some lines that are short enough to quote. A longer one is cut at its line ends."""
        text = "\n".join(lines[run.start : run.stop]).lstrip(markers)
        line, position = run.start + 1, 0
        for whole in separator.split(text):
            for piece in map(str.strip, [whole] if len(whole) <= LONGEST_QUOTE else whole.split("\n")):
                if 0 < len(piece) <= LONGEST_QUOTE:
                    start = text.index(piece, position)
                    first = line + text.count("\n", position, start)
                    line, position = first + piece.count("\n"), start + len(piece)
                    yield ir.Site(self.path, first, line), piece


def _runs(lines: list[str], section: range, continuations: set[int]) -> Iterator[range]:
    """The stretches of lines that a sentence may be wrapped over. Most are a single line."""
    starts = (
        index
        for index in section
        if index not in continuations
        or _CLOSED_LINE.search(lines[index - 1][-10:])
        or any(_OWN_LINE.match(line) for line in lines[index - 1 : index + 1])
    )
    return (range(start, stop) for start, stop in pairwise([*starts, section.stop]))
