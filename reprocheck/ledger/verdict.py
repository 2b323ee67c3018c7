"""What the repository has to say about one claim."""

from dataclasses import dataclass, replace

from reprocheck.records import ClaimStatus, Confidence
from reprocheck.repo import ir

NOT_PARSED = "some of the code is in a language that we do not parse"


@dataclass(frozen=True)
class Verdict:
    """`confidence` and `caveat` are for the finding that a contradiction becomes.

    With low confidence, a claim that is unsupported becomes a lead. `in_code` is what the runs have in place of the
    claim's values. A technique `is_unused` if the code has it, and no run does.
    """

    status: ClaimStatus
    note: str
    sites: tuple[ir.Site, ...] = ()
    confidence: Confidence = Confidence.MEDIUM
    caveat: str | None = None
    in_code: str | None = None
    is_unused: bool = False

    @property
    def is_reported(self) -> bool:
        return self.status is ClaimStatus.CONTRADICTED or self.confidence is Confidence.LOW

    def doubted(self, reason: str, *, is_lead: bool) -> "Verdict":
        """A difference that may be innocent."""
        confidence = Confidence.LOW if is_lead else Confidence.MEDIUM
        note = f"{self.note}, but {reason}"
        return replace(self, status=ClaimStatus.UNSUPPORTED, note=note, confidence=confidence, caveat=reason)


def unsupported(note: str) -> Verdict:
    return Verdict(ClaimStatus.UNSUPPORTED, note)


def not_checkable(note: str) -> Verdict:
    return Verdict(ClaimStatus.NOT_CHECKABLE, note)


def shown(*values: float | str) -> str:
    return ", ".join(dict.fromkeys(value if isinstance(value, str) else f"{value:g}" for value in values))
