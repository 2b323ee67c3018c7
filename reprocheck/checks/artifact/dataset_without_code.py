from collections.abc import Iterator

from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.cues import Cues
from reprocheck.ledger.datasets import why_any_dataset_may_load
from reprocheck.ledger.naming import mentions
from reprocheck.records import Claim, ClaimKind, ClaimStatus, Confidence, Qualifier, Tier

_CUES = Cues("paper/datasets")


@rule("artifact/dataset-without-code", Tier.A, needs_paper=True)
def dataset_without_code(facts: Facts) -> Iterator[Evidence]:
    """The paper reports on a dataset that the code never names.

    Why it matters: Those results cannot be traced to a loader, a configuration or a command. It is tier A when the
    README promises to reproduce every result, and tier C otherwise. It is a lead when no table has the authors'
    results on the dataset, or when the code may take any dataset that it is given.

    Example:
        paper        "We evaluate on the Reef and Kelp datasets."
        train.py     parser.add_argument("--data", choices=["reef"])

    Instead: Release each dataset's loader and settings, or say which experiments the code covers.

    To settle it: Point to the code for this dataset, or state that it is not released.
    """
    verdicts = [
        (claim, verdict)
        for claim, verdict in facts.ledger.verdicts(ClaimKind.DATASET)
        if claim.key == "data" and claim.values
    ]
    coded = {str(claim.values[0]): verdict for claim, verdict in verdicts if verdict.status is ClaimStatus.SUPPORTED}
    absent = [(claim, verdict) for claim, verdict in verdicts if verdict.status is ClaimStatus.UNSUPPORTED]
    # Code that names no data at all may take any file that it is given.
    loaders = [at for verdict in coded.values() for at in verdict.sites]
    if not absent or not (tied := loaders[0] if loaders else facts.inventory.shipped_data_read):
        return
    promises = tuple(claim for claim in facts.claims if claim.key == "all_results")
    unowed = None if promises else "we found no promise that the code covers every experiment"
    openness = facts.inventory.project.unopened or why_any_dataset_may_load(coded, facts.inventory)
    reported = " | ".join({label: None for claim in facts.claims if _is_own_result(claim) for label in claim.scope})
    names = {str(claim.values[0]) for claim, _ in absent}
    # A family's name, such as "Reef" beside "Reef-2", would only repeat its members.
    for name in sorted(
        one for one in names if not any(other.lower().startswith(one.lower()) for other in names - {one})
    ):
        own = [(claim, verdict) for claim, verdict in absent if claim.values[0] == name]
        used = [entry for entry in own if _CUES.has("evaluates_on", entry[0].quote.text)]
        if not used and not mentions(reported, name):
            continue
        claim, verdict = (used or own)[0]
        doubt = openness or (None if mentions(reported, name) else "we read no result of the authors' on it")
        yield Evidence(
            at=tied,
            trace=((tied, "the code is written for other data"),),
            detail=name,
            subject=name,
            cause="no loader",
            searched=verdict.note,
            claims=(claim, *promises),
            confidence=Confidence.LOW if doubt else Confidence.MEDIUM,
            at_most=Tier.A if promises else Tier.C,
            caveat=doubt or unowed,
        )


def _is_own_result(claim: Claim) -> bool:
    return claim.kind is ClaimKind.RESULT and claim.qualifier is not Qualifier.BASELINE
