from collections.abc import Iterator
from dataclasses import replace

from reprocheck.checks.artifact import absent_from_code, not_found
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.ledger.variants import VariantKind, kind_of, uncoded_baselines
from reprocheck.records import Claim, Tier

_HEADLINES = {
    VariantKind.MODEL: "the authors report on a model that the code never names",
    VariantKind.TASK: "the authors report on a task that the code never names",
    VariantKind.ABLATION: "the code has no switch for the paper's ablations",
    VariantKind.METRIC: "the authors report a metric that the code never names",
    VariantKind.BASELINE: "the code lacks baselines that the authors say they implemented",
}


@rule("artifact/experiment-without-code", Tier.C, needs_paper=True)
def experiment_without_code(facts: Facts) -> Iterator[Evidence]:
    """Nothing in the repository can perform one of the authors' own experiments.

    Why it matters: Those rows of the paper cannot be rerun. It is reported for a published backbone, encoder or
    target model that the authors ran their method with, for ablations that no setting chooses, and for a task or
    metric of their own results that the code has no word for. A baseline counts only if the authors say that they
    implemented it. A model that a hub could supply by name does not count.

    Example:
        paper        "We use ResNet-50 and ViT-B as the backbone."
        model.py     backbone = torchvision.models.resnet50()

    Instead: Release the code and settings of each experiment, or say which ones the repository covers.

    On new repositories: 1 of 2 leads were real, which does not earn a tier, so it gives only leads.

    To settle it: Point to the code for this experiment, or state that it is not released.
    """
    absent = absent_from_code(facts, "experiment")
    kinds = {kind_of(claim) for claim, _ in absent}
    if absent:
        headline = _HEADLINES[kinds.pop()] if len(kinds) == 1 else "some of the authors' experiments have no code"
        names = (name for claim, _ in absent for name in _names(claim, facts))
        yield replace(not_found(absent, headline), detail=", ".join(dict.fromkeys(names)), subject="experiments")


def _names(claim: Claim, facts: Facts) -> list[str]:
    is_list = kind_of(claim) is VariantKind.BASELINE
    return uncoded_baselines(claim, facts.inventory) if is_list else [str(claim.values[0])]
