from collections.abc import Iterator

from reprocheck.checks.leakage import exposed_by, in_split_lists
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.leakage.facts import Exposure
from reprocheck.records import Tier


@rule("leakage/train-on-test", Tier.S)
def train_on_test(facts: Facts) -> Iterator[Evidence]:
    """The model is trained on rows that it is tested on.

    Why it matters: The test score then measures memory as well as generalisation. A model that is built once and
    trained through all the folds of a cross-validation has the same fault. So have shipped split lists that share rows.
    Those are tier S only if a tenth of the test list is shared, and the authors' programs read both lists.
    The training rows may also come from a second random split of all rows, or be the only rows that are scored. A
    training score that is shown as one, or beside a test score, is no finding. An optimiser's step on test rows alone
    is a lead.

    Example:
        model = build_model()
        for train, test in KFold(5).split(x):
            model.fit(x[train], y[train])
            scores.append(model.evaluate(x[test], y[test]))

    Instead: Keep the test rows out of every training set, and build a new model in each fold.

    On new repositories: 2 of 14 findings were real and rightly tiered.

    To settle it: Report the scores of models that never trained on their test rows, or show that the rows do not
    overlap.
    """
    yield from exposed_by(facts, Exposure.TRAINING)
    yield from in_split_lists(facts.splits.shared_rows)
