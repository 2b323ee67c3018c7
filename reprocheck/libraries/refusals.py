"""Tells when a parser surely refuses a command, or lacks an option. Any doubt is in the code's favour."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from reprocheck.engine.state import State
from reprocheck.engine.values import WILDCARD
from reprocheck.libraries import words
from reprocheck.libraries.parsers import REMAINDER, ParsedCommand, Parser, is_option
from reprocheck.repo import ir
from reprocheck.repo.bindings import assigned

_PLACEHOLDER = re.compile(rf"[{WILDCARD}<>\[\]{{}}|$…]|\.\.\.")
_FEWEST_OF_A_WHOLE_COMMAND = 4
# `DATASET` and `your_choice` stand for the reader's own value.
_PLAIN_VALUE = re.compile(r"(?![A-Z_]+$|.*(?i:your|name|xx))\w[\w.-]*")


def is_known_in_full(state: State, parser: Parser, followed: Collection[ir.Node], parsed: ir.Site) -> bool:
    """Whether every option that a parser has when it is `parsed` was seen declared.

    `followed` are the calls that told any parser.
    """
    family = list(parser.family())
    if not all(one.is_plain for one in family) or any(cap.leaves_code_unread for cap, _ in state.trail.cuts):
        return False
    uses = dict(use for one in family for use in one.uses)
    callees = (node.callee for node in uses if isinstance(node, ir.Call) and _last_name(node) != "ArgumentParser")
    variables = {_last_name(callee.base) for callee in callees if isinstance(callee, ir.Attribute)}
    functions = set(uses.values()) - {""}
    homes = {node.at.path for node in uses}
    modules = [module for module in _reached(state) if module.path in homes or _may_get(module, variables, functions)]
    apart = set(ir.walk(tuple(node for module in modules for node in module.nodes if _stands_apart(state, node))))
    nodes = [node for module in modules for node in module.nodes if node not in apart]
    functions_here = (node.at for node in nodes if isinstance(node, ir.Function) and node.at.path == parsed.path)
    around = [at for at in functions_here if at.spans(parsed)]
    end = min((at.end_line for at in around), default=0)
    nodes = [node for node in nodes if node.at.path != parsed.path or not parsed.end_line < node.at.line <= end]
    names = _Names(variables, functions, set())
    for function in (node for node in nodes if isinstance(node, ir.Function)):
        if any(isinstance(node, ir.Return) and names.hold(node.value) for node in ir.walk(function.body)):
            names.returning.add(function.name)
    return not any(names.escape_at(node) for node in nodes if node not in uses and node not in followed)


def _may_get(module: ir.Module, variables: set[str], functions: set[str]) -> bool:
    """Whether a file that was not seen to use a parser can come by it. A variable of its own is another parser."""
    if module.words.isdisjoint(variables):
        return not module.words.isdisjoint(functions)
    calls = (node for node in module.body if isinstance(node, ir.Assign) and _last_name(node.value) == "ArgumentParser")
    return not module.words.isdisjoint(functions) or not variables <= {ir.dotted(node.targets[0]) for node in calls}


def _stands_apart(state: State, node: ir.Node) -> bool:
    """Whether it is the main block of an imported file, or an unused function that makes a parser of its own."""
    if isinstance(node, ir.If):
        return node.at.path != state.scenario.entry and "__main__" in node.condition.text and not node.otherwise
    if isinstance(node, ir.Function) and node not in state.trail.reached:
        return not node.parameters and {"ArgumentParser", "parse_args"} <= node.words
    return False


def _reached(state: State) -> list[ir.Module]:
    return [module for path, module in state.codebase.modules.items() if path in state.trail.reached]


def _last_name(node: ir.Expression) -> str:
    return ir.dotted(node).rpartition(".")[2]


class _Names(NamedTuple):
    """The `variables` that held a parser, the `functions` that were seen to use it, and those `returning` it."""

    variables: set[str]
    functions: set[str]
    returning: set[str]

    def hold(self, node: ir.Expression) -> bool:
        """Whether an expression may be the parser or one of its methods, or contain them."""
        if isinstance(node, ir.Keyword | ir.Splat | ir.Pair):
            return self.hold(node.value)
        if isinstance(node, ir.Sequence | ir.Mapping):
            return any(map(self.hold, node.items))
        if isinstance(node, ir.Call):
            return _last_name(node.callee) in self.returning or self._is_extended_by(node)
        if isinstance(node, ir.Function):
            return node.name == "lambda" and node.name in self.returning
        return _last_name(node) in self.variables or self._is_member(node)

    def _is_member(self, node: ir.Expression) -> bool:
        return isinstance(node, ir.Attribute) and _last_name(node.base) in self.variables

    def _is_extended_by(self, node: ir.Call) -> bool:
        return self._is_member(node.callee) and _last_name(node.callee).startswith("add")

    def escape_at(self, node: ir.Node) -> bool:
        """Whether code that was not seen to use the parser may change it.

        parser = Trainer.add_argparse_args(parser)
        add = parser.add_argument
        """
        if isinstance(node, ir.Call):
            is_handed = _last_name(node.callee) not in self.functions and any(map(self.hold, node.arguments))
            return is_handed or self._is_extended_by(node)
        if isinstance(node, ir.Assign):
            is_renamed = self.hold(node.value) and not all(_last_name(one) in self.variables for one in node.targets)
            return is_renamed or any(map(self._is_member, node.targets))
        return False


def fault_in(state: State, parser: Parser, reading: ParsedCommand, excused: Collection[str]) -> str | None:
    """Why a parser that is known in full refuses the command. A launcher may take the `excused` options."""
    written = [words.text_of(string) for string in words.command_line(state)]
    declarations = [declaration for one in parser.family() for declaration in one.declarations]
    flags = [words.text_of(string).partition("=")[0] for string in reading.rest if is_option(string)]
    if any(one.count == REMAINDER for one in declarations) or any(_identifier(flag) in excused for flag in flags):
        return None
    if "--" in written:
        split = "--" + "".join(written[written.index("--") + 1 :][:1])
        is_meant = all(one.flags for one in declarations) and any(split in one.flags for one in declarations)
        return f"a blank splits the option `{split}`" if is_meant else None
    is_undecided = any(one.commands is not None for one in parser.declarations) and not reading.parsers
    if flag := next((flag for flag in flags if not _PLACEHOLDER.search(flag) and not is_undecided), None):
        is_ambiguous = sum(known.startswith(flag) for one in parser.declarations for known in one.flags) > 1
        fault = "more than one option that begins with" if is_ambiguous and parser.abbreviates else "no option"
        return f"the parser has {fault} `{flag}`"
    return _refused_choice(state, reading) or _omitted(parser, reading, written)


def _identifier(flag: str) -> str:
    return flag.lstrip("-").replace("-", "_")


def _refused_choice(state: State, reading: ParsedCommand) -> str | None:
    for match in (match for match in reading.matches if match.declaration.choices and match.flag):
        for word in match.words:
            text = words.text_of(word)
            is_value = _PLAIN_VALUE.fullmatch(text) and match.declaration.name.lower() not in text.lower()
            if is_value and text not in match.declaration.choices:
                state.depend_on(word)
                return f"`{text}` is not among the choices for `{match.flag}`"
    return None


def _omitted(parser: Parser, reading: ParsedCommand, written: list[str]) -> str | None:
    """A command that gives few options, or leaves something open, may only be a sketch."""
    if len(reading.matches) < _FEWEST_OF_A_WHOLE_COMMAND or reading.rest or any(map(_PLACEHOLDER.search, written)):
        return None
    given = {match.declaration.name for match in reading.matches}
    lacking = (one for one in parser.declarations if one.is_required and one.flags and one.name not in given)
    return next((f"the parser requires `{one.flags[-1]}`" for one in lacking), None)


def edits_command_line(state: State) -> bool:
    for node in (node for module in _reached(state) if "argv" in module.words for node in module.nodes):
        if isinstance(node, ir.Assign) and any(_is_argv(part) for part in ir.walk(node.targets)):
            return True
        if isinstance(node, ir.Attribute) and _is_argv(node.base) and node.name not in ("index", "count", "copy"):
            return True
    return False


def _is_argv(node: ir.Node) -> bool:
    return isinstance(node, ir.Name | ir.Attribute) and node.name == "argv"


def may_be_set(state: State, name: str) -> bool:
    """Whether code that we did not follow may add an option of this name to those that were parsed."""
    modules = _reached(state)
    naming = [module for module in modules if name in module.words]
    if name.startswith("_") or any(one.name == name for module in naming for one in assigned(module)):
        return True
    is_spelled = any(isinstance(one, ir.Const) and one.value == name for module in naming for one in module.nodes)
    return is_spelled or any(map(_sets_any_attribute, modules))


@lru_cache(maxsize=1 << 10)
def _sets_any_attribute(module: ir.Module) -> bool:
    """`setattr(args, key, value)`, `vars(args).update(loaded)` or `args.__dict__[key] = value`."""
    if module.words.isdisjoint(("setattr", "__setattr__", "vars", "__dict__")):
        return False
    assignments = [node for node in module.nodes if isinstance(node, ir.Assign)]
    views = {"vars", "__dict__"}
    views |= {_last_name(one.targets[0]) for one in assignments if _last_name(one.value) in views}
    changed = [target.base for one in assignments for target in one.targets if isinstance(target, ir.Index)]
    changed += [target for one in assignments for target in one.targets if _last_name(target) == "__dict__"]
    for call in (node for node in module.nodes if isinstance(node, ir.Call)):
        if _last_name(call).endswith(("setattr", "__setattr__")):
            if call.arguments and ir.dotted(call.arguments[0]) not in ("self", "cls"):
                return True
        elif isinstance(call.callee, ir.Attribute) and call.callee.name in ("update", "setdefault"):
            changed.append(call.callee.base)
    return any(_last_name(base) in views and ir.dotted(base) != "self.__dict__" for base in changed)
