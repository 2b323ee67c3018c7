"""Judges a value that a paper states by those that the runs of its experiment use."""

from dataclasses import replace

from reprocheck.inventory.settings import Strength
from reprocheck.inventory.setups import Setup
from reprocheck.ledger.answers import Answer
from reprocheck.ledger.comparison import ValueComparison
from reprocheck.ledger.differences import contradiction, difference
from reprocheck.ledger.naming import mentions
from reprocheck.ledger.pairing import Pairer
from reprocheck.ledger.verdict import Verdict, not_checkable, shown, unsupported
from reprocheck.paper.claims import subjects
from reprocheck.paper.claims.readings import CUES, is_known
from reprocheck.records import Claim, ClaimStatus, Confidence, Qualifier
from reprocheck.records.run import Provenance


def judge_value(claim: Claim, pairer: Pairer) -> Verdict:
    """For a hyper-parameter, or a number of runs or folds."""
    if not pairer.inventory.project.code_files:
        return not_checkable("there is no code")
    if claim.qualifier is Qualifier.BASELINE:
        return not_checkable("the paper's value is for a baseline")
    comparison = ValueComparison(claim, pairer)
    pairing = comparison.pairing
    if pairing.unplaced and (comparison.rivals or pairing.subject.stage in ("ablation", "inference")):
        return _told_by_value(comparison) or not_checkable(pairing.doubt)
    if comparison.answers:
        return _weighed(comparison)
    if pairing.subject.labels and not pairing.setups:
        return not_checkable(pairing.how)
    return (unsupported if is_known(comparison.key) else not_checkable)("no run is seen to use such a setting")


def _weighed(comparison: ValueComparison) -> Verdict:
    pairing = comparison.pairing
    agreeing = [one for one in comparison.answers if one.status is not ClaimStatus.CONTRADICTED]
    differing = [one for one in comparison.answers if one.status is ClaimStatus.CONTRADICTED]
    required = [one for one in differing if one.setup not in pairing.optional]
    if not agreeing:
        return difference(comparison, required or differing)
    sure = [one for one in agreeing if one.values[0].strength <= Strength.BASE and one.setup not in pairing.optional]
    if pairing.unplaced and (not sure or _is_varied(comparison.claim)):
        return not_checkable(pairing.doubt)
    if _may_agree_by_chance(comparison, agreeing[0]):
        return not_checkable("the code has several values, and we cannot tell which the paper means")
    unexplained = [one for one in required if not comparison.is_explained(one)]
    if not sure and unexplained:
        return contradiction(unexplained).doubted(_has_it(agreeing[0]), is_lead=False)
    dissents = (_dissent(comparison, one, sure, unexplained) for one in unexplained)
    return next(filter(None, dissents), None) or _support((sure or agreeing)[0], unexplained)


def _told_by_value(comparison: ValueComparison) -> Verdict | None:
    """Runs whose only value is one that the paper gives to this experiment alone are taken to be for it."""
    claim, pairer, answers = comparison.claim, comparison.pairer, comparison.answers
    if comparison.pairing.subject.stage in comparison.pairing.unplaced or _is_varied(claim) or not answers:
        return None
    alike = (one for one in pairer.paper.claims if (one.key, one.values) == (claim.key, claim.values))
    agree = all(one.status is not ClaimStatus.CONTRADICTED for one in answers)
    is_only = answers[0].values[0].can_contradict and len(_sure_values(comparison, answers)) <= 1
    return _support(answers[0], []) if agree and is_only and all(pairer.of(one).unplaced for one in alike) else None


def _is_varied(claim: Claim) -> bool:
    return bool(claim.table and claim.qualifier)


def _may_agree_by_chance(comparison: ValueComparison, one: Answer) -> bool:
    """Whether it is one of several literals for a setting that many parts have, such as a temperature."""
    is_vague = CUES.is_all_of("loosely_stated", comparison.key) and not comparison.pairing.subject.labels
    are_several = len(_sure_values(comparison, comparison.answers)) > 1
    return is_vague and are_several and one.values[0].source is Provenance.CODE


def _sure_values(comparison: ValueComparison, answers: list[Answer]) -> set[float | str]:
    return {value.value for one in answers for value in comparison.values[one.setup] if value.can_contradict}


def _support(best: Answer, differing: list[Answer]) -> Verdict:
    others = shown(*(one.values[0].value for one in differing))
    note = f"{best.note}; other programs have {others}" if others else best.note
    return Verdict(best.status, note, (best.values[0].at,), in_code=best.in_code)


def _dissent(
    comparison: ValueComparison, one: Answer, agreeing: list[Answer], differing: list[Answer]
) -> Verdict | None:
    """The verdict against a claim for several experiments, where `one` run differs though others agree."""
    subject, datasets_of = comparison.pairing.subject, comparison.pairer.datasets_of
    models = (label for label in subject.variant if not subjects.CUES.is_all_of("parts", label))
    if any(mentions(comparison.classes_around(one.values[0]), label) for label in models):
        return contradiction([one]).doubted(_has_it(agreeing[0]), is_lead=True)
    peers = [other for other in agreeing if _are_alike(one.setup, other.setup)]
    datasets = datasets_of(one.setup).difference(*(datasets_of(other.setup) for other in agreeing))
    if not datasets_of(one.setup) and all(datasets_of(peer.setup) for peer in peers):
        # It is for data that the paper does not have.
        return None
    same = [one, *(other for other in differing if other is not one and other.in_code == one.in_code)]
    if not peers or not (datasets or (is_known(comparison.key) and _stand_beside(comparison, same, peers))):
        return None
    verdict = difference(comparison, same)
    if not verdict.is_reported:
        return None
    where = f"for {shown(*sorted(datasets))}" if datasets else "for one run"
    seen = f"{where} {one.note}, where {_has_it(peers[0])}"
    verdict = replace(verdict, note=verdict.note.replace(one.note, seen, 1))
    is_for_all = bool(subject.datasets) or subjects.CUES.has("for_all", comparison.claim.quote.text)
    if verdict.status is ClaimStatus.CONTRADICTED and not (datasets or is_for_all):
        return verdict.doubted("that run may not be one that the paper reports", is_lead=True)
    return replace(verdict, confidence=max(verdict.confidence, Confidence.MEDIUM, key=lambda level: level.rank))


def _has_it(one: Answer) -> str:
    return f"{one.values[0].at.location()} has the paper's value"


def _stand_beside(comparison: ValueComparison, differing: list[Answer], peers: list[Answer]) -> bool:
    """Whether runs are as much the authors' experiment as those that agree: no search, leftover or lone exception."""
    one = differing[0]
    is_listed = [each.setup.run.script in comparison.inventory.project.needed for each in (one, *peers)]
    are_copies = len({each.setup.run.script for each in differing}) > 1
    is_swept = any(_is_swept(one, peer) for peer in peers)
    # A command that follows one which agrees, in the same shell script, is a later phase of it.
    script = one.setup.launched_by
    is_later = script is not None and any(peer.setup.launched_by == script for peer in peers)
    return (one.is_chosen or are_copies) and not (is_swept or is_later) and (is_listed[0] or not any(is_listed))


def _is_swept(one: Answer, other: Answer) -> bool:
    """Whether two commands differ in this setting alone, as those of a search do."""
    ours, theirs = (
        {(setting.name, str(setting.value)) for setting in each.setup.run.settings} for each in (one, other)
    )
    return len({name for name, _ in ours ^ theirs}) <= 1 and one.values[0].source is Provenance.COMMAND


def _are_alike(one: Setup, other: Setup) -> bool:
    """Whether two are the same program, or copies of it, or one is a configuration that might be given to the other."""
    names = {setup.run.script.rpartition("/")[2] for setup in (one, other)}
    return len(names) == 1 or one.is_spare or other.is_spare
