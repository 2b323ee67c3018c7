from collections.abc import Iterator

from reprocheck.checks.leakage import chosen_on_test, exposed_by
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.leakage.facts import Effect, Exposure
from reprocheck.records import Tier


@rule("leakage/tune-hyperparameter", Tier.S, about=("hyperparameters", None))
def tune_hyperparameter(facts: Facts) -> Iterator[Evidence]:
    """The test set decides which hyper-parameters are used.

    Why it matters: A search that scores its candidates on the test set fits the settings to it, even when every single
    run chooses its epoch soundly.

    Example:
        for rate in (0.1, 0.01, 0.001):
            scores[rate] = train(rate).score(x_test, y_test)
        print(max(scores, key=scores.get))

    Instead: Compare the candidates on validation data or by nested cross-validation, and test only the winner.

    On new repositories: 5 of 17 findings were real and rightly tiered.

    To settle it: Report the test score of settings that were chosen without the test set, or show that the reported
    settings were chosen so.
    """
    yield from chosen_on_test(facts, Effect.SETTING)
    yield from exposed_by(facts, Exposure.TUNING)
