"""Checks a quote against the words on the page, without relying on how they were cut into sentences."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from operator import itemgetter

from reprocheck.cues import Cues
from reprocheck.paper.layout.blocks import NOTE_MARK
from reprocheck.paper.layout.lines import Line, PrintedWord
from reprocheck.paper.layout.page import Rotation
from reprocheck.records import LONGEST_QUOTE, Box, Quote

_CUES = Cues("paper/layout")
# What mending a broken line may add or take away. A minus sign counts, so a hyphen before a digit stays.
_MENDED = re.compile(r"[\s_]|-(?!\s*\d)")
_BASELINE = itemgetter(0)

_Entry = tuple[float, int, PrintedWord]
"""A word, after its baseline and its place in the order of drawing."""


class Printed:
    def __init__(self, lines: Iterable[Line], sideways: Iterable[tuple[Rotation, Line]] = ()) -> None:
        self._pages: dict[int, dict[Rotation | None, list[_Entry]]] = defaultdict(dict)
        for rotation, line in (*((None, line) for line in lines), *sideways):
            entries = self._pages[line.page].setdefault(rotation, [])
            entries += [(word.baseline, order, word) for order, word in enumerate(line.words, len(entries))]
        for page in self._pages.values():
            for entries in page.values():
                entries.sort()

    def has(self, quote: Quote) -> bool:
        """Whether the quote's boxes begin on its page, and hold its text."""
        if not quote.boxes or quote.boxes[0].page != quote.page:
            return False
        return any(self._shows(quote, rotation) for rotation in self._pages.get(quote.boxes[0].page, ()))

    def _shows(self, quote: Quote, rotation: Rotation | None) -> bool:
        wanted = _MENDED.sub("", quote.text)
        is_cut = len(quote.text) == LONGEST_QUOTE
        words = [word.text for box in quote.boxes for word in self._words_in(box, rotation)]
        for lead in (NOTE_MARK, _CUES.pattern("run_in_abstract")):
            # A footnote is quoted without its mark, and an abstract without its heading.
            if words and not lead.match(quote.text) and (found := lead.match(words[0])):
                words[0] = words[0][found.end() :]
        shown = _MENDED.sub("", " ".join(words))
        return bool(wanted) and (shown == wanted or (is_cut and shown.startswith(wanted)))

    def _words_in(self, box: Box, rotation: Rotation | None) -> list[PrintedWord]:
        box = rotation.box(box) if rotation else box
        entries = self._pages.get(box.page, {}).get(rotation, [])
        level = entries[bisect_right(entries, box.top, key=_BASELINE) : bisect_left(entries, box.bottom, key=_BASELINE)]
        inside = (entry[1:] for entry in level if box.left - 0.1 <= entry[2].left and entry[2].right <= box.right + 0.1)
        return [word for _, word in sorted(inside)]
