"""Compares a paper's splits and techniques with the code."""

from reprocheck.cues import Cues, spaced
from reprocheck.inventory import Inventory
from reprocheck.ledger.components import judge_component
from reprocheck.ledger.hyperparameters import judge_value
from reprocheck.ledger.peers import Peers
from reprocheck.ledger.variants import judge_variant
from reprocheck.ledger.verdict import NOT_PARSED, Verdict, not_checkable, shown, unsupported
from reprocheck.records import Claim, ClaimStatus, Confidence

_CODE = Cues("inventory/code")
_CLINICAL = Cues("clinical")
_METHODS = Cues("methods")
_SHARES = ("test_share", "validation_share", "train_share")


def judge_split(claim: Claim, peers: Peers, inventory: Inventory) -> Verdict:
    match claim.key:
        case "folds":
            return judge_value(claim, peers, inventory)
        case "split_ratio":
            return _ratio(claim, peers, inventory)
        case "validation_set":
            return _validation_set(inventory)
    return not_checkable("only ratios, folds and the presence of a validation set are compared")


def _ratio(claim: Claim, peers: Peers, inventory: Inventory) -> Verdict:
    cuts = _cuts(str(claim.values[0]))
    if not cuts:
        return not_checkable("one of its parts is empty")
    shares = [share for share in inventory.hyperparameters.of(*_SHARES) if 0 < float(share.value) < 1]
    hits = [[share for share in shares if _is_among(float(share.value), cut)] for cut in cuts]
    if all(hits):
        used = list(dict.fromkeys(found[0] for found in hits))
        note = f"the code splits off {shown(*(share.value for share in used))}"
        return Verdict(ClaimStatus.SUPPORTED, note, tuple(share.at for share in used))
    exact = [share for share in shares if share.can_contradict]
    if not exact:
        return unsupported("we found no share of a split in the code")
    note = f"the code splits off {shown(*(share.value for share in exact[:4]))}"
    sites = tuple(dict.fromkeys(share.at for share in exact[:3]))
    stated = [cut for other in peers.alike(claim) for cut in _cuts(str(other.values[0]))]
    is_explained = any(_is_among(float(share.value), cut) for share in shares for cut in stated)
    # A share for validation alone is cut from the training data, whatever the ratio of training to test.
    is_inner = all(share.key == "validation_share" for share in exact) and len(cuts) == 1
    if is_explained or is_inner or inventory.project.code_of_kind("experiments"):
        return Verdict(ClaimStatus.UNSUPPORTED, f"{note}, which may belong to another split", sites)
    if doubt := inventory.hyperparameters.doubt(_SHARES, lambda v: not isinstance(v, str) and _is_among(v, cuts[0])):
        return Verdict(ClaimStatus.UNSUPPORTED, f"{note}, but {doubt}", sites)
    return Verdict(ClaimStatus.CONTRADICTED, note, sites)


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
    splits = len({share.at for share in inventory.hyperparameters.of("test_share", "train_share")})
    if not training.may_be_there or not test_set or splits > 1 or project.code_of_kind("experiments"):
        return unsupported("nothing in the code is named for validation")
    note = "the code has a training set and a test set, and nothing in it is named for validation"
    caveat = "the authors may have tuned with files or code that they did not release"
    return Verdict(ClaimStatus.CONTRADICTED, note, (test_set,), Confidence.MEDIUM, caveat)


def judge_method(claim: Claim, peers: Peers, inventory: Inventory) -> Verdict:
    if claim.key in ("component", "experiment"):
        return (judge_component if claim.key == "component" else judge_variant)(claim, peers, inventory)
    project, method = inventory.project, claim.key or ""
    if method == "adjusted_for":
        return _adjustment(claim, inventory)
    search = project.search.usage if _METHODS.is_all_of("only_in_calls", method) else project.search.name
    if at := search(_METHODS.pattern("in_code", method)):
        return Verdict(ClaimStatus.SUPPORTED, "the code names it", (at,))
    if project.code_of_kind("experiments") or not project.modules:
        return not_checkable(NOT_PARSED if project.code_files else "there is no code")
    rival = project.search.call(_METHODS.pattern("rivals", method)) if method in _METHODS.rows("rivals") else None
    configurations = (spaced(project.codebase.text(path)) for path in project.configurations)
    if rival is None or project.unread or any(map(_METHODS.pattern("in_code", method).search, configurations)):
        return unsupported("nothing in the Python or R code is named for it")
    return Verdict(ClaimStatus.CONTRADICTED, "nothing in the code is named for it, and this takes its place", (rival,))


def _adjustment(claim: Claim, inventory: Inventory) -> Verdict:
    study = inventory.study
    if not study.models:
        return not_checkable("we found no regression model in the Python or R code")
    held = set(_CLINICAL.labels("covariates", study.model_terms))
    if absent := [name for name in claim.values if name not in held]:
        return unsupported(f"no model is seen to hold {shown(*absent)}")
    at = study.models[-1].at
    return Verdict(ClaimStatus.SUPPORTED, "the models' code names each of them", (at._replace(end_line=at.line),))
