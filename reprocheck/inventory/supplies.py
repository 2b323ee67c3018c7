"""Tells when an absent file is the reader's to make or fetch. An excuse must be about that very file."""

import posixpath
import re

from reprocheck.cues import spaced
from reprocheck.inventory.project import FILES, Project
from reprocheck.repo.credits import letters
from reprocheck.repo.readme import CUES as README
from reprocheck.repo.readme import Passage

URL = re.compile(r"(?:\b\w{1,9}://|www\.|git@)[^\s)>\]`\"']+")
_PATHS_AND_OPTIONS = re.compile(r"\S*[./_]\w\w\S*|\s-\S+")


def is_module_supplied(project: Project, dotted: str) -> bool:
    if dotted.lower().endswith(".r"):
        return is_file_supplied(project, dotted)
    parts = dotted.split(".")
    name = re.escape(parts[-1])
    if project.names_unfetched(parts) or is_file_supplied(project, f"{parts[-1]}.py"):
        return True
    as_folder = re.compile(rf"(?<![\w.-]){name}(?:/(?![\w.])|`)|/{name}(?:\.git)?\b(?![./-]\w)")
    naming = (passage for passage in project.passages if parts[-1] in passage.text and as_folder.search(passage.text))
    # "Put the records in `data/`" does not supply a package of that name.
    return any(_supplies(project, passage) and not is_about_contents(passage.text) for passage in naming)


def is_about_contents(text: str) -> bool:
    """Whether it speaks of data or weights, and not of code."""
    is_contents = README.has("about_data", text) or README.has("about_weights", text)
    return is_contents and not README.has("about_code", text)


def is_file_supplied(project: Project, written: str) -> bool:
    """Whether it stands for the reader's own, is in a submodule, is written by code, or is had as a README says."""
    folder, name = posixpath.split(written)
    if FILES.has("placeholder", spaced(name.rpartition(".")[0])) or FILES.has("placeholder_folder", spaced(folder)):
        return True
    if project.names_unfetched(written.split("/")) or is_written(project, name):
        return True
    whole = re.compile(rf"(?<![\w.-]){re.escape(name)}")
    return any(name in one.text and whole.search(one.text) and _supplies(project, one) for one in project.passages)


def is_folder_supplied(project: Project, folder: str) -> bool:
    """Whether a folder that the repository lacks is cloned, downloaded or made, by a README or a script."""
    name = re.compile(rf"(?<![\w.-]){re.escape(folder)}(?!\w)", re.IGNORECASE)
    if any(name.search(passage.text) and _supplies(project, passage) for passage in project.passages):
        return True
    scripts = map(project.codebase.text, project.code_of_kind("scripts"))
    lines = (line for text in scripts if folder in text for line in text.split("\n"))
    return any(name.search(line) and README.has("fetches", line) for line in lines)


def _supplies(project: Project, passage: Passage) -> bool:
    words = _PATHS_AND_OPTIONS.sub(" ", passage.text)
    if passage.is_code:
        return README.has("supplies_in_code", words)
    return README.has("supplies", words) or any(not is_own_address(project, url) for url in URL.findall(passage.text))


def is_written(project: Project, name: str) -> bool:
    escaped = rf"(?<![\w-]){re.escape(name)}"
    writes = re.compile(
        rf"(?:>\s*\S{{0,300}}|\b(?:cp|mv|ln|tee|touch|wget|curl|copy\w*|urlretrieve|save\w*|dump|write\w*|to_\w+)\b"
        rf".{{0,2000}}){escaped}|{escaped}.{{0,2000}}['\"][wa][b+]*['\"]"
    )
    return any(name in text and writes.search(text) for text in project.code_texts)


def is_own_address(project: Project, url: str) -> bool:
    """Whether an address on a code host is of this repository's files. An attachment or a release may hold others."""
    parts = url.split("/")
    return (
        {"issues", "releases", "files"}.isdisjoint(parts)
        and README.has("code_host", url)
        and len(parts) > 4
        and is_own_name(project, parts[4].removesuffix(".git"))
    )


def is_own_name(project: Project, name: str) -> bool:
    """Whether a cloned folder is this repository, going by the README's opening and the address."""
    opening = " ".join(URL.sub("", one.text) for one in project.readme.passages[:2]) if project.readme else ""
    stem = letters(re.sub(r"(?i)[-_](?:main|master|code|official|pytorch)$", "", name))
    return bool(stem) and stem in letters(f"{opening} {project.codebase.snapshot.url or ''}")
