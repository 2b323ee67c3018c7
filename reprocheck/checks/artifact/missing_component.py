from collections.abc import Iterator

from reprocheck.checks.artifact import absent_named, unproven
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.records import Tier


@rule("artifact/missing-component", Tier.A)
def missing_component(facts: Facts) -> Iterator[Evidence]:
    """A named part of the method is held back.

    Why it matters: The released code runs another method than the paper's. It is reported when the README says that
    the part is still to come or is left out, and the code defines nothing of that name.

    Example:
        README.md    "This is the baseline. The phase loss will be released after the review."

    Instead: Release the part, or say in the paper that it is withheld.

    On new repositories: It gave nothing, so there were too few to count, and it gives only leads.

    To settle it: Point to the code for this part.
    """
    return (unproven(absent_named(gap)) for gap in facts.inventory.held_back)
