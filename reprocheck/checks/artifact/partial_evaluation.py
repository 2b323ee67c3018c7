from collections.abc import Iterator

from reprocheck.checks.artifact import fault, unproven
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.inventory import faults
from reprocheck.records import Tier


@rule("artifact/partial-evaluation", Tier.C)
def partial_evaluation(facts: Facts) -> Iterator[Evidence]:
    """Some test rows are left out of the score.

    Why it matters: The score depends on the batch size, and cannot be compared with one on the whole test set. Loaders
    of training and validation rows, and a batch size of one, are not counted.

    Example:
        test_loader = DataLoader(test_rows, batch_size=32, drop_last=True)

    Instead: Keep the last batch of the test set.

    On new repositories: 7 of 8 leads were real, which does not earn a tier, so it gives only leads.

    To settle it: Give the score on all test rows, or say that some were dropped.
    """
    return (unproven(fault(gap)) for gap in faults.dropped_test_rows(facts.inventory.reach))
