from collections.abc import Iterator

from reprocheck.checks.clinical import first_line
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.clinical.syntax import CUES
from reprocheck.records import Confidence, Tier
from reprocheck.repo import ir


@rule("clinical/unstated-choice", Tier.C, needs_paper=True)
def unstated_choice(facts: Facts) -> Iterator[Evidence]:
    """The code makes an analysis choice that the paper does not seem to state.

    Why it matters: Dropping incomplete cases, a cut-off and a reference group can each move an estimate. These are only
    ever leads, for an expert's look, and only for a biomedical paper.

    Example:
        cohort <- na.omit(cohort)
        cohort <- filter(cohort, energy < 5000)

    Instead: State each exclusion, and how missing values were handled.

    To settle it: Say in the paper that this was done, and why.
    """
    from reprocheck.paper.claims.numbers import values_in
    from reprocheck.readiness import guideline_for

    if facts.paper is None or guideline_for(facts.paper) is None:
        return
    study, text = facts.inventory.study, " ".join(sentence.plain for sentence in facts.paper.sentences)
    printed = set(values_in(f"{text} {' '.join(cell.text for cell in facts.paper.cells)}"))
    choices: dict[str, ir.Site] = {}
    for drop in study.frames.drops:
        if drop.is_for_missing and not CUES.has("speaks_of_missing", text):
            choices.setdefault("rows with a missing value are dropped", drop.at)
        for cut_off in drop.cut_offs:
            # "Over 17" is "18 or older".
            if abs(cut_off) > 1 and printed.isdisjoint((cut_off, cut_off + 1, cut_off - 1)):
                choices.setdefault(f"rows are cut off at {cut_off:g}", drop.at)
    if not CUES.has("speaks_of_reference", text) and (reference := next(study.reference_groups(), None)):
        choices["a reference group is chosen"] = reference
    for choice, at in choices.items():
        trace = ((first_line(at), choice),)
        caveat = f"{choice}, which the paper may state in other words"
        yield Evidence(
            at=first_line(at), trace=trace, detail=choice, confidence=Confidence.LOW, caveat=caveat, subject=choice
        )
