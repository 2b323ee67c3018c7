from collections.abc import Iterator
from dataclasses import replace

from reprocheck.checks.artifact import absent_from_code, absent_named, not_found, unproven
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.records import Tier


@rule("artifact/missing-component", Tier.A)
def missing_component(facts: Facts) -> Iterator[Evidence]:
    """A named part of the method is not in the code.

    Why it matters: The released code runs another method than the paper's. It is reported when the README says that
    the part is still to come or is left out, and the code defines nothing of that name. It is also reported when
    the paper describes a part of which the code has no trace, if the code follows the paper's names for other parts
    or the part needs an operator that is not there.

    Example:
        README.md    "This is the baseline. The phase loss will be released after the review."

    Instead: Release the part, or say in the paper that it is withheld.

    On new repositories: It gave nothing, so there were too few to count, and it gives only leads.

    To settle it: Point to the code for this part.
    """
    for gap in facts.inventory.held_back:
        yield replace(unproven(absent_named(gap)), headline="a named part of the method is held back")
    if absent := absent_from_code(facts, "component"):
        yield not_found(absent, "the code has no trace of a part of the method")
