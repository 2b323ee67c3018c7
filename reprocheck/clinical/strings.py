"""Puts strings together, since they name files, cycles and columns. A part that is not known is a wildcard."""

import re
from collections.abc import Sequence
from itertools import islice, product

from reprocheck.clinical.arguments import Arguments
from reprocheck.clinical.syntax import option
from reprocheck.clinical.values import FrameValue, text

# As a run shows it in a path.
WILDCARD = "…"
_MOST = 256
_LONGEST = 200
_FIELD = re.compile(r"%[\d.]*[sd]|\{\}")


def concatenated(parts: Sequence[FrameValue], separator: str = "") -> FrameValue:
    choices = (sorted(part.texts) or [WILDCARD if part.number is None else f"{part.number:g}"] for part in parts)
    made = [separator.join(choice)[-_LONGEST:] for choice in islice(product(*choices), _MOST + 1)]
    return text(*made) if len(made) <= _MOST else text(WILDCARD)


def formatted(template: FrameValue, values: Sequence[FrameValue]) -> FrameValue:
    if len(template.texts) != 1:
        return FrameValue()
    first, *rest = _FIELD.split(min(template.texts))
    parts = [text(first)]
    for position, piece in enumerate(rest):
        parts += [values[position] if position < len(values) else FrameValue(), text(piece)]
    return concatenated(parts)


def built(given: Arguments) -> FrameValue | None:
    """The string that a library call makes, or None if it is no such call."""
    if given.calls("joins_path") and not (given.receiver and given.receiver.is_frame):
        start = [given.receiver] if given.receiver and given.name in ("joinpath", "glob") else []
        return concatenated(start + given.plain, "/")
    if given.calls("joins_text"):
        separator = option(given.call, "sep")
        return concatenated(given.plain, separator if isinstance(separator, str) else " " * (given.name == "paste"))
    if given.name == "sprintf" and given.plain:
        return formatted(given.plain[0], given.plain[1:])
    return formatted(given.receiver, given.plain) if given.name == "format" and given.receiver else None
