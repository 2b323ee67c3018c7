"""Makes a claim of each cell of a table of settings."""

import re
from collections.abc import Iterator
from functools import lru_cache

from reprocheck.paper.claims import readings
from reprocheck.paper.claims.candidate import Candidate
from reprocheck.paper.claims.numbers import values_in
from reprocheck.paper.layout.document import Cell, Document
from reprocheck.records import Qualifier

_SETTINGS = readings.CUES


def find_tabled_hyperparameters(document: Document) -> Iterator[Candidate]:
    for cell in document.cells:
        scope = document.datasets_in(" ".join((cell.row, *cell.columns)))
        if key := setting_of(cell):
            values = tuple(value for value in values_in(cell.text) if readings.is_plausible(key, value))
            is_set = len(values) > 1 or _SETTINGS.has("searched", " ".join(cell.columns))
            # Any other label, such as a model's name, says that the value is for one experiment of several.
            others = (label for label in (cell.row, *cell.columns) if not _SETTINGS.has("setting_label", label))
            if values:
                yield Candidate(cell, key, values, tuple(filter(None, others)), Qualifier.SEARCHED if is_set else None)
        elif _SETTINGS.has("setting_label", cell.row) and (names := tuple(_SETTINGS.labels("optimisers", cell.text))):
            yield Candidate(cell, "optimizer", names, scope)
        else:
            yield from (Candidate(cell, key, tuple(found), scope) for key, found, _ in readings.readings(cell.text))


def setting_of(cell: Cell) -> str | None:
    """The setting that a cell's row or column is named for. A row such as "without dropout" names a result."""
    return next(filter(None, map(_setting_named, (cell.row, *cell.columns[-1:]))), None)


@lru_cache(maxsize=1 << 10)
def _setting_named(label: str) -> str | None:
    bare = re.sub(r"(?i)\(.*\)|\b(?:initial|base|rate|ratio|prob\w*)\b(?<!learning rate)|[^\x00-\x7f]", "", label)
    keys = _SETTINGS.labels("in_papers", label)
    return next((key for key in keys if _SETTINGS.pattern("in_papers", key).fullmatch(bare.strip())), None)
