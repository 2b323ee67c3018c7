from collections.abc import Iterator

from reprocheck.checks.artifact import absent_named
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.records import Tier


@rule("artifact/missing-file", Tier.A)
def missing_file(facts: Facts) -> Iterator[Evidence]:
    """A script or configuration is named, and is not there.

    Why it matters: The documented steps cannot be followed. It is tier A when the current README tells its reader to
    use the file, or a documented run surely opens or starts it. It is tier C otherwise, as when a stale name plainly
    means a file that is there: one with a near name, or a script that takes just those options. A file in another
    folder, an output, a placeholder, a link's label and a file whose source the README gives are not counted. Where the
    README lays the code over a framework, it is a lead.

    Example:
        README.md    "Run `bash reproduce.sh` for Table 2."
        train.py

    Instead: Commit the file, or correct its name.

    On new repositories: 33 of 46 findings were real and rightly tiered.

    To settle it: Add the file, or say which one is meant.
    """
    return map(absent_named, facts.inventory.files.absent)
