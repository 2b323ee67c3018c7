from collections.abc import Iterator

from reprocheck.checks.leakage import chosen_on_test
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.leakage.facts import Effect
from reprocheck.records import Tier


@rule("leakage/select-checkpoint", Tier.S, about=("checkpoint", "early_stopping", None))
def select_checkpoint(facts: Facts) -> Iterator[Evidence]:
    """The test set decides which checkpoint is kept.

    Why it matters: The kept model is the luckiest of many on the very rows that then measure it, so its test score
    overstates how it does on new data.

    Example:
        accuracy = evaluate(model, test_loader)
        if accuracy > best:
            best = accuracy
            torch.save(model.state_dict(), "best.pt")

    Instead: Choose the checkpoint on rows held out of the training data, or keep the last one, and test once.

    On new repositories: 77 of 115 findings were real and rightly tiered.

    To settle it: Report the test score of a checkpoint that was chosen without the test set, or show that the
    reported numbers came from such a run.
    """
    return chosen_on_test(facts, Effect.CHECKPOINT)
