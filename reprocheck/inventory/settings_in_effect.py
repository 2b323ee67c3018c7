"""Works out which settings are in effect: a default, unless a config overrides it, unless a command does."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from reprocheck.cues import spaced
from reprocheck.inventory.project import FILES, Project, is_configuration
from reprocheck.inventory.settings import Level, Setting, keys_of, settings_of
from reprocheck.inventory.settings_in_code import options_without_default, settings_in
from reprocheck.paper.readings import CUES
from reprocheck.repo import ir
from reprocheck.repo.commands import UNKNOWN_WORD, Command
from reprocheck.repo.configs import CONFIG_SUFFIXES, Config, scalar

_VALUE = r"-?\d[\d.]*(?:[eE][-+]?\d+)?"
_FLAG = re.compile(rf"(?:^|\s)-{{1,2}}([A-Za-z][\w.-]*)[ =]+[\"']?({_VALUE}|[A-Za-z]\w*|\[[\d., ]+\])(?=[\s\"'`\\;]|$)")
_ASSIGNMENT = re.compile(rf"([A-Za-z][\w.]*)['\"]?\s*(?::?=|:|,)\s*[\"']?({_VALUE}|[A-Za-z]+)(?=[\s\"',;)]|$)")
_GIVEN = re.compile(r"(?:(?<!\S)-{1,2}|(?<!\S)(?=[\w.]+=))([A-Za-z][\w.-]*)[ =](?!--)(\S+)")
_SERIES = re.compile(
    r"(\w+)(?: in|\s*:?=) ?\W*(?:(?:shell )?seq (?:(\d+) )?(\d+)|(\d+)\.\.(\d+)|((?:[\d.e-]+ +)+[\d.e-]+))"
)
_KEY = re.compile(r"([A-Za-z][\w-]*)[\"']? ?[:=]")
_MOST_CONFIGS = 400
_LARGEST_CONFIG = 100_000


class Settings:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._codebase = project.codebase

    def of(self, *keys: str) -> list[Setting]:
        """Those in effect, with the ones that win first."""
        return [setting for setting in self._in_effect if setting.key in keys]

    def is_passed_unseen(self, key: str) -> bool:
        """Whether a command gives it a value that we cannot read, such as a shell variable."""
        arguments = (" ".join(command.arguments) for commands in self._commands.values() for command in commands)
        given = (name for words in arguments for name, value in _GIVEN.findall(words) if UNKNOWN_WORD in value)
        return any((key, True) in keys_of(name.rpartition(".")[2]) for name in given)

    def is_left_to_user(self, key: str) -> bool:
        return any(key in options_without_default(module) for module in self._modules)

    @cached_property
    def _modules(self) -> list[ir.Module]:
        """A Python file that nothing imports may be a configuration, loaded by its path."""
        running = self._project.running
        own = self._project.own_modules
        return [m for m in own if m.path in running or FILES.has("settings_place", spaced(m.path)) or not running]

    @cached_property
    def _in_effect(self) -> list[Setting]:
        written = (*(s for module in self._modules for s in settings_in(module)), *self._in_configs, *self._in_text())
        kept = [
            setting for setting in dict.fromkeys((*written, *self._in_commands())) if not self._is_overridden(setting)
        ]
        needed = self._project.needed
        return sorted(kept, key=lambda s: (not s.is_exact, -s.level, s.at.path not in needed, s.at.order()))

    @cached_property
    def _in_configs(self) -> list[Setting]:
        paths = list(filter(self._project.is_own, filter(is_configuration, self._project.files)))[:_MOST_CONFIGS]
        small = (path for path in paths if self._codebase.code_size(path) < _LARGEST_CONFIG)
        likely = (path for path in small if any(map(keys_of, set(_KEY.findall(self._codebase.text(path))))))
        return [found for path in likely if (config := self._codebase.config(path)) for found in _entries(config, ())]

    def _in_text(self) -> Iterator[Setting]:
        """Scripts, make files and languages that we do not parse are read line by line."""
        project = self._project
        for path in filter(
            project.is_own, (*project.code_of_kind("scripts", "experiments"), *project.named("makefile"))
        ):
            is_script = path not in project.code_of_kind("experiments")
            for number, line in enumerate(self._codebase.text(path).split("\n"), start=1):
                if not line.lstrip().startswith(("#", "%", "-- ")):
                    level = Level.COMMAND if is_script else Level.LITERAL
                    yield from _on_line(line.partition(" #")[0], ir.Site(path, number, number), level)
        for document in project.documents:
            parsed = {command.at.line for command in self._codebase.commands if command.at.path == document.path}
            for passage in document.passages:
                is_command = re.match(r"\W*(?:th|julia|bash|sh|\./\S+) ", passage.text) or "`--" in passage.text
                found = (
                    _on_line(passage.text.replace("`", " "), passage.at, Level.COMMAND) if "-" in passage.text else ()
                )
                # A launcher's own options stand before the script's name, so a parsed command leaves them out.
                yield from (s for s in found if s.key == "multiplier" or (is_command and passage.at.line not in parsed))

    def _in_commands(self) -> Iterator[Setting]:
        for command in dict.fromkeys(command for commands in self._commands.values() for command in commands):
            words = " ".join(command.arguments)
            for name, value in (*_FLAG.findall(words), *_ASSIGNMENT.findall(words)):
                at = self._line_of(command, name)
                context = f"{command.script} {words}"
                yield from settings_of(name.rpartition(".")[2], [scalar(value)], at, Level.COMMAND, context)

    def _line_of(self, command: Command, name: str) -> ir.Site:
        """A command may go on for many lines."""
        start = command.at.line
        for number, line in enumerate(self._codebase.lines(command.at._replace(end_line=start + 80)), start):
            if re.search(rf"(?<![\w]){re.escape(name)}[ =]", line):
                return command.at._replace(line=number, end_line=number)
            if not line.rstrip().endswith("\\"):
                break
        return command.at._replace(end_line=start)

    @cached_property
    def _commands(self) -> dict[str, list[Command]]:
        """By script, the documented commands that run an experiment, and not a demonstration or only its scoring."""
        entries = (entry for entry in self._codebase.entries if entry.path in self._project.scope.files)
        return {entry.path: kept for entry in entries if (kept := list(filter(self._is_experiment, entry.commands)))}

    def _is_experiment(self, command: Command) -> bool:
        if not self._project.is_own(command.at.path) and command.at.path not in {
            d.path for d in self._project.documents
        }:
            return False
        above = self._codebase.lines(
            command.at._replace(line=max(command.at.line - 3, 1), end_line=command.at.line - 1)
        )
        names = spaced(f"{posixpath.basename(command.script)} {posixpath.basename(command.at.path)}")
        is_trial = CUES.has("trial_run", f"{' '.join(line for line in above if 'python' not in line)} {names}")
        return not is_trial and (not CUES.has("scoring", names) or "train" in names)

    def _is_overridden(self, setting: Setting) -> bool:
        """Whether every documented run that would use it gives another value."""
        if setting.level is Level.DEFAULT:
            scripts = [
                path for path in self._commands if setting.at.path in self._codebase.imports.reached_from([path])
            ]
            commands = [command for path in scripts for command in self._commands[path]]
            if not commands:
                return self._is_configured(setting, self._configs_named_in_code(setting.at.path))
            in_code = self._configs_named_in_code(setting.at.path)
            return all(
                _passes(c, setting) or self._is_configured(setting, self._configs_of(c) or in_code) for c in commands
            )
        if setting.level is Level.CONFIG:
            every = [(path, command) for path, commands in self._commands.items() for command in commands]
            using = [
                c for path, c in every if setting.at.path in (self._configs_of(c) or self._configs_named_in_code(path))
            ]
            return bool(using) and all(_passes(command, setting) for command in using)
        return False

    def _is_configured(self, setting: Setting, configs: set[str]) -> bool:
        return any(other.at.path in configs and other.name == setting.name for other in self._in_configs)

    def _configs_of(self, command: Command) -> set[str]:
        words = (word.rpartition("=")[2] for word in command.arguments if word.endswith(CONFIG_SUFFIXES))
        return {found for word in words if (found := self._codebase.paths.find(word, command.at.path))}

    def _configs_named_in_code(self, path: str) -> set[str]:
        nodes = self._codebase.modules[path].nodes
        words = (node.value for node in nodes if isinstance(node, ir.Const) and isinstance(node.value, str))
        return {
            found
            for word in words
            if word.endswith(CONFIG_SUFFIXES) and (found := self._codebase.paths.find(word, path))
        }


def _passes(command: Command, setting: Setting) -> bool:
    """Whether it gives the setting a value. A placeholder gives none."""
    given = _GIVEN.findall(" ".join(command.arguments))
    return any(
        spaced(name.rpartition(".")[2]).lower() == setting.name and UNKNOWN_WORD not in value for name, value in given
    )


def _entries(config: Config, keys: tuple[str, ...]) -> Iterator[Setting]:
    if isinstance(config.value, dict):
        for key, child in config.value.items():
            yield from _entries(child, (*keys, key))
    elif keys:
        items = config.value if isinstance(config.value, list) else [config]
        values = [item.value for item in items if not isinstance(item.value, list | dict)]
        is_optimiser = len(keys) > 1 and keys[-1].lower() in ("name", "type", "_target_") and keys_of(keys[-2])
        outer = spaced(" ".join(keys[:-1]))
        for setting in settings_of(keys[-2] if is_optimiser else keys[-1], values, config.at, Level.CONFIG, outer):
            yield replace(setting, is_exact=False) if CUES.has("scoring", outer) else setting


def _on_line(line: str, at: ir.Site, level: Level) -> Iterator[Setting]:
    """Such a line is read without its grammar, so it can support a claim but is too loose to contradict one."""
    found = [
        setting
        for name, value in (*_FLAG.findall(line), *_ASSIGNMENT.findall(line))
        for setting in settings_of(name.rpartition(".")[2], [scalar(value)], at, level, line)
    ]
    for name, first, last, start, stop, listed in _SERIES.findall(line):
        count = min(int(last or stop) - int(first or start or 1) + 1, 100_000) if not listed else 0
        values: list[ir.Constant] = [*map(scalar, listed.split())] or [*range(count)]
        found += settings_of(name, values, at, level, line) if listed or "seed" in name.lower() else ()
    return (replace(setting, is_exact=False) for setting in found)
