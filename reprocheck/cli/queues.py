"""Shows a workspace's papers in the order in which to read them."""

from collections.abc import Sequence
from pathlib import Path

from reprocheck.checks import choose_rules
from reprocheck.cli import console
from reprocheck.cli.notices import warn_of_cut_lines, warn_of_setback
from reprocheck.publish import queue
from reprocheck.publish.formats import QueueFormat
from reprocheck.records import InputError, Tier
from reprocheck.records.finding import NOT_AUDITED, PARTLY_CHECKED
from reprocheck.triage.review.progress import Progress
from reprocheck.triage.review.queue import Filters, ranked, venues_of
from reprocheck.triage.workspace import Workspace

_TIERS = {grade.lower().replace(" ", "-"): grade for grade in (*Tier, PARTLY_CHECKED, NOT_AUDITED)}


def filters_of(
    tiers: Sequence[str], batches: Sequence[str], rules: Sequence[str], progress: Sequence[Progress], *, proposed: bool
) -> Filters:
    names = [name.strip().lower() for listed in tiers for name in listed.split(",")]
    if unknown := next((name for name in names if name not in _TIERS), None):
        raise InputError(f"{unknown!r} is not a tier; give S, A, B, C, D, none, partly-checked or not-audited")
    return Filters([_TIERS[name] for name in names], batches, rules_of(rules), progress, proposed)


def rules_of(given: Sequence[str]) -> list[str]:
    rules = [name.strip().rstrip("/") for listed in given for name in listed.split(",")]
    choose_rules(name for name in rules if name.partition("/")[0] not in ("custom", "reviewer", "agent"))
    return rules


def show_queue(folder: Path, filters: Filters, venues: Path | None, format: QueueFormat, output: Path | None) -> None:
    workspace = Workspace(folder)
    warn_of_cut_lines(workspace)
    places = list(filter(filters.admit, ranked(workspace, venues_of(workspace, venues))))
    for place in places:
        warn_of_setback(place.id, place.setback)
    console.show(queue.render(places, format), output)
