from collections.abc import Iterator
from dataclasses import replace

from reprocheck.checks.artifact import absent, lacking
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.records import Tier


@rule("artifact/missing-weights", Tier.A)
def missing_weights(facts: Facts) -> Iterator[Evidence]:
    """Promised weights are not there, and nothing leads to them.

    Why it matters: The reported model cannot be examined without training it again. The weights must be the authors'
    own: a backbone's file or link does not stand in for them. Weights that were never promised are at most a lead, when
    a documented run loads them and nothing trains them.

    Example:
        README.md    "Download the pretrained weights here."    with no link

    Instead: Link to the weights in a lasting archive, or take back the promise.

    On new repositories: 1 of 2 findings were real and rightly tiered, which is too few to judge it by.

    To settle it: Give a link to the weights, or state that they are not available.
    """
    inventory, gap = facts.inventory, lacking(facts, "weights")
    if gap and gap.promises:
        yield absent(gap)
    elif gap and (read := inventory.weights_read) and not inventory.holding("training_code").may_be_there:
        doubt = "a documented run loads weights that nothing supplies or trains, though they may be somebody else's"
        yield absent(replace(gap, at=read, seen="weights are read here", doubt=doubt))
