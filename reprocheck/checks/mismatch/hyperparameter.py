from collections.abc import Iterator

from reprocheck.checks.mismatch import contradictions
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.records import ClaimKind, Tier


@rule("mismatch/hyperparameter", Tier.B, needs_paper=True)
def hyperparameter(facts: Facts) -> Iterator[Evidence]:
    """The code trains with another value than the paper gives.

    Why it matters: A reader cannot tell which value produced the results. A claim is set against the runs of its
    own experiment, by the value that reaches the optimiser, the loader or the loop. It is a lead where the pairing is
    unsure, or the setting is one that papers state loosely.

    Example:
        paper        "We use a learning rate of 0.001."
        README.md    python train.py --lr 0.01

    Instead: Ship the settings of the reported runs, and state the same ones in the paper.

    On new repositories: 1 of 3 findings were real and rightly tiered, which is too few to judge it by.

    To settle it: Say which value produced the reported results, and correct the other.
    """
    yield from contradictions(facts, ClaimKind.HYPERPARAMETER, lambda claim: claim.key != "optimizer")
    yield from contradictions(facts, ClaimKind.METHOD, lambda claim: claim.key == "defaults")
