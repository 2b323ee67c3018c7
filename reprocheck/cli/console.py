"""Results go to stdout or a file, and everything else to stderr. What `--help` does not need is imported on use."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from reprocheck.errors import InputError

if TYPE_CHECKING:
    from rich.text import Text


def use_utf8() -> None:
    """Reports quote papers, so they must survive a pipe whose locale is ASCII or a Windows code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def show(result: "Text | str", file: Path | None = None) -> None:
    if file:
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f"{result}\n", encoding="utf-8")
        except OSError as error:
            show(result)
            raise InputError(f"{file} cannot be written ({error.strerror}), so the report went to stdout") from error
    elif isinstance(result, str):
        print(result)
    else:
        from rich.console import Console

        Console(soft_wrap=True).print(result)


def tell(kind: str, message: object) -> None:
    from reprocheck.publish.wording import printable

    print(f"{kind}: {printable(message)}", file=sys.stderr)


def ask(question: str) -> str:
    print(f"{question}: ", end="", file=sys.stderr, flush=True)
    return input().strip().encode(errors="replace").decode()


def is_watched() -> bool:
    """Whether a bar can be drawn. If not, stderr is a log or a pipe."""
    from rich.console import Console

    return Console(stderr=True).is_interactive


@contextmanager
def progress(task: str, total: int | None) -> Iterator[Callable[[], None]]:
    """A bar with the time left, where somebody is watching."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (TextColumn(task), BarColumn(), *((MofNCompleteColumn(), TimeRemainingColumn()) if total else ()))
    errors = Console(stderr=True)
    # An audit can take minutes, so the rate is taken over a long stretch.
    with Progress(*columns, console=errors, transient=True, disable=not is_watched(), speed_estimate_period=900) as bar:
        yield partial(bar.advance, bar.add_task(task, total=total))
