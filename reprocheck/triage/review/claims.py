"""What reviewers made of the tool's verdict on a claim."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from reprocheck.records import Claim
from reprocheck.triage.review.decisions import Action, ReviewDecision
from reprocheck.triage.review.votes import last_votes
from reprocheck.triage.workspace.stamps import digest


class VerdictState(StrEnum):
    UNREVIEWED = "unreviewed"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    DISPUTED = "disputed"


@dataclass(frozen=True)
class ReviewedVerdict:
    """`decision` is the last that holds. Its `text` is the reason."""

    state: VerdictState
    decision: ReviewDecision | None = None

    @property
    def stands(self) -> bool:
        """Whether the tool's verdict may be shown."""
        return self.state in (VerdictState.UNREVIEWED, VerdictState.ACCEPTED)


def basis_of(claim: Claim) -> str:
    """A hash of the verdict and its cited code, without line numbers. A decision holds while this stays the same."""
    return digest((claim.status, claim.in_code, *(citation.code for citation in claim.evidence)))


def reviewed_verdict(claim: Claim, decisions: Sequence[ReviewDecision]) -> ReviewedVerdict:
    latest = last_votes((d for d in decisions if d.claim == claim.id), (Action.ACCEPT, Action.REJECT))
    votes = [vote for vote in latest if vote.basis == basis_of(claim)]
    if not votes:
        return ReviewedVerdict(VerdictState.UNREVIEWED)
    if len({vote.action for vote in votes}) > 1:
        return ReviewedVerdict(VerdictState.DISPUTED, votes[-1])
    is_rejected = votes[-1].action is Action.REJECT
    return ReviewedVerdict(VerdictState.REJECTED if is_rejected else VerdictState.ACCEPTED, votes[-1])
