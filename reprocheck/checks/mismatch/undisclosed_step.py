from collections.abc import Iterator

from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.ledger.omissions import omissions
from reprocheck.ledger.verdict import shown
from reprocheck.records import Confidence, Tier


@rule("mismatch/undisclosed-step", Tier.B, needs_paper=True)
def undisclosed_step(facts: Facts) -> Iterator[Evidence]:
    """Every run takes a step that the paper's own list leaves out.

    Why it matters: Somebody who follows the paper will train another model, and a comparison with methods that lack the
    step is not even. It is reported for an augmentation where the paper lists its augmentations, and for gradient
    clipping, label smoothing, class weights and oversampling where it lists its training settings.

    Example:
        paper       "We augment the images with random crops and horizontal flips."
        data.py     Compose([RandomCrop(32), RandomHorizontalFlip(), RandomErasing()])

    Instead: List every step in the paper or its supplement.

    On new repositories: 1 of 2 leads were real, which does not earn a tier, so it gives only leads.

    To settle it: Say whether the reported runs took this step.
    """
    for listing, steps in omissions(facts.ledger.pairer):
        named = shown(*(technique.replace("-", " ") for technique in steps))
        yield Evidence(
            at=next(iter(steps.values())).at,
            trace=tuple((use.at, f"every run uses {use.name}") for use in steps.values()),
            detail=named,
            confidence=Confidence.LOW,
            caveat=f"the list on page {listing.quote.page} does not have {named}; a supplement may",
            subject=named,
        )
