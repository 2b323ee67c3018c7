"""Finds the documented steps that bring other code in, and tells whether one could supply what is absent."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from reprocheck.inventory import supplies
from reprocheck.inventory.documents import Standing
from reprocheck.inventory.mentions import Mention
from reprocheck.inventory.project import LONGEST_LINE, Project
from reprocheck.repo import ir
from reprocheck.repo.readme import CUES as README

_COMBINED = "the README combines this code with another project, which may supply it"


class _Step(NamedTuple):
    """A sentence or a command, with the section of the document that holds it."""

    at: ir.Site
    text: str
    section: str


class OutsideCode:
    def __init__(self, project: Project) -> None:
        self._project = project

    def source_of(self, folder: str, *, is_part: bool, is_own: bool) -> str | None:
        """Where something that is absent from a folder may come from.

        If it `is_part` of a folder that is here, only a step that writes into this repository can supply it. Else a
        submodule can, and so can any project that is set up beside this one, unless it `is_own` by other evidence.
        """
        if self._project.unopened and not is_part:
            return self._project.unopened
        if self._is_combined:
            return _COMBINED
        if step := self._filling(folder):
            return f"the step at {step.at.location()} puts other code into `{folder}`, which may supply it"
        if not is_part and not is_own and (step := next(iter((*self._projects.values(), *self._downloads)), None)):
            return f"the step at {step.at.location()} sets up other code, which may supply it"
        return None

    def fetched_before(self, mention: Mention) -> str | None:
        """A section that has just sent its reader to another project may go on to speak of that one's files."""
        if mention.passage:
            before = mention.passage.section.partition(mention.passage.written)[0]
        else:
            before = "\n".join(self._project.codebase.lines(mention.at._replace(line=1)))
        lines = (line for line in before.split("\n") if README.has("brings_other_code", line))
        lines = (line for line in lines if not supplies.is_about_contents(line))
        addresses = (url for line in lines for url in supplies.URL.findall(line))
        folder = posixpath.dirname(mention.written).lstrip("./")
        is_in_own_folder = folder and folder in self._project.codebase.paths.folders
        if not is_in_own_folder and any(not supplies.is_own_address(self._project, url) for url in addresses):
            return "other code is fetched just before, and may hold it"
        return None

    @cached_property
    def _steps(self) -> list[_Step]:
        """What the current documents say, and the lines of the scripts that they name or that set things up."""
        project = self._project
        current = (one for one in project.passages if project.standing[one.at.path] is Standing.CURRENT)
        steps = [_Step(one.at, one.text, one.section) for one in current if not README.has("credits", one.heading)]
        setting_up = {*project.documented, *filter(project.is_own, project.named("environment"))}
        for path in filter(setting_up.__contains__, project.code_of_kind("scripts")):
            for number, line in enumerate(project.codebase.text(path).split("\n"), start=1):
                steps.append(_Step(ir.Site(path, number, number), line[:LONGEST_LINE].partition("#")[0], ""))
        return steps

    @cached_property
    def _projects(self) -> dict[str, _Step]:
        """The other repositories that the reader is told to clone or install, by name."""
        found: dict[str, _Step] = {}
        for step in (step for step in self._steps if README.has("sets_up_project", step.text)):
            names = [name for name in _repositories(step.text) if not supplies.is_own_name(self._project, name)]
            is_this_one = not found and README.has("clones_this", step.section.partition(step.text)[0][-200:])
            if not is_this_one and not supplies.is_about_contents(supplies.URL.sub("", step.text)):
                found |= {name: step for name in names if name not in found}
        return found

    @cached_property
    def _downloads(self) -> list[_Step]:
        """Code that is had from a link, such as loaders in an archive with the data."""
        offers = (step for step in self._steps if README.has("offers_code", step.text))
        return [
            step
            for step in offers
            if any(not supplies.is_own_address(self._project, url) for url in supplies.URL.findall(step.section))
        ]

    @cached_property
    def _is_combined(self) -> bool:
        """Whether this code and another project's end up in one tree. Putting data into a repository is not that."""
        for step in self._steps:
            is_said = step.section and README.has("overlay", step.text)
            is_copied = README.has("copies", step.text) and any(_names(step.text, name) for name in self._projects)
            if is_said or is_copied or README.has("merges_history", step.text):
                words = supplies.URL.sub("", step.text)
                if not README.has("about_data", words) and not README.has("about_weights", words):
                    return True
        return False

    def _filling(self, folder: str) -> _Step | None:
        """A step that gets code, in a section that says to put something in this folder."""
        name = posixpath.basename(folder)
        placing = (step for step in self._steps if name and _names(step.text, name) and README.has("places", step.text))
        sections = {(step.at.path, step.section) for step in placing}
        getting = (*self._projects.values(), *self._downloads)
        return next((step for step in getting if (step.at.path, step.section) in sections), None)


def _repositories(text: str) -> Iterator[str]:
    """The names of those that a text gives the address of."""
    for url in supplies.URL.findall(text):
        parts = re.split(r"[/:@#]+", url.rstrip(".,;"))[2:]
        if len(parts) > 1 and (README.has("code_host", url) or "clone" in text):
            yield parts[1].removesuffix(".git")


def _names(text: str, folder: str) -> bool:
    """As a part of a path, as code, or as a folder in words."""
    name = re.escape(folder)
    named = rf"(?<![\w.-]){name}(?:/|`| (?:folder|dir))|/{name}(?![\w.-])"
    return folder in text and re.search(named, supplies.URL.sub("", text)) is not None
