"""Gathers the scores that a repository's outputs hold. A README, a web page or the paper's source is not one."""

import csv
import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from reprocheck.cues import spaced
from reprocheck.inventory.outputs.logs import in_log
from reprocheck.inventory.outputs.measurements import Measurement
from reprocheck.inventory.outputs.notebooks import in_notebook
from reprocheck.inventory.outputs.series import with_runs_averaged, without_training
from reprocheck.inventory.outputs.tables import delimited, in_table
from reprocheck.inventory.outputs.trees import in_tree
from reprocheck.inventory.project import FILES
from reprocheck.records import NotChecked
from reprocheck.repo import Codebase
from reprocheck.repo.codebase import is_readme
from reprocheck.repo.text import UnreadableError

MOST_FILES = 2000
MOST_SCORES = 100_000
MOST_SCORES_IN_A_FILE = 20_000
# A file with more numbers than this under no known metric holds data, and only its known metrics count.
MOST_OTHER_NUMBERS_IN_A_FILE = 1000

_MARKUP = (".tex", ".html", ".htm")


@dataclass(frozen=True)
class Outputs:
    measurements: tuple[Measurement, ...] = ()
    not_checked: tuple[NotChecked, ...] = ()


def may_hold_scores(path: str) -> bool:
    if path.lower().endswith(_MARKUP) and FILES.has("output_for_readers", spaced(path)):
        return False
    is_of_a_kind = path.lower().endswith(".ipynb") or FILES.is_all_of("output", posixpath.basename(path))
    return is_of_a_kind and not is_readme(path)


def is_output(path: str) -> bool:
    """In a repository, only its name or folder tells an output from data."""
    is_filed = path.lower().endswith((".log", ".out", ".ipynb")) or FILES.has("output_place", spaced(path))
    return is_filed and may_hold_scores(path)


def read_outputs(codebase: Codebase, paths: Iterable[str], prefix: str = "") -> Outputs:
    """A file counts whole or not at all, since its last score may be the one that the paper reports.

    `prefix` marks the files of a rerun, which need no sign that the code wrote them.
    """
    listed = [path for path in paths if prefix or not path.lower().endswith(_MARKUP) or _is_written(codebase, path)]
    known: list[Measurement] = []
    others: list[Measurement] = []
    gaps = []
    for done, path in enumerate(listed):
        if done == MOST_FILES or len(known) > MOST_SCORES:
            limit = f"{MOST_FILES} are" if done == MOST_FILES else f"{MOST_SCORES:,} scores are"
            gaps.append(NotChecked(what=f"{len(listed) - done} output files", reason=f"only {limit} read"))
            break
        try:
            scores = [_placed(found, prefix) for found in _scores_in(codebase, path)]
        except UnreadableError as error:
            gaps.append(NotChecked(what=f"the scores in {prefix}{path}", reason=str(error)))
            continue
        known += (found for found in scores if found.metric)
        unknown = [found for found in scores if not found.metric]
        others += unknown if len(unknown) <= min(MOST_OTHER_NUMBERS_IN_A_FILE, MOST_SCORES - len(others)) else ()
    return Outputs(tuple(with_runs_averaged(known + others)), tuple(gaps))


def _is_written(codebase: Codebase, path: str) -> bool:
    """Authors type tables too. The code must name this one, or write its format and have it in a folder of outputs."""
    folder, name = posixpath.split(path)
    sign = posixpath.splitext(name)[1] if FILES.has("output_folder", spaced(folder)) else name
    endings = (f'{sign}"', f"{sign}'")
    return any(end in code for own in codebase.modules for code in codebase.cells(own).values() for end in endings)


def _placed(found: Measurement, prefix: str) -> Measurement:
    folder, name = posixpath.split(found.at.path)
    labels = (*found.labels, posixpath.splitext(name)[0], folder)
    return replace(found, labels=labels, at=found.at._replace(path=prefix + found.at.path))


def _scores_in(codebase: Codebase, path: str) -> list[Measurement]:
    """Raises `UnreadableError`."""
    try:
        scores = list(without_training(_read(codebase, path)))
    except csv.Error as error:
        raise UnreadableError("it is not a valid table") from error
    if sum(bool(found.metric) for found in scores) > MOST_SCORES_IN_A_FILE:
        raise UnreadableError(f"it holds more than {MOST_SCORES_IN_A_FILE:,}")
    return scores


def _read(codebase: Codebase, path: str) -> Iterator[Measurement]:
    text, suffix = codebase.read(path), posixpath.splitext(path)[1].lower()
    if suffix == ".ipynb":
        yield from in_notebook(path, codebase.cells(path), codebase.notebook_outputs(path))
    elif suffix in (".csv", ".tsv"):
        yield from in_table(path, delimited(text))
    elif suffix in _MARKUP:
        from reprocheck.inventory.outputs.markup import html_tables, latex_tables

        if r"\documentclass" not in text:
            for table in latex_tables(text) if suffix == ".tex" else html_tables(text):
                yield from in_table(path, table)
    elif suffix == ".json" and (config := codebase.config(path)):
        yield from in_tree(config)
    else:
        yield from in_log(path, text)
