"""What a claim finder returns."""

from typing import NamedTuple

from reprocheck.paper.layout.document import Cell, Sentence
from reprocheck.records import Qualifier


class Candidate(NamedTuple):
    """A claim that has no kind or id yet."""

    source: Sentence | Cell
    key: str | None
    values: tuple[float | str, ...]
    scope: tuple[str, ...] = ()
    qualifier: Qualifier | None = None
    excepted: tuple[str, ...] = ()
