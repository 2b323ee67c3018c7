from collections.abc import Iterator

from reprocheck.checks.mismatch import contradictions
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.records import ClaimKind, Tier


@rule("mismatch/runs", Tier.B, needs_paper=True)
def runs(facts: Facts) -> Iterator[Evidence]:
    """The code repeats the experiment another number of times than the paper says.

    Why it matters: A mean and its spread depend on how many runs are behind them. A script that runs once is no
    finding, since it may have been started several times.

    Example:
        paper        "We report the mean of 10 runs."
        train.py     for seed in range(3):

    Instead: Ship the loop or the commands for every reported run.

    On new repositories: 0 of 1 findings were real and rightly tiered, which is too few to judge it by.

    To settle it: Say how many runs are behind the reported numbers.
    """
    return contradictions(facts, ClaimKind.RUNS)
