"""Finds what the authors' own experiments needed code for: models, tasks, metrics, ablations and baselines."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import TypeAlias

from reprocheck.cues import Cues
from reprocheck.paper.claims.axes import Axis, axes_of, without_asides
from reprocheck.paper.claims.candidate import Candidate
from reprocheck.paper.claims.vocabulary import ABLATION, REIMPLEMENTED
from reprocheck.paper.layout.document import Cell, Document, SectionRole, Sentence, letters

# A key that tells repeats apart, the name as printed, and where it is.
_Named: TypeAlias = tuple[str, str, Sentence | Cell]

_CUES = Cues("paper/components")
_RESULTS = Cues("paper/results")
_EXPERIMENTAL = (SectionRole.RESULTS, SectionRole.APPENDIX, SectionRole.OTHER)
_DECIMAL = re.compile(r"\d\.\d")
_REMOVED = re.compile(r"\b[wW]/[oO][ -]([A-Z][\w]*(?: [A-Z][a-z]+)?|[a-z]{4,})")
_METHOD = re.compile(r"[A-Z][A-Za-z\d]{2,}(?:-[A-Z\d][A-Za-z\d]*)?")
_MOST_ABLATIONS = 8


def find_variants(document: Document) -> Iterator[Candidate]:
    """One claim for each, which quotes a sentence where there is one."""
    sentences = [sentence for sentence in document.sentences if sentence.is_own]
    cells = list(_own_cells(document))
    found: dict[str, Candidate] = {}
    for key, name, source in chain(_said(sentences), _tabled(cells, document), _ablations(sentences, document)):
        if key not in found:
            found[key] = Candidate(_sentence_for(name, source, sentences) or source, "experiment", (name,))
    yield from found.values()
    yield from _reimplemented(sentences, document)


def _own_cells(document: Document) -> Iterator[Cell]:
    """The scores of the authors' method: in its rows or, in a table with no such row, under its headings."""
    labels = {label for cell in document.cells for label in (cell.row, *cell.labels)}
    ours = {label for label in labels if _is_ours(label, document)}
    with_own_rows = {cell.caption for cell in document.cells if cell.row in ours}
    for cell in document.cells:
        deciding = (cell.row,) if cell.caption in with_own_rows else cell.labels
        if _DECIMAL.search(cell.text) and not ours.isdisjoint(deciding):
            yield cell


def _is_ours(label: str, document: Document) -> bool:
    return document.names_own_method(label) or _CUES.has("our_label", label)


def _said(sentences: list[Sentence]) -> Iterator[_Named]:
    """The models that the prose builds on, and the tasks that it names under their own heading."""
    for sentence in sentences:
        text = sentence.plain
        named: list[tuple[str, str]] = []
        if _CUES.has("builds_on", text) and _CUES.has("model_role", text):
            named += _named("architectures", text)
        headed = dict(_named("tasks", sentence.section.title)) if sentence.section.role in _EXPERIMENTAL else {}
        if headed and _CUES.has("we", text):
            named += ((key, name) for key, name in _named("tasks", text) if key in headed)
        if named and not _CUES.has("not_ours", text):
            yield from ((key, name, sentence) for key, name in named)


def _tabled(cells: list[Cell], document: Document) -> Iterator[_Named]:
    first_cells = {label: cell for cell in reversed(cells) for label in cell.labels}
    for label, cell in reversed(first_cells.items()):
        # A section row may describe the rivals that stand beside the authors' row.
        is_rival = label in cell.groups and len(label.split()) > 3
        names = () if is_rival else (*_named("architectures", label), *_named("metrics", label))
        yield from ((key, name, cell) for key, name in names if name not in document.method_names)
    for caption, cell in {cell.caption: cell for cell in cells}.items():
        yield from ((key, name, cell) for key, name in _named("tasks", caption[:100]))


def _ablations(sentences: list[Sentence], document: Document) -> list[_Named]:
    """The variants that lack a named part: from the tables, or else the prose. Failing both, that there are some."""
    cells = (cell for cell in document.cells if _DECIMAL.search(cell.text) and _is_ablated(cell, document))
    rows: list[tuple[str, Sentence | Cell]] = [(without_asides(cell.row), cell) for cell in cells]
    prose = [s for s in sentences if s.section.role in _EXPERIMENTAL and not _CUES.has("earlier_work", s.plain)]
    named = rows or [
        (found[0], s) for s in prose if not _DECIMAL.search(s.plain) for found in _REMOVED.finditer(s.plain)
    ]
    distinct: dict[str, _Named] = {}
    for name, source in named:
        if part := letters(_CUES.pattern("without").split(name)[-1]):
            distinct.setdefault(part, (f"without {part}", name, source))
    unnamed: Iterator[_Named] = ((ABLATION, ABLATION, sentence) for sentence in sentences if _removes_parts(sentence))
    return list(distinct.values())[:_MOST_ABLATIONS] or list(unnamed)[:1]


def _is_ablated(cell: Cell, document: Document) -> bool:
    """Whether its row is the authors' method without a part. "Rival w/o X" counts only in a table of ablations."""
    if not (found := _CUES.pattern("without").search(cell.row)):
        return False
    is_theirs = cell.row.lower().startswith("w/o") or _is_ours(cell.row[: found.start()], document)
    return is_theirs or _CUES.has("ablation_caption", cell.caption)


def _removes_parts(sentence: Sentence) -> bool:
    """Whether it describes variants that lack a part. One that only sweeps a number needs no code of its own."""
    text = sentence.plain
    is_of_ablation = _CUES.has("ablation", f"{sentence.section.title} {text}")
    is_said = _CUES.has("builds_variants", text) or (is_of_ablation and _CUES.has("removes_parts", text))
    return is_said and sentence.section.role in (*_EXPERIMENTAL, SectionRole.METHODS)


def _reimplemented(sentences: list[Sentence], document: Document) -> Iterator[Candidate]:
    """The baselines that the authors say they wrote: those that a row marks so, that they name, or all."""
    saying = [s for s in sentences if _CUES.has("reimplements", s.plain) and not _CUES.has("borrows_code", s.plain)]
    rows = dict.fromkeys(cell.row for cell in document.cells) if saying else ()
    marked = (
        _CUES.pattern("marked_as_rerun").sub("", row).strip() for row in rows if _CUES.has("marked_as_rerun", row)
    )
    if names := [name for name in dict.fromkeys(map(without_asides, marked)) if _METHOD.fullmatch(name)]:
        yield Candidate(saying[0], "experiment", (REIMPLEMENTED, *names))
        return
    axes = axes_of([cell for cell in document.cells if _DECIMAL.search(cell.text)] if saying else [])
    rivals = list(dict.fromkeys(name for axis in axes for name in _rivals_on(axis, document)))
    for sentence in (sentence for sentence in saying if not _CUES.has("borrows_results", sentence.plain)):
        named = [name for name in rivals if re.search(rf"\b{re.escape(name)}\b", sentence.plain)]
        if names := named or (rivals if _CUES.has("all_baselines", sentence.plain) else []):
            yield Candidate(sentence, "experiment", (REIMPLEMENTED, *names))
            return


def _rivals_on(axis: Axis, document: Document) -> list[str]:
    """The names that are listed with the authors' method."""
    others = [label for label in axis.labels if not _is_ours(label, document)]
    names = (label for label in others if _METHOD.fullmatch(label) and not document.datasets_in(label))
    methods = [name for name in names if not (_RESULTS.has("metrics", name) or _CUES.is_all_of("not_a_method", name))]
    return methods if len(others) < len(axis.labels) else []


def _named(table: str, text: str) -> Iterator[tuple[str, str]]:
    if _CUES.has(table, text):
        matches = ((row, _CUES.pattern(table, row).search(text)) for row in _CUES.rows(table))
        yield from ((row, found[0]) for row, found in matches if found)


def _sentence_for(name: str, source: Sentence | Cell, sentences: list[Sentence]) -> Sentence | None:
    """A cell's caption, or else a sentence on its page with the name. Alone it would be quoted as a bare number."""
    if isinstance(source, Sentence):
        return None
    opening, on_page = letters(source.caption)[:30], [s for s in sentences if s.page == source.box.page]
    captions = (sentence for sentence in on_page if _begins_alike(sentence.text, opening))
    return next(chain(captions, (sentence for sentence in on_page if name in sentence.plain)), None)


def _begins_alike(sentence: str, opening: str) -> bool:
    """A caption's first sentence may be short, but must be more than "Table 2"."""
    first = letters(sentence)[:30]
    return len(first) > 10 and opening.startswith(first)
