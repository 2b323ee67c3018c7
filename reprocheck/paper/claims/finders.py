"""Runs the finders of each kind of claim."""

from collections.abc import Iterable
from itertools import chain

from reprocheck.paper.claims.availability import find_availability
from reprocheck.paper.claims.candidate import Candidate
from reprocheck.paper.claims.components import find_components
from reprocheck.paper.claims.datasets import find_datasets
from reprocheck.paper.claims.epidemiology import find_adjustments, find_registry
from reprocheck.paper.claims.hyperparameters import find_hyperparameters
from reprocheck.paper.claims.protocol import find_runs, find_splits
from reprocheck.paper.claims.results import find_results
from reprocheck.paper.claims.selection import find_selection
from reprocheck.paper.claims.statements import find_statements
from reprocheck.paper.claims.table_claims import baseline_names, find_tabled_results
from reprocheck.paper.claims.tabled_settings import find_tabled_hyperparameters
from reprocheck.paper.claims.techniques import find_techniques
from reprocheck.paper.claims.variants import find_variants
from reprocheck.paper.layout.document import Cell, Document
from reprocheck.records import Claim, ClaimKind


def find_claims(document: Document) -> tuple[Claim, ...]:
    """The paper's claims, kind by kind: results with the most prominent first, the others in reading order."""
    claims: dict[str, Claim] = {}
    for kind, found in _candidates(document).items():
        for source, key, values, scope, qualifier, excepted in chain(*found):
            table = source.table if isinstance(source, Cell) else None
            claim = Claim.of(kind, source.quote, key, values, scope, qualifier, table)
            claims.setdefault(claim.id, claim.model_copy(update={"excepted": excepted}) if excepted else claim)
    return tuple(claims.values())


def _candidates(document: Document) -> dict[ClaimKind, list[Iterable[Candidate]]]:
    tabled_results = list(find_tabled_results(document))
    statements = list(find_statements(document, baseline_names(tabled_results, document)))
    return {
        ClaimKind.AVAILABILITY: [find_availability(document)],
        ClaimKind.SELECTION_PROTOCOL: [find_selection(document)],
        ClaimKind.SPLIT: [find_splits(statements, document)],
        ClaimKind.HYPERPARAMETER: [find_hyperparameters(statements, document), find_tabled_hyperparameters(document)],
        ClaimKind.RUNS: [find_runs(statements, document)],
        ClaimKind.DATASET: [find_datasets(document), find_registry(document)],
        ClaimKind.METHOD: [
            find_techniques(statements, document),
            find_adjustments(document),
            find_components(document),
            find_variants(document),
        ],
        ClaimKind.RESULT: [find_results(document), tabled_results],
    }


def headline_result(claims: Iterable[Claim]) -> Claim | None:
    """The most prominent result in prose, given claims in the order that `find_claims` returns them."""
    return next((claim for claim in claims if claim.kind is ClaimKind.RESULT and not claim.table), None)
