"""What a repository does with survey data: its designs, its models and the cycles that it pools."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from reprocheck.clinical.analyses import Analysis, Frames
from reprocheck.clinical.frames import follow_frames
from reprocheck.clinical.syntax import CUES, callee_of, words_in
from reprocheck.cues import spaced
from reprocheck.inventory.project import Project
from reprocheck.records.run import Run
from reprocheck.repo import ir


class Study:
    def __init__(self, project: Project, runs: Sequence[Run] = ()) -> None:
        self._project = project
        self._runs = runs
        self._modules = project.own_modules
        self.is_unfinished = False

    @cached_property
    def uses_nhanes(self) -> bool:
        return any(self.has("uses_nhanes", module.path) for module in self._modules)

    @cached_property
    def frames(self) -> Frames:
        try:
            return follow_frames(self._modules, (use for run in self._runs for use in run.files))
        except RecursionError:
            self.is_unfinished = True
            return Frames()

    def has(self, cue: str, path: str) -> bool:
        """In the file's text, comments and all."""
        return any(CUES.has(cue, text) for text in self._project.codebase.cells(path).values())

    def anywhere(self, cue: str) -> bool:
        return any(self.has(cue, module.path) for module in self._modules)

    def is_design_based(self, path: str) -> bool:
        return path in self._design_based

    @cached_property
    def _design_based(self) -> set[str]:
        calls = (call for call in self._calls if CUES.is_all_of("estimates_with_design", callee_of(call)))
        # Python's libraries estimate by methods, whose names tell nothing.
        python = {module.path for module in self._modules if module.language == "python"}
        return {call.at.path for call in calls} | (python & {design.call.at.path for design in self.frames.designs})

    @cached_property
    def _calls(self) -> list[ir.Call]:
        return [node for module in self._modules for node in module.nodes if isinstance(node, ir.Call)]

    def estimates(self) -> Iterator[Analysis]:
        """The ordinary model fits whose coefficients are reported, and that are not labelled as checks."""
        for fit in sorted(self.frames.fits, key=lambda fit: fit.call.at.order()):
            at = fit.call.at
            nearby = self._project.codebase.lines(at._replace(line=max(at.line - 3, 1), end_line=at.end_line + 1))
            is_auxiliary = CUES.has("auxiliary", spaced(f"{fit.labels} {at.path} {' '.join(nearby)}"))
            if self._is_reported(fit) and not is_auxiliary and not self.has("other_data", at.path):
                yield fit

    def _is_reported(self, fit: Analysis) -> bool:
        """Not if it is seen to make predictions, and never to give its coefficients."""
        uses = self.frames.uses[fit.call]
        if any(CUES.is_all_of("makes_predictions", use) for use in uses):
            return any(CUES.is_all_of("reads_estimates", use) for use in uses)
        is_test = CUES.is_all_of("weighted_tests", callee_of(fit.call))
        return is_test or any(CUES.is_all_of("infers", use) for use in uses) or self.has("infers", fit.call.at.path)

    @cached_property
    def cycles(self) -> dict[str, dict[str, ir.Site]]:
        """By file, the survey cycles that its strings name."""
        found: dict[str, dict[str, ir.Site]] = {}
        for module in self._modules:
            strings = (node for node in _outside_follow_up(module) if isinstance(node.value, str))
            named = {cycle: node.at for node in strings for cycle in CUES.labels("cycles", str(node.value)[:200])}
            found |= {module.path: named} if named else {}
        return found

    @cached_property
    def models(self) -> list[ir.Call]:
        """Every call that fits a regression, with a design or without."""
        return [call for call in self._calls if CUES.is_all_of("fits", callee_of(call).removeprefix("svy"))]

    @cached_property
    def model_terms(self) -> str:
        """The words of the models' formulas or, if any is put together at run time, of all the code."""
        formulas = [_formula(call) for call in self.models]
        if all(formulas):
            return spaced(" ".join(filter(None, formulas)))
        return " ".join(words_in(*module.body) for module in self._modules)

    def reference_groups(self) -> Iterator[ir.Site]:
        return (call.at for call in self._calls if CUES.is_all_of("sets_reference", callee_of(call)))


def _formula(call: ir.Call) -> str | None:
    given = (item.value if isinstance(item, ir.Keyword) else item for item in call.arguments)
    formula = next((item.value for item in given if isinstance(item, ir.Const) and "~" in str(item.value)), None)
    terms = str(formula).partition("~")[2].replace("+", " ").replace("-", " ").split()
    return str(formula) if formula and "." not in terms else None


def _outside_follow_up(module: ir.Module) -> Iterator[ir.Const]:
    """Death records are often loaded for every cycle there is, whichever are analysed."""
    named = (
        node for node in module.nodes if isinstance(node, ir.Assign) and CUES.has("follow_up", words_in(*node.targets))
    )
    aside = {part for node in named if not isinstance(node.value, ir.Function) for part in ir.walk((node,))}
    constants = (node for node in module.nodes if isinstance(node, ir.Const) and node not in aside)
    return (node for node in constants if not CUES.has("follow_up", spaced(str(node.value)[:200])))
