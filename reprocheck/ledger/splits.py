"""Compares a paper's splits of its data with the code."""

from dataclasses import replace

from reprocheck.cues import Cues, spaced
from reprocheck.inventory import Inventory
from reprocheck.inventory.run_values import is_for_scoring
from reprocheck.inventory.settings import Hyperparameter
from reprocheck.inventory.setups import Setup
from reprocheck.ledger.pairing import Pairer, Pairing
from reprocheck.ledger.values import judge_value
from reprocheck.ledger.verdict import NOT_PARSED, Verdict, not_checkable, shown, unsupported
from reprocheck.records import Claim, ClaimStatus, Confidence
from reprocheck.repo import ir

_CODE = Cues("inventory/code")
_SHARES = ("test_share", "validation_share", "train_share")


def judge_split(claim: Claim, pairer: Pairer) -> Verdict:
    match claim.key:
        case "folds":
            return judge_value(claim, pairer)
        case "split_ratio":
            return _ratio(claim, pairer)
        case "validation_set":
            return _validation_set(pairer.inventory)
    return not_checkable("only ratios, folds and the presence of a validation set are compared")


def _ratio(claim: Claim, pairer: Pairer) -> Verdict:
    """Compares a ratio with the shares of the paired runs, and of the programs that may split the data for them."""
    cuts, pairing = _cuts(str(claim.values[0])), pairer.of(claim)
    if not cuts:
        return not_checkable("one of its parts is empty")
    preparing = (s for s in pairer.inventory.setups.of_runs if not s.run.recipe.trains and not pairer.datasets_of(s))
    setups = list(dict.fromkeys((*pairing.setups, *preparing)))
    setups.sort(key=lambda setup: (setup.is_aside, not setup.run.recipe.trains))
    shares = sorted(dict.fromkeys(share for setup in setups for share in _shares(setup)), key=lambda s: s.strength)
    others = {str(other.values[0]) for other in pairer.paper.rivals(claim)}
    if pairing.unplaced and others:
        return not_checkable(pairing.doubt)
    training = float(str(claim.values[0]).partition("/")[0]) / 100
    backwards = {share.at for share in shares if _is_reversed(share, training)}
    forwards = [share for share in shares if share.at not in backwards]
    hits = [[share for share in forwards if _is_among(float(share.value), cut)] for cut in cuts]
    if all(hits):
        used = list(dict.fromkeys(found[0] for found in hits))
        in_code = f"splits off {shown(*(share.value for share in used))}"
        verdict = Verdict(ClaimStatus.SUPPORTED, f"the code {in_code}", tuple(s.at for s in used), in_code=in_code)
        return _unsplit(pairing, used[0]) or verdict
    exact = [share for share in shares if share.can_contradict]
    is_by_hand = not exact
    if not (exact := exact or [share for share in shares if _CODE.has("cut_by_hand", share.name)]):
        return unsupported("we found no share of a split in the code")
    in_code = f"splits off {shown(*(share.value for share in exact[:4]))}"
    sites = tuple(dict.fromkeys(share.at for share in exact[:3]))
    verdict = Verdict(ClaimStatus.CONTRADICTED, f"the code {in_code}", sites, in_code=in_code)
    stated = [cut for ratio in (*others, str(claim.values[0])) for cut in _cuts(ratio)]
    is_explained = any(_is_among(float(share.value), cut) for share in forwards for cut in stated)
    # A share for validation alone is cut from the training data, whatever the ratio of training to test.
    is_inner = all(share.key == "validation_share" for share in exact) and len(cuts) == 1
    is_cut_once = len({share.value for share in shares}) == 1 and exact[0].key == "test_share"
    if len(cuts) > 1 and hits[0] and is_cut_once and not others:
        once = replace(verdict, note=f"{verdict.note}, and no run is seen to split off a validation set")
        return once.doubted("that may be done in a way that we did not follow", is_lead=True)
    if is_explained or is_inner:
        return verdict.doubted("that may belong to another split", is_lead=False)
    if pairer.inventory.project.code_of_kind("experiments"):
        return verdict.doubted(NOT_PARSED, is_lead=False)
    doubt = pairer.inventory.doubts.about(
        setups, _SHARES, lambda value: not isinstance(value, str) and _is_among(value, cuts[0]), is_chosen=False
    )
    if doubt:
        return verdict.doubted(doubt.reason, is_lead=doubt.is_slight)
    if is_by_hand:
        return verdict.doubted("that share may be of something else than the data", is_lead=not pairing.unplaced)
    return verdict.doubted(pairing.doubt, is_lead=True) if pairing.unplaced else verdict


def _is_reversed(share: Hyperparameter, training: float) -> bool:
    """Whether the code gives to testing the share that the paper gives to training."""
    return share.key == "test_share" and training > 0.5 and _is_among(float(share.value), {training})


def _shares(setup: Setup) -> list[Hyperparameter]:
    return [share for share in setup.of(*_SHARES) if 0 < float(share.value) < 1]


def _unsplit(pairing: Pairing, share: Hyperparameter) -> Verdict | None:
    """A lead, if programs that train each split their own data, and one beside them trains and scores with no split."""
    training = [setup for setup in pairing.setups if setup.run.recipe.trains and not setup.is_aside]
    folders = {setup.run.script.rpartition("/")[0] for setup in training if share.at.path == setup.run.script}
    for setup in (setup for setup in training if setup.run.script.rpartition("/")[0] in folders):
        recipe = setup.run.recipe
        parts = {part.part for part in recipe.ingredients}
        read = (file.path.rpartition("/")[2] for file in setup.run.files if file.action == "reads")
        is_given = any(is_for_scoring(spaced(name)) for name in read)
        is_cut = any(one.can_contradict or one.value in (share.value, 1 - float(share.value)) for one in _shares(setup))
        is_whole = not (is_cut or parts & {"split", "folds"} or is_given or recipe.scores)
        if recipe.trains and "metric" in parts and is_whole and all(gap.location for gap in setup.run.unknowns):
            note = f"{setup.run.script} trains and scores with no split"
            verdict = Verdict(
                ClaimStatus.CONTRADICTED, note, (ir.Site.start_of(recipe.trains),), in_code="no split in one run"
            )
            return verdict.doubted(f"{share.at.path} has the paper's", is_lead=True)
    return None


def _cuts(ratio: str) -> list[set[float]]:
    """For each cut that the ratio needs, the shares that code could give to make it."""
    parts = [float(part) / 100 for part in ratio.split("/")]
    if not all(parts):
        return []
    if len(parts) == 2:
        return [{*parts}]
    train, validation, test = parts
    inner = {validation / (train + validation), train / (train + validation), test / (validation + test)}
    return [{test, train, 1 - train, 1 - test}, {validation, *inner, validation / (validation + test)}]


def _is_among(share: float, cut: set[float]) -> bool:
    return any(abs(share - other) < 0.006 for other in cut)


def _validation_set(inventory: Inventory) -> Verdict:
    project = inventory.project
    named = _CODE.pattern("validation")
    if project.search.name(named) or any(named.search(spaced(path)) for path in project.files):
        return not_checkable("something is named for validation, but a name does not show what it holds")
    training, test_set = inventory.holding("training_code"), project.search.name(_CODE.pattern("test_set"))
    splits = {share.at for setup in inventory.setups.of_runs for share in setup.of("test_share", "train_share")}
    if not training.may_be_there or not test_set or len(splits) > 1 or project.code_of_kind("experiments"):
        return unsupported("nothing in the code is named for validation")
    note = "the code has a training set and a test set, and nothing in it is named for validation"
    caveat = "the authors may have tuned with files or code that they did not release"
    return Verdict(ClaimStatus.CONTRADICTED, note, (test_set,), Confidence.MEDIUM, caveat)
