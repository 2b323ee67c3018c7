"""Compares two audits of one paper."""

from collections.abc import Iterator

from reprocheck.records import Audit, Change, Claim, ClaimKind, ClaimStatus, Comparison, Coverage, Fate, Finding


def compare(old: Audit, new: Audit) -> Comparison:
    return Comparison(old_tier=old.tier, new_tier=new.tier, changes=tuple(_changes(old, new)))


def seem_unrelated(old: Audit, new: Audit) -> bool:
    """Whether the papers share no claim and under half of their titles' words, as no revision would."""
    if not (old.paper and new.paper and old.paper.title and new.paper.title):
        return False
    before, after = (set(title.lower().split()) for title in (old.paper.title, new.paper.title))
    is_retitled = 2 * len(before & after) < min(len(before), len(after))
    return is_retitled and {claim.id for claim in old.claims}.isdisjoint(claim.id for claim in new.claims)


def _changes(old: Audit, new: Audit) -> Iterator[Change]:
    """Leads take part only as what a finding has become."""
    before = [finding for finding in old.findings if not finding.is_lead]
    unmatched = {finding.id: finding for finding in new.findings}
    successors = {finding.id: unmatched.pop(finding.id, None) for finding in before}
    for finding in before:
        # An id changes when the cited line is edited or its file is renamed, though the fault stays.
        alike = (other for other in unmatched.values() if _is_same_fault(finding, other))
        if successors[finding.id] is None and (successor := next(alike, None)):
            successors[finding.id] = unmatched.pop(successor.id)
        yield _fate(finding, successors[finding.id], old, new)
    yield from (Change(fate=Fate.NEW, finding=finding) for finding in unmatched.values() if not finding.is_lead)


def _is_same_fault(one: Finding, other: Finding) -> bool:
    if (one.rule, one.message) != (other.rule, other.message) or not one.location or not other.location:
        return False
    return one.location.path == other.location.path or [s.code for s in one.trace] == [s.code for s in other.trace]


def _fate(finding: Finding, successor: Finding | None, old: Audit, new: Audit) -> Change:
    spoken = [claim for claim in old.claims if claim.id in finding.claims and _is_assertion(claim)]
    if successor is None and (reason := _why_unchecked(finding, spoken, old, new)):
        return Change(fate=Fate.NOT_RECHECKED, finding=finding, note=reason)
    restated = [other for other in new.claims if any(_says_the_same(claim, other) for claim in spoken)]
    if spoken and not restated:
        note = f'it no longer says "{spoken[0].quote.text}"'
        return Change(fate=Fate.CLAIM_WITHDRAWN, finding=finding, note=note)
    if successor:
        now = "now a lead" if successor.is_lead else f"it was tier {finding.tier}"
        return Change(
            fate=Fate.STILL_THERE,
            finding=successor,
            note=now if successor.is_lead or successor.tier != finding.tier else None,
        )
    if restated and not any(claim.status in (ClaimStatus.SUPPORTED, ClaimStatus.CLOSE) for claim in restated):
        return Change(fate=Fate.NOT_RECHECKED, finding=finding, note=f"the claim is now {restated[0].status}")
    return Change(fate=Fate.FIXED, finding=finding)


def _is_assertion(claim: Claim) -> bool:
    return (claim.is_promise and claim.key != "all_results") or claim.kind is not ClaimKind.AVAILABILITY


def _says_the_same(claim: Claim, other: Claim) -> bool:
    """Whether two claims agree, however they are worded. "Will be released" agrees with "is released"."""
    same_values = claim.values == other.values or (claim.is_promise and other.is_promise)
    same_scope = claim.scope == other.scope or (claim.key != "file" and not claim.table)
    return (claim.kind, claim.key) == (other.kind, other.key) and same_values and same_scope


def _why_unchecked(finding: Finding, spoken: list[Claim], old: Audit, new: Audit) -> str | None:
    family = finding.rule.partition("/")[0]
    if finding.rule not in new.rules:
        return "the new audit did not run this rule"
    if any(claim.quote.source == "paper" for claim in spoken) and not any(
        c.quote.source == "paper" for c in new.claims
    ):
        return "the new audit read no claims from the paper"
    extent = new.coverage.get(family, Coverage.NONE)
    if extent is Coverage.NONE or (extent is Coverage.PARTIAL and old.coverage.get(family) is Coverage.FULL):
        return f"the new audit checked less for {family}"
    is_unread = finding.location and any(
        finding.location.path in gap.what for gap in {*new.not_checked} - {*old.not_checked}
    )
    return "the new audit could not read this file" if is_unread else None
