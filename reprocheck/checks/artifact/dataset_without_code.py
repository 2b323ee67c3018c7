from collections.abc import Iterator

from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.ledger.naming import mentions
from reprocheck.records import ClaimKind, ClaimStatus, Confidence, Tier


@rule("artifact/dataset-without-code", Tier.A, needs_paper=True)
def dataset_without_code(facts: Facts) -> Iterator[Evidence]:
    """The paper reports on a dataset that the code never names.

    Why it matters: Those results cannot be traced to a loader, a configuration or a command. It is tier A when the
    README promises to reproduce every result, and tier C otherwise.

    Example:
        paper        "We evaluate on the Reef and Kelp datasets."
        train.py     parser.add_argument("--data", choices=["reef"])

    Instead: Release each dataset's loader and settings, or say which experiments the code covers.

    To settle it: Point to the code for this dataset, or state that it is not released.
    """
    verdicts = [(claim, verdict) for claim, verdict in facts.ledger.verdicts(ClaimKind.DATASET) if claim.key == "data"]
    coded = next(
        (verdict for _, verdict in verdicts if verdict.status is ClaimStatus.SUPPORTED and verdict.sites), None
    )
    # Code that names no data at all may take any file that it is given.
    tied = coded.sites[0] if coded else facts.inventory.shipped_data_read
    reported = " ".join(label for claim in facts.claims if claim.kind is ClaimKind.RESULT for label in claim.scope)
    promises = tuple(claim for claim in facts.claims if claim.key == "all_results")
    first = {str(claim.values[0]): (claim, verdict) for claim, verdict in reversed(verdicts) if claim.values}
    doubt = facts.inventory.project.unopened
    for name, (claim, verdict) in sorted(first.items()):
        if tied and verdict.status is ClaimStatus.UNSUPPORTED and mentions(reported, name):
            yield Evidence(
                at=tied,
                trace=((tied, "the code is written for other data"),),
                detail=name,
                subject=name,
                searched=verdict.note,
                claims=(claim, *promises),
                confidence=Confidence.LOW if doubt else Confidence.MEDIUM,
                at_most=Tier.A if promises else Tier.C,
                caveat=doubt or (None if promises else "we found no promise that the code covers every experiment"),
            )
