"""Rules about things that should be in the repository and are not."""

from collections.abc import Iterator
from dataclasses import replace

from reprocheck.checks.registry import Evidence, Facts
from reprocheck.inventory import Gap
from reprocheck.ledger.availability import is_about_repository
from reprocheck.records import Claim, ClaimKind, Confidence, Tier
from reprocheck.repo import ir
from reprocheck.repo.readme import CUES as README

_SIGNS_OF_TRAINING = ("learning_rate", "epochs", "optimizer")


def absent(gap: Gap) -> Evidence:
    """Tier A is for what was promised, or what a documented command needs."""
    is_owed = bool(gap.promises or gap.command) and not gap.withheld
    lowered = "we found no promise of it"
    steps = [(gap.command, "this documented command needs it"), (gap.at, gap.seen)]
    return Evidence(
        at=gap.at,
        trace=tuple((at, note) for at, note in steps if at),
        confidence=Confidence.LOW if gap.doubt else Confidence.HIGH,
        at_most=Tier.A if is_owed else Tier.C,
        caveat=gap.doubt or (None if is_owed else "it is declared as withheld" if gap.withheld else lowered),
        searched=gap.searched or None,
        nearest=gap.nearest,
        claims=(gap.withheld,) if gap.withheld else gap.promises,
        subject=gap.name,
    )


def absent_named(gap: Gap) -> Evidence:
    evidence = replace(absent(gap), detail=gap.name)
    is_unneeded = evidence.at_most is Tier.C and not gap.doubt
    return (
        replace(evidence, caveat="no README names it, and no documented command needs it") if is_unneeded else evidence
    )


def lacking(facts: Facts, thing: str) -> Gap | None:
    """The gap, if the repository has no code, data or weights, with what the paper and the README said of them."""
    statements = [claim for claim, _ in facts.ledger.verdicts(ClaimKind.AVAILABILITY) if claim.key == thing]
    holding = facts.inventory.holding(thing)
    if holding.is_there:
        return None
    owed = [claim for claim in statements if claim.is_promise and is_about_repository(claim)]
    promises = tuple({claim.quote.source: claim for claim in reversed(owed)}.values())[::-1]
    withheld = next((claim for claim in statements if not claim.is_promise), None)
    # A paper that promises code is not excused by a README that withholds it.
    if withheld and withheld.quote.source == "readme" and any(claim.quote.source == "paper" for claim in promises):
        withheld = None
    places = (claim.quote.location for claim in ((withheld,) if withheld else promises))
    at = next((ir.Site(place.path, place.line, place.end_line) for place in places if place), None)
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


def lacking_step(facts: Facts, step: str) -> Iterator[Evidence]:
    """Training or evaluation code, which is expected where it is promised or there is a learned model."""
    inventory = facts.inventory
    if inventory.holding("code").is_there and (gap := lacking(facts, step)):
        is_stated = any(claim.key in _SIGNS_OF_TRAINING and not claim.qualifier for claim in facts.claims)
        is_learned = (is_stated or inventory.sign_of_learning) and not inventory.project.says("trains_nothing")
        is_scored = step == "evaluation_code" and any(claim.table and claim.key for claim in _results(facts))
        if gap.promises or is_learned or is_scored:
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
