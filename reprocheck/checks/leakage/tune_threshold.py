from collections.abc import Iterator

from reprocheck.checks.leakage import chosen_on_test
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.leakage.facts import Effect
from reprocheck.records import Tier


@rule("leakage/tune-threshold", Tier.S, about=("threshold",))
def tune_threshold(facts: Facts) -> Iterator[Evidence]:
    """The test labels decide the decision threshold.

    Why it matters: The threshold is a parameter of the classifier. Fitted to the test labels, it gives an F1 or an
    accuracy that cannot be had in use.

    Example:
        best_f1 = max(f1_score(y_test, scores > cut) for cut in np.linspace(0, 1, 101))

    Instead: Fix the threshold on validation data, or report a measure that needs none, such as the area under a curve.

    On new repositories: 5 of 7 findings were real and rightly tiered.

    To settle it: Report the scores at a threshold that was fixed without the test labels, or state that they are
    oracle scores.
    """
    return chosen_on_test(facts, Effect.THRESHOLD)
