from collections.abc import Iterator

from reprocheck.checks.artifact import fault, unproven
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.engine.trail import Stop
from reprocheck.inventory import faults
from reprocheck.records import Tier


@rule("artifact/bad-call", Tier.C)
def bad_call(facts: Facts) -> Iterator[Evidence]:
    """A run would make a call that does not fit its function.

    Why it matters: The program stops there, so this version of it cannot be what gave the results. Only the
    repository's own functions and networks are checked, and not those that a decorator or a hook may change.

    Example:
        net = Forecaster(width=32, depth=3)
        def __init__(self, width): ...

    Instead: Run the released code once, in a clean checkout.

    On new repositories: 17 of 18 were real. An argument that is given twice was not among them, and is a lead.

    To settle it: Correct the call, or release the version that was run.
    """
    for gap in faults.stops(facts.inventory.reach, Stop.BAD_CALL):
        yield unproven(fault(gap)) if gap.seen.endswith("` twice") else fault(gap)
