"""Findings that reviewers add themselves, or that their agents propose. They pass the same gate as the tool's."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain, repeat

from reprocheck.paper.layout.document import Sentence, letters
from reprocheck.pipeline.findings import command_showing
from reprocheck.pipeline.gate import Gate
from reprocheck.records import Confidence, Finding, InputError, Quote, Tier
from reprocheck.repo import ir
from reprocheck.triage.workspace import stamps

RULE = "reviewer/finding"
PROPOSAL = "agent/proposal"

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
