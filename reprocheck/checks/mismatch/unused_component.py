from collections.abc import Iterator

from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.records import Claim, ClaimKind, ClaimStatus, Confidence, Tier
from reprocheck.repo import ir

_CAVEAT = "the reported runs may have used settings that were not released; the rule is too new to set a tier"


@rule("mismatch/unused-component", Tier.B, needs_paper=True)
def unused_component(facts: Facts) -> Iterator[Evidence]:
    """The code has a part of the paper's method, and no run uses it.

    Why it matters: The released runs perform another method than the paper's. It is reported when nothing that can
    run names the part's class or function, or when its switch is off in every command, configuration and default.

    Example:
        paper        "We introduce an edge gating module."
        train.py     parser.add_argument("--edge-gating", action="store_true")
        README.md    python train.py --epochs 90

    Instead: Ship the command or configuration that gave the reported numbers.

    On new repositories: 0 of 1 leads were real, which does not earn a tier, so it gives only leads.

    To settle it: Point to the run that uses this part.
    """
    unused: dict[ir.Site, tuple[Claim, str]] = {}
    for claim, verdict in facts.ledger.verdicts(ClaimKind.METHOD):
        is_part = claim.key in ("component", "experiment") and verdict.status is ClaimStatus.UNSUPPORTED
        if verdict.sites and (is_part or (verdict.is_unused and verdict.is_reported)):
            unused.setdefault(verdict.sites[0], (claim, verdict.note))
    if unused:
        names = ", ".join(str(claim.values[0] if claim.values else claim.key) for claim, _ in unused.values())
        yield Evidence(
            at=next(iter(unused)),
            trace=tuple((at, note) for at, (_, note) in unused.items()),
            detail=names,
            subject=names,
            claims=tuple(claim for claim, _ in unused.values()),
            confidence=Confidence.LOW,
            caveat=_CAVEAT,
        )
