from collections.abc import Iterator

from reprocheck.checks.clinical import first_line, is_nhanes
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.clinical.analyses import Analysis
from reprocheck.clinical.syntax import CUES, callee_of
from reprocheck.records import Confidence, Tier


@rule("clinical/incomplete-design", Tier.B)
def incomplete_design(facts: Facts) -> Iterator[Evidence]:
    """NHANES is weighted, but its strata or clusters are left out.

    Why it matters: People in one cluster resemble each other, so errors that ignore the clusters are usually too small.
    An ordinary model that is given sampling weights has the same fault, unless it runs over replicate weights or has
    cluster-robust errors. Those must group by stratum and PSU together, because every stratum has the same PSU codes.
    Designs are read from R's survey and srvyr, and Python's svy, samplics and rpy2. Models are read from R, statsmodels
    and lifelines. It is only a lead where the script groups rows by PSU itself, as a hand-written variance does.

    Example:
        design <- svydesign(ids = ~1, weights = ~WTMEC2YR, data = nhanes)

    Instead: Give the design the PSU, the stratum and the weight together.

    To settle it: Report the intervals from a design that has the strata and the PSUs.
    """
    study = facts.inventory.study
    if not is_nhanes(facts):
        return
    lacks = {design.call: lack for design in study.frames.designs if (lack := _design_lack(design))}
    for call, lack in lacks.items():
        at = first_line(call.at)
        yield Evidence(at=at, trace=((at, f"this design has {lack}"),), cause=lack)
    first: dict[str, tuple[Analysis, str]] = {}
    for fit in study.estimates():
        if (lack := _fit_lack(fit)) and not any(study.has("replicate_weights", path) for path in fit.scripts):
            first.setdefault(fit.call.at.path, (fit, lack))
    for fit, lack in first.values():
        at = first_line(fit.call.at)
        is_by_hand = not study.frames.by_cluster.isdisjoint(fit.scripts)
        yield Evidence(
            at=at,
            trace=((at, f"`{callee_of(fit.call)}` takes the sampling weight, and {lack}"),),
            confidence=Confidence.LOW if is_by_hand else Confidence.MEDIUM,
            caveat="the script groups rows by PSU, and may work out its own errors" if is_by_hand else None,
            cause="ordinary",
        )


def _design_lack(design: Analysis) -> str | None:
    if "weight" not in design.parts:
        return None
    if _has_no_clusters(design):
        return "no clusters"
    return None if "strata" in design.parts or design.is_open else "no strata"


def _fit_lack(fit: Analysis) -> str | None:
    if not fit.sampling_weight:
        return None
    if _has_no_clusters(fit):
        return "knows no strata or clusters"
    return "clusters on the PSU code alone, which repeats in every stratum" if _is_of(fit, "psu") else None


def _has_no_clusters(use: Analysis) -> bool:
    """None at all, a constant, or one for each person."""
    clusters = use.parts.get("clusters")
    if clusters is None:
        return not use.is_open
    is_named_so = clusters.texts and all(CUES.has("no_cluster", name) for name in clusters.texts)
    return clusters.number in (0, 1) or _is_of(use, "person") or bool(is_named_so and not _is_of(use, "psu"))


def _is_of(use: Analysis, variable: str) -> bool:
    column = use.column("clusters")
    return column is not None and column.variables == {variable}
