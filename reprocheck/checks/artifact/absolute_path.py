import re
from collections.abc import Iterator
from dataclasses import replace

from reprocheck.checks.artifact import fault
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.inventory.personal_paths import in_the_way
from reprocheck.records import Tier


@rule("artifact/absolute-path", Tier.C, patterns=("absolute-path",))
def absolute_path(facts: Facts) -> Iterator[Evidence]:
    """A path on somebody's own machine is fixed in the code.

    Why it matters: A reader must find and edit it before anything runs. The paths of one file are one finding. A
    placeholder, a line that asks to be edited, a default, a self-test and code that no program uses are not counted.

    Example:
        frame = pd.read_csv("/home/lab/cohort/visits.csv")

    Instead: Take the path as an option, or make it relative to the repository.

    On new repositories: 28 of 34 findings were real and rightly tiered.

    To settle it: Make the path relative or configurable, or say in the README that it must be edited.
    """
    found = [(match.at, match.text) for match in facts.matches.of("absolute-path")]
    for gap in in_the_way(facts.inventory.reach, found):
        machine = "/".join(re.split(r"[\\/]+", gap.name)[:3])
        yield replace(fault(gap), detail=None, subject=gap.at and gap.at.path, cause=machine)
