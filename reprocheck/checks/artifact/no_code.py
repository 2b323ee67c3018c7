from collections.abc import Iterator

from reprocheck.checks.artifact import absent, lacking
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.records import Tier


@rule("artifact/no-code", Tier.A)
def no_code(facts: Facts) -> Iterator[Evidence]:
    """The repository holds no code.

    Why it matters: Nothing that the paper reports can be traced to an implementation. It is tier A when the paper or
    the README promises code, and tier C otherwise.

    Example:
        README.md    "The code will be released after the conference."
        teaser.png

    Instead: Release the code, or say in the paper that it is withheld and why.

    On new repositories: It gave no finding, so there were too few to count.

    To settle it: Point to the code that produced the paper's results, or state that it is not available.
    """
    if not facts.inventory.holding("code").is_there and (gap := lacking(facts, "code")):
        yield absent(gap)
