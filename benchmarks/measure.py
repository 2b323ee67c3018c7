"""Runs one command, and says how long it took and how much memory."""

import resource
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
    """A process is charged with the peak memory of the one that started it, so a small one stands in between."""
    words = list(map(str, command))
    code, seconds, megabytes = subprocess.check_output([sys.executable, "-I", __file__, *words]).split()
    if int(code) not in exit_codes:
        sys.exit(f"{' '.join(words)} ended with status {int(code)}")
    return Cost(float(seconds), float(megabytes))


def main() -> None:
    started = time.perf_counter()
    code = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
    seconds, peak = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(code, seconds, peak / (1 << 20 if sys.platform == "darwin" else 1 << 10))


if __name__ == "__main__":
    main()
