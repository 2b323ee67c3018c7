"""Finds the setting that a paper means by a name of its own, such as "the masking ratio" for `mask_ratio`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from reprocheck.cues import Cues, spaced
from reprocheck.inventory.settings import Hyperparameter, Strength, keys_of, numbers_in
from reprocheck.inventory.setups import Setup
from reprocheck.records.run import Provenance, Quantity
from reprocheck.repo import ir

_CUES = Cues("paper/settings")
_SHORTEST_ABBREVIATION = 3


def values_named(setup: Setup, key: str) -> list[Hyperparameter]:
    """The values of the settings whose names fit best. Only a name that fits in full can speak against a claim."""
    fits = [(fit, one) for one in _quantities(setup) if (fit := _fit(key, one.name.rpartition(".")[2]))]
    best = max((fit for fit, _ in fits), default=0)
    strength = Strength.NAMED if best >= 1 and not setup.is_aside else Strength.POSSIBLE
    return [
        Hyperparameter(key, number, one.name, ir.Site.start_of(one.location), one.source, strength, spaced(one.name))
        for fit, one in fits
        if fit == best and one.location and one.source and not isinstance(one.value, tuple)
        for number in numbers_in(one.value)
    ]


def _quantities(setup: Setup) -> Iterator[Quantity]:
    run = setup.run
    arguments = (argument for part in run.recipe.ingredients for argument in part.arguments)
    for quantity in (*(setting for setting in run.settings if setting.is_read is not False), *arguments):
        if not quantity.unknown and quantity.source is not Provenance.LIBRARY:
            yield quantity


@lru_cache(maxsize=1 << 14)
def _fit(key: str, name: str) -> float:
    """0 if the code's name has a word that the paper's lacks. At least 1 if it has most of the paper's words."""
    stated, written = key.split("_"), re.sub(r"(?<=[a-z]) (?=\d$)", "", spaced(name).lower()).split()
    if "".join(stated) == "".join(written):
        return 3
    symbols = [word for word in stated if _CUES.is_all_of("symbol", word)]
    kinds = [{_kind(word) for word in words} - {None} for words in (stated, written)]
    own = [word for word in written if not _kind(word) or word in symbols]
    telling = [word for word in stated if not _kind(word) and word not in symbols]
    covered = {word for word in (*telling, *symbols) if any(_abbreviates(short, word) for short in own)}
    is_foreign = any(not any(_abbreviates(short, word) for word in covered) for short in own)
    is_other_setting = any(is_exact for _, is_exact in keys_of(name))
    if not own or is_foreign or is_other_setting or (all(kinds) and kinds[0].isdisjoint(kinds[1])):
        return 0
    if covered <= {*symbols}:
        # A lone Latin letter may mean anything.
        return 1 if len(own[0]) > 2 else 0.5
    share = len(covered - {*symbols}) / len(telling)
    is_alike = kinds[0] == kinds[1] or len(own) > 1
    is_enough = share >= 0.5 or (len(written) > len(own) and kinds[0] == kinds[1])
    return 1 + share if is_enough and is_alike else share / 2


def _kind(word: str) -> str | None:
    return next((kind for kind in _CUES.rows("kinds") if _CUES.pattern("kinds", kind).fullmatch(word)), None)


def _abbreviates(short: str, word: str) -> bool:
    """`freqs` does "frequency", and `cts` does "contrastive"."""
    stem = short.removesuffix("s")
    if short == word or (len(stem) >= _SHORTEST_ABBREVIATION and word.startswith(stem) and word.isalpha()):
        return True
    has_only_consonants = len(short) >= _SHORTEST_ABBREVIATION and not re.search("[aeiou]", short)
    return has_only_consonants and re.match(".*".join(short), word) is not None
