"""Makes a claim of each cell of a table of results."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby

from reprocheck.cues import Cues
from reprocheck.paper.claims import readings
from reprocheck.paper.claims.candidate import Candidate
from reprocheck.paper.claims.tabled_settings import setting_of
from reprocheck.paper.layout.document import Cell, Document
from reprocheck.records import Qualifier

_CUES = Cues("paper/tables")
_RESULTS = Cues("paper/results")
_SCORE = re.compile(
    r"[∗*†]?(?P<digits>(?:[-+] ?)?(?:\d{1,3}(?:,\d{3})+|\d+|(?=\.\d))(?:\.\d+)?)"
    r"(?:[eE](?P<power>[-+]?\d\d?)| ?[×·x] ?10(?P<raised>⁻?[⁰¹²³⁴-⁹]{1,2}))?"
    r"(?![\d.,kKMBG]|-\d| ?[×x] ?\d)"
)
_PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")


def find_tabled_results(document: Document) -> Iterator[Candidate]:
    for caption, cells in groupby(document.cells, key=lambda cell: cell.caption):
        yield from _Table(caption, list(cells), document).results()


def baseline_names(results: Iterable[Candidate], document: Document) -> set[str]:
    """The methods that the tables compare with, where their names cannot be mistaken for words."""
    rows = (found.scope[0] for found in results if found.qualifier and found.scope)
    names = {name[0] for row in rows if (name := re.match(r"[A-Z]\w*[A-Z][\w&+-]*", row))}
    return {name for name in names - {*document.dataset_names} if not readings.CUES.has("optimisers", name)}


class _Table:
    def __init__(self, caption: str, cells: Sequence[Cell], document: Document) -> None:
        self._caption = caption
        self._cells = cells
        self._document = document

    def results(self) -> Iterator[Candidate]:
        for cell in self._cells:
            if (value := _score(cell.text)) is not None and self._is_result(cell):
                qualifier = Qualifier.BASELINE if self._is_baseline(cell) else None
                yield Candidate(cell, self._metric(cell), (value,), self._scope(cell), qualifier)

    @cached_property
    def _labels(self) -> set[str]:
        return {label for cell in self._cells for label in cell.labels}

    @cached_property
    def _our_labels(self) -> set[str]:
        return set(filter(self._is_ours, self._labels))

    def _is_baseline(self, cell: Cell) -> bool:
        """Where the table names the authors' method, all else but its variants; elsewhere, a row with a citation."""
        if not self._our_labels:
            return _CUES.has("cited", cell.row) and not self._is_dataset(cell.row)
        return self._our_labels.isdisjoint(cell.labels) and not _CUES.has("our_variant", cell.row)

    def _is_ours(self, label: str) -> bool:
        return self._document.names_own_method(label) or _CUES.has("our_label", label)

    def _is_dataset(self, label: str) -> bool:
        return bool(self._document.datasets_in(label))

    def _is_result(self, cell: Cell) -> bool:
        is_label = not cell.row and cell.text in self._labels
        if is_label or not (cell.columns or _metric_in(cell.row)):
            return False
        if any(map(_names_no_result, (*cell.columns[-1:], cell.row))):
            return False
        # Under "AUC", a row called "LR" is a method and no learning rate.
        if any(map(_metric_in, cell.columns[-1:])):
            return True
        is_beside_metrics = "." in cell.text and not self._metric_columns.isdisjoint(cell.columns[-1:])
        return not setting_of(cell) and (self._is_of_results or is_beside_metrics or any(map(_metric_in, cell.labels)))

    @cached_property
    def _is_of_results(self) -> bool:
        """By its caption's first words. If they do not tell, by labels that name metrics or the authors' method."""
        title = re.split(r"(?<=[a-z)]{3})\. ", self._caption[7:200])[0]
        other = _CUES.pattern("other_caption").search(title)
        said = [_CUES.pattern("results_caption").search(title), _RESULTS.pattern("metrics").search(title)]
        if not other and not any(said) and _CUES.has("design_caption", title):
            return False
        if other:
            return any(found and found.start() < other.start() for found in said) and self._has_decimals
        if any(said) or _CUES.has("results_caption", self._caption) or _RESULTS.has("metrics", self._caption):
            return True
        return self._has_decimals or any(_metric_in(label) or self._is_ours(label) for label in self._labels)

    @cached_property
    def _has_decimals(self) -> bool:
        numbers = [cell.text for cell in self._cells if _score(cell.text) is not None]
        return 2 * sum("." in text or "%" in text for text in numbers) > len(numbers)

    def _metric(self, cell: Cell) -> str | None:
        """A known metric by its key, and any other as it is printed."""
        labels = (*reversed(cell.columns), *(label for label in cell.labels if label in self._metric_rows))
        if known := next(filter(None, (_metric_in(label) or self._initials.get(label) for label in labels)), None):
            return known
        marked = self._metric_rows | self._metric_columns
        printed = next((label for label in labels if label in marked or _CUES.has("direction", label)), None)
        if not printed and self._captioned_metric:
            return self._captioned_metric
        printed = printed or next((label for label in reversed(cell.columns) if label not in self._names), None)
        return (_CUES.pattern("direction").sub("", printed).strip().lower() or None) if printed else None

    @cached_property
    def _metric_columns(self) -> set[str]:
        return self._metrics_among({cell.columns[-1] for cell in self._cells if cell.columns})

    @cached_property
    def _metric_rows(self) -> set[str]:
        rows = {cell.row_labels[-1] for cell in self._cells if cell.row_labels}
        groups = {cell.groups[-1] for cell in self._cells if cell.groups}
        return set() if self._metric_columns else self._metrics_among(rows) | self._metrics_among(groups)

    def _metrics_among(self, alike: set[str]) -> set[str]:
        """Labels of one kind are all metrics if enough are known ones. A lone "MAE [3]" among methods is a method."""
        known = [label for label in alike if _metric_in(label) and not _CUES.has("cited", label)]
        return alike if 4 * len(known) >= len(alike) and not alike & self._our_labels else set()

    @cached_property
    def _initials(self) -> dict[str, str]:
        """P and R are precision and recall only where a table has both."""
        found = {label: metric for label in self._labels if (metric := _CUES.label("initials", label))}
        return found if len(set(found.values())) > 1 else {}

    @cached_property
    def _names(self) -> set[str]:
        """The headings that are no metrics: numbers, and all on a level with a dataset or the authors' method."""
        levels: defaultdict[int, set[str]] = defaultdict(set)
        for columns in {cell.columns for cell in self._cells}:
            for level, heading in enumerate(reversed(columns)):
                levels[level].add(heading)
        named = (alike for alike in levels.values() if alike & self._our_labels or any(map(self._is_dataset, alike)))
        return {label for label in self._labels if not any(map(str.isalpha, label))}.union(*named)

    @cached_property
    def _captioned_metric(self) -> str | None:
        """The metric that the caption names, if it names only one."""
        captioned = [*_RESULTS.labels("metrics", self._caption)] or [*_RESULTS.labels("short_metrics", self._caption)]
        specific = [metric for metric in captioned if metric != "error"] or captioned
        if not specific:
            printed = {*_CUES.pattern("named_metric").findall(self._caption)}
            specific = [name.lower() for name in printed if not self._is_dataset(name) and not self._is_ours(name)]
        return specific[0] if len(specific) == 1 else None

    def _scope(self, cell: Cell) -> tuple[str, ...]:
        """Its labels, and then what the caption says of all cells: their one dataset, and their scale."""
        is_named = len(self._captioned_datasets) != 1 or self._is_dataset(" ".join(cell.labels))
        return (*cell.labels, *(() if is_named else self._captioned_datasets), *self._captioned_scale)

    @cached_property
    def _captioned_datasets(self) -> tuple[str, ...]:
        return self._document.datasets_in(self._caption)

    @cached_property
    def _captioned_scale(self) -> tuple[str, ...]:
        scales = tuple(set(_CUES.pattern("scale").findall(self._caption)))
        return scales if len(scales) == 1 and not any(_CUES.has("scale", label) for label in self._labels) else ()


def _score(text: str) -> float | None:
    """The number that a cell starts with, unless it is a count such as 25M, a range or a shape."""
    found = _SCORE.match(re.sub("[−–]", "-", text))
    if not found or len(found["digits"]) > 20:
        return None
    power = (found["power"] or found["raised"] or "0").translate(_PLAIN)
    return float(f"{found['digits'].replace(',', '').replace(' ', '')}e{power}")


@lru_cache(maxsize=1 << 12)
def _names_no_result(label: str) -> bool:
    return _CUES.is_all_of("not_a_result", _CUES.pattern("units").sub("", label).strip())


@lru_cache(maxsize=1 << 12)
def _metric_in(label: str) -> str | None:
    """The known metric that a label names. Of two short names the later decides: "top-1 err." is an error."""
    return _RESULTS.label("metrics", label) or [None, *_RESULTS.labels("short_metrics", label)][-1]
