from collections.abc import Iterator

from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.leakage.facts import Split
from reprocheck.records import Tier


@rule("leakage/reported-split-selects", Tier.C)
def reported_split_selects(facts: Facts) -> Iterator[Evidence]:
    """A published validation split both chooses the model and gives the reported score.

    Why it matters: Where a benchmark hides its test labels, as ImageNet and GLUE do, this is the convention and no
    fault of the authors. The score is still slightly optimistic, which a reader should know. It is a lead when a test
    file or a testing script may give the reported score.

    Example:
        accuracy = evaluate(model, DataLoader(ImageFolder("imagenet/val")))
        best = max(best, accuracy)

    Instead: Report the last epoch beside the best, or choose on rows held out of the training data.

    On new repositories: 11 of 30 findings were real and rightly tiered.

    To settle it: State in the paper that the reported split also chose the model.
    """
    for selection in facts.leakage.selections:
        if selection.split is Split.PUBLISHED_VALIDATION:
            yield Evidence.of(selection)
