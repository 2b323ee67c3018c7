"""Settings as constants: from defaults, configuration files and documented commands."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from reprocheck.flow import hints, vocabulary
from reprocheck.flow.provenance import Basis
from reprocheck.flow.run import Run
from reprocheck.flow.values import HOLE, TRUE, UNKNOWN, Kind, Object, Setting, Value, reference
from reprocheck.repo import ir
from reprocheck.repo.configs import Config, scalar

SETTINGS = "settings"

_REFERENCE = re.compile(r"\$\{[^}]*\}")
_OPTION = re.compile(r"--?[A-Za-z]")


def setting(run: Run, name: str, value: Value, at: ir.Site) -> Value:
    """The value, as the setting of this name."""
    if value.refs:
        return value
    origins = value.origins
    if vocabulary.says(name, "labels") and not vocabulary.says(name, "files") and not vocabulary.role_of_name(name):
        origins = ()
    elif not origins and (value.texts or not value.consts):
        origins = unset(run, name, at).origins
    return Value(value.consts, (), origins, value.marks, value.exact and not run.scenario.open, Setting(name))


def unset(run: Run, name: str, at: ir.Site) -> Value:
    """A setting whose value we do not know. Its name may still say which split's file it is."""
    role = vocabulary.role_of_file(name)
    return Value(origins=hints.hint(run, role, at, name, Basis.NAME) if role else (), setting=Setting(name))


def new_settings(run: Run, at: ir.Site) -> Object:
    made = run.heap.new(Kind.MAPPING, at)
    made.name, made.open = SETTINGS, True
    return made


def literal(run: Run, value: ir.Constant, at: ir.Site) -> Value:
    if not isinstance(value, str):
        return Value((value,), exact=True)
    return UNKNOWN if value in (HOLE, "???") else hints.text(run, _REFERENCE.sub(HOLE, value), at)


def from_config(run: Run, config: Config, name: str = "") -> Value:
    run.spend()
    if isinstance(config.value, list):
        return run.heap.sequence(config.at, [from_config(run, item, name) for item in config.value])
    if not isinstance(config.value, dict):
        return setting(run, name, literal(run, config.value, config.at), config.at)
    made = new_settings(run, config.at)
    made.cells.update({key: from_config(run, item, key) for key, item in config.value.items()})
    return reference(made)


def config_path(run: Run, written: Value, at: ir.Site, suffixes: tuple[str, ...]) -> str | None:
    """The configuration file that a path names. Where the path is not known, the scenario may offer one."""
    paths = run.codebase.paths
    found = (paths.find(text, near) for text in written.texts for near in (run.scenario.entry, at.path))
    if path := next((path for path in found if path and path in paths.files and path.endswith(suffixes)), None):
        return path
    pattern = next(iter(written.texts), HOLE)
    if HOLE not in pattern or written.origins or posixpath.splitext(pattern)[1] not in ("", *suffixes):
        return None
    run.seen.wants_config = run.seen.wants_config or suffixes
    return run.scenario.config if run.scenario.config and run.scenario.config.endswith(suffixes) else None


def read_file(run: Run, written: Value, at: ir.Site, suffixes: tuple[str, ...]) -> Value | None:
    path = config_path(run, written, at, suffixes)
    config = run.codebase.config(path, is_needed=True) if path else None
    return from_config(run, config) if config and isinstance(config.value, dict) else None


def as_settings(run: Run, name: str, value: Value, at: ir.Site) -> Value:
    """A constant or a mapping that is written in code, once it is known to be part of a configuration."""
    plain = [held for held in value.objects if held.kind is Kind.MAPPING and held.name != SETTINGS]
    if plain:
        tree = new_settings(run, at)
        overlay(run, tree, plain[0])
        return reference(tree)
    return setting(run, name, value, at) if value.is_constant and not value.setting else value


def overlay(run: Run, base: Object, newer: Object) -> None:
    """Merge one tree of settings into another."""
    for key, value in list(newer.cells.items()):
        old = base.cells.get(key, UNKNOWN).objects
        if old and value.objects and old[0].kind is value.objects[0].kind is Kind.MAPPING:
            overlay(run, old[0], value.objects[0])
        else:
            run.heap.write(base, key, as_settings(run, str(key), value, newer.at))


def given_options(run: Run) -> Iterator[tuple[str, list[str]]]:
    """Each option of the scenario's command, without its dashes, and the words that follow it."""
    options: list[tuple[str, list[str]]] = [("", [])]
    for word in run.scenario.command.arguments if run.scenario.command else ():
        name, equals, value = word.partition("=")
        if _OPTION.match(word) or (equals and name.lstrip("+").replace(".", "_").isidentifier()):
            options.append((name.lstrip("-+"), [value] if equals else []))
        else:
            options[-1][1].append(word)
    yield from options


def from_words(run: Run, words: list[str], *, many: bool = False) -> Value:
    """The value that the words after an option stand for."""
    at = run.scenario.command.at if run.scenario.command else run.options.at
    values = [literal(run, scalar(word), at) for word in words]
    return run.heap.sequence(at, values) if many else next(iter(values), TRUE)


def apply_overrides(run: Run, tree: Object, options: Iterable[tuple[str, list[str]]]) -> None:
    """Apply the command's `a.b=value` and `--a.b value` to a tree of settings."""
    for dotted, words in options:
        *sections, name = dotted.replace("-", "_").split(".")
        holders = [tree]
        for section in sections:
            holders = [held for holder in holders for held in holder.cells.get(section, UNKNOWN).objects]
        for holder in holders if name else ():
            if not (holder.lookup(name) or UNKNOWN).refs:
                run.heap.write(holder, name, setting(run, name, from_words(run, words), tree.at))
