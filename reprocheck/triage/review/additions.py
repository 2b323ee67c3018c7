"""Findings that reviewers add themselves. They pass the same gate as the tool's."""

import re
from dataclasses import dataclass

from reprocheck.paper.layout.document import letters
from reprocheck.pipeline.findings import command_showing
from reprocheck.pipeline.gate import Gate
from reprocheck.records import Confidence, Finding, InputError, Quote, Tier
from reprocheck.repo import ir
from reprocheck.triage.review.decisions import read_log
from reprocheck.triage.workspace import Workspace, cache, stamps
from reprocheck.triage.workspace.entry import PaperEntry

RULE = "reviewer/finding"

_PLACE = re.compile(r"(?P<path>.+?)(?::cell ?(?P<cell>[1-9]\d*))?:(?P<line>[1-9]\d*)(?:-(?P<end>\d+))?")


@dataclass(frozen=True)
class Draft:
    """`at` is written `path:line`, `path:first-last` or `path:cell 3:line`. `quote` is some words of one sentence."""

    message: str
    tier: Tier
    at: str
    quote: str | None = None
    request: str | None = None


def finding_from(draft: Draft, gate: Gate) -> Finding:
    place = _PLACE.fullmatch(draft.at)
    if not place or int(place["end"] or place["line"]) < int(place["line"]):
        raise InputError(f"{draft.at!r} is not a place; write PATH:LINE, PATH:FIRST-LAST or 'PATH:cell N:LINE'")
    if gate.files is None:
        raise InputError("this paper's repository was not read, so no line of it can be cited")
    cell = int(place["cell"]) if place["cell"] else None
    at = ir.Site(place["path"].removeprefix("./"), int(place["line"]), int(place["end"] or place["line"]), cell)
    step = gate.files.step(at, "the reviewer cites this")
    if gate.files.lines(at) and not step.code:
        raise InputError(f"{step.location} is blank; begin at a line that has something on it")
    finding = Finding(
        id=stamps.digest((draft.message, at.path, step.code))[:12],
        rule=RULE,
        tier=draft.tier,
        confidence=Confidence.HIGH,
        message=draft.message,
        location=step.location,
        trace=(step,),
        quotes=(_sentence_with(draft.quote, gate),) if draft.quote else (),
        request=draft.request or "Say whether this reading of the cited lines is right.",
        command=command_showing(at),
    )
    if fault := next(gate.in_finding(finding, {}), None):
        raise InputError(f"the finding does not pass the evidence gate: {fault}")
    return finding


def _sentence_with(words: str, gate: Gate) -> Quote:
    documents = filter(None, (gate.document, *gate.supplements.values())) if letters(words) else ()
    sentences = (sentence for document in documents for sentence in document.sentences)
    found = [sentence for sentence in sentences if letters(words) in letters(sentence.text)]
    if len({sentence.text for sentence in found}) != 1:
        count = "several sentences have them; give more" if found else "no sentence of the paper has them"
        raise InputError(f"the quoted words do not pass the evidence gate: {count}")
    return found[0].quote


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
    (step,) = finding.trace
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
    at = f"{was.path}{f':cell {cell}' if cell else ''}:{line}-{line + was.end_line - was.line}"
    quote = next((quote.text for quote in finding.quotes), None)
    try:
        return finding_from(Draft(finding.message, finding.tier, at, quote, finding.request), gate)
    except InputError:
        return None
