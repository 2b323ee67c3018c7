"""Makes a claim of each cell of a table of settings."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from reprocheck.cues import Cues
from reprocheck.paper.claims import readings
from reprocheck.paper.claims.candidate import Candidate
from reprocheck.paper.claims.named_values import key_of
from reprocheck.paper.claims.numbers import NUMBER, values_in
from reprocheck.paper.claims.subjects import Subject, subject_in
from reprocheck.paper.layout.document import Cell, Document
from reprocheck.records import Qualifier

_SETTINGS = readings.CUES
_CUES = Cues("paper/settings")
_RESULTS = Cues("paper/results")
_CITED = re.compile(r"\bet al\b")
_LABELLED = re.compile(rf"([A-Za-z][\w -]{{1,30}}): ?({NUMBER})|({NUMBER}) \(([A-Za-z][\w -]{{1,30}})\)")


def find_tabled_hyperparameters(document: Document) -> Iterator[Candidate]:
    for _, table in groupby(document.cells, key=lambda cell: cell.caption):
        yield from _in_table(list(table), document)


def _in_table(cells: list[Cell], document: Document) -> Iterator[Candidate]:
    headings = {heading for cell in cells for heading in cell.columns}
    for cell in cells:
        key, others = _setting_and_labels(cell, headings)
        if not key:
            yield from (Candidate(cell, found.key, tuple(found.values)) for found in readings.readings(cell.text))
            continue
        telling = (label for label in others if not _SETTINGS.is_all_of("setting_label", label))
        named = [subject_in(label, document, is_label=True) for label in telling]
        captioned = subject_in(cell.caption, document)
        datasets = tuple(name for subject in named for name in subject.datasets)
        variant = tuple(label for subject in named for label in subject.variant)
        stage = next((subject.stage for subject in named if subject.stage), None)
        subject = Subject(datasets, variant, stage).within(captioned._replace(variant=(), excepted=()))
        is_varied = _CUES.has("not_settings_caption", cell.caption) and not is_of_settings(cell.caption)
        for values, part in _values(cell, key):
            is_set = is_varied or len(values) > 1 or _SETTINGS.has("searched", " ".join(cell.columns))
            qualifier = Qualifier.BASELINE if _CITED.search(cell.row) else Qualifier.SEARCHED if is_set else None
            yield Candidate(cell, key, values, (*subject.labels, *part), qualifier)


def _values(cell: Cell, key: str) -> Iterator[tuple[tuple[float | str, ...], tuple[str, ...]]]:
    """Each with the part that it is for, as in "backbone: 1e-5, head: 1e-4"."""
    if key == "optimizer":
        names = tuple(_SETTINGS.labels("optimisers", cell.text))
        yield from [(names, ())] if names else []
        return
    labelled = [(found[2] or found[3], (found[1] or found[4],)) for found in _LABELLED.finditer(cell.text)]
    for printed, part in labelled if len(labelled) > 1 else [(cell.text, ())]:
        values = [value / 100 if "%" in printed else value for value in values_in(printed)]
        if readings.is_known(key):
            values = [value for value in dict.fromkeys(values) if readings.is_plausible(key, value)]
        if values and (readings.is_known(key) or not re.search("[A-Za-z]{3}", printed)):
            yield tuple(values), part


def is_of_settings(caption: str) -> bool:
    opening = caption[:120]
    return _CUES.has("settings_caption", opening) and not _CUES.has("not_settings_caption", opening)


def _setting_and_labels(cell: Cell, headings: set[str]) -> tuple[str | None, list[str]]:
    """The setting that a cell gives, and the other labels, which say what it is for."""
    is_listed, row = is_of_settings(cell.caption), (cell.row_labels or (cell.row,))[-1]
    named = next(filter(_setting_named, (*cell.row_labels, cell.row, *cell.columns[-1:])), None)
    # A row of results that is called LR is logistic regression.
    is_result = (named == "LR" and named not in cell.columns) or _RESULTS.has("metrics", " ".join(cell.labels))
    if named and (is_listed or not is_result):
        return _setting_named(named), [label for label in cell.labels if label != named]
    if is_listed and row and "=" not in cell.text and not any(map(_setting_named, headings)):
        return key_of(row), [label for label in cell.labels if label != row]
    return None, []


def setting_of(cell: Cell) -> str | None:
    """The setting that a cell's row or column is named for. A row such as "without dropout" names a result."""
    return next(filter(None, map(_setting_named, (cell.row, *cell.columns[-1:]))), None)


@lru_cache(maxsize=1 << 10)
def _setting_named(label: str) -> str | None:
    if re.fullmatch(r"(?i)optimi[sz]er", label):
        return "optimizer"
    words = label.replace("_", " ")
    bare = re.sub(
        r"(?i)\(.*\)|\b(?:initial|base|peak|train(?:ing)?|rate|ratio|prob\w*)\b(?<!learning rate)|[^\x00-\x7f]",
        "",
        words,
    )
    keys = (key for key in _SETTINGS.labels("in_papers", words) if not _SETTINGS.is_all_of("of_optimiser", key))
    return next((key for key in keys if _SETTINGS.pattern("in_papers", key).fullmatch(bare.strip())), None)
