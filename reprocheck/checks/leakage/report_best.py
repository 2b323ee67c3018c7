from collections.abc import Iterator

from reprocheck.checks.leakage import chosen_on_test
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.leakage.facts import Effect
from reprocheck.records import Tier


@rule("leakage/report-best", Tier.S, about=("checkpoint", "early_stopping", None))
def report_best(facts: Facts) -> Iterator[Evidence]:
    """The best of several test scores is reported.

    Why it matters: The maximum over epochs or runs of a noisy score is biased upwards, and belongs to no model that
    could have been chosen without the test set.

    Example:
        history.append(evaluate(model, test_loader))
        ...
        print("accuracy:", max(history))

    Instead: Report the test score at the epoch that is best on validation data, or at the last epoch.

    On new repositories: 28 of 63 findings were real and rightly tiered.

    To settle it: Say whether the paper's numbers are this best test score and, if so, report the score at an epoch
    chosen without the test set.
    """
    return chosen_on_test(facts, Effect.REPORT)
