"""Styled lines. All text goes through these, so that none can drive the terminal."""

import textwrap
from collections.abc import Iterator

from rich.text import Text

from reprocheck.publish.wording import printable

_WIDTH = 110


def line(text: str = "", style: str = "") -> Text:
    return Text(printable(text), style)


def wrapped(label: str, text: str, style: str = "") -> Iterator[Text]:
    rows = textwrap.wrap(
        printable(text),
        _WIDTH,
        initial_indent=label,
        subsequent_indent="    ",
        break_on_hyphens=False,
        break_long_words=False,
    )
    return (line(row, style) for row in rows)


def heading(title: str) -> Iterator[Text]:
    yield line()
    yield line(title, "bold")
