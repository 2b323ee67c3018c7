"""The stored reading of a paper: every answer that passed the gate, and every refusal."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from filelock import FileLock
from pydantic import Field

from reprocheck.pipeline.stored import parse_record
from reprocheck.reading.records import ReadingState, Refusal, Tally, Target, Verdict
from reprocheck.records import InputError, Quote, Step
from reprocheck.records.evidence import Record
from reprocheck.triage.workspace import Workspace, stamps
from reprocheck.triage.workspace.logs import append_lines, is_cut_off, lines_of
from reprocheck.triage.workspace.store import file_name


class Answered(Record):
    target: str
    verdict: Verdict
    note: str
    trace: tuple[Step, ...]
    quote: Quote | None
    searched: str | None
    findings: tuple[str, ...]


class JournalEntry(Record):
    """One submission. An answer holds while the `pins` and its target's hash stay the same."""

    schema_version: Literal[1] = 1
    at: datetime = Field(default_factory=lambda: datetime.now(UTC))
    agent: str
    pins: str
    toolkit: str
    targets: dict[str, str] = Field(description="The hash of each target that the paper then had, by its id.")
    answers: tuple[Answered, ...]
    proposals: tuple[str, ...]
    refusals: tuple[Refusal, ...]


def hashes_of(targets: Sequence[Target]) -> dict[str, str]:
    return {target.id: stamps.digest((target.id, *target.points)) for target in targets}


def entries(workspace: Workspace, paper: str, pins: str) -> list[JournalEntry]:
    """Those about these files, oldest first. The targets of a line that is cut off are open again."""
    lines = ((place, line) for place, line in lines_of(_path(workspace, paper)) if not is_cut_off(line))
    read = (parse_record(line, JournalEntry, "a reading", "restore or delete it", place=place) for place, line in lines)
    return sorted((entry for entry in read if entry.pins == pins), key=lambda entry: entry.at.timestamp())


@contextmanager
def locked(workspace: Workspace) -> Iterator[None]:
    """For one submission at a time, so that two agents do not both store one proposal."""
    try:
        with FileLock(workspace.root / "readings.lock"):
            yield
    except OSError as error:
        raise InputError(f"the reading was not saved ({error.strerror}); check the disk and its permissions") from error


def append(workspace: Workspace, paper: str, entry: JournalEntry) -> None:
    path = _path(workspace, paper)
    path.parent.mkdir(exist_ok=True)
    append_lines(path, [entry])


def verdicts(journal: Sequence[JournalEntry], hashes: Mapping[str, str]) -> dict[str, dict[str, Verdict]]:
    """Each agent's last verdict on each target, with the latest last."""
    found: dict[str, dict[str, Verdict]] = {id: {} for id in hashes}
    for entry in journal:
        for answer in entry.answers:
            if answer.target in hashes and entry.targets.get(answer.target) == hashes[answer.target]:
                found[answer.target].pop(entry.agent, None)
                found[answer.target][entry.agent] = answer.verdict
    return found


def causes(journal: Sequence[JournalEntry], agent: str) -> dict[str, tuple[str, ...]]:
    """The ids that an agent's last answer to each target gave, if it differs."""
    last = {answer.target: answer for entry in journal if entry.agent == agent for answer in entry.answers}
    return {target: answer.findings for target, answer in last.items() if answer.verdict is Verdict.DIFFERS}


def tally(journal: Sequence[JournalEntry], hashes: Mapping[str, str]) -> Tally:
    given = verdicts(journal, hashes)
    unanswered = tuple(id for id, by_agent in given.items() if not by_agent)
    refusals = [refusal for entry in journal for refusal in entry.refusals]
    begun = ReadingState.UNFINISHED if unanswered else ReadingState.COMPLETE
    return Tally(
        state=begun if journal else ReadingState.UNREAD,
        targets=len(hashes),
        open_targets=unanswered,
        verdicts=Counter([*by_agent.values()][-1] for by_agent in given.values() if by_agent),
        proposals=len({id for entry in journal for id in entry.proposals}),
        refused_proposals=Counter(refusal.fault for refusal in refusals if refusal.of == "proposal"),
        refused_answers=Counter(refusal.fault for refusal in refusals if refusal.of == "answer"),
    )


def in_words(journal: Sequence[JournalEntry]) -> Iterator[str]:
    for entry in journal:
        for answer in entry.answers:
            cited = ", ".join((*(str(step.location) for step in answer.trace), *answer.findings)) or answer.searched
            cited = cited or (answer.quote.text if answer.quote else "")
            yield f"{entry.agent}: {answer.target} {answer.verdict}: {answer.note} [{cited}]"
        yield from (f"{entry.agent}: refused {one.of} {one.subject!r}: {one.reason}" for one in entry.refusals)


def _path(workspace: Workspace, paper: str) -> Path:
    return workspace.root / "readings" / f"{file_name(paper)}.jsonl"
