from collections.abc import Iterator

from reprocheck.checks.mismatch import contradictions
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.paper.claims.vocabulary import family_of
from reprocheck.records import ClaimKind, Tier


@rule("mismatch/metric", Tier.B, needs_paper=True)
def metric(facts: Facts) -> Iterator[Evidence]:
    """The code averages a score in another way than the paper says.

    Why it matters: Macro, micro, weighted and binary F1 can be far apart when the classes differ in size, so the
    numbers cannot be compared with other papers'.

    Example:
        paper       "We report the macro-averaged F1."
        score.py    f1_score(labels, guesses, average="weighted")

    Instead: Compute the average that the paper names.

    On new repositories: It gave nothing, so there were too few to count, and it gives only leads.

    To settle it: Say which average is behind the reported numbers.
    """
    return contradictions(facts, ClaimKind.METHOD, lambda claim: family_of(claim.key or "") == "averaging")
