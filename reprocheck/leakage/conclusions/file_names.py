"""Links what one program writes to what another reads, by the file's name."""

from reprocheck.engine import strings
from reprocheck.engine.values import WILDCARD

_SHORTEST_STEM = 3


def is_same_file(written: str, read: str) -> bool:
    return _is_telling(written) and _is_telling(read) and strings.may_equal(written, read)


def _is_telling(name: str) -> bool:
    """Whether enough of a name is known to tell it from others."""
    return len(name.replace(WILDCARD, "").rpartition(".")[0]) >= _SHORTEST_STEM
