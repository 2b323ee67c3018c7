"""Finds code that stands where an implementation or a measurement should be."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator

from reprocheck.cues import Cues, spaced
from reprocheck.inventory.files import NamedFile
from reprocheck.inventory.gap import Gap, Need
from reprocheck.inventory.project import FILES, LONGEST_LINE, Project
from reprocheck.inventory.reach import Reach
from reprocheck.repo import ir

_CODE = Cues("inventory/code")
_RESULTS = Cues("paper/results")
_TYPED_SCORE = re.compile(r"([\w@ -]{1,100}?)\s{0,40}(?:[:=]| is)\s*(\d+\.\d*[1-9]\d*)\s*%?\s*(?:$|[,;±|])")


def stubs(reach: Reach, named: list[NamedFile]) -> Iterator[Gap]:
    project = reach.project
    yield from _empty_files(project, named)
    for module in _method_modules(project):
        for owner, function in module.functions:
            if not function.decorators and (seen := _unwritten(reach, owner, function)):
                name = f"{owner.name}.{function.name}" if owner else function.name
                at, note = seen
                yield Gap(name=name, at=at, seen=note, need=_need(reach, function))


def _need(reach: Reach, function: ir.Function) -> Need | None:
    """A documented command that surely calls a function."""
    for run, command in reach.documented:
        used = (one for file in run.reach if file.path == function.at.path for one in file.definitions)
        if any(one.line == function.at.line and one.is_sure for one in used):
            return Need.of(command)
    return None


def _method_modules(project: Project) -> Iterator[ir.Module]:
    for module in project.own_modules:
        folder = spaced(posixpath.dirname(project.scope.within(module.path) or module.path))
        if not module.damage and not FILES.has("not_the_method", folder):
            yield module


def _empty_files(project: Project, named: list[NamedFile]) -> Iterator[Gap]:
    """An empty file matters when something relies on it, or when it is named for a part that the README describes."""
    described = spaced(project.readme.text).lower() if project.readme else ""
    for path in filter(project.is_own, project.code_files):
        stem = posixpath.basename(path).rpartition(".")[0]
        if stem.startswith("_") or path.endswith((".h", ".hpp")) or project.codebase.code_size(path) > 1:
            continue
        if path.endswith(".ipynb") or FILES.has("not_the_method", spaced(path)):
            continue
        naming = next((file for file in named if file.found == path), None)
        if naming:
            first, promises = naming.mentions[0], (naming.claim,) if naming.claim else ()
            seen = f"{path} is named here, and is empty"
            yield Gap(name=path, at=first.at, seen=seen, need=first.need, promises=promises)
        elif " " in spaced(stem) and f" {spaced(stem).lower()} " in described:
            yield Gap(name=path, at=ir.Site(path, 1, 1), seen="the README describes this part, and its file is empty")


def _unwritten(reach: Reach, owner: ir.Class | None, function: ir.Function) -> tuple[ir.Site, str] | None:
    if _CODE.has("pretends", spaced(f"{owner.name if owner else ''} {function.name} {function.at.path}")):
        return None
    if at := _invented_output(reach.project, function):
        return at, "a comment calls this a placeholder, and random numbers take the place of its result"
    match function.body:
        case (ir.Jump(error="NotImplementedError" | "NotImplemented") as only,):
            is_called = reach.definitions.get((function.at.path, function.at.line))
            if is_called and not (owner and _is_extended(reach.project, owner)):
                return only.at, "a run calls it, and it only raises NotImplementedError"
    return None


def _is_extended(project: Project, owner: ir.Class) -> bool:
    classes = (node for module in project.modules for node in module.nodes if isinstance(node, ir.Class))
    return any(ir.dotted(base).rpartition(".")[2] == owner.name for node in classes for base in node.bases)


def _invented_output(project: Project, function: ir.Function) -> ir.Site | None:
    """A random draw that is kept or returned, just below a comment that admits to a placeholder."""
    nodes = list(ir.walk(function.body))
    if not any(isinstance(node, ir.Return) for node in nodes):
        return None
    for node in nodes:
        if isinstance(node, ir.Assign | ir.Return) and _is_random(node.value):
            above = node.at._replace(line=max(node.at.line - 2, 1), end_line=node.at.line)
            comments = " ".join(line.partition("#")[2] for line in project.codebase.lines(above))
            if _CODE.has("admits_placeholder", comments):
                return node.at
    return None


def _is_random(value: ir.Expression) -> bool:
    return isinstance(value, ir.Call) and _CODE.has("draws_at_random", ir.dotted(value))


def typed_results(reach: Reach) -> Iterator[Gap]:
    """The first in each file. A plotting script may fairly hold measurements that were pasted in."""
    for module in _method_modules(reach.project):
        if module.path in reach.project.running and not FILES.has("plots", spaced(module.path)):
            for at, name, seen in (*_drawn_scores(module), *_printed_scores(module))[:1]:
                yield Gap(name=name, at=at, seen=seen, need=reach.needs.get(module.path))


def _drawn_scores(module: ir.Module) -> Iterator[tuple[ir.Site, str, str]]:
    pretending = [f.at for _, f in module.functions if _CODE.has("pretends", spaced(f.name).replace("test", ""))]
    prints = (node for node in module.nodes if isinstance(node, ir.Call) and _CODE.has("prints", ir.dotted(node)))
    shown = Counter(node.name for call in prints for node in ir.walk(call.arguments) if isinstance(node, ir.Name))
    uses = Counter(node.name for node in module.nodes if isinstance(node, ir.Name))
    for node in module.nodes:
        if isinstance(node, ir.Assign) and isinstance(target := node.targets[0], ir.Name) and target.name in shown:
            is_pretence = any(at.spans(node.at) for at in pretending)
            if not _is_score(spaced(target.name)) or is_pretence:
                continue
            if _is_chance_alone(node.value):
                yield node.at, target.name, f"`{target.name}` is made of constants and a random draw, and is printed"
            elif _is_typed_score(node.value) and uses[target.name] == 1 + shown[target.name]:
                yield node.at, target.name, f"`{target.name}` is a constant, and is only printed"


def _is_typed_score(value: ir.Expression) -> bool:
    """A round number is a starting value or a target."""
    return (
        isinstance(value, ir.Const)
        and isinstance(value.value, float)
        and len(repr(value.value).replace(".", "").strip("0")) > 2
    )


def _is_chance_alone(value: ir.Expression) -> bool:
    def is_free_of_data(part: ir.Expression) -> bool:
        if isinstance(part, ir.Operation):
            return all(map(is_free_of_data, part.operands))
        if isinstance(part, ir.Call):
            return _is_random(part) and all(isinstance(argument, ir.Const) for argument in part.arguments)
        return isinstance(part, ir.Const)

    return is_free_of_data(value) and any(isinstance(node, ir.Call) for node in ir.walk((value,)))


def _printed_scores(module: ir.Module) -> Iterator[tuple[ir.Site, str, str]]:
    for call in module.nodes:
        if isinstance(call, ir.Call) and _CODE.has("prints", ir.dotted(call)) and len(call.arguments) == 1:
            text = call.arguments[0].value if isinstance(call.arguments[0], ir.Const) else None
            if isinstance(text, str) and not _CODE.has("not_measured", text):
                for name, number in _TYPED_SCORE.findall(text[:LONGEST_LINE]):
                    if _is_score(name):
                        yield call.at, name.strip(), f"{number} is printed as a result, and is part of the text"


def _is_score(name: str) -> bool:
    metric = _RESULTS.label("metrics", name) or _RESULTS.label("short_metrics", name)
    return metric not in (None, "error", "correlation", "speed", "map") and not _CODE.has("not_measured", name)
