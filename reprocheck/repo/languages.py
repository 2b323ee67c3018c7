"""Tells which files are code, and how much of it is in languages that we do not parse."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from reprocheck import rulebook
from reprocheck.repo.paths import folders_above

LARGE_SHARE = 0.25
# What a project page is dressed in.
_WEB_ASSET = re.compile(r"(?:[.-]min|(?:^|/)(?:static|assets)/.*)\.js$")


class Language(NamedTuple):
    """`kind` is a section of `rules/languages.yaml`."""

    name: str
    kind: str


class Unparsed(NamedTuple):
    """Code in a language that we do not parse. It `matters` when experiments could be hiding in it."""

    language: str
    files: int
    share: float
    matters: bool


@cache
def _by_suffix() -> dict[str, Language]:
    kinds = rulebook.load("languages.yaml").items()
    return {
        suffix: Language(name, kind)
        for kind, languages in kinds
        for name, suffixes in languages.items()
        for suffix in suffixes
    }


def language_of(path: str) -> Language | None:
    found = _by_suffix().get(posixpath.splitext(path)[1].lower())
    return found if found and found.kind != "inert" and not _WEB_ASSET.search(path) else None


def code_among(files: Sequence[str]) -> tuple[str, ...]:
    """The files of code, without the scripts of web pages unless there is nothing else.

    Those lie beside an HTML file, or anywhere below one that is not at the top: `docs/index.html`, `docs/deps/menu.js`.
    """
    sites = {posixpath.dirname(path) for path in files if path.lower().endswith((".html", ".htm"))}

    def is_of_page(path: str) -> bool:
        return path.endswith(".js") and (
            posixpath.dirname(path) in sites or not sites.isdisjoint(filter(None, folders_above(path)))
        )

    code = tuple(filter(language_of, files))
    return tuple(path for path in code if not is_of_page(path)) or code


def is_inert(path: str) -> bool:
    """Whether a file is surely not code: a document, a picture, data, or a repository's own paperwork."""
    file = PurePosixPath(path.lower())
    is_paperwork = file.name.startswith((".", "readme", "licen", "copying", "notice", "authors", "cname"))
    return not language_of(path) and (
        is_paperwork or PurePosixPath(file.name.removesuffix(".gz")).suffix in _by_suffix()
    )


def unparsed(sizes: dict[str, int]) -> list[Unparsed]:
    """The other languages, largest first, given the size of the code in each file."""
    files: Counter[Language] = Counter()
    shares: Counter[Language] = Counter()
    for path, size in sizes.items():
        if language := language_of(path):
            files[language] += 1
            shares[language] += size
    total = shares.total() or 1
    return [
        Unparsed(of.name, files[of], size / total, matters=of.kind == "experiments" or size / total >= LARGE_SHARE)
        for of, size in shares.most_common()
        if of.kind in ("experiments", "support")
    ]
