"""Finds where commands, programs and READMEs name a script or a configuration."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass

from reprocheck.cues import Cues, spaced
from reprocheck.engine.trail import Stop
from reprocheck.inventory.documents import Standing
from reprocheck.inventory.gap import Need
from reprocheck.inventory.project import FILES, LONGEST_LINE, Project
from reprocheck.inventory.reach import Reach
from reprocheck.inventory.supplies import URL
from reprocheck.repo import ir
from reprocheck.repo.codebase import is_readme
from reprocheck.repo.commands import Command
from reprocheck.repo.readme import CUES as README
from reprocheck.repo.readme import Passage

_CODE = Cues("inventory/code")
_SCRIPT = r"\.(?:py|sh|ipynb|R|Rmd|lua|jl|perl|pl)"
_IN_PROSE = re.compile(rf"[^\s`'\"(\[=,;:|]*?\w(?:{_SCRIPT}|\.ya?ml|\.txt)(?![\w/*-]|\.\w)")
_LAUNCHED = re.compile(
    rf"(?:^\s*|[;&|]\s*|\b(?:python[\d.]*|bash|sh|perl|Rscript|sbatch)\s+(?:-u\s+)?)([\w./-]+{_SCRIPT})(?![\w.=])"
)
_INSTALLED_FROM = re.compile(r"(?:install|create|update)\b.*? (?:-r|-f|--file)[ =](\S+\.(?:txt|ya?ml))")
_PLAIN_PATH = re.compile(r"(?:\.\.?/)*(?:\w[\w.+-]*/)*[A-Za-z\d][\w.+-]+")
_BASE = "_base_"
_CONFIGS = (".yaml", ".yml", ".toml", ".gin", ".jsonnet")
# These are as often data or code as settings.
_MAYBE_CONFIGS = (".json", ".py", ".cfg", ".ini", ".conf")


@dataclass(frozen=True)
class Mention:
    """`need` is the documented command that would reach for the file, from the working `folder`.

    A README's `passage` that gives no command `instructs` if it tells the reader to run the file.
    """

    written: str
    at: ir.Site
    need: Need | None = None
    folder: str = ""
    passage: Passage | None = None
    instructs: bool = False


def mentions(reach: Reach) -> Iterator[Mention]:
    found = (
        *_in_commands(reach.project),
        *_in_runs(reach),
        *_in_configurations(reach),
        *_in_programs(reach),
        *_in_prose(reach.project),
    )
    return (mention for mention in found if _PLAIN_PATH.fullmatch(mention.written))


def _in_commands(project: Project) -> Iterator[Mention]:
    for command in (command for command in project.commands if command.origin.cell is None):
        need = Need.of(command) if project.is_documented(command) else None
        named = [*_configurations(command)] if project.codebase.script_of(command) else []
        if _names_script(project, command):
            named.insert(0, (command.script, command.at))
        for written, at in named:
            at = at._replace(end_line=at.line)
            # A tool's manual shows how to give it the reader's own settings.
            is_sample = command.function and "/" not in written and at.path in project.standing
            if not is_sample:
                yield Mention(written, at, need, command.folder, project.passage_with(posixpath.basename(written), at))


def _names_script(project: Project, command: Command) -> bool:
    """Not a module of an installed package, nor a bare name, which a shell looks for among the installed programs."""
    if command.module:
        top, dot, _ = command.module.partition(".")
        return bool(dot) and project.codebase.paths.find(top, command.at.path) in project.codebase.paths.folders
    is_looked_up = len(command.program) < 2 or command.program[0] in ("source", ".")
    return not command.function and ("/" in command.script or not is_looked_up)


def _configurations(command: Command) -> Iterator[tuple[str, ir.Site]]:
    sites = command.sites or (command.at,) * len(command.arguments)
    given = [
        (before, word, at) for before, word, at in zip(("", *command.arguments), command.arguments, sites, strict=False)
    ]
    for before, word, at in (*command.launcher, *given):
        option, _, written = word.rpartition("=")
        role = spaced(option or before) if option or before.startswith("-") or (before, word, at) not in given else ""
        is_settings = FILES.has("settings", f"{role} {spaced(posixpath.dirname(written))}")
        is_input = not FILES.has("made_place", f"{role} {spaced(posixpath.dirname(written))}")
        if is_input and written.endswith(_CONFIGS + _MAYBE_CONFIGS * is_settings):
            yield written, at


def _in_runs(reach: Reach) -> Iterator[Mention]:
    """A configuration that a documented run surely opens."""
    for run, command in reach.documented:
        opened = {failure.location for failure in run.failures if failure.kind == Stop.ABSENT_FILE}
        for file in (file for file in run.files if file.action == "reads" and file.location in opened):
            if not FILES.has("made_place", spaced(posixpath.dirname(file.path))):
                yield Mention(file.path, ir.Site.of(file.location), Need.of(command), command.folder)


def _in_configurations(reach: Reach) -> Iterator[Mention]:
    """The files on which a documented command's configuration builds: `_base_ = ["../models/net.py"]`."""
    codebase = reach.codebase
    for run, command in reach.documented:
        given = (codebase.paths.find(written, run.script) for written, _ in _configurations(command))
        for path in filter(None, given):
            for written, at in _bases(reach, path):
                yield Mention(
                    posixpath.normpath(posixpath.join(posixpath.dirname(path), written)), at, Need.of(command)
                )


def _bases(reach: Reach, path: str) -> Iterator[tuple[str, ir.Site]]:
    if module := reach.codebase.modules.get(path):
        values = (one.value for one in module.body if isinstance(one, ir.Assign) and ir.dotted(one.targets[0]) == _BASE)
        yield from ((str(node.value), node.at) for node in ir.walk(tuple(values)) if isinstance(node, ir.Const))
    elif (config := reach.codebase.config(path)) and isinstance(config.value, dict):
        for base in (entry for key, entry in config.value.items() if key.lower() == _BASE):
            yield from ((str(one.value), one.at) for one in (base.value if isinstance(base.value, list) else [base]))


def _in_programs(reach: Reach) -> Iterator[Mention]:
    """The scripts that a program starts."""
    sure = [
        (file.path, Need.of(command))
        for run, command in reach.documented
        for file in run.files
        if file.action == "launches" and file.is_sure
    ]
    for module in (module for module in reach.project.own_modules if module.path in reach.used):
        if any(isinstance(node, ir.Call) and _CODE.has("launches", ir.dotted(node)) for node in module.nodes):
            for node in (node for node in _command_lines(module) if reach.may_run(node.at)):
                line = _CODE.pattern("starts_nothing").split(str(node.value)[:LONGEST_LINE])[0]
                for written in _LAUNCHED.findall(line):
                    yield Mention(written, node.at, next((need for text, need in sure if written in text), None))


def _command_lines(module: ir.Module) -> Iterator[ir.Const]:
    """Its strings, but for those that are pieces of a path, or arguments of a program that starts nothing."""
    inert: set[ir.Node] = set()
    for node in module.nodes:
        if isinstance(node, ir.Call) and _CODE.has("takes_no_command", ir.dotted(node)):
            inert.update(node.arguments)
        elif isinstance(node, ir.Compare):
            inert.update((node.left, node.right))
        elif isinstance(node, ir.Sequence) and node.items and isinstance(first := node.items[0], ir.Const):
            inert.update(node.items if _CODE.has("starts_nothing", str(first.value)) else ())
    strings = (node for node in module.nodes if isinstance(node, ir.Const) and isinstance(node.value, str))
    return (node for node in strings if node not in inert)


def _in_prose(project: Project) -> Iterator[Mention]:
    for document in project.documents:
        if is_readme(document.path) and project.standing[document.path] is not Standing.COPIED:
            for passage in (passage for passage in document.passages if not passage.text.startswith("#")):
                yield from _in_passage(passage)


def _in_passage(passage: Passage) -> Iterator[Mention]:
    """A configuration, or a name such as Flux.jl, is surely a file only when it is given with its folder."""
    text = URL.sub(" ", passage.without_labels).replace("\\_", "_").replace("**", "")
    lists = _INSTALLED_FROM.findall(text)
    for named in _IN_PROSE.finditer(text):
        written, before = named[0], text[: named.start()]
        is_file = re.search(f"{_SCRIPT}$", written) and (not written.endswith(".jl") or "/" in written)
        is_file = is_file or (written.endswith(_CONFIGS) and FILES.has("settings", spaced(posixpath.dirname(written))))
        is_list = written in lists or (not passage.is_code and re.search(r"requirements?\.txt$", written))
        if is_list or (is_file and not passage.is_code and README.has("uses_file", text)):
            instructs = not is_list and README.has("runs_file", before[-60:])
            yield Mention(written, passage.at, passage=passage, instructs=instructs)
