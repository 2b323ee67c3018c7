"""Looks up what else a paper says, beside the claim that is being judged."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from reprocheck.records import Claim, ClaimKind


class Peers:
    def __init__(self, claims: Sequence[Claim]) -> None:
        self._by_key: dict[tuple[ClaimKind, str | None], dict[object, Claim]] = defaultdict(dict)
        self._by_table: dict[str | None, list[Claim]] = defaultdict(list)
        for claim in claims:
            self._by_key[claim.kind, claim.key].setdefault((claim.values, claim.scope, claim.qualifier), claim)
            if claim.kind is ClaimKind.RESULT:
                self._by_table[claim.table].append(claim)
        named = self._by_key[ClaimKind.DATASET, "data"].values()
        self.datasets = {str(name) for claim in named for name in claim.values}

    def alike(self, claim: Claim) -> Collection[Claim]:
        """What is said about the same thing, this claim included. Whatever is repeated is here once."""
        return self._by_key[claim.kind, claim.key].values()

    def in_table(self, claim: Claim) -> list[Claim]:
        """The results in the same table or, for one in prose, all those in prose."""
        return self._by_table[claim.table]
