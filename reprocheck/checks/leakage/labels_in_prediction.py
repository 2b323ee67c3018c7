from collections.abc import Iterator

from reprocheck.checks.leakage import exposed_by
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.leakage.facts import Exposure
from reprocheck.records import Tier


@rule("leakage/labels-in-prediction", Tier.S)
def labels_in_prediction(facts: Facts) -> Iterator[Evidence]:
    """The test targets shape a prediction that is then scored against them.

    Why it matters: The score then rests on something that is not known when the model is used. The targets may be an
    input of the network, a column that is left in the features, or links of the graph that messages pass along. Or a
    statistic of them may rescale the output, or set its cut-off. Teacher forcing, a loss that is computed inside
    `forward`, and the features of test nodes in a transductive graph are not reported.

    This rule gives only leads, which set no tier: 0 of 2 were real on unseen repositories, which is too few to judge
    it by.

    Example:
        output = model(dark)
        output = output * bright.mean() / output.mean()
        print(peak_signal_noise_ratio(bright, output))

    Instead: Finish each prediction before its target is read.

    To settle it: Report the scores of predictions that are made without the test targets.
    """
    return exposed_by(facts, Exposure.LABELS)
