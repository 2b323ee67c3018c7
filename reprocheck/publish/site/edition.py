"""Decides what of a paper's audit may be shown: everything in a draft, and only what was confirmed in public."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace

from reprocheck.publish.site.redaction import redact_audit
from reprocheck.records import Audit, Claim, ClaimKind, ClaimStatus, Experiment, Finding, NotChecked
from reprocheck.triage.review.decisions import ReviewDecision
from reprocheck.triage.review.standing import PaperStanding, Reviewed, ReviewState

# The gate's own note names what it left out, which nobody has confirmed.
_LEFT_OUT = NotChecked(what="part of the audit", reason="left out by the evidence gate")


@dataclass(frozen=True)
class Edition:
    """`audit` holds only what may be shown. A paper `is_awaiting` while some finding has yet to be reviewed."""

    audit: Audit
    reviews: Mapping[str, Reviewed] = field(default_factory=dict)
    dismissed: Sequence[Reviewed] = ()
    mark: ReviewDecision | None = None
    is_awaiting: bool = False

    def is_confirmed(self, finding: Finding) -> bool:
        return finding.id in self.reviews and self.reviews[finding.id].state is ReviewState.CONFIRMED

    @property
    def findings(self) -> list[Finding]:
        return [finding for finding in self.audit.findings if not finding.is_lead or self.is_confirmed(finding)]

    @property
    def leads(self) -> list[Finding]:
        return [finding for finding in self.audit.findings if finding.is_lead and not self.is_confirmed(finding)]

    @property
    def groups(self) -> list[list[Finding]]:
        """Findings with one cause are shown as one, unless reviewers or authors have told them apart."""
        groups: dict[object, list[Finding]] = {}
        for finding in self.findings:
            alone = finding.id if self.replies(finding) or not finding.group else None
            groups.setdefault((finding.group, alone, self.is_confirmed(finding)), []).append(finding)
        return list(groups.values())

    def replies(self, finding: Finding) -> Sequence[ReviewDecision]:
        return self.reviews[finding.id].replies if finding.id in self.reviews else ()


def public(now: PaperStanding) -> tuple[PaperStanding, bool]:
    """The standing as far as it is confirmed, and whether more is awaited. Then nothing may call the paper clean."""
    is_awaiting = any(finding.is_waiting for finding in now.findings)
    confirmed = tuple(finding for finding in now.findings if finding.state is ReviewState.CONFIRMED)
    entry = now.entry
    if result := entry.result:
        gap = f"{_LEFT_OUT.what}: {_LEFT_OUT.reason}" if _LEFT_OUT.reason in (result.gap or "") else result.gap
        result = result.model_copy(update={"is_covered": result.is_covered and not is_awaiting, "gap": gap})
        entry = entry.model_copy(update={"result": result})
    return replace(now, entry=entry, findings=confirmed, has_lapsed_mark=False), is_awaiting


def edition_of(audit: Audit, now: PaperStanding, local: Sequence[str], *, confirmed_only: bool) -> Edition:
    shown, is_awaiting = public(now) if confirmed_only else (now, False)
    tools = {finding.id: finding for finding in audit.findings}
    kept = [r for r in shown.findings if r.state is not ReviewState.DISMISSED and (r.counts or not r.added)]
    findings = tuple(filter(None, (reviewed.added or tools.get(reviewed.brief.id) for reviewed in kept)))
    gone = [finding for finding in audit.findings if finding not in findings]
    changes: dict[str, object] = {"tier": shown.tier, "findings": findings}
    if confirmed_only:
        claims = {c.id: _as_confirmed(c, findings) for c in audit.claims if _is_public(c, findings, gone)}
        changes["claims"] = tuple(claims.values())
        experiments = (_without_runs(experiment, claims) for experiment in audit.experiments)
        changes["experiments"] = tuple(experiment for experiment in experiments if experiment.claims)
        changes["not_checked"] = tuple(
            dict.fromkeys(_LEFT_OUT if _LEFT_OUT.reason in gap.reason else gap for gap in audit.not_checked)
        )
    else:
        changes["claims"] = tuple(_without_dismissed(claim, gone, findings) for claim in audit.claims)
        dropped = {id for finding in gone for id in finding.claims}
        changes["experiments"] = tuple(
            experiment if dropped.isdisjoint(experiment.claims) else _without_runs(experiment, experiment.claims)
            for experiment in audit.experiments
        )
    # Both are drawn from the findings, and so would give away or outlast those that are gone.
    if any(not finding.is_lead for finding in gone):
        changes |= {"verification_path": None, "readiness": None}
    # Where a command stops is a finding too, which nobody has confirmed or somebody may have dismissed.
    if confirmed_only or gone:
        changes["starts"] = ()
    dismissed = [reviewed for reviewed in shown.findings if reviewed.state is ReviewState.DISMISSED]
    reviews = {reviewed.brief.id: reviewed for reviewed in kept}
    return Edition(redacted(audit.model_copy(update=changes), local, audit), reviews, dismissed, now.mark, is_awaiting)


def _is_cited(claim: Claim, findings: Sequence[Finding]) -> bool:
    return any(finding.cites(claim) for finding in findings)


def _is_harmless(claim: Claim) -> bool:
    """Any other status, or its note, could give an unconfirmed finding away."""
    return claim.status is ClaimStatus.SUPPORTED and claim.kind is not ClaimKind.SELECTION_PROTOCOL


def _is_public(claim: Claim, confirmed: Sequence[Finding], hidden: Sequence[Finding]) -> bool:
    """A leak that quotes a number does not confirm what a hidden finding says against that number."""
    is_disputed = any(claim.id in finding.claims for finding in hidden)
    citing = [finding for finding in confirmed if claim.id in finding.claims or not is_disputed]
    return _is_harmless(claim) or _is_cited(claim, citing)


def _as_confirmed(claim: Claim, confirmed: Sequence[Finding]) -> Claim:
    """A protocol cites every leak that contradicts it."""
    if claim.kind is not ClaimKind.SELECTION_PROTOCOL:
        return claim
    places = {str(finding.location) for finding in confirmed}
    return claim.model_copy(update={"evidence": tuple(at for at in claim.evidence if str(at) in places)})


def _without_runs(experiment: Experiment, shown: Container[str]) -> Experiment:
    """A command holds the values that a finding is about, and a pairing may say that there is no code."""
    claims = tuple(id for id in experiment.claims if id in shown)
    return experiment.model_copy(update={"runs": (), "pairing": "its runs are not listed here", "claims": claims})


def _without_dismissed(claim: Claim, dismissed: Sequence[Finding], kept: Sequence[Finding]) -> Claim:
    if not _is_cited(claim, dismissed) or _is_public(claim, kept, dismissed):
        return claim
    note = "a reviewer dismissed the finding that spoke against it"
    status = ClaimStatus.UNSUPPORTED if _is_cited(claim, kept) else ClaimStatus.NOT_CHECKABLE
    return claim.model_copy(update={"status": status, "note": note, "in_code": None, "evidence": ()})


def redacted(audit: Audit, local: Sequence[str], original: Audit | None = None) -> Audit:
    """It keeps its seal only if nothing but the local paths had to go."""
    stored = audit.model_dump()
    redact_audit(stored, local)
    safe, sealed = Audit.model_validate(stored), original or audit
    parts = ("tier", "findings", "claims", "experiments", "not_checked", "commands", "verification_path", "readiness")
    is_intact = all(getattr(safe, part) == getattr(sealed, part) for part in parts)
    pins = (
        (safe.paper, sealed.paper),
        (safe.repository, sealed.repository),
        *zip(safe.supplements, sealed.supplements, strict=True),
    )
    is_intact &= all(now.url == before.url for now, before in pins if now and before)
    return safe if is_intact else safe.model_copy(update={"seal": None})
