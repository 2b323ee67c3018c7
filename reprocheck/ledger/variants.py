"""Checks that the code could perform the authors' own experiments: their models, ablations and metrics."""

import unicodedata
from collections.abc import Iterator

from reprocheck.cues import Cues, spaced
from reprocheck.inventory import Inventory
from reprocheck.inventory.lexicon import as_word
from reprocheck.ledger.components import sought, unused, why_absence_shows_nothing
from reprocheck.ledger.peers import Peers
from reprocheck.ledger.verdict import NOT_PARSED, Verdict, not_checkable, unsupported
from reprocheck.records import Claim

_CUES = Cues("paper/components")


def judge_variant(claim: Claim, peers: Peers, inventory: Inventory) -> Verdict:
    if reason := why_absence_shows_nothing(inventory):
        return not_checkable(reason)
    name = str(claim.values[0])
    if kind_of(claim) == "model":
        return _model(next(_CUES.labels("architectures", name)), inventory)
    if kind_of(claim) == "ablation":
        return _ablation(name, inventory)
    if not inventory.holding("evaluation_code").may_be_there:
        return not_checkable("we found no evaluation code")
    return sought(_CUES.words("metric_traces", _CUES.label("metrics", name)), inventory)


def kind_of(claim: Claim) -> str:
    name = str(claim.values[0])
    if _CUES.is_all_of("architectures", name):
        return "model"
    return "ablation" if _CUES.has("without", name) or _CUES.has("ablation_caption", name) else "metric"


def _model(architecture: str, inventory: Inventory) -> Verdict:
    hubs = _CUES.labels("hub_models", architecture)
    if any(inventory.lexicon.has_any(_CUES.words("hub_loaders", hub)) for hub in hubs):
        return not_checkable("the code may load any published model by its name")
    traces = _CUES.words("architecture_traces", architecture)
    gap = inventory.usage.unused(lambda words: any(as_word(trace).search(words) for trace in traces))
    if gap and not any(_is_live(trace, inventory) for trace in traces):
        return unused(gap)
    return sought(traces, inventory)


def _is_live(word: str, inventory: Inventory) -> bool:
    """A library may supply the model that the authors' own class was meant for."""
    code = (one for one in inventory.lexicon.mentions(word) if not one.is_comment and one.text != one.at.path)
    uses = (one.at for one in code if not one.text.lstrip().startswith(("class ", "def ", "import ", "from ")))
    return any(at.path not in inventory.project.codebase.modules or inventory.reach.may_run(at) for at in uses)


def _ablation(name: str, inventory: Inventory) -> Verdict:
    if not any(run.recipe.trains for run in inventory.reach.own) or inventory.project.code_of_kind("experiments"):
        return not_checkable(NOT_PARSED if not inventory.project.modules else "we did not follow a training run")
    if inventory.lexicon.has_any(_CUES.words("ablation_traces")):
        return not_checkable("the code speaks of variants, and we did not confirm that it has this one")
    if switch := next(_switches(name, inventory), None):
        return not_checkable(f"`{switch}` may or may not choose it")
    return unsupported("no option, setting or script of the training runs is named for a variant or turns a part off")


def _switches(name: str, inventory: Inventory) -> Iterator[str]:
    """The settings that could remove a part: by its name, by a weight of zero, or as a choice of any kind."""
    removed = _CUES.pattern("without").split(name)[1:]
    words = [word[:4].lower() for part in removed for word in spaced(_in_latin(part)).split()]
    for setting in (setting for run in inventory.reach.own for setting in run.settings):
        label = spaced(setting.name.rpartition(".")[2]).lower()
        is_choice = isinstance(setting.value, bool) or (
            isinstance(setting.value, str) and _CUES.has("chooses_variant", label)
        )
        is_named = any(own.startswith(word) for own in label.split() for word in words)
        is_weight = bool(removed) and _CUES.has("weighs_term", label)
        if is_named or is_weight or (is_choice and not _CUES.has("routine_setting", label)):
            yield setting.name


def _in_latin(text: str) -> str:
    """Code spells δ as `delta`."""
    return "".join(one if one.isascii() else f" {unicodedata.name(one, ' ').rpartition(' ')[2]} " for one in text)
