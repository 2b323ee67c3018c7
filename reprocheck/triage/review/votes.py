"""Counts each reviewer's last vote, so that nobody's decision overrides another's."""

from collections.abc import Collection, Iterable

from reprocheck.triage.review.decisions import Action, ReviewDecision


def last_votes(decisions: Iterable[ReviewDecision], actions: Collection[Action]) -> list[ReviewDecision]:
    """Each reviewer's last decision among `actions` that they have not taken back, oldest first."""
    latest: dict[str, ReviewDecision] = {}
    for decision in decisions:
        if decision.action is Action.REOPEN and decision.pins is None:
            # In the first release, reopening took back everybody's decision.
            latest.clear()
        elif decision.action is Action.REOPEN:
            latest = {name: vote for name, vote in latest.items() if name not in voters(decision)}
        elif decision.action in actions:
            latest |= dict.fromkeys(voters(decision), decision)
    return sorted({id(vote): vote for vote in latest.values()}.values(), key=lambda vote: vote.at.timestamp())


def voters(decision: ReviewDecision) -> set[str]:
    return {name.casefold() for name in decision.reviewers}
