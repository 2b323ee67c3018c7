"""Asks of one run whether it has the value that a paper states."""

from dataclasses import dataclass
from math import prod

from reprocheck.inventory import Inventory
from reprocheck.inventory.settings import Hyperparameter, Strength
from reprocheck.inventory.setups import Setup
from reprocheck.ledger.recipes import is_same
from reprocheck.ledger.verdict import shown
from reprocheck.paper.claims.readings import CUES
from reprocheck.records import Claim, ClaimStatus
from reprocheck.records.run import Provenance

SOURCES = {
    Provenance.LIBRARY: "the library's default",
    Provenance.CODE: "the code",
    Provenance.DEFAULT: "the default",
    Provenance.CONFIG: "the configuration",
    Provenance.COMMAND: "the documented command",
}


@dataclass(frozen=True)
class Answer:
    """What one run says to a claim. `values` are those that it rests on, the best first."""

    setup: Setup
    status: ClaimStatus
    values: tuple[Hyperparameter, ...]
    remark: str | None = None

    @property
    def note(self) -> str:
        return self.remark or f"{SOURCES[self.values[0].source]} gives {self.in_code}"

    @property
    def is_chosen(self) -> bool:
        """Whether a command or a configuration gives its value."""
        return self.values[0].source in (Provenance.CONFIG, Provenance.COMMAND)

    @property
    def in_code(self) -> str:
        return shown(*(value.value for value in self.values[:6]))


def is_stated(claim: Claim, value: float | str) -> bool:
    return any(is_same(stated, value) for stated in claim.values)


def answer(claim: Claim, setup: Setup, values: list[Hyperparameter], inventory: Inventory) -> Answer | None:
    """None if it has no value that could speak for the claim or against it."""
    values = sorted((value for value in values if value.strength is not Strength.DISPLACED), key=rank)
    exact = [value for value in values if value.can_contradict]
    telling = [value for value in values if value.strength <= Strength.BASE] if exact else values
    if claim.key == "milestones":
        agreeing = telling if {value.value for value in telling} == {*claim.values} else []
    else:
        agreeing = [value for value in telling if is_stated(claim, value.value)][:1]
    if agreeing:
        return Answer(setup, ClaimStatus.SUPPORTED, tuple(agreeing))
    if not isinstance(claim.values[0], str) and (derived := _derived(claim, setup, telling, inventory)):
        return derived
    if claim.values == ("Adam",) and {value.value for value in exact} == {"AdamW"} and not _decays(setup):
        return Answer(setup, ClaimStatus.CLOSE, (exact[0],), "the code has AdamW, with no weight decay")
    winners = tuple(value for value in exact if value.source is exact[0].source)
    return Answer(setup, ClaimStatus.CONTRADICTED, winners) if winners else None


def _decays(setup: Setup) -> bool:
    """Whether a run may have weight decay, without which AdamW is Adam."""
    return any(value.value for value in setup.of("weight_decay")) or "weight_decay" in setup.read.unsettled


def rank(value: Hyperparameter) -> tuple[object, ...]:
    """A sort key that puts the best evidence first."""
    return max(value.strength, Strength.NAMED), -list(Provenance).index(value.source), value.strength, value.at.order()


def _derived(claim: Claim, setup: Setup, values: list[Hyperparameter], inventory: Inventory) -> Answer | None:
    """Agreement by conversion: with a keep probability, a batch over several processes, or a count that is one off."""
    stated = float(claim.values[0])
    for keep in setup.of("keep") if claim.key == "dropout" else ():
        if is_same(1 - stated, keep.value):
            return Answer(setup, ClaimStatus.SUPPORTED, (keep,), f"the code keeps a share of {shown(keep.value)}")
        if is_same(stated, keep.value):
            remark = f"{shown(stated)} is the share that the code keeps, not drops"
            return Answer(setup, ClaimStatus.CLOSE, (keep,), remark)
    for value in values:
        if claim.key == "batch_size" and (whole := _whole_batch(claim, setup, value, inventory)):
            return whole
        if claim.key in ("epochs", "steps") and stated > 20 and abs(float(value.value) - stated) == 1:
            return Answer(setup, ClaimStatus.CLOSE, (value,), f"the code counts to {shown(value.value)}")
    return None


def _whole_batch(claim: Claim, setup: Setup, size: Hyperparameter, inventory: Inventory) -> Answer | None:
    """Agreement, if the paper's batch is the run's times its processes and accumulated steps."""
    ratio = float(claim.values[0]) / float(size.value)
    if ratio <= 1 or ratio % 1 or (size.value == 1 and size.source is Provenance.CODE):
        return None
    remark = f"batches of {shown(size.value)}, over {shown(ratio)} processes or accumulated steps"
    steps = {1.0, *(float(value.value) for value in setup.of("accumulation"))}
    is_spread = bool(setup.run.launcher) or _is_distributed(setup, inventory)
    processes = {1.0, *(float(value.value) for value in setup.of("multiplier") if is_spread)}
    launched = prod(float(one.value) for one in setup.of("multiplier") if one.source is Provenance.COMMAND)
    if ratio in {step * count for step in steps for count in (*processes, launched if is_spread else 1)}:
        return Answer(setup, ClaimStatus.SUPPORTED, (size,), remark)
    if is_spread or CUES.has("distributes", claim.quote.text) or "accumulation" in setup.read.unsettled:
        return Answer(setup, ClaimStatus.CLOSE, (size,), f"{remark}, would give it")
    return None


def _is_distributed(setup: Setup, inventory: Inventory) -> bool:
    has_trainer = any(
        part.part in ("training", "arguments") and "Train" in part.name for part in setup.run.recipe.ingredients
    )
    return has_trainer or inventory.project.search.name(CUES.pattern("distributes")) is not None
