"""Puts an agent's evidence through the gate, and says what is nearest when it does not pass."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches

from reprocheck.pipeline.cited import CitedFiles
from reprocheck.publish.wording import clipped
from reprocheck.reading import code_text
from reprocheck.reading.material import Material
from reprocheck.reading.records import CitedLines, Proposal, RefusalKind
from reprocheck.records import Confidence, Finding, InputError, Quote, Step, Tier
from reprocheck.repo import Codebase, ir
from reprocheck.triage.review.additions import PROPOSAL, Draft, finding_from, sentence_with, site_of
from reprocheck.triage.review.findings import UNVERIFIED
from reprocheck.triage.workspace import stamps

_MOST_LINES = 80
_FEWEST_CHARACTERS = 4
_MOST_COMPARED = 5000
_NOTE = "the agent cites this"


class RefusedError(Exception):
    def __init__(self, fault: RefusalKind, reason: str) -> None:
        super().__init__(reason)
        self.fault = fault


@contextmanager
def _as(fault: RefusalKind) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise RefusedError(fault, str(error)) from error


def lead_from(proposal: Proposal, material: Material) -> Finding:
    """The proposal as a lead, or a `RefusedError`.

    Its id rests on all that it says, so no later proposal can alter one that a person has confirmed.
    """
    if not proposal.places and not proposal.searched:
        raise RefusedError(RefusalKind.FORM, "give its `places`, or for an absence say where you `searched`")
    checked(proposal.places, proposal.quote, material)
    at, *also = [place.at for place in proposal.places] or [""]
    notes = tuple(place.note or _NOTE for place in proposal.places)
    said = (proposal.quote, proposal.request, proposal.searched)
    with _as(RefusalKind.QUOTE):
        draft = Draft(" ".join(proposal.message.split()), Tier(proposal.tier), at, *said, tuple(also), notes)
        finding = finding_from(draft, material.gate)
    cited = (f"{step.location.path} {step.code}" for step in finding.trace)
    id = stamps.digest((PROPOSAL, finding.tier, finding.message, finding.quotes[0].text, finding.searched, *cited))
    return finding.model_copy(
        update={"id": id[:12], "rule": PROPOSAL, "confidence": Confidence.LOW, "caveat": UNVERIFIED}
    )


def checked(
    places: Sequence[CitedLines], words: str | None, material: Material
) -> tuple[tuple[Step, ...], Quote | None]:
    """The places as steps, and the words as a quote. A `RefusedError` names every fault at once."""
    steps, quote, refusals = [], None, []
    for place in places:
        try:
            steps.append(_step(place, material.code))
        except RefusedError as refusal:
            refusals.append(refusal)
    try:
        quote = sentence_with(words, material.gate) if words else None
    except InputError as error:
        refusals.append(RefusedError(RefusalKind.QUOTE, str(error)))
    if refusals:
        raise RefusedError(refusals[0].fault, ". Also, ".join(map(str, refusals)))
    return tuple(steps), quote


def _step(place: CitedLines, code: Codebase) -> Step:
    with _as(RefusalKind.FORM):
        at = site_of(place.at)
    with _as(RefusalKind.PATH):
        code_text.require_file(code, at.path)
    if at.end_line - at.line >= _MOST_LINES:
        raise RefusedError(RefusalKind.FORM, f"{place.at} is too long; cite at most {_MOST_LINES} lines")
    lines, wanted = code.lines(at), _squeezed(place.code).removesuffix("…")
    if len(lines) <= at.end_line - at.line:
        why = f"there is no {place.at}: {code_text.extent(code, at.path, at.cell)}"
    elif len(wanted) < _FEWEST_CHARACTERS and wanted not in filter(None, map(_squeezed, lines)):
        raise RefusedError(RefusalKind.FORM, f"`{place.code}` is too little to check; copy more of {place.at}")
    elif wanted not in _squeezed("".join(lines)):
        why = f"{place.at} reads `{clipped(lines[0].strip(), 200)}`, and does not have `{clipped(place.code, 200)}`"
    elif not lines[0].strip():
        why = f"{place.at} begins with a blank line"
    else:
        return CitedFiles(code).step(at, place.note or _NOTE)
    raise RefusedError(RefusalKind.LINE, why + _nearest_line(code, at, place.code))


def _nearest_line(code: Codebase, at: ir.Site, written: str) -> str:
    """The closest line that has the code, or else the one that is most like it."""
    wanted = _squeezed(written.splitlines()[0])
    lines = sorted(
        (one for one in code_text.numbered(code, at.path) if one[2].strip()),
        key=lambda one: (abs((one[0] or 0) - (at.cell or 0)), abs(one[1] - at.line)),
    )
    texts = [_squeezed(line) for _, _, line in lines]
    having = [text for text in texts if wanted in text]
    for text in having or get_close_matches(wanted, [t for t in texts[:_MOST_COMPARED] if len(t) < 400], 1, 0.3):
        cell, number, line = lines[texts.index(text)]
        return f". The nearest is {code_text.place(at.path, cell, number)}: `{clipped(line.strip(), 200)}`"
    return ""


def _squeezed(code: str) -> str:
    return "".join(code.split())
