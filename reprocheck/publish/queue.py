"""The queue as text, JSON and CSV."""

import csv
import io
import json
from collections.abc import Iterator, Sequence

from reprocheck.publish import wording
from reprocheck.publish.formats import QueueFormat
from reprocheck.publish.wording import printable
from reprocheck.records.citations import Service
from reprocheck.triage.review.events import EventKind
from reprocheck.triage.review.queue import Place

_MISSING = "–"
_TITLE_WIDTH = 70
_MOST_AUTHORS = 3
_LEGEND = (
    "S2 is Semantic Scholar's count and OA is OpenAlex's. * marks the one that the rank uses, – a missing count, and\n"
    "? a service that did not answer."
)


def render(places: Sequence[Place], format: QueueFormat) -> str:
    match format:
        case QueueFormat.TEXT:
            return "\n".join(_text(places)) if places else "No paper matches."
        case QueueFormat.JSON:
            listed = [place.model_dump(mode="json") for place in places]
            return wording.printable_json(json.dumps(listed, indent=2, ensure_ascii=False))
        case QueueFormat.CSV:
            return _csv(places)


def count_of(place: Place, service: Service) -> str:
    count = place.citations_s2 if service is Service.SEMANTIC_SCHOLAR else place.citations_openalex
    return str(count) if count is not None else "?" if service in place.citations_unavailable else _MISSING


def headline(place: Place) -> str:
    """The top finding or the reason for having none, with what was not covered."""
    if place.reason:
        return place.reason
    top = place.top_finding
    said = f"{top.rule}{f' at {top.location}' if top.location else ''}" if top else _without_findings(place)
    gaps = wording.uncovered(place.coverage)
    return f"{said} ({', '.join(gaps)})" if gaps else said


def _without_findings(place: Place) -> str:
    if place.is_clean:
        return "no issues found"
    return f"{wording.count(place.open_leads, 'lead')} to review" if place.open_leads else "a finding to review again"


def _history(place: Place) -> str:
    return ", ".join(f"{number} {kind}" for kind, number in place.history.items() if number)


def _byline(place: Place) -> str:
    is_long = len(place.authors) > _MOST_AUTHORS
    authors = f"{place.authors[0]} et al." if is_long else "; ".join(place.authors)
    return " ".join(filter(None, (authors, f"({place.year})" if place.year else "")))


def _text(places: Sequence[Place]) -> Iterator[str]:
    yield f"{'#':>5}  {'Tier':<4}  {'S2':>6}   {'OA':>6}   Paper"
    section = None
    for place in places:
        if place.tier is None and place.grade != section:
            section = place.grade
            yield from ("", section.capitalize())
        counts = " ".join(f"{count_of(place, of):>6}{'*' if of is place.citations_from else ' '} " for of in Service)
        title = wording.clipped(printable(place.title), _TITLE_WIDTH)
        yield f"{place.rank:>5}  {place.tier or _MISSING:<4}  {counts} {title}"
        mark = place.mark and f"marked by reviewers: {place.mark}"
        proposed = f"{place.open_proposals} proposed by an audit agent" if place.open_proposals else None
        about = " · ".join(filter(None, (place.id, place.venue, place.review, _history(place), proposed, mark)))
        lines = (_byline(place), about, headline(place), *(f"caution: {caution}" for caution in place.cautions))
        yield from (f"{'':31}{printable(line)}" for line in lines if line)
    yield from ("", _LEGEND)


def _csv(places: Sequence[Place]) -> str:
    written = io.StringIO()
    writer = csv.writer(written, lineterminator="\n")
    writer.writerow(
        [
            *("rank", "id", "tier", "title", "batch", "citations", "citations_from", "citations_s2"),
            *("citations_openalex", "citations_on", "venue", "venue_tier", "top_finding", "review", "mark"),
            *("authors", "year", "track", *EventKind, "open_leads", "looked_on", "cautions", "open_proposals"),
        ]
    )
    for place in places:
        cells = [
            *(place.rank, place.id, place.grade, place.title, place.batch),
            *(_MISSING if place.citations is None else place.citations, place.citations_from),
            *(count_of(place, service) for service in Service),
            *(place.citations_on, place.venue, place.venue_tier, headline(place), place.review, place.mark),
            *("; ".join(place.authors), place.year, place.track, *place.history.values()),
            *(place.open_leads, place.looked_on, "; ".join(place.cautions), place.open_proposals),
        ]
        writer.writerow("" if cell is None else _inert(printable(cell)) for cell in cells)
    # Without the byte-order mark, Excel misreads any letter that is not ASCII.
    return "\ufeff" + written.getvalue().rstrip("\n")


def _inert(cell: str) -> str:
    """The cell, with an apostrophe before it if a spreadsheet would run it as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠")) else cell
