"""Starts a command, and turns unusable input into one line and an exit code."""

import gc
import sys
from typing import Annotated

import typer

from reprocheck.cli import console
from reprocheck.cli.commands import COMMANDS
from reprocheck.cli.options import UNUSABLE_INPUT
from reprocheck.errors import InputError

# Nearly all that an audit makes lives until its end, so a frequent search for cycles is time wasted.
_COLLECTION_THRESHOLDS = (500_000, 100)

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for _command in COMMANDS:
    app.command()(_command)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        console.show(f"reprocheck {version('reprocheck')}")
        raise typer.Exit


@app.callback()
def _top(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """Audit a paper against its code, without running any of it."""


def main() -> None:
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    console.use_utf8()
    try:
        app(prog_name="reprocheck")
    except InputError as error:
        console.tell("error", error)
        sys.exit(UNUSABLE_INPUT)
    finally:
        # The last search, at exit, would free only what the system is about to take back.
        gc.freeze()
