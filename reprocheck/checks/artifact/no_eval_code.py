from collections.abc import Iterator

from reprocheck.checks.artifact import lacking_step
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.records import Tier


@rule("artifact/no-eval-code", Tier.A)
def no_eval_code(facts: Facts) -> Iterator[Evidence]:
    """Nothing computes a metric.

    Why it matters: The reported numbers cannot be computed again, even from the released model. It is tier A when
    evaluation code is promised, and tier C otherwise. Scoring inside the training script counts. A metric that no run
    uses, a link to a standard suite, or a documented command whose program we did not read makes it a lead.

    Example:
        README.md    "Evaluation scripts are included."
        test.py      writes images, and scores none

    Instead: Release the script that computes the tables, or link to the suite that does.

    On new repositories: 2 of 3 findings were real and rightly tiered, which is too few to judge it by.

    To settle it: Point to the code that computed the reported metrics.
    """
    return lacking_step(facts, "evaluation_code")
