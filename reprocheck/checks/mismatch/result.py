from collections.abc import Iterator
from dataclasses import replace

from reprocheck.checks.mismatch import contradictions
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.records import ClaimKind, Tier


@rule("mismatch/result", Tier.B, needs_paper=True)
def result(facts: Facts) -> Iterator[Evidence]:
    """An output gives another number than the table does.

    Why it matters: The repository's own logs, or a rerun, do not bear the table out. The output must name the metric,
    the row and the headings, fit no other cell, and differ by more than 1% of the value and more than twice the cell's
    own ±. It is a lead when a label comes from a notebook's code, or the path says more than the table. No output is no
    finding.

    Example:
        paper                Table 2, Cairn on Reef: accuracy 91.4
        results/reef.csv     cairn,0.852

    Instead: Ship the outputs of the reported runs.

    On new repositories: It gave no finding, so there were too few to count.

    To settle it: Point to the run behind the reported number, or explain the difference.
    """
    for evidence in contradictions(facts, ClaimKind.RESULT):
        yield replace(evidence, cause=f"{evidence.claims[0].table} in {evidence.at and evidence.at.path}")
