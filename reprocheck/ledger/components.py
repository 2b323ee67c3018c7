"""Locates each named part of the method in the code.

An unsupported verdict with a site is of a part that no run uses, and one with none is of a part that is absent.
"""

import re
from collections.abc import Sequence

from reprocheck.cues import Cues
from reprocheck.inventory import Gap, Inventory
from reprocheck.inventory.lexicon import squashed
from reprocheck.ledger.peers import Peers
from reprocheck.ledger.verdict import Verdict, not_checkable, unsupported
from reprocheck.paper.claims.vocabulary import distinctive_words
from reprocheck.records import Claim, ClaimStatus

_CUES = Cues("paper/components")
_STEM = 5
_FEWEST_LOCATED = 2


def judge_component(claim: Claim, peers: Peers, inventory: Inventory) -> Verdict:
    if reason := why_absence_shows_nothing(inventory):
        return not_checkable(reason)
    part = _Part(claim.values)
    if gap := inventory.usage.unused(part.is_named):
        return unused(gap)
    if at := inventory.usage.reached(part.is_surely_named):
        note = "a run uses a definition of that name, whose workings were not compared with the paper"
        return Verdict(ClaimStatus.SUPPORTED, note, (at,))
    if operator := next((row for row in _CUES.labels("operators", part.name)), None):
        return sought(_CUES.words("operator_traces", operator), inventory)
    if inventory.usage.defined(part.is_named) or inventory.lexicon.has_any(part.traces):
        return not_checkable("the code has some of its words, and we did not confirm that they are this part")
    located = [other for other in peers.alike(claim) if inventory.usage.defined(_Part(other.values).is_named)]
    if len(located) < _FEWEST_LOCATED:
        return not_checkable("the code does not follow the paper's names, so it may have this part under another")
    return unsupported(f"{nowhere(part.traces)}, though the code has the paper's names for {len(located)} other parts")


def why_absence_shows_nothing(inventory: Inventory) -> str | None:
    if not inventory.holding("code").is_there:
        return "there is no code"
    return inventory.project.unopened


def unused(gap: Gap) -> Verdict:
    return Verdict(ClaimStatus.UNSUPPORTED, gap.seen, (gap.at,) if gap.at else ())


def sought(words: Sequence[str], inventory: Inventory) -> Verdict:
    """For something that cannot be written without one of these words."""
    if inventory.lexicon.has_any(words):
        return not_checkable("the code has words for it, and we did not confirm that a run uses it")
    return unsupported(nowhere(words))


def nowhere(words: Sequence[str]) -> str:
    listed = ", ".join(f"`{word}`" for word in words)
    return f"no code, comment, configuration or script's name has {'any of ' * (len(words) > 1)}{listed}"


class _Part:
    def __init__(self, names: Sequence[float | str]) -> None:
        self.name = str(names[0])
        self._abbreviations = [str(name) for name in names[1:]]
        self._words = distinctive_words(self.name)
        self._kind = _CUES.label("part", self.name.rpartition(" ")[2])

    @property
    def traces(self) -> list[str]:
        initials = "".join(word[0] for word in re.split("[ -]+", self.name.lower()) if word)
        abbreviations = self._abbreviations or [initials] * (len(initials) > 2)
        return [*abbreviations, *(word[:_STEM] for word in self._words)]

    def is_named(self, words: str) -> bool:
        """Whether a name from the code is its abbreviation, or has the beginning of each word that tells it apart."""
        if self._is_abbreviation(words):
            return True
        lowered = words.lower()
        if not all(re.search(rf"\b{word[:_STEM]}", lowered) for word in self._words):
            return False
        return len(self._words) > 1 or bool(self._kind and _CUES.pattern("part", self._kind).search(lowered))

    def is_surely_named(self, words: str) -> bool:
        """Whether it has nothing besides."""
        is_in_full = distinctive_words(words) == self._words and self.is_named(words)
        return self._is_abbreviation(words) or is_in_full or squashed(words) == squashed(self.name)

    def _is_abbreviation(self, words: str) -> bool:
        bare = squashed(words), squashed(_CUES.pattern("part").sub("", words))
        return any(len(short) > 2 and squashed(short) in bare for short in self._abbreviations)
