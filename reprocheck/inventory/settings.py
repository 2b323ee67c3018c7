"""A value that a run gives to a hyper-parameter, and the names that it goes by."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import lru_cache

from reprocheck.cues import spaced
from reprocheck.paper.claims.readings import CUES, is_plausible
from reprocheck.records.run import Provenance, Quantity, Scalar
from reprocheck.repo import ir

# The names that stand for more than one key.
_ALSO = {"betas": ("beta1", "beta2"), "accumulation": ("accumulation", "multiplier")}


class Strength(IntEnum):
    """What a value can do for a claim. The strongest comes first."""

    # It reaches the optimiser, the loader or the loop.
    TRACED = auto()
    # The run reads it under the hyper-parameter's own name.
    NAMED = auto()
    # The traced value is computed from it. It supports a claim, and never contradicts one.
    BASE = auto()
    # It may be the hyper-parameter. It supports a claim where the run has nothing surer, and never contradicts one.
    POSSIBLE = auto()
    # It is named for the hyper-parameter, and another value is traced. It neither supports nor contradicts.
    DISPLACED = auto()


@dataclass(frozen=True)
class Hyperparameter:
    """`context` is text that may say which experiment it is for."""

    key: str
    value: float | str
    name: str
    at: ir.Site
    source: Provenance
    strength: Strength
    context: str = ""

    @property
    def can_contradict(self) -> bool:
        return self.strength <= Strength.NAMED

    def weakened(self) -> "Hyperparameter":
        return replace(self, strength=max(self.strength, Strength.POSSIBLE))


@lru_cache(maxsize=1 << 14)
def keys_of(name: str) -> tuple[tuple[str, bool], ...]:
    """The keys that a name may stand for, each with whether it surely does."""
    words = spaced(name).lower()
    exact = next((key for key in CUES.rows("in_code") if CUES.pattern("in_code", key).fullmatch(words)), None)
    if exact:
        return tuple((key, True) for key in _ALSO.get(exact, (exact,)))
    return (
        () if CUES.has("another_setting", words) else tuple((key, False) for key in CUES.labels("akin_in_code", words))
    )


def values_of(key: str, quantity: Quantity) -> list[float | str]:
    """What a quantity says of a key, as a paper would put it. A list of seeds says how many there are."""
    return list(_meant(key, quantity.name, quantity.value if isinstance(quantity.value, tuple) else (quantity.value,)))


def _meant(key: str, name: str, values: tuple[Scalar, ...]) -> Iterator[float | str]:
    if key == "optimizer":
        yield from filter(None, (optimiser_named(value) for value in values if isinstance(value, str)))
        return
    numbers = [number for value in values for number in numbers_in(value)]
    if key in _ALSO["betas"] and len(numbers) == 2:
        yield numbers[_ALSO["betas"].index(key)]
    elif key == "multiplier" and len(numbers) > 1:
        # A list of devices.
        yield float(len(numbers))
    elif key == "seeds" and len(numbers) > 1:
        yield float(len(numbers))
    elif key != "seeds" or not re.search(r"seed(?!s)", name, re.IGNORECASE) or CUES.is_all_of("in_code", spaced(name)):
        yield from (number for number in numbers if key == "multiplier" or is_plausible(key, number))


def numbers_in(value: Scalar) -> list[float]:
    """A list of numbers is often given as one string."""
    if isinstance(value, str):
        try:
            return [number for part in re.split(r"[,\s]+", value.strip("[]() ")) for number in numbers_in(float(part))]
        except ValueError:
            return []
    return (
        [float(value)] if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e30 else []
    )


@lru_cache(maxsize=1 << 14)
def optimiser_named(name: str) -> str | None:
    words = re.sub(r"(?i)(?<!momentum)optimi[sz]er", "", name.rpartition(".")[2]).replace("_", " ")
    return CUES.label("optimisers", words) or CUES.label("optimiser_calls", spaced(words))
