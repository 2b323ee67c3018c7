"""Findings that reviewers add themselves, or that their agents propose. They pass the same gate as the tool's."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain, repeat

from reprocheck.paper.layout.document import Sentence, letters
from reprocheck.pipeline.findings import command_showing
from reprocheck.pipeline.gate import Gate
from reprocheck.records import Confidence, Finding, InputError, Quote, Step, Tier
from reprocheck.repo import ir
from reprocheck.triage.review.decisions import read_log
from reprocheck.triage.workspace import Workspace, cache, stamps
from reprocheck.triage.workspace.entry import PaperEntry

RULE = "reviewer/finding"
PROPOSAL = "agent/proposal"

_PLACED = ("location", "trace", "quotes", "command")
_PLACE = re.compile(r"(?P<path>.+?)(?::cell ?(?P<cell>[1-9]\d*))?:(?P<line>[1-9]\d*)(?:-(?P<end>\d+))?")


@dataclass(frozen=True)
class Draft:
    """`at` is written `path:line`, `path:first-last` or `path:cell 3:line`. `quote` is some words of one sentence.

    An absence may have no line. It then needs the `quote` that promises the thing, and where it was `searched` for.
    `also` are further places, and `notes` say what each place shows, from the first.
    """

    message: str
    tier: Tier
    at: str | None
    quote: str | None = None
    request: str | None = None
    searched: str | None = None
    also: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def finding_from(draft: Draft, gate: Gate) -> Finding:
    """The draft as a finding, or an `InputError` that says why it does not pass. Nothing is recorded."""
    if gate.files is None and draft.at:
        raise InputError("this paper's repository was not read, so no line of it can be cited")
    if not draft.at and not (draft.quote and (draft.searched or "").strip()):
        raise InputError("an absence with no line needs the --quote that promises it, and where you --searched")
    sites = [site_of(place) for place in (draft.at, *draft.also) if place]
    notes = chain(draft.notes, repeat("the reviewer cites this"))
    trace = tuple(map(gate.files.step, sites, notes)) if gate.files else ()
    if blank := next((s for s in trace if gate.files and gate.files.lines(s.location) and not s.code), None):
        raise InputError(f"{blank.location} is blank; begin at a line that has something on it")
    step = next(iter(trace), None)
    request = "Say whether this reading of the cited lines is right." if step else "Add it, or say where it is."
    finding = Finding(
        id=stamps.digest((draft.message, step.location.path, step.code) if step else (draft.message,))[:12],
        rule=RULE,
        tier=draft.tier,
        confidence=Confidence.HIGH,
        message=draft.message,
        searched=draft.searched,
        location=step.location if step else None,
        trace=trace,
        quotes=(sentence_with(draft.quote, gate),) if draft.quote else (),
        request=draft.request or request,
        command=command_showing(next(iter(sites), None)),
    )
    if fault := next(gate.in_finding(finding, {}), None):
        raise InputError(f"the finding does not pass the evidence gate: {fault}")
    return finding


def site_of(written: str) -> ir.Site:
    place = _PLACE.fullmatch(written)
    if not place or int(place["end"] or place["line"]) < int(place["line"]):
        raise InputError(f"{written!r} is not a place; write PATH:LINE, PATH:FIRST-LAST or 'PATH:cell N:LINE'")
    cell = int(place["cell"]) if place["cell"] else None
    return ir.Site(place["path"].removeprefix("./"), int(place["line"]), int(place["end"] or place["line"]), cell)


def sentence_with(words: str, gate: Gate) -> Quote:
    """The one sentence that has the words. The `InputError` gives the nearest."""
    documents = filter(None, (gate.document, *gate.supplements.values())) if letters(words) else ()
    sentences = [sentence for document in documents for sentence in document.sentences]
    found = [sentence for sentence in sentences if letters(words) in letters(sentence.text)]
    if len({sentence.text for sentence in found}) != 1:
        count = "several sentences have them; give more" if found else "no sentence of the paper has them"
        nearest = _nearest_sentence(words, found or sentences)
        hint = f'. The nearest is on page {nearest.page}: "{nearest.text}"' if nearest else ""
        raise InputError(f"the quoted words do not pass the evidence gate: {count}{hint}")
    return found[0].quote


def _nearest_sentence(words: str, sentences: list[Sentence]) -> Sentence | None:
    matcher = SequenceMatcher(b=re.findall(r"\w+", words.lower()), autojunk=False)

    def likeness(sentence: Sentence) -> float:
        matcher.set_seq1(re.findall(r"\w+", sentence.text.lower()))
        return sum(block.size**1.5 for block in matcher.get_matching_blocks())

    return max(sentences, key=likeness, default=None)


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
