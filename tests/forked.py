"""The far end of `in_forked_process`. What is imported here is loaded once for all the forks."""

import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import reprocheck.cli.audits
from reprocheck.leakage.analysis import load_models

load_models()


def give(
    words: list[str], folder: Path, environment: Mapping[str, str], limits: Mapping[int, int], outputs: Sequence[Path]
) -> None:
    for descriptor, path in enumerate(outputs, start=1):
        with path.open("wb") as file:
            os.dup2(file.fileno(), descriptor)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for kind, most in limits.items():
        import resource

        resource.setrlimit(kind, (most, most))
    sys.argv = words
    reprocheck.cli.main()
