"""Writes the ledger: each claim with its status, its evidence and, for a result, the cause."""

from collections.abc import Sequence
from dataclasses import replace

from reprocheck.checks import RULES, Facts
from reprocheck.ledger import Verdict
from reprocheck.ledger.naming import mentions
from reprocheck.ledger.verdict import not_checkable
from reprocheck.pipeline.cited import CitedFiles
from reprocheck.pipeline.quotes import SOUND_SPLITS
from reprocheck.records import Cause, Claim, ClaimKind, ClaimStatus, Finding, Qualifier, Tier, VerificationPath
from reprocheck.repo import ir

_BROKEN_SOFTWARE = {"artifact/missing-module", "artifact/missing-file", "artifact/stub"}
_MET = (ClaimStatus.SUPPORTED, ClaimStatus.CLOSE, ClaimStatus.CONTRADICTED)


def settle(facts: Facts, findings: Sequence[Finding], files: CitedFiles) -> tuple[Claim, ...]:
    asserted = [finding for finding in findings if not finding.is_lead]
    # A paper's tables can give thousands of results, and each asks about the few other claims.
    stated = [claim for claim in facts.claims if claim.kind is not ClaimKind.RESULT]
    settled = []
    for claim in facts.claims:
        verdict = _on_selection(claim, asserted) if claim.kind is ClaimKind.SELECTION_PROTOCOL else None
        verdict = verdict or facts.ledger.judged.get(claim.id) or not_checkable("no selected rule checks it")
        is_open = claim.kind is ClaimKind.RESULT and verdict.status is not ClaimStatus.SUPPORTED
        if verdict.status is ClaimStatus.NOT_CHECKABLE and any(finding.cites(claim) for finding in findings):
            verdict = _in_doubt(claim, verdict)
        outcome = {
            "status": verdict.status,
            "note": _note(claim, verdict, findings),
            "in_code": verdict.in_code,
            "evidence": tuple(map(files.citation, verdict.sites)),
            "cause": _cause(claim, verdict, facts, asserted, stated) if is_open else None,
        }
        settled.append(claim.model_copy(update=outcome))
    return tuple(settled)


def without_repository(claims: Sequence[Claim]) -> tuple[Claim, ...]:
    outcome = {"status": ClaimStatus.NOT_CHECKABLE, "note": "no repository was read"}
    causes = {ClaimKind.RESULT: Cause.UNRESOLVED}
    return tuple(c.model_copy(update=outcome | {"cause": causes.get(c.kind)}) for c in claims)


def _in_doubt(claim: Claim, verdict: Verdict) -> Verdict:
    """A claim that a finding quotes has been looked into, though the finding may not decide it."""
    is_protocol = claim.kind is ClaimKind.SELECTION_PROTOCOL
    note = (
        "the test set may make this choice: see its finding" if is_protocol else f"{verdict.note}; a finding quotes it"
    )
    return replace(verdict, status=ClaimStatus.UNSUPPORTED, note=note)


def _note(claim: Claim, verdict: Verdict, findings: Sequence[Finding]) -> str:
    """The verdict's note. That of a contradiction says so if only leads show it."""
    showing = [f for f in findings if claim.id in f.claims] if verdict.status is ClaimStatus.CONTRADICTED else []
    if showing and all(finding.is_lead for finding in showing):
        return f"{verdict.note} (only a lead: {showing[0].caveat or 'see its finding'})"
    return verdict.note


def _on_selection(claim: Claim, findings: list[Finding]) -> Verdict:
    citing = (finding for finding in findings if finding.tier is Tier.S and claim.quote in finding.quotes)
    places = [f.location for f in citing if f.location and f.rule in RULES and claim.key in RULES[f.rule].about]
    if not places:
        return not_checkable("we look for choices made on test data, and finding none does not confirm this")
    status = ClaimStatus.CONTRADICTED if claim.values in SOUND_SPLITS else ClaimStatus.SUPPORTED
    sites = tuple(map(ir.Site.of, places))
    return Verdict(status, "the test set makes this choice", sites)


def _cause(claim: Claim, verdict: Verdict, facts: Facts, findings: list[Finding], stated: list[Claim]) -> Cause:
    if verdict.sites or claim.id not in facts.ledger.judged:
        return Cause.UNRESOLVED
    if not _has_code(claim, facts, findings) or any(f.rule in _BROKEN_SOFTWARE and f.tier is Tier.A for f in findings):
        return Cause.SOFTWARE_UNAVAILABLE
    about_data = (other for other in stated if other.kind is ClaimKind.AVAILABILITY and other.key == "data")
    if any(f.rule == "artifact/missing-data" for f in findings) or not all(other.is_promise for other in about_data):
        return Cause.DATA_UNAVAILABLE
    is_specified = any(other.kind in (ClaimKind.HYPERPARAMETER, ClaimKind.METHOD) for other in stated)
    if not is_specified and not facts.inventory.holding("instructions").is_there:
        return Cause.METHOD_UNDERSPECIFIED
    outputs = facts.inventory.outputs
    may_be_shipped = outputs.not_checked or any(found.metric == claim.key for found in outputs.measurements)
    return Cause.UNRESOLVED if may_be_shipped else Cause.NO_OUTPUT_SHIPPED


def _has_code(claim: Claim, facts: Facts, findings: Sequence[Finding]) -> bool:
    """Whether there may be code for this result. Any doubt counts in its favour."""
    for thing in ("code", "evaluation_code"):
        holding = facts.inventory.holding(thing)
        is_expected = thing == "code" or any(finding.rule == "artifact/no-eval-code" for finding in findings)
        if not holding.is_there and not holding.doubt and is_expected:
            return False
    uncoded = {id for finding in findings if finding.rule == "artifact/dataset-without-code" for id in finding.claims}
    names = (str(other.values[0]) for other in facts.claims if other.id in uncoded and other.key == "data")
    return not any(mentions(" ".join(claim.scope), name) for name in names)


def verification_path(facts: Facts, findings: Sequence[Finding]) -> VerificationPath | None:
    """What could verify the results that are no baseline's: an output, code or nothing. None if there are none."""
    judged = (claim for claim in facts.claims if claim.kind is ClaimKind.RESULT and claim.id in facts.ledger.judged)
    main = [claim for claim in judged if claim.qualifier is not Qualifier.BASELINE]
    if not main:
        return None
    if any(facts.ledger.judged[claim.id].status in _MET for claim in main):
        return VerificationPath.OUTPUT
    asserted = [finding for finding in findings if not finding.is_lead]
    return VerificationPath.CODE if any(_has_code(claim, facts, asserted) for claim in main) else VerificationPath.NONE
