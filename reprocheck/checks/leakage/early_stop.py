from collections.abc import Iterator

from reprocheck.checks.leakage import chosen_on_test
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.leakage.facts import Effect
from reprocheck.records import Tier


@rule("leakage/early-stop", Tier.S, about=("early_stopping", "checkpoint", None))
def early_stop(facts: Facts) -> Iterator[Evidence]:
    """The test set decides when training stops or slows.

    Why it matters: Training ends, or its learning rate drops, at the point that suits the test rows, so they are no
    longer unseen.

    Example:
        model.fit(x_train, y_train, validation_data=(x_test, y_test), callbacks=[EarlyStopping(patience=5)])

    Instead: Stop on rows held out of the training data, or train for a fixed number of epochs.

    On new repositories: 10 of 19 findings were real and rightly tiered.

    To settle it: Report the test score of a run that was stopped without the test set, or show that the reported
    numbers came from such a run.
    """
    return chosen_on_test(facts, Effect.STOP, Effect.SCHEDULE)
