"""Facts about what a repository holds, lacks and sets. Each search is made when it is first asked for."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

from reprocheck.inventory import components, holdings, lists, modules, needs, outputs, promises, starts, stubs
from reprocheck.inventory.assets import Assets
from reprocheck.inventory.doubts import Doubts
from reprocheck.inventory.files import Files
from reprocheck.inventory.gap import Gap, Holding
from reprocheck.inventory.lexicon import Lexicon
from reprocheck.inventory.library_calls import LibraryCalls
from reprocheck.inventory.options import Options
from reprocheck.inventory.outside_code import OutsideCode
from reprocheck.inventory.project import Project
from reprocheck.inventory.reach import Reach
from reprocheck.inventory.setups import Setups
from reprocheck.inventory.steps import Steps
from reprocheck.inventory.study import Study
from reprocheck.inventory.techniques import Techniques
from reprocheck.inventory.usage import Usage
from reprocheck.libraries.models import Models
from reprocheck.records import RERUN, Claim
from reprocheck.records.run import Run, Start
from reprocheck.repo import Codebase, ir

__all__ = ["Gap", "Holding", "Inventory", "Project"]

_HOUSEKEEPING = {
    "code": holdings.code,
    "environment": holdings.environment,
    "licence": holdings.licence,
    "instructions": holdings.instructions,
}


class Inventory:
    """`rerun` holds the outputs of somebody's own run of the code."""

    def __init__(self, project: Project, models: Models, runs: Sequence[Run], rerun: Codebase | None = None) -> None:
        self.project = project
        self.models = models
        self.runs = runs
        self.setups = Setups(project, runs)
        self.study = Study(self.project, runs)
        self.lexicon = Lexicon(project)
        self._calls = LibraryCalls(project)
        self._outside = OutsideCode(project)
        self._rerun = rerun
        self._holdings: dict[tuple[str, str | None], Holding] = {}

    def holding(self, thing: str, claim: Claim | None = None) -> Holding:
        """Whether the repository has a thing. With a `claim`, the evidence must be of what that speaks of."""
        key = thing, claim.id if claim else None
        if key not in self._holdings:
            self._holdings[key] = self._look_for(thing, claim)
        return self._holdings[key]

    def _look_for(self, thing: str, claim: Claim | None) -> Holding:
        is_open = claim is not None and claim.values == ("promised",)
        match thing:
            case "training_code":
                return self._steps.training(is_open=is_open)
            case "evaluation_code":
                return self._steps.evaluation(is_open=is_open)
            case "weights" | "data":
                return self._assets.holding(thing, claim)
            case "code" if is_open and self.holding("code").is_there:
                steps = (self.holding(step) for step in ("training_code", "evaluation_code"))
                unproven = Holding.likely("no run trains or scores a model", "there is code, which may be only a part")
                return next((step for step in steps if step.is_there), unproven)
        return _HOUSEKEEPING[thing](self.project)

    @cached_property
    def reach(self) -> Reach:
        return Reach(self.project, self.runs, lambda: self._calls.each(self.models.trains))

    @cached_property
    def doubts(self) -> Doubts:
        return Doubts(self.project, self.setups)

    @cached_property
    def techniques(self) -> Techniques:
        return Techniques(self.reach)

    @cached_property
    def usage(self) -> Usage:
        return Usage(self.reach, self.lexicon)

    @cached_property
    def options(self) -> Options:
        return Options(self.reach, self.lexicon)

    @cached_property
    def _steps(self) -> Steps:
        return Steps(self.reach, self._calls, self.models)

    @cached_property
    def _assets(self) -> Assets:
        return Assets(self.reach)

    @cached_property
    def files(self) -> Files:
        return Files(self.reach, self._outside)

    @cached_property
    def readme_claims(self) -> list[Claim]:
        named = (file.claim for file in self.files.named if file.claim)
        return [*promises.readme_claims(self.project), *named, *(gap.promises[0] for gap in self.held_back)]

    @cached_property
    def held_back(self) -> list[Gap]:
        return list(components.held_back(self.project))

    @cached_property
    def absent_modules(self) -> list[Gap]:
        return list(modules.absent_modules(self.reach, self._outside))

    @cached_property
    def absent_lists(self) -> list[Gap]:
        return lists.absent_lists(self.reach)

    @cached_property
    def stubs(self) -> list[Gap]:
        return list(stubs.stubs(self.reach, self.files.named))

    @cached_property
    def typed_results(self) -> list[Gap]:
        return list(stubs.typed_results(self.reach))

    def starts(self) -> Iterator[Start]:
        return starts.starts(self.reach, self.absent_modules, self.files.absent)

    @cached_property
    def sign_of_learning(self) -> ir.Site | None:
        made = (part.location for run in self.runs for part in run.recipe.ingredients if part.part == "optimiser")
        optimisers = chain(map(ir.Site.of, made), self._calls.each(self.models.makes_optimiser))
        optimiser = next(
            (at for at in optimisers if self.project.is_own(at.path) and at.path in self.reach.central), None
        )
        return optimiser or needs.sign_of_learning(self.project, has_weights=self.holding("weights").is_there)

    @cached_property
    def weights_read(self) -> ir.Site | None:
        return needs.weights_read(self.reach)

    @cached_property
    def data_read(self) -> ir.Site | None:
        return needs.data_read(self.project)

    @cached_property
    def shipped_data_read(self) -> ir.Site | None:
        return needs.shipped_data_read(self.project)

    @cached_property
    def names_public_data(self) -> bool:
        return needs.names_public_data(self.project)

    @cached_property
    def explains_data(self) -> bool:
        return needs.explains_data(self.project)

    @cached_property
    def first_dependency(self) -> ir.Site | None:
        return needs.first_dependency(self.project)

    @cached_property
    def outputs(self) -> outputs.Outputs:
        project = self.project
        shipped = outputs.read_outputs(
            project.codebase, filter(project.is_own, filter(outputs.is_output, project.files))
        )
        if self._rerun is None:
            return shipped
        rerun = outputs.read_outputs(self._rerun, filter(outputs.may_hold_scores, self._rerun.snapshot.files), RERUN)
        return outputs.Outputs(rerun.measurements + shipped.measurements, rerun.not_checked + shipped.not_checked)
