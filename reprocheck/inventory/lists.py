"""Finds split lists and other small data files that are said to be in the repository, and are not."""

import posixpath
import re
from collections.abc import Iterator

from reprocheck.cues import spaced
from reprocheck.inventory import supplies
from reprocheck.inventory.gap import Gap
from reprocheck.inventory.project import FILES
from reprocheck.inventory.reach import Reach
from reprocheck.repo import ir
from reprocheck.repo.readme import CUES as README

_NAMED = re.compile(
    r"(?<![\w./*{}<>$-])[\w./-]{0,200}?([A-Za-z][\w-]{2,100}\.(?:json|txt|csv|tsv|lst|pkl|np[yz]))(?![\w.]*\w)"
)


def absent_lists(reach: Reach) -> Iterator[Gap]:
    """One at most of each kind: that a README offers, and that a documented run opens."""
    offered = list(_offered(reach))
    for gaps in (offered, [gap for gap in _opened(reach) if not offered]):
        yield from (_with_others(gaps[0], gaps[1:]) for _ in gaps[:1])


def _with_others(first: Gap, others: list[Gap]) -> Gap:
    sites = dict.fromkeys(gap.at for gap in others if gap.at and gap.at != first.at)
    return Gap(**{**vars(first), "others": tuple(sites)})


def _offered(reach: Reach) -> Iterator[Gap]:
    project = reach.project
    for passage in project.readme.passages if project.readme else ():
        text = passage.without_labels
        if not passage.is_code and README.has("offers_file", text) and not README.has("leads_to_file", text):
            for name in (name for name in _NAMED.findall(text) if _is_absent(reach, name)):
                if not any(name in one.text and README.has("leads_to_file", one.text) for one in project.passages):
                    searched = "no file has that name, and no code writes it"
                    caveat = "a download that the README links to may hold it"
                    yield Gap(name=name, at=passage.at, seen="it is offered here", searched=searched, caveat=caveat)


def _opened(reach: Reach) -> Iterator[Gap]:
    """A split list beside the code, of which no README says a word."""
    project = reach.project
    for file in (file for run, _ in reach.documented for file in run.files if file.action == "reads" and file.is_sure):
        folder, name = posixpath.split(file.path.removeprefix("./"))
        is_beside_code = not folder or (
            folder in reach.codebase.paths.folders and not FILES.has("data_folder", spaced(folder))
        )
        if (
            is_beside_code
            and _NAMED.fullmatch(name)
            and FILES.has("split_list", spaced(name))
            and _is_absent(reach, name)
        ):
            if not any(name in document.text for document in project.documents):
                searched, doubt = "no file has that name, and no code writes it", "it may come with the data"
                yield Gap(
                    name=name, at=ir.Site.of(file.location), seen="it is read here", searched=searched, doubt=doubt
                )


def _is_absent(reach: Reach, name: str) -> bool:
    project = reach.project
    stem = name.rpartition(".")[0]
    if FILES.is_all_of("environment", name) or FILES.has("placeholder", spaced(stem)):
        return False
    is_here = any(
        posixpath.basename(path).lower().startswith(f"{stem.lower()}.") for path in reach.codebase.snapshot.files
    )
    is_made = any(name in file.path for run in reach.runs for file in run.files if file.action != "reads")
    return not (is_here or is_made or supplies.is_written(project, name) or project.named("archive"))
