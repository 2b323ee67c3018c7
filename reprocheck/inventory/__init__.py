"""Facts about what a repository holds, lacks and sets. Each search is made when it is first asked for."""

from collections.abc import Sequence
from functools import cached_property

from reprocheck.inventory import files, holdings, modules, needs, outputs, personal_paths, promises, stubs
from reprocheck.inventory.gap import Gap
from reprocheck.inventory.holdings import Holding
from reprocheck.inventory.hyperparameters import Hyperparameters
from reprocheck.inventory.library_calls import LibraryCalls
from reprocheck.inventory.project import Project
from reprocheck.inventory.run_values import site_of
from reprocheck.inventory.study import Study
from reprocheck.libraries.models import Models
from reprocheck.records import RERUN, Claim
from reprocheck.records.run import Run
from reprocheck.repo import Codebase, ir

__all__ = ["Gap", "Holding", "Inventory", "Project"]

_HOLDINGS = {
    "code": holdings.code,
    "evaluation_code": holdings.evaluation_code,
    "weights": holdings.weights,
    "data": holdings.data,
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
        self.hyperparameters = Hyperparameters(project, runs)
        self.study = Study(self.project, runs)
        self._calls = LibraryCalls(project)
        self._rerun = rerun
        self._holdings: dict[str, Holding] = {}

    def holding(self, thing: str) -> Holding:
        if thing == "training_code":
            return self._training_code
        if thing not in self._holdings:
            self._holdings[thing] = _HOLDINGS[thing](self.project)
        return self._holdings[thing]

    @cached_property
    def _training_code(self) -> Holding:
        steps = (site_of(run.recipe.trains) for run in self.runs if run.recipe.trains)
        return holdings.training_code(self.project, next(steps, None) or self._calls.first(self.models.trains))

    @cached_property
    def readme_claims(self) -> list[Claim]:
        return [*promises.readme_claims(self.project), *(file.claim for file in self.named_files if file.claim)]

    @cached_property
    def named_files(self) -> list[files.NamedFile]:
        return files.named_files(self.project)

    @cached_property
    def absent_files(self) -> list[Gap]:
        return list(files.absent_files(self.project, self.named_files))

    @cached_property
    def absent_modules(self) -> list[Gap]:
        return list(modules.absent_modules(self.project))

    @cached_property
    def stubs(self) -> list[Gap]:
        return list(stubs.stubs(self.project, self.named_files))

    @cached_property
    def typed_results(self) -> list[Gap]:
        return list(stubs.typed_results(self.project))

    @cached_property
    def sign_of_learning(self) -> ir.Site | None:
        made = (part.location for run in self.runs for part in run.recipe.ingredients if part.part == "optimiser")
        optimiser = next(map(site_of, made), None) or self._calls.first(self.models.makes_optimiser)
        return optimiser or needs.sign_of_learning(self.project)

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
    def first_dependency(self) -> ir.Site | None:
        return needs.first_dependency(self.project)

    def personal_paths(self, matches: list[tuple[ir.Site, str]]) -> list[tuple[ir.Site, str]]:
        return personal_paths.in_the_way(self.project, matches)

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
