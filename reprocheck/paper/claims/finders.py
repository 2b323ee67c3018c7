"""Runs the finders of each kind of claim."""

from collections.abc import Iterable

from reprocheck.paper.claims.availability import find_availability
from reprocheck.paper.claims.candidate import Finder
from reprocheck.paper.claims.components import find_components
from reprocheck.paper.claims.datasets import find_datasets
from reprocheck.paper.claims.epidemiology import find_adjustments, find_registry
from reprocheck.paper.claims.hyperparameters import find_hyperparameters
from reprocheck.paper.claims.protocol import find_runs, find_splits
from reprocheck.paper.claims.results import find_results
from reprocheck.paper.claims.selection import find_selection
from reprocheck.paper.claims.table_claims import find_tabled_results
from reprocheck.paper.claims.tabled_settings import find_tabled_hyperparameters
from reprocheck.paper.claims.techniques import find_techniques
from reprocheck.paper.claims.variants import find_variants
from reprocheck.paper.layout.document import Cell, Document
from reprocheck.records import Claim, ClaimKind

_FINDERS: dict[ClaimKind, tuple[Finder, ...]] = {
    ClaimKind.AVAILABILITY: (find_availability,),
    ClaimKind.SELECTION_PROTOCOL: (find_selection,),
    ClaimKind.SPLIT: (find_splits,),
    ClaimKind.HYPERPARAMETER: (find_hyperparameters, find_tabled_hyperparameters),
    ClaimKind.RUNS: (find_runs,),
    ClaimKind.DATASET: (find_datasets, find_registry),
    ClaimKind.METHOD: (find_techniques, find_adjustments, find_components, find_variants),
    ClaimKind.RESULT: (find_results, find_tabled_results),
}


def find_claims(document: Document) -> tuple[Claim, ...]:
    """The paper's claims, kind by kind: results with the most prominent first, the others in reading order."""
    claims: dict[str, Claim] = {}
    for kind, finders in _FINDERS.items():
        for source, key, values, scope, qualifier, excepted in (one for finder in finders for one in finder(document)):
            table = source.table if isinstance(source, Cell) else None
            claim = Claim.of(kind, source.quote, key, values, scope, qualifier, table)
            claims.setdefault(claim.id, claim.model_copy(update={"excepted": excepted}) if excepted else claim)
    return tuple(claims.values())


def headline_result(claims: Iterable[Claim]) -> Claim | None:
    """The result at stake, given claims in the order that `find_claims` returns them."""
    return next((claim for claim in claims if claim.kind is ClaimKind.RESULT and not claim.table), None)
