"""Each paper's line in the site's lists: its grade, its rank and its address."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from reprocheck.publish.site.edition import public
from reprocheck.publish.site.exhibit import Exhibit
from reprocheck.publish.site.redaction import public_failure, public_gap, redact
from reprocheck.records import Tier
from reprocheck.sources.links import is_remote
from reprocheck.triage.review.queue import Place, in_order, place_of, standings, venues_of
from reprocheck.triage.review.standing import PaperStanding
from reprocheck.triage.workspace import Workspace, file_name, stamps
from reprocheck.triage.workspace.entry import PaperEntry

HOUSEKEEPING, AWAITING, PARTLY_CHECKED, NOT_AUDITED = "housekeeping", "awaiting", "partly-checked", "not-audited"
GRADES = (*"SABCD", HOUSEKEEPING, str(Tier.NONE), AWAITING, PARTLY_CHECKED, NOT_AUDITED)

# The first release did not record which ids it had made.
_MADE_ID = re.compile(r"[a-z0-9-]+-[0-9a-f]{6}(?:-.+)?")


@dataclass(frozen=True)
class PaperRow:
    """`standing` is the whole of the paper's, and is not for showing. `exhibit` is set once its page is written."""

    place: Place
    grade: str
    standing: PaperStanding
    folder: str
    exhibit: Exhibit | None = None

    @property
    def address(self) -> str:
        return f"paper/{self.folder}/index.html"

    @property
    def is_unfinished(self) -> bool:
        return bool(self.standing.waiting)


def paper_rows(workspace: Workspace, *, confirmed_only: bool, published: Container[str]) -> list[PaperRow]:
    """In rank order. `published` are the papers' folders that a public site has already, whose addresses must last."""
    venues, rows = venues_of(workspace), {}
    for now in standings(workspace):
        shown = public(now) if confirmed_only else now
        place, grade, folder = place_of(shown, venues), _grade(shown, now), file_name(now.entry.id)
        top = place.top_finding
        safe: dict[str, object] = {
            "reason": _reason(shown) if grade in (PARTLY_CHECKED, NOT_AUDITED) else None,
            "top_finding": top and top.model_copy(update={"message": redact(top.message)}),
        }
        if confirmed_only:
            number = stamps.digest([place.id])[:12]
            if f"paper-{number}" in published or (folder not in published and _names_an_input(now.entry)):
                folder = f"paper-{number}"
                safe["title"] = f"Untitled paper {number[:6]}" if place.title == place.id else place.title
        rows[place.id] = PaperRow(place.model_copy(update=safe), grade, now, folder)
    places = sorted(in_order([row.place for row in rows.values()]), key=lambda p: GRADES.index(rows[p.id].grade))
    return [replace(rows[p.id], place=p.model_copy(update={"rank": rank})) for rank, p in enumerate(places, start=1)]


def tally(rows: Sequence[PaperRow]) -> dict[str, int]:
    counts = Counter(row.grade for row in rows)
    return {grade: counts[grade] for grade in GRADES if counts[grade] or grade not in (HOUSEKEEPING, AWAITING)}


def references_of(entry: PaperEntry) -> list[str]:
    """How the auditor named the paper's inputs."""
    return [pin.reference for pin in (entry.result.inputs if entry.result else ()) if pin.reference]


def _grade(shown: PaperStanding, whole: PaperStanding) -> str:
    if shown.tier:
        return str(shown.tier)
    if whole.waiting and shown is not whole:
        return AWAITING
    if whole.entry.result and whole.entry.result.is_covered:
        return HOUSEKEEPING
    return PARTLY_CHECKED if shown.is_partly_checked else NOT_AUDITED


def _reason(now: PaperStanding) -> str:
    result, references = now.entry.result, references_of(now.entry)
    if result and result.gap and not result.failure:
        what, _, reason = result.gap.partition(": ")
        return f"{redact(what)}: {public_gap(what, reason, references)}"
    return public_failure(now.reason or "", references)


def _names_an_input(entry: PaperEntry) -> bool:
    """Whether its id was made from the name of a local file, or of a link that has not worked."""
    word = re.search(r"[^\W_]+", entry.id.casefold())
    if not word or not (entry.is_id_made or _MADE_ID.fullmatch(entry.id)):
        return False
    pins = entry.result.inputs if entry.result else ()
    private = (pin.reference for pin in pins if pin.reference and not (pin.sha256 and is_remote(pin.reference)))
    return not pins or any(word[0] in reference.casefold() for reference in private)
