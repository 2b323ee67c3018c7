"""Looks for weights and data: files that are shipped, and links or hub ids for that very thing."""

import posixpath
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from reprocheck.cues import Cues, spaced
from reprocheck.inventory.gap import Holding
from reprocheck.inventory.links import Link, links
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
        if passage and not is_open and (link := self._beside(passage, thing)):
            return Holding(True, "the README gives a link", link.at)
        is_download = passage is not None and README.has("download", passage.text)
        linked, shipped = (
            self._linked(thing, is_open=is_open),
            self._weights() if thing == "weights" else self._data(is_download),
        )
        if found := next(chain(linked, shipped) if is_download else chain(shipped, linked), None):
            return found
        searched = _SEARCHED[thing]
        # Where the link that is meant for it is empty, one that merely stands nearby is no substitute.
        is_dead_end = passage is not None and README.has("empty_link", passage.text)
        if not is_dead_end and (sign := next(self._signs(thing, is_open=is_open), None)):
            return Holding.likely(searched, sign)
        return Holding(False, searched, doubt=self._project.unopened or may_be_in(self._archive(thing)))

    def _beside(self, passage: Passage, thing: str) -> Link | None:
        """A link in the sentence or on its line, or a download of this thing further on under the same heading."""
        near = [link for link in self._links if link.passage and link.passage.section is passage.section]
        if README.has("empty_link", passage.text):
            return None
        own = [link for link in near if link.passage is passage and (thing in link.things or not link.things)]
        after = (link for link in near if link.at.line >= passage.at.line and link.is_hosted)
        usable = (
            link
            for link in after
            if (thing in link.things or link.at.line == passage.at.line) and (thing == "data" or link.is_own)
        )
        return max(own, key=lambda link: link.is_hosted, default=None) or next(usable, None)

    def _linked(self, thing: str, *, is_open: bool) -> Iterator[Holding]:
        """Weights must be the authors' own, and to be had from the link. Data may be anybody's, and behind a page."""
        for link in sorted(self._links, key=lambda link: (not link.is_hosted, not link.is_labelled)):
            is_firm = link.is_hosted or link.is_labelled if thing == "data" else link.is_own and link.is_hosted
            if thing in link.things and is_firm and not (is_open and link.is_anybodys):
                yield Holding(True, "the README gives a link" if link.passage else "the code downloads it", link.at)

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

    def _data(self, is_download: bool) -> Iterator[Holding]:
        """A list of names that is shipped is not the data that a README tells its reader to download."""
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
