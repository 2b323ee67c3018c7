"""Scores the five dimensions of readiness. `docs/readiness.md` gives the criteria."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from reprocheck.inventory import Inventory
from reprocheck.readiness.data_sources import data_sources
from reprocheck.readiness.environment import Environment, environment_of
from reprocheck.records import RERUN, Citation, Claim, ClaimKind, ClaimStatus, Finding, Qualifier, Quote, Tier
from reprocheck.records.readiness import Access, DataSource, Dimension, Readiness, Resolves
from reprocheck.repo import ir
from reprocheck.repo.readme import CUES as README

if TYPE_CHECKING:
    from reprocheck.paper import Document

_NAMES = {
    "D1": "data findable",
    "D2": "data accessible",
    "D3": "code available",
    "D4": "environment reconstructable",
    "D5": "results reproduced",
}
_CODE_GAPS = {"no-training-code", "no-eval-code", "dataset-without-code"}
_BREAKING_GAPS = {"missing-module", "missing-file", "stub"}
_OUTCOMES = {ClaimStatus.SUPPORTED: "supported", ClaimStatus.CLOSE: "close", ClaimStatus.CONTRADICTED: "not reproduced"}


@dataclass(frozen=True)
class _Score:
    points: int | None
    reason: str
    quote: Quote | None = None
    at: ir.Site | None = None


@dataclass
class Scorer:
    """There is no `inventory` when no repository was read. `resolves` says whether a link is alive."""

    document: Document | None
    inventory: Inventory | None
    claims: Sequence[Claim]
    findings: Sequence[Finding]
    has_rerun: bool
    resolves: Callable[[str], Resolves]
    cite: Callable[[ir.Site], Citation] | None

    def scorecard(self) -> Readiness:
        scores = (self._findable(), self._accessible(), self._code(), self._environment(), self._reproduced())
        dimensions = (
            Dimension(
                id=id,
                name=name,
                score=score.points,
                reason=score.reason,
                quote=score.quote,
                evidence=self.cite(score.at) if self.cite and score.at else None,
            )
            for (id, name), score in zip(_NAMES.items(), scores, strict=True)
        )
        packages = self._packages
        return Readiness(
            dimensions=tuple(dimensions),
            data_sources=tuple(self._sources),
            undeclared=packages.undeclared if packages else (),
            unpinned=packages.unpinned if packages else (),
            rerun=self._rerun,
        )

    @cached_property
    def _sources(self) -> list[DataSource]:
        sentences = (
            sentence.quote for sentence in (self.document.sentences if self.document else ()) if sentence.is_own
        )
        readme = self.inventory.project.readme if self.inventory else None
        found = data_sources((*sentences, *(passage.quote for passage in (readme.passages if readme else ()))))
        with ThreadPoolExecutor(4) as beside:
            outcomes = beside.map(lambda source: self.resolves(source.url) if source.url else source.resolves, found)
        return [source.model_copy(update={"resolves": alive}) for source, alive in zip(found, outcomes, strict=True)]

    def _claim(self, kind: ClaimKind, *values: str) -> Claim | None:
        about_data = (claim for claim in self.claims if claim.kind is kind and claim.key == "data" and claim.values)
        return next((claim for claim in about_data if not values or claim.values[0] in values), None)

    def _findable(self) -> _Score:
        if self._sources:
            source = max(self._sources, key=lambda source: bool(source.identifier))
            return _Score(2, f"it names {' '.join(filter(None, (source.name, source.identifier)))}", source.quote)
        released = self._claim(ClaimKind.AVAILABILITY, "released")
        if released and README.has("link", released.quote.text):
            return _Score(2, "it links to its data", released.quote)
        if self.inventory and (held := self.inventory.holding("data")).is_there:
            return _Score(2, held.how, at=held.at)
        if named := self._claim(ClaimKind.DATASET) or self._claim(ClaimKind.AVAILABILITY):
            return _Score(1, "it speaks of its data, with no accession or link", named.quote)
        return self._nothing("we found no name, accession or link for its data")

    def _accessible(self) -> _Score:
        if dead := next((source for source in self._sources if source.resolves is Resolves.NO), None):
            return _Score(0, f"the link to {dead.name} {dead.identifier} is dead", dead.quote)
        if self._sources:
            source = max(self._sources, key=lambda source: list(Access).index(source.access))
            terms = {
                Access.OPEN: "open",
                Access.REGISTRATION: "open after registration",
                Access.ON_REQUEST: "given on request",
            }
            said = terms.get(source.access, "under controlled access, which is declared and is no fault")
            return _Score(2 if source.access is Access.OPEN else 1, f"{source.name} is {said}", source.quote)
        if asked := self._claim(ClaimKind.AVAILABILITY, "on-request"):
            return _Score(1, "it is given on request", asked.quote)
        if withheld := self._claim(ClaimKind.AVAILABILITY, "withheld"):
            is_controlled = README.label("access", withheld.quote.text) is not None
            return _Score(
                int(is_controlled), "access is controlled" if is_controlled else "it is withheld", withheld.quote
            )
        findable = self._findable()
        if findable.points == 2:
            return _Score(2, f"{findable.reason}, and no terms of access are stated", findable.quote, findable.at)
        return _Score(None, "we found nothing on how the data can be had")

    def _nothing(self, reason: str) -> _Score:
        """A score of 0, or no score if the paper or the repository was not read."""
        return _Score(0 if self.document and self.inventory else None, reason)

    def _code(self) -> _Score:
        if self.inventory is None:
            return _Score(None, "no repository was read")
        held = self.inventory.holding("code")
        if not held.is_there:
            return _Score(None if held.doubt else 0, held.doubt or "the repository holds no code")
        for finding in (finding for finding in self.findings if not finding.is_lead):
            kind = finding.rule.partition("/")[2]
            if kind in _CODE_GAPS or (kind in _BREAKING_GAPS and finding.tier is Tier.A):
                at = ir.Site.of(finding.location) if finding.location else None
                return _Score(1, f"there is code, but {finding.message}", at=at)
        project = self.inventory.project
        first = next(iter((*project.documented, *filter(project.is_own, project.code_files), *project.code_files)))
        return _Score(2, held.how, at=ir.Site(first, 1, 1, next(iter(project.codebase.cells(first)), None)))

    @cached_property
    def _packages(self) -> Environment | None:
        return environment_of(self.inventory) if self.inventory and self.inventory.project.modules else None

    def _environment(self) -> _Score:
        packages = self._packages
        if self.inventory is None or packages is None:
            return _Score(None, "no Python or R code was read")
        at = ir.Site(packages.file, 1, 1) if packages.file else None
        if not packages.used:
            return _Score(2, "the code needs no packages", at=at)
        if not packages.undeclared and not packages.unpinned:
            return _Score(2, f"all {len(packages.used)} packages that it uses are declared and pinned", at=at)
        if not packages.file:
            is_sketched = self.inventory.project.says("states_environment")
            reason = f"none of the {len(packages.used)} packages that it uses is declared"
            sketch = ", though the README speaks of its environment" * is_sketched
            return _Score(int(is_sketched), reason + sketch, at=self.inventory.first_dependency)
        counts = f"{len(packages.undeclared)} undeclared and {len(packages.unpinned)} unpinned"
        return _Score(1, f"it uses {len(packages.used)} packages: {counts}", at=at)

    @cached_property
    def _rerun(self) -> dict[str, int] | None:
        if not self.has_rerun:
            return None
        results = (claim for claim in self.claims if claim.kind is ClaimKind.RESULT and claim.key and claim.values)
        outcomes = Counter(
            _OUTCOMES.get(claim.status) if any(at.path.startswith(RERUN) for at in claim.evidence) else None
            for claim in results
            if claim.qualifier is not Qualifier.BASELINE or claim.evidence
        )
        return {name: outcomes[name] for name in _OUTCOMES.values()} | {"not matched": outcomes[None]}

    def _reproduced(self) -> _Score:
        if self._rerun is None:
            return _Score(None, "no rerun was given with --results")
        return _Score(None, "claims: " + ", ".join(f"{count} {outcome}" for outcome, count in self._rerun.items()))
