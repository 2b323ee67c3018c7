from collections.abc import Iterator

from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.clinical.syntax import CUES
from reprocheck.records import Confidence, Tier


@rule("clinical/unspecified-cohort", Tier.C, needs_paper=True)
def unspecified_cohort(facts: Facts) -> Iterator[Evidence]:
    """A SEER cohort is not described well enough to be drawn again.

    Why it matters: Counts differ between SEER databases and yearly submissions, and the data cannot be shared, so the
    description is the only way to the same cases.

    Example:
        paper       "We identified patients in the SEER database."

    Instead: Name the database and its submission, and give the codes and exclusions that select the cases.

    To settle it: State the SEER database, its submission and how the cases were selected.
    """
    drawn = next((claim for claim in facts.claims if claim.key == "registry"), None)
    if drawn is None or facts.paper is None or facts.paper.not_checked:
        return
    texts = (
        *(sentence.plain for sentence in facts.paper.sentences),
        *(d.text for d in facts.inventory.project.documents),
    )
    stated = set(CUES.labels("seer_details", " ".join(texts)))
    if absent := [detail for detail in CUES.rows("seer_details") if detail not in stated]:
        yield Evidence(
            at=None,
            detail=f"we did not find {' or '.join(absent)}",
            searched="in the paper, its references and the READMEs",
            confidence=Confidence.MEDIUM,
            caveat="it may be in a figure or a supplement",
            claims=(drawn,),
            subject="SEER",
        )
