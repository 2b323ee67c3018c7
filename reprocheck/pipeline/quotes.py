"""Picks the passages that a finding quotes, and says why each is there. No quote is better than an unrelated one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from reprocheck.checks import Evidence, Facts, Rule
from reprocheck.cues import Cues
from reprocheck.pipeline.relevance import LeakContext
from reprocheck.records import Claim, ClaimKind, ClaimStatus, Confidence, Qualifier, Quote, QuoteRole, Tier

if TYPE_CHECKING:
    from reprocheck.paper import Document

SOUND_SPLITS = (("validation",), ("cross-validation",))

_LAYOUT = Cues("paper/layout")
_MOST_QUOTES = 3

_Labelled: TypeAlias = Iterator[tuple[Quote, QuoteRole]]


@dataclass(frozen=True)
class Quoter:
    """`documents` are the paper and its supplements. There are none if the paper may not belong to the code."""

    facts: Facts
    documents: Sequence[Document]

    def quotes(self, rule: Rule, evidence: Evidence) -> dict[Quote, QuoteRole]:
        found: dict[Quote, QuoteRole] = {}
        for quote, role in self._of_leak(rule, evidence) if rule.family == "leakage" else self._of_claims(evidence):
            if found.get(quote, QuoteRole.BACKGROUND) is QuoteRole.BACKGROUND:
                found[quote] = role
        return dict(list(found.items())[:_MOST_QUOTES])

    def _of_claims(self, evidence: Evidence) -> _Labelled:
        for claim in sorted(evidence.claims, key=_is_caption):
            if claim.kind is ClaimKind.AVAILABILITY:
                yield claim.quote, QuoteRole.PROMISE if claim.is_promise else QuoteRole.DISCLOSURE
            elif self._status(claim) is ClaimStatus.CONTRADICTED and evidence.confidence is not Confidence.LOW:
                yield claim.quote, QuoteRole.CONTRADICTED
            else:
                yield claim.quote, QuoteRole.BACKGROUND

    def _of_leak(self, rule: Rule, evidence: Evidence) -> _Labelled:
        """What the paper says of this choice and the numbers that the leak prints, or else the result at stake."""
        project = self.facts.inventory.project
        if evidence.headline or not any(map(project.scope.within, evidence.entries)):
            return
        is_own = any(map(project.is_own, evidence.entries))
        if not self.documents:
            yield from self._from_readme(rule, evidence) if is_own else ()
            return
        context = LeakContext(evidence, self.facts.inventory, self.documents)
        protocol = [claim for key in rule.about for claim in self._protocol(key)]
        protocol = sorted(filter(context.is_governed_by, protocol), key=_is_caption)
        disclosed = [(claim.quote, QuoteRole.DISCLOSURE) for claim in protocol if claim.values == ("test",)]
        sound = [(claim.quote, _against(evidence)) for claim in protocol if is_own and claim.values in SOUND_SPLITS]
        results = [claim for claim in self.facts.claims if claim.kind is ClaimKind.RESULT and claim.values]
        printed = [(claim.quote, QuoteRole.AFFECTED) for claim in self._printed_by(evidence, results)]
        yield from (disclosed or sound)[:1] + printed
        if is_own and not (disclosed or sound or printed):
            own = [claim for claim in results if claim.qualifier is not Qualifier.BASELINE]
            yield from ((claim.quote, QuoteRole.BACKGROUND) for claim in context.results_among(own))

    def _printed_by(self, evidence: Evidence, results: Sequence[Claim]) -> list[Claim]:
        """The results that are the output of a notebook's cell on the leak's trace, the leak's own cell first."""
        sites = filter(None, (evidence.at, *(site for site, _ in reversed(evidence.trace))))
        cells = dict.fromkeys((site.path, site.cell) for site in sites if site.cell is not None)
        supported = [claim for claim in results if self._status(claim) is ClaimStatus.SUPPORTED]
        supported.sort(key=lambda claim: (claim.qualifier is Qualifier.BASELINE, not claim.table))
        outputs = [(claim, self.facts.ledger.judged[claim.id].sites) for claim in supported]
        return [claim for cell in cells for claim, sites in outputs if cell in ((at.path, at.cell) for at in sites)]

    def _from_readme(self, rule: Rule, evidence: Evidence) -> _Labelled:
        if readme := self.facts.inventory.project.readme:
            if rule.about and (protocol := readme.quote("selects_on_validation")):
                yield protocol, _against(evidence)
            elif (result := readme.quote("states_result")) and any(map(str.isdigit, result.text)):
                yield result, QuoteRole.BACKGROUND

    def _protocol(self, key: str | None) -> Iterator[Claim]:
        return (claim for claim in self.facts.claims if claim.kind is ClaimKind.SELECTION_PROTOCOL and claim.key == key)

    def _status(self, claim: Claim) -> ClaimStatus | None:
        verdict = self.facts.ledger.judged.get(claim.id)
        return verdict.status if verdict else None


def _against(evidence: Evidence) -> QuoteRole:
    """The role of a sound protocol. Only a leak that is shown to reach the reported numbers contradicts it."""
    is_decisive = evidence.at_most is Tier.S and evidence.confidence is not Confidence.LOW
    return QuoteRole.CONTRADICTED if is_decisive else QuoteRole.BACKGROUND


def _is_caption(claim: Claim) -> bool:
    return _LAYOUT.pattern("caption").match(claim.quote.text) is not None
