from collections.abc import Iterator

from reprocheck.checks.artifact import absent_named
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.records import Tier


@rule("artifact/missing-file", Tier.A)
def missing_file(facts: Facts) -> Iterator[Evidence]:
    """A script or configuration is named, and is not there.

    Why it matters: The documented steps cannot be followed. It is tier A when a README names the file or a documented
    command needs it, and tier C otherwise, as it is when a name is only misspelt. A file in another folder, an output
    and a placeholder are not counted.

    Example:
        README.md    "Run `bash reproduce.sh` for Table 2."
        train.py

    Instead: Commit the file, or correct its name.

    To settle it: Add the file, or say which one is meant.
    """
    return map(absent_named, facts.inventory.files.absent)
