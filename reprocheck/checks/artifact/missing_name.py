from collections.abc import Iterator

from reprocheck.checks.artifact import fault, unproven
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.engine.trail import Stop
from reprocheck.inventory import faults
from reprocheck.records import Tier


@rule("artifact/missing-name", Tier.C)
def missing_name(facts: Facts) -> Iterator[Evidence]:
    """A run would use a name that nothing defines.

    Why it matters: The program stops there, so this version of it cannot be what gave the results. The name may be a
    variable, a function or an option. A line that the run may not reach is not counted, and nor is a notebook.

    Example:
        args = parser.parse_args()      declares --rate
        optimiser = SGD(net.parameters(), lr=args.lr)

    Instead: Run the released code once, in a clean checkout.

    On new repositories: 9 of 12 leads were real, which does not earn a tier, so it gives only leads.

    To settle it: Define the name, or release the version that was run.
    """
    return (unproven(fault(gap)) for gap in faults.stops(facts.inventory.reach, Stop.ABSENT_NAME))
