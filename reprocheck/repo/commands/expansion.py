"""Expands shell words: variables, arrays, defaults, arithmetic and the splitting into fields."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import islice

from reprocheck.repo import ir
from reprocheck.repo.commands.arithmetic import calculate
from reprocheck.repo.commands.command import UNKNOWN_WORD
from reprocheck.repo.commands.limits import LONGEST_VALUE, MOST_VALUES, Limit, Meter
from reprocheck.repo.commands.state import ShellState, ShellWord, Text, joined
from reprocheck.repo.commands.words import Part, parts_of, without_braces

_PARAMETER = re.compile(r"([#!]?)(\w+|[@*#])(?:\[(.*?)\])?(:?[-=+?]|##?|%%?|//?|:|\^\^|,,|$)(.*)", re.DOTALL)
_SPACE = re.compile(r"(\s+)")
_ALL = ("@", "*")


@dataclass(frozen=True)
class Expansion:
    """In one state. `printed_by` gives the output of a `$(command)`."""

    state: ShellState
    meter: Meter
    printed_by: Callable[[str, ir.Site, ShellState], str]

    def fields(self, word: str, at: ir.Site) -> list[ShellWord]:
        """The arguments that a word becomes."""
        self.meter.spend()
        parts = parts_of(word)
        if len(parts) == 1 and parts[0].kind == "literal" and "{" not in word:
            return [ShellWord(parts[0].text, at)]
        spellings = list(islice(without_braces(word), MOST_VALUES + 1))
        if len(spellings) > MOST_VALUES:
            self.meter.reach(Limit.VALUES)
        fields = [field for spelling in spellings[:MOST_VALUES] for field in self._split(spelling, at)]
        self.meter.spend(len(fields) // 4)
        return fields

    def text(self, word: str, at: ir.Site) -> Text:
        """The value that a word has in an assignment, where it is not split."""
        pieces: list[ShellWord] = []
        for part in parts_of(word):
            for index, element in enumerate(self._elements(part, at)):
                pieces += (ShellWord(" ", at), *element) if index else element
        self.meter.spend(1 + len(pieces) // 4)
        if sum(len(piece.text) or 1 for piece in pieces) > LONGEST_VALUE:
            self.meter.reach(Limit.LENGTH)
            return (ShellWord(UNKNOWN_WORD, at),)
        return tuple(pieces)

    def string(self, word: str, at: ir.Site) -> str:
        return joined(self.text(word, at), at).text

    def number(self, expression: str, at: ir.Site) -> int | None:
        return calculate(self.string(expression, at), self.state.value)

    def key(self, subscript: str, at: ir.Site) -> str:
        number = self.number(subscript, at)
        return self.string(subscript, at) if number is None else str(number)

    def _split(self, word: str, at: ir.Site) -> Iterator[ShellWord]:
        fields: list[list[ShellWord]] = [[]]
        for part in parts_of(word):
            for index, element in enumerate(self._elements(part, at)):
                if index:
                    fields.append([])
                if part.is_quoted:
                    fields[-1] += element or [ShellWord("", at)]
                    continue
                for piece in element:
                    for stretch in filter(None, _SPACE.split(piece.text)):
                        if stretch.isspace():
                            fields.append([])
                        else:
                            fields[-1].append(ShellWord(stretch, piece.at, piece.hops))
        return (joined(field, at) for field in fields if field)

    def _elements(self, part: Part, start: ir.Site) -> list[Text]:
        """One text, or one for each element of `$@` or of an array."""
        at = start._replace(line=start.line + part.row, end_line=start.line + part.row) if part.row else start
        match part.kind:
            case "literal":
                return [(ShellWord(part.text, at),)]
            case "command":
                return [(ShellWord(self.printed_by(part.text, at, self.state), at),)]
            case "arithmetic":
                number = self.number(part.text, at)
                return [(ShellWord(UNKNOWN_WORD if number is None else str(number), at),)]
        return self._parameter(part.text, at)

    def _parameter(self, written: str, at: ir.Site) -> list[Text]:
        unknown: list[Text] = [(ShellWord(UNKNOWN_WORD, at),)]
        found = _PARAMETER.fullmatch("#@" if written == "#" else written)
        if not found:
            return unknown
        prefix, name, subscript, operator, operand = found.groups()
        is_list = name in _ALL or subscript in _ALL
        values = self._look_up(name, subscript, at)
        is_absent = values is None or (":" in operator and not any(word.text for text in values for word in text))
        if operator in ("-", ":-", "=", ":=") and (is_absent or not values):
            default = self.text(operand, at)
            if "=" in operator:
                self.state.set(name, *default)
            return [default]
        if operator in ("+", ":+"):
            return [() if is_absent or not values else self.text(operand, at)]
        if values is None:
            return unknown
        if prefix == "!":
            keys = self.state.variables.get(name, ())
            return [(ShellWord(key, at),) for key in keys] if is_list else unknown
        if prefix == "#":
            return [(ShellWord(str(len(values)), at),)] if is_list else unknown
        if operator == ":" and is_list:
            # The script's own name is argument 0.
            span = self._span(operand, at)
            return unknown if span is None else ([(), *values] if name in _ALL else values)[span]
        if operator.lstrip(":") in ("-", "=", "?") or not operator:
            return values or ([] if is_list else [()])
        words = (joined(text, at) for text in values)
        return [(word._replace(text=self._edited(word.text, operator, operand, at)),) for word in words]

    def _look_up(self, name: str, subscript: str | None, at: ir.Site) -> list[Text] | None:
        """None for what the script does not set, and the user's environment might."""
        values: list[Text]
        if name in ("0", "BASH_SOURCE"):
            return [(ShellWord(at.path, at),)]
        # What the user's own import path holds is no more a part of a command than the installed packages are.
        if name == "PYTHONPATH" and name not in self.state.variables:
            return [(ShellWord("", at),)]
        if name == "PWD":
            return [(ShellWord(".", at),)]
        if name in _ALL or (name.isdecimal() and len(name) < 4):
            if self.state.arguments is None:
                return None
            values = [(word,) for word in self.state.arguments]
            values = values if name in _ALL else values[int(name) - 1 : int(name)]
        elif (variable := self.state.variables.get(name)) is None:
            return None
        elif subscript in _ALL:
            values = list(variable.values())
        elif (key := self.key(subscript, at) if subscript else "0") in variable:
            values = [variable[key]]
        else:
            return None
        return [tuple(ShellWord(word.text, word.at, word.hops + 1) for word in text) for text in values]

    def _span(self, operand: str, at: ir.Site) -> slice | None:
        offset, _, length = operand.partition(":")
        start, size = self.number(offset or "0", at), self.number(length or str(LONGEST_VALUE), at)
        if start is None or size is None:
            return None
        return slice(start, size if size < 0 else start + size or None)

    def _edited(self, value: str, operator: str, operand: str, at: ir.Site) -> str:
        """`${value%.*}`, `${value/a/b}` and the like."""
        pattern, _, replacement = operand.partition("/") if "/" in operator else (operand, "", "")
        pattern = self.string(pattern, at)
        self.meter.spend(len(value) // 20)
        if UNKNOWN_WORD in value + pattern:
            return UNKNOWN_WORD
        cuts = range(len(value) + 1)
        match operator:
            case "^^":
                return value.upper()
            case ",,":
                return value.lower()
            case ":":
                span = self._span(operand, at)
                return UNKNOWN_WORD if span is None else value[span]
            case "#" | "##":
                ends = [cut for cut in cuts if fnmatchcase(value[:cut], pattern)] or [0]
                return value[ends[0 if operator == "#" else -1] :]
            case "%" | "%%":
                starts = [cut for cut in cuts if fnmatchcase(value[cut:], pattern)] or [len(value)]
                return value[: starts[-1 if operator == "%" else 0]]
        if not pattern or re.search(r"[*?\[]|^[#%]", pattern):
            return UNKNOWN_WORD
        return value.replace(pattern, self.string(replacement, at), 1 if operator == "/" else -1)
