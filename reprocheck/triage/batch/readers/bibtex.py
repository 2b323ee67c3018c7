"""Reads BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path

from bibtexparser.entrypoint import parse_string
from bibtexparser.library import Library
from bibtexparser.middlewares import RemoveEnclosingMiddleware, ResolveStringReferencesMiddleware
from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names
from bibtexparser.model import Entry, ParsingFailedBlock
from pylatexenc.latex2text import LatexNodes2Text

from reprocheck.triage.batch.readers.columns import Listing
from reprocheck.triage.batch.readers.forms import code_link
from reprocheck.triage.batch.readers.references import located, without_preprint_server

# What they would log of a broken entry is reported with its line.
for _library in ("bibtexparser", "pylatexenc"):
    logging.getLogger(_library).addHandler(logging.NullHandler())

_NEXT_FIELD = re.compile(r"""[}"\d]\s+(?:title|author|booktitle|journal|year|doi|url|eprint|code)\s*=\s*[{"\d]""", re.I)
_LATEX = LatexNodes2Text(math_mode="text")


def read(text: str, folder: Path) -> Iterator[Listing]:
    library = parse_string(text)
    parents = {entry.key.lower(): entry for entry in library.entries}
    referred = {_fields(entry).get("crossref", "").lower() for entry in library.entries}
    for block in library.blocks:
        place = f"line {(block.start_line or 0) + 1}"
        entry = _recovered(block, library) if isinstance(block, ParsingFailedBlock) else block
        if entry is None or (isinstance(entry, Entry) and _runs_on(entry)):
            yield Listing(place, fault="it is not valid BibTeX, perhaps for want of a brace or a comma")
        elif isinstance(entry, Entry) and entry.entry_type.lower() != "proceedings":
            fields = _fields(entry)
            if parent := parents.get(fields.get("crossref", "").lower()):
                inherited = _fields(parent)
                fields = {"booktitle": inherited.get("title", ""), "year": inherited.get("year", "")} | fields
            if not entry.key or entry.key.lower() not in referred:
                yield _listing(place, entry.key, fields, folder)


def _recovered(block: ParsingFailedBlock, library: Library) -> object:
    """An entry that only repeats a key or a field, as joined bibliographies do. The library leaves its braces on."""
    entry = block.ignore_error_block
    if not isinstance(entry, Entry):
        return entry
    alone = Library([*library.strings, entry])
    resolved = ResolveStringReferencesMiddleware(allow_inplace_modification=False).transform(alone)
    return RemoveEnclosingMiddleware().transform(resolved).entries[0]


def _runs_on(entry: Entry) -> bool:
    """Whether a comma is missing between two fields. The library then takes the second for part of the first."""
    return any(len(field.key.split()) > 1 or _NEXT_FIELD.search(str(field.value)) for field in entry.fields)


def _fields(entry: Entry) -> dict[str, str]:
    return {field.key.lower(): str(field.value) for field in reversed(entry.fields)}


def _listing(place: str, key: str, fields: dict[str, str], folder: Path) -> Listing:
    def first(*names: str) -> str:
        return next(filter(None, map(fields.get, names)), "")

    venue = _plain(first("booktitle", "journal", "journaltitle"))
    is_arxiv = first("archiveprefix", "eprinttype").lower() in ("", "arxiv")
    ids = (first("arxiv"), first("eprint") if is_arxiv else "")
    addresses = (_verbatim(first(name)) for name in ("pdf", "url", "ee", "howpublished"))
    cells = located(
        folder,
        files=[*_attachments(first("file")), _verbatim(first("pdf"))],
        links=[*(link for link in addresses if "://" in link), first("pmcid")],
        doi=_verbatim(first("doi")),
        notes=[*(f"arXiv:{id}" for id in ids), venue, first("volume"), first("note")],
        code=code_link({name: _verbatim(value) for name, value in fields.items()}) or _verbatim(first("repo", "code")),
    )
    cells |= {
        "title": _plain(first("title")),
        "venue": without_preprint_server(venue),
        "year": first("year", "date"),
        "contact": _verbatim(first("contact", "email", "author-email")),
        "track": _plain(first("track")),
    }
    names = (name for name in split_multiple_persons_names(first("author").replace("\xa0", " ")) if name != "others")
    authors = [_plain(parse_single_name_into_parts(name, strict=False).merge_first_name_first) for name in names]
    return Listing(place, cells, key=key or None, authors=authors)


def _plain(latex: str) -> str:
    """LaTeX as plain text. An unescaped % or & is kept, and not taken for a comment or a column."""
    if not re.search(r"[\\{}$~`]|--|''", latex):
        return latex
    try:
        return str(_LATEX.latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", latex)))
    except Exception:
        # The library fails in many ways on a macro that lacks its arguments.
        return re.sub(r"[{}]", "", latex)


def _verbatim(value: str) -> str:
    """An address, less the escapes that some exporters put in it."""
    return re.sub(r"\\url\b|\\(?=[_%&#~$])|[{}]", "", value).strip()


def _attachments(field: str) -> Iterator[str]:
    """The paths in a `file` field. Zotero, JabRef and Mendeley write `description:path:type`, with `;` between."""
    for attachment in re.split(r"(?<!\\);", field):
        parts = re.split(r"(?<!\\):", attachment)
        path = ":".join(parts[1:-1]) if len(parts) > 2 else attachment
        yield re.sub(r"\\([:;_&#%\\])", r"\1", path).strip()
