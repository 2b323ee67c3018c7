"""Asks Semantic Scholar and OpenAlex about papers."""

from collections.abc import Iterator, Sequence
from datetime import date

from reprocheck.records.citations import Answer, Count, Service, Work
from reprocheck.sources.citations import titles
from reprocheck.sources.citations.client import Pace, UnavailableError
from reprocheck.sources.citations.openalex import OpenAlex
from reprocheck.sources.citations.semantic_scholar import SemanticScholar

__all__ = ["OpenAlex", "Pace", "SemanticScholar", "UnavailableError", "look_up"]


def look_up(service: Service, works: Sequence[Work], pace: Pace | None = None) -> Iterator[tuple[Work, Count]]:
    """Each answer as it comes. Raises `UnavailableError` when the service fails, and says nothing of the rest."""
    index = SemanticScholar(pace) if service is Service.SEMANTIC_SCHOLAR else OpenAlex(pace)
    unknown = dict.fromkeys(works)
    for work, count in index.by_identifier(works):
        del unknown[work]
        yield work, count
    for work in unknown:
        found = index.by_title(work.title) if work.title and titles.words(work.title) else None
        yield work, found or Count(answer=Answer.NO_RECORD, on=date.today())
