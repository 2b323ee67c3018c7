"""Reads a supplement as a document of its own, which speaks of the paper's methods and datasets."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from reprocheck.paper.layout.document import Cell, Document, Section, SectionRole, Sentence
from reprocheck.paper.reader import read_pdf
from reprocheck.records import NotChecked, Quote


@dataclass(frozen=True, kw_only=True)
class _SupplementSentence(Sentence):
    supplement: int

    @cached_property
    def quote(self) -> Quote:
        return super().quote.model_copy(update={"supplement": self.supplement})


@dataclass(frozen=True, kw_only=True)
class _SupplementCell(Cell):
    supplement: int

    @property
    def quote(self) -> Quote:
        return super().quote.model_copy(update={"supplement": self.supplement})


def read_supplement(path: Path, number: int, paper: Document | None = None) -> Document:
    """Its quotes, tables and gaps carry its `number`. Raises `InputError` when nothing of it can be read."""
    own = read_pdf(path)
    known = paper or own
    suffix = f" of supplement {number}"
    return replace(
        own,
        method_names=tuple(dict.fromkeys((*known.method_names, *own.method_names))),
        dataset_names=tuple(dict.fromkeys((*known.dataset_names, *own.dataset_names))),
        sections=tuple(map(_as_appendix, own.sections)),
        sentences=tuple(
            _SupplementSentence(**_parts(sentence, section=_as_appendix(sentence.section)), supplement=number)
            for sentence in (*_mistaken_for_title(own), *own.sentences)
        ),
        cells=tuple(_SupplementCell(**_parts(c, table=c.table + suffix), supplement=number) for c in own.cells),
        not_checked=tuple(_renamed(gap, suffix) for gap in own.not_checked),
        unread_tables=tuple(_renamed(gap, suffix) for gap in own.unread_tables),
    )


def _mistaken_for_title(document: Document) -> list[Sentence]:
    """In a supplement with no title, a short paragraph is taken for one."""
    title = document.title_quote
    return [Sentence(title.text, title.boxes, document.sections[0])] if title and title.text.endswith(".") else []


def _as_appendix(section: Section) -> Section:
    """What comes before a supplement's first heading is no summary of the paper."""
    return replace(section, role=SectionRole.APPENDIX) if section.role is SectionRole.FRONT else section


def _renamed(gap: NotChecked, suffix: str) -> NotChecked:
    return NotChecked(what=gap.what.removesuffix(" of the paper") + suffix, reason=gap.reason)


def _parts(passage: Sentence | Cell, **changes: object) -> dict[str, Any]:
    return {field.name: getattr(passage, field.name) for field in fields(passage)} | changes
