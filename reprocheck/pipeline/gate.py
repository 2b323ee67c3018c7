"""The evidence gate: every quote is on its page, every cited line is as recorded, and every claim has a status."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from reprocheck.checks import RULES
from reprocheck.pipeline import grading
from reprocheck.pipeline.cited import CitedFiles
from reprocheck.records import Audit, Claim, ClaimKind, ClaimStatus, Coverage, Finding, Location, NotChecked, Quote
from reprocheck.records.readiness import Readiness

if TYPE_CHECKING:
    from reprocheck.paper import Document

# A whole file can bear these out, and then there is no line to cite.
_MET_BY_A_FILE = (ClaimKind.AVAILABILITY, ClaimKind.DATASET)


@dataclass(frozen=True)
class Fault:
    """`id` is that of the finding or claim at fault, or the name of another part that can be left out."""

    subject: str
    reason: str
    id: str | None = None

    def __str__(self) -> str:
        return f"{self.subject}: {self.reason}"


@dataclass(frozen=True)
class Gate:
    """`supplements` are by their numbers."""

    document: Document | None
    files: CitedFiles | None
    supplements: Mapping[int, Document] = field(default_factory=dict)

    def faults(self, audit: Audit) -> Iterator[Fault]:
        found = list(self._in_evidence(audit))
        yield from found
        if not found and not is_sealed(audit):
            yield Fault("the audit", "it was edited after it was written, as its contents no longer match its seal")

    def _in_evidence(self, audit: Audit) -> Iterator[Fault]:
        claims = {claim.id: claim for claim in audit.claims}
        for finding in audit.findings:
            subject = f"finding {finding.id} ({finding.rule})"
            yield from (Fault(subject, reason, finding.id) for reason in self.in_finding(finding, claims))
        shown = {cited for finding in audit.findings for cited in (*finding.quotes, *finding.claims)}
        for claim in audit.claims:
            subject = f"claim {claim.id} ({claim.kind})"
            yield from (Fault(subject, reason, claim.id) for reason in self._in_claim(claim, shown))
        yield from (Fault("the scorecard", reason, "readiness") for reason in self._in_readiness(audit.readiness))
        for quote in filter(None, (item.quote for item in audit.reporting.items)) if audit.reporting else ():
            yield from (Fault("the reporting items", reason, "reporting") for reason in self._in_quote(quote))
        if audit.tier != (due := grading.tier_of(audit)):
            yield Fault(
                "the tier",
                f"it is recorded as {audit.tier or 'not audited'}, but the findings give {due or 'not audited'}",
            )

    def admit(self, audit: Audit) -> Audit:
        """The audit without whatever fails, which is listed as not checked. It is given its tier and seal."""
        while faults := [fault for fault in self._in_evidence(audit) if fault.id]:
            failed = {fault.id or "" for fault in faults}
            families = {finding.rule.partition("/")[0] for finding in audit.findings if finding.id in failed}
            gaps = (NotChecked(what=f.subject, reason=f"left out by the evidence gate: {f.reason}") for f in faults)
            kept = {
                "findings": tuple(finding for finding in audit.findings if finding.id not in failed),
                "claims": tuple(claim for claim in audit.claims if claim.id not in failed),
                "coverage": audit.coverage | dict.fromkeys(families, Coverage.PARTIAL),
                "not_checked": (*audit.not_checked, *gaps),
            }
            audit = audit.model_copy(update=kept | dict.fromkeys(failed & {"readiness", "reporting"}))
        audit = audit.model_copy(update={"tier": grading.tier_of(audit)})
        return audit.model_copy(update={"seal": _seal(audit)})

    def in_finding(self, finding: Finding, claims: dict[str, Claim]) -> Iterator[str]:
        for quote in finding.quotes:
            yield from self._in_quote(quote)
        for step in finding.trace:
            yield from self._in_line(step.location, step.code)
        if finding.location and finding.location not in (step.location for step in finding.trace):
            yield f"its location, {finding.location}, is not a step of its trace"
        if (rule := RULES.get(finding.rule)) and finding.tier.rank < rule.tier.rank:
            yield f"it is tier {finding.tier}, and its rule gives at most {rule.tier}"
        if not finding.location and not finding.searched:
            yield "it cites no line, and does not say where we looked"
        against = {ClaimStatus.CONTRADICTED, *([ClaimStatus.UNSUPPORTED] if finding.is_lead else [])}
        for id in finding.claims:
            if id not in claims:
                yield f"it speaks against claim {id}, which is not in the ledger"
            elif finding.rule.startswith("mismatch/") and claims[id].status not in against:
                yield f"it contradicts claim {id}, which the ledger has as {claims[id].status}"

    def _in_claim(self, claim: Claim, shown: Set[object]) -> Iterator[str]:
        yield from self._in_quote(claim.quote)
        for citation in claim.evidence:
            yield from self._in_line(citation, citation.code)
        if "status" not in claim.model_fields_set:
            yield "it has no status"
        is_decided = claim.status in (ClaimStatus.SUPPORTED, ClaimStatus.CLOSE, ClaimStatus.CONTRADICTED)
        if is_decided and not claim.evidence and claim.kind not in _MET_BY_A_FILE:
            yield f"it is {claim.status}, and cites no evidence"
        if claim.kind is ClaimKind.RESULT and (claim.cause is None) != (claim.status is ClaimStatus.SUPPORTED):
            yield f"it is {claim.status}, {'yet has a' if claim.cause else 'and has no'} cause"
        if claim.status is ClaimStatus.CONTRADICTED and shown.isdisjoint((claim.quote, claim.id)):
            yield "it is contradicted, and no finding shows that"

    def _in_readiness(self, readiness: Readiness | None) -> Iterator[str]:
        for dimension in readiness.dimensions if readiness else ():
            yield from self._in_quote(dimension.quote) if dimension.quote else ()
            yield from self._in_line(dimension.evidence, dimension.evidence.code) if dimension.evidence else ()
        for source in readiness.data_sources if readiness else ():
            yield from self._in_quote(source.quote)

    def _in_quote(self, quote: Quote) -> Iterator[str]:
        opening = f'"{quote.text[:60]}{"…" * (len(quote.text) > 60)}"'
        if quote.source == "paper":
            document = self.document if quote.supplement is None else self.supplements.get(quote.supplement)
            if not (document and document.printed.has(quote)):
                within = "" if quote.supplement is None else f" of supplement {quote.supplement}"
                yield f"the quote {opening} is not on page {quote.page}{within} as recorded"
        elif not (
            quote.text and quote.location and self.files and quote.text in "\n".join(self.files.lines(quote.location))
        ):
            yield f"the quote {opening} is not at {quote.location}"

    def _in_line(self, location: Location, code: str) -> Iterator[str]:
        if not self.files or len(self.files.lines(location)) != location.end_line - location.line + 1:
            yield f"there is no {location}{f'-{location.end_line}' * (location.end_line != location.line)}"
        elif (now := self.files.excerpt(location)) != code:
            yield f"{location} reads `{now}`, and not `{code}`"


def is_sealed(audit: Audit) -> bool:
    return audit.seal == _seal(audit)


def _seal(audit: Audit) -> str:
    """A hash of the audit without its defaults, so that a field that a later release adds breaks no seal.

    Local paths may be changed, and the runs and starts left out, as they are from a published page.
    """
    unsealed: dict[str, Any] = {
        "seal": True,
        "runs": True,
        "starts": True,
        "supplements": {"__all__": {"path"}},
        **{part: {"path"} for part in ("paper", "repository", "rerun")},
    }
    content = audit.model_dump(mode="json", exclude=unsealed, exclude_defaults=True)
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
