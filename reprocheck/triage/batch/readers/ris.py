"""Reads RIS."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import rispy

from reprocheck.triage.batch.readers.columns import Listing
from reprocheck.triage.batch.readers.names import given_name_first
from reprocheck.triage.batch.readers.references import located, without_preprint_server

_VENUES = ("secondary_title", "journal_name", "alternate_title3", "alternate_title2", "custom3")
# A web page or a word processor changes the spaces and the dash.
_TAG = re.compile(r"^([A-Z][A-Z\d])\s+[-–—](?:\s+|$)")
_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")


def read(text: str, folder: Path) -> Iterator[Listing]:
    """A record at a time, since the library knows no lines, and drops a record that lacks its end."""
    lines = [_TAG.sub(r"\1  - ", line.strip()) for line in text.split("\n")]
    starts = [number for number, line in enumerate(lines) if line.startswith("TY  -")]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        place = f"line {start + 1}"
        if records := rispy.loads("\n".join(filter(None, lines[start:end])), enforce_list_tags=False):
            yield _listing(place, records[0], folder)
        else:
            yield Listing(place, fault="it has no `ER  -` line to end it, and may be cut short")


def _listing(place: str, record: dict[str, Any], folder: Path) -> Listing:
    def every(*names: str) -> list[str]:
        values = (record.get(name, []) for name in names)
        return [text for value in values for text in (value if isinstance(value, list) else [value]) if text]

    def first(*names: str) -> str:
        return next(iter(every(*names)), "")

    addresses = every("file_attachments1", "urls", "file_attachments2")
    cells = located(
        folder,
        files=addresses,
        links=[*(link for link in addresses if link.startswith("http")), *re.findall(r"PMC\d+", first("custom2"))],
        doi=first("doi"),
        notes=every(*_VENUES, "volume", "notes", "accession_number"),
    )
    cells |= {
        "title": first("title", "primary_title"),
        "venue": without_preprint_server(first(*_VENUES)),
        "year": first("year", "publication_year", "date"),
        "contact": next(iter(_ADDRESS.findall(" ".join(every("author_address")))), ""),
    }
    # A record's ID is a row of one export, so the id is made from the paper.
    return Listing(place, cells, authors=[*map(given_name_first, every("authors") or every("first_authors"))])
