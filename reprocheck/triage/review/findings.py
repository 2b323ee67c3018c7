"""The state of each finding, from the audits and the reviewers' decisions."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from reprocheck.records import Fate, Finding, Tier
from reprocheck.triage.review.decisions import Action, ReviewDecision
from reprocheck.triage.review.events import Event, EventKind, events
from reprocheck.triage.review.votes import last_votes, voters
from reprocheck.triage.workspace.entry import Brief, Departure, PaperEntry, Result


class ReviewState(StrEnum):
    """A finding is `gone` when the last audit lacks it, and nothing shows that it was fixed."""

    OPEN = "open"
    CONFIRMED = "confirmed"
    DISMISSED = "dismissed"
    REOPENED = "reopened"
    DISPUTED = "disputed"
    FIXED = "fixed"
    GONE = "gone"


_STANCES = {
    Action.ADD: ReviewState.CONFIRMED,
    Action.CONFIRM: ReviewState.CONFIRMED,
    Action.DISMISS: ReviewState.DISMISSED,
    Action.FIX: ReviewState.FIXED,
}
UNVERIFIED = "found by an audit agent, not individually re-verified"
_VERIFIED = "found by an audit agent, and confirmed by a reviewer"
_UNDECIDED = (ReviewState.OPEN, ReviewState.REOPENED, ReviewState.DISPUTED)


@dataclass(frozen=True)
class Retiering:
    was: Tier
    tier: Tier
    reason: str
    on: date


@dataclass(frozen=True)
class Reviewed:
    """A finding with what was decided about it.

    `brief` has the tier that reviewers gave it. `decision` is the last that gave it its state, and `votes` are each
    reviewer's that hold. `added` is set when it is a reviewer's own, and `departure` when only an earlier audit has it.
    It `is_founded` while its evidence is in the files that were last audited. `former_ids` are addresses that it had.
    `was_confirmed` says of a fixed or gone finding that reviewers had agreed on it; no other may be published.
    `agent` names the audit agent that proposed it, and `added` is then its proposal.
    """

    brief: Brief
    state: ReviewState
    decision: ReviewDecision | None = None
    replies: tuple[ReviewDecision, ...] = ()
    added: Finding | None = None
    votes: tuple[ReviewDecision, ...] = ()
    retiering: Retiering | None = None
    history: tuple[Event, ...] = ()
    former_ids: tuple[str, ...] = ()
    departure: Departure | None = None
    is_founded: bool = True
    was_confirmed: bool = False
    agent: str | None = None

    @property
    def counts(self) -> bool:
        """Whether it sets the tier. A lead or a reviewer's own finding does so only while it is confirmed."""
        is_pending = self.is_undecided and self.is_founded and not self.brief.is_lead and not self.added
        return self.state is ReviewState.CONFIRMED or is_pending

    @property
    def is_undecided(self) -> bool:
        return self.state in _UNDECIDED

    @property
    def is_reviewers_own(self) -> bool:
        """Whether a person added it, and neither a rule nor an agent."""
        return self.added is not None and not self.agent

    @property
    def was_told(self) -> bool:
        """Whether the authors were told of it, or have replied to it."""
        return any(event.kind in (EventKind.TOLD, EventKind.REPLIED) for event in self.history)

    @property
    def is_housekeeping(self) -> bool:
        return self.brief.tier is Tier.D

    @property
    def is_waiting(self) -> bool:
        """Whether it holds up its paper, whatever else was found. An open lead or open housekeeping does not."""
        if self.state is ReviewState.OPEN:
            return not self.brief.is_lead and not self.is_housekeeping
        return self.is_undecided

    def in_full(self, audited: Finding | None = None) -> Finding | None:
        """With its trace and quotes, at the tier that reviewers gave it. `audited` is the last audit's."""
        finding = self.added or (self.departure.finding if self.departure else audited)
        return finding.model_copy(update={"tier": self.brief.tier}) if finding and self.retiering else finding


def reviewed_findings(entry: PaperEntry, decisions: Sequence[ReviewDecision]) -> Iterator[Reviewed]:
    """Those of the last audit, the reviewers' own, and those that only an earlier audit has."""
    if (result := entry.result) is None:
        return
    by_finding = defaultdict(list)
    for decision in decisions:
        by_finding[decision.finding].append(decision)
    history = entry.history
    for brief, departure in (*((b, None) for b in result.findings), *((d.brief, d) for d in history.departures)):
        former = history.former_ids.get(brief.id, ())
        own = [d for d in decisions if d.finding in (brief.id, *former)] if former else by_finding.get(brief.id, [])
        found = min(history.found.get(id, result.on) for id in (brief.id, *former))
        reviewed = _departed(departure, own, found) if departure else _audited(brief, own, found)
        yield replace(reviewed, former_ids=former) if former else reviewed
    for addition, logged in {d.added.id: (d, d.added) for d in decisions if d.added}.values():
        yield _added(addition, logged, by_finding[logged.id], result)


def _audited(brief: Brief, own: Sequence[ReviewDecision], found: date) -> Reviewed:
    if not own:
        return Reviewed(brief, ReviewState.OPEN, history=events(found, own, None))
    return _tallied(brief, own, found, lambda vote: vote.basis == brief.evidence and vote.action is not Action.FIX)


def _departed(departure: Departure, own: Sequence[ReviewDecision], found: date) -> Reviewed:
    """The state of a finding that only an earlier audit has.

    A confirmed one that could not be checked again waits for somebody to say whether it is fixed.
    """
    brief = departure.brief
    last = _audited(brief, own, found)
    was_confirmed = last.state is ReviewState.CONFIRMED
    if departure.fate is Fate.NOT_RECHECKED and was_confirmed:
        before = max((d.at for d in own if d.action is Action.CONFIRM), default=None)
        since = _tallied(brief, own, found, lambda vote: vote.action is Action.RETIER or not before or vote.at > before)
        last = replace(since, state=ReviewState.REOPENED) if since.state is ReviewState.OPEN else since
    elif last.state is not ReviewState.DISMISSED:
        is_fixed = departure.fate in (Fate.FIXED, Fate.CLAIM_WITHDRAWN)
        state = ReviewState.FIXED if is_fixed else ReviewState.GONE
        last = replace(last, state=state, history=events(found, own, departure.on if is_fixed else None))
    return replace(last, departure=departure, is_founded=False, was_confirmed=was_confirmed)


def _added(addition: ReviewDecision, logged: Finding, own: Sequence[ReviewDecision], result: Result) -> Reviewed:
    """The state of a finding that a reviewer added or an agent proposed.

    A confirmation holds only for the code that it was made on, since the fix may be on any line.
    """
    carried = next((finding for finding in result.carried if finding.id == logged.id), None)
    placed = None if result.failure else logged if addition.basis == result.pins else carried

    def holds(vote: ReviewDecision) -> bool:
        if _STANCES.get(vote.action) is not ReviewState.CONFIRMED:
            return True
        if vote.pins is None and vote.action is Action.CONFIRM and vote.on > result.on:
            return placed is not None
        return placed is not None and _code_in(vote.pins or addition.basis) == _code_in(result.pins)

    reviewed = _tallied(Brief.of(placed or logged), own, own[0].on, holds)
    before_fix = last_votes(own, (Action.ADD, Action.CONFIRM, Action.DISMISS))
    was_confirmed = {_STANCES[vote.action] for vote in before_fix} == {ReviewState.CONFIRMED}
    reviewed = replace(reviewed, added=placed or logged, is_founded=placed is not None, was_confirmed=was_confirmed)
    return _proposed(reviewed, placed or logged, addition) if addition.action is Action.PROPOSE else reviewed


def _proposed(reviewed: Reviewed, finding: Finding, proposal: ReviewDecision) -> Reviewed:
    """With its agent and the caveat that says so. An open proposal is gone once its lines or its sentence are."""
    agent = " and ".join(proposal.reviewers)
    is_verified = reviewed.was_confirmed and not reviewed.is_undecided
    caveat = _VERIFIED if is_verified else f"{UNVERIFIED} (proposed by {agent})"
    state = ReviewState.GONE if reviewed.state is ReviewState.OPEN and not reviewed.is_founded else reviewed.state
    return replace(reviewed, state=state, agent=agent, added=finding.model_copy(update={"caveat": caveat}))


def _code_in(pins: str | None) -> list[str]:
    return (pins or "").split(":")[1:2]


def _tallied(
    brief: Brief, own: Sequence[ReviewDecision], found: date, holds: Callable[[ReviewDecision], bool]
) -> Reviewed:
    latest = last_votes(own, _STANCES)
    votes = [vote for vote in latest if holds(vote)]
    tiers = [vote for vote in last_votes(own, (Action.RETIER,)) if holds(vote)]
    stances = {_STANCES[vote.action] for vote in votes}
    is_split = len({vote.tier for vote in tiers}) > 1
    if len(stances) > 1 or (is_split and stances <= {ReviewState.CONFIRMED}):
        state = ReviewState.DISPUTED
    elif _awaits_a_second_look(own):
        state = ReviewState.OPEN
    else:
        state = next(iter(stances), ReviewState.REOPENED if latest else ReviewState.OPEN)
    retiering = None
    if tiers and not is_split and (tier := tiers[-1].tier) and tier is not brief.tier:
        retiering = Retiering(brief.tier, tier, tiers[-1].text or "", tiers[-1].on)
    return Reviewed(
        brief.model_copy(update={"tier": retiering.tier}) if retiering else brief,
        state,
        next(reversed(votes or latest), None),
        tuple(decision for decision in own if decision.action is Action.REPLY),
        votes=(*votes, *tiers),
        retiering=retiering,
        history=events(found, own, votes[-1].on if state is ReviewState.FIXED else None),
    )


def _awaits_a_second_look(own: Sequence[ReviewDecision]) -> bool:
    """Whether the last decision reopened it, and was made by somebody who had not voted on it."""
    made = [decision for decision in own if decision.action in (*_STANCES, Action.REOPEN)]
    if not made or made[-1].action is not Action.REOPEN:
        return False
    earlier = last_votes((d for d in own if d.at < made[-1].at), (*_STANCES, Action.RETIER))
    return not any(voters(vote) & voters(made[-1]) for vote in earlier)
