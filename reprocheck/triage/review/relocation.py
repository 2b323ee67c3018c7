"""Finds the lines and sentence of each added finding again, after the paper or its code has changed."""

from reprocheck.pipeline.gate import Gate
from reprocheck.records import Finding, InputError, Step
from reprocheck.triage.review.additions import Draft, finding_from
from reprocheck.triage.review.decisions import read_log
from reprocheck.triage.workspace import Workspace, cache
from reprocheck.triage.workspace.entry import PaperEntry

_PLACED = ("location", "trace", "quotes", "command")


def carry_over(workspace: Workspace, entry: PaperEntry) -> PaperEntry:
    """The entry, with each added finding placed where its line and sentence are now. Those that are gone drop out."""
    decisions = read_log(workspace).get(entry.id, ())
    added = {d.added.id: d.added for d in decisions if d.added and entry.result and d.basis != entry.result.pins}
    if not added or entry.result is None:
        return entry
    with cache.opened(workspace, entry.result) as cached:
        gate = cached.gate()
        carried = tuple(filter(None, (_placed_anew(finding, gate) for finding in added.values())))
    return entry.model_copy(update={"result": entry.result.model_copy(update={"carried": carried})})


def _placed_anew(finding: Finding, gate: Gate) -> Finding | None:
    places = [place for step in finding.trace if (place := _nearest_place(step, gate))]
    if len(places) < len(finding.trace):
        return None
    at, also, notes = next(iter(places), None), tuple(places[1:]), tuple(step.note for step in finding.trace)
    quote = next((quote.text for quote in finding.quotes), None)
    draft = Draft(finding.message, finding.tier, at, quote, finding.request, finding.searched, also, notes)
    try:
        placed = finding_from(draft, gate)
    except InputError:
        return None
    return finding.model_copy(update={part: getattr(placed, part) for part in _PLACED})


def _nearest_place(step: Step, gate: Gate) -> str | None:
    was = step.location
    cells = gate.files.repository.cells(was.path) if gate.files and step.code else {}
    places = [
        (cell, number)
        for cell, text in cells.items()
        for number, line in enumerate(text.split("\n"), start=1)
        if line.strip()[: max(len(step.code), 200)] == step.code
    ]
    if not places:
        return None
    cell, line = min(places, key=lambda place: (abs((place[0] or 0) - (was.cell or 0)), abs(place[1] - was.line)))
    return f"{was.path}{f':cell {cell}' if cell else ''}:{line}-{line + was.end_line - was.line}"
