"""Asks whether the paper and the repository belong together. Set against the wrong code, any paper is contradicted."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from reprocheck.records import NotChecked
from reprocheck.repo import Codebase
from reprocheck.repo.codebase import is_readme
from reprocheck.repo.readme import Readme

if TYPE_CHECKING:
    from reprocheck.paper import Document

CAVEAT = "the paper may not belong to this code"

OWN_REPOSITORY = "that this is the paper's repository"
_UNRELATED = NotChecked(what=OWN_REPOSITORY, reason=f"{CAVEAT}: no README has its title, its method's name or its link")
_WORD = re.compile(r"[^\W_]+")
# A shorter README says too little to be about another paper.
_FEWEST_WORDS = 100
_SHORTEST_TELLING_WORD = 4
_SHARE_OF_TITLE = 0.6


def other_code(paper: Document | None, codebase: Codebase) -> NotChecked | None:
    """A note, when the paper or the README says that the authors' code is somewhere else."""
    if not paper or _is_linked(paper, codebase.snapshot.url):
        return None
    if paper.own_code_url and codebase.snapshot.url:
        return NotChecked(what=OWN_REPOSITORY, reason=f"the paper's own link is {paper.own_code_url}")
    readmes = (Readme(path, codebase.text(path)) for path in codebase.readmes if is_readme(path) and "/" not in path)
    if said := next((passage for readme in readmes for passage in readme.find("not_the_original")), None):
        return NotChecked(
            what=OWN_REPOSITORY, reason=f"{said.at.location()} suggests that the authors' code is elsewhere"
        )
    return None


def unrelated(paper: Document | None, codebase: Codebase) -> NotChecked | None:
    """A note, when the READMEs say much, and nothing in them or in the files' names is about this paper."""
    if not paper or not paper.title or _is_linked(paper, codebase.snapshot.url):
        return None
    from reprocheck.paper.layout.document import letters

    prose = "\n".join(codebase.text(path) for path in codebase.readmes if is_readme(path)).lower()
    if len(_WORD.findall(prose)) < _FEWEST_WORDS:
        return None
    written = f"{prose}\n{' '.join(codebase.code_files)}".lower()
    words = set(_WORD.findall(written))
    title = {word for word in _WORD.findall(paper.title.lower()) if len(word) >= _SHORTEST_TELLING_WORD}
    has_title = len(title & words) >= _SHARE_OF_TITLE * len(title)
    has_name = any(letters(name) in words or set(_WORD.findall(name.lower())) <= words for name in paper.method_names)
    ids = (paper.doi, paper.arxiv and paper.arxiv.partition("v")[0], _project_name(paper.own_code_url))
    return None if has_title or has_name or any(id and id.lower() in written for id in ids) else _UNRELATED


def _is_linked(paper: Document, url: str | None) -> bool:
    """Whether the paper's own link leads to this repository, or into it."""
    address = url.partition("://")[2].lower().removesuffix(".git") if url else None
    return bool(address and re.search(rf"{re.escape(address)}(?![\w-])", (paper.own_code_url or "").lower()))


def _project_name(link: str | None) -> str | None:
    """The `name` in `https://host/owner/name/...`."""
    return next(iter((link or "").split("/")[4:5]), None)
