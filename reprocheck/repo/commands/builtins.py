"""The shell's own commands, and the small programs whose output scripts put in variables."""

import posixpath
import re
from collections.abc import Sequence
from itertools import islice, pairwise

from reprocheck.repo.commands.arithmetic import calculate, sequence
from reprocheck.repo.commands.command import UNKNOWN_WORD
from reprocheck.repo.commands.limits import MOST_VALUES, Limit, Meter
from reprocheck.repo.commands.state import ShellState, ShellWord


def run_builtin(words: Sequence[ShellWord], state: ShellState, meter: Meter) -> bool:
    """Changes the state as the command would, and tells whether it is one of these."""
    name, *arguments = (word.text for word in words)
    match name, arguments:
        case "true" | "false" | ":", _:
            state.status = name != "false"
        case "exit" | "return" | "break" | "continue", _:
            state.jump = name
        case "shift", _:
            count = calculate("".join(arguments) or "1", state.value)
            state.arguments = None if state.arguments is None or count is None else state.arguments[count:]
        case "set", ["--", *_]:
            # An unknown word may be any number of words, unless it is an option's value.
            is_open = any(word == UNKNOWN_WORD and not re.match(r"--?\w", last) for last, word in pairwise(arguments))
            state.arguments = None if is_open else tuple(words[2:])
        case "read", _:
            for variable in filter(str.isidentifier, arguments):
                state.set(variable, ShellWord(UNKNOWN_WORD, words[0].at))
        case "getopts", [letters, variable] if state.arguments is not None:
            state.status = _take_option(letters, variable, state)
        case _ if (output := _printed(name, arguments, state, meter)) is not None:
            state.output = (*state.output[-MOST_VALUES:], output)
        case _:
            return False
    return True


def _printed(name: str, arguments: list[str], state: ShellState, meter: Meter) -> str | None:
    match name, arguments:
        case "echo", _:
            return " ".join(argument for argument in arguments if argument not in ("-n", "-e"))
        case "getopt", _ if "--" in arguments and state.arguments is not None:
            return _normalised(arguments[arguments.index("--") + 1 :])
        case "pwd", _:
            return state.folder or "."
        case "dirname", [*_, path]:
            return UNKNOWN_WORD if path == UNKNOWN_WORD else posixpath.dirname(path) or "."
        case "basename", [path, *suffix]:
            return posixpath.basename(path).removesuffix("".join(suffix))
        case "realpath" | "readlink", [*_, path]:
            return path
        case "expr", _ if (number := calculate(" ".join(arguments), state.value)) is not None:
            return str(number)
        case "seq", _ if numbers := sequence(arguments):
            values = list(islice(numbers, MOST_VALUES + 1))
            meter.spend(len(values) // 8)
            if len(values) > MOST_VALUES:
                meter.reach(Limit.VALUES)
            return " ".join(values[:MOST_VALUES])
    return None


def _normalised(given: list[str]) -> str:
    """What `getopt` prints for a script's arguments: each option apart from its value, and then `--`."""
    words = (part for word in given for part in (word.split("=", 1) if word.startswith("--") else [word]))
    return " ".join('"' + re.sub(r'["\\$`]', r"\\\g<0>", word) + '"' for word in (*words, "--"))


def _take_option(letters: str, variable: str, state: ShellState) -> bool:
    """`getopts`. It consumes the arguments, so that the usual `shift $((OPTIND - 1))` has none left to drop."""
    if not state.arguments:
        return False
    option, *rest = state.arguments
    state.set("OPTIND", option._replace(text="1"))
    if not option.text.startswith("-") or len(option.text) < 2:
        return False
    state.set(variable, option._replace(text=option.text[1]))
    if f"{option.text[1]}:" in letters:
        state.set("OPTARG", rest.pop(0) if rest and not option.text[2:] else option._replace(text=option.text[2:]))
    state.arguments = tuple(rest)
    return True
