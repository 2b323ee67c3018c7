"""Tells which paths on somebody's own machine stand in a reader's way."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from reprocheck.cues import Cues, spaced
from reprocheck.inventory.gap import Gap
from reprocheck.inventory.project import FILES, Project
from reprocheck.inventory.reach import Reach
from reprocheck.repo import ir
from reprocheck.repo.readme import CUES as README

_CODE = Cues("inventory/code")
_LISTS = (".txt", ".lst", ".list", ".scp")
_MOST_LISTS = 300
_LISTED = re.compile(r"(?:/(?:home|Users|media|mnt|scratch)/|[C-H]:\\)\S+")


def in_the_way(reach: Reach, matches: list[tuple[ir.Site, str]]) -> list[Gap]:
    """One for each file, named for its first path."""
    found: dict[str, list[tuple[ir.Site, str]]] = defaultdict(list)
    for at, written in (*matches, *_in_lists(reach.project)):
        if reach.project.is_own(at.path) and not _is_excused(reach, at, written):
            found[at.path].append((at, written.strip("\"'")))
    return [
        Gap(
            name=written,
            at=at,
            seen="the path is fixed here",
            others=tuple(dict.fromkeys(site for site, _ in rest if site != at)),
        )
        for (at, written), *rest in found.values()
    ]


def _in_lists(project: Project) -> Iterator[tuple[ir.Site, str]]:
    """Lists of data files that the code or a command names."""
    lists = (path for path in project.files if path.endswith(_LISTS) and "data" in path.lower())
    for path in islice(lists, _MOST_LISTS):
        name = re.compile(re.escape(posixpath.basename(path)))
        found = _LISTED.match(project.codebase.text(path))
        if found and (any(name.search(document.text) for document in project.documents) or project.search.text(name)):
            yield ir.Site(path, 1, 1), found[0]


def _is_excused(reach: Reach, at: ir.Site, written: str) -> bool:
    project = reach.project
    nearby = project.codebase.lines(at._replace(line=max(at.line - 2, 1)))
    if _CODE.has("placeholder_path", written) or _CODE.has(
        "asks_for_edit", " ".join(line.partition("#")[2] for line in nearby)
    ):
        return True
    name = posixpath.basename(at.path)
    naming = (passage for passage in project.passages if name in passage.text and not passage.is_code)
    if any(README.has("asks_for_edit", passage.text) for passage in naming):
        return True
    module = project.codebase.modules.get(at.path)
    if module is None:
        return False
    is_code = any(
        isinstance(node, ir.Const) and node.at.spans(at) and "/" in str(node.value).replace("\\", "/")
        for node in module.nodes
    )
    is_aside = at.path not in project.needed and FILES.has("no_experiment", spaced(posixpath.dirname(at.path)))
    return not is_code or is_aside or not reach.may_run(at) or any(_harmless(project, module, at))


def _harmless(project: Project, module: ir.Module, at: ir.Site) -> Iterator[ir.Node]:
    """The defaults, additions to the search path, tests of a text, and self-tests of a library that hold a line."""
    is_library = project.codebase.imports.is_imported(module.path) and module.path not in project.documented
    for node in (node for node in module.nodes if node.at.spans(at)):
        match node:
            case ir.Call() if _CODE.has("harmless_with_path", ir.dotted(node)):
                yield node
            case ir.Compare() | ir.Parameter():
                yield node
            case ir.Assign(targets=(ir.Attribute(name=name),), value=ir.Const()) if _is_set_again(project, name):
                yield node
            case ir.Assign(targets=(ir.Name(name=name),), value=ir.Const()) if _is_only_default(project, module, name):
                yield node
            case ir.If() if is_library and "__main__" in node.condition.text:
                yield node
            case ir.Function() if is_library and _CODE.has("self_test", spaced(node.name)):
                yield node


def _is_only_default(project: Project, module: ir.Module, name: str) -> bool:
    """`ROOT = "/home/lab"`, when all that reads it is `def load(root=ROOT)` or an option's default."""
    takers = (
        node
        for node in module.nodes
        if isinstance(node, ir.Parameter) or (isinstance(node, ir.Keyword) and node.name == "default")
    )
    defaults = [node for node in ir.walk(tuple(takers)) if isinstance(node, ir.Name) and node.name == name]
    uses = sum(isinstance(node, ir.Name) and node.name == name for node in module.nodes)
    is_imported = any(node.name == name for other in project.own_modules for node in other.imports)
    return bool(defaults) and uses == len(defaults) + 1 and not is_imported


def _is_set_again(project: Project, attribute: str) -> bool:
    """Whether some code computes the attribute too, so that the fixed path is only its default."""
    nodes = (node for module in project.own_modules if attribute in module.words for node in module.nodes)
    computed = (node for node in nodes if isinstance(node, ir.Assign) and not isinstance(node.value, ir.Const))
    return any(isinstance(one.targets[0], ir.Attribute) and one.targets[0].name == attribute for one in computed)
