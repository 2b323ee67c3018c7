from collections.abc import Iterator

from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.inventory.reach import is_named_as_test
from reprocheck.records import Tier


@rule("artifact/no-seed", Tier.C, patterns=("randomness", "seed"))
def no_seed(facts: Facts) -> Iterator[Evidence]:
    """The code draws random numbers, and never sets a seed.

    Why it matters: No run can be repeated exactly, so a difference from the paper cannot be told from chance.

    Example:
        train, test = train_test_split(rows)

    Instead: Set and record a seed, or report the spread over several runs.

    On new repositories: 10 of 10 findings were real and rightly tiered.

    To settle it: Give the seeds of the reported runs, or their spread.
    """
    project, reach = facts.inventory.project, facts.inventory.reach
    matched = (match.at for match in facts.matches.of("randomness"))
    draws = [at for at in matched if at.path in reach.central and reach.may_run(at) and not is_named_as_test(at.path)]
    # A file that was not searched may set one.
    if draws and not (facts.matches.of("seed") or facts.matches.not_checked or project.unread):
        at = min(draws, key=lambda site: site.path not in project.needed)
        searched = "no code or script speaks of a seed"
        yield Evidence(at=at, trace=((at, "the outcome depends on chance here"),), searched=searched, subject="")
