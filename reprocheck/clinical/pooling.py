"""Judges the weight of a frame that pools cycles, by NCHS's rules for combining them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from math import isclose

from reprocheck.clinical.values import SOME_WEIGHT, UNKNOWN_CYCLE, Column

_FIRST = frozenset(["1999", "2001"])
_PANDEMIC = "pre-pandemic"
_TWO_YEAR, _FOUR_YEAR = "two-year weight", "four-year weight"


@dataclass(frozen=True)
class PoolingFault:
    """`cycle` is the one at fault. With none, every row is off by the same factor, which changes only totals."""

    note: str
    cycle: str | None = None
    is_doubtful: bool = False


def wrong_shares(cycles: frozenset[str], weight: Column, mentions: Callable[[str], bool]) -> PoolingFault | None:
    """A weight that was not traced in full is at fault only if no code `mentions` what would put it right."""
    is_uniform = weight.factor is not None and SOME_WEIGHT not in weight.variables
    if cycles >= _FIRST and _FOUR_YEAR not in weight.variables:
        if is_uniform or not mentions("four_year_weight"):
            return PoolingFault("1999 to 2002 are pooled without their four-year weight", "1999")
    elif cycles - {UNKNOWN_CYCLE} > _FIRST and is_uniform and _TWO_YEAR in weight.variables:
        return PoolingFault("the four-year weight gets the same share as a two-year weight", "1999")
    if _PANDEMIC not in cycles or len(cycles - {UNKNOWN_CYCLE}) < 2:
        return None
    if "2017" in cycles:
        # The code may load both and keep one, in a way that was not followed.
        return PoolingFault("2017-2018 is pooled with the pre-pandemic file, which holds it", "2017", is_doubtful=True)
    if is_uniform or not (weight.is_uneven or mentions("pandemic_share")):
        return PoolingFault("the pre-pandemic file is pooled with other cycles, and not as 3.2 years", _PANDEMIC)
    return None


def wrong_divisor(counts: Collection[int], weight: Column) -> PoolingFault | None:
    """`counts` are the numbers of cycles that the analysis may rest on."""
    if weight.variables != {_TWO_YEAR} or not weight.factor or not weight.scaled_at or not counts:
        return None
    divisor = 1 / weight.factor
    # A large divisor changes the unit, as to thousands. 0.33 is a third.
    if not 1 < divisor < 20 or any(isclose(divisor, count, rel_tol=0.03) for count in counts):
        return None
    return PoolingFault(f"the weight is divided by {divisor:.3g}, and the data has {max(counts)} cycles")


def no_divisor(count: int, weight: Column) -> PoolingFault | None:
    if weight.variables == {_TWO_YEAR} and weight.factor == 1 and not weight.scaled_at:
        return PoolingFault(f"the two-year weight is not divided by the {count} cycles")
    return None
