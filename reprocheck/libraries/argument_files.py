"""Files of arguments: with `fromfile_prefix_chars="@"`, argparse replaces `@run.txt` by the words in that file."""

from collections.abc import Iterator

from reprocheck.engine import settings
from reprocheck.engine.sources import Level
from reprocheck.engine.state import State
from reprocheck.engine.values import Value
from reprocheck.libraries import words
from reprocheck.repo import ir


def expand(state: State, strings: list[Value], prefixes: str) -> Iterator[Value]:
    """The strings of a command line, with each shipped file that it names read in its place."""
    paths = state.codebase.paths
    for string in strings:
        is_named = words.text_of(string).startswith(tuple(prefixes))
        path = paths.find(words.text_of(state.depend_on(string))[1:], state.scenario.entry) if is_named else None
        if path and path in paths.files:
            yield from _words_in(state, path)
        else:
            yield string


def _words_in(state: State, path: str) -> Iterator[Value]:
    """Each line is split at blanks, less any `#` comment, as programs often tell argparse to do."""
    state.reach(path)
    for number, line in enumerate(state.codebase.text(path).split("\n"), start=1):
        for word in line.partition("#")[0].split():
            state.spend()
            yield settings.literal(state, word, ir.Site(path, number, number), Level.CONFIG)
