"""Finds imports of the project's own modules that are not there, and says who needs each."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from reprocheck.engine.trail import Stop
from reprocheck.inventory import remains, supplies
from reprocheck.inventory.gap import Gap, Need
from reprocheck.inventory.outside_code import OutsideCode
from reprocheck.inventory.reach import Reach
from reprocheck.repo import ir
from reprocheck.repo.absences import Absence
from reprocheck.repo.imports import loaded_by
from reprocheck.repo.paths import well_known

_EDITS_PATH_OUTWARD = re.compile(r"sys\.path\.\w+\((?:\d, *)?(?:r?['\"](?:/|~|[A-Z]:)|.*environ)|PYTHONPATH=\S*[/~]")
_UNUSED = "none of the main programs is shown to load this file"
_COPIED = "it seems to be a copy of a file of another package"
_UNCHOSEN = "it is imported only under a choice that no documented command makes"
_UNDECLARED = "it may be an installed package that nothing declares"
_STALE = "the name may only be misspelt or stale"
_ONLY_IMPORTED = "the name is only imported, and never used"
_PRIVATE = "an ignore rule names this very file, so it may hold each user's own settings"
# These are often harmless, so only the first few are shown.
_IDLE = (_UNDECLARED, _UNCHOSEN, _UNUSED, _COPIED)
_MOST_IDLE = 2
# Further down, a file that no main program loads is mostly borrowed.
_DEEPEST_OF_UNUSED = 2
# A file in which this many relative imports fail, and none is met, was copied out of another package.
_FEWEST_OF_A_COPY = 3


class _Use(NamedTuple):
    absence: Absence
    at: ir.Site
    need: Need | None
    doubt: str | None = None


def absent_modules(reach: Reach, outside: OutsideCode) -> Iterator[Gap]:
    """One for each absent module, where it is first needed. What one file lacks of one package is one gap."""
    causes: dict[str, list[_Use]] = defaultdict(list)
    for use in sorted((*_in_imports(reach), *_in_targets(reach)), key=_precedence):
        if use.absence.home or not supplies.is_module_supplied(reach.project, use.absence.name):
            causes[use.absence.home or use.absence.name].append(use)
    siblings: dict[tuple[str, str, str | None], list[_Use]] = defaultdict(list)
    for uses in causes.values():
        absence, at, _, doubt = uses[0]
        package = absence.home or absence.name.rpartition(".")[0]
        siblings[at.path, "" if doubt else package or absence.name, doubt] += uses
    gaps = [_gap(reach, outside, uses) for uses in siblings.values()]
    yield from (gap for gap in gaps if gap.doubt not in _IDLE)
    yield from islice((gap for gap in gaps if gap.doubt in _IDLE), _MOST_IDLE)


def _precedence(use: _Use) -> tuple[int, bool]:
    return _IDLE.index(use.doubt) if use.doubt else -1, not use.need


def _in_imports(reach: Reach) -> Iterator[_Use]:
    project, codebase = reach.project, reach.codebase
    stops = {
        ir.Site.of(failure.location): Need.of(command)
        for run, command in reach.documented[::-1]
        for failure in run.failures
        if failure.kind == Stop.ABSENT_MODULE
    }
    others = sorted(project.own_modules, key=lambda module: (module.path not in reach.programs, module.path.count("/")))
    for path in dict.fromkeys([*reach.needs, *(at.path for at in stops), *(module.path for module in others)]):
        module = codebase.modules[path]
        absent = {node: absence for node in module.imports if (absence := absence_of(reach, module, node))}
        if not absent:
            continue
        optional = _optional_imports(module)
        doubt = _COPIED if _is_copy(module, absent) else None if path in reach.central else _UNUSED
        if doubt and path not in reach.needs and (doubt is _COPIED or path.count("/") > _DEEPEST_OF_UNUSED):
            continue
        for node, absence in absent.items():
            if absence.is_guessed:
                is_met = node in module.body and path in reach.used and project.is_own(path)
                yield from [_Use(absence, node.at, reach.needs.get(path), _UNDECLARED)] if is_met else ()
            elif node.at in stops or node in module.body:
                need = None if _is_loaded_under_guard(reach, path) else reach.needs.get(path)
                yield _Use(absence, node.at, stops.get(node.at) or need, doubt)
            elif node not in optional and project.is_own(path) and _is_reached(reach, module, node):
                yield _Use(absence, node.at, None, doubt or _UNCHOSEN)


def absence_of(reach: Reach, module: ir.Module, node: ir.Import) -> Absence | None:
    if module.language == "python":
        return reach.codebase.absences.of(node)
    name = posixpath.basename(node.module)
    is_here = any(posixpath.basename(path).lower() == name.lower() for path in reach.codebase.modules)
    is_local = name.lower().endswith(".r") and not re.match(r"[/~]|\w+:", node.module)
    return Absence(node.module.removeprefix("./")) if is_local and not is_here else None


def _is_copy(module: ir.Module, absent: dict[ir.Import, Absence]) -> bool:
    relative = [node for node in module.imports if node.module.startswith(".")]
    climbs = any(node.module.startswith("." * (module.path.count("/") + 1)) for node in relative if node in absent)
    names = {absent[node].name.partition(".")[0] for node in relative if node in absent}
    is_in_library = not well_known().isdisjoint(module.path.split("/")[:-1]) and any(map(absent.get, relative))
    return climbs or is_in_library or (len(names) >= _FEWEST_OF_A_COPY and all(node in absent for node in relative))


def _optional_imports(module: ir.Module) -> set[ir.Node]:
    """Those that are allowed to fail, that only a type checker reads, or that only a self-test makes."""
    guards = (
        node
        for node in module.nodes
        if (isinstance(node, ir.Try) and node.handlers)
        or (
            isinstance(node, ir.If)
            and re.search("TYPE_CHECKING|__main__|available|version|PY[23]", node.condition.text)
        )
    )
    return set(ir.walk(tuple(guards)))


def _is_loaded_under_guard(reach: Reach, path: str) -> bool:
    """Whether each way from a program to a file has an import that is allowed to fail, and there is such a way."""
    codebase, pending, seen, is_guarded = reach.codebase, [path], {path}, False
    while pending:
        loaded = pending.pop()
        importers = [one for one, imported in codebase.imports.edges if imported == loaded and one in reach.needs]
        if not importers or loaded in reach.programs:
            return False
        for module in map(codebase.modules.__getitem__, importers):
            tried = set(ir.walk(tuple(node for node in module.nodes if isinstance(node, ir.Try) and node.handlers)))
            if tried.issuperset(node for node in module.imports if loaded in loaded_by(node, module, codebase.paths)):
                is_guarded = True
            elif module.path not in seen:
                seen.add(module.path)
                pending.append(module.path)
    return is_guarded


def _is_reached(reach: Reach, module: ir.Module, node: ir.Import) -> bool:
    """Whether a run enters the function that holds an import, though it may take another branch there."""
    around = [function.at for _, function in module.functions if function.at.spans(node.at)]
    return module.path in reach.used and all((at.path, at.line) in reach.definitions for at in around)


def _in_targets(reach: Reach) -> Iterator[_Use]:
    """`target: pkg.nets.Net` in a documented run's configuration is an import."""
    for run, command in reach.documented:
        for dotted, at in reach.targets_of(run, command):
            module, _, name = dotted.rpartition(".")
            if name[0].isupper() and module.islower():
                absence = reach.codebase.absences.of(ir.Import(at._replace(path=run.script), module, name, None))
                if absence and not absence.is_guessed:
                    yield _Use(absence, at, Need.of(command))


def _gap(reach: Reach, outside: OutsideCode, uses: list[_Use]) -> Gap:
    absence, at, need, doubt = uses[0]
    names = list(dict.fromkeys(use.absence.name for use in uses))
    searched = f"{absence.home} does not define it" if absence.home else "no file or folder has that name"
    twins = [remains.renamed(reach, use.absence, use.at) for use in uses]
    is_idle = all(_is_idle_name(reach, use) for use in uses)
    trace = None if absence.home else remains.trace(reach, absence)
    is_private = remains.is_private(reach, absence)
    return Gap(
        name=absence.name,
        at=at,
        seen=f"{', '.join(f'`{name}`' for name in names)} {'are' if names[1:] else 'is'} imported here",
        others=tuple(dict.fromkeys(use.at for use in uses if use.at != at)),
        searched=searched,
        nearest=twins[0] or trace or remains.nearest(reach, absence, at.path),
        need=need,
        caveat=_STALE if all(twins) else _ONLY_IMPORTED if is_idle else _PRIVATE if is_private else None,
        doubt=doubt or _other_source(reach, outside, uses[0], is_own=bool(trace or absence.home or all(twins))),
    )


def _is_idle_name(reach: Reach, use: _Use) -> bool:
    """Whether the import is all that is left of a function that went, so that nothing of the method is lacking."""
    module, name = reach.codebase.modules.get(use.at.path), use.absence.name.rpartition(".")[2]
    if (
        not module
        or not use.absence.home
        or any(path.endswith("__init__.py") for path in (module.path, use.absence.home))
    ):
        return False
    bound = {node.alias or node.name for node in module.imports if node.name == name}
    return not any(isinstance(node, ir.Name) and node.name in bound for node in module.nodes)


def _other_source(reach: Reach, outside: OutsideCode, use: _Use, *, is_own: bool) -> str | None:
    """Nothing on the import path can supply a relative import. Words about that path only count for a whole package."""
    project, absence, at = reach.project, use.absence, use.at
    texts = (*map(reach.codebase.text, (at.path, *project.documented)), *(found.text for found in project.documents))
    edits = [text for text in texts if "sys.path" in text or "PYTHONPATH" in text]
    is_relative = "".join(reach.codebase.lines(at)).lstrip().startswith("from .")
    reaches_unfetched = any(project.names_unfetched(re.findall(r"[\w.-]+", text)) for text in edits)
    is_part = is_relative or ("." in absence.name and not reaches_unfetched)
    if not is_part and any(map(_EDITS_PATH_OUTWARD.search, edits)):
        return "the search path is extended to a folder outside the repository, which may supply it"
    if not is_relative and (edit := reach.import_path.extended_for(at)):
        return f"{edit.location()} puts a folder that we do not have on the import path, which may supply it"
    if use.need and (detour := reach.detours.before(use.need.at)):
        return detour
    package = absence.name.rpartition(".")[0].replace(".", "/")
    folder = package or (posixpath.dirname(at.path) if is_relative else absence.name)
    return outside.source_of(folder, is_part=is_part, is_own=is_own)
