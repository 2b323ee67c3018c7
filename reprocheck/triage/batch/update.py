"""Brings a workspace up to date with a manifest."""

from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from threading import Lock

from reprocheck import rulebook
from reprocheck.patterns import interruption
from reprocheck.pipeline.auditor import Options, Toolkit
from reprocheck.records import Audit
from reprocheck.records.citations import Work
from reprocheck.triage.batch import runners
from reprocheck.triage.batch.inputs import InputPreparer, PreparedInput
from reprocheck.triage.batch.manifest import ManifestRow
from reprocheck.triage.batch.task import Input, Reply, Task
from reprocheck.triage.review.relocation import carry_over
from reprocheck.triage.workspace import Workspace, stamps
from reprocheck.triage.workspace.counts import with_manifest_counts, without_stale_counts
from reprocheck.triage.workspace.damage import sound_audit
from reprocheck.triage.workspace.entry import PaperEntry, Pin, Result
from reprocheck.triage.workspace.history import with_history
from reprocheck.triage.workspace.summary import is_faithful, summarised

_UNAVAILABLE = "an input can no longer be had"


@dataclass(frozen=True)
class BatchOptions:
    audit: Options
    jobs: int | None = None
    scheduler: str | None = None
    seconds: float = Task.seconds
    megabytes: int = Task.megabytes
    refresh: bool = False


@dataclass(frozen=True)
class Done:
    """One paper's outcome. It `is_fresh` if it was audited in this run.

    `problems` are why an input could not be used, or an audit was not finished.
    """

    row: ManifestRow
    entry: PaperEntry
    is_fresh: bool
    problems: tuple[str, ...] = ()


class Batch:
    def __init__(self, workspace: Workspace, options: BatchOptions) -> None:
        # A wrong rule or pack is refused now, and not once for each paper.
        Toolkit.of(options.audit)
        given = options.audit
        rule_files = _rule_files(given.rules) if given.rules else {}
        self._workspace, self._options = workspace, options
        self._is_over = False
        # PyMuPDF is not safe in two threads at once.
        self._reading_pdf = Lock()
        self._preparer = InputPreparer(
            workspace, given.offline, options.refresh, downloads_papers=bool(options.scheduler)
        )
        self._task = Task(
            Input(),
            Input(),
            tuple(given.select),
            tuple(given.ignore),
            given.offline,
            rule_files,
            options.seconds,
            options.megabytes,
            run=self._preparer.run,
        )
        self._toolkit = stamps.digest(
            (stamps.tool_stamp(), sorted(given.select), sorted(given.ignore), *rule_files.values())
        )

    def run(self, rows: dict[str, ManifestRow]) -> Generator[Done, None, None]:
        """Each paper is saved as it finishes, so stopping at any point loses only those in hand."""
        # Listed first, so that a paper that was never reached shows in the queue as not audited.
        entries = {id: self._listed(id, row) for id, row in rows.items()}
        options = self._options
        place = runners.cluster(options.scheduler, options.jobs) if options.scheduler else runners.local(options.jobs)
        with place as runner:
            threads = ThreadPoolExecutor(runner.slots)
            try:
                pending = [threads.submit(self._update, rows[id], entry, runner) for id, entry in entries.items()]
                for finished in as_completed(pending):
                    yield finished.result()
            finally:
                self._is_over = True
                self._preparer.stopped.set()
                threads.shutdown(wait=False, cancel_futures=True)

    def _listed(self, id: str, row: ManifestRow) -> PaperEntry:
        stored = self._workspace.entry(id)
        listed = Work(title=row.title, doi=row.doi, arxiv=row.arxiv)
        entry = (stored or PaperEntry(id=id, batch=row.batch, listed=listed)).model_copy(
            update={"batch": row.batch, "listed": listed, "venue": row.venue, "is_id_made": not row.id}
            | {"authors": row.authors, "year": row.year, "contact": row.contact, "track": row.track}
        )
        entry = without_stale_counts(with_manifest_counts(entry, row.citations))
        if entry != stored:
            self._workspace.save(entry)
        return entry

    def _update(self, row: ManifestRow, entry: PaperEntry, runner: runners.Runner) -> Done:
        old = entry.result
        paper = self._preparer.prepare("paper", row.paper, old.paper if old else None)
        # The link that was followed belongs to the paper as it was.
        kept = old if old and (row.repo or paper.is_unchanged) else None
        repo = self._preparer.prepare("repo", row.repo, kept.repo if kept else None, kept.own_link if kept else None)
        supplements = self._preparer.supplements(row.supplements, old.supplements if old else ())
        inputs = (paper, repo, *supplements)
        problems = tuple(filter(None, (prepared.warning for prepared in inputs)))
        is_unchanged = all(prepared.is_unchanged for prepared in inputs)
        stored = sound_audit(self._workspace, entry)
        if old and is_unchanged and _lists_the_same(old, supplements) and self._still_holds(old, stored):
            pins = {
                "paper": paper.pin,
                "repo": repo.pin,
                "supplements": tuple(prepared.pin for prepared in supplements),
            }
            return self._kept(row, entry, problems, result=old.model_copy(update=pins), setback=None)
        given = tuple(map(self._preparer.for_task, inputs))
        task = replace(self._task, paper=given[0], repo=given[1], supplements=given[2:])
        reply = runner.run(task)
        if self._is_over:
            return Done(row, entry, is_fresh=False)
        result = self._result(reply, paper, repo, supplements)
        if old and not old.failure:
            is_lost = _would_lose(old, task, reply, supplements)
            if setback := _UNAVAILABLE if is_lost else reply.failure or _regression(old, stored, result, reply):
                errors = filter(None, (prepared.error for prepared in inputs))
                outcome = "its last audit stands" if stored else "its audit is damaged, and could not be redone"
                return self._kept(row, entry, (*errors, f"{outcome}: {setback}"), setback=setback)
        return self._replaced(row, entry, result, reply, problems)

    def _kept(self, row: ManifestRow, entry: PaperEntry, problems: tuple[str, ...], **changes: object) -> Done:
        """Saves the `changes` to an entry whose audit stays as it was."""
        changed = entry.model_copy(update=changes)
        if changed != entry:
            self._workspace.save(changed)
        return Done(row, changed, is_fresh=False, problems=problems)

    def _replaced(
        self, row: ManifestRow, entry: PaperEntry, result: Result, reply: Reply, problems: tuple[str, ...]
    ) -> Done:
        entry = with_history(self._workspace, entry, result, reply.audit).model_copy(update={"setback": None})
        if reply.audit:
            with self._reading_pdf:
                entry = carry_over(self._workspace, entry)
            if cause := interruption(reply.audit.not_checked):
                problems += (f"{cause}; the next run tries again",)
        self._workspace.save(entry, reply.audit)
        return Done(
            row, entry, is_fresh=True, problems=(reply.failure,) if reply.failure else problems + reply.unfetched
        )

    def _still_holds(self, old: Result, stored: Audit | None) -> bool:
        if old.toolkit != self._toolkit:
            return False
        if old.failure:
            return not old.may_pass
        is_finished = stored is not None and is_faithful(old, stored) and not interruption(stored.not_checked)
        return is_finished and (self._task.offline or not old.may_pass)

    def _result(
        self, reply: Reply, paper: PreparedInput, repo: PreparedInput, supplements: list[PreparedInput]
    ) -> Result:
        audit = reply.audit
        hashes = {supplement.number: supplement.sha256 for supplement in audit.supplements} if audit else {}
        pinned = Result(
            on=date.today(),
            toolkit=self._toolkit,
            paper=self._pin(paper, reply.fetched.get("paper"), audit.paper.sha256 if audit and audit.paper else None),
            repo=self._pin(
                repo, reply.fetched.get("repo"), audit.repository.sha256 if audit and audit.repository else None
            ),
            supplements=tuple(
                self._pin(prepared, reply.fetched.get(f"supplement {number}"), hashes.get(number))
                for number, prepared in enumerate(supplements, start=1)
            ),
            failure=reply.failure,
            may_pass=reply.may_pass,
        )
        return summarised(pinned, audit) if audit else pinned

    def _pin(self, prepared: PreparedInput, fetched: bytes | None, sha256: str | None) -> Pin:
        if fetched is None:
            return prepared.pin
        return prepared.pin.model_copy(update={"sha256": sha256, "snapshot": self._workspace.keep(fetched)})


def _lists_the_same(old: Result, supplements: list[PreparedInput]) -> bool:
    """Whether the supplements are the same, and in the same order, which gives them their numbers."""
    return [pin.reference for pin in old.supplements] == [prepared.pin.reference for prepared in supplements]


def _regression(old: Result, stored: Audit | None, new: Result, reply: Reply) -> str | None:
    """Why the new audit is unfinished, if it would replace a finished one of the same inputs."""
    had_finished = stored is not None and old.pins == new.pins and not interruption(stored.not_checked)
    return interruption(reply.audit.not_checked) if had_finished and reply.audit else None


def _would_lose(old: Result, task: Task, reply: Reply, supplements: list[PreparedInput]) -> bool:
    """Whether an input that was audited before is still asked for, and is not to be had."""
    had = {pin.reference for pin in old.supplements if pin.sha256}
    wanted = {
        "paper": old.paper.sha256 and task.paper.reference,
        "repo": old.repo.sha256 and (task.repo.reference or old.own_link),
        **{
            f"supplement {number}": prepared.pin.reference in had
            for number, prepared in enumerate(supplements, start=1)
        },
    }
    inputs = task.pdfs | {"repo": task.repo}
    return any(wanted[name] and given.archive is None and name not in reply.fetched for name, given in inputs.items())


def _rule_files(folder: Path) -> dict[str, bytes]:
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in rulebook.files_in(folder)}
