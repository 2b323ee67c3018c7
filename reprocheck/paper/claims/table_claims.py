"""Makes a claim of each cell of a table of results."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from reprocheck.cues import Cues
from reprocheck.paper.claims import readings
from reprocheck.paper.claims.candidate import Candidate
from reprocheck.paper.claims.tabled_settings import setting_of
from reprocheck.paper.layout.document import Cell, Document
from reprocheck.records import Qualifier

_CUES = Cues("paper/results")
_SETTINGS = readings.CUES
_SCORE = re.compile(r"[-−]?\d+\.\d+(?![\d.kKM]|e)|\d+(?= ?%)")


def find_tabled_results(document: Document) -> Iterator[Candidate]:
    for _, table in groupby(document.cells, key=lambda cell: cell.caption):
        scored = [(cell, float(score[0].replace("−", "-"))) for cell in table if (score := _score(cell))]
        names_ours = any(_is_ours(cell, document) for cell, _ in scored)
        for cell, value in scored:
            qualifier = Qualifier.BASELINE if names_ours and not _is_ours(cell, document) else None
            labels = (cell.row, *cell.columns)
            captioned = () if document.datasets_in(" ".join(labels)) else document.datasets_in(cell.caption)
            scope = tuple(filter(None, (*labels, *(captioned if len(captioned) == 1 else ()))))
            yield Candidate(cell, _metric(cell), (value,), scope, qualifier)


def baseline_names(document: Document) -> set[str]:
    """The methods that the tables compare with, where their names cannot be mistaken for words."""
    rows = (found.scope[0] for found in find_tabled_results(document) if found.qualifier and found.scope)
    names = {name[0] for row in rows if (name := re.match(r"[A-Z]\w*[A-Z][\w&+-]*", row))}
    return {name for name in names - {*document.dataset_names} if not _SETTINGS.has("optimisers", name)}


def _score(cell: Cell) -> re.Match[str] | None:
    labels = " ".join(cell.columns[-1:])
    if _CUES.has("not_a_result_column", labels) or setting_of(cell):
        return None
    is_labelled = _CUES.has("metrics", f"{cell.row} {' '.join(cell.columns)}")
    is_results = _CUES.has("results_caption", cell.caption) and not _CUES.has("other_caption", cell.caption[:70])
    return _SCORE.match(cell.text) if is_labelled or is_results else None


def _metric(cell: Cell) -> str | None:
    for label in (*reversed(cell.columns), cell.row):
        if metric := _CUES.label("metrics", label) or _CUES.label("short_metrics", label):
            return metric
    return _captioned_metric(cell.caption)


@lru_cache(maxsize=1 << 6)
def _captioned_metric(caption: str) -> str | None:
    """A caption's metric counts only if it names one alone."""
    captioned = list(_CUES.labels("metrics", caption))
    specific = [metric for metric in captioned if metric != "error"] or captioned
    return specific[0] if len(specific) == 1 else None


def _is_ours(cell: Cell, document: Document) -> bool:
    labels = " ".join((cell.row, *cell.columns))
    return document.names_own_method(labels) or _CUES.has("our_row", labels)
