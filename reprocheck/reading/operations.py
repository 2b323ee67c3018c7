"""All that an agent can do. The server's tools and the plain commands are these methods."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from difflib import get_close_matches
from typing import Literal

from reprocheck.publish.wording import clipped
from reprocheck.reading import audit_text, code_search, code_text, journal, paper_text
from reprocheck.reading.intake import Intake
from reprocheck.reading.material import Material
from reprocheck.reading.paging import LARGEST_PAGE, Page, first_of, page_of, paged
from reprocheck.reading.records import QueuedPaper, ReadingState, Receipt, Status, Submission, TargetList
from reprocheck.reading.targets import overview, targets_of
from reprocheck.records import InputError
from reprocheck.triage.review import decisions
from reprocheck.triage.review.decisions import Action, ReviewDecision
from reprocheck.triage.review.queue import Place, ranked, venues_of
from reprocheck.triage.review.standing import PaperStanding, standing
from reprocheck.triage.workspace import Workspace, cache
from reprocheck.triage.workspace.entry import PaperEntry, Result

_MOST_IMAGES = 4
_MOST_TERMS = 40
_PAPERS_ON_A_PAGE = 50
_LONGEST_NAME = 80
_LONGEST_LINE = 1500


class SecondReader(ExitStack):
    """Keeps the last paper unpacked until it is closed. It serves one call at a time."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._last: tuple[tuple[str, Result], Material] | None = None

    def papers(self, offset: int = 0) -> Page[QueuedPaper]:
        """List the papers in the queue's order, with how far each has been read."""
        places = ranked(self._workspace, venues_of(self._workspace))
        chosen = paged([place.id for place in places], offset).items[:_PAPERS_ON_A_PAGE]
        listed = paged([self._queued(place) for place in places[offset : offset + len(chosen)]]).items
        return page_of(listed, offset, len(places))

    def targets(self, paper: str, offset: int = 0) -> TargetList:
        """Give a paper's outline, and the targets that must each be answered. `points` gives one in full."""
        entry, result, material = self._open(paper)
        targets, log = targets_of(material), journal.entries(self._workspace, paper, result.pins)
        hashes = journal.hashes_of(targets)
        given = {id: [f"{a}: {v}" for a, v in by.items()] for id, by in journal.verdicts(log, hashes).items()}
        targets = [one.model_copy(update={"answered": first_of(given[one.id], 5, 100)}) for one in targets]
        outline = first_of([line for volume in material.volumes for line in paper_text.outline(volume)], 60, 70)
        return TargetList(
            title=clipped(entry.title),
            outline=() if offset else outline,
            reading=journal.tally(log, hashes),
            targets=overview(targets, offset, LARGEST_PAGE - sum(map(len, outline))),
        )

    def points(self, paper: str, target: str, offset: int = 0) -> Page[str]:
        """List every point of one target, in full."""
        targets = {one.id: one for one in targets_of(self._open(paper)[2])}
        if target not in targets:
            raise InputError(f"there is no target {clipped(target, 80)!r}; they are {', '.join(targets)}")
        return _lines(targets[target].points, offset)

    def text(
        self,
        paper: str,
        pages: str | None = None,
        section: str | None = None,
        supplement: int | None = None,
        raw: bool = False,
        offset: int = 0,
    ) -> Page[str]:
        """Read the paper's sentences and tables: all but the references, or some pages (3, 3-5, 3,7), or a section.

        Displayed equations are left out. `raw` gives pages as they are printed, with equations in disorder.
        """
        volume = self._open(paper)[2].volume(supplement)
        if section and (pages or raw):
            raise InputError("a section is read on its own; give the section, or else pages")
        chosen = paper_text.pages_in(volume, pages) if pages else None
        if raw:
            return _lines(paper_text.as_printed(volume, chosen or volume.pages), offset)
        return _lines(paper_text.by_section(volume, section) if section else paper_text.by_page(volume, chosen), offset)

    def images(self, paper: str, pages: str, supplement: int | None = None) -> dict[int, bytes]:
        """See up to four pages (3, 3-5, 3,7) as images, for their equations, algorithms, tables and figures."""
        volume = self._open(paper)[2].volume(supplement)
        chosen = paper_text.pages_in(volume, pages)
        if len(chosen) > _MOST_IMAGES:
            raise InputError(f"those are {len(chosen)} pages; ask for at most {_MOST_IMAGES} at a time")
        return {page: volume.facsimile.png(page) for page in chosen}

    def search_paper(self, paper: str, terms: Sequence[str], offset: int = 0) -> Page[str]:
        """Find the sentences and table rows, in the paper and its supplements, that have any of the terms."""
        return _lines(paper_text.search(self._open(paper)[2].volumes, _few(terms)), offset)

    def files(self, paper: str, under: str = "", offset: int = 0) -> Page[str]:
        """List the files of the pinned code, or those under one folder. The authors' code comes first."""
        return _lines(code_text.listing(self._open(paper)[2].code, under), offset)

    def code(self, paper: str, paths: Sequence[str], offset: int = 0) -> Page[str]:
        """Read several files with their line numbers. Each is PATH, PATH:FIRST-LAST or 'PATH:cell N'.

        A notebook's cell comes with the start and end of its saved output, and with more when it is asked for alone.
        """
        return _lines(code_text.read(self._open(paper)[2].code, _few(paths)), offset)

    def search_code(
        self, paper: str, terms: Sequence[str], under: str = "", data: bool = False, offset: int = 0
    ) -> Page[str]:
        """Find the lines and file names that have any of the terms. They are plain text, and case does not count.

        Code, configuration and documents are searched. `data` adds data files and logs.
        """
        return _lines(code_search.search(self._open(paper)[2].code, _few(terms), under, data), offset)

    def audit(
        self, paper: str, part: Literal["findings", "runs", "experiments"] = "findings", offset: int = 0
    ) -> Page[str]:
        """Give the audit's findings with its leads and proposals, its runs, or its experiments with their claims."""
        entry, _, material = self._open(paper)
        if part == "findings":
            return _lines(audit_text.findings(material.audit, self._standing(entry)), offset)
        return _lines((audit_text.runs_of if part == "runs" else audit_text.experiments)(material.audit), offset)

    def submit(self, paper: str, agent: str, submission: Submission) -> Receipt:
        """Send answers and proposals under your name. Each passes the evidence gate, or is refused, on its own.

        A proposal is stored as a lead for a person to decide. Sending it twice stores it once.
        """
        name = " ".join(agent.split())
        if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable():
            raise InputError(f"give the agent's name, in at most {_LONGEST_NAME} printable characters")
        entry, result, material = self._open(paper)
        hashes, _ = journal.hashes_of(targets_of(material)), material.gate
        with journal.locked(self._workspace):
            log = journal.entries(self._workspace, paper, result.pins)
            intake = Intake(submission, material, self._standing(entry), hashes, journal.causes(log, name))
            made = {"paper": paper, "action": Action.PROPOSE, "reviewers": (name,)}
            made |= {"basis": result.pins, "pins": result.pins}
            if new := [ReviewDecision.model_validate(made | {"finding": f.id, "added": f}) for f in intake.new]:
                decisions.append(self._workspace, *new)
            written = journal.JournalEntry(
                agent=name,
                pins=result.pins,
                toolkit=result.toolkit,
                targets=hashes,
                answers=tuple(intake.answers),
                proposals=tuple(intake.leads),
                refusals=tuple(intake.refusals),
            )
            journal.append(self._workspace, paper, written)
        refused = paged(intake.refusals, size=LARGEST_PAGE * 2 // 3)
        more = refused.more and "More were refused, and `status` lists them all."
        return Receipt(
            answered=tuple(answer.target for answer in intake.answers),
            proposals={id: clipped(lead.message, 60) for id, lead in intake.leads.items()},
            refused=refused.model_copy(update={"next_offset": None, "more": more}),
            reading=journal.tally([*log, written], hashes),
        )

    def status(self, paper: str, offset: int = 0) -> Status:
        """Say whether a paper's reading is complete, and give its answers and what the gate refused."""
        _, result, material = self._open(paper)
        log = journal.entries(self._workspace, paper, result.pins)
        tally = journal.tally(log, journal.hashes_of(targets_of(material)))
        return Status(reading=tally, log=_lines(journal.in_words(log), offset))

    def _queued(self, place: Place) -> QueuedPaper:
        said = {"id": place.id, "title": clipped(place.title, 200), "tier": place.grade}
        return QueuedPaper(**said, reading=self._state(place.id), open_proposals=place.open_proposals)

    def _state(self, paper: str) -> ReadingState | None:
        """How far the paper has been read. It is opened only if it was audited again after its last answers."""
        entry = self._workspace.entry(paper)
        if not entry or not (result := entry.result) or not _is_readable(result):
            return None
        if not (log := journal.entries(self._workspace, paper, result.pins)):
            return ReadingState.UNREAD
        if log[-1].toolkit == result.toolkit:
            return journal.tally(log, log[-1].targets).state
        try:
            return self.status(paper).reading.state
        except InputError:
            return None

    def _standing(self, entry: PaperEntry) -> PaperStanding:
        return standing(entry, decisions.read_log(self._workspace).get(entry.id, ()))

    def _open(self, paper: str) -> tuple[PaperEntry, Result, Material]:
        if (entry := self._workspace.entry(paper)) is None:
            ids = [one.id for one in self._workspace.entries()]
            nearest = "".join(f"; the nearest is {id!r}" for id in get_close_matches(paper[:200], ids, 1, 0))
            raise InputError(f"the workspace has no paper {clipped(paper, 200)!r}{nearest}")
        result = entry.result
        if result and self._last and self._last[0] == (paper, result):
            return entry, result, self._last[1]
        if not result or not _is_readable(result) or not (audit := self._workspace.audit(entry)):
            raise InputError(f"{paper} was not audited with both its PDF and its code; go on to the next paper")
        self._last = None
        self.close()
        material = Material(self.enter_context(cache.opened(self._workspace, result)), audit)
        self._last = (paper, result), material
        return entry, result, material


def _is_readable(result: Result) -> bool:
    return not result.failure and bool(result.paper.snapshot and result.repo.snapshot)


def _few(given: Sequence[str]) -> Sequence[str]:
    if len(given) > _MOST_TERMS:
        raise InputError(f"those are {len(given)}; give at most {_MOST_TERMS} at a time")
    return given


def _lines(lines: Iterable[str], offset: int) -> Page[str]:
    return paged([clipped(line, _LONGEST_LINE) for line in lines], offset)
