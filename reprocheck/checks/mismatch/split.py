from collections.abc import Iterator

from reprocheck.checks.mismatch import contradictions
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.records import ClaimKind, Tier


@rule("mismatch/split", Tier.B, needs_paper=True)
def split(facts: Facts) -> Iterator[Evidence]:
    """The train/test split differs from the paper's.

    Why it matters: Scores from different splits cannot be compared, and without a validation set something else chose
    the settings.

    Example:
        paper        "We split the data 80/20 for training and testing."
        train.py     train_test_split(rows, test_size=0.1)

    Instead: Ship the split itself, or the code and seed that make it.

    On new repositories: 1 of 1 findings were real and rightly tiered, which is too few to judge it by.

    To settle it: Say which split produced the reported results, and correct the other.
    """
    return contradictions(facts, ClaimKind.SPLIT)
