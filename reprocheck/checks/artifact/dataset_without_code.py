from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.cues import Cues
from reprocheck.ledger import Verdict
from reprocheck.ledger.datasets import why_any_dataset_may_load
from reprocheck.ledger.naming import mentions
from reprocheck.records import Claim, ClaimKind, ClaimStatus, Confidence, Qualifier, Tier

_CUES = Cues("paper/datasets")
_NAMES_NONE = "the code names none of the paper's datasets, and may take any file that it is given"


@rule("artifact/dataset-without-code", Tier.A, needs_paper=True)
def dataset_without_code(facts: Facts) -> Iterator[Evidence]:
    """The paper reports on a dataset that the code never names.

    Why it matters: Those results cannot be traced to a loader, a configuration or a command. It is tier A when the
    README promises to reproduce every result, and tier C otherwise. It is a lead when no table has the authors'
    results on the dataset, when a comment names it, or when the code may take any dataset that it is given.

    Example:
        paper        "We evaluate on the Reef and Kelp datasets."
        train.py     parser.add_argument("--data", choices=["reef"])

    Instead: Release each dataset's loader and settings, or say which experiments the code covers.

    On new repositories: 5 of 9 findings were real and rightly tiered.

    To settle it: Point to the code for this dataset, or state that it is not released.
    """
    verdicts = [
        (claim, verdict)
        for claim, verdict in facts.ledger.verdicts(ClaimKind.DATASET)
        if claim.key == "data" and claim.values
    ]
    coded = {str(claim.values[0]): verdict.sites[0] for claim, verdict in verdicts if verdict.sites}
    absent = _reported([entry for entry in verdicts if entry[1].status is ClaimStatus.UNSUPPORTED], coded, facts)
    tied = next(iter(coded.values()), None) or facts.inventory.shipped_data_read
    openness = facts.inventory.project.unopened or why_any_dataset_may_load(coded, facts.inventory)
    if not tied and len(absent) > 1:
        tied, openness = facts.inventory.holding("training_code").at, _NAMES_NONE
    if not absent or not tied:
        return
    promises = tuple(claim for claim in facts.claims if claim.key == "all_results")

    def evidence(alike: list[_Absent], doubt: str | None) -> Evidence:
        names = ", ".join(one.name for one in alike)
        return Evidence(
            at=tied,
            trace=((tied, "the code is written for other data"),),
            detail=names,
            subject=names,
            searched="; ".join(one.verdict.note for one in alike),
            claims=(*(one.claim for one in alike), *promises),
            confidence=Confidence.LOW if doubt else Confidence.MEDIUM,
            at_most=Tier.A if promises else Tier.C,
            caveat=doubt or (None if promises else "we found no promise that the code covers every experiment"),
        )

    if sure := [one for one in absent if not (openness or one.doubt)]:
        yield evidence(sure, None)
    if leads := [one for one in absent if openness or one.doubt]:
        yield evidence(leads, openness or "; ".join(dict.fromkeys(one.doubt for one in leads if one.doubt)))


class _Absent(NamedTuple):
    name: str
    claim: Claim
    verdict: Verdict
    doubt: str | None


def _reported(absent: list[tuple[Claim, Verdict]], coded: Iterable[str], facts: Facts) -> list[_Absent]:
    """Those that the authors have results on, or say that they evaluated on, if no table of results says otherwise."""
    results = (claim for claim in facts.claims if claim.kind is ClaimKind.RESULT)
    labels = " | ".join(
        {label: None for one in results if one.qualifier is not Qualifier.BASELINE for label in one.scope}
    )
    names = {str(claim.values[0]) for claim, _ in absent}
    tabled = sum(mentions(labels, name) for name in coded)
    found = []
    for name in sorted(names):
        own = [entry for entry in absent if entry[0].values[0] == name]
        used = [entry for entry in own if _CUES.has("evaluates_on", entry[0].quote.text)]
        # A family's name, such as "Reef" beside "Reef-2", would only repeat its members.
        is_family = any(other.lower().startswith(name.lower()) for other in names - {name})
        has_results, is_data = mentions(labels, name), any(_is_called_data(name, one.quote.text) for one, _ in own)
        if not is_family and ((is_data or tabled) if has_results else (used and is_data and tabled < 2)):
            claim, verdict = (used or own)[0]
            doubt = verdict.caveat or (None if has_results else "we read no result of the authors' on it")
            if not is_data:
                doubt = doubt or "the paper does not plainly call it a dataset"
            found.append(_Absent(name, claim, verdict, doubt))
    return found


def _is_called_data(name: str, sentence: str) -> bool:
    is_defined = sentence.lstrip("• ").startswith(f"{name}:")
    return is_defined or _CUES.has("well_known", name) or _CUES.has("data_noun", sentence)
