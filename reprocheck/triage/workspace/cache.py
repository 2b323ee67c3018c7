"""Opens the snapshots of a workspace's paper, to check or to show its evidence."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from reprocheck.paper import Document, read_pdf
from reprocheck.paper.supplements import read_supplement
from reprocheck.pipeline.cited import CitedFiles
from reprocheck.pipeline.gate import Gate
from reprocheck.records import InputError
from reprocheck.repo import Codebase
from reprocheck.sources import PinnedPdf, Snapshot
from reprocheck.triage.workspace import archives
from reprocheck.triage.workspace.entry import Pin, Result
from reprocheck.triage.workspace.store import Workspace


@dataclass(frozen=True)
class CachedInputs:
    pdf: PinnedPdf | None
    snapshot: Snapshot | None
    supplements: Mapping[int, PinnedPdf]

    def gate(self) -> Gate:
        return replace(self.paper_gate(), files=CitedFiles(Codebase(self.snapshot)) if self.snapshot else None)

    def paper_gate(self) -> Gate:
        """For quotes alone. It parses no code."""
        document: Document | None = None
        with suppress(InputError):
            document = read_pdf(self.pdf.path) if self.pdf else None
        supplements = {}
        for number, pdf in self.supplements.items():
            with suppress(InputError):
                supplements[number] = read_supplement(pdf.path, number)
        return Gate(document, None, supplements)


@contextmanager
def opened(workspace: Workspace, result: Result) -> Iterator[CachedInputs]:
    paper, repo, *supplements = (_archive(workspace, pin) for pin in result.inputs)
    with TemporaryDirectory(prefix="reprocheck-", ignore_cleanup_errors=True) as folder:
        yield CachedInputs(
            archives.unpack_paper(paper, Path(folder)) if paper else None,
            archives.unpack_repository(repo, Path(folder)) if repo else None,
            {
                number: archives.unpack_paper(archive, Path(mkdtemp(dir=folder)))
                for number, archive in enumerate(supplements, start=1)
                if archive
            },
        )


def _archive(workspace: Workspace, pin: Pin) -> bytes | None:
    archive = workspace.archive(pin)
    if pin.snapshot and archive is None:
        name = pin.reference or "its code"
        if workspace.snapshot(pin):
            raise InputError(f"the snapshot of {name} is damaged; run the batch again")
        raise InputError(f"the snapshot of {name} is not cached; run the batch where it can be had")
    return archive
