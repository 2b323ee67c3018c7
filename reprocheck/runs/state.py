"""What recording a run adds to the state of an interpretation."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from reprocheck.engine.scenario import Scenario
from reprocheck.engine.state import Guard, OutOfStepsError
from reprocheck.engine.trail import Stop, Trail
from reprocheck.engine.values import UNKNOWN, Object, Value
from reprocheck.leakage.fields.tracer import FieldTracer
from reprocheck.leakage.heuristics import Heuristic
from reprocheck.leakage.observations import Observations
from reprocheck.libraries.models import Models
from reprocheck.repo import Codebase, ir
from reprocheck.runs.notes import Made, Notes

_STEPS_FOR_ONE_ASIDE = 5_000
_STEPS_FOR_A_RUN = 25_000
_OUT_OF_STEPS = "the steps for following networks and hooks were spent here, so some layers or losses may be missing"


@dataclass
class Allowance:
    """The steps that are left for all asides in a repository."""

    steps: int = 200_000


class Recording(FieldTracer):
    def __init__(
        self,
        codebase: Codebase,
        models: Models,
        scenario: Scenario,
        steps: int,
        without: frozenset[Heuristic],
        allowance: Allowance,
    ) -> None:
        super().__init__(codebase, models, scenario, steps, without)
        self.notes = Notes()
        self.is_aside = False
        # For each layer that the leakage analysis leaves unbuilt, the same layer in full.
        self.built: dict[Object, Value] = {}
        # What was done aside already, with what came of it.
        self.followed: dict[object, Value] = {}
        # The library's objects that were given keywords which are not known.
        self.incomplete: set[Object] = set()
        # The open branches that some iteration of a loop takes, so that what is made in them is no mere alternative.
        self.taken_in_time: set[object] = set()
        # The targets that have been assigned to.
        self.executed: set[ir.Site] = set()
        self._allowance = allowance
        self._steps_aside = _STEPS_FOR_A_RUN

    @property
    def callers(self) -> tuple[ir.Node, ...]:
        return tuple(frame.call.node for frame in self.frames if frame.call)

    def note(self, part: str, name: str, at: ir.Site, key: object = None) -> Made:
        """The part that is made at a place. `key` tells apart several that are."""
        if (part, name, at, key) not in self.notes.made:
            branch = tuple(token for token in self.heap.branch if token not in self.taken_in_time)
            made = Made(part, name, at, self.is_sure, branch, self.heap.clock, in_hook=self.is_aside)
            self.notes.made[part, name, at, key] = made
        return self.notes.made[part, name, at, key]

    def aside(self, at: ir.Site, action: Callable[[], Value | None], share: int = 1) -> Value:
        """Follow code that the leakage analysis skips, and leave no trace of that but the notes.

        So the leakage findings are the same, whether or not runs are recorded. It gets `share` times the usual steps.
        """
        if self.is_aside:
            return action() or UNKNOWN
        steps = min(share * _STEPS_FOR_ONE_ASIDE, self._steps_aside, self._allowance.steps)
        kept = dict(vars(self))
        self.affordable, self.registered = 0, self.registered.copy()
        self.is_aside, self.steps_left, self.loops, self.guard = True, steps, (), Guard()
        self.seen, self.trail, self.frames, self.modules = Observations(), Trail(), [*self.frames], dict(self.modules)
        self.taken_scores, self.literals, self.stand_ins, self.reusable, self.served = [], {}, {}, {}, {}
        self.predictors, self.fruitless, self.costly_loops, self.settings = set(), set(), set(), {}
        self.loop_results = {}
        result = None
        with suppress(OutOfStepsError):
            result = self.heap.explore(action, is_open=False)[0]
        if self.steps_left < 0:
            self.notes.unknowns.setdefault(_OUT_OF_STEPS, at)
        spent, trail = steps - max(self.steps_left, 0), self.trail
        vars(self).update(kept)
        self._steps_aside -= spent
        self._allowance.steps -= spent
        for cap, place in trail.cuts:
            self.notes.unknowns.setdefault(cap.value, place)
        self.notes.reached |= trail.reached
        self.trail.failures |= {key: text for key, text in trail.failures.items() if key[0] is not Stop.RAISES}
        self.trail.path |= trail.path
        return result or UNKNOWN
