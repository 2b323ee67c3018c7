"""Decides what of a paper's audit may be shown: everything in a draft, and only what was confirmed in public."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace

from reprocheck.publish import wording
from reprocheck.publish.site.redaction import redacted_audit
from reprocheck.publish.site.retired import Retired, retired
from reprocheck.records import Audit, Claim, ClaimKind, ClaimStatus, Confidence, Experiment, Finding, NotChecked
from reprocheck.triage.review.claims import ReviewedVerdict, VerdictState
from reprocheck.triage.review.decisions import ReviewDecision
from reprocheck.triage.review.standing import PaperStanding, Reviewed, ReviewState

# The gate's own note names what it left out, which nobody has confirmed.
_LEFT_OUT = NotChecked(what="part of the audit", reason="left out by the evidence gate")
# The note on a choice that could not be settled gives the place and the doubt of a lead.
_A_CHOICE = NotChecked(what="a choice of model or setting", reason="the tool could not settle it")


@dataclass(frozen=True)
class Edition:
    """`audit` holds only what may be shown. `reviewed_claims` are the ids of those whose verdict a person has seen."""

    audit: Audit
    reviews: Mapping[str, Reviewed] = field(default_factory=dict)
    retired: Sequence[Retired] = ()
    mark: ReviewDecision | None = None
    reviewed_claims: frozenset[str] = frozenset()

    def is_confirmed(self, finding: Finding) -> bool:
        return finding.id in self.reviews and self.reviews[finding.id].state is ReviewState.CONFIRMED

    @property
    def findings(self) -> list[Finding]:
        return [finding for finding in self.audit.findings if not finding.is_lead or self.is_confirmed(finding)]

    @property
    def leads(self) -> list[Finding]:
        return [finding for finding in self.audit.findings if finding.is_lead and not self.is_confirmed(finding)]

    @property
    def for_tables(self) -> Audit:
        """The audit, in which a difference that a lead suggested is no longer in doubt once the lead is confirmed."""
        leads = [finding for finding in self.findings if finding.is_lead]
        settled = {id for lead in leads if lead.rule.startswith("mismatch/") for id in lead.claims}
        sure, differs = {"confidence": Confidence.HIGH}, {"status": ClaimStatus.CONTRADICTED}
        findings = (f.model_copy(update=sure) if f in leads else f for f in self.audit.findings)
        claims = (c.model_copy(update=differs) if c.id in settled and c.evidence else c for c in self.audit.claims)
        return self.audit.model_copy(update={"findings": tuple(findings), "claims": tuple(claims)})

    @property
    def problems(self) -> list[tuple[list[Finding], int]]:
        """The findings of each distinct cause, and how many of them are confirmed."""
        return [(group, sum(map(self.is_confirmed, group))) for group in wording.grouped(self.findings)]

    @property
    def groups(self) -> list[list[Finding]]:
        """Findings with one cause are shown as one, unless reviewers or authors have told them apart."""
        groups: dict[object, list[Finding]] = {}
        for finding in self.findings:
            review = self.reviews.get(finding.id)
            alone = finding.id if not finding.group or (review and review.replies) else None
            course = (review.state, review.retiering, review.history) if review else None
            groups.setdefault((finding.group, alone, course), []).append(finding)
        return list(groups.values())


def public(now: PaperStanding) -> PaperStanding:
    """The standing as far as it is confirmed. While a finding or a lead is undecided, nothing may call it clean."""
    confirmed = tuple(finding for finding in now.findings if finding.state is ReviewState.CONFIRMED)
    entry = now.entry
    if result := entry.result:
        gap = f"{safe.what}: {safe.reason}" if (safe := _stand_in(result.gap or "")) else result.gap
        entry = entry.model_copy(update={"result": result.model_copy(update={"is_covered": now.is_clean, "gap": gap})})
    return replace(now, entry=entry, findings=confirmed, has_lapsed_mark=False)


def edition_of(audit: Audit, now: PaperStanding, references: Sequence[str], *, confirmed_only: bool) -> Edition:
    shown = public(now) if confirmed_only else now
    reviews = {review.brief.id: review for review in shown.findings if _stands(review)}
    findings = tuple(finding for review, finding in shown.in_full(audit) if review.brief.id in reviews)
    gone = [finding for finding in audit.findings if finding.id not in reviews]
    verdicts = {claim.id: now.verdict_on(claim) for claim in audit.claims}
    changes: dict[str, object] = {"tier": shown.tier, "findings": findings}
    if confirmed_only:
        standing = (claim for claim in audit.claims if verdicts[claim.id].stands)
        claims = {c.id: _as_confirmed(c, findings) for c in standing if _is_public(c, findings, gone)}
        experiments = (_without_runs(experiment, claims) for experiment in audit.experiments)
        changes["experiments"] = tuple(experiment for experiment in experiments if experiment.claims)
        gaps = (_stand_in(f"{gap.what}: {gap.reason}") or gap for gap in audit.not_checked)
        changes["not_checked"] = tuple(dict.fromkeys(gaps))
    else:
        claims = {c.id: _as_reviewed(_without_dismissed(c, gone, findings), verdicts[c.id]) for c in audit.claims}
        dropped = {id for finding in gone for id in finding.claims}
        changes["experiments"] = tuple(
            experiment if dropped.isdisjoint(experiment.claims) else _without_runs(experiment, experiment.claims)
            for experiment in audit.experiments
        )
    changes["claims"] = tuple(claims.values())
    # Both are drawn from the findings and verdicts, and so would give away or outlast those that are gone.
    if any(not finding.is_lead for finding in gone) or not all(verdict.stands for verdict in verdicts.values()):
        changes |= {"verification_path": None, "readiness": None}
    # Where a command stops is a finding too, which nobody has confirmed or somebody may have dismissed.
    if confirmed_only or gone:
        changes["starts"] = ()
    confirmed = [finding for finding in findings if reviews[finding.id].state is ReviewState.CONFIRMED]
    return Edition(
        redacted_audit(audit.model_copy(update=changes), references, audit),
        reviews,
        tuple(retired(now, reviews, confirmed_only=confirmed_only)),
        now.mark,
        frozenset(id for id, claim in claims.items() if _was_seen(claim, verdicts[id], confirmed)),
    )


def _stand_in(gap: str) -> NotChecked | None:
    """What the public is told in place of a gap that would give away something unconfirmed."""
    return _LEFT_OUT if _LEFT_OUT.reason in gap else _A_CHOICE if gap.startswith("the choice at ") else None


def _stands(review: Reviewed) -> bool:
    """Whether it is a finding or a lead of the paper as it now is."""
    return review.counts or (review.is_undecided and review.is_founded and not review.is_reviewers_own)


def _was_seen(claim: Claim, verdict: ReviewedVerdict, confirmed: Sequence[Finding]) -> bool:
    """Whether a person decided the verdict, or confirmed a finding that does more than quote the claim."""
    citing = (f for f in confirmed if claim.id in f.claims or claim.kind is ClaimKind.SELECTION_PROTOCOL)
    return verdict.state is not VerdictState.UNREVIEWED or _is_cited(claim, list(citing))


def _as_reviewed(claim: Claim, verdict: ReviewedVerdict) -> Claim:
    if verdict.stands:
        return claim
    note = "reviewers disagree about the tool's verdict"
    if verdict.state is VerdictState.REJECTED and verdict.decision:
        note = f"a reviewer rejected the tool's verdict: {verdict.decision.text}"
    return claim.model_copy(update={"status": ClaimStatus.NOT_CHECKABLE, "note": note, "in_code": None, "evidence": ()})


def _is_cited(claim: Claim, findings: Sequence[Finding]) -> bool:
    return any(finding.cites(claim) for finding in findings)


def _is_harmless(claim: Claim) -> bool:
    """Whether the claim can be shown without giving away an unconfirmed finding."""
    return claim.status is ClaimStatus.SUPPORTED and claim.kind is not ClaimKind.SELECTION_PROTOCOL


def _is_public(claim: Claim, confirmed: Sequence[Finding], hidden: Sequence[Finding]) -> bool:
    """Whether it is harmless, or a confirmed finding cites it.

    If a hidden finding speaks against it, a confirmed leak that only quotes it is not enough.
    """
    is_disputed = any(claim.id in finding.claims for finding in hidden)
    citing = [finding for finding in confirmed if claim.id in finding.claims or not is_disputed]
    return _is_harmless(claim) or _is_cited(claim, citing)


def _as_confirmed(claim: Claim, confirmed: Sequence[Finding]) -> Claim:
    """The claim, less any place of an unconfirmed leak. A selection protocol cites every leak against it."""
    if claim.kind is not ClaimKind.SELECTION_PROTOCOL:
        return claim
    places = {str(finding.location) for finding in confirmed}
    return claim.model_copy(update={"evidence": tuple(at for at in claim.evidence if str(at) in places)})


def _without_runs(experiment: Experiment, shown: Container[str]) -> Experiment:
    """The experiment with only the claims that are `shown`. Its runs and pairing could give a finding away."""
    claims = tuple(id for id in experiment.claims if id in shown)
    return experiment.model_copy(update={"runs": (), "pairing": "its runs are not listed here", "claims": claims})


def _without_dismissed(claim: Claim, dismissed: Sequence[Finding], kept: Sequence[Finding]) -> Claim:
    if not _is_cited(claim, dismissed) or _is_public(claim, kept, dismissed):
        return claim
    note = "a reviewer dismissed the finding that spoke against it"
    status = ClaimStatus.UNSUPPORTED if _is_cited(claim, kept) else ClaimStatus.NOT_CHECKABLE
    return claim.model_copy(update={"status": status, "note": note, "in_code": None, "evidence": ()})
