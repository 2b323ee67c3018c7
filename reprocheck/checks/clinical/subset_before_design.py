from collections import defaultdict
from collections.abc import Iterator

from reprocheck.checks.clinical import first_line, is_nhanes
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.clinical.values import Drop
from reprocheck.records import Confidence, Tier
from reprocheck.repo import ir


@rule("clinical/subset-before-design", Tier.C)
def subset_before_design(facts: Facts) -> Iterator[Evidence]:
    """Rows are dropped before the survey design is declared.

    Why it matters: The estimates stay the same, but their errors can change if a cluster is left empty. That is
    unlikely for all adults, and likely for a rare disease. Dropping rows with no weight, or whole cycles, is harmless.
    A frame is followed through functions and saved files. It is only a lead where other rows of the same table are
    stacked on again.

    Example:
        adults <- filter(nhanes, RIDAGEYR >= 20)
        design <- svydesign(ids = ~SDMVPSU, strata = ~SDMVSTRA, weights = ~w, data = adults)

    Instead: Declare the design on everyone with a weight, and then subset the design.

    To settle it: Show that no cluster is emptied, or report the errors from a subset of the full design.
    """
    seen: dict[ir.Call, set[Drop]] = defaultdict(set)
    for design in facts.inventory.study.frames.designs if is_nhanes(facts) else ():
        seen[design.call] |= design.data.drops
    for call, possible in seen.items():
        sure = {drop for drop in possible if not drop.may_be_undone}
        if drops := sorted((first_line(drop.at) for drop in sure or possible), key=ir.Site.order):
            at = first_line(call.at)
            nearest = sorted(dict.fromkeys(drops), key=lambda site: site.path == at.path)[-3:]
            trace = (*((site, "rows are left out here") for site in nearest), (at, "and the design sees only the rest"))
            yield Evidence(
                at=at,
                trace=trace,
                confidence=Confidence.MEDIUM if sure else Confidence.LOW,
                caveat=None if sure else "other rows of the same table are stacked on, and may be the rest",
                cause=str(drops[0]),
            )
