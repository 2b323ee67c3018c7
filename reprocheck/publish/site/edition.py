"""Decides what of a paper's audit may be shown: everything in a draft, and only what was confirmed in public."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from reprocheck.publish.site.redaction import redact_audit
from reprocheck.records import Audit, Claim, ClaimKind, ClaimStatus, Finding, NotChecked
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
        changes["claims"] = tuple(claim for claim in audit.claims if _is_public(claim, findings))
        changes["not_checked"] = tuple(
            dict.fromkeys(_LEFT_OUT if _LEFT_OUT.reason in gap.reason else gap for gap in audit.not_checked)
        )
    else:
        changes["claims"] = tuple(_without_dismissed(claim, gone, findings) for claim in audit.claims)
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
    is_protocol = claim.kind is ClaimKind.SELECTION_PROTOCOL
    return any(claim.id in finding.claims or (is_protocol and claim.quote in finding.quotes) for finding in findings)


def _is_public(claim: Claim, confirmed: Sequence[Finding]) -> bool:
    """Any other status, or its note, could give an unconfirmed finding away."""
    is_harmless = claim.status is ClaimStatus.SUPPORTED and claim.kind is not ClaimKind.SELECTION_PROTOCOL
    return is_harmless or _is_cited(claim, confirmed)


def _without_dismissed(claim: Claim, dismissed: Sequence[Finding], kept: Sequence[Finding]) -> Claim:
    if not _is_cited(claim, dismissed) or _is_cited(claim, kept):
        return claim
    note = "a reviewer dismissed the finding that spoke against it"
    return claim.model_copy(update={"status": ClaimStatus.NOT_CHECKABLE, "note": note, "evidence": ()})


def redacted(audit: Audit, local: Sequence[str], original: Audit | None = None) -> Audit:
    """It keeps its seal only if nothing but the local paths had to go."""
    stored = audit.model_dump()
    redact_audit(stored, local)
    safe, sealed = Audit.model_validate(stored), original or audit
    parts = ("tier", "findings", "claims", "not_checked", "commands", "verification_path", "readiness")
    is_intact = all(getattr(safe, part) == getattr(sealed, part) for part in parts)
    pins = ((safe.paper, sealed.paper), (safe.repository, sealed.repository))
    is_intact &= all(now.url == before.url for now, before in pins if now and before)
    return safe if is_intact else safe.model_copy(update={"seal": None})
