from collections.abc import Iterator
from dataclasses import replace

from reprocheck.checks.artifact import absent_named
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.records import Confidence, Tier


@rule("artifact/hardcoded-results", Tier.A)
def hardcoded_results(facts: Facts) -> Iterator[Evidence]:
    """A printed result is not computed from any data.

    Why it matters: Running the script shows a score whatever the model does, so it confirms nothing. It is tier A when
    a documented command runs it, and tier C otherwise. Measurements pasted into a plotting script are not counted.

    Example:
        accuracy = 0.93 + random.uniform(0, 0.01)
        print("test accuracy", accuracy)

    Instead: Compute the score from predictions, or label it as copied from the paper.

    On new repositories: It gave no finding, so there were too few to count.

    To settle it: Point to the code that measured this result.
    """
    return (replace(absent_named(gap), confidence=Confidence.MEDIUM) for gap in facts.inventory.typed_results)
