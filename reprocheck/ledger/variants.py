"""Checks that the code could perform the authors' own experiments. No verdict here is "supported"."""

import re
from enum import StrEnum

from reprocheck.cues import Cues
from reprocheck.inventory import Inventory
from reprocheck.inventory.lexicon import as_word, squashed
from reprocheck.ledger.ablations import judge_ablation
from reprocheck.ledger.components import nowhere, sought, unused, why_absence_shows_nothing
from reprocheck.ledger.peers import Peers
from reprocheck.ledger.verdict import Verdict, not_checkable, unsupported
from reprocheck.paper.claims.vocabulary import ABLATION, REIMPLEMENTED
from reprocheck.records import Claim

_CUES = Cues("paper/components")


class VariantKind(StrEnum):
    MODEL = "model"
    TASK = "task"
    ABLATION = "ablation"
    METRIC = "metric"
    BASELINE = "baseline"


def kind_of(claim: Claim) -> VariantKind:
    name = str(claim.values[0])
    if name == REIMPLEMENTED:
        return VariantKind.BASELINE
    if name == ABLATION or _CUES.has("without", name):
        return VariantKind.ABLATION
    if _CUES.has("architectures", name):
        return VariantKind.MODEL
    return VariantKind.TASK if _CUES.has("tasks", name) else VariantKind.METRIC


def judge_variant(claim: Claim, peers: Peers, inventory: Inventory) -> Verdict:
    if reason := why_absence_shows_nothing(inventory):
        return not_checkable(reason)
    name = str(claim.values[0])
    match kind_of(claim):
        case VariantKind.MODEL:
            return _model(name, inventory)
        case VariantKind.TASK:
            return sought(_CUES.words("task_traces", _CUES.label("tasks", name)), inventory)
        case VariantKind.ABLATION:
            alike = [str(other.values[0]) for other in peers.alike(claim) if kind_of(other) is VariantKind.ABLATION]
            return judge_ablation(name, alike, inventory)
        case VariantKind.BASELINE:
            return _baselines(claim, inventory)
        case VariantKind.METRIC if inventory.holding("evaluation_code").may_be_there:
            return sought(_CUES.words("metric_traces", _CUES.label("metrics", name)), inventory)
    return not_checkable("we found no evaluation code")


def uncoded_baselines(claim: Claim, inventory: Inventory) -> list[str]:
    """Those of which the code has no trace, not even half of a name such as "Reef-GNN"."""
    names = [str(name) for name in claim.values[1:]]
    return [name for name in names if not inventory.lexicon.has_any(_traces(name))]


def _traces(method: str) -> list[str]:
    halves = [half for half in re.split(r"-|(?<=[a-z]{4})(?=[A-Z\d])", method) if len(half) > 2]
    kin = (word for row in _CUES.labels("architectures", method) for word in _CUES.words("architecture_traces", row))
    spelled_out = (word for row in _CUES.labels("classics", method) for word in _CUES.words("classic_traces", row))
    return [method, *halves[:1], *kin, *spelled_out]


def _baselines(claim: Claim, inventory: Inventory) -> Verdict:
    """Where the code has most of them, the rest are more likely to be spelled otherwise: `KCent` for `k_center`."""
    absent = uncoded_baselines(claim, inventory)
    if 2 * len(absent) < len(claim.values[1:]):
        return not_checkable("the code has words for most of them, and we did not confirm that a run uses them")
    if _is_any_from_hub(absent, inventory):
        return not_checkable("the code may load any published model by its name")
    return unsupported(nowhere(absent))


def _is_any_from_hub(names: list[str], inventory: Inventory) -> bool:
    hubs = {
        hub for name in names for row in _CUES.labels("architectures", name) for hub in _CUES.labels("hub_models", row)
    }
    loaders = (loader for hub in sorted(hubs) for loader in _CUES.words("hub_loaders", hub))
    # The authors' own `create_model` is not the library's.
    own = {squashed(one.name).decode() for one in inventory.usage.defined(bool)}
    return inventory.lexicon.has_any(loader for loader in loaders if loader not in own)


def _model(name: str, inventory: Inventory) -> Verdict:
    if _is_any_from_hub([name], inventory):
        return not_checkable("the code may load any published model by its name")
    traces = _CUES.words("architecture_traces", _CUES.label("architectures", name))
    gap = inventory.usage.unused(lambda words: any(as_word(trace).search(words) for trace in traces))
    # A library may supply the model that the authors' own class was meant for.
    if gap and not any(_is_live(trace, inventory) for trace in traces):
        return unused(gap)
    return sought(traces, inventory)


def _is_live(word: str, inventory: Inventory) -> bool:
    code = (one for one in inventory.lexicon.mentions(word) if not one.is_comment and one.text != one.at.path)
    uses = (one.at for one in code if not one.text.lstrip().startswith(("class ", "def ", "import ", "from ")))
    return any(at.path not in inventory.project.codebase.modules or inventory.reach.may_run(at) for at in uses)
