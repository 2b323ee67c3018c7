from collections.abc import Iterator

from reprocheck.checks.artifact import fault
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.engine.trail import Stop
from reprocheck.inventory import faults
from reprocheck.records import Tier


@rule("artifact/broken-command", Tier.C)
def broken_command(facts: Facts) -> Iterator[Evidence]:
    """A command would be refused before it does any work.

    Why it matters: The reader must guess what was meant. Its parser lacks an option or a choice that the command gives,
    or requires one that it omits, or a file that it loads is not valid Python. A unique prefix, a launcher's option and
    a parser that other code may extend are not counted.

    Example:
        README.md    python train.py --rounds 5
        train.py     parser.add_argument("--epochs")

    Instead: Run each command of the README once, in a clean checkout.

    On new repositories: 16 of 17 findings were real and rightly tiered.

    To settle it: Correct the command or the code.
    """
    return map(fault, faults.stops(facts.inventory.reach, Stop.REFUSED_OPTION, Stop.SYNTAX_ERROR))
