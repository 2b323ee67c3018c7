"""Checks that something in the code could choose each of the paper's ablations."""

import re
import unicodedata
from collections.abc import Sequence

from reprocheck.cues import Cues, spaced
from reprocheck.inventory import Inventory
from reprocheck.ledger.components import unused
from reprocheck.ledger.verdict import NOT_PARSED, Verdict, not_checkable, unsupported
from reprocheck.paper.claims.vocabulary import ABLATION, distinctive_words

_CUES = Cues("paper/components")
_STEM = 4


def judge_ablation(name: str, ablations: Sequence[str], inventory: Inventory) -> Verdict:
    """Code has names of its own, so a switch that fits none of the paper's `ablations` may be for any of them."""
    if inventory.project.code_of_kind("experiments"):
        return not_checkable(NOT_PARSED)
    if not any(run.recipe.trains or run.recipe.scores for run in inventory.reach.own):
        return not_checkable("we did not follow a run that trains or scores")
    if gap := inventory.usage.switched_off(lambda words: _is_named_for(name, words)):
        return unused(gap)
    options = inventory.options
    if options.has_variants:
        return not_checkable("the code speaks of variants, and we did not confirm that it has this one")
    chosen_by = {ablation: _option_for(ablation, inventory) for ablation in (name, *ablations)}
    if option := chosen_by[name]:
        return not_checkable(f"`{option}` may or may not choose it")
    spare = [switch for switch in options.switches if switch not in chosen_by.values()]
    if spare and 2 * len(spare) >= sum(option is None for option in chosen_by.values()):
        return not_checkable(f"`{spare[0]}` may or may not choose it")
    besides = f", unless `{'`, `'.join(spare)}` does" if spare else ""
    return unsupported(f"no option, setting, class or script is named for a variant or turns a part off{besides}")


def _is_named_for(ablation: str, words: str) -> bool:
    """Whether a name from the code has the words of the removed part, and no other that tells parts apart."""
    wanted = [word[:_STEM] for word in distinctive_words(_removed_in(ablation))] if ablation != ABLATION else []
    return bool(wanted) and wanted == [word[:_STEM] for word in distinctive_words(words.removeprefix("use "))]


def _removed_in(ablation: str) -> str:
    return _CUES.pattern("without").split(ablation)[-1]


def _option_for(ablation: str, inventory: Inventory) -> str | None:
    """One that shares a word or its initials with the part that is removed, or may weigh that loss term by zero."""
    if ablation == ABLATION:
        return None
    part = _removed_in(ablation)
    words = [word.lower() for word in spaced(_in_latin(part)).split() if not _CUES.is_all_of("plain_word", word)]
    # The subscript of a loss term follows its L: Lrec.
    is_term = _CUES.has("loss_term", part) or not part.isascii()
    stems = {form[:_STEM] for word in words for form in (word, word.removeprefix("l") if is_term else "") if form}
    for option in (*inventory.options.switches, *inventory.options.settings):
        own = spaced(option).lower().split()
        is_initials = any(len(word) > 1 and word in _initials(own) for word in words) or _initials(words) in own
        is_named = any(one == stem or (len(stem) > 2 and one.startswith(stem)) for one in own for stem in stems)
        if is_named or is_initials or (is_term and _CUES.has("weighs_term", " ".join(own))):
            return option
    return None


def _initials(words: Sequence[str]) -> str:
    return "".join(word[0] for word in words) if len(words) > 1 else " "


def _in_latin(text: str) -> str:
    """The text as code spells it: with δ as `delta`, and no italics."""
    plain = unicodedata.normalize("NFKC", text)
    return re.sub(r"[^\x00-\x7f]", lambda one: f" {unicodedata.name(one[0], ' ').rpartition(' ')[2]} ", plain)
