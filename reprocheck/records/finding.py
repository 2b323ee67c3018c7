"""A fault, its evidence and its grade."""

from enum import StrEnum
from itertools import chain, repeat

from pydantic import Field

from reprocheck.records.claim import Claim, ClaimKind
from reprocheck.records.evidence import Location, Quote, Record, Step

_QUOTED_BY_LEAKS = (ClaimKind.SELECTION_PROTOCOL, ClaimKind.RESULT)
# What a paper with no tier is called.
PARTLY_CHECKED, NOT_AUDITED = "partly checked", "not audited"


class Tier(StrEnum):
    """How serious a finding is, worst first. `none` grades a paper: no issues found."""

    S = "S"
    A = "A"
    B = "B"
    C = "C"
    D = "D"
    NONE = "none"

    @property
    def rank(self) -> int:
        """0 for the worst tier."""
        return list(Tier).index(self)


class Confidence(StrEnum):
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"

    @property
    def rank(self) -> int:
        """0 for the highest confidence."""
        return list(Confidence).index(self)


class QuoteRole(StrEnum):
    """Why a finding quotes a passage."""

    CONTRADICTED = "contradicted"
    AFFECTED = "affected"
    PROMISE = "promise"
    DISCLOSURE = "disclosure"
    BACKGROUND = "background"


class Finding(Record):
    """One fault at one place. With low confidence it is a lead, and sets no tier."""

    id: str = Field(description="Survives line shifts and reformatting.")
    rule: str
    tier: Tier
    confidence: Confidence
    message: str
    condition: str | None = Field(default=None, description="The settings under which the fault occurs.")
    caveat: str | None = Field(default=None, description="Why the tier or confidence is lower than the rule's own.")
    searched: str | None = Field(default=None, description="For an absence, where we looked.")
    nearest: str | None = Field(default=None, description="For an absence, the nearest thing that is there.")
    disclosed: bool = Field(default=False, description="The paper itself describes this.")
    location: Location | None = Field(description="Null only for an absence that no line promises.")
    trace: tuple[Step, ...] = ()
    quotes: tuple[Quote, ...] = ()
    quote_roles: tuple[QuoteRole, ...] = Field(
        default=(), description="One for each quote, or none. `affected` is a number that the leaking code prints."
    )
    claims: tuple[str, ...] = Field(default=(), description="The ids of the claims that it speaks against.")
    request: str = Field(description="What would settle it.")
    command: str = Field(description="Shows the cited lines, when run at the top of the repository.")
    group: str | None = Field(default=None, description="Shared by the findings that have one cause.")

    @property
    def is_lead(self) -> bool:
        return self.confidence is Confidence.LOW

    @property
    def labelled_quotes(self) -> list[tuple[Quote, QuoteRole | None]]:
        """A reviewer's own finding has no roles, nor has one that an earlier release stored."""
        return list(zip(self.quotes, chain(self.quote_roles, repeat(None)), strict=False))

    def cites(self, claim: Claim) -> bool:
        """Whether it speaks against the claim, or is a leak that quotes it."""
        is_quotable = self.rule.startswith("leakage/") and claim.kind in _QUOTED_BY_LEAKS
        return claim.id in self.claims or (is_quotable and claim.quote in self.quotes)
