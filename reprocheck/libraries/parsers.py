"""What a parser of options has been told, and how it reads a command line. The rules are those of argparse."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from reprocheck.engine.state import State
from reprocheck.engine.values import WILDCARD, Mark, Object, Value
from reprocheck.libraries import words
from reprocheck.repo import ir

REMAINDER = "..."
_OPTION = re.compile(r"--?[^\W\d][^ =]*(=|$)")


@dataclass(eq=False)
class Declaration:
    """One option. With no `flags` it is positional. `count` is its `nargs`, and `commands` are its subparsers.

    Its words stay strings if it `is_text` and has no `converter`.
    """

    name: str
    flags: tuple[str, ...]
    at: ir.Site
    action: str = "store"
    count: int | str | None = None
    converter: Value | None = None
    const: Value | None = None
    is_text: bool = False
    negations: tuple[str, ...] = ()
    commands: dict[str, Parser] | None = None
    choices: tuple[str, ...] = ()
    is_required: bool = False


@dataclass(eq=False)
class Parser(Mark):
    """`defaults` is on the heap, so that a branch's changes to it are joined. `preset` is what `set_defaults` named.

    It `is_plain` while all that was done to it is known. `uses` are the calls of its methods, each with the name of
    the function that made it. `parsed` holds its last results. A string that starts with one of its `file_prefixes`
    names a file of arguments.
    """

    defaults: Object
    declarations: list[Declaration] = field(default_factory=list)
    preset: set[str] = field(default_factory=set)
    is_plain: bool = False
    abbreviates: bool = True
    file_prefixes: str = ""
    uses: list[tuple[ir.Node, str]] = field(default_factory=list)
    parsed: Object | None = None

    def family(self) -> Iterator[Parser]:
        """It and its subparsers."""
        yield self
        for declaration in self.declarations:
            for parser in dict.fromkeys((declaration.commands or {}).values()):
                yield from parser.family()


@dataclass
class Occurrence:
    """A declaration with the words that it takes. `flag` is the spelling that was meant."""

    declaration: Declaration
    flag: str
    string: Value
    words: list[Value]


@dataclass
class ParsedCommand:
    """`parsers` are the subparsers that were chosen, and `rest` the strings that nothing takes."""

    matches: list[Occurrence] = field(default_factory=list)
    parsers: list[Parser] = field(default_factory=list)
    rest: list[Value] = field(default_factory=list)


def is_option(string: Value) -> bool:
    return bool(_OPTION.match(words.text_of(string)))


def read(state: State, declarations: list[Declaration], strings: list[Value], *, abbreviates: bool) -> ParsedCommand:
    reading, strings = ParsedCommand(), list(strings)
    flags = {flag: one for one in declarations for flag in (*one.flags, *one.negations)}
    waiting = [one for one in declarations if not one.flags]
    while strings:
        if is_option(strings[0]):
            _read_option(state, flags, strings, reading, abbreviates=abbreviates)
        elif not waiting:
            reading.rest.append(strings.pop(0))
        elif waiting[0].commands is not None:
            _read_command(state, waiting.pop(0), strings, reading)
        else:
            declaration, first = waiting.pop(0), strings[0]
            needed = sum(one.count is None for one in waiting)
            reading.matches.append(Occurrence(declaration, "", first, _take(declaration.count, strings, needed)))
            if waiting and waiting[0].count == REMAINDER:
                reading.matches.append(Occurrence(waiting.pop(0), "", first, _take(REMAINDER, strings)))
    return reading


def _read_command(state: State, declaration: Declaration, strings: list[Value], reading: ParsedCommand) -> None:
    name = state.depend_on(strings.pop(0))
    if parser := (declaration.commands or {}).get(words.text_of(name)):
        inner = read(state, parser.declarations, strings, abbreviates=parser.abbreviates)
        reading.matches += [Occurrence(declaration, "", name, [name]), *inner.matches]
        reading.parsers += [parser, *inner.parsers]
        reading.rest += inner.rest
        strings.clear()


def _read_option(
    state: State, flags: dict[str, Declaration], strings: list[Value], reading: ParsedCommand, *, abbreviates: bool
) -> None:
    string = strings.pop(0)
    written, equals, _ = words.text_of(string).partition("=")
    longer = [flag for flag in flags if flag.startswith(written)] if abbreviates else []
    flag = written if written in flags else longer[0] if len({flags[one] for one in longer}) == 1 else ""
    if flag and equals:
        reading.matches.append(
            Occurrence(flags[flag], flag, string, [words.converted(state, string, _after, len(written) + 1)])
        )
    elif flag:
        reading.matches.append(Occurrence(flags[flag], flag, string, _take(flags[flag].count, strings)))
    elif (short := written[:2]) in flags and WILDCARD not in written:
        # `-n5` is `-n 5`, and `-ab` is `-a -b`.
        attached = words.converted(state, string, _after, 2)
        is_switch = flags[short].count == 0
        reading.matches.append(Occurrence(flags[short], short, string, [] if is_switch else [attached]))
        strings[:0] = [words.converted(state, attached, _dashed)] if is_switch else []
    else:
        # Its words stay with it, or a later parser could not read them.
        reading.rest += [string, *([] if equals else _take("*", strings))]


def _after(text: str, length: int) -> str:
    return text[length:]


def _dashed(text: str) -> str:
    return f"-{text}"


def _take(count: int | str | None, strings: list[Value], spared: int = 0) -> list[Value]:
    """Remove and return the words that an option takes, leaving some for the positional ones after it."""
    free = len(list(takewhile(lambda string: not is_option(string), strings)))
    if count == REMAINDER:
        length = len(strings)
    elif isinstance(count, str):
        length = min(max(free - spared, count == "+"), 1 if count == "?" else free, free)
    else:
        length = min(1 if count is None else count, free)
    taken, strings[:] = strings[:length], strings[length:]
    return taken
