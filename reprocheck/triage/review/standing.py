"""Where a paper stands once its reviewers' decisions are applied to its audit."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from reprocheck.records import Audit, Claim, Coverage, Finding, Tier
from reprocheck.triage.review.claims import ReviewedVerdict, reviewed_verdict
from reprocheck.triage.review.decisions import Action, ReviewDecision
from reprocheck.triage.review.findings import Reviewed, ReviewState, reviewed_findings
from reprocheck.triage.review.progress import Progress
from reprocheck.triage.workspace.entry import PaperEntry

__all__ = ["PaperStanding", "ReviewState", "Reviewed", "standing"]

_NO_LOOK = (Action.TELL, Action.REPLY, Action.PROPOSE)


@dataclass(frozen=True)
class PaperStanding:
    """`findings` has the worst that counts first. `past` has those that are fixed, or gone from the last audit.

    A `mark` lapses when the paper, its code or a decision changes. `looked_on` is the last day on which a person
    decided something about the paper as it now is; a decision by rule or tier is not such a look.
    """

    entry: PaperEntry
    findings: tuple[Reviewed, ...]
    mark: ReviewDecision | None
    has_lapsed_mark: bool
    past: tuple[Reviewed, ...] = ()
    looked_on: date | None = None
    decisions: Sequence[ReviewDecision] = ()

    @property
    def was_ever_looked_at(self) -> bool:
        """At this version or an earlier one."""
        return any(d.action not in _NO_LOOK and not d.is_bulk for d in self.decisions)

    @property
    def top(self) -> Reviewed | None:
        return next((finding for finding in self.findings if finding.counts), None)

    @property
    def tier(self) -> Tier | None:
        if top := self.top:
            return top.brief.tier
        return Tier.NONE if self.entry.result and self.entry.result.is_covered else None

    @property
    def is_partly_checked(self) -> bool:
        """It has no tier, though some rules checked something. Any other paper with no tier is not audited."""
        result = self.entry.result
        return self.tier is None and result is not None and not set(result.coverage.values()) <= {Coverage.NONE}

    @property
    def waiting(self) -> tuple[Reviewed, ...]:
        """What holds up the paper. Its leads do, unless something worse than housekeeping counts against it."""
        top = self.top
        are_leads_due = top is None or top.is_housekeeping
        return tuple(
            finding
            for finding in self.findings
            if finding.is_waiting or (are_leads_due and finding.is_undecided and not finding.is_housekeeping)
        )

    @property
    def is_clean(self) -> bool:
        """Whether it may be said to have no issues: all was checked, and no finding or lead is left undecided."""
        return self.tier is Tier.NONE and not any(finding.is_undecided for finding in self.findings)

    @property
    def progress(self) -> Progress:
        states = {finding.state for finding in self.findings}
        if ReviewState.DISPUTED in states:
            return Progress.DISPUTED
        if ReviewState.REOPENED in states or self.has_lapsed_mark:
            return Progress.REOPENED
        is_begun = bool(states - {ReviewState.OPEN}) or self.looked_on is not None
        if self.waiting:
            return Progress.STARTED if is_begun else Progress.UNREVIEWED
        return Progress.REVIEWED if is_begun else Progress.NOTHING

    @property
    def reason(self) -> str | None:
        """Why it has no tier, if it has none."""
        result = self.entry.result
        if self.tier:
            return None
        if result is None:
            return "the batch has not reached it"
        return result.failure or result.gap or "not everything could be checked"

    def verdict_on(self, claim: Claim) -> ReviewedVerdict:
        """What reviewers made of the tool's verdict. `claim` must be as the stored audit has it."""
        return reviewed_verdict(claim, self.decisions)

    def in_full(self, audit: Audit | None) -> list[tuple[Reviewed, Finding]]:
        """The findings and then the past ones, each with its trace, its quotes and the tier that reviewers gave it."""
        audited = {finding.id: finding for finding in (audit.findings if audit else ())}
        pairs = ((one, one.in_full(audited.get(one.brief.id))) for one in (*self.findings, *self.past))
        return [(reviewed, finding) for reviewed, finding in pairs if finding]


def standing(entry: PaperEntry, decisions: Sequence[ReviewDecision]) -> PaperStanding:
    result = entry.result
    pins = result.pins if result and not result.failure else None
    findings: list[Reviewed] = []
    past: list[Reviewed] = []
    for finding in reviewed_findings(entry, decisions):
        is_over = finding.state in (ReviewState.FIXED, ReviewState.GONE)
        is_past = is_over or (finding.departure and not finding.is_undecided)
        (past if is_past else findings).append(finding)
    findings.sort(key=lambda finding: (not finding.counts, finding.brief.tier.rank))
    last = next((d for d in reversed(decisions) if d.action in (Action.MARK, Action.UNMARK)), None)
    mark = last if last and last.action is Action.MARK else None
    doubts = (Action.DISMISS, Action.REOPEN, Action.RETIER)
    retracted = (d for d in decisions if d.action in doubts and d.finding and mark and d.at > mark.at)
    is_founded = any(finding.state is ReviewState.CONFIRMED for finding in findings) and not any(retracted)
    holds = mark is not None and mark.basis == pins and is_founded
    looks = [vote for finding in findings for vote in finding.votes if vote.pins is None]
    looks += [d for d in decisions if pins and d.pins == pins and d.action not in _NO_LOOK]
    return PaperStanding(
        entry,
        tuple(findings),
        mark if holds else None,
        has_lapsed_mark=mark is not None and not holds,
        past=tuple(past),
        looked_on=max((look.on for look in looks if not look.is_bulk), default=None),
        decisions=decisions,
    )
