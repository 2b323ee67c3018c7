"""A documented command, as the rest of the analysis sees it."""

import re
from dataclasses import dataclass, field

from reprocheck.repo import ir

# Stands for a word, or part of one, that is not written down: a README's placeholder, or an unset variable.
UNKNOWN_WORD = "\0"

_NEEDS_QUOTES = re.compile(r"[\s;&|<>()]|^$")


@dataclass(frozen=True)
class Command:
    """One start of a program, with its variables expanded.

    `script` is the program's file as it is written, or as a module's name spells it, and `folder` is where `cd` had
    led. `Codebase.script_of` finds the file.
    """

    at: ir.Site
    script: str
    folder: str
    arguments: tuple[str, ...]
    # For each argument, the line where its value is written: in the command, an assignment or a caller.
    sites: tuple[ir.Site, ...] = ()
    # The name without dashes, the value and the line of each option of torchrun, srun and the like.
    launcher: tuple[tuple[str, str, ir.Site], ...] = ()
    environment: tuple[tuple[str, str], ...] = ()
    # What a console script calls in `script`.
    function: str | None = None
    # The lines that call the script that holds the command, outermost first.
    via: tuple[ir.Site, ...] = ()
    # The words before the arguments, such as `python -m pkg.train`.
    program: tuple[str, ...] = ()
    # The name after `-m`. When the repository has no such module, it may be an installed one.
    module: str | None = None
    # The folders that its script has made by then.
    made: frozenset[str] = field(default=frozenset(), compare=False)
    # The folders given to `cd` by then, in order and as written. `folder` takes each for one that is here if it can.
    entered: tuple[str, ...] = field(default=(), compare=False)

    @property
    def text(self) -> str:
        """The command on one line, with `…` for what is unknown."""
        words = (*(self.program or (self.script,)), *self.arguments)
        line = " ".join(f'"{" ".join(word.split())}"' if _NEEDS_QUOTES.search(word) else word for word in words)
        return re.sub(f"{UNKNOWN_WORD}+", "…", line)

    @property
    def origin(self) -> ir.Site:
        """The line that a reader starts from: the outermost caller, or else the command itself."""
        return self.via[0] if self.via else self.at
