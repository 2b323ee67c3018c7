"""One audit as a message, which holds all that it needs and so can run on any machine."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp

from reprocheck.errors import is_out_of_space
from reprocheck.patterns import interruption
from reprocheck.pipeline.auditor import Options, audit_with
from reprocheck.records import Audit, InputError
from reprocheck.sources import PinnedPdf, Retrieval, Snapshot
from reprocheck.triage.batch import allowance
from reprocheck.triage.workspace import archives


@dataclass(frozen=True)
class Input:
    """A paper or repository for a task to fetch. With an `archive` or an `error`, the reference is only its name."""

    reference: str | None = None
    archive: bytes | None = None
    error: str | None = None
    may_pass: bool = False


@dataclass(frozen=True)
class Task:
    paper: Input
    repo: Input
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    offline: bool = False
    rule_files: dict[str, bytes] = field(default_factory=dict)
    seconds: float = allowance.SECONDS
    megabytes: int = allowance.MEGABYTES
    supplements: tuple[Input, ...] = ()
    run: str = ""

    @property
    def pdfs(self) -> dict[str, Input]:
        """By their names in a reply's `fetched`."""
        return {"paper": self.paper} | {f"supplement {n}": given for n, given in enumerate(self.supplements, start=1)}


@dataclass(frozen=True)
class Reply:
    """`fetched` holds an archive of the "paper", the "repo" or "supplement 1" if the task had to fetch it.

    With `lacked_space`, the temporary folder filled up, and nothing else in the reply counts.
    """

    audit: Audit | None = None
    failure: str | None = None
    may_pass: bool = False
    unfetched: tuple[str, ...] = ()
    fetched: dict[str, bytes] = field(default_factory=dict)
    lacked_space: bool = False


def perform(task: Task, folder: Path) -> Reply:
    reply = _audited(task, folder)
    refusals = (given.error for given in (task.repo, *task.pdfs.values()))
    gaps = reply.audit.not_checked if reply.audit else ()
    causes = (*refusals, reply.failure, *reply.unfetched, interruption(gaps))
    return Reply(lacked_space=True) if any(map(is_out_of_space, filter(None, causes))) else reply


def _audited(task: Task, folder: Path) -> Reply:
    for name, content in task.rule_files.items():
        (folder / "rules" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "rules" / name).write_bytes(content)
    rules = folder / "rules" if task.rule_files else None
    supplements = [supplement.reference or "" for supplement in task.supplements]
    options = Options(task.select, task.ignore, rules=rules, supplements=supplements)
    with _TaskRetrieval(task, folder) as retrieval:
        try:
            audit = audit_with(retrieval, task.paper.reference, task.repo.reference, options).audit
        except InputError as error:
            return Reply(failure=str(error), may_pass=bool(retrieval.failures))
        return Reply(
            _without_paths(audit),
            may_pass=bool(retrieval.failures),
            unfetched=retrieval.failures,
            fetched=retrieval.fetched,
        )


def _without_paths(audit: Audit) -> Audit:
    """The audit less its local paths, which a workspace keeps in its pins."""
    parts = {"paper": audit.paper, "repository": audit.repository}
    pathless = {name: part.model_copy(update={"path": None}) for name, part in parts.items() if part}
    supplements = tuple(supplement.model_copy(update={"path": None}) for supplement in audit.supplements)
    return audit.model_copy(update={**pathless, "supplements": supplements})


class _TaskRetrieval(Retrieval):
    """Uses the task's archives, and packs whatever it has to fetch."""

    def __init__(self, task: Task, folder: Path) -> None:
        super().__init__(task.offline, run=task.run)
        self.task, self.folder = task, folder
        self.fetched: dict[str, bytes] = {}
        self.failures: tuple[str, ...] = ()

    def paper(self, reference: str, *, is_untrusted: bool = False) -> PinnedPdf:
        named = {name: given for name, given in self.task.pdfs.items() if given.reference == reference}
        if archive := self._archive(next(iter(named.values()))):
            return archives.unpack_paper(archive, Path(mkdtemp(dir=self.folder)))
        with self._noting_failure():
            pdf = super().paper(reference, is_untrusted=is_untrusted)
        self.fetched |= dict.fromkeys(named, archives.pack_paper(pdf))
        return pdf

    def repository(self, reference: str, *, from_paper: bool = False) -> Snapshot:
        if archive := self._archive(self.task.repo):
            return archives.unpack_repository(archive, Path(mkdtemp(dir=self.folder)))
        with self._noting_failure():
            snapshot = super().repository(reference, from_paper=from_paper)
        self.fetched["repo"] = archives.pack_repository(snapshot)
        return snapshot

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.failures += (str(error),)
            raise

    def _archive(self, given: Input) -> bytes | None:
        if given.error:
            self.failures += (given.error,) if given.may_pass else ()
            raise InputError(given.error)
        return given.archive
