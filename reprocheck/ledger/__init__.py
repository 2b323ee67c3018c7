"""Sets each claim against the inventory, and gives it a status with its evidence."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

from reprocheck.inventory import Inventory
from reprocheck.ledger.availability import judge_availability
from reprocheck.ledger.components import judge_component
from reprocheck.ledger.datasets import judge_dataset
from reprocheck.ledger.experiments import experiments_of
from reprocheck.ledger.pairing import Pairer
from reprocheck.ledger.peers import Peers
from reprocheck.ledger.protocol import judge_adjustment, judge_split
from reprocheck.ledger.recipes import Recipes, is_of_recipe
from reprocheck.ledger.results import judge_result
from reprocheck.ledger.techniques import judge_technique
from reprocheck.ledger.values import judge_value
from reprocheck.ledger.variants import judge_variant
from reprocheck.ledger.verdict import Verdict
from reprocheck.records import Claim, ClaimKind, Experiment

if TYPE_CHECKING:
    from reprocheck.paper import Document

__all__ = ["Ledger", "Verdict"]

_Judge: TypeAlias = Callable[[Claim, Peers, Inventory], Verdict]


def _judge_method(claim: Claim, peers: Peers, inventory: Inventory) -> Verdict:
    judge = {"component": judge_component, "experiment": judge_variant, "adjusted_for": judge_adjustment}
    return judge[claim.key or ""](claim, peers, inventory)


# What a paper says about selection is judged by the leakage rules.
_JUDGES: dict[ClaimKind, _Judge] = {
    ClaimKind.AVAILABILITY: judge_availability,
    ClaimKind.DATASET: judge_dataset,
    ClaimKind.METHOD: _judge_method,
    ClaimKind.RESULT: judge_result,
}
# These set a claim against the runs of its own experiment.
_JUDGES_OF_RECIPES: dict[ClaimKind, Callable[[Claim, Pairer], Verdict]] = {
    ClaimKind.SPLIT: judge_split,
    ClaimKind.HYPERPARAMETER: judge_value,
    ClaimKind.RUNS: judge_value,
    ClaimKind.METHOD: judge_technique,
}


class Ledger:
    """A claim is judged when a rule first asks for it. `judged` holds the verdicts so far, by claim id."""

    def __init__(self, claims: Sequence[Claim], inventory: Inventory, documents: Sequence["Document"]) -> None:
        self.claims = claims
        self.judged: dict[str, Verdict] = {}
        self._peers = Peers(claims)
        self._inventory = inventory
        self._documents = documents

    @cached_property
    def pairer(self) -> Pairer:
        return Pairer(Recipes(self.claims, self._peers, self._documents), self._inventory)

    def verdicts(
        self, kind: ClaimKind, is_wanted: Callable[[Claim], bool] = lambda claim: True
    ) -> list[tuple[Claim, Verdict]]:
        claims = [claim for claim in self.claims if claim.kind is kind and is_wanted(claim)]
        for claim in (claim for claim in claims if claim.id not in self.judged):
            if is_of_recipe(claim):
                self.judged[claim.id] = _JUDGES_OF_RECIPES[kind](claim, self.pairer)
            else:
                self.judged[claim.id] = _JUDGES[kind](claim, self._peers, self._inventory)
        return [(claim, self.judged[claim.id]) for claim in claims]

    def experiments(self) -> tuple[Experiment, ...]:
        """Those whose claims have been judged."""
        claims = [claim for claim in self.claims if is_of_recipe(claim) and claim.id in self.judged]
        return experiments_of(claims, self.pairer) if claims else ()
