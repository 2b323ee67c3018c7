"""Finds split lists and other small data files that are said to be in the repository, and are not."""

import posixpath
import re
from collections.abc import Iterator
from operator import attrgetter

from reprocheck.cues import spaced
from reprocheck.inventory import supplies
from reprocheck.inventory.gap import Gap, merged
from reprocheck.inventory.project import FILES
from reprocheck.inventory.reach import Reach
from reprocheck.repo import ir
from reprocheck.repo.readme import CUES as README

_SEARCHED = "no file has that name, and no code writes it"
_NAMED = re.compile(
    r"(?<![\w./*{}<>$-])[\w./-]{0,200}?([A-Za-z][\w-]{2,100}\.(?:json|txt|csv|tsv|li?st|pkl|np[yz]))(?![\w.]*\w)"
)


def absent_lists(reach: Reach) -> list[Gap]:
    """One gap for those that a README offers, or else one for those that a documented run opens."""
    return merged(list(_offered(reach)) or _opened(reach), attrgetter("seen"))


def _offered(reach: Reach) -> Iterator[Gap]:
    project = reach.project
    for passage in project.readme.passages if project.readme else ():
        text = passage.without_labels
        for name in _NAMED.findall(text) if not passage.is_code and README.has("offers_file", text) else ():
            naming = (other.text for other in project.passages if name in other.text)
            if _is_absent(reach, name) and not any(README.has("leads_to_file", other) for other in naming):
                caveat = "a download that the README links to may hold it"
                yield Gap(name=name, at=passage.at, seen="it is offered here", searched=_SEARCHED, caveat=caveat)


def _opened(reach: Reach) -> Iterator[Gap]:
    """A split list of which no README says a word, beside the code or beside lists that are shipped."""
    for run, _ in reach.documented:
        shipped = {posixpath.dirname(file.path) for file in run.files if file.shipped in reach.codebase.paths.files}
        for file in (file for file in run.files if file.action == "reads" and file.is_sure and not file.shipped):
            folder, name = posixpath.split(file.path)
            is_beside_code = folder in ("", ".")
            is_list = (
                _NAMED.fullmatch(name)
                and not name.endswith((".npy", ".npz", ".pkl"))
                and FILES.has("split_list", spaced(name))
            )
            is_absent = not _is_made(reach, name) if folder in shipped else is_beside_code and _is_absent(reach, name)
            if is_list and is_absent and not any(name in _NAMED.findall(one.text) for one in reach.project.passages):
                at, doubt = ir.Site.of(file.location), "it may come with the data"
                yield Gap(name=name, at=at, seen="it is read here", searched=_SEARCHED, doubt=doubt)


def _is_absent(reach: Reach, name: str) -> bool:
    project = reach.project
    stem = name.rpartition(".")[0]
    if FILES.is_all_of("environment", name) or FILES.has("placeholder", spaced(stem)):
        return False
    is_here = any(
        posixpath.basename(path).lower().startswith(f"{stem.lower()}.") for path in reach.codebase.snapshot.files
    )
    return not (is_here or _is_made(reach, name) or project.named("archive"))


def _is_made(reach: Reach, name: str) -> bool:
    is_output = any(name in file.path for run in reach.runs for file in run.files if file.action != "reads")
    return is_output or supplies.is_written(reach.project, name)
