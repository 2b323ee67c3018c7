from collections.abc import Iterator
from dataclasses import replace

from reprocheck.checks.artifact import absent, absent_named, lacking
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.inventory import Gap
from reprocheck.records import Confidence, Tier


@rule("artifact/missing-data", Tier.A)
def missing_data(facts: Facts) -> Iterator[Evidence]:
    """The data is not there, and nothing leads to it.

    Why it matters: The code cannot be run on what the paper used. It is tier A when the data is promised. It is tier C
    when the code reads data whose source is given nowhere, or a split list that the README offers is absent. Data that
    is declared as restricted is no finding.

    Example:
        README.md    "Download the processed data [here]()."
        train.py     np.load("data/windows.npy")

    Instead: Link to the data, ship the script that prepares it, or say that it is restricted.

    On new repositories: 3 of 4 findings were real and rightly tiered, which is too few to judge it by.

    To settle it: Say where the data can be had, or state that it is not available.
    """
    yield from (replace(absent_named(gap), confidence=_confidence(gap)) for gap in facts.inventory.absent_lists)
    gap = lacking(facts, "data")
    if gap is None or gap.withheld:
        return
    if gap.promises:
        yield absent(gap)
    elif (read := facts.inventory.data_read) and not _has_source(facts):
        doubt = gap.doubt or (
            "the README explains the data, and may name it" if facts.inventory.explains_data else None
        )
        gap = replace(gap, at=read, seen="data is read here", doubt=doubt)
        yield replace(absent(gap), confidence=_confidence(gap))


def _confidence(gap: Gap) -> Confidence:
    return Confidence.LOW if gap.doubt else Confidence.MEDIUM


def _has_source(facts: Facts) -> bool:
    """A paper that says where its data is, or a README that names a public benchmark, has told the reader."""
    stated = (claim for claim in facts.claims if claim.key == "accession" or (claim.is_promise and claim.key == "data"))
    return any(stated) or facts.inventory.names_public_data
