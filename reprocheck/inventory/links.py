"""Finds the addresses from which a README or a script says that weights or data can be had."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from reprocheck.cues import spaced
from reprocheck.inventory.documents import Standing
from reprocheck.inventory.project import LONGEST_LINE, Project
from reprocheck.inventory.supplies import URL, is_own_address
from reprocheck.repo import ir
from reprocheck.repo.credits import FrontPage, letters
from reprocheck.repo.readme import CUES as README
from reprocheck.repo.readme import Passage, Readme

THINGS = ("weights", "data")

_LABELLED = re.compile(r"\[([^\[\]]{0,200})\]\([^)]{0,1000}$|href=[\"']?$")
_HUB_ID = re.compile(r"(?:from_pretrained|hub\.load|_download|load_dataset)\(\s*(?:\w+ ?= ?)?[\"']([\w.-]+/[\w.-]+)")
_DRIVE_ID = re.compile(r"gdown\b.{0,80}?\b([\w-]{25,})")
_SHORTEST_NAME = 3


@dataclass(frozen=True)
class Link:
    """`things` are what its label, its sentence, the text above it or else its last part says that it leads to.

    It `is_own` unless that text gives it as somebody else's, and `is_hosted` if it leads to files and not to a page.
    It `is_labelled` if its own sentence or address says what it leads to. An address on a hub `is_anybodys` when
    neither it nor the text shows whose it is.
    """

    at: ir.Site
    things: frozenset[str]
    is_own: bool
    is_hosted: bool
    is_labelled: bool
    is_anybodys: bool
    passage: Passage | None = None


def links(project: Project) -> list[Link]:
    name = FrontPage(project.readme.text).name if project.readme else ""
    reader = _Reader(project, name if len(name) >= _SHORTEST_NAME else None)
    documents = (found for found in project.documents if project.standing[found.path] is not Standing.COPIED)
    return [*(link for document in documents for link in reader.in_document(document)), *reader.in_code()]


@dataclass(frozen=True)
class _Reader:
    project: Project
    name: str | None

    def in_document(self, document: Readme) -> Iterator[Link]:
        headings: dict[int, str] = {0: spaced(document.path.rpartition(".")[0])}
        section = None
        above: list[str] = []
        for passage in document.passages:
            if passage.section is not section:
                section, above = passage.section, []
                heading = passage.heading
                level = len(heading) - len(heading.lstrip("#")) or 2
                # The title speaks of the whole project.
                is_title = level == 1 and passage is document.passages[0] and document is self.project.readme
                headings = {at: text for at, text in headings.items() if at < level} | {level: heading * (not is_title)}
            is_credit = README.has("credits", passage.heading)
            found = [] if is_credit else list(self._addresses(passage.text))
            for address, label in found:
                contexts = [label, passage.text, *above[::-1][:3], *list(headings.values())[::-1]]
                contexts.append(spaced(address.rstrip("/.").rpartition("/")[2]))
                yield self._link(passage.at, address, [URL.sub(" ", text) for text in contexts], passage)
            if not found and not (passage.text.startswith("|") and any(text.startswith("|") for text in above[-1:])):
                above.append(passage.text)

    def in_code(self) -> Iterator[Link]:
        """A program's download is the authors' own if it bears the project's name, or is in a script for downloads."""
        for path in filter(self.project.is_own, self.project.code_files):
            fetches = path in self.project.code_of_kind("scripts") or "download" in path.lower()
            for cell, text in self.project.codebase.cells(path).items():
                for number, line in enumerate(text.split("\n"), start=1) if re.search("://|gdown|/", text) else ():
                    is_code = "/" in line or "gdown" in line
                    for address, _ in self._addresses(line[:LONGEST_LINE]) if is_code and not _is_remark(line) else ():
                        at, contexts = ir.Site(path, number, number, cell), [spaced(line[:300]), spaced(path)]
                        link = self._link(at, address, contexts)
                        if link.is_hosted:
                            is_own = self._bears_name(address) or (fetches and link.is_own)
                            yield replace(link, is_own=is_own)

    def _addresses(self, text: str) -> Iterator[tuple[str, str]]:
        """Each with its label."""
        for found in URL.finditer(text):
            if not README.has("leads_to_no_file", found[0]):
                label = _LABELLED.search(text, max(found.start() - 1200, 0), found.start())
                yield found[0], (label and label[1]) or ""
        for found in _HUB_ID.finditer(text):
            kind = "datasets/" * found[0].startswith("load_dataset")
            if kind or self._bears_name(found[1]):
                yield f"https://huggingface.co/{kind}{found[1]}", ""
        yield from ((f"https://drive.google.com/{found[1]}", "") for found in _DRIVE_ID.finditer(text))

    def _link(self, at: ir.Site, address: str, contexts: list[str], passage: Passage | None = None) -> Link:
        by_address = frozenset(README.labels("address_of", address))
        said = ((frozenset(things_in(text)), text) for text in contexts)
        things, context = next(((things, text) for things, text in said if things), (frozenset(), ""))
        is_hosted = bool(by_address) or README.has("file_host", address)
        is_others = README.has("somebody_elses", f"{context} {contexts[0]}") and not README.has("we", context)
        is_others |= README.has("host_of_others", address)
        is_named = self._bears_name(address) or is_own_address(self.project, address)
        return Link(
            at=at,
            things=by_address or things,
            is_own=is_named or not is_others,
            is_hosted=is_hosted,
            is_labelled=bool(by_address or (things and context in contexts[:2])),
            is_anybodys=README.has("hub", address) and not is_named and not README.has("we", context),
            passage=passage,
        )

    def _bears_name(self, address: str) -> bool:
        path = address.partition("://")[2].partition("/")[2] or address
        return self.name is not None and self.name in letters(posixpath.normpath(path))


def things_in(text: str) -> Iterator[str]:
    return (thing for thing in THINGS if README.has(f"about_{thing}", text))


def _is_remark(line: str) -> bool:
    return line.lstrip().startswith(("#", "//", "%"))
