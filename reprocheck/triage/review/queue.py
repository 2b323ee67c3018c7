"""Ranks a workspace's papers: by tier, then citations, then the venue's tier, then title."""

import math
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from reprocheck.records import Tier
from reprocheck.records.citations import Answer, Service
from reprocheck.records.evidence import Record
from reprocheck.records.finding import NOT_AUDITED, PARTLY_CHECKED
from reprocheck.triage.review.decisions import ReviewMark, read_log
from reprocheck.triage.review.events import EventKind
from reprocheck.triage.review.progress import Progress
from reprocheck.triage.review.standing import PaperStanding, ReviewState, standing
from reprocheck.triage.review.venues import Venues
from reprocheck.triage.workspace import Workspace
from reprocheck.triage.workspace.entry import Brief


class Place(Record):
    """A paper's line in the queue. `rules` are those of the findings that count.

    `history` counts the findings that were found, told, replied to and fixed, without dismissals and open leads.
    `open_proposals` are those of the `open_leads` that an audit agent proposed.
    """

    rank: int = 0
    id: str
    tier: Tier | None
    title: str
    authors: tuple[str, ...]
    year: int | None
    track: str | None
    batch: str
    citations: int | None
    citations_from: Service | None
    citations_s2: int | None
    citations_openalex: int | None
    citations_on: date | None
    citations_unavailable: tuple[Service, ...]
    venue: str | None
    venue_tier: int | None
    top_finding: Brief | None
    rules: tuple[str, ...]
    review: Progress
    mark: ReviewMark | None
    coverage: dict[str, str]
    reason: str | None
    setback: str | None = None
    is_partly_checked: bool
    cautions: tuple[str, ...]
    is_clean: bool
    open_leads: int
    open_proposals: int
    looked_on: date | None
    was_ever_looked_at: bool = False
    history: dict[EventKind, int]

    @property
    def grade(self) -> str:
        return self.tier or (PARTLY_CHECKED if self.is_partly_checked else NOT_AUDITED)


@dataclass(frozen=True)
class Filters:
    """An empty one lets everything through. `tiers` are grades, as a `Place` gives them."""

    tiers: Collection[str] = ()
    batches: Collection[str] = ()
    rules: Collection[str] = ()
    reviews: Collection[Progress] = ()
    proposed: bool = False

    def admit(self, place: Place) -> bool:
        if self.proposed and not place.open_proposals:
            return False
        has_rule = any(name in (rule, *rule.split("/")) for rule in place.rules for name in self.rules)
        chosen = ((place.grade, self.tiers), (place.batch, self.batches), (place.review, self.reviews))
        return (has_rule or not self.rules) and all(value in wanted or not wanted for value, wanted in chosen)


def venues_of(workspace: Workspace, override: Path | None = None) -> Venues:
    own = workspace.root / "venues.yaml"
    return Venues(override or (own if own.exists() else None))


def ranked(workspace: Workspace, venues: Venues) -> list[Place]:
    return in_order([place_of(now, venues) for now in standings(workspace)])


def standings(workspace: Workspace) -> Iterator[PaperStanding]:
    log = read_log(workspace)
    return (standing(entry, log.get(entry.id, ())) for entry in workspace.entries())


def ranked_standings(workspace: Workspace) -> list[PaperStanding]:
    venues = venues_of(workspace)
    return sorted(standings(workspace), key=lambda now: _order(place_of(now, venues)))


def in_order(places: list[Place]) -> list[Place]:
    return [place.model_copy(update={"rank": rank}) for rank, place in enumerate(sorted(places, key=_order), start=1)]


def _order(place: Place) -> tuple[float, float, float, str, str]:
    return (
        place.tier.rank if place.tier else len(Tier) if place.is_partly_checked else math.inf,
        math.inf if place.citations is None else -place.citations,
        math.inf if place.venue_tier is None else place.venue_tier,
        place.title.casefold(),
        place.id,
    )


def place_of(now: PaperStanding, venues: Venues) -> Place:
    entry, top = now.entry, now.top
    counts = {service: entry.citations[service] for service in Service if service in entry.citations}
    numbers = {service: count.citations for service, count in counts.items() if count.citations is not None}
    used = next(iter(numbers), None)
    venue = entry.venue or next((count.venue for count in counts.values() if count.venue), None)
    return Place(
        id=entry.id,
        tier=now.tier,
        title=entry.title,
        authors=entry.authors,
        year=entry.year,
        track=entry.track,
        batch=entry.batch,
        citations=numbers[used] if used else None,
        citations_from=used,
        citations_s2=numbers.get(Service.SEMANTIC_SCHOLAR),
        citations_openalex=numbers.get(Service.OPENALEX),
        citations_on=counts[used].on if used else None,
        citations_unavailable=tuple(service for service, count in counts.items() if count.answer is Answer.UNAVAILABLE),
        venue=venue,
        venue_tier=venues.tier(venue),
        top_finding=top.brief if top else None,
        rules=tuple(dict.fromkeys(finding.brief.rule for finding in now.findings if finding.counts)),
        review=now.progress,
        mark=now.mark.mark if now.mark else None,
        coverage=entry.result.coverage if entry.result else {},
        reason=now.reason,
        setback=entry.setback,
        is_partly_checked=now.is_partly_checked,
        cautions=(entry.result and entry.result.cautions) or (),
        is_clean=now.is_clean,
        open_leads=sum(finding.brief.is_lead and finding.is_undecided for finding in now.findings),
        open_proposals=sum(bool(finding.agent) and finding.is_undecided for finding in now.findings),
        looked_on=now.looked_on,
        was_ever_looked_at=now.was_ever_looked_at,
        history=_history(now),
    )


def _history(now: PaperStanding) -> dict[EventKind, int]:
    fixed = (f for f in now.past if f.state is ReviewState.FIXED and (f.was_confirmed or not f.brief.is_lead))
    findings = (*(finding for finding in now.findings if finding.counts), *fixed)
    counts = Counter(kind for finding in findings for kind in {event.kind for event in finding.history})
    return {kind: counts[kind] for kind in EventKind}
