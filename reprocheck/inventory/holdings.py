"""Looks for the things that any repository with code should hold."""

import posixpath
import re
from itertools import chain

from reprocheck.cues import Cues
from reprocheck.inventory.gap import Holding
from reprocheck.inventory.needs import dependencies
from reprocheck.inventory.project import FILES, Project, may_be_in
from reprocheck.repo import ir
from reprocheck.repo.languages import is_inert
from reprocheck.repo.readme import CUES as README
from reprocheck.repo.source_files import NOTEBOOK_SUFFIXES
from reprocheck.sources.snapshot import LARGE_FILE

_CODE = Cues("inventory/code")
_LISTED_NAME = re.compile(r"^[ \t*+`\d.-]{0,12}([A-Za-z]\w{0,40})[ \t*`=<>~\d.,\r]{0,30}$", re.MULTILINE)


def code(project: Project) -> Holding:
    """Scripts that only set up a machine, and a project's web page, are not the paper's code."""
    files = [path for path in project.files if project.scope.within(path)]
    found = [path for path in project.code_files if project.scope.within(path) and not _only_sets_up(project, path)]
    if found:
        started = (*project.documented, *project.programs)
        main = (path for path in started if path in found and posixpath.basename(path) != "setup.py")
        first = min(main, key=lambda path: path not in project.codebase.modules, default=None)
        first = first or max(found, key=lambda path: (project.is_own(path), project.codebase.code_size(path)))
        at = ir.Site(first, 1, 1, next(iter(project.codebase.cells(first)), None))
        how = f"the repository has {len(found)} file{'s' * (len(found) > 1)} of code, such as {first}"
        return Holding(True, how, at if any(project.codebase.lines(at)) else None)
    doubt = may_be_in(project.unread_readme)
    readme = project.readme
    unidentified = (path for path in files if not is_inert(path) and not _only_sets_up(project, path))
    if gaps := [gap for gap in project.codebase.snapshot.not_checked if gap.reason != LARGE_FILE]:
        doubt = f"{gaps[0].what} was not read, and may hold code"
    elif path := next(unidentified, None):
        doubt = f"{path} is of a kind that we cannot identify, and may hold code"
    elif readme and readme.says("links_elsewhere") and not readme.says("defers_code"):
        doubt = "the README links to other repositories or downloads, which may hold the code"
    return Holding(
        False, f"at all of its {len(files)} files" if len(files) > 1 else "it has one file at most", doubt=doubt
    )


def _only_sets_up(project: Project, path: str) -> bool:
    if FILES.is_all_of("set_up_or_web_page", path):
        return True
    if path not in project.code_of_kind("scripts"):
        return False
    lines = map(str.strip, project.codebase.text(path).replace("\\\n", " ").split("\n"))
    return all(not line or _CODE.pattern("sets_up").match(line) for line in lines)


def environment(project: Project) -> Holding:
    files = [path for path in project.named("environment") if project.codebase.code_size(path)]
    conda = (path for path in project.files if path.endswith((".yml", ".yaml")))
    listing = (path for path in conda if "\ndependencies:" in f"\n{project.codebase.text(path)}")
    if path := next(chain(files, listing), None):
        return Holding(True, f"the repository has {path}")
    notebooks = (
        text
        for module in project.modules
        if module.path.lower().endswith(NOTEBOOK_SUFFIXES)
        for text in project.codebase.cells(module.path).values()
    )
    is_stated = project.says("states_environment") or _lists_packages(project)
    if is_stated or any(_CODE.has("installs", text) for text in notebooks):
        return Holding(True, "the dependencies are stated")
    searched = "there is no requirements, conda, Docker or lock file, and no README gives a version"
    return Holding(False, searched, doubt=may_be_in(project.unread_readme))


def _lists_packages(project: Project) -> bool:
    """Whether a README, under any heading, gives a line each to several of the packages that the code imports."""
    listed = {name.lower() for document in project.documents for name in _LISTED_NAME.findall(document.text)}
    imported = {node.module.partition(".")[0] for node in dependencies(project)} if listed else set()
    return sum(name.lower() in listed for name in imported) > 1


def licence(project: Project) -> Holding:
    declared = (project.codebase.text(path) for path in project.named("environment"))
    headers = (
        project.codebase.text(module.path)[:1000] for module in project.own_modules if module.path in project.documented
    )
    is_stated = project.says("states_licence") or any(
        README.has("states_licence", text) for text in (*declared, *headers)
    )
    searched = "there is no licence file, and no README names one"
    return Holding(bool(project.named("licence")) or is_stated, searched, doubt=may_be_in(project.unread_readme))


def instructions(project: Project) -> Holding:
    is_there = project.says("gives_instructions") or bool(project.named("instructions"))
    searched = "no README gives a command or names a script" if project.documents else "there is no README"
    return Holding(is_there, searched, doubt=may_be_in(project.unread_readme))
