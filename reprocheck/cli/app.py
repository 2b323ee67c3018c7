"""Starts a command, and turns unusable input or an unusable disk into one line and an exit code."""

import gc
import os
import sys
from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from reprocheck.cli import console
from reprocheck.cli.commands import COMMANDS
from reprocheck.cli.options import UNUSABLE_INPUT
from reprocheck.cli.reader_commands import reader
from reprocheck.errors import InputError, is_out_of_space
from reprocheck.triage.batch.allowance import COLLECTION_THRESHOLDS


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        console.show(f"reprocheck {version('reprocheck')}")
        raise typer.Exit


def _top(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """Audit a paper against its code, without running any of it."""


def _app(named: Sequence[Callable[..., None]]) -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_top)
    for command in named or COMMANDS:
        app.command()(command)
    if not named:
        app.add_typer(reader, name="reader")
    return app


def _explained(error: OSError) -> str:
    cause = ": ".join(map(str, filter(None, (error.filename, error.strerror or error))))
    if is_out_of_space(error) or "No usable temporary directory" in cause:
        return f"{cause}; free some space, or set TMPDIR if it is the temporary folder that is full"
    return f"{cause}; check the disk and its permissions"


def main() -> None:
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    # We use none, and pydantic would search every installed package for them.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    console.use_utf8()
    # typer builds the parser of every command that it is given.
    named = [command for command in COMMANDS if command.__name__ in sys.argv[1:2]]
    try:
        _app(named)(prog_name="reprocheck")
    except InputError as error:
        console.tell("error", error)
        sys.exit(UNUSABLE_INPUT)
    except OSError as error:
        console.tell("error", _explained(error))
        sys.exit(UNUSABLE_INPUT)
    finally:
        # The last search, at exit, would free only what the system is about to take back.
        gc.freeze()
