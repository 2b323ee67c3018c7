"""Interprets shell statements without running anything. An undecided condition is taken both ways."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from tree_sitter import Node

from reprocheck.repo import ir
from reprocheck.repo.commands.command import UNKNOWN_WORD
from reprocheck.repo.commands.conditions import assume, outcomes
from reprocheck.repo.commands.expansion import Expansion
from reprocheck.repo.commands.launchers import Option
from reprocheck.repo.commands.limits import MOST_PATHS, MOST_VALUES, Limit, Meter
from reprocheck.repo.commands.state import ShellState, ShellWord, distinct, merged, most_varied
from reprocheck.repo.syntax import children, text

_UPDATE = re.compile(r"\s*(?:(\w+)\s*(?:([-+*/]?)=(?!=)(.+)|(\+\+|--))|(\+\+|--)(\w+))\s*", re.DOTALL)
_OWN_OPTIONS = re.compile(r"\bgetopts\b|\$[#1]|\$\{(?:#\}|1)")
_EXPRESSIONS = ("test_command", "binary_expression", "unary_expression", "parenthesized_expression")


@dataclass(frozen=True)
class ShellFrame:
    """Where the source that is being read begins, and the calls and launchers that led to it."""

    start: ir.Site
    via: tuple[ir.Site, ...] = ()
    launcher: tuple[Option, ...] = ()
    depth: int = 0
    is_captured: bool = False

    def line_of(self, node: Node) -> ir.Site:
        line = self.start.line + node.start_point[0]
        return ir.Site(self.start.path, line, line, self.start.cell)

    def lines_of(self, node: Node) -> ir.Site:
        return self.line_of(node)._replace(end_line=self.start.line + node.end_point[0])


class Shell(ABC):
    """The control flow and the variables. A statement takes one state, which it may change, and gives one a path."""

    def __init__(self, meter: Meter) -> None:
        self.meter = meter
        self.functions: dict[str, tuple[Node, ShellFrame]] = {}
        # The variables that were made unknown to save paths, and those computed from them.
        self.forgotten: set[str] = set()
        self._loop_values: set[tuple[ir.Site, int, str]] = set()

    @abstractmethod
    def command(self, node: Node, more: Sequence[Node], state: ShellState, frame: ShellFrame) -> list[ShellState]:
        """A simple command. `more` are the arguments that follow a redirection."""

    @abstractmethod
    def printed_by(self, source: str, frame: ShellFrame, state: ShellState) -> str:
        """The output of `$(source)`."""

    @abstractmethod
    def inline(self, source: str, frame: ShellFrame, state: ShellState) -> list[ShellState]:
        """Shell source that is given as a string."""

    @abstractmethod
    def matching(self, word: ShellWord, state: ShellState) -> list[ShellWord]:
        """The files that a pattern stands for."""

    @property
    @abstractmethod
    def is_thinned(self) -> bool:
        """Whether so much has been read that loops should no longer repeat a value."""

    def expansion(self, state: ShellState, frame: ShellFrame) -> Expansion:
        return Expansion(
            state, self.meter, lambda source, at, now: self.printed_by(source, replace(frame, start=at), now)
        )

    def block(self, nodes: Iterable[Node], states: list[ShellState], frame: ShellFrame) -> list[ShellState]:
        for node in nodes:
            paths = self.paths(states, frame.start)
            states = [after for state in paths for after in ([state] if state.jump else self.run(node, state, frame))]
        return states

    def paths(self, states: list[ShellState], at: ir.Site) -> list[ShellState]:
        """The states that differ. While they are too many, the variable with the most values is forgotten."""
        if len(states) == 1:
            return states
        self.meter.spend(len(states))
        states = distinct([state for state in states if state.jump != "exit"] or states[:1])
        if len(states) <= MOST_PATHS:
            return states
        for name in most_varied(states):
            self.forgotten.add(name)
            for state in states:
                state.set(name, ShellWord(UNKNOWN_WORD, at))
            self.meter.spend(len(states))
            if len(states := distinct(states)) <= MOST_PATHS:
                return states
        self.meter.reach(Limit.PATHS)
        jumps = dict.fromkeys(state.jump for state in states)
        return [merged([state for state in states if state.jump == jump], at) for jump in jumps]

    def reads_forgotten(self, source: str) -> bool:
        return bool(self.forgotten) and not self.forgotten.isdisjoint(re.findall(r"\w+", source))

    def _pass_on(self, source: str, name: str) -> None:
        if self.reads_forgotten(source):
            self.forgotten.add(name)

    def run(self, node: Node, state: ShellState, frame: ShellFrame) -> list[ShellState]:
        self.meter.spend()
        match node.type:
            case "command":
                return self.command(node, (), state, frame)
            case "redirected_statement":
                return self._redirected(node, state, frame)
            case "variable_assignment":
                self._assign(node, state, frame)
            case "declaration_command":
                self._declare(node, state, frame)
            case "unset_command":
                for name in children(node):
                    state.set(text(name))
            case "function_definition" if body := node.child_by_field_name("body"):
                self.functions[text(node.child_by_field_name("name"))] = body, frame
            case "test_command" | "compound_statement" if text(node).startswith("(("):
                state.status = self.calculate(text(node)[2:-2], state, frame.line_of(node), frame)
            case "test_command":
                return outcomes(list(_tokens(node))[1:-1], self.expansion(state, frame), frame.line_of(node))
            case "negated_command":
                states = self.block(children(node), [state], frame)
                return [replace(each, status=None if each.status is None else not each.status) for each in states]
            case "subshell" | "pipeline":
                after = self.block(children(node), [state.copy()], frame)
                state.status, state.output = None, after[0].output if node.type == "subshell" else (UNKNOWN_WORD,)
            case "list":
                return self._list(node, state, frame)
            case "if_statement":
                return self._if(node, state, frame)
            case "case_statement":
                return self._case(node, state, frame)
            case "for_statement":
                return self._for(node, state, frame)
            case "while_statement" | "c_style_for_statement":
                return self._while(node, state, frame)
            case _:
                return self.block(children(node), [state], frame)
        return [state]

    def calculate(self, expression: str, state: ShellState, at: ir.Site, frame: ShellFrame) -> bool | None:
        """Carries out `((expression))`, and gives its status."""
        expansion = self.expansion(state, frame)
        if update := _UPDATE.fullmatch(expression):
            name, symbol = update[1] or update[6], (update[4] or update[5] or update[2])[:1]
            self._pass_on(expression, name)
            number = expansion.number(f"{name}{symbol}({update[3] or 1})" if symbol else update[3], at)
            state.set(name, ShellWord(UNKNOWN_WORD if number is None else str(number), at))
            return True
        number = expansion.number(expression, at)
        return None if number is None else bool(number)

    def _redirected(self, node: Node, state: ShellState, frame: ShellFrame) -> list[ShellState]:
        body, redirects = node.child_by_field_name("body"), node.children_by_field_name("redirect")
        if body is None:
            return [state]
        if body.type != "command":
            return self.run(body, state, frame)
        if re.match(r"(?:sbatch|qsub|bash)\b", text(body)):
            for script in (part for each in redirects for part in children(each) if part.type == "heredoc_body"):
                self.inline(text(script), replace(frame, start=frame.line_of(script)), state.copy())
        more = [word for redirect in redirects for word in redirect.children_by_field_name("destination")[1:]]
        return self.command(body, more, state, frame)

    def _assign(self, node: Node, state: ShellState, frame: ShellFrame) -> str:
        target, value = node.child_by_field_name("name"), node.child_by_field_name("value")
        name, _, subscript = text(target).partition("[")
        expansion, at = self.expansion(state, frame), frame.line_of(node)
        self._pass_on(subscript + text(value), name)
        appends = any(child.type == "+=" for child in node.children)
        variable = dict(state.variables.get(name, {})) if appends or subscript else {}
        if value is not None and value.type == "array":
            for item in children(value):
                if keyed := re.fullmatch(r"\[(.+?)\]=(.*)", text(item)):
                    variable[expansion.key(keyed[1], at)] = expansion.text(keyed[2], frame.line_of(item))
                else:
                    words = expansion.fields(text(item), frame.line_of(item))
                    variable |= {str(index): (word,) for index, word in enumerate(words, len(variable))}
        else:
            key = expansion.key(subscript[:-1], at) if subscript else "0"
            variable[key] = (variable.get(key, ()) if appends else ()) + expansion.text(text(value), at)
        self.meter.spend(sum(map(len, variable.values())) // 16)
        state.variables[name] = variable
        return name

    def _declare(self, node: Node, state: ShellState, frame: ShellFrame) -> None:
        for part in children(node):
            name = self._assign(part, state, frame) if part.type == "variable_assignment" else text(part)
            if node.children[0].type == "export":
                state.exported |= {name}

    def _list(self, node: Node, state: ShellState, frame: ShellFrame) -> list[ShellState]:
        """`a && b` and `a || b`. A program whose status is unknown is taken to succeed, but its fallback is read."""
        parts = children(node)
        is_and = any(child.type == "&&" for child in node.children)
        result = []
        for after in self.block(parts[:1], [state], frame):
            if after.status is None and not is_and:
                self.block(parts[1:], [after.copy()], frame)
            goes_on = after.status is not False if is_and else after.status is False
            result += self.block(parts[1:], [after], frame) if goes_on else [after]
        return result

    def _if(self, node: Node, state: ShellState, frame: ShellFrame) -> list[ShellState]:
        done, pending = list[ShellState](), [state]
        for clause in (node, *(part for part in children(node) if part.type in ("elif_clause", "else_clause"))):
            parts = [part for part in children(clause) if part.type not in ("elif_clause", "else_clause")]
            then = next((child.start_byte for child in clause.children if child.type == "then"), None)
            if then is None:
                return done + self.block(parts, pending, frame)
            tested = self.block([part for part in parts if part.start_byte < then], pending, frame)
            if holding := [each.copy() for each in tested if each.status is not False]:
                done += self.block([part for part in parts if part.start_byte > then], holding, frame)
            if not (pending := [each for each in tested if not each.status]):
                break
        return done + pending

    def _case(self, node: Node, state: ShellState, frame: ShellFrame) -> list[ShellState]:
        written, expansion = text(node.child_by_field_name("value")), self.expansion(state, frame)
        subject, done = expansion.string(written, frame.line_of(node)), list[ShellState]()
        for item in (part for part in children(node) if part.type == "case_item"):
            values, at = item.children_by_field_name("value"), frame.line_of(item)
            body = [part for part in children(item) if part not in values]
            for pattern in (expansion.string(text(value), at) for value in values):
                if pattern == "*" or (UNKNOWN_WORD not in subject and fnmatchcase(subject, pattern)):
                    return done + self.block(body, [state], frame)
                if UNKNOWN_WORD in subject:
                    assume(chosen := state.copy(), written, ShellWord(pattern, at))
                    done += self.block(body, [chosen], frame)
        # Whoever runs the script is taken to choose one of the cases that it offers.
        return done or [state]

    def _for(self, node: Node, state: ShellState, frame: ShellFrame) -> list[ShellState]:
        expansion, at = self.expansion(state, frame), frame.line_of(node)
        written = [(text(value), frame.line_of(value)) for value in node.children_by_field_name("value")]
        self._pass_on(" ".join(source for source, _ in written), text(node.child_by_field_name("variable")))
        words = [word for source, line in written or [('"$@"', at)] for word in expansion.fields(source, line)]
        values = [value for word in words for value in (self.matching(word, state) if "*" in word.text else [word])]
        if len(values) > MOST_VALUES:
            self.meter.reach(Limit.VALUES)
        done, states = list[ShellState](), [state]
        for index, value in enumerate(values[:MOST_VALUES]):
            if index and self.is_thinned and (at, node.start_byte, value.text) in self._loop_values:
                self.meter.reach(Limit.COMBINATIONS)
                continue
            self._loop_values.add((at, node.start_byte, value.text))
            for each in states:
                each.set(text(node.child_by_field_name("variable")), value)
            if not (states := self._iterate(node, states, done, frame)):
                break
        return done + states

    def _while(self, node: Node, state: ShellState, frame: ShellFrame) -> list[ShellState]:
        """`while`, `until` and `for ((...))`. An open one gets one iteration, or one for each argument to shift."""
        at, conditions = (
            frame.line_of(node),
            [part for part in node.children_by_field_name("condition") if part.is_named],
        )
        if state.arguments is None and any(_OWN_OPTIONS.search(text(part)) for part in conditions):
            # The loop reads the script's options, and with no caller the defaults stand.
            return [state]
        for part in node.children_by_field_name("initializer"):
            self.calculate(text(part), state, at, frame)
        done, states, ending = list[ShellState](), [state], node.children[0].type == "until"
        is_endless = all(text(part) in ("true", ":") for part in conditions)
        to_shift = len(state.arguments or ()) if "shift" in text(node) else 0
        for index in range(MOST_VALUES):
            if node.type == "while_statement":
                states = self.block(conditions, states, frame)
            else:
                for each in states:
                    each.status = self.calculate("".join(map(text, conditions)), each, at, frame)
            statuses = {each.status for each in states}
            if statuses == {ending}:
                return done + states
            if len(statuses) > 1 or None in statuses or (is_endless and index >= to_shift):
                after = self._iterate(node, [each.copy() for each in states if each.status != ending], done, frame)
                return [merged([*states, *after], at), *done]
            if index and self.is_thinned and (at, node.start_byte, str(index)) in self._loop_values:
                self.meter.reach(Limit.COMBINATIONS)
                return done + states
            self._loop_values.add((at, node.start_byte, str(index)))
            if not (states := self._iterate(node, states, done, frame)):
                return done
            for each in states:
                for part in node.children_by_field_name("update"):
                    self.calculate(text(part), each, at, frame)
        self.meter.reach(Limit.VALUES)
        return done + states

    def _iterate(
        self, loop: Node, states: list[ShellState], done: list[ShellState], frame: ShellFrame
    ) -> list[ShellState]:
        """The states that go on after one iteration. Those that leave the loop are added to `done`."""
        going: list[ShellState] = []
        for state in self.block(loop.children_by_field_name("body"), states, frame):
            (going if state.jump in (None, "continue") else done).append(state)
            if state.jump in ("break", "continue"):
                state.jump = None
        return self.paths(going, frame.start)


def _tokens(node: Node) -> Iterator[str]:
    if node.type in _EXPRESSIONS:
        for child in node.children:
            yield from _tokens(child)
    else:
        yield text(node)
