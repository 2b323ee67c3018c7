"""Finds what the authors' own experiments needed code for: the models, the ablations and the metrics."""

import re
from collections.abc import Iterator
from itertools import chain

from reprocheck.cues import Cues
from reprocheck.paper.claims.axes import without_asides
from reprocheck.paper.claims.candidate import Candidate
from reprocheck.paper.layout.document import Cell, Document, Sentence, letters

ABLATION = "ablation variants"

_CUES = Cues("paper/components")


def find_variants(document: Document) -> Iterator[Candidate]:
    """One claim for each, which quotes a sentence where there is one."""
    sentences = [sentence for sentence in document.sentences if sentence.is_own]
    cells = list(_own_cells(document))
    found: dict[str, Candidate] = {}
    for key, name, source in chain(_said(sentences), _tabled(cells, document)):
        if key not in found:
            found[key] = Candidate(_caption(source, sentences) or source, "experiment", (name,))
    yield from found.values()


def _own_cells(document: Document) -> Iterator[Cell]:
    """Where a table has rows of the authors' own, the other rows are rivals, whatever stands above them."""
    labels = {label for cell in document.cells for label in (cell.row, *cell.labels)}
    ours = {label for label in labels if document.names_own_method(label) or _CUES.has("our_label", label)}
    with_own_rows = {cell.caption for cell in document.cells if cell.row in ours}
    for cell in document.cells:
        deciding = (cell.row,) if cell.caption in with_own_rows else cell.labels
        if re.search(r"\d\.\d", cell.text) and (not ours.isdisjoint(deciding) or _is_ablated(cell)):
            yield cell


def _is_ablated(cell: Cell) -> bool:
    return _CUES.has("without", cell.row) and _CUES.has("ablation_caption", cell.caption)


def _said(sentences: list[Sentence]) -> Iterator[tuple[str, str, Sentence | Cell]]:
    for sentence in sentences:
        text = sentence.plain
        if _CUES.has("builds_variants", text):
            yield ABLATION, ABLATION, sentence
        if _CUES.has("builds_on", text) and _CUES.has("model_role", text) and not _CUES.has("not_ours", text):
            yield from ((key, name, sentence) for key, name in _named("architectures", text))


def _tabled(cells: list[Cell], document: Document) -> Iterator[tuple[str, str, Sentence | Cell]]:
    first_cells = {label: cell for cell in reversed(cells) for label in cell.labels}
    for label, cell in reversed(first_cells.items()):
        # A section row may describe the rivals that stand beside the authors' row.
        is_rival = label in cell.groups and len(label.split()) > 3
        names = () if is_rival else (*_named("architectures", label), *_named("metrics", label))
        yield from ((key, name, cell) for key, name in names if name not in document.method_names)
        if label == cell.row and _is_ablated(cell):
            yield label, without_asides(label), cell


def _named(table: str, text: str) -> Iterator[tuple[str, str]]:
    if _CUES.has(table, text):
        matches = ((row, _CUES.pattern(table, row).search(text)) for row in _CUES.rows(table))
        yield from ((row, found[0]) for row, found in matches if found)


def _caption(source: Sentence | Cell, sentences: list[Sentence]) -> Sentence | None:
    """A cell alone would be quoted as a bare number."""
    if isinstance(source, Sentence):
        return None
    opening = letters(source.caption)[:30]
    return next((s for s in sentences if s.page == source.box.page and letters(s.text)[:30] == opening), None)
