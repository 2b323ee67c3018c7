from collections.abc import Iterator

from reprocheck.checks.artifact import lacking_step
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.records import Tier


@rule("artifact/no-training-code", Tier.A)
def no_training_code(facts: Facts) -> Iterator[Evidence]:
    """Nothing trains the model.

    Why it matters: The model can be run or read, but not made again, so nothing about its training can be checked.
    Training code is a run that changes a model's weights, whatever its files and functions are called. It is tier A
    when training code is promised, and tier C otherwise. A method that trains nothing needs none. A documented command
    whose program we did not read makes it a lead.

    Example:
        README.md    "We provide the training code and the weights."
        predict.py
        weights.pt

    Instead: Release the training script, or say that it is withheld and why.

    On new repositories: 1 of 3 findings were real and rightly tiered, which is too few to judge it by.

    To settle it: Point to the code that trained the model, or state that it is not available.
    """
    return lacking_step(facts, "training_code")
