"""Counts each reviewer's last word, so that nobody's decision overrides another's."""

from collections.abc import Collection, Iterable

from reprocheck.triage.review.decisions import Action, ReviewDecision


def last_words(decisions: Iterable[ReviewDecision], actions: Collection[Action]) -> list[ReviewDecision]:
    """Each reviewer's last decision among `actions` that they have not taken back, oldest first."""
    words: dict[str, ReviewDecision] = {}
    for decision in decisions:
        if decision.action is Action.REOPEN and decision.pins is None:
            # In the first release, reopening took back everybody's decision.
            words.clear()
        elif decision.action is Action.REOPEN:
            words = {name: word for name, word in words.items() if name not in voters(decision)}
        elif decision.action in actions:
            words |= dict.fromkeys(voters(decision), decision)
    return sorted({id(word): word for word in words.values()}.values(), key=lambda word: word.at.timestamp())


def voters(decision: ReviewDecision) -> set[str]:
    return {name.casefold() for name in decision.reviewers}
