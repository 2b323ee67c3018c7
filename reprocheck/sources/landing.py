"""Finds the PDF that a paper's landing page names, in the tag that publishers write for search engines."""

from pathlib import Path
from urllib.parse import urljoin, urlsplit

from lxml import etree

from reprocheck.sources.limits import MEGABYTE

_LARGEST_PAGE = 5 * MEGABYTE


def pdf_link(page: Path, url: str) -> str | None:
    with page.open("rb") as file:
        content = file.read(_LARGEST_PAGE)
    try:
        root = etree.fromstring(content, etree.HTMLParser())
        tags = () if root is None else root.iter("meta")
        named = (tag for tag in tags if (tag.get("name") or tag.get("property") or "").lower() == "citation_pdf_url")
        address = next(filter(None, (tag.get("content", "").strip() for tag in named)), None)
        link = urlsplit(urljoin(url, address)) if address else None
    except (etree.LxmlError, ValueError):
        return None
    # Proceedings that moved to https still print their old addresses.
    if link and link.scheme == "http" and url.startswith("https:"):
        link = link._replace(scheme="https")
    return link.geturl() if link else None
