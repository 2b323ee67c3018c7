from collections.abc import Iterator

from reprocheck.checks.artifact import fault, unproven
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.inventory import faults
from reprocheck.records import Tier


@rule("artifact/ignored-setting", Tier.C)
def ignored_setting(facts: Facts) -> Iterator[Evidence]:
    """A training setting is never read, and another value is used.

    Why it matters: A reader takes the setting for what was used, and changing it changes nothing. The learning rate,
    weight decay, batch size, epochs and seed are checked.

    Example:
        parser.add_argument("--weight_decay", default=0.05)
        optimiser = SGD(net.parameters(), lr=args.lr)

    Instead: Pass the setting on, or remove it.

    On new repositories: 1 of 2 leads were real, which does not earn a tier, so it gives only leads.

    To settle it: Say which value gave the reported results.
    """
    return (unproven(fault(gap)) for gap in faults.ignored_settings(facts.inventory.reach))
