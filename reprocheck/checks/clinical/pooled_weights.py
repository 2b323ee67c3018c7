from collections.abc import Iterator
from dataclasses import replace

from reprocheck.checks.clinical import first_line, is_nhanes
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.clinical.analyses import Analysis
from reprocheck.clinical.columns import UNTRACED
from reprocheck.clinical.pooling import PoolingFault, no_divisor, wrong_divisor, wrong_shares
from reprocheck.clinical.values import UNKNOWN_CYCLE, Column
from reprocheck.inventory.study import Study
from reprocheck.records import Confidence, Tier
from reprocheck.repo import ir


@rule("clinical/pooled-weights", Tier.B)
def pooled_weights(facts: Facts) -> Iterator[Evidence]:
    """NHANES cycles are pooled with the wrong weights.

    Why it matters: The first two cycles rest on different censuses and need their four-year weight, and the
    pre-pandemic file counts as 3.2 years. Getting either wrong moves the estimates. A wrong or missing divisor that
    is the same for everyone moves only totals, and is tier C. The cycles and the weight are followed through functions
    and saved files to each design or weighted model. Where they are lost, the cycles that the scripts name stand in.

    Example:
        cycles <- c("1999-2000", "2001-2002", "2003-2004")
        nhanes$w <- nhanes$WTMEC2YR / 3

    Instead: Scale each weight by its share of the pooled years, with the four-year weight for 1999 to 2002.

    To settle it: Say how the weights were combined across cycles, and report the estimates with the right shares.
    """
    study = facts.inventory.study
    if not is_nhanes(facts):
        return
    designs = [(use, use.sampling_weight or UNTRACED) for use in study.frames.designs if "weight" in use.parts]
    uses = designs + [(fit, fit.sampling_weight) for fit in study.estimates() if fit.sampling_weight]
    followed = {use.call for use, _ in uses if use.data.cycles}
    found: dict[str, Evidence] = {}
    for use, weight in uses:
        if use.data.cycles:
            evidence = _as_followed(study, use, weight)
        else:
            is_sure = not followed and use in study.frames.designs
            evidence = None if use.call in followed else _as_named(study, use, weight, is_sure=is_sure)
        if evidence:
            known = found.get(cause := str(evidence.cause))
            found[cause] = known if known and known.confidence is not Confidence.LOW else evidence
    yield from found.values()


def _as_followed(study: Study, use: Analysis, weight: Column) -> Evidence | None:
    cycles, pooled_at = use.data.cycles, use.data.pooled_at
    if pooled_at is None or len(cycles) < 2:
        return None
    fault = wrong_shares(cycles, weight, study.anywhere)
    if not fault and cycles.isdisjoint((UNKNOWN_CYCLE, "pre-pandemic")):
        fault = wrong_divisor({len(cycles), *use.data.spans}, weight)
        fault = fault or (None if study.anywhere("rescales_weight") else no_divisor(len(cycles), weight))
    # Estimates for one cycle at a time need the weight as it is.
    is_sure = bool(weight.scaled_at) or use.call not in study.frames.by_cycle
    return _evidence(use, weight, fault, (pooled_at, "cycles are pooled here"), is_sure=is_sure) if fault else None


def _as_named(study: Study, use: Analysis, weight: Column, *, is_sure: bool) -> Evidence | None:
    """A script that names no cycles reads what another one pooled."""
    own = study.cycles.get(use.call.at.path, {})
    scripts = [own] if len(own) > 1 else [cycles for cycles in study.cycles.values() if len(cycles) > 1]
    for cycles in scripts:
        fault = wrong_shares(frozenset(cycles), replace(weight, factor=None), study.anywhere)
        if fault and fault.cycle and not fault.is_doubtful:
            return _evidence(use, weight, fault, (cycles[fault.cycle], "this cycle is named here"), is_sure=is_sure)
    if fault := wrong_divisor({len(cycles) for cycles in scripts}, weight):
        named_at = min(max(scripts, key=len).values(), key=ir.Site.order)
        return _evidence(use, weight, fault, (named_at, "the cycles are named here"), is_sure=is_sure)
    return None


def _evidence(
    use: Analysis, weight: Column, fault: PoolingFault, origin: tuple[ir.Site, str], *, is_sure: bool
) -> Evidence:
    used_at, at = first_line(use.call.at), first_line(weight.scaled_at or use.call.at)
    steps = [(first_line(origin[0]), origin[1]), (at, fault.note), (used_at, "the weight is used here")]
    return Evidence(
        at=at,
        trace=tuple(steps[: 2 if at == used_at else 3]),
        confidence=Confidence.MEDIUM if is_sure and not fault.is_doubtful else Confidence.LOW,
        at_most=Tier.B if fault.cycle else Tier.C,
        caveat=None if fault.cycle else "a divisor that is the same for everyone changes only totals",
        subject=fault.cycle,
        cause=fault.note,
    )
