"""Looks for training and evaluation code. The evidence is a run that changes weights, or that scores predictions."""

from collections.abc import Iterator
from functools import cached_property

from reprocheck.cues import Cues, spaced
from reprocheck.engine.trail import Stop
from reprocheck.inventory.gap import Holding
from reprocheck.inventory.library_calls import LibraryCalls
from reprocheck.inventory.reach import Reach, is_named_as_test, is_named_for_training
from reprocheck.libraries.models import Models
from reprocheck.records.run import Run
from reprocheck.repo import ir
from reprocheck.repo.languages import language_of
from reprocheck.runs.names import names_loss

_CODE = Cues("inventory/code")
# How much of a line may come before its options.
_LONGEST_PROGRAM = 120


class Steps:
    def __init__(self, reach: Reach, calls: LibraryCalls, models: Models) -> None:
        self._reach = reach
        self._project = reach.project
        self._calls = calls
        self._models = models

    def training(self, *, is_open: bool) -> Holding:
        """A promise that `is_open` is met only by a program for training, and not by one that adapts as it predicts."""
        searched = f"no run of its {self._size} computes a gradient or fits a model"
        runs = sorted(filter(_changes_weights, self._reach.own), key=_is_for_training, reverse=True)
        for run in runs[:1]:
            if run.recipe.trains and (_is_for_training(run) or not is_open):
                return Holding(True, f"{run.script} trains a model here", ir.Site.of(run.recipe.trains))
            return Holding.likely(searched, f"{run.script} changes weights at {run.recipe.trains}, and may be meant")
        if sign := next(self._signs_of_training(), None):
            return Holding.likely(searched, sign)
        steps = (at for at in self._calls.each(self._models.trains) if not is_named_as_test(at.path))
        uncalled = next((at for at in steps if self._project.is_own(at.path)), None)
        doubt = uncalled and f"there is a training step at {uncalled.location()}, though we saw no program use it"
        if uncalled and doubt and self._may_be_looked_up(uncalled.path):
            return Holding.likely(searched, doubt)
        return Holding(False, searched, doubt=self._unread or (None if is_open else doubt or self._unfollowed))

    def _signs_of_training(self) -> Iterator[str]:
        project = self._project
        for at in self._calls.each(self._models.trains):
            if (self._reach.may_run(at) and not is_named_as_test(at.path)) or (
                project.is_own(at.path) and not project.programs
            ):
                yield f"the training step at {at.location()} may be used"
        starting = {command.origin.path for command in project.commands if project.codebase.script_of(command)}
        # A folder with no README of its own is run as the README above it says, by programs that may lie elsewhere.
        is_led_from_above = project.readme and not project.scope.within(project.readme.path)
        for path in (*project.code_files, *(project.documented if is_led_from_above else ())):
            is_program = path in self._reach.programs or path in project.documented or path in starting
            if is_program and is_named_for_training(path) and self._may_hand_over(path):
                yield f"{path} may train by means that we could not follow"
        for run in self._reach.own:
            for part in (part for part in run.recipe.ingredients if part.part == "optimiser"):
                has_rows = any(other.part in ("loader", "dataset") for other in run.recipe.ingredients)
                if has_rows and not _CODE.has("only_predicts", spaced(run.script)):
                    yield f"the optimiser at {part.location} may train by means that we could not follow"
        yield from (f"the command at {at.location()} may train" for at in self._in_commands("training_command"))
        for module in project.own_modules:
            for at in filter(self._reach.may_run, _updates(module)):
                yield f"the loop at {at.location()} may train by hand"

    def _may_hand_over(self, path: str) -> bool:
        """Whether a program was not followed to its end, or calls something that may be a library's trainer."""
        module = self._project.codebase.modules.get(path)
        calls = (ir.dotted(node) for node in module.nodes if isinstance(node, ir.Call)) if module else ()
        started = (
            run for run in self._reach.runs if path in (run.script, run.documented_at and run.documented_at.path)
        )
        is_lost = path not in self._project.scope.files or any(map(_is_cut_off, started))
        return is_lost or any(_CODE.has("may_train", spaced(call.rpartition(".")[2])) for call in calls)

    def evaluation(self, *, is_open: bool) -> Holding:
        """A borrowed framework's metrics do not meet a promise that `is_open`."""
        searched = f"no run of its {self._size} computes a metric"
        if at := next(self._metrics(), None):
            return Holding(True, "a metric is computed here", at)
        if sign := next(self._signs_of_evaluation(is_open=is_open), None):
            return Holding.likely(searched, sign)
        if self._project.says("links_evaluation") and not is_open:
            return Holding(False, searched, doubt="the README points to an evaluation suite elsewhere")
        scored = self._scored
        doubt = scored and f"predictions are scored at {scored.location()}, though by no metric that we know"
        named = (at for module in self._project.own_modules for at in _computed(module, "metric"))
        doubt = doubt or next(
            (f"a metric is computed at {at.location()}, though we saw no run use it" for at in named), None
        )
        return Holding(False, searched, doubt=doubt or self._unread or (None if is_open else self._unfollowed))

    @cached_property
    def _scored(self) -> ir.Site | None:
        """Where the authors' code scores held-out predictions. Blending them with their inputs is not that."""
        for at in (ir.Site.of(run.recipe.scores) for run in self._reach.own if run.recipe.scores):
            written = " ".join(self._project.codebase.lines(at))
            if self._project.is_own(at.path) and ("==" in written or _CODE.has("sums_up", spaced(written))):
                return at
        return None

    def _metrics(self) -> Iterator[ir.Site]:
        """A library's metric in a run, or a value that is named as one and computed in code that a run uses."""
        is_own, modules = self._project.is_own, self._project.codebase.modules
        for run in sorted(self._reach.own, key=lambda run: (bool(run.recipe.trains), not run.recipe.scores)):
            parts = (part.location for part in run.recipe.ingredients if part.part == "metric")
            yield from (ir.Site.of(at) for at in parts if is_own(at.path))
            used = {(file.path, definition.line) for file in run.reach for definition in file.definitions}
            paths = [*([run.recipe.scores.path] if run.recipe.scores else []), *(file.path for file in run.reach)]
            for module in (modules[path] for path in dict.fromkeys(paths) if path in modules and is_own(path)):
                unused = [f.at for _, f in module.functions if (module.path, f.at.line) not in used]
                for at in _computed(module, "metric"):
                    if not any(span.spans(at) for span in unused):
                        yield at

    def _signs_of_evaluation(self, *, is_open: bool) -> Iterator[str]:
        project, reach = self._project, self._reach
        has_unknowns = not is_open and any(run.unknowns for run in reach.own)
        defined = {function.name for module in project.own_modules for _, function in module.functions}
        for module in (module for module in project.modules if project.is_own(module.path) or not is_open):
            named = [*_computed(module, "metric"), *(_computed(module, "akin_to_metric") if self._scored else ())]
            for at in named:
                if reach.may_run(at) or not project.programs or (project.is_own(at.path) and has_unknowns):
                    yield f"the metric at {at.location()} may be used"
            for call in (node for node in module.nodes if isinstance(node, ir.Call) and module.path in reach.used):
                name = ir.dotted(call).rpartition(".")[2]
                if name not in defined and _CODE.has("evaluates", spaced(name)):
                    yield f"the library that is called at {call.at.location()} may compute metrics"
        for run in reach.own:
            for setting in (setting for setting in run.settings if setting.location and not is_open):
                if _CODE.has("sets_metrics", spaced(setting.name)):
                    yield f"the setting at {setting.location} may ask for metrics"
        yield from (f"the command at {at.location()} may evaluate" for at in self._in_commands("evaluation_command"))

    def _in_commands(self, cue: str) -> Iterator[ir.Site]:
        """Commands that start an installed program, and model definitions such as Caffe's."""
        project = self._project
        scripts = list(filter(project.is_own, project.code_of_kind("scripts")))
        lines = [(passage.at, passage.text) for passage in project.passages if passage.is_code]
        for path in scripts:
            numbered = enumerate(project.codebase.text(path).split("\n"), start=1)
            lines += [(ir.Site(path, number, number), line) for number, line in numbered]
        lines += [(ir.Site(path, 1, 1), path) for path in project.code_files if path.endswith(".prototxt")]
        for at, line in lines:
            program = line[:_LONGEST_PROGRAM].partition("#")[0].partition(" --")[0]
            if ".py" not in program and ".sh" not in program and _CODE.has(cue, program.strip()):
                yield at

    @property
    def _size(self) -> str:
        count = len(self._project.code_files)
        return f"{count} file{'s' * (count > 1)} of code"

    def _may_be_looked_up(self, path: str) -> bool:
        """Whether a file may be loaded by a name that we did not see: it registers itself, or a run was lost."""
        unknowns = (unknown for run in self._reach.own for unknown in run.unknowns)
        is_lost = any(not unknown.location for unknown in unknowns)
        return is_lost or any(word.startswith("register") for word in self._project.codebase.modules[path].words)

    @cached_property
    def _unfollowed(self) -> str | None:
        """A documented command whose program is installed, or lies outside the scope, may do anything."""
        project = self._project
        for command in filter(project.is_documented, project.commands):
            script = project.codebase.script_of(command)
            is_installed = command.module and not project.codebase.paths.has(command.module.partition(".")[0], "")
            if script not in project.scope.files if script else is_installed:
                return f"the command at {command.at.location()} starts a program that we did not read"
        return None

    @cached_property
    def _unread(self) -> str | None:
        project = self._project
        # Beside programs that we read, C and the like are kernels.
        kinds = ("experiments",) if project.programs else ("experiments", "support")
        unparsed = (path for path in project.code_of_kind(*kinds) if project.is_own(path) and ".prototxt" not in path)
        if path := next(filter(project.is_own, project.unread), None) or next(unparsed, None):
            language = language_of(path)
            return f"we could not read all of {path}{f' ({language.name})' if language else ''}, which may hold it"
        return project.unopened


def _changes_weights(run: Run) -> bool:
    """A test that takes a gradient, and has no optimiser, does not."""
    has_optimiser = any(part.part == "optimiser" for part in run.recipe.ingredients)
    return bool(run.recipe.trains) and (has_optimiser or not _CODE.has("only_predicts", spaced(run.script)))


def _is_for_training(run: Run) -> bool:
    parts = {part.part for part in run.recipe.ingredients}
    is_named = is_named_for_training(run.script) or _CODE.has(
        "training_command", (run.command or "")[:_LONGEST_PROGRAM]
    )
    return is_named or ({"optimiser", "loader"} <= parts and not _CODE.has("only_predicts", spaced(run.script)))


def _is_cut_off(run: Run) -> bool:
    return bool(run.unknowns) or any(failure.kind == Stop.ABSENT_MODULE for failure in run.failures)


def _updates(module: ir.Module) -> Iterator[ir.Site]:
    """`weights -= rate * gradient`, in a loop."""
    loops = tuple(node for node in module.nodes if isinstance(node, ir.For | ir.While))
    for node in dict.fromkeys(ir.walk(loops)):
        match node:
            case ir.Assign(
                targets=(target,), value=ir.Operation(symbol=symbol, operands=(old, ir.Operation() as step))
            ):
                names = " ".join(part.name for part in ir.walk((step,)) if isinstance(part, ir.Name | ir.Attribute))
                is_step = symbol[0] in "+-" and _CODE.has("step_size", spaced(names))
                if is_step and step.symbol in ("*", "/") and repr(old) == repr(target):
                    yield node.at


def _computed(module: ir.Module, cue: str) -> Iterator[ir.Site]:
    """Where a call or a formula gives something that is named as a metric, and not as a loss."""
    if names_loss(module.path):
        return
    for node in module.nodes:
        match node:
            case ir.Assign(value=ir.Call() as made) | ir.Pair(value=ir.Call() as made) if _makes_object(made):
                continue
            case ir.Assign(value=ir.Sequence(items=values), targets=(ir.Sequence(items=parts),)):
                pairs = zip(parts, values, strict=False)
                names = [_name(part) for part, made in pairs if isinstance(made, ir.Call) and not _makes_object(made)]
            case ir.Assign(value=ir.Call() | ir.Operation(), targets=targets):
                names = [_name(part) for target in targets for part in getattr(target, "items", (target,))]
            case ir.Pair(key=ir.Const(value=str(key)), value=ir.Call() | ir.Operation()):
                names = [key]
            case ir.Call() if cue == "metric":
                names = [ir.dotted(node).rpartition(".")[2]]
            case _:
                continue
        for words in map(spaced, names):
            if _CODE.has(cue, words) and not _CODE.has("no_metric", words):
                yield node.at._replace(end_line=node.at.line)


def _makes_object(call: ir.Call) -> bool:
    """A loss, a layer, a meter or a path is no measurement."""
    name = ir.dotted(call).rpartition(".")[2]
    return name[:1].isupper() or _CODE.has("makes_no_number", spaced(name))


def _name(target: ir.Expression) -> str:
    if isinstance(target, ir.Index) and isinstance(key := target.keys[0], ir.Const):
        return str(key.value)
    return ir.dotted(target).rpartition(".")[2]
