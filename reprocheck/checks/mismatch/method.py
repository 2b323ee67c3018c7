from collections.abc import Iterator

from reprocheck.checks.mismatch import contradictions
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.paper.claims.vocabulary import family_of
from reprocheck.records import Claim, ClaimKind, Tier


@rule("mismatch/method", Tier.B, needs_paper=True)
def method(facts: Facts) -> Iterator[Evidence]:
    """The code uses another technique than the paper says.

    Why it matters: The reported numbers may not come from the method that is described. It is a finding when the
    experiment's runs use another optimiser, schedule, loss or backbone, and a lead when nothing in the code does what
    the paper describes.

    Example:
        paper        "We use a cosine learning rate schedule."
        train.py     StepLR(optimiser, 30)

    Instead: Release the code as it was run, and describe that.

    On new repositories: 0 of 1 findings were real and rightly tiered, which is too few to judge it by.

    To settle it: Point to where the technique is applied, or correct the description.
    """
    yield from contradictions(facts, ClaimKind.HYPERPARAMETER, lambda claim: claim.key == "optimizer")
    yield from contradictions(facts, ClaimKind.METHOD, _is_about_method)


def _is_about_method(claim: Claim) -> bool:
    return claim.key != "defaults" and family_of(claim.key or "") != "averaging"
