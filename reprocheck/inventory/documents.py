"""Tells which of the authors' documents a reader of the main README would follow."""

import posixpath
import re
from collections.abc import Sequence
from enum import Enum, auto

from reprocheck.repo.codebase import is_readme
from reprocheck.repo.credits import FrontPage, is_licence
from reprocheck.repo.paths import Paths, folders_above
from reprocheck.repo.readme import Readme


class Standing(Enum):
    """A document is `ASIDE` if it is superseded, or nothing leads to it. One that is `COPIED` is another project's."""

    CURRENT = auto()
    ASIDE = auto()
    COPIED = auto()


def standings(documents: Sequence[Readme], main: Readme | None, paths: Paths) -> dict[str, Standing]:
    if main is None:
        return {found.path: Standing.CURRENT if is_readme(found.path) else Standing.ASIDE for found in documents}
    tops = {posixpath.dirname(main.path), *folders_above(main.path)}
    licensed = {posixpath.dirname(path) for path in paths.files if is_licence(posixpath.basename(path))} - tops
    result = {main.path: Standing.CURRENT}
    for document in (document for document in documents if document is not main):
        folder = posixpath.dirname(document.path)
        is_linked = _names(main, document.path)
        if folder in tops:
            is_current = is_linked and not is_readme(document.path)
        elif not is_linked and _is_another_projects(document, main, licensed):
            result[document.path] = Standing.COPIED
            continue
        else:
            is_current = is_linked or (is_readme(document.path) and _names(main, folder))
        result[document.path] = Standing.CURRENT if is_current else Standing.ASIDE
    return result


def _names(main: Readme, path: str) -> bool:
    """As a link, as code, or as a folder to enter. The path of a file in a folder does not lead to the folder."""
    written = re.escape(path.removeprefix(f"{posixpath.dirname(main.path)}/"))
    named = rf"(?:[(/`\"\[]|cd ){written}(?:/(?!\w)|[)`\"#\]]|\s*$)|\s{written}/(?!\w)"
    return re.search(named, main.text, re.MULTILINE) is not None


def _is_another_projects(document: Readme, main: Readme, licensed: set[str]) -> bool:
    page = FrontPage(document.text)
    stands_alone = page.claims_to_be_official or not licensed.isdisjoint(folders_above(document.path))
    return stands_alone and not page.presents_same_work(FrontPage(main.text))
