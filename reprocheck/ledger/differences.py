"""Weighs a difference between a stated value and the runs': is it a finding, a lead, or maybe innocent?"""

from dataclasses import replace
from functools import partial

from reprocheck.inventory.doubts import Doubt
from reprocheck.ledger.answers import Answer, is_stated
from reprocheck.ledger.comparison import ValueComparison
from reprocheck.ledger.recipes import is_same
from reprocheck.ledger.verdict import NOT_PARSED, Verdict
from reprocheck.paper.claims.readings import CUES, is_known
from reprocheck.records import ClaimStatus, Confidence, Qualifier
from reprocheck.records.run import Provenance

_SIZES = ("hidden_size", "embedding_size")


def contradiction(differing: list[Answer]) -> Verdict:
    """What the runs have, before any doubt."""
    first = differing[0]
    values = [value for one in differing if one.values[0].source is first.values[0].source for value in one.values]
    whole = replace(first, values=tuple({value.value: value for value in reversed(values)}.values())[::-1])
    sites = tuple(dict.fromkeys(value.at for value in values))[:3]
    is_one_value = len({one.in_code for one in differing}) == len(whole.values) == 1
    confidence = Confidence.HIGH if is_one_value else Confidence.MEDIUM
    return Verdict(ClaimStatus.CONTRADICTED, whole.note, sites, confidence, in_code=whole.in_code)


def difference(comparison: ValueComparison, differing: list[Answer]) -> Verdict:
    verdict = contradiction(differing)
    in_code = _excuse(comparison, differing) or _doubt_of_code(comparison, differing)
    if in_code and not in_code.is_slight:
        return verdict.doubted(in_code.reason, is_lead=False)
    if reasons := [*([in_code.reason] if in_code else []), *_lesser_doubts(comparison, differing)]:
        return verdict.doubted(reasons[0], is_lead=len(reasons) <= 1 + differing[0].is_chosen)
    caveat = _caveat(comparison, differing[0])
    return replace(verdict, confidence=Confidence.MEDIUM, caveat=caveat) if caveat else verdict


def _excuse(comparison: ValueComparison, differing: list[Answer]) -> Doubt | None:
    """An innocent reading of the paper."""
    claim, values = comparison.claim, [value.value for one in differing for value in one.values]
    if any(map(comparison.is_explained, differing)):
        return Doubt("the paper has that value too, so this one may be for another experiment")
    if claim.qualifier is Qualifier.AT_MOST and any(float(value) < float(claim.values[0]) for value in values):
        return Doubt("the paper's value is only a limit")
    if CUES.has("varies", claim.quote.text):
        return Doubt("the paper's value is for a variation of another experiment")
    if claim.values == ("SGD",) and not CUES.has("means_plain_sgd", claim.quote.text):
        return Doubt("the paper may mean any stochastic optimiser")
    if any(other.scope == claim.scope and not other.qualifier for other in comparison.rivals):
        return Doubt("the paper gives several values, and we cannot tell which is for this code")
    if not is_known(comparison.key) and any(_is_converse(float(claim.values[0]), float(value)) for value in values):
        return Doubt("the code may give the same setting the other way round")
    if claim.key == "seeds" and set(values) == {1}:
        return Doubt("a program that runs once may have been started several times")
    if claim.key == "warmup" and any((float(value) < 1) != (float(claim.values[0]) < 1) for value in values if value):
        return Doubt("one is a share of the training, and the other a count")
    return Doubt(NOT_PARSED) if comparison.inventory.project.code_of_kind("experiments") else None


def _is_converse(stated: float, value: float) -> bool:
    """As a ratio of 100 and one of 0.01 are, or a share that is dropped and the share that is kept."""
    return is_same(stated * value, 1) or is_same(stated + value, 1)


def _doubt_of_code(comparison: ValueComparison, differing: list[Answer]) -> Doubt | None:
    """An innocent reading of the code. A program with no command casts no doubt on one that has a command."""
    is_particular = _is_particular(comparison, differing[0]) or len(differing) < len(comparison.answers)
    training = (one for one in comparison.pairing.setups if one.run.recipe.trains and not one.is_aside)
    is_alone = is_particular or differing[0].is_chosen
    setups = list(dict.fromkeys((*(one.setup for one in differing), *(() if is_alone else training))))
    if differing[0].setup.run.command:
        setups = [setup for setup in setups if setup.run.command]
    own = {value.at for one in differing for value in comparison.values[one.setup]}
    elsewhere = {value.at for one in differing for value in one.setup.of(comparison.key)} - own
    is_meant = partial(is_stated, comparison.claim)
    return comparison.inventory.doubts.about(
        setups, [comparison.key], is_meant, is_chosen=is_particular, elsewhere=elsewhere
    )


def _lesser_doubts(comparison: ValueComparison, differing: list[Answer]) -> list[str]:
    key, pairing, first = comparison.key, comparison.pairing, differing[0]
    value, is_searched = first.values[0], comparison.claim.qualifier is Qualifier.SEARCHED
    is_other_data = not {*pairing.unplaced}.isdisjoint(pairing.subject.datasets)
    doubts = {
        pairing.doubt: bool(pairing.unplaced),
        "it is only a default": is_other_data and value.source is Provenance.DEFAULT and not first.setup.run.command,
        "the command is given as an example": first.setup.is_example and value.source is Provenance.COMMAND,
        "those runs may be of another stage": first.setup in pairing.optional,
        "the paper's values are those of a search, and it is none of them": is_searched,
        f"`{value.name}` may be another setting than the paper means": not is_known(key),
        "a model has many layers, and that may be another's size": key in _SIZES and not first.is_chosen,
        "the paper may count it in another way, or mean another part": CUES.is_all_of("loosely_stated", key),
    }
    return [reason for reason, holds in doubts.items() if holds]


def _caveat(comparison: ValueComparison, first: Answer) -> str | None:
    config = comparison.inventory.doubts.spare_config([comparison.key], partial(is_stated, comparison.claim))
    if config and not _is_particular(comparison, first):
        return f"{config} may give the paper's value, and no documented command selects it"
    if first.values[0].source is Provenance.DEFAULT:
        return "this is a default, which the authors may have overridden in a command that they did not record"
    return "no documented command selects this configuration" if first.setup.is_spare else None


def _is_particular(comparison: ValueComparison, one: Answer) -> bool:
    """Whether the value was written for the very dataset that it is compared for."""
    return one.is_chosen and bool(comparison.pairer.datasets_of(one.setup))
