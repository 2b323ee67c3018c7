"""Finds the steps that every run takes, and that the paper's own list leaves out."""

from collections.abc import Iterator

from reprocheck.inventory.techniques import Use
from reprocheck.ledger.pairing import Pairer
from reprocheck.paper.claims.vocabulary import TECHNIQUES, family_of
from reprocheck.records import Claim

# A paper that gives these has set out its training.
_OF_A_FULL_RECIPE = {"optimizer", "learning_rate"}


def omissions(pairer: Pairer) -> Iterator[tuple[Claim, dict[str, Use]]]:
    """The claim that lists steps of their kind, with each technique that is missing from the whole paper."""
    claims = [claim for claim in pairer.paper.claims if not claim.qualifier]
    augmentations = (claim for claim in claims if family_of(claim.key or "") == "augmentation")
    listing = next((claim for claim in augmentations if not TECHNIQUES.has("is_open_list", claim.quote.text)), None)
    if listing and (steps := _left_out(pairer, listing, are_augmentations=True)):
        yield listing, steps
    if {claim.key for claim in claims} >= _OF_A_FULL_RECIPE:
        listing = next(claim for claim in claims if claim.key == "learning_rate")
        if steps := _left_out(pairer, listing, are_augmentations=False):
            yield listing, steps


def _left_out(pairer: Pairer, listing: Claim, *, are_augmentations: bool) -> dict[str, Use]:
    inventory, pairing = pairer.inventory, pairer.of(listing)
    training = [setup for setup in pairing.setups if setup.run.recipe.trains and not setup.is_aside]
    steps = {}
    for technique in TECHNIQUES.rows("to_disclose") if training else ():
        is_of_kind = (family_of(technique) == "augmentation") == are_augmentations
        is_claimed = any(claim.key == technique for claim in pairer.paper.claims)
        if is_of_kind and not is_claimed and not pairer.paper.has(TECHNIQUES.pattern("to_disclose", technique)):
            uses = [inventory.techniques.surely_used_by(setup, technique) for setup in training]
            if all(uses) and uses[0] and inventory.project.is_own(uses[0].at.path):
                steps[technique] = uses[0]
    return steps
