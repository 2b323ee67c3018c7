"""Compares the standard techniques and published networks that a paper names with those that its runs use."""

import re
from collections.abc import Iterator

from reprocheck.cues import spaced
from reprocheck.inventory.setups import Setup
from reprocheck.inventory.techniques import Use
from reprocheck.ledger.naming import parts_of
from reprocheck.ledger.pairing import Pairer, has_recipe
from reprocheck.ledger.verdict import NOT_PARSED, Verdict, not_checkable, shown, unsupported
from reprocheck.paper.claims.vocabulary import TECHNIQUES, family_of
from reprocheck.records import Claim, ClaimStatus
from reprocheck.records.run import Provenance
from reprocheck.repo import ir


def judge_technique(claim: Claim, pairer: Pairer) -> Verdict:
    pairing = pairer.of(claim)
    if not pairer.inventory.project.code_files:
        return not_checkable("there is no code")
    if pairing.subject.stage in pairing.unplaced:
        return not_checkable(pairing.doubt)
    # The data may be prepared, and the model scored, by programs that do not train.
    setups = sorted(pairing.setups, key=lambda setup: (setup.is_aside, not has_recipe(setup)))
    judge = {"backbone": _backbone, "defaults": _defaults}.get(claim.key or "", _technique)
    verdict = judge(claim, setups, pairer)
    if verdict.status is not ClaimStatus.CONTRADICTED:
        return verdict
    if pairer.inventory.project.code_of_kind("experiments"):
        return verdict.doubted(NOT_PARSED, is_lead=False)
    return verdict.doubted(pairing.doubt, is_lead=True) if pairing.unplaced else verdict


def _technique(claim: Claim, setups: list[Setup], pairer: Pairer) -> Verdict:
    technique, techniques, project = claim.key or "", pairer.inventory.techniques, pairer.inventory.project
    if verdict := _by_family(technique, setups, pairer):
        return verdict
    if uses := [use for setup in setups if (use := techniques.used_by(setup, technique))]:
        return _left_out_of_one(technique, setups, uses[0].at, pairer) or _supported(uses[0])
    if off := next(filter(None, (techniques.switched_off(setup, technique) for setup in setups)), None):
        return _unused(f"every run has {off.name}", off, "a command that is not recorded may turn it on")
    calls = techniques.calls(technique)
    if live := next((call for call in calls if call.is_sure), None):
        return _supported(live) if not pairer.of(claim).subject.labels or not setups else _named(live.at)
    if calls and project.is_own(calls[0].at.path) and not techniques.is_chosen_by_name(technique):
        return _unused(f"{calls[0].name} is only in code that nothing runs", calls[0], "we may have missed a call")
    if trace := techniques.trace_of(technique):
        return _left_out_of_one(technique, setups, trace, pairer) or _named(trace)
    if project.code_of_kind("experiments") or not project.modules:
        return not_checkable(NOT_PARSED)
    if project.unread:
        return unsupported("nothing in the code that we read is named for it")
    if rival := techniques.rival(technique):
        note = f"nothing in the code is named for it, and {rival.name} takes its place"
        return Verdict(ClaimStatus.CONTRADICTED, note, (rival.at,), in_code=rival.name)
    return _absent(technique, setups)


def _by_family(technique: str, setups: list[Setup], pairer: Pairer) -> Verdict | None:
    """A difference, if every run that has a schedule, a loss or an average surely has another than the paper's."""
    family, techniques = family_of(technique), pairer.inventory.techniques
    if family not in ("schedule", "loss", "averaging"):
        return None
    parts = [
        use
        for setup in setups
        if family == "averaging" or not setup.is_aside
        for use in techniques.parts(setup, technique)
    ]
    others = [techniques.named(use.name, family) for use in parts]
    if not parts or technique in others or not all(use.is_sure for use in parts):
        return None
    is_told = any(other and pairer.paper.has(TECHNIQUES.pattern("in_papers", other)) for other in others)
    in_code = shown(*(use.name for use in parts[:4]))
    verdict = Verdict(ClaimStatus.CONTRADICTED, f"the runs use {in_code}", (parts[0].at,), in_code=in_code)
    if family == "averaging":
        return verdict.doubted("another score may be the one that is reported", is_lead=not is_told)
    if (
        is_told
        or not all(others)
        or any(setup.run.recipe.trains and not techniques.parts(setup, technique) for setup in setups)
    ):
        return None
    if (
        technique in TECHNIQUES.rows("hinted")
        and family == "schedule"
        and techniques.trace_of(technique)
        and not techniques.calls(technique)
    ):
        return verdict.doubted("the code may also do it by hand", is_lead=False)
    return verdict


def _left_out_of_one(technique: str, setups: list[Setup], done: ir.Site, pairer: Pairer) -> Verdict | None:
    """A lead, if programs that train each prepare their own data, and one beside them has no word for the step."""
    training = [setup for setup in setups if setup.run.recipe.trains]
    if not TECHNIQUES.is_all_of("for_each_program", technique) or done.path not in {s.run.script for s in training}:
        return None
    for setup in training:
        is_beside = setup.run.script.rpartition("/")[0] == done.path.rpartition("/")[0]
        if is_beside and setup.run.recipe.trains and not pairer.inventory.techniques.is_named_in(setup, technique):
            note, at = f"{setup.run.script} trains without it", ir.Site.start_of(setup.run.recipe.trains)
            verdict = Verdict(ClaimStatus.CONTRADICTED, note, (at,), in_code="missing from one run")
            return verdict.doubted(f"its data may be prepared elsewhere, as in {done.path}", is_lead=True)
    return None


def _absent(technique: str, setups: list[Setup]) -> Verdict:
    note = "nothing in the Python or R code is named for it"
    training = [setup.run for setup in setups if setup.run.recipe.trains and not setup.is_aside]
    is_followed = not any("library" in gap.reason for run in training for gap in run.unknowns)
    at = training[0].recipe.trains if training else None
    if not at or not is_followed or family_of(technique) in ("loss", "averaging", "scaling"):
        return unsupported(note)
    verdict = Verdict(
        ClaimStatus.CONTRADICTED, f"training is here, and {note}", (ir.Site.start_of(at),), in_code="not found"
    )
    return verdict.doubted("it may be done under another name, or outside the repository", is_lead=True)


def _supported(use: Use) -> Verdict:
    return Verdict(ClaimStatus.SUPPORTED, f"a run uses {use.name}", (use.at,), in_code=use.name)


def _named(at: ir.Site) -> Verdict:
    return Verdict(
        ClaimStatus.NOT_CHECKABLE, "the code has a name for it, but no run of its own is seen to use it", (at,)
    )


def _unused(note: str, use: Use, doubt: str) -> Verdict:
    verdict = Verdict(ClaimStatus.CONTRADICTED, note, (use.at,), in_code="not used", is_unused=True)
    return verdict.doubted(doubt, is_lead=True)


def _backbone(claim: Claim, setups: list[Setup], pairer: Pairer) -> Verdict:
    stated = _network(str(claim.values[0]))
    built = [(network, use) for setup in setups for use in _models(setup) if (network := _network(use.name))]
    if use := next((use for network, use in built if network == stated and use.is_sure), None):
        return _supported(use)
    others = [(network, use) for network, use in built if stated and network[0] == stated[0]]
    if not others or any(network == stated for network, _ in others):
        return not_checkable("no run is seen to build a network of that family" if not others else "a run may build it")
    in_code = shown(*(use.name for _, use in others[:4]))
    verdict = Verdict(ClaimStatus.CONTRADICTED, f"the runs build {in_code}", (others[0][1].at,), in_code=in_code)
    if any(pairer.paper.has(_in_any_spelling(family + size)) for (family, size), _ in others):
        return verdict.doubted("the paper has that network too", is_lead=False)
    is_sure = all(use.is_sure for _, use in others)
    return verdict if is_sure else verdict.doubted("we could not settle which network is built", is_lead=False)


def _in_any_spelling(name: str, *, is_whole: bool = False) -> re.Pattern[str]:
    """A name from code, with or without separators. Unless it `is_whole`, it may be part of a longer word."""
    letters = r"[\W_]?".join(re.findall(r"[^\W_]", name))
    return re.compile(rf"\b{letters}\b" if is_whole else letters, re.IGNORECASE)


def _models(setup: Setup) -> Iterator[Use]:
    run = setup.run
    yield from (
        Use(p.name, ir.Site.start_of(p.location), p.is_sure) for p in run.recipe.ingredients if p.part == "model"
    )
    for named in (*run.recipe.of("model"), *(setting for setting in run.settings if setting.is_read)):
        is_choice = not re.search(r"(?i)output|save|log|dir|token", named.name)
        if isinstance(named.value, str) and named.location and is_choice and named.source is not Provenance.CODE:
            yield Use(named.value, ir.Site.start_of(named.location))


def _network(name: str) -> tuple[str, str] | None:
    """Its family and size: `vit_b_16`, "ViT-B/16" and `vit-base-patch16` are all ("vit", "b")."""
    found = TECHNIQUES.pattern("backbone").search(
        re.sub(r"(?i)(?<=_)[tsblh](?=_)", lambda s: s[0].upper(), name).replace("_", "-")
    )
    if not found:
        return None
    family, size = re.split(
        r"(?i)[- ]?(?=\d{2}|[bv]\d|small|base|large|tiny|huge)|[- ](?=[TSBLH]\b)", found[0], maxsplit=1
    )
    return "".join(parts_of(family)), size.lower()[0] if size.split("/")[0].isalpha() else size.lower()


def _defaults(claim: Claim, setups: list[Setup], pairer: Pairer) -> Verdict:
    """The paper says that an estimator has its library's defaults. An argument that the paper names is no departure."""
    estimator = TECHNIQUES.pattern("estimators", str(claim.values[0]))
    models = [
        p
        for setup in setups
        for p in setup.run.recipe.ingredients
        if p.part == "model" and estimator.search(spaced(p.name))
    ]
    for model in models:
        given = (one for one in model.arguments if one.source is not Provenance.LIBRARY and one.value is not None)
        telling = (one for one in given if not TECHNIQUES.is_all_of("incidental", spaced(one.name)))
        if untold := [one for one in telling if not pairer.paper.has(_in_any_spelling(one.name, is_whole=True))]:
            in_code = ", ".join(f"{one.name}={one.value!r}" for one in untold)
            verdict = Verdict(
                ClaimStatus.CONTRADICTED,
                f"{model.name} is given {in_code}",
                (ir.Site.start_of(model.location),),
                in_code=in_code,
            )
            return verdict.doubted("some version of the library may have that default", is_lead=True)
    return not_checkable("no run is seen to give it an argument that the paper does not name")
