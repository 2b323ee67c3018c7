"""What a notebook's cell showed when it was saved, as a few lines."""

import html
import re

from reprocheck.publish.wording import clipped

_LONGEST_LINE = 200
_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_TAG = re.compile(r"</?(?:table|thead|tbody|tr|td|th)\b[^<>]*>")


def shown(output: str, most: int) -> list[str]:
    """The start and the end, where the last scores are. The lines have no numbers, since they cannot be cited."""
    before, *tables = _COLOUR.sub("", output).split("<table")
    text = "\n".join((before, *map(_rows, tables)))
    # A progress bar writes over its own line.
    written = (line.rstrip().rpartition("\r")[2] for line in text.split("\n"))
    lines = [f"out: {clipped(line, _LONGEST_LINE)}" for line in written if line]
    if len(lines) <= most:
        return lines
    start = most // 3
    return [*lines[:start], f"({len(lines) - most} lines of output are left out)", *lines[start - most :]]


def _rows(written: str) -> str:
    table, _, after = f"<table{written}".partition("</table>")
    rows = (re.split("</t[dh]>", row)[:-1] for row in table.split("</tr>"))
    lines = (" | ".join(" ".join(_TAG.sub("", cell).split()) for cell in row) for row in rows)
    return html.unescape("\n".join(lines)) + after
