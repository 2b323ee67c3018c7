from collections.abc import Iterator

from reprocheck.checks.artifact import absent_named
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.records import Tier


@rule("artifact/stub", Tier.A)
def stub(facts: Facts) -> Iterator[Evidence]:
    """A part of the method is a placeholder.

    Why it matters: The released code cannot be what produced the results. It is tier A when a README names the part or
    a documented run surely calls it, and tier C otherwise. Base methods, decorated functions and a `forward` that
    nothing calls are not counted.

    Example:
        def denoise(signal):
            # Placeholder until the filter is written.
            return np.random.rand(len(signal))

    Instead: Release the implementation, or say that this part is withheld.

    On new repositories: It gave no finding, so there were too few to count.

    To settle it: Point to the implementation that the results came from.
    """
    return map(absent_named, facts.inventory.stubs)
