"""A paper as it has been read: what the rest of ReproCheck sees of a PDF."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from reprocheck.paper.layout.printed import Printed
from reprocheck.records import Box, NotChecked, Quote

# A raised number after a digit is an exponent, and stays. So does the star of 3 ∗ 10⁻⁶.
_NOTE_MARKS = re.compile(r"(?<![\d⁻⁰¹²³⁴-⁹])(?!(?<=\d )∗ ?10)[⁰¹²³⁴-⁹∗†‡]+")


class SectionRole(StrEnum):
    """What a section is for, whatever its heading calls it."""

    FRONT = "front"
    ABSTRACT = "abstract"
    INTRODUCTION = "introduction"
    RELATED_WORK = "related-work"
    METHODS = "methods"
    RESULTS = "results"
    CONCLUSION = "conclusion"
    AVAILABILITY = "availability"
    ACKNOWLEDGEMENTS = "acknowledgements"
    REFERENCES = "references"
    APPENDIX = "appendix"
    OTHER = "other"


@dataclass(frozen=True)
class Section:
    """A section or subsection. The text before the first heading is a section with no title."""

    title: str
    page: int
    role: SectionRole


@dataclass(frozen=True)
class Anchor:
    """The words on either side of a footnote's mark, as far as they are not another footnote's."""

    before: str
    after: str

    def __str__(self) -> str:
        return self.before + self.after


@dataclass(frozen=True)
class Sentence:
    """A sentence as printed. One that is too long to quote is cut between clauses into several."""

    text: str
    boxes: tuple[Box, ...]
    section: Section
    links: tuple[str, ...] = ()
    anchor: Anchor | None = None
    """For a footnote, the place in the text or title that calls it."""
    previous: str = ""
    """The sentence before it in its paragraph."""

    @property
    def page(self) -> int:
        """The page on which it starts."""
        return self.boxes[0].page

    @property
    def is_own(self) -> bool:
        """Whether the authors speak of their own work here."""
        return self.section.role not in (SectionRole.REFERENCES, SectionRole.RELATED_WORK)

    @cached_property
    def quote(self) -> Quote:
        return Quote(page=self.page, text=self.text, boxes=self.boxes)

    @cached_property
    def plain(self) -> str:
        """The text to match cues against, never to quote."""
        return plain(self.text)


@dataclass(frozen=True)
class Cell:
    """A cell of a table, with the label of its row and the headings above it, outermost first."""

    text: str
    box: Box
    table: str
    caption: str
    row: str
    columns: tuple[str, ...]
    row_labels: tuple[str, ...] = ()
    """The parts of `row`, where several columns label it."""
    groups: tuple[str, ...] = ()
    """What labels its row together with others: a sub-table's title, a section row, a label beside several rows."""

    @property
    def labels(self) -> tuple[str, ...]:
        """All that tells it from the other cells of its table, with the row first."""
        return tuple(filter(None, (*(self.row_labels or (self.row,)), *self.groups, *self.columns)))

    @property
    def quote(self) -> Quote:
        return Quote(page=self.box.page, text=self.text, boxes=(self.box,))


@dataclass(frozen=True)
class Document:
    title: str | None
    title_quote: Quote | None
    doi: str | None
    arxiv: str | None
    code_urls: tuple[str, ...]
    """Links to code, the paper's own first. The first is somebody else's when `own_code_url` is None."""
    own_code_url: str | None
    """The link that the authors give as their own: a repository where there is one, else a project page."""
    method_names: tuple[str, ...]
    """The short names that the paper gives its own method, best first."""
    dataset_names: tuple[str, ...]
    sections: tuple[Section, ...]
    sentences: tuple[Sentence, ...]
    cells: tuple[Cell, ...]
    printed: Printed
    not_checked: tuple[NotChecked, ...]
    unread_tables: tuple[NotChecked, ...] = ()
    """The tables that have a caption, and of which no cell could be read."""

    def datasets_in(self, text: str) -> tuple[str, ...]:
        """The datasets that a text names, in its order."""
        spellings = self._spellings
        found = self._dataset_pattern.findall(text) if spellings else []
        return tuple(dict.fromkeys(spellings[letters(name)] for name in found if letters(name) in spellings))

    def names_own_method(self, text: str) -> bool:
        return bool(self.method_names and self._method_pattern.search(text))

    @cached_property
    def _method_pattern(self) -> re.Pattern[str]:
        return re.compile(rf"(?<![A-Za-z])(?:{'|'.join(map(re.escape, self.method_names))})(?![a-z])")

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {letters(name): name for name in self.dataset_names}

    @cached_property
    def _dataset_pattern(self) -> re.Pattern[str]:
        """Case tells a short name from a word, and does not matter in a long one."""
        names = sorted(self.dataset_names, key=len, reverse=True)
        choices = (re.escape(name) if len(name) < 5 else f"(?i:{re.escape(name)})" for name in names)
        return re.compile(rf"(?<![\w-])(?:{'|'.join(choices)})(?!\w)")


def plain(text: str) -> str:
    """The text without footnote marks, and with one kind of apostrophe."""
    return _NOTE_MARKS.sub("", text).replace("’", "'")


def letters(text: str) -> str:
    """What is left to compare when case, spacing and punctuation are set aside."""
    return re.sub(r"[\W_]", "", text).lower()
