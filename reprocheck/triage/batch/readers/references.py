"""Chooses, among the files, links and ids of a bibliography's entry, where its paper and its code are."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from reprocheck.sources.arxiv import parse_arxiv
from reprocheck.sources.links import anthology_id, is_forge_link, local_path, openreview_id, parse_doi, pmc_id

# Any other page is likely to be a publisher's, which gives a script less than the DOI's open copies do.
_OPEN_PAGE = re.compile(r"\.pdf(?:[?#]|$)|//[\w.]*(?:thecvf\.com|neurips\.cc|nips\.cc|mlr\.press|jmlr\.org)/", re.I)


def without_preprint_server(venue: str) -> str:
    """Empty for arXiv and for CoRR, which bibliographies give in place of a journal."""
    return "" if re.match(r"arxiv\b|corr$", venue, re.IGNORECASE) else venue


def located(
    folder: Path, *, files: Sequence[str], links: Sequence[str], doi: str, notes: Sequence[str], code: str = ""
) -> dict[str, str]:
    """The `paper`, `repo`, `doi` and `arxiv` cells. `notes` may mention an id, as in "preprint arXiv:2101.00001"."""
    links = [link for link in links if link]
    pages = [link for link in links if not is_forge_link(link)]
    mentioned = (found for note in notes for found in re.findall(r"(?:arxiv:\s*|\babs/)([\w./-]*\d)", note, re.I))
    arxiv = next((f"arXiv:{id}" for id in map(parse_arxiv, (*pages, doi, *mentioned)) if id), "")
    doi = doi or next(filter(None, map(parse_doi, pages)), "")
    paths = (folder.absolute() / local_path(file) for file in files if file.lower().endswith(".pdf"))
    choices = (
        *(str(path) for path in paths if os.path.isfile(path)),  # noqa: PTH113 (Path's fails on a long name)
        *(page for page in pages if _OPEN_PAGE.search(page) or anthology_id(page)),
        arxiv,
        *filter(pmc_id, pages),
        parse_doi(doi),
        *filter(openreview_id, pages),
        *pages,
    )
    repo = code or next(filter(is_forge_link, links), "")
    return {"paper": next(filter(None, choices), ""), "repo": repo, "doi": doi, "arxiv": arxiv}
