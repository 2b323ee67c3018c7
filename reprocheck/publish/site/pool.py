"""Shares the papers of a large site among the cores."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from reprocheck.triage.batch.runners import cores

# Fewer papers are built sooner than a second process starts.
WORTH_A_POOL = 200
_SAFE_PATH = "PYTHONSAFEPATH"

Paper = TypeVar("Paper")
Built = TypeVar("Built")


def each(build: Callable[[Paper], Built], papers: Sequence[Paper]) -> list[Built]:
    if len(papers) < WORTH_A_POOL:
        return list(map(build, papers))
    with _safe_path(), ProcessPoolExecutor(cores(), multiprocessing.get_context("spawn")) as pool:
        return list(pool.map(build, papers, chunksize=50))


@contextmanager
def _safe_path() -> Iterator[None]:
    """multiprocessing starts `python -c`, which would import from the working folder. That may be audited code."""
    before = os.environ.get(_SAFE_PATH)
    os.environ[_SAFE_PATH] = "1"
    try:
        yield
    finally:
        if before is None:
            del os.environ[_SAFE_PATH]
        else:
            os.environ[_SAFE_PATH] = before
