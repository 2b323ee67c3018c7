"""OpenAlex's works."""

import os
import re
from collections.abc import Iterator, Sequence
from datetime import date
from urllib.parse import quote

from pydantic import BaseModel, TypeAdapter

from reprocheck.records.citations import Answer, Count, Work
from reprocheck.sources.citations import titles
from reprocheck.sources.citations.client import Client, Pace, parsed
from reprocheck.sources.pacing import Pacer
from reprocheck.sources.services import OPENALEX

_FIELDS = "id,doi,title,cited_by_count,primary_location"
_MOST_IDS = 100
_PACE = Pace(between_requests=0.15)


class _Source(BaseModel):
    display_name: str | None = None


class _Place(BaseModel):
    pdf_url: str | None = None
    source: _Source | None = None


class _Work(BaseModel):
    id: str | None = None
    doi: str | None = None
    title: str | None = None
    cited_by_count: int | None = None
    primary_location: _Place | None = None
    best_oa_location: _Place | None = None
    locations: list[_Place] | None = None

    @property
    def count(self) -> Count:
        source = self.primary_location.source if self.primary_location else None
        venue = source.display_name if source else None
        return Count(answer=Answer.FOUND, citations=self.cited_by_count, on=date.today(), url=self.id, venue=venue)


_WORKS = TypeAdapter(list[_Work])


class OpenAlex:
    def __init__(self, pace: Pace | None = None, pacer: Pacer | None = None) -> None:
        key = os.environ.get("OPENALEX_API_KEY", "").strip()
        self.client = Client(OPENALEX.url, {"Authorization": f"Bearer {key}"} if key else {}, pace or _PACE, pacer)

    def by_identifier(self, works: Sequence[Work]) -> Iterator[tuple[Work, Count]]:
        # A comma or a bar would be read as part of the filter.
        asked = [(work, work.doi.lower()) for work in works if work.doi and not re.search("[,|]", work.doi)]
        asked += [(work, f"10.48550/arxiv.{work.arxiv}") for work in works if work.arxiv]
        found: set[Work] = set()
        for start in range(0, len(asked), _MOST_IDS):
            chunk = asked[start : start + _MOST_IDS]
            listed = self._list({"filter": "doi:" + "|".join(doi for _, doi in chunk)})
            by_doi = {(record.doi or "").lower().removeprefix("https://doi.org/"): record for record in listed}
            for work, doi in chunk:
                if (record := by_doi.get(doi)) and work not in found and titles.resembles(work.title, record.title):
                    found.add(work)
                    yield work, record.count

    def by_title(self, title: str) -> Count | None:
        """The count of the most cited work with this title. A preprint's and its article's are never added."""
        listed = self._list({"filter": "title.search:" + " ".join(re.findall(r"\w+", title.lower()))})
        counts = (record.count for record in listed if titles.is_same(title, record.title))
        return max(counts, key=lambda count: count.citations or 0, default=None)

    def open_copies(self, doi: str) -> list[str]:
        status, content = self.client.call(f"/works/doi:{quote(doi)}", {"select": "best_oa_location,locations"})
        records = parsed(_WORKS, [content]) if status == 200 else []
        places = (place for record in records for place in (record.best_oa_location, *(record.locations or ())))
        return list(dict.fromkeys(place.pdf_url for place in places if place and place.pdf_url))

    def _list(self, parameters: dict[str, str]) -> list[_Work]:
        _, content = self.client.call("/works", parameters | {"select": _FIELDS, "per_page": str(_MOST_IDS)})
        return parsed(_WORKS, content.get("results") if isinstance(content, dict) else None)
