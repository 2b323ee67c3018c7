"""Runs one command, and says how long it took and how much memory."""

import os
import subprocess
import sys
import time
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

REPROCHECK = Path(sys.executable).with_name("reprocheck")


class Cost(NamedTuple):
    """The memory is the peak of the largest process: the command, or a program that it started."""

    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:7.2f} s {self.megabytes:6.0f} MB"


def measure(*command: object, exit_codes: Collection[int] = (0,)) -> Cost:
    words = list(map(str, command))
    started = time.perf_counter()
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if (code := os.waitstatus_to_exitcode(status)) not in exit_codes:
        sys.exit(f"{' '.join(words)} ended with status {code}")
    return Cost(seconds, usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10))
