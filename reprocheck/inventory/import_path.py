"""Finds where a command or its code puts a folder that the repository lacks on Python's import path."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property

from reprocheck.inventory.project import Project
from reprocheck.repo import ir
from reprocheck.repo.commands import UNKNOWN_WORD, Command

# A path that is worked out from these alone leads from the file or the working folder.
_PATH_MODULES = ("os", "sys", "pathlib", "inspect")
_BUILT_IN = ("__file__", "str", "list", "range")
_FROM_THE_USER = ("environ", "getenv", "argv", "home", "expanduser")


class ImportPath:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._codebase = project.codebase
        self._edits = cache(lambda path: list(self._outward_edits(self._codebase.modules[path])))
        self._loaded = cache(lambda script: self._codebase.imports.reached_from([script]))

    def extended_for(self, at: ir.Site) -> ir.Site | None:
        """The line that adds such a folder, in some run that makes the import at a place."""
        for script, command in self._commands.items():
            if at.path in self._loaded(script):
                return command.at._replace(end_line=command.at.line)
        scripts = (script for script in (at.path, *self._project.programs) if at.path in self._loaded(script))
        for path in sorted({path for script in scripts for path in self._loaded(script)}):
            for edit in self._edits(path):
                if path != at.path or not self._is_too_late(edit, at):
                    return edit
        return None

    def _is_too_late(self, edit: ir.Site, at: ir.Site) -> bool:
        is_at_top = any(node.at == at for node in self._codebase.modules[at.path].body)
        return is_at_top and (edit.cell or 0, edit.line) > (at.cell or 0, at.line)

    @cached_property
    def _commands(self) -> dict[str, Command]:
        """By script, the first command whose PYTHONPATH has a folder that is not here, or is not known."""
        found: dict[str, Command] = {}
        for command in self._project.commands:
            folders = dict(command.environment).get("PYTHONPATH", "").split(":")
            is_outward = not all(self._is_here(folder, command.at.path) for folder in folders)
            if is_outward and (script := self._codebase.script_of(command)):
                found.setdefault(script, command)
        return found

    def _is_here(self, written: str, near: str) -> bool:
        """Dots alone count as here: `..` is mostly meant for the top of the repository, wherever it leads."""
        names = [name for name in posixpath.normpath(written).split("/") if name.strip(".")]
        return UNKNOWN_WORD not in written and (not names or self._codebase.paths.has("/".join(names), near))

    def _outward_edits(self, module: ir.Module) -> Iterator[ir.Site]:
        if module.language != "python" or module.words.isdisjoint(("sys", "addsitedir")):
            return
        for node in module.nodes:
            if (added := _added_by(node)) and not self._stays_inside(added, module):
                yield node.at

    def _stays_inside(self, folder: ir.Expression, module: ir.Module) -> bool:
        """Whether a path is made only of the file's own place and the names of folders that are here."""
        values, pending, seen = _values_by_name(module), [folder], set(_BUILT_IN)
        for imported in (node for node in module.imports if node.module.partition(".")[0] in _PATH_MODULES):
            seen.add(imported.alias or imported.name or imported.module.partition(".")[0])
        while pending:
            for node in ir.walk((pending.pop(),)):
                match node:
                    case ir.Const(value=str(written)) if not self._is_here(written, module.path):
                        return False
                    case ir.Name(name=name) | ir.Attribute(name=name) if name in _FROM_THE_USER:
                        return False
                    case ir.Name(name=name) if name not in seen:
                        if name not in values:
                            return False
                        seen.add(name)
                        pending += values[name]
        return True


def _added_by(node: ir.Node) -> ir.Expression | None:
    """The folder in `sys.path.insert(0, folder)`, `sys.path += [folder]` and the like."""
    match node:
        case ir.Call(arguments=(*_, folder)):
            edits = ("sys.path.append", "sys.path.insert", "sys.path.extend", "addsitedir")
            return folder if ir.dotted(node).endswith(edits) and not isinstance(node.callee, ir.Call) else None
        case ir.Assign(targets=(ir.Index(base=target) | target, *_)) if ir.dotted(target) == "sys.path":
            return node.value
    return None


def _values_by_name(module: ir.Module) -> dict[str, list[ir.Expression]]:
    """All that a file assigns to each name, loops over with it, or passes to a function that has it as a parameter."""
    found: dict[str, list[ir.Expression]] = defaultdict(list)
    parameters = {function.name: function.parameters for owner, function in module.functions if not owner}
    for node in module.nodes:
        match node:
            case ir.Assign(targets=(ir.Name(name=name), *_), value=value):
                found[name].append(value)
            case ir.For(target=ir.Name(name=name), iterable=value):
                found[name].append(value)
            case ir.Call(callee=ir.Name(name=name)) if name in parameters:
                for parameter, argument in zip(parameters[name], node.arguments, strict=False):
                    found[parameter.name].append(argument)
    return found
