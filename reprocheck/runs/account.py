"""Puts together the account of one run."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, cast

from reprocheck.cues import spaced
from reprocheck.engine.scenario import Scenario
from reprocheck.engine.sources import Source
from reprocheck.engine.trail import Stop
from reprocheck.engine.values import WILDCARD
from reprocheck.leakage.conclusions.choices import choices_of
from reprocheck.leakage.provenance import Role, roles
from reprocheck.leakage.scenarios import Interpretation
from reprocheck.records import Location
from reprocheck.records.run import (
    OPEN_CONFIG,
    Definition,
    FileUse,
    Ingredient,
    Provenance,
    Quantity,
    ReachedFile,
    Recipe,
    Run,
    RunConstant,
    RunFailure,
    RunSetting,
    Unknown,
)
from reprocheck.repo import Codebase, ir
from reprocheck.runs.commands import options_of, unfollowed
from reprocheck.runs.constants import constants_of
from reprocheck.runs.headlines import headlines_of
from reprocheck.runs.headlines.candidates import NotedRun
from reprocheck.runs.names import CUES, is_named_for
from reprocheck.runs.notes import Given, Made, Notes, is_settled
from reprocheck.runs.quantities import Resolver, shown

_ACTIONS = ("reads", "writes", "launches", "downloads")
_CONFIGS = (".yaml", ".yml", ".toml")


class Account:
    """The runs of an interpretation: its own, and those of the commands that take the same path."""

    def __init__(self, codebase: Codebase, interpretation: Interpretation, notes: Notes) -> None:
        self._codebase = codebase
        self._interpretation = interpretation
        self._trail = interpretation.trail
        self._notes = notes

    def run(self, scenario: Scenario) -> Run:
        resolver, notes = Resolver(scenario), self._notes
        settings = tuple(self._settings(resolver))
        files = tuple(dict.fromkeys(self._files(resolver)))
        ingredients = (_ingredient(made, resolver) for made in notes.made.values() if made.part not in _ACTIONS)
        options = options_of(scenario)
        lacks_config = self._lacks_config(options)
        constants = tuple(dict.fromkeys(constants_of(self._codebase, notes, resolver)))
        sizes = () if notes.of("loader") else tuple(filter(_sizes_batches, constants))
        variables = (*sizes, *(Quantity(name=n, **resolver.fields(v)) for (n, _), v in notes.data_names.items()))
        noted = NotedRun(
            notes, resolver, settings, options, variables, files, self._may_train, lacks_config, scenario.processes
        )
        recipe = Recipe(
            trains=notes.trains.location() if notes.trains else None,
            scores=notes.scores.location() if notes.scores else None,
            headlines=tuple(headlines_of(noted)),
            ingredients=tuple(dict.fromkeys(ingredients)),
        )
        parts = {
            "settings": settings,
            "constants": constants,
            "reach": self._reach,
            "recipe": recipe,
            "choices": choices_of(self._interpretation.seen),
            "files": files,
            "failures": tuple(self._failures(scenario, settings, files)),
            "unknowns": tuple(self._unknowns()),
        }
        return unfollowed(self._codebase, scenario.entry, scenario.command).model_copy(update=parts)

    @cached_property
    def _may_train(self) -> bool:
        """Whether it trains or makes an optimiser, or is named as a training script and was not followed in full."""
        notes, trail = self._notes, self._trail
        switches = (source for (name, _), source in notes.read.items() if CUES.is_all_of("starts_training", name))
        if not notes.trains and any(switch.value is False for switch in switches):
            return False
        is_named = CUES.has("training_script", spaced(posixpath.basename(self._interpretation.scenario.entry)))
        is_lost = trail.cut_short or trail.cuts or notes.unknowns
        return bool(notes.trains or notes.of("optimiser", "training") or (is_named and is_lost))

    def _lacks_config(self, options: tuple[RunSetting, ...]) -> bool:
        """Whether it reads a configuration whose path is not known. Such a JSON file is taken for data."""
        is_left_open = any(option.unknown and CUES.is_all_of("names_config", spaced(option.name)) for option in options)
        return is_left_open or any(suffix != ".json" for suffix in self._trail.wants_config)

    def _settings(self, resolver: Resolver) -> Iterator[RunSetting]:
        """Where the code blurs a setting, the value that it read is given."""
        read = {name: source for (name, _), source in self._notes.read.items() if is_settled(source)}
        for (name, at), value in self._notes.settings.items():
            last = name.rpartition(".")[2]
            is_read = (last, at) in self._notes.read
            if isinstance(value, Source) and not is_settled(value) and last in read and "." not in name:
                value, is_read = read[last], True
            yield RunSetting(name=name, is_read=is_read or self._may_be_read(last, value), **resolver.fields(value))

    def _may_be_read(self, name: str, value: Given) -> Literal[False] | None:
        """False only if no code that the run reaches could name the setting."""
        is_followed = not (self._notes.handed or self._trail.cut_short or isinstance(value, list))
        return False if is_followed and name not in self._names_used else None

    @cached_property
    def _names_used(self) -> set[str]:
        modules = (self._codebase.modules.get(path) for path in self._reached if isinstance(path, str))
        return {word for module in modules if module for word in module.words}

    @cached_property
    def _reached(self) -> dict[str | ir.Function | ir.Class, bool]:
        return self._notes.reached | self._trail.reached

    @cached_property
    def _reach(self) -> tuple[ReachedFile, ...]:
        definitions: dict[str, list[Definition]] = defaultdict(list)
        for used, is_sure in self._reached.items():
            if not isinstance(used, str) and used.name not in ("lambda", "block"):
                definitions[used.at.path].append(Definition(name=used.name, line=used.at.line, is_sure=is_sure))
        files = ((path, is_sure) for path, is_sure in self._reached.items() if isinstance(path, str))
        return tuple(
            ReachedFile(path=path, is_sure=is_sure, definitions=tuple(definitions[path]))
            for path, is_sure in files
            if path in self._codebase.paths.files
        )

    def _files(self, resolver: Resolver) -> Iterator[FileUse]:
        for made in self._notes.of(*_ACTIONS):
            path, mode = resolver.words(made.arguments.get("path")), made.arguments.get("mode")
            if not path.strip(f"{WILDCARD}/. ") or path == "file":
                continue
            is_output = isinstance(mode, Source) and not set(str(mode.value)).isdisjoint("wax") and is_settled(mode)
            action = cast(Literal["reads", "writes", "launches", "downloads"], "writes" if is_output else made.part)
            shipped = (
                self._codebase.paths.find(path, self._interpretation.scenario.entry) if action == "reads" else None
            )
            yield FileUse(
                action=action, path=str(shown(path)), location=made.at.location(), is_sure=made.is_sure, shipped=shipped
            )

    def _failures(
        self, scenario: Scenario, settings: tuple[RunSetting, ...], files: tuple[FileUse, ...]
    ) -> Iterator[RunFailure]:
        """A check of the settings, or a path among them, counts only where a command gives them all."""
        trail = self._trail
        has_config = trail.wants_config or any(setting.source is Provenance.CONFIG for setting in settings)
        is_complete = scenario.command and not (has_config or trail.cuts or self._notes.handed)
        surely_read = (file.path for file in self._reach if file.is_sure)
        for at, message in filter(None, map(self._codebase.syntax_error, surely_read)):
            yield RunFailure(kind=Stop.SYNTAX_ERROR, location=at.location(), message=message)
        for (stop, at), message in trail.failures.items():
            if is_complete or stop is not Stop.RAISES:
                yield RunFailure(kind=stop, location=at.location(), message=message)
        # Data is fetched and results are written, but a configuration is shipped or it is not there.
        written = {posixpath.basename(file.path) for file in files if file.action != "reads"}
        for file in files if scenario.command else ():
            name = posixpath.basename(file.path)
            is_absent = file.action == "reads" and not file.shipped and "…" not in file.path and name not in written
            if is_absent and file.is_sure and name.endswith(_CONFIGS) and not self._codebase.paths.has(name, ""):
                yield RunFailure(kind=Stop.ABSENT_FILE, location=file.location, message=f"there is no `{file.path}`")

    def _unknowns(self) -> Iterator[Unknown]:
        trail = self._trail
        if trail.cut_short:
            yield Unknown(location=None, reason=trail.cut_short)
        if trail.wants_config:
            yield Unknown(location=None, reason=OPEN_CONFIG)
        for path in trail.unread_configs:
            reason = f"its settings were not read: {self._codebase.unread_settings[path].reason}"
            yield Unknown(location=Location(path=path, line=1, end_line=1), reason=reason)
        yield from (Unknown(location=at.location(), reason=reason) for reason, at in self._notes.unknowns.items())
        yield from (Unknown(location=at.location(), reason=cap.value) for cap, at in trail.cuts)


def _sizes_batches(constant: RunConstant) -> bool:
    """`batch_size = 48`, in code that cuts its batches by hand."""
    is_used = constant.use in ("variable", "argument") and constant.value != 1
    is_elsewhere = CUES.has("not_of_training", spaced(constant.context))
    return is_used and is_named_for("batch_size", constant.name) and not is_elsewhere


def _ingredient(made: Made, resolver: Resolver) -> Ingredient:
    """Arguments that are data or objects are left out."""
    arguments = (Quantity(name=name, **resolver.fields(value)) for name, value in made.arguments.items())
    held = roles(made.rows) - {Role.POOLED}
    is_for_training = made.feeds_training and made.part != "optimiser"
    return Ingredient(
        part=made.part,
        name=made.name,
        location=made.at._replace(end_line=made.at.line).location(),
        is_sure=made.is_sure,
        split=", ".join(sorted(role.value for role in held)) or (Role.TRAIN.value if is_for_training else None),
        arguments=tuple(argument for argument in arguments if not argument.unknown),
    )
