"""Looks for weights and data: files that are shipped, and links or hub ids for that very thing."""

import posixpath
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from reprocheck.cues import Cues, spaced
from reprocheck.inventory.gap import Holding
from reprocheck.inventory.links import Link, links, things_in
from reprocheck.inventory.project import FILES, may_be_in
from reprocheck.inventory.reach import Reach
from reprocheck.records import Claim
from reprocheck.repo import ir
from reprocheck.repo.readme import CUES as README
from reprocheck.repo.readme import Passage

_CODE = Cues("inventory/code")
_SEARCHED = {
    "weights": "no file holds the authors' weights, and no link or download leads to them",
    "data": "no file holds data, and no link or download leads to any",
}


class Assets:
    def __init__(self, reach: Reach) -> None:
        self._reach = reach
        self._project = reach.project

    @cached_property
    def _links(self) -> list[Link]:
        return links(self._project)

    def holding(self, thing: str, claim: Claim | None = None) -> Holding:
        """With a README's `claim`, what stands beside it comes first."""
        location = claim.quote.location if claim else None
        passage = self._project.passage_with(claim.quote.text, ir.Site.of(location)) if claim and location else None
        is_open = claim is not None and claim.values == ("promised",)
        is_download = passage is not None and README.has("download", passage.text)
        # Where the link that is meant for it is empty, one that merely stands nearby is no substitute.
        is_dead_end = passage is not None and README.has("empty_link", passage.text)
        near = self._links_from(passage) if passage and not is_open and not is_dead_end else []
        own = [link for link in near if link.passage is passage and (thing in link.things or not link.things)]
        linked = chain(self._further_on(near, passage, thing), self._linked(thing, is_open=is_open))
        shipped = self._weights() if thing == "weights" else self._data(passage, is_download=is_download)
        evidence = chain(
            map(_by_link, sorted(own, key=lambda link: not link.is_hosted)),
            *((linked, shipped) if is_download else (shipped, linked)),
        )
        if found := next(evidence, None):
            return found
        searched = _SEARCHED[thing]
        signs = chain(
            (f"the link at {link.at.location()} may lead to it" for link in near), self._signs(thing, is_open=is_open)
        )
        if not is_dead_end and (sign := next(signs, None)):
            return Holding.likely(searched, sign)
        return Holding(False, searched, doubt=self._project.unopened or may_be_in(self._archive(thing)))

    def _links_from(self, passage: Passage) -> list[Link]:
        """Those on a passage's line, and those after it under its heading that do not say they are of another thing."""
        same = (link for link in self._links if link.passage and link.passage.section is passage.section)
        things = set(things_in(passage.text))
        after = (link for link in same if link.at.line >= passage.at.line)
        return [
            link for link in after if link.at.line == passage.at.line or not link.is_labelled or link.things & things
        ]

    @staticmethod
    def _further_on(near: list[Link], passage: Passage | None, thing: str) -> Iterator[Holding]:
        for link in (link for link in near if link.is_hosted and (thing == "data" or link.is_own)):
            if thing in link.things or (passage and link.at.line == passage.at.line):
                yield _by_link(link)

    def _linked(self, thing: str, *, is_open: bool) -> Iterator[Holding]:
        """Weights must be the authors' own, and to be had from the link. Data may be anybody's, and behind a page."""
        for link in sorted(self._links, key=lambda link: (not link.is_hosted, not link.is_labelled)):
            is_firm = link.is_hosted or link.is_labelled if thing == "data" else link.is_own and link.is_hosted
            if thing in link.things and is_firm and not (is_open and link.is_anybodys):
                yield _by_link(link)

    def _weights(self) -> Iterator[Holding]:
        for path in filter(self._project.is_own, self._weight_files):
            name = posixpath.basename(path)
            is_weights = FILES.has("model_file", spaced(path)) or FILES.is_all_of("only_weights", name)
            if is_weights and not README.has("backbone", spaced(name)):
                yield Holding(True, f"the repository has {path}")

    @cached_property
    def _weight_files(self) -> list[str]:
        files = filter(self._project.codebase.code_size, self._project.named("weights"))
        return [path for path in files if not FILES.has("data_folder", spaced(posixpath.dirname(path)))]

    def _data(self, passage: Passage | None, *, is_download: bool) -> Iterator[Holding]:
        """A list of names that is shipped is not the data that a README tells its reader to download."""
        named = (path for path in self._data_files if passage and posixpath.basename(path) in passage.text)
        yield from (Holding(True, f"the repository has {path}") for path in named)
        read = {file.shipped: file.location for run in self._reach.own for file in run.files}
        held = [
            path
            for path in self._data_files
            if path in read or FILES.has("data_folder", spaced(posixpath.dirname(path)))
        ]
        if held and not is_download:
            largest = max(held, key=self._project.codebase.size)
            yield Holding(True, f"the repository has {largest}", ir.Site.of(read[largest]) if largest in read else None)
        for run in self._reach.own:
            for part in (part for part in run.recipe.ingredients if part.part == "dataset"):
                if any(argument.name == "download" and argument.value is True for argument in part.arguments):
                    yield Holding(True, f"a library downloads {part.name} here", ir.Site.of(part.location))

    @cached_property
    def _data_files(self) -> list[str]:
        return list(filter(self._project.codebase.code_size, self._project.data_files))

    def _signs(self, thing: str, *, is_open: bool) -> Iterator[str]:
        for link in self._links:
            may_be_either = not link.things or not (link.is_labelled or is_open)
            is_unlabelled = link.is_hosted and may_be_either and (link.passage or thing == "data")
            if (link.is_own or thing == "data") and (thing in link.things or is_unlabelled):
                yield f"the link at {link.at.location()} may lead to it"
        if thing == "weights":
            named = (path for path in self._weight_files if FILES.is_all_of("only_weights", posixpath.basename(path)))
            yield from (f"{path} may hold them" for path in named if self._project.is_own(path))
            if self._project.says("points_to_releases"):
                yield "the README points to the repository's releases"
            return
        yield from (f"{path} may hold it" for path in self._data_files[:1])
        search = self._project.search
        if at := search.call(_CODE.pattern("library_data")) or search.name(_CODE.pattern("data_library")):
            yield f"a library may supply it at {at.location()}"
        fetched = (file for run in self._reach.own for file in run.files if file.action == "downloads")
        yield from (f"the download at {file.location} may bring it" for file in fetched)

    def _archive(self, thing: str) -> str | None:
        """One that is named for data hides no code, but may hold data. One that is named for a model may hold it."""
        archives = self._project.named("archive")
        return next((path for path in archives if thing == "data" or FILES.has("model_file", spaced(path))), None)


def _by_link(link: Link) -> Holding:
    return Holding(True, "the README gives a link" if link.passage else "the code downloads it", link.at)
