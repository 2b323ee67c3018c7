"""Semantic Scholar's Graph API."""

import os
from collections.abc import Iterator, Sequence
from datetime import date

from pydantic import BaseModel, Field, TypeAdapter

from reprocheck.records.citations import Answer, Count, Work
from reprocheck.sources.citations import titles
from reprocheck.sources.citations.client import Client, Pace, UnavailableError, parsed
from reprocheck.sources.pacing import Pacer
from reprocheck.sources.services import SEMANTIC_SCHOLAR

_FIELDS = "title,url,citationCount,venue,publicationVenue"
_MOST_IDS = 500


class _Named(BaseModel):
    name: str | None = None
    url: str | None = None


class _Ids(BaseModel):
    anthology: str | None = Field(None, alias="ACL")
    pmc: str | int | None = Field(None, alias="PubMedCentral")
    arxiv: str | None = Field(None, alias="ArXiv")


class _Paper(BaseModel):
    title: str | None = None
    url: str | None = None
    citations: int | None = Field(None, alias="citationCount")
    venue: str | None = None
    publication_venue: _Named | None = Field(None, alias="publicationVenue")
    open_copy: _Named | None = Field(None, alias="openAccessPdf")
    ids: _Ids | None = Field(None, alias="externalIds")

    @property
    def count(self) -> Count:
        venue = (self.publication_venue.name if self.publication_venue else None) or self.venue or None
        return Count(answer=Answer.FOUND, citations=self.citations, on=date.today(), url=self.url, venue=venue)


_PAPERS = TypeAdapter(list[_Paper | None])


class SemanticScholar:
    def __init__(self, pace: Pace | None = None, pacer: Pacer | None = None) -> None:
        key = os.environ.get("SEMANTIC_SCHOLAR_API_KEY", "").strip()
        self.client = Client(SEMANTIC_SCHOLAR.url, {"x-api-key": key} if key else {}, pace or Pace(), pacer)

    def by_identifier(self, works: Sequence[Work]) -> Iterator[tuple[Work, Count]]:
        asked = [(work, f"DOI:{work.doi}") for work in works if work.doi]
        asked += [(work, f"ARXIV:{work.arxiv}") for work in works if work.arxiv]
        found: set[Work] = set()
        for start in range(0, len(asked), _MOST_IDS):
            chunk = asked[start : start + _MOST_IDS]
            for (work, _), paper in zip(chunk, self._batch([name for _, name in chunk]), strict=True):
                if paper and work not in found and titles.resembles(work.title, paper.title):
                    found.add(work)
                    yield work, paper.count

    def by_title(self, title: str) -> Count | None:
        status, content = self.client.call("/paper/search/match", {"query": title, "fields": _FIELDS})
        if status != 200 and isinstance(content, dict):
            return None
        matches = parsed(_PAPERS, content.get("data") if isinstance(content, dict) else None)
        return next((paper.count for paper in matches if paper and titles.is_same(title, paper.title)), None)

    def open_copies(self, doi: str) -> list[str]:
        """Links and ids. The preprint comes last, since it may differ from what was published."""
        (paper,) = self._batch([f"DOI:{doi}"], "openAccessPdf,externalIds")
        link, ids = (paper.open_copy, paper.ids) if paper else (None, None)
        copies = [link.url if link else None]
        if ids:
            copies.append(ids.anthology and f"https://aclanthology.org/{ids.anthology}")
            copies.append(f"PMC{str(ids.pmc).removeprefix('PMC')}" if ids.pmc else None)
            copies.append(ids.arxiv and f"arXiv:{ids.arxiv}")
        return [copy for copy in copies if copy]

    def _batch(self, names: list[str], fields: str = _FIELDS) -> list[_Paper | None]:
        status, content = self.client.call("/paper/batch", {"fields": fields}, {"ids": names})
        if status == 400 and "No valid paper ids" in str(content):
            return [None] * len(names)
        papers = parsed(_PAPERS, content)
        if len(papers) != len(names):
            raise UnavailableError("its answer does not fit the question")
        return papers
