"""Findings that no longer stand against a paper, and that keep their address and the authors' reply."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from reprocheck.publish.site.redaction import redact, redacted_finding
from reprocheck.records import Finding, Repository
from reprocheck.triage.review.decisions import Action
from reprocheck.triage.review.standing import PaperStanding, Reviewed, ReviewState


@dataclass(frozen=True)
class Retired:
    """One that is not `is_named` was never confirmed, so in public nothing is said of what it was.

    `finding` is set when it was fixed, and `repository` is the code that it then cited. Only a draft gives the
    `reason` for a dismissal, which reviewers write for each other.
    """

    review: Reviewed
    is_named: bool
    finding: Finding | None
    repository: Repository | None
    reason: str | None


def retired(now: PaperStanding, shown: Container[str], *, confirmed_only: bool) -> Iterator[Retired]:
    """All that are not `shown`. In public, only those that are settled and that somebody outside may have seen."""
    for review in (review for review in (*now.findings, *now.past) if review.brief.id not in shown):
        was_confirmed = review.was_confirmed or (review.state is ReviewState.DISMISSED and _had_support(review, now))
        if confirmed_only and (review.is_undecided or not (was_confirmed or review.was_told)):
            continue
        is_named = was_confirmed or not confirmed_only
        finding = review.in_full() if is_named and review.state is ReviewState.FIXED else None
        code = review.departure.repository if review.departure else None
        is_linkable = code is not None and code.link is not None and redact(code.link) == code.link
        said = review.decision if review.state is ReviewState.DISMISSED and not confirmed_only else None
        reason = redact(said.text) if said and said.text else None
        yield Retired(review, is_named, finding and redacted_finding(finding), code if is_linkable else None, reason)


def _had_support(review: Reviewed, now: PaperStanding) -> bool:
    """Whether it was ever confirmed before anybody had dismissed it, and so may have been published."""
    own = (decision for decision in now.decisions if decision.finding in (review.brief.id, *review.former_ids))
    stances = (decision.action for decision in own if decision.action in (Action.ADD, Action.CONFIRM, Action.DISMISS))
    return next(stances, Action.DISMISS) is not Action.DISMISS
