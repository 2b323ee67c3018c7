"""The set-ups that an experiment can be paired with: the runs, and the configurations that no command selects."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from reprocheck.cues import Cues, spaced
from reprocheck.inventory.project import Project
from reprocheck.inventory.run_values import RunValues, is_for_scoring
from reprocheck.inventory.settings import Hyperparameter, Strength, keys_of
from reprocheck.paper.claims.readings import CUES
from reprocheck.records.run import Provenance, Run, RunSetting
from reprocheck.repo import ir
from reprocheck.repo.configs import CONFIG_SUFFIXES, Config
from reprocheck.runs.quantities import shown

_EXPERIMENTS = Cues("experiments")
# A file that is larger was not written by hand, and is data.
_LARGEST_CONFIG = 100_000
MOST_CONFIGS = 400
_SHOWN_OFF = ("trial_run", "example_run")
_OF_A_RECIPE = frozenset(("learning_rate", "batch_size", "epochs", "steps"))


@dataclass(eq=False)
class Setup:
    """`names` are the words of its script, command, configuration and data. `heading` is what a README calls it.

    One that `is_spare` is a configuration alone. One that `is_aside` only scores, or is a trial or an example beside
    a real run.
    """

    run: Run
    names: str
    heading: str = ""
    is_spare: bool = False
    is_trial: bool = False
    is_example: bool = False
    is_aside: bool = False
    counts: list[Hyperparameter] = field(default_factory=list)

    @cached_property
    def read(self) -> RunValues:
        return RunValues(self.run)

    def of(self, *keys: str) -> list[Hyperparameter]:
        return [value for key in keys for value in self._by_key.get(key, ())]

    @cached_property
    def _by_key(self) -> dict[str, list[Hyperparameter]]:
        found = defaultdict(list)
        for value in dict.fromkeys((*self.read.values, *self.counts)):
            is_tried = self.is_trial and value.source in (Provenance.CONFIG, Provenance.COMMAND)
            found[value.key].append(value.weakened() if self.is_aside or is_tried else value)
        return found

    @property
    def launched_by(self) -> str | None:
        return _launching_script(self.run)

    @cached_property
    def files(self) -> set[str]:
        return {self.run.script, *(file.path for file in self.run.reach)}


class Setups:
    def __init__(self, project: Project, runs: Sequence[Run]) -> None:
        self._project = project
        self._codebase = project.codebase
        self._runs = runs

    @cached_property
    def of_runs(self) -> list[Setup]:
        """A script's trials and examples count only if it has no other command."""
        setups = [self._of_run(self._with_its_config(run)) for run in self._runs]
        shown_off = {setup for setup in setups if setup.is_trial or setup.is_example}
        in_earnest = {setup.run.script for setup in setups if setup not in shown_off and not _only_scores(setup.run)}
        for setup in setups:
            setup.is_aside = _only_scores(setup.run) or (setup in shown_off and setup.run.script in in_earnest)
        _count_seeds(setups)
        return setups

    @cached_property
    def spare(self) -> list[Setup]:
        """The configurations that give a recipe, and that no command selects."""
        paths = [path for path, keys in self.unloaded.items() if keys & _OF_A_RECIPE][:MOST_CONFIGS]
        runs = (Run(script=path, settings=self._settings_in(path)) for path in paths)
        found = (Setup(run, _names(run), is_spare=True) for run in runs if run.settings and not _only_scores(run))
        return [setup for setup in found if not any(CUES.has(cue, _file_names(setup.run)) for cue in _SHOWN_OFF)]

    @cached_property
    def loaded(self) -> set[str]:
        located = (setting.location for setup in self.of_runs for setting in setup.run.settings)
        return {*(path for setup in self.of_runs for path in setup.files), *(at.path for at in located if at)}

    @cached_property
    def unloaded(self) -> dict[str, set[str]]:
        """The authors' configurations that no run loads, each with the keys that it names."""
        paths = (path for path in self._project.configurations if path not in self.loaded)
        small = (path for path in paths if self._codebase.code_size(path) < _LARGEST_CONFIG)
        entries = CUES.pattern("entry").findall
        return {
            path: {key for name in set(entries(self._codebase.text(path))) for key, _ in keys_of(name)}
            for path in filter(self._project.is_own, small)
        }

    def _of_run(self, run: Run) -> Setup:
        at = run.documented_at
        above = self._codebase.lines(ir.Site(at.path, max(at.line - 3, 1), at.line - 1, at.cell)) if at else []
        introduction = " ".join(line for line in above if "python" not in line)
        passage = at and self._project.passage_with("", ir.Site.start_of(at))
        heading = passage.heading if passage and passage.heading.startswith("##") else ""
        is_trial, is_example = (CUES.has(cue, f"{introduction} {_file_names(run)}") for cue in _SHOWN_OFF)
        return Setup(run, _names(run), spaced(f"{heading} {introduction}"), is_trial=is_trial, is_example=is_example)

    def _with_its_config(self, run: Run) -> Run:
        """With the entries of a configuration that it is given, where the way that it reads them was not followed."""
        words = (word.rpartition("=")[2] for word in (run.command or "").split())
        named = (self._codebase.paths.find(word, run.script) for word in words if word.endswith(CONFIG_SUFFIXES))
        opened = (file.shipped for file in run.files if file.is_sure and file.path.endswith((".yaml", ".yml")))
        seen = {setting.location.path for setting in run.settings if setting.location and not setting.unknown}
        paths = [path for path in dict.fromkeys((*named, *opened)) if path and path not in seen]
        given = {_last(setting) for setting in run.settings if setting.source is Provenance.COMMAND}
        entries = [entry for path in paths for entry in self._settings_in(path) if _last(entry) not in given]
        if not any(key in _OF_A_RECIPE for entry in entries for key, _ in keys_of(_last(entry))):
            return run
        overridden = set(map(_last, entries))
        kept = (setting for setting in run.settings if _last(setting) not in overridden)
        headlines = tuple(one for one in run.recipe.headlines if one.source not in (Provenance.LIBRARY, None))
        recipe = run.recipe.model_copy(update={"headlines": headlines})
        return run.model_copy(update={"settings": (*kept, *entries), "recipe": recipe})

    def _settings_in(self, path: str) -> tuple[RunSetting, ...]:
        config = self._codebase.config(path) if self._codebase.code_size(path) < _LARGEST_CONFIG else None
        return tuple(_entries(config, ())) if config else ()


def _entries(config: Config, route: tuple[str, ...]) -> Iterator[RunSetting]:
    if isinstance(config.value, dict):
        for key, child in config.value.items():
            yield from _entries(child, (*route, key))
        return
    items = config.value if isinstance(config.value, list) else [config]
    values = tuple(shown(item.value) for item in items if not isinstance(item.value, dict | list))
    if route and values:
        value = values if isinstance(config.value, list) else values[0]
        at = config.at.location()
        yield RunSetting(name=".".join(route), value=value, source=Provenance.CONFIG, location=at, is_read=True)


def _last(setting: RunSetting) -> str:
    return setting.name.rpartition(".")[2]


def _launching_script(run: Run) -> str | None:
    at = run.documented_at
    return at.path if at and not at.path.lower().endswith((".md", ".rst", ".txt")) else None


def _names(run: Run) -> str:
    paths = {s.location.path for s in run.settings if s.source is Provenance.CONFIG and s.location}
    texts = (s for s in run.settings if isinstance(s.value, str) and s.is_read is not False)
    chosen = (s.value for s in texts if _EXPERIMENTS.is_all_of("identifies", spaced(_last(s))))
    headlines = (headline.value for name in ("dataset", "model") for headline in run.recipe.of(name))
    script = _launching_script(run) or ""
    return " | ".join(
        spaced(str(word)) for word in (run.script, script, *sorted(paths), *_arguments(run), *chosen, *headlines)
    )


def _arguments(run: Run) -> Iterator[str]:
    """The values and switches of its command, but not the files that it starts from."""
    words = [part for word in (run.command or "").split() for part in word.split("=", 1)]
    for before, word, after in zip(["", *words], words, [*words[1:], "-"], strict=False):
        option = word if word.startswith("-") else before
        is_origin = option.startswith("-") and _EXPERIMENTS.has("starts_from", spaced(option))
        if not is_origin and (after.startswith("-") or not word.startswith("-")):
            yield word


def _file_names(run: Run) -> str:
    at = run.documented_at
    return spaced(" ".join(map(posixpath.basename, (run.script, at.path if at else ""))))


def _only_scores(run: Run) -> bool:
    return not run.recipe.trains and is_for_scoring(_file_names(run))


def _count_seeds(setups: list[Setup]) -> None:
    """A command that a loop gives several seeds or folds is run that many times."""
    groups: dict[tuple[object, ...], dict[Setup, Hyperparameter]] = defaultdict(dict)
    for setup in (setup for setup in setups if setup.run.documented_at):
        run = setup.run
        for given in (*(s for s in run.settings if s.is_read is not False), *run.recipe.headlines):
            key = CUES.label("counted", spaced(given.name)) if given.source is Provenance.COMMAND else None
            if key and key != "epochs" and given.location and not given.unknown:
                at = ir.Site.start_of(given.location)
                seed = Hyperparameter(key, str(given.value), key, at, Provenance.COMMAND, Strength.POSSIBLE)
                groups[key, run.script, run.documented_at][setup] = seed
    for group in groups.values():
        if (count := len({seed.value for seed in group.values()})) > 1:
            first = min(group.values(), key=lambda seed: seed.at.order())
            for setup in group:
                setup.counts.append(replace(first, value=count))
