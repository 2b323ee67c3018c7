"""Follows the commands of one file into the functions, scripts and Makefiles that they call."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from tree_sitter import Node

from reprocheck.repo import ir
from reprocheck.repo.commands import places
from reprocheck.repo.commands.builtins import run_builtin
from reprocheck.repo.commands.command import UNKNOWN_WORD, Command
from reprocheck.repo.commands.console_scripts import ConsoleScript
from reprocheck.repo.commands.launchers import (
    Launch,
    LaunchKind,
    Option,
    find_launch,
    is_shell_script,
    is_tool,
    listed,
    slurm_options,
)
from reprocheck.repo.commands.limits import DEEPEST_CALL, MOST_COMMANDS, MOST_VALUES, STEPS_IN_FULL, Limit, Meter
from reprocheck.repo.commands.makefiles import MAKEFILES, Makefile
from reprocheck.repo.commands.shell import Shell, ShellFrame
from reprocheck.repo.commands.snippet import Snippet
from reprocheck.repo.commands.state import ShellState, ShellWord, joined
from reprocheck.repo.commands.words import PLACEHOLDER
from reprocheck.repo.languages import language_of
from reprocheck.repo.paths import Paths
from reprocheck.repo.syntax import children, parse, text

_TASKS = re.compile(r"(\d{1,9})(?:-(\d{1,9})(?::([1-9]\d{0,8}))?)?")
# `--data <path-to-data>` is left for the reader to fill in, and `<in.txt >out.txt` or `<in.txt 2>log` redirects.
_LEFT_OPEN = re.compile(r"(?<![<\w])<[A-Za-z/][\w ./,:-]{0,100}(?<! )(?<! \d)>")


@dataclass
class ShellSources:
    """What commands can refer to. Each source is parsed once."""

    paths: Paths
    text_of: Callable[[str], str]
    console_scripts: dict[str, ConsoleScript]
    _trees: dict[str, Node] = field(default_factory=dict)
    _scripts: dict[str, tuple[Node, list[Option]]] = field(default_factory=dict)
    _makefiles: dict[str, Makefile] = field(default_factory=dict)

    def tree(self, source: str) -> Node:
        if source not in self._trees:
            self._trees[source] = parse("bash", source)
        return self._trees[source]

    def script(self, path: str) -> tuple[Node, list[Option]]:
        """A script's tree, and its options for Slurm."""
        if path not in self._scripts:
            source = self.text_of(path).replace("\r\n", "\n")
            source = _from_batch(source) if path.lower().endswith((".bat", ".cmd")) else source
            source = _LEFT_OPEN.sub(PLACEHOLDER, source)
            self._scripts[path] = parse("bash", re.sub(r"\\[ \t]+\n", "\\\\\n", source)), slurm_options(source, path)
        return self._scripts[path]

    def makefile(self, path: str) -> Makefile:
        if path not in self._makefiles:
            self._makefiles[path] = Makefile(self.text_of(path))
        return self._makefiles[path]


class Follower(Shell):
    """`found` holds the commands in the order in which they would start."""

    def __init__(self, repository: ShellSources, meter: Meter) -> None:
        super().__init__(meter)
        self.repository = repository
        self.found: dict[Command, None] = {}
        self._called: set[Node] = set()

    def read_script(self, path: str) -> None:
        """With no caller. A function that nothing calls is read too, since a user may call it by name."""
        states = self._script(path, ShellState(), ShellFrame(ir.Site(path, 1, 1)))
        for body, frame in list(self.functions.values()):
            if body not in self._called and frame.start.path == path:
                self.run(body, replace(states[0].copy(), jump=None), frame)

    def read_snippets(
        self, snippets: Iterable[Snippet], frame: ShellFrame, states: list[ShellState]
    ) -> list[ShellState]:
        """In order, each seeing the variables and the folder that those before it left."""
        for source, line in snippets:
            here = replace(frame, start=frame.start._replace(line=line))
            states = self.block([self.repository.tree(source)], states, here)
            for state in states:
                state.jump = None
        return states

    @property
    def is_thinned(self) -> bool:
        return len(self.found) >= MOST_COMMANDS or self.meter.steps >= STEPS_IN_FULL

    def matching(self, word: ShellWord, state: ShellState) -> list[ShellWord]:
        paths = self.repository.paths
        self.meter.spend(len(paths.files) // 50)
        found = places.matching(word.text, state.folder, word.at.path, paths)
        return [word._replace(text=path) for path in found or [word.text.replace("*", UNKNOWN_WORD)]]

    def printed_by(self, source: str, frame: ShellFrame, state: ShellState) -> str:
        states = self.inline(source, replace(frame, is_captured=True), replace(state.copy(), output=()))
        outputs = {" ".join(after.output) for after in states}
        return outputs.pop() if len(outputs) == 1 else UNKNOWN_WORD

    def inline(self, source: str, frame: ShellFrame, state: ShellState) -> list[ShellState]:
        if self._is_too_deep(frame):
            return [replace(state, output=(UNKNOWN_WORD,))]
        self.meter.spend(len(source) // 40)
        tree = self.repository.tree(source.replace(UNKNOWN_WORD, "${UNKNOWN_WORD}"))
        return self.run(tree, state, replace(frame, depth=frame.depth + 1))

    def command(self, node: Node, more: Sequence[Node], state: ShellState, frame: ShellFrame) -> list[ShellState]:
        expansion, at = self.expansion(state, frame), frame.lines_of(node)
        parts = [*node.children_by_field_name("name"), *node.children_by_field_name("argument"), *more]
        if _is_inert(text(node), frame) and text(node).split()[0] not in self.functions:
            state.status, state.output = None, (UNKNOWN_WORD,)
            return [state]
        words = [word for written, line in _written(parts, frame) for word in expansion.fields(written, line)]
        prefixed = {}
        for part in (part for part in children(node) if part.type == "variable_assignment"):
            name, _, value = text(part).partition("=")
            prefixed[name] = joined(expansion.text(value, frame.line_of(part)), frame.line_of(part))
        state.status = None
        if self.reads_forgotten(" ".join(map(text, (node, *more)))) and self._may_lead_on(words):
            self.meter.reach(Limit.PATHS)
        match [word.text for word in words]:
            case []:
                pass
            case [name, *_] if name in self.functions:
                return self._call_function(name, words[1:], prefixed, state, frame, at)
            case ["popd", *_] | ["cd", "-"]:
                state.folder = state.value("OLDPWD").replace(UNKNOWN_WORD, "")
                state.entered = state.entered[:-1]
            case ["cd" | "pushd", *_, folder]:
                state.set("OLDPWD", ShellWord(state.folder, at))
                state.entered = (*state.entered[-MOST_VALUES:], folder)
                state.folder = places.enter(folder, state.folder, at.path, self.repository.paths)
            case ["mkdir", *folders]:
                state.made = state.made.union(map(posixpath.normpath, folders))
            case ["let", *expressions]:
                for expression in expressions:
                    self.calculate(expression, state, at, frame)
            case ["eval", *rest]:
                return self.inline(" ".join(rest).replace("\n", " "), replace(frame, start=at), state)
            case _ if run_builtin(words, state, self.meter):
                pass
            case _:
                state.output = (UNKNOWN_WORD,)
                if launch := find_launch(words, self.repository.console_scripts):
                    return self._launch(replace(launch, environment=prefixed | launch.environment), state, frame, at)
        return [state]

    def _may_lead_on(self, words: Sequence[ShellWord]) -> bool:
        """Whether a command may start a program, or shape a later one by other means than what it prints."""
        name = words[0].text if words else ""
        is_followed = name in (*self.functions, "cd", "pushd", "mkdir", "eval", "set", "shift") or UNKNOWN_WORD in name
        return is_followed or bool(words and find_launch(words, self.repository.console_scripts))

    def _is_too_deep(self, frame: ShellFrame) -> bool:
        if frame.depth >= DEEPEST_CALL:
            self.meter.reach(Limit.DEPTH)
        return frame.depth >= DEEPEST_CALL

    def _call_function(
        self,
        name: str,
        arguments: list[ShellWord],
        prefixed: dict[str, ShellWord],
        state: ShellState,
        frame: ShellFrame,
        at: ir.Site,
    ) -> list[ShellState]:
        if self._is_too_deep(frame):
            return [state]
        body, home = self.functions[name]
        self._called.add(body)
        local = [*prefixed, *re.findall(r"\blocal +(?:-\w +)?(\w+)", text(body))]
        inside = replace(state.copy(), arguments=tuple(arguments), exported=state.exported.union(prefixed))
        for variable, word in prefixed.items():
            inside.set(variable, word)
        via = frame.via if home.start.path == at.path else (*frame.via, at)
        states = self.run(body, inside, replace(frame, start=home.start, via=via, depth=frame.depth + 1))
        for after in states:
            after.arguments, after.exported = state.arguments, after.exported - (prefixed.keys() - state.exported)
            after.jump = after.jump if after.jump == "exit" else None
            for variable in local:
                after.variables.pop(variable, None)
            after.variables |= {
                variable: state.variables[variable] for variable in local if variable in state.variables
            }
        return states

    def _launch(self, launch: Launch, state: ShellState, frame: ShellFrame, at: ir.Site) -> list[ShellState]:
        paths, target = self.repository.paths, launch.target.text
        called = ShellFrame(at, (*frame.via, at), (*frame.launcher, *launch.options), frame.depth + 1)
        match launch.kind:
            case LaunchKind.SCRIPT:
                self._record(launch, target.replace("\\", "/"), state, frame, at)
            case LaunchKind.CONSOLE_SCRIPT:
                script, function = self.repository.console_scripts[target]
                self._record(launch, script, state, frame, at, function)
            case LaunchKind.MODULE:
                found = places.find_module(target, state.folder, at.path, paths)
                if not is_tool(target) or (found and "." in target):
                    self._record(launch, found or f"{target.replace('.', '/')}.py", state, frame, at)
            case LaunchKind.INLINE:
                inside = replace(frame, start=launch.target.at, launcher=called.launcher)
                self.inline(target, inside, state.child((), launch.environment))
            case LaunchKind.MAKE:
                self._make(launch, state, called)
            case LaunchKind.SHELL | LaunchKind.SOURCED:
                return self._call_script(launch, state, frame, called)
        return [state]

    def _record(
        self,
        launch: Launch,
        script: str,
        state: ShellState,
        frame: ShellFrame,
        at: ir.Site,
        function: str | None = None,
    ) -> None:
        if not self.forgotten.isdisjoint(state.exported):
            self.meter.reach(Limit.PATHS)
        environment = {name: state.value(name) for name in sorted(state.exported)}
        environment |= {name: word.text for name, word in launch.environment.items()}
        command = Command(
            at,
            script,
            state.folder,
            arguments=tuple(word.text for word in launch.arguments),
            sites=tuple(word.at for word in launch.arguments),
            launcher=(*frame.launcher, *launch.options),
            environment=tuple(environment.items()),
            function=function,
            via=frame.via,
            made=state.made,
            entered=state.entered,
            program=launch.program,
            module=launch.target.text if launch.kind is LaunchKind.MODULE else None,
        )
        self.found[command] = None

    def _call_script(
        self, launch: Launch, state: ShellState, frame: ShellFrame, called: ShellFrame
    ) -> list[ShellState]:
        written, at = launch.target.text.replace("\\", "/"), called.start
        path = places.find_file(written, state.folder, at.path, self.repository.paths)
        if path is None:
            if is_shell_script(written):
                self._record(launch, written, state, frame, at)
            return [state]
        is_other_code = not is_shell_script(path) and language_of(path)
        if is_other_code or any(site.path == path for site in called.via) or self._is_too_deep(frame):
            return [state]
        called = replace(called, start=ir.Site(path, 1, 1))
        if launch.kind is LaunchKind.SOURCED:
            inside = replace(state, arguments=tuple(launch.arguments) or state.arguments)
            return [
                replace(after, arguments=state.arguments, jump=None) for after in self._script(path, inside, called)
            ]
        child = state.child(launch.arguments, launch.environment | _exported_by_slurm(launch.options))
        child.folder = places.started_in(path, written) or state.folder
        functions, self.functions = self.functions, {}
        self._script(path, child, called)
        self.functions = functions
        return [state]

    def _script(self, path: str, state: ShellState, frame: ShellFrame) -> list[ShellState]:
        """Once, or once for each task of a Slurm array. Options on the command line come last, and win."""
        tree, directives = self.repository.script(path)
        frame = replace(frame, launcher=(*directives, *frame.launcher))
        arrays = [(value, at) for name, value, at in frame.launcher if name in ("array", "a")]
        if not arrays or "SLURM_ARRAY_TASK_ID" in state.variables:
            return self.run(tree, state, frame)
        tasks = list(islice(_tasks(arrays[-1][0]), MOST_VALUES + 1)) or [UNKNOWN_WORD]
        if len(tasks) > MOST_VALUES:
            self.meter.reach(Limit.VALUES)
        state.exported |= {"SLURM_ARRAY_TASK_ID"}
        for task in tasks[:MOST_VALUES]:
            state.set("SLURM_ARRAY_TASK_ID", ShellWord(task, arrays[-1][1]))
            self.run(tree, state.copy(), frame)
        return [state]

    def _make(self, launch: Launch, state: ShellState, called: ShellFrame) -> None:
        given, targets, folder, names = dict(launch.environment), [], state.folder, list(MAKEFILES)
        paths, near, words = self.repository.paths, called.start.path, iter(launch.arguments)
        for word in words:
            name, equals, value = word.text.partition("=")
            if name == "-C":
                folder = places.enter(next(words, word).text, folder, near, paths)
            elif name == "-f":
                names = [next(words, word).text]
            elif equals and name.isidentifier():
                given[name] = word._replace(text=value)
            elif not name.startswith("-") and not name.isdigit():
                targets.append(name)
        folders = [folder] if folder == "." or (folder and folder in paths.folders) else [posixpath.dirname(near), ""]
        tries = (posixpath.normpath(posixpath.join(base, name)) for base in folders for name in names)
        path = next((path for path in tries if path in paths.files), None)
        if path and called.start not in called.via[:-1] and not self._is_too_deep(called):
            child = replace(state.child((), given), folder=posixpath.dirname(path) or ".")
            snippets = self.repository.makefile(path).snippets(targets, given)
            self.read_snippets(snippets, replace(called, start=ir.Site(path, 1, 1)), [child])


def _is_inert(command: str, frame: ShellFrame) -> bool:
    """Whether its words need no expanding. What `echo` prints matters only inside `$(...)`."""
    name = command.partition(" ")[0]
    is_noted = name == "mkdir" or (name == "echo" and frame.is_captured)
    return name in listed("inert") and "$(" not in command and not is_noted


def _written(parts: Sequence[Node], frame: ShellFrame) -> list[tuple[str, ir.Site]]:
    """The words of a command. The grammar cuts some in two, as where `--lr=` ends a line and its value follows."""
    words: list[tuple[str, ir.Site]] = []
    end = -1
    for part in parts:
        written = text(part)
        is_joined = part.start_byte == end or (words and part.start_byte == end + 2 and words[-1][0].endswith("="))
        words.append((words.pop()[0] + written if is_joined else written, frame.line_of(part)))
        end = part.end_byte
    return words


def _tasks(array: str) -> Iterator[str]:
    """The task numbers of `--array=0-8:2,11%4`."""
    if UNKNOWN_WORD not in array:
        for first, last, step in _TASKS.findall(array.partition("%")[0]):
            yield from map(str, range(int(first), int(last or first) + 1, int(step or 1)))


def _exported_by_slurm(options: Iterable[Option]) -> dict[str, ShellWord]:
    """The variables of `--export=ALL,LR=0.1`."""
    pairs = ((pair.partition("="), at) for name, value, at in options if name == "export" for pair in value.split(","))
    return {name: ShellWord(value, at) for (name, equals, value), at in pairs if equals}


def _from_batch(source: str) -> str:
    """A Windows batch file's variables, comments and continuations, as a shell writes them."""
    source = re.sub(r"(?im)^[ \t]*@?(?:rem\b|::|echo\b).*", "", source)
    source = re.sub(r'(?im)^[ \t]*set +"?(\w+)=([^"\n]*)"?', r'\1="\2"', source)
    source = re.sub(r"%(\w+)%|%(\d)|%%(\w)", lambda found: f"${{{found[1] or found[2] or found[3]}}}", source)
    return source.replace("\\", "/").replace("^\n", "\\\n")
