"""Rules about code that does otherwise than the paper says."""

from collections.abc import Callable, Iterator

from reprocheck.checks.registry import Evidence, Facts
from reprocheck.ledger import Verdict
from reprocheck.ledger.verdict import shown
from reprocheck.records import Claim, ClaimKind, Confidence


def contradictions(
    facts: Facts, kind: ClaimKind, is_wanted: Callable[[Claim], bool] = lambda claim: True
) -> Iterator[Evidence]:
    verdicts = facts.ledger.verdicts(kind, is_wanted)
    return differences([(claim, verdict) for claim, verdict in verdicts if not verdict.is_unused])


def differences(verdicts: list[tuple[Claim, Verdict]]) -> Iterator[Evidence]:
    """One for each value and line, however often the paper gives it. Leads about one setting are shown as one."""
    groups: dict[tuple[object, ...], list[tuple[Claim, Verdict]]] = {}
    for claim, verdict in (entry for entry in verdicts if entry[1].is_reported):
        groups.setdefault((claim.key, claim.values, verdict.sites[0], verdict.confidence), []).append((claim, verdict))
    for group in groups.values():
        claims, (verdict, *_) = zip(*group, strict=True)
        said = _said(claims[0])
        seen = verdict.note.removesuffix(f", but {verdict.caveat}")
        is_lead = verdict.confidence is Confidence.LOW
        yield Evidence(
            at=verdict.sites[0],
            trace=((verdict.sites[0], seen), *((at, "and so does this") for at in verdict.sites[1:])),
            detail=f"the paper says {said}; {seen}",
            confidence=verdict.confidence,
            caveat=verdict.caveat,
            claims=claims,
            subject=said,
            cause=claims[0].key if is_lead or claims[0].table else None,
        )


def _said(claim: Claim) -> str:
    if claim.key == "validation_set":
        return "that a validation set was held out"
    scope = f"({', '.join(filter(None, (claim.table, *claim.scope)))})" if claim.scope else ""
    return " ".join(filter(None, ((claim.key or "").replace("_", " "), shown(*claim.values), scope)))
