"""Audit a paper against its code, without running any of it.

The public API is what this module exports, and the records that an `Audit` is made of.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from reprocheck.errors import InputError

if TYPE_CHECKING:
    from reprocheck.records import Audit

__all__ = ["Audit", "InputError", "audit", "scan"]

_Reference: TypeAlias = str | os.PathLike[str]


def __getattr__(name: str) -> object:
    """`Audit` is imported when it is first asked for, so that `--help` does not wait for pydantic."""
    if name != "Audit":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from reprocheck.records import Audit

    return Audit


def audit(
    paper: _Reference,
    repo: _Reference | None = None,
    *,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    subdir: str | None = None,
    rules: _Reference | None = None,
    results: _Reference | None = None,
    supplements: Sequence[_Reference] = (),
    offline: bool = False,
) -> "Audit":
    """Audit a paper and its repository. With no `repo`, follow the paper's own code link.

    `supplements` are further PDFs of the paper, whose claims count as its own.

    Raises `InputError` for a path that does not exist, a wrong option, or when neither part can be read. When one
    part can, the other is listed in `not_checked`.
    """
    several = [supplements] if isinstance(supplements, str | os.PathLike) else supplements
    return _run(paper, repo, select, ignore, subdir, rules, offline, results, several)


def scan(
    repo: _Reference,
    *,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    subdir: str | None = None,
    rules: _Reference | None = None,
    offline: bool = False,
) -> "Audit":
    """Audit a repository's code and README, without a paper. Raises `InputError` when it cannot be read."""
    return _run(None, repo, select, ignore, subdir, rules, offline)


def _run(
    paper: _Reference | None,
    repo: _Reference | None,
    select: Sequence[str],
    ignore: Sequence[str],
    subdir: str | None,
    rules: _Reference | None,
    offline: bool,
    results: _Reference | None = None,
    supplements: Sequence[_Reference] = (),
) -> "Audit":
    # Imported here so that reading stored audits does not load the parsers.
    from reprocheck.pipeline import Options, run_audit

    rules_folder, results_folder = (None if given is None else Path(given) for given in (rules, results))
    supplement_names = [os.fspath(given) for given in supplements]
    options = Options(select, ignore, subdir, rules_folder, offline, results_folder, supplement_names)
    paper_name, repo_name = (None if given is None else os.fspath(given) for given in (paper, repo))
    return run_audit(paper_name, repo_name, options).audit
