"""Sets each claim against the inventory, and gives it a status with its evidence."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from reprocheck.inventory import Inventory
from reprocheck.ledger.availability import judge_availability
from reprocheck.ledger.datasets import judge_dataset
from reprocheck.ledger.hyperparameters import judge_value
from reprocheck.ledger.peers import Peers
from reprocheck.ledger.protocol import judge_method, judge_split
from reprocheck.ledger.results import judge_result
from reprocheck.ledger.verdict import Verdict
from reprocheck.records import Claim, ClaimKind, Experiment

if TYPE_CHECKING:
    from reprocheck.paper import Document

__all__ = ["Ledger", "Verdict"]

_Judge: TypeAlias = Callable[[Claim, Peers, Inventory], Verdict]

# What a paper says about selection is judged by the leakage rules.
_JUDGES: dict[ClaimKind, _Judge] = {
    ClaimKind.AVAILABILITY: judge_availability,
    ClaimKind.SPLIT: judge_split,
    ClaimKind.HYPERPARAMETER: judge_value,
    ClaimKind.RUNS: judge_value,
    ClaimKind.DATASET: judge_dataset,
    ClaimKind.METHOD: judge_method,
    ClaimKind.RESULT: judge_result,
}


class Ledger:
    """A kind of claim is judged when a rule first asks for it. `judged` holds the verdicts so far, by claim id."""

    def __init__(self, claims: Sequence[Claim], inventory: Inventory, documents: Sequence["Document"]) -> None:
        self.claims = claims
        self.judged: dict[str, Verdict] = {}
        self._peers = Peers(claims)
        self._inventory = inventory

    def verdicts(self, kind: ClaimKind) -> list[tuple[Claim, Verdict]]:
        claims = [claim for claim in self.claims if claim.kind is kind]
        for claim in claims:
            if claim.id not in self.judged:
                self.judged[claim.id] = _JUDGES[kind](claim, self._peers, self._inventory)
        return [(claim, self.judged[claim.id]) for claim in claims]

    def experiments(self) -> tuple[Experiment, ...]:
        """Those whose claims have been judged."""
        kinds = (ClaimKind.HYPERPARAMETER, ClaimKind.RUNS, ClaimKind.SPLIT, ClaimKind.METHOD)
        by_scope: dict[tuple[str, ...], list[str]] = {}
        for claim in (claim for claim in self.claims if claim.kind in kinds and claim.id in self.judged):
            by_scope.setdefault(claim.scope, []).append(claim.id)
        pairing = "it is set against every run"
        return tuple(Experiment(variant=scope, pairing=pairing, claims=tuple(ids)) for scope, ids in by_scope.items())
