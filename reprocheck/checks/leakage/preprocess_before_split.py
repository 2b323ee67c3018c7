from collections.abc import Iterator

from reprocheck.checks.leakage import exposed_by
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.leakage.facts import Exposure
from reprocheck.records import Tier


@rule("leakage/preprocess-before-split", Tier.B)
def preprocess_before_split(facts: Facts) -> Iterator[Evidence]:
    """A transformation is estimated from all rows, the test rows included.

    Why it matters: The test rows shape the scaling, imputation or projection. The effect is usually small, but it can
    be large for time series and small samples.

    Example:
        x = StandardScaler().fit_transform(x)
        x_train, x_test, y_train, y_test = train_test_split(x, y)

    Instead: Estimate the transformation on the training rows, then apply it to the others.

    On new repositories: 22 of 41 findings were real and rightly tiered.

    To settle it: Show that the scores hold when the transformation is estimated on the training rows only.
    """
    return exposed_by(facts, Exposure.PREPROCESSING)
