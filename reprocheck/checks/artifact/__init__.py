"""Rules about things that should be in the repository and are not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reprocheck.checks.registry import Evidence, Facts
from reprocheck.inventory import Gap
from reprocheck.ledger import Verdict
from reprocheck.ledger.availability import is_about_repository
from reprocheck.records import Claim, ClaimKind, ClaimStatus, Confidence, Tier
from reprocheck.repo import ir
from reprocheck.repo.readme import CUES as README

_SIGNS_OF_TRAINING = ("learning_rate", "epochs", "optimizer")
_MOST_OTHER_LINES = 5


def _trace(gap: Gap) -> tuple[tuple[ir.Site, str], ...]:
    steps = [*([gap.need] if gap.need and gap.need.at != gap.at else []), (gap.at, gap.seen)]
    steps += [(at, "the same here") for at in gap.others[:_MOST_OTHER_LINES]]
    return tuple((at, note) for at, note in steps if at)


def absent(gap: Gap, unowed: str = "we found no promise of it") -> Evidence:
    """Tier A is for what was promised, or what a documented command needs."""
    caveat = "it is declared as withheld" if gap.withheld else gap.caveat
    caveat = caveat or (None if gap.promises or gap.need else unowed)
    return Evidence(
        at=gap.at,
        trace=_trace(gap),
        confidence=Confidence.LOW if gap.doubt else Confidence.HIGH,
        at_most=Tier.C if caveat else Tier.A,
        caveat=gap.doubt or caveat,
        searched=gap.searched or None,
        nearest=gap.nearest,
        claims=(gap.withheld,) if gap.withheld else gap.promises,
        subject=gap.name,
    )


def absent_named(gap: Gap) -> Evidence:
    return replace(absent(gap, "no documented command needs it"), detail=gap.name)


def fault(gap: Gap) -> Evidence:
    confidence = Confidence.LOW if gap.doubt else Confidence.HIGH
    return Evidence(at=gap.at, trace=_trace(gap), detail=gap.name, confidence=confidence, caveat=gap.doubt)


def unproven(evidence: Evidence) -> Evidence:
    """A rule gives leads until enough of them were real in repositories that it was not built on."""
    seen = next(note for at, note in evidence.trace if at == evidence.at)
    caveat = f"{seen}; the rule is too new to set a tier"
    return replace(evidence, confidence=Confidence.LOW, caveat=caveat)


def absent_from_code(facts: Facts, key: str) -> list[tuple[Claim, Verdict]]:
    """The paper's components or experiments of which the code has no trace."""
    judged = ((claim, verdict) for claim, verdict in facts.ledger.verdicts(ClaimKind.METHOD) if claim.key == key)
    return [
        (claim, verdict) for claim, verdict in judged if verdict.status is ClaimStatus.UNSUPPORTED and not verdict.sites
    ]


def not_found(absent: Sequence[tuple[Claim, Verdict]], headline: str) -> Evidence:
    """One lead for them all, which says what was sought."""
    return Evidence(
        at=None,
        headline=headline,
        detail=", ".join(str(claim.values[0]) for claim, _ in absent),
        subject=headline,
        searched="; ".join(dict.fromkeys(verdict.note for _, verdict in absent)),
        claims=tuple(claim for claim, _ in absent),
        confidence=Confidence.LOW,
        caveat="the code may have it under another name; the rule is too new to set a tier",
    )


def lacking(facts: Facts, thing: str) -> Gap | None:
    """The gap, if a promise of a thing is not met, or nothing is promised and the repository does not have it."""
    statements = [claim for claim, _ in facts.ledger.verdicts(ClaimKind.AVAILABILITY) if claim.key == thing]
    owed = {claim: facts.inventory.holding(thing, claim) for claim in statements if _is_owed(claim)}
    unmet = [claim for claim, held in owed.items() if not (held.is_there if _is_open(claim) else held.may_be_there)]
    holding = owed[unmet[0]] if unmet else facts.inventory.holding(thing)
    if not unmet and (owed or holding.may_be_there):
        return None
    promises = tuple({claim.quote.source: claim for claim in reversed(unmet)}.values())[::-1]
    withheld = next((claim for claim in statements if not claim.is_promise), None)
    # A paper that promises code is not excused by a README that withholds it.
    if withheld and withheld.quote.source == "readme" and any(claim.quote.source == "paper" for claim in promises):
        withheld = None
    places = (claim.quote.location for claim in ((withheld,) if withheld else promises))
    at = next((ir.Site.of(place) for place in places if place), None)
    readme = facts.inventory.project.readme
    return Gap(
        name=thing,
        at=at or (ir.Site(readme.path, 1, 1) if readme else None),
        seen="the README speaks of it here" if at else "the README does not say where it is",
        searched=holding.how,
        promises=promises,
        withheld=withheld,
        doubt=holding.doubt,
    )


def _is_owed(claim: Claim) -> bool:
    return claim.is_promise and is_about_repository(claim)


def _is_open(claim: Claim) -> bool:
    """Whether it says that the thing is still to come."""
    return claim.values == ("promised",)


def lacking_step(facts: Facts, step: str) -> Iterator[Evidence]:
    """Training or evaluation code, which is expected where it is promised or there is a learned model."""
    inventory = facts.inventory
    if inventory.holding("code").is_there and (gap := lacking(facts, step)):
        is_stated = any(claim.key in _SIGNS_OF_TRAINING and not claim.qualifier for claim in facts.claims)
        is_learned = (is_stated or inventory.sign_of_learning) and not inventory.project.says("trains_nothing")
        is_scored = step == "evaluation_code" and any(claim.table and claim.key for claim in _results(facts))
        if gap.promises or gap.withheld or is_learned or is_scored:
            # Code that is said to reproduce the results is promised to train and to score.
            whole = (
                c for c in facts.claims if c.key == "code" and c.is_promise and README.has("reproduces", c.quote.text)
            )
            yield absent(replace(gap, promises=gap.promises or tuple(whole)[:1]))


def _results(facts: Facts) -> Iterator[Claim]:
    return (claim for claim in facts.claims if claim.kind is ClaimKind.RESULT)


def unkept(facts: Facts, thing: str, at: ir.Site | None = None, seen: str = "") -> Iterator[Evidence]:
    """Something that any repository with code should have."""
    holding, readme = facts.inventory.holding(thing), facts.inventory.project.readme
    if facts.inventory.holding("code").is_there and not holding.is_there:
        if at is None and readme and not holding.doubt:
            at, seen = ir.Site(readme.path, 1, 1), "the README does not say"
        elif at is None:
            at, seen = ir.Site(facts.inventory.project.code_files[0], 1, 1), "the code begins here"
        confidence = Confidence.LOW if holding.doubt else Confidence.HIGH
        yield Evidence(
            at=at, trace=((at, seen),), confidence=confidence, caveat=holding.doubt, searched=holding.how, subject=thing
        )
