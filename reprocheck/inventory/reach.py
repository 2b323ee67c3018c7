"""Which files the authors' runs need: surely, or only under some choice."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property

from reprocheck.cues import spaced
from reprocheck.inventory.detours import Detours
from reprocheck.inventory.documents import Standing
from reprocheck.inventory.gap import Need
from reprocheck.inventory.import_path import ImportPath
from reprocheck.inventory.liveness import live_functions
from reprocheck.inventory.project import Project
from reprocheck.records.run import Run
from reprocheck.repo import ir
from reprocheck.repo.commands import Command
from reprocheck.repo.configs import CONFIG_SUFFIXES, Config
from reprocheck.repo.imports import submodule
from reprocheck.repo.paths import folders_above, is_under
from reprocheck.runs.names import CUES, names_class

_DOTTED = re.compile(r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+")
# A word of a command that is this long, and is the name of a class and of its file, can mean nothing else.
_SHORTEST_CLASS = 12


class Reach:
    """`training_steps` finds the calls that train, whether or not a run gets to them."""

    def __init__(self, project: Project, runs: Sequence[Run], training_steps: Callable[[], Iterable[ir.Site]]) -> None:
        self._training_steps = training_steps
        self.project = project
        self.codebase = project.codebase
        self.runs = runs
        self.detours = Detours(project)
        self.import_path = ImportPath(project)
        self._imports = cache(self._imported_at_top)
        self._commands = {
            (self.codebase.script_of(command), command.text): command for command in project.commands[::-1]
        }

    def command_of(self, run: Run) -> Command | None:
        """The authors' command for a run, if it can only mean that script."""
        script = run.script if run.script in self.codebase.paths.files else None
        command = self._commands.get((script, run.command or ""))
        return command if command and (not script or self._can_only_mean(command, script)) else None

    def _can_only_mean(self, command: Command, script: str) -> bool:
        home = posixpath.dirname(command.origin.path)
        if self.project.standing.get(command.origin.path) is Standing.ASIDE and not is_under(script, home):
            return False
        folders = (command.folder, posixpath.dirname(command.at.path), "")
        if command.function or any(posixpath.normpath(posixpath.join(f, command.script)) == script for f in folders):
            return True
        return len(self.codebase.paths.named(posixpath.basename(script))) == 1

    @cached_property
    def documented(self) -> list[tuple[Run, Command]]:
        """The runs that a current README tells its reader to start."""
        paired = ((run, self.command_of(run)) for run in self.runs)
        return [(run, command) for run, command in paired if command and self.project.is_documented(command)]

    @cached_property
    def own(self) -> list[Run]:
        """The documented runs, and then those of the authors' other programs."""
        documented = {id(run): run for run, _ in self.documented}
        others = (run for run in self.runs if id(run) not in documented and self.project.is_own(run.script))
        return [*documented.values(), *others]

    @cached_property
    def needs(self) -> dict[str, Need]:
        """The files that a documented run surely loads. Those of training come first."""
        found: dict[str, Need] = {}
        for run, command in sorted(self.documented, key=lambda pair: not _may_train(pair[0])):
            for path in self.files_of(run, command):
                found.setdefault(path, Need.of(command))
        told = {script: Need(at, "the reader is told to run this") for script, at in self.project.instructed.items()}
        if script := self._only_trainer:
            told.setdefault(script, Need(ir.Site(script, 1, 1), "this is the only program that trains"))
        for script, need in told.items():
            found |= {path: need for path in self._with_imports([script], script) if path not in found}
        return found

    def files_of(self, run: Run, command: Command) -> list[str]:
        loaded = [file.path for file in run.reach if file.is_sure]
        targets = (self.module_of(name, at.path) for name, at in self.targets_of(run, command))
        return self._with_imports([run.script, *loaded, *filter(None, targets), *self._named_by(command)], run.script)

    def targets_of(self, run: Run, command: Command) -> Iterator[tuple[str, ir.Site]]:
        """The dotted names of the classes that a run's configurations ask for: `target: pkg.nets.Net`."""
        named = (word.rpartition("=")[2] for word in command.arguments if word.endswith(CONFIG_SUFFIXES))
        given = (self.codebase.paths.find(word, run.script) for word in named)
        read = (file.path for file in run.reach if file.is_sure and file.path.endswith(CONFIG_SUFFIXES))
        for path in dict.fromkeys(filter(None, (*given, *read))):
            if config := self.codebase.config(path):
                yield from _targets(config, trains=bool(run.recipe.trains))

    def module_of(self, dotted: str, near: str) -> str | None:
        """The file that holds `pkg.module.Class`."""
        found = self.codebase.paths.module(dotted.rpartition(".")[0], near, near)
        return found if found in self.codebase.modules else None

    def _named_by(self, command: Command) -> Iterator[str]:
        """A framework looks a class up by a word of the command: `--trainer LongWarmUpTrainer`."""
        for word in (word for word in command.arguments if word.isidentifier() and len(word) >= _SHORTEST_CLASS):
            files = [path for path in self.codebase.paths.named(f"{word}.py") if path in self.codebase.modules]
            if len(files) == 1 and any(
                one and one.name == word for one, _ in self.codebase.modules[files[0]].functions
            ):
                yield files[0]

    def _with_imports(self, roots: Iterable[str], script: str) -> list[str]:
        found: dict[str, None] = {}
        pending = [path for path in roots if path in self.codebase.modules][::-1]
        while pending:
            if (path := pending.pop()) not in found:
                found[path] = None
                pending += self._imports(path, posixpath.dirname(script))[::-1]
        return list(found)

    def _imported_at_top(self, path: str, working_folder: str) -> list[str]:
        """What a file imports under no condition, with the packages around each."""
        paths, script, found = self.codebase.paths, posixpath.join(working_folder, "_"), []
        for node in (node for node in self.codebase.modules[path].body if isinstance(node, ir.Import)):
            if self.codebase.modules[path].language == "r":
                found.append(paths.find(node.module, path))
                continue
            parts = node.module.split(".")
            names = [".".join(parts[: count + 1]) for count, part in enumerate(parts) if part]
            names += [submodule(node.module, node.name)] if node.name else []
            found += [paths.module(name, path, script) for name in names]
        return [path for path in found if path and path in self.codebase.modules]

    @cached_property
    def _only_trainer(self) -> str | None:
        """The authors' one program that trains, when no documented command does."""
        if any(map(_may_train, (run for run, _ in self.documented))):
            return None
        scripts = {run.script for run in self.own if _may_train(run) and run.script.endswith(".py")}
        scripts = scripts or self._trainers_by_option()
        return scripts.pop() if len(scripts) == 1 and scripts <= self.project.running else None

    def _trainers_by_option(self) -> set[str]:
        """The programs that call a training step of their own, though not with their defaults: `--mode train`."""
        found = set()
        for at in self._training_steps():
            if at.path in self.programs and at.path.endswith(".py") and not self.codebase.imports.is_imported(at.path):
                module = self.codebase.modules[at.path]
                around = {one for _, one in module.functions if one.at.spans(at)}
                if not is_named_as_test(at.path) and around <= live_functions([module], ()):
                    found.add(at.path)
        return found

    @cached_property
    def used(self) -> set[str]:
        """The files that the authors' programs may load."""
        reached = {file.path for run in self.own for file in run.reach if run.command or run.script in self.programs}
        return self._with_packages(reached | self.needs.keys() | self.project.running)

    @cached_property
    def central(self) -> set[str]:
        """What is loaded by the programs near the top, or near the documented ones. The rest is often borrowed."""
        homes = {script.partition("/")[0] for script in self.project.documented}
        near = (path for path in self.programs if not homes or path.count("/") < 2 or path.partition("/")[0] in homes)
        scripts = {*near, *(run.script for run, _ in self.documented)}
        reached = {file.path for run in self.own if run.script in scripts for file in run.reach}
        return self._with_packages(reached | self.needs.keys() | self.codebase.imports.reached_from(scripts))

    def _with_packages(self, files: set[str]) -> set[str]:
        packages = {f"{folder}/__init__.py" for path in files for folder in folders_above(path)}
        return files | (packages & self.codebase.modules.keys())

    @cached_property
    def programs(self) -> set[str]:
        return set(self.project.programs)

    @cached_property
    def definitions(self) -> dict[tuple[str, int], bool]:
        """The path and line of each function and class that those programs use, with whether one surely does."""
        found: dict[tuple[str, int], bool] = {}
        for file in (file for run in self.own for file in run.reach):
            for definition in file.definitions:
                key = file.path, definition.line
                found[key] = found.get(key, False) or definition.is_sure
        return found

    def may_run(self, at: ir.Site) -> bool:
        """Whether a line is in a file that may be loaded, and in no function that nothing uses."""
        module = self.codebase.modules.get(at.path)
        if module is None or at.path not in self.used:
            return False
        return all(one in self._live for _, one in module.functions if one.at.spans(at))

    @cached_property
    def _live(self) -> set[ir.Function]:
        modules = [self.codebase.modules[path] for path in sorted(self.used & self.codebase.modules.keys())]
        return live_functions(modules, self.definitions.keys())


def is_named_for_training(path: str) -> bool:
    return CUES.has("training_script", spaced(posixpath.basename(path)))


def is_named_as_test(path: str) -> bool:
    return posixpath.basename(path).startswith("test")


def _may_train(run: Run) -> bool:
    return bool(run.recipe.trains) or is_named_for_training(run.script)


def _targets(config: Config, *, trains: bool) -> Iterator[tuple[str, ir.Site]]:
    """A run that does not train may leave the parts for data and losses unbuilt."""
    entries = config.value.items() if isinstance(config.value, dict) else ()
    for key, entry in entries:
        if isinstance(entry.value, str) and names_class(key) and _DOTTED.fullmatch(entry.value):
            yield entry.value, entry.at
        elif trains or not CUES.has("only_for_training", spaced(key)):
            yield from _targets(entry, trains=trains)
