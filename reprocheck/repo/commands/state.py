"""What a shell knows at one point of one path through a script."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from reprocheck.repo import ir
from reprocheck.repo.commands.command import UNKNOWN_WORD


class ShellWord(NamedTuple):
    """Some text and the line where it is written. `hops` counts the variables that it has passed through."""

    text: str
    at: ir.Site
    hops: int = 0


# A string whose stretches may be written on different lines.
Text: TypeAlias = tuple[ShellWord, ...]
# By index or key. A plain variable has the one index "0". It is replaced, never changed.
Variable: TypeAlias = Mapping[str, Text]


def joined(text: Sequence[ShellWord], at: ir.Site) -> ShellWord:
    """One word, sited where its value is written: `--lr=$LR` is at the assignment to LR."""
    if len(text) == 1:
        return text[0]
    source = max(reversed(text), key=lambda word: word.hops, default=ShellWord("", at))
    return ShellWord("".join(word.text for word in text), source.at, source.hops)


@dataclass
class ShellState:
    """`arguments` is None when no caller is known, and `status` when the last command may have gone either way.

    `jump` is the `break`, `continue`, `return` or `exit` that is under way. `output` is what has been printed.
    `made` are the folders that `mkdir` has made. `entered` are those given to `cd`, in order and as written.
    """

    variables: dict[str, Variable] = field(default_factory=dict)
    exported: frozenset[str] = frozenset()
    arguments: tuple[ShellWord, ...] | None = None
    folder: str = ""
    jump: str | None = None
    status: bool | None = field(default=None, compare=False)
    output: tuple[str, ...] = field(default=(), compare=False)
    made: frozenset[str] = field(default=frozenset(), compare=False)
    entered: tuple[str, ...] = field(default=(), compare=False)

    def copy(self) -> "ShellState":
        return replace(self, variables=dict(self.variables))

    def set(self, name: str, *text: ShellWord) -> None:
        self.variables[name] = {"0": text}

    def value(self, name: str) -> str:
        text = self.variables.get(name, {}).get("0")
        return UNKNOWN_WORD if text is None else "".join(word.text for word in text)

    def child(self, arguments: Iterable[ShellWord], environment: Mapping[str, ShellWord]) -> "ShellState":
        """That of a new process, which sees only what is exported."""
        inherited = {name: value for name, value in self.variables.items() if name in self.exported}
        child = ShellState(inherited, self.exported.union(environment), tuple(arguments), self.folder, made=self.made)
        child.entered = self.entered
        for name, word in environment.items():
            child.set(name, word)
        return child


def distinct(states: Iterable[ShellState]) -> list[ShellState]:
    kept: list[ShellState] = []
    for state in states:
        if state not in kept:
            kept.append(state)
    return kept


def most_varied(states: Sequence[ShellState]) -> list[str]:
    """The variables on which the states disagree, with the one that has the most values first."""
    names = sorted({name for state in states for name in state.variables})
    counts = {name: len({tuple(state.variables.get(name, {}).items()) for state in states}) for name in names}
    return sorted((name for name in names if counts[name] > 1), key=counts.__getitem__, reverse=True)


def merged(states: Sequence[ShellState], at: ir.Site) -> ShellState:
    """One state for all, in which whatever they disagree on is unknown."""
    result = states[0].copy()
    for name in sorted({name for state in states for name in state.variables}):
        if any(state.variables.get(name) != result.variables.get(name) for state in states):
            result.set(name, ShellWord(UNKNOWN_WORD, at))
    return result
