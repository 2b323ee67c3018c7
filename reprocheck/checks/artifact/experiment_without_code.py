from collections.abc import Iterator

from reprocheck.checks.artifact import absent_from_code, not_found
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.ledger.variants import kind_of
from reprocheck.records import Tier

_HEADLINES = {
    "model": "the authors report on a model that the code never names",
    "ablation": "the code has no switch for the paper's ablations",
    "metric": "the authors report a metric that the code never names",
}


@rule("artifact/experiment-without-code", Tier.C, needs_paper=True)
def experiment_without_code(facts: Facts) -> Iterator[Evidence]:
    """Nothing in the repository can perform one of the authors' own experiments.

    Why it matters: Those rows of the paper cannot be rerun. It is reported for a published backbone, encoder or
    target model that the authors ran their method with, for ablations that no setting chooses, and for a metric of
    their own results that nothing computes. Other people's baselines do not count, nor does a model that the code
    could load from a hub by its name.

    Example:
        paper        "We use ResNet-50 and ViT-B as the backbone."
        model.py     backbone = torchvision.models.resnet50()

    Instead: Release the code and settings of each experiment, or say which ones the repository covers.

    On new repositories: It has not been counted yet, and it gives only leads.

    To settle it: Point to the code for this experiment, or state that it is not released.
    """
    absent = absent_from_code(facts, "experiment")
    for kind, headline in _HEADLINES.items():
        if alike := [(claim, verdict) for claim, verdict in absent if kind_of(claim) == kind]:
            yield not_found(alike, headline)
