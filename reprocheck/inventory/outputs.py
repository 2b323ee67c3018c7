"""Gathers the scores that a repository's outputs hold. A README is never an output."""

import csv
import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from reprocheck.cues import spaced
from reprocheck.inventory.measurements import Measurement, in_log, in_table, in_tree
from reprocheck.inventory.project import FILES
from reprocheck.records import NotChecked
from reprocheck.repo import Codebase
from reprocheck.repo.codebase import is_readme

MOST_FILES = 2000
MOST_SCORES = 100_000
MOST_SCORES_IN_A_FILE = 20_000


@dataclass(frozen=True)
class Outputs:
    measurements: tuple[Measurement, ...] = ()
    not_checked: tuple[NotChecked, ...] = ()
    _naming: dict[tuple[str, str], set[int]] = field(default_factory=dict, init=False, repr=False, compare=False)

    def naming(self, metric: str, names: Iterable[re.Pattern[str]]) -> list[Measurement]:
        """The scores in a metric whose context has any of these names, in order."""
        indices: set[int] = set()
        for name in names:
            if (key := (metric, name.pattern)) not in self._naming:
                scores = enumerate(self.measurements)
                self._naming[key] = {at for at, found in scores if found.metric == metric and name.search(found.words)}
            indices |= self._naming[key]
        return [self.measurements[index] for index in sorted(indices)]


def may_hold_scores(path: str) -> bool:
    is_of_a_kind = path.lower().endswith(".ipynb") or FILES.is_all_of("output", posixpath.basename(path))
    return is_of_a_kind and not is_readme(path)


def is_output(path: str) -> bool:
    """In a repository, only its name or folder tells an output from data."""
    is_filed = path.lower().endswith((".log", ".out", ".ipynb")) or FILES.has("output_place", spaced(path))
    return is_filed and may_hold_scores(path)


def read_outputs(codebase: Codebase, paths: Iterable[str], prefix: str = "") -> Outputs:
    """A file counts whole or not at all, since its last score may be the one that the paper reports."""
    listed = list(paths)
    found: list[Measurement] = []
    gaps = []
    for done, path in enumerate(listed):
        if done == MOST_FILES or len(found) > MOST_SCORES:
            limit = f"{MOST_FILES} are" if done == MOST_FILES else f"{MOST_SCORES:,} scores are"
            gaps.append(NotChecked(what=f"{len(listed) - done} output files", reason=f"only {limit} read"))
            break
        scores, reason = _scores_in(codebase, path)
        if reason:
            gaps.append(NotChecked(what=f"the scores in {prefix}{path}", reason=reason))
        for score in scores:
            context = f"{path.rpartition('.')[0]} | {score.context}"
            found.append(replace(score, context=context, at=score.at._replace(path=prefix + path)))
    return Outputs(tuple(found), tuple(gaps))


def _scores_in(codebase: Codebase, path: str) -> tuple[list[Measurement], str | None]:
    """Its scores, or why they were not read."""
    if reason := codebase.why_unreadable(path):
        return [], reason
    try:
        scores = list(islice(_read(codebase, path), MOST_SCORES_IN_A_FILE + 1))
    except csv.Error:
        return [], "it is not a valid table"
    if len(scores) > MOST_SCORES_IN_A_FILE:
        return [], f"it holds more than {MOST_SCORES_IN_A_FILE:,}"
    return scores, None


def _read(codebase: Codebase, path: str) -> Iterator[Measurement]:
    suffix = posixpath.splitext(path)[1].lower()
    if suffix == ".ipynb":
        for cell, printed in codebase.notebook_outputs(path).items():
            yield from in_log(path, printed, cell)
    elif suffix in (".csv", ".tsv"):
        yield from in_table(path, codebase.text(path))
    elif suffix == ".json" and (config := codebase.config(path)):
        yield from in_tree(config)
    else:
        yield from in_log(path, codebase.text(path))
