"""Picks findings by rule or tier, to list them or to decide them all at once."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from reprocheck.records import Tier
from reprocheck.triage.review.decisions import Action, ReviewDecision
from reprocheck.triage.review.desk import Desk
from reprocheck.triage.review.standing import Reviewed, ReviewState
from reprocheck.triage.review.votes import voters


@dataclass(frozen=True)
class Selection:
    """`rules` may name families. A lead has no tier, so only a rule picks it."""

    rules: Collection[str] = ()
    tier: Tier | None = None

    def __bool__(self) -> bool:
        return bool(self.rules or self.tier)

    def admits(self, finding: Reviewed) -> bool:
        brief = finding.brief
        has_rule = not self.rules or any(name in (brief.rule, *brief.rule.split("/")) for name in self.rules)
        return has_rule and (self.tier is None or (brief.tier is self.tier and not brief.is_lead))


def decide_all(
    desks: Iterable[Desk], selection: Selection, action: Action, text: str | None, tier: Tier | None = None
) -> Iterator[ReviewDecision]:
    for desk in desks:
        for finding in desk.now.findings:
            if selection.admits(finding) and _is_due(action, finding, desk):
                decision = desk.decide(action, finding, text, tier)
                yield decision.model_copy(update={"is_bulk": True})


def _is_due(action: Action, finding: Reviewed, desk: Desk) -> bool:
    """Whether a decision in bulk applies to it. It overrides no single decision, and confirms no lead."""
    if action is Action.REOPEN:
        names = {name.casefold() for name in desk.names()}
        return any(vote.is_bulk and voters(vote) & names for vote in finding.votes)
    if action is Action.RETIER:
        return finding.state is not ReviewState.DISMISSED and all(
            vote.is_bulk for vote in finding.votes if vote.action is Action.RETIER
        )
    is_open = finding.state in (ReviewState.OPEN, ReviewState.REOPENED) and not finding.is_reviewers_own
    return is_open and (action is Action.DISMISS or (finding.is_founded and not finding.brief.is_lead))
