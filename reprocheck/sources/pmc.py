"""Finds an article's PDF in PubMed Central's open bucket."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from pydantic import BaseModel, ValidationError

from reprocheck.records import InputError
from reprocheck.sources.limits import MEGABYTE
from reprocheck.sources.services import PMC
from reprocheck.sources.web import Web

_LARGEST_ANSWER = 5 * MEGABYTE
_UNREADABLE = "PubMed Central's answer cannot be read; try again later, or give a local copy"


class Copy(NamedTuple):
    """`page` is the address for people, with the version in it."""

    url: str
    md5: str
    page: str


class _Metadata(BaseModel):
    pdf_url: str | None = None


def find_copy(web: Web, name: str, scratch: Path) -> Copy:
    """Of the version that `name` ends in, or else the latest."""

    def ask(place: str) -> bytes:
        web.download(PMC.url + place, scratch / "answer", _LARGEST_ANSWER)
        return (scratch / "answer").read_bytes()

    if "." not in name:
        listing = ask(f"/?list-type=2&delimiter=/&prefix={name}.")
        if b"<ListBucketResult" not in listing:
            raise InputError(_UNREADABLE)
        versions = re.findall(rb"<Prefix>%s\.(\d{1,9})/</Prefix>" % name.encode(), listing)
        if not versions:
            raise InputError("is not among PubMed Central's open articles; download it in a browser and give that file")
        name = f"{name}.{max(map(int, versions))}"
    try:
        address = urlsplit(_Metadata.model_validate_json(ask(f"/metadata/{name}.json")).pdf_url or "")
    except (ValidationError, ValueError) as error:
        raise InputError(_UNREADABLE) from error
    if not address.path.startswith("/"):
        raise InputError("PubMed Central has its text but no PDF; give the DOI, or a local copy")
    md5 = parse_qs(address.query).get("md5", [""])[0]
    return Copy(PMC.url + address.path, md5, f"https://pmc.ncbi.nlm.nih.gov/articles/{name}/")
