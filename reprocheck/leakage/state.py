"""What the leakage analysis adds to the state of an interpretation."""

from collections.abc import Hashable

from reprocheck.engine.scenario import Scenario
from reprocheck.engine.values import Kind, Object, Value
from reprocheck.leakage.extents import Extents
from reprocheck.leakage.heuristics import Heuristic
from reprocheck.leakage.marks import Monitor
from reprocheck.leakage.observations import Observations
from reprocheck.leakage.provenance import Origin, TracedLoop
from reprocheck.libraries.behaviour import Behaviours
from reprocheck.libraries.interpreter import LibraryInterpreter
from reprocheck.libraries.models import Models
from reprocheck.repo import Codebase, ir


class Tracker(LibraryInterpreter):
    """`without` are the heuristics that are switched off."""

    loop_type = TracedLoop
    loops: tuple[TracedLoop, ...]

    def __init__(
        self, codebase: Codebase, models: Models, scenario: Scenario, steps: int, without: frozenset[Heuristic]
    ) -> None:
        super().__init__(codebase, models, scenario, steps)
        self.without = without
        self.seen = Observations()
        self.extents = Extents()
        # Every prediction and score so far, in order.
        self.taken_scores: list[Origin] = []
        # The predictions and scores that were written to each path.
        self.files = self.heap.new(Kind.MAPPING, self.options.at)
        self.stand_ins: dict[ir.Class, Value] = {}
        # The methods of networks that were seen only to predict.
        self.predictors: set[ir.Function] = set()
        # What their other methods returned, and whether they trained, by what they were given.
        self.reusable: dict[Hashable, tuple[Value, bool]] = {}
        self.served: dict[Hashable, Value] = {}
        # Where a module's metrics go, while a trainer runs one of its hooks.
        self.logs: list[Object] = []
        # What each monitor that keeps every checkpoint ranks them by.
        self.rankings: dict[Monitor, tuple[Value, TracedLoop]] = {}
        self.training_steps = 0
        # How often a stream of random numbers has been started again.
        self.seedings = 0
        self.pending_loss: Value | None = None
        # The loops, with what they scored, whose second iteration showed no decision of their own.
        self.fruitless: set[Hashable] = set()

    @property
    def in_network(self) -> bool:
        """Whether a method of a network is running."""
        receiver = self.frame.closure and self.frame.closure.receiver
        return bool(receiver and any(map(self.is_network, receiver.objects)))

    def judged(self, at: ir.Site) -> None:
        """Predictions for held-out rows are set against their targets. This is for whoever extends the analysis."""

    def trained(self, at: ir.Site, loss: Value | None = None) -> None:
        """A model's weights change here. This is for whoever extends the analysis."""


behaviour: Behaviours[Tracker] = Behaviours()
