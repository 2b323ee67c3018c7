"""Sets each claim against the inventory, and gives it a status with its evidence."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from reprocheck.inventory import Inventory
from reprocheck.ledger.availability import judge_availability
from reprocheck.ledger.components import judge_component
from reprocheck.ledger.covariates import judge_adjustment
from reprocheck.ledger.datasets import judge_dataset
from reprocheck.ledger.experiments import experiments_of
from reprocheck.ledger.pairing import Pairer
from reprocheck.ledger.peers import Peers
from reprocheck.ledger.recipes import Recipes, is_of_recipe
from reprocheck.ledger.results import ResultJudge
from reprocheck.ledger.splits import judge_split
from reprocheck.ledger.techniques import judge_technique
from reprocheck.ledger.values import judge_value
from reprocheck.ledger.variants import judge_variant
from reprocheck.ledger.verdict import Verdict, not_checkable
from reprocheck.records import Claim, ClaimKind, Experiment

if TYPE_CHECKING:
    from reprocheck.paper import Document

__all__ = ["Ledger", "Verdict"]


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
            self.judged[claim.id] = self._judge_recipe(claim) if is_of_recipe(claim) else self._judge(claim)
        return [(claim, self.judged[claim.id]) for claim in claims]

    def experiments(self) -> tuple[Experiment, ...]:
        """The experiments whose claims have been judged."""
        claims = [claim for claim in self.claims if is_of_recipe(claim) and claim.id in self.judged]
        return experiments_of(claims, self.pairer) if claims else ()

    def _judge_recipe(self, claim: Claim) -> Verdict:
        """Sets a claim against the runs of its own experiment."""
        judge = {ClaimKind.SPLIT: judge_split, ClaimKind.METHOD: judge_technique}.get(claim.kind, judge_value)
        return judge(claim, self.pairer)

    def _judge(self, claim: Claim) -> Verdict:
        """Sets a claim against the whole repository. One about selection is for the leakage rules to judge."""
        match claim.kind, claim.key:
            case ClaimKind.AVAILABILITY, _:
                return judge_availability(claim, self._inventory)
            case ClaimKind.DATASET, _:
                return judge_dataset(claim, self._peers, self._inventory)
            case ClaimKind.RESULT, _:
                return self._results.verdict(claim) if claim.values else not_checkable("it gives no number")
            case ClaimKind.METHOD, "component":
                return judge_component(claim, self._peers, self._inventory)
            case ClaimKind.METHOD, "experiment":
                return judge_variant(claim, self._peers, self._inventory)
            case ClaimKind.METHOD, "adjusted_for":
                return judge_adjustment(claim, self._inventory)
        raise ValueError(f"the ledger has no judge for a {claim.kind} claim about {claim.key}")

    @cached_property
    def _results(self) -> ResultJudge:
        return ResultJudge(self._peers, self._inventory.outputs)
