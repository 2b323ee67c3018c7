"""The cited lines of a finding, coloured, with a link to them at the pinned commit."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import PurePosixPath
from urllib.parse import quote, urlsplit

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Number, String, is_token_subtype

from reprocheck.publish.site.redaction import redact
from reprocheck.records import RERUN, Finding, Location, Repository
from reprocheck.repo.notebooks import read_notebook
from reprocheck.repo.text import UnreadableError, decode

_CONTEXT = 2
_MOST_CITED = 8
_LONGEST_LINE = 240
_LEXERS = {".py": "python", ".ipynb": "python", ".r": "r", ".rmd": "r", ".qmd": "r", ".sh": "bash", ".yaml": "yaml"}
_CLASSES = {Comment: "comment", String: "string", Number: "number", Keyword: "keyword"}
# By a word of the host's name: the path to a file, and how a range of lines is written.
_FORGES = {
    "github": ("blob", "L{}-L{}"),
    "gitlab": ("-/blob", "L{}-{}"),
    "huggingface": ("blob", "L{}-L{}"),
    "bitbucket": ("src", "lines-{}:{}"),
    "codeberg": ("src/commit", "L{}-L{}"),
    "gitee": ("blob", "L{}-L{}"),
}


@dataclass(frozen=True)
class CodeLine:
    """`pieces` are runs of text, each with its colour's name."""

    number: int
    is_cited: bool
    pieces: list[tuple[str, str]]


def excerpt(finding: Finding, read: Callable[[str], bytes | None]) -> list[CodeLine]:
    at = finding.location
    if at is None:
        return []
    lines = _lines_of(at, read)
    if len(lines) >= at.line:
        first, last = max(at.line - _CONTEXT, 1), min(at.end_line, at.line + _MOST_CITED - 1) + _CONTEXT
        shown = [_shortened(line) for line in lines[first - 1 : last]]
    else:
        first, shown = at.line, [step.code for step in finding.trace if step.location == at][:1]
    indent = min((len(line) - len(line.lstrip()) for line in shown if line.strip()), default=0)
    coloured = _coloured([line[indent:] for line in shown], PurePosixPath(at.path).suffix.lower())
    return [CodeLine(number, at.line <= number <= at.end_line, pieces) for number, pieces in enumerate(coloured, first)]


def _shortened(line: str) -> str:
    safe = redact(line[: 2 * _LONGEST_LINE].expandtabs(4))
    return safe[:_LONGEST_LINE] + "…" * (len(safe) > _LONGEST_LINE)


def _lines_of(at: Location, read: Callable[[str], bytes | None]) -> list[str]:
    content = read(at.path)
    try:
        text = decode(content) if content else ""
        text = read_notebook(text).cells.get(at.cell, "") if at.cell else text
    except UnreadableError:
        return []
    return text.removesuffix("\n").split("\n") if text else []


@cache
def _lexer(suffix: str) -> Lexer:
    return get_lexer_by_name(_LEXERS.get(suffix, "text"), stripnl=False)


def _coloured(lines: list[str], suffix: str) -> Iterator[list[tuple[str, str]]]:
    """Line by line, since an excerpt may begin inside a string."""
    for line in lines:
        tokens = _lexer(suffix).get_tokens(line)
        named = (
            (next((name for of, name in _CLASSES.items() if is_token_subtype(kind, of)), ""), text)
            for kind, text in tokens
        )
        runs = groupby(named, key=lambda token: token[0])
        yield [(name, "".join(text for _, text in run).rstrip("\n")) for name, run in runs]


def permalink(repository: Repository | None, at: Location) -> str | None:
    if not repository or not repository.link or not repository.commit or at.path.startswith(RERUN):
        return None
    words = re.split(r"[.-]", urlsplit(repository.link).hostname or "")
    if (forge := next((_FORGES[word] for word in words if word in _FORGES), None)) is None:
        return None
    link = f"{repository.link}/{forge[0]}/{repository.commit}/{quote(at.path)}"
    is_rendered = at.path.lower().endswith((".md", ".rst", ".rmd", ".qmd", ".csv", ".tsv"))
    return link if at.cell else f"{link}{'?plain=1' * is_rendered}#{forge[1].format(at.line, at.end_line)}"
