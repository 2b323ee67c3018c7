from collections.abc import Iterator

from reprocheck.checks.artifact import absent_named
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.records import Tier


@rule("artifact/missing-file", Tier.A)
def missing_file(facts: Facts) -> Iterator[Evidence]:
    """A script or configuration is named, and is not there.

    Why it matters: The documented steps cannot be followed. It is tier A when the current README tells its reader to
    use the file, or a documented run surely opens or starts it, and no file that is there may be meant. It is tier C
    otherwise: when a file has a near name or takes just those options, when a script for the same step lies there with
    no command, or when a README's command looks in the wrong folder. An output, a placeholder, a link's label and a
    file whose source the README gives are not counted. It is a lead when a documented clone, merge, copy or download
    could supply it, or the command follows a checkout of another branch or a `cd` out of the repository.

    Example:
        README.md    "Run `bash reproduce.sh` for Table 2."
        train.py

    Instead: Commit the file, or correct its name.

    On new repositories: 37 of 53 findings were real and rightly tiered.

    To settle it: Add the file, or say which one is meant.
    """
    return map(absent_named, facts.inventory.files.absent)
