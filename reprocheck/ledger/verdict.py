"""What the repository has to say about one claim."""

from dataclasses import dataclass

from reprocheck.records import ClaimStatus, Confidence
from reprocheck.repo import ir

NOT_PARSED = "some of the code is in a language that we do not parse"


@dataclass(frozen=True)
class Verdict:
    """`confidence` and `caveat` are for the finding that a contradiction becomes.

    `in_code` is what the runs have in place of the claim's values.
    """

    status: ClaimStatus
    note: str
    sites: tuple[ir.Site, ...] = ()
    confidence: Confidence = Confidence.MEDIUM
    caveat: str | None = None
    in_code: str | None = None


def unsupported(note: str) -> Verdict:
    return Verdict(ClaimStatus.UNSUPPORTED, note)


def not_checkable(note: str) -> Verdict:
    return Verdict(ClaimStatus.NOT_CHECKABLE, note)


def shown(*values: float | str) -> str:
    return ", ".join(dict.fromkeys(value if isinstance(value, str) else f"{value:g}" for value in values))
