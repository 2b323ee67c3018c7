"""Gives the `reprocheck` command, in this process, a fork or a new one. Starting the tool is most of its cost."""

import atexit
import gc
import multiprocessing
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from functools import cache
from io import BytesIO, TextIOWrapper
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any
from unittest import mock

import pytest

from reprocheck.cli import main
from reprocheck.triage.batch import runners
from reprocheck.triage.batch.isolation import Workers
from tests import forked

_FORKS = multiprocessing.get_context("forkserver" if hasattr(os, "fork") else "spawn")
_FORKS.set_forkserver_preload([forked.__name__])


def in_new_process(folder: Path, *arguments: object, **options: Any) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "reprocheck", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=folder, check=False, **options)


def in_forked_process(
    folder: Path, *arguments: object, limits: Mapping[int, int] | None = None
) -> subprocess.CompletedProcess[str]:
    """Forked from a process that has only loaded the tool, so pytest catches none of its logs and warnings."""
    words = ["reprocheck", *map(str, arguments)]
    with TemporaryDirectory() as temporary:
        outputs = [Path(temporary, name) for name in ("stdout", "stderr")]
        process = _FORKS.Process(target=forked.give, args=(words, folder, dict(os.environ), limits or {}, outputs))
        process.start()
        process.join()
        assert process.exitcode is not None
        return subprocess.CompletedProcess(words, process.exitcode, *(path.read_text("utf-8") for path in outputs))


def in_this_process(
    folder: Path, *arguments: object, input: str = "", variables: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    """A batch's audits still have processes of their own, but the workers that fork them outlive it."""
    words = ["reprocheck", *map(str, arguments)]
    with (
        chdir(folder),
        mock.patch.dict(os.environ, variables or {}),
        mock.patch.object(runners, "local", _lasting_runner),
        mock.patch.multiple(sys, argv=words, stdin=TextIOWrapper(BytesIO(input.encode()), encoding="utf-8")),
        mock.patch.object(gc, "freeze"),
        TemporaryFile("w+", encoding="utf-8", newline="") as stdout,
        TemporaryFile("w+", encoding="utf-8", newline="") as stderr,
    ):
        with _redirected("stdout", 1, stdout), _redirected("stderr", 2, stderr), pytest.raises(SystemExit) as ending:
            main()
        return subprocess.CompletedProcess(words, ending.value.code, _written(stdout), _written(stderr))


@contextmanager
def _redirected(name: str, descriptor: int, file: IO[str]) -> Iterator[None]:
    """The descriptor too, so that what a C library or a child process prints is seen."""
    original = os.dup(descriptor)
    os.dup2(file.fileno(), descriptor)
    try:
        with mock.patch.object(sys, name, file):
            yield
    finally:
        os.dup2(original, descriptor)
        os.close(original)


def _written(file: IO[str]) -> str:
    file.seek(0)
    return file.read()


@contextmanager
def _lasting_runner(jobs: int | None) -> Iterator[runners.Runner]:
    environment = frozenset(item for item in os.environ.items() if item[0] != "PYTEST_CURRENT_TEST")
    yield runners.Runner(jobs or runners.cores(), _workers_for(environment).run)


@cache
def _workers_for(environment: frozenset[tuple[str, str]]) -> Workers:
    """A worker keeps the environment that it started with."""
    workers = Workers()
    atexit.register(workers.close)
    return workers
