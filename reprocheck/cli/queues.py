"""Shows a workspace's papers in the order in which to read them."""

from collections.abc import Sequence
from pathlib import Path

from reprocheck.checks import choose_rules
from reprocheck.cli import console
from reprocheck.publish import queue
from reprocheck.publish.formats import QueueFormat
from reprocheck.records import InputError, Tier
from reprocheck.triage.review.decisions import cut_off_lines
from reprocheck.triage.review.progress import Progress
from reprocheck.triage.review.queue import NOT_AUDITED, PARTLY_CHECKED, Filters, ranked, venues_of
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


def warn_of_cut_lines(workspace: Workspace) -> None:
    for warning in cut_off_lines(workspace):
        console.tell("warning", warning)


def show_queue(folder: Path, filters: Filters, venues: Path | None, format: QueueFormat, output: Path | None) -> None:
    workspace = Workspace(folder)
    warn_of_cut_lines(workspace)
    places = list(filter(filters.admit, ranked(workspace, venues_of(workspace, venues))))
    for place in (place for place in places if place.setback):
        console.tell("warning", f"the audit of {place.id} may be out of date, as it was not redone: {place.setback}")
    console.show(queue.render(places, format), output)
