"""The manifest's columns, and the headings and keys that stand for them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from reprocheck.records import InputError

# A header is looked for in this many rows, since a title may stand above it.
HEADER_ROWS = 50

_SPELLINGS = {
    "id": ("id", "paperid", "submissionid"),
    "paper": ("paper", "pdf", "paperurl", "pdfurl", "paperlink"),
    "repo": ("repo", "repository", "code", "repourl", "codeurl", "codelink", "github"),
    "supplements": ("supplements", "supplement"),
    "title": ("title", "papertitle"),
    "doi": ("doi",),
    "arxiv": ("arxiv", "arxivid"),
    "venue": ("venue",),
    "batch": ("batch",),
    "s2": ("citationss2",),
    "openalex": ("citationsopenalex",),
}
# A sheet may well have several of these, so the earliest here is taken and the others are ignored.
_LOOSE_SPELLINGS = {
    "paper": ("pdflink", "pdffile", "paperpdf", "linktopaper", "linktopdf", "manuscript"),
    "repo": (
        *("repositoryurl", "repositorylink", "repolink", "coderepository", "coderepo", "codelocation", "sourcecode"),
        *("githuburl", "githublink", "githubrepo", "linktocode", "artifacturl", "artifactlink", "artefacturl"),
    ),
    "page": ("pmcid", "url", "link", "forum", "landingpage"),
    "title": ("articletitle", "submissiontitle", "documenttitle"),
    "authors": ("authors", "author", "authornames", "authorfullnames", "authorlist"),
    "year": ("year", "publicationyear", "pubyear", "yearpublished"),
    "contact": (
        *("contact", "contactemail", "contactemails", "contactauthoremail", "primarycontactauthoremail"),
        *("correspondingauthoremail", "correspondingemail", "email", "emails", "emailaddress", "authoremail"),
        *("authoremails", "contacts"),
    ),
    "track": ("track", "trackname", "submissiontrack"),
}
_COLUMNS = {spelling: column for column, spellings in _SPELLINGS.items() for spelling in spellings}
_NAMES_A_PAPER = {"paper", "repo", "doi", "arxiv", "page"}


@dataclass(frozen=True)
class Listing:
    """One paper of a list: its cells by column, or the `fault` for which it has none.

    `place` is where a person would find it, such as "line 3". `key` is the list's own name for it, if it has no
    column of ids. `authors` and `supplements` are given by formats that keep them apart.
    """

    place: str
    cells: Mapping[str, str] = field(default_factory=dict)
    fault: str | None = None
    key: str | None = None
    authors: Sequence[str] = ()
    supplements: Sequence[str] = ()
    warnings: Sequence[str] = ()


def spelling(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).lower()


def columns_of(headings: Sequence[str]) -> list[str | None]:
    spelled = [*map(spelling, headings)]
    columns = [*map(_COLUMNS.get, spelled)]
    for column, spellings in _LOOSE_SPELLINGS.items():
        if column not in columns and (found := next((name for name in spellings if name in spelled), None)):
            columns[spelled.index(found)] = column
    return columns


def repeated(columns: Sequence[str | None]) -> str | None:
    return next((column for column in columns if column and columns.count(column) > 1), None)


def header_score(columns: Sequence[str | None]) -> int:
    """How many columns a row would name as a header. 0 if none of them could give a paper or its code."""
    return len(set(columns) - {None}) if _NAMES_A_PAPER.intersection(columns) else 0


def no_header(name: object) -> InputError:
    return InputError(f"{name} has no header with a `paper` or a `repo` column; add one")


def check_header(columns: Sequence[str | None], where: str) -> None:
    if twice := repeated(columns):
        raise InputError(f"{where}: two columns stand for `{twice}`; rename one")
