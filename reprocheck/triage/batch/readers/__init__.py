"""Reads a list of papers in whichever format it has. A format's library is imported when it is met."""

import re
from collections.abc import Iterable
from pathlib import Path

from reprocheck.records import InputError
from reprocheck.repo.text import UnreadableError, decode
from reprocheck.sources.limits import MEGABYTE
from reprocheck.triage.batch.readers import delimited, folders, objects
from reprocheck.triage.batch.readers.columns import Listing

__all__ = ["Listing", "read_listings"]

_LARGEST = 200 * MEGABYTE
_FORMATS = "give an .xlsx, CSV, TSV, JSON, BibTeX or RIS file, or a folder of PDFs"
_JSON = re.compile(r"\s*(\[\s*)?\{|\s*\[\s*\]\s*$")
_BIBTEX = re.compile(r"^[ \t]*@\w+[ \t]*[{(]", re.MULTILINE)
_RIS = re.compile(r"^[ \t]*TY  -", re.MULTILINE)


def read_listings(path: Path) -> Iterable[Listing]:
    try:
        if path.is_dir():
            return folders.read(path)
        with path.open("rb") as file:
            content = file.read(_LARGEST + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; {_FORMATS}") from error
    if len(content) > _LARGEST:
        raise InputError(f"{path} is larger than {_LARGEST // MEGABYTE} MB; split the list")
    if content.startswith(b"PK\x03\x04"):
        from reprocheck.triage.batch.readers import workbooks

        return workbooks.read(content, path, _LARGEST)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path} is an old .xls, or has a password; save it as .xlsx or CSV, without one")
    if content.startswith(b"%PDF-"):
        raise InputError(f"{path} is one paper, not a list; give its folder, or use `reprocheck audit`")
    try:
        return _from_text(decode(content), path)
    except UnreadableError as error:
        raise InputError(f"{path}: {error}; {_FORMATS}") from error


def _from_text(text: str, path: Path) -> Iterable[Listing]:
    suffix = path.suffix.lower()
    if _JSON.match(text) or suffix in (".json", ".jsonl"):
        return objects.read(text, path)
    # A cell of a table may hold a whole citation.
    is_table = suffix in (".csv", ".tsv")
    if suffix == ".ris" or (not is_table and _RIS.search(text)):
        from reprocheck.triage.batch.readers import ris

        return ris.read(text, path.parent)
    if suffix == ".bib" or (not is_table and _BIBTEX.search(text)):
        from reprocheck.triage.batch.readers import bibtex

        return bibtex.read(text, path.parent)
    return delimited.read(text, path)
