"""The paper's side of a run."""

from pydantic import Field

from reprocheck.records.evidence import Location, Record


class PairedRun(Record):
    """A run that performs an experiment."""

    path: str = Field(description="Its script, or a configuration that no documented command selects.")
    command: str | None = None
    documented_at: Location | None = None


class Experiment(Record):
    """What a paper gives one recipe for. With no dataset, variant or stage, it stands for all experiments."""

    datasets: tuple[str, ...] = ()
    variant: tuple[str, ...] = Field(default=(), description="The model, task or part, in the paper's words.")
    stage: str | None = Field(default=None, description="Such as pre-training, fine-tuning, ablation or baseline.")
    runs: tuple[PairedRun, ...] = Field(default=(), description="The first 10. With none, its claims get no verdict.")
    pairing: str = Field(description="Why these runs are its own, or why none is.")
    claims: tuple[str, ...] = Field(description="The ids of the claims that give its recipe.")

    @property
    def name(self) -> str:
        return ", ".join(filter(None, (*self.variant, *self.datasets, self.stage))) or "all experiments"
