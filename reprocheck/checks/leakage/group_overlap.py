from collections.abc import Iterator

from reprocheck.checks.leakage import exposed_by, in_split_lists
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.leakage.facts import Exposure
from reprocheck.records import Tier


@rule("leakage/group-overlap", Tier.B)
def group_overlap(facts: Facts) -> Iterator[Evidence]:
    """Pieces or copies of one sample, or rows of one subject, can fall on both sides of the split.

    Why it matters: Neighbouring windows of one series, and a picture and its mirror image, are nearly the same row.
    Shuffled into a split, they put near copies of the test rows in the training set. So do two scans of one patient.
    Where the repository ships its split lists, the subjects that they share are counted. A subject that is only guessed
    from the prefix of a file's name gives a lead.

    Example:
        windows = [signal[start : start + 100] for start in range(len(signal) - 100)]
        train, test = train_test_split(windows)

    Instead: Split by subject or by time first, then cut windows or augment within each part.

    On new repositories: 0 of 1 findings were real and rightly tiered, which is too few to judge it by.

    To settle it: Report the scores under a split that keeps each subject or period on one side.
    """
    yield from exposed_by(facts, Exposure.SHARED_GROUP)
    yield from in_split_lists(facts.splits.shared_subjects)
