from collections.abc import Iterator

from reprocheck.checks.artifact import unkept
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.records import Tier


@rule("artifact/no-environment", Tier.C)
def no_environment(facts: Facts) -> Iterator[Evidence]:
    """Nothing says which packages or versions the code needs.

    Why it matters: Libraries change, so a reader must guess at a set that still runs and gives the same numbers.
    Versions or a list of packages in a README count.

    Example:
        README.md
        train.py     import torch, transformers

    Instead: Add a requirements file, a lock file or a container recipe.

    On new repositories: 16 of 17 findings were real and rightly tiered.

    To settle it: List the packages and versions that produced the results.
    """
    if imported := facts.inventory.first_dependency:
        yield from unkept(facts, "environment", imported, "this needs a package that is not declared")
