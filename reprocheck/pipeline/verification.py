"""Puts a stored audit through the evidence gate, on the pinned paper and files read afresh."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from reprocheck.paper import Document, read_pdf
from reprocheck.paper.supplements import read_supplement
from reprocheck.pipeline.cited import CitedFiles
from reprocheck.pipeline.gate import Fault, Gate
from reprocheck.records import Audit, InputError, Paper, Repository, Supplement
from reprocheck.repo import Codebase
from reprocheck.sources import PinnedPdf, Retrieval, Snapshot


@dataclass(frozen=True)
class Whereabouts:
    """Where the inputs are now, if not where the audit says."""

    paper: str | None = None
    repo: str | None = None
    results: str | None = None
    supplements: Sequence[str] = ()


def verify(audit: Audit, given: Whereabouts, *, offline: bool = False) -> list[Fault]:
    with Retrieval(offline=offline) as retrieval:
        reader = _Reader(retrieval, [])
        document = reader.paper(audit.paper, given.paper) if audit.paper else None
        repository = reader.files(audit.repository, given.repo, "--repo") if audit.repository else None
        rerun = reader.files(audit.rerun, given.results, "--results") if audit.rerun else None
        supplements = reader.supplements(audit.supplements, given.supplements)
        gate = Gate(document, CitedFiles(repository, rerun) if repository else None, supplements)
        return [*reader.faults, *gate.faults(audit)]


@dataclass(frozen=True)
class _Reader:
    """An audit may come from a stranger, so its links are held to the rules for a paper's links."""

    retrieval: Retrieval
    faults: list[Fault]

    def paper(self, pinned: Paper, given: str | None) -> Document | None:
        try:
            local = given or pinned.path
            pdf = self.retrieval.paper(local or pinned.url or "", is_untrusted=not given)
        except InputError as error:
            raise InputError(f"{error}. Give the audited paper with --paper") from error
        self._compare("the paper", pinned.sha256, pdf.sha256)
        # An audit of a PDF that could not be read quotes nothing from it.
        with suppress(InputError):
            return read_pdf(pdf.path)
        return None

    def supplements(self, pinned: Sequence[Supplement], given: Sequence[str]) -> dict[int, Document]:
        """Those that are `given` are known by their hashes, so their order does not matter."""
        moved = {pdf.sha256: pdf for pdf in map(self.retrieval.paper, given)}
        for sha256 in sorted(moved.keys() - {supplement.sha256 for supplement in pinned}):
            self.faults.append(
                Fault("a given supplement", f"its sha256 is {sha256[:12]}, which the audit does not pin")
            )
        documents = {}
        for supplement in pinned:
            pdf = moved.get(supplement.sha256) or self._supplement(supplement)
            self._compare(f"supplement {supplement.number}", supplement.sha256, pdf.sha256)
            with suppress(InputError):
                documents[supplement.number] = read_supplement(pdf.path, supplement.number)
        return documents

    def _supplement(self, pinned: Supplement) -> PinnedPdf:
        try:
            return self.retrieval.paper(pinned.path or pinned.url or "", is_untrusted=True)
        except InputError as error:
            raise InputError(
                f"{error}. Give supplement {pinned.number}, as it was audited, with --supplement"
            ) from error

    def files(self, pinned: Repository, given: str | None, option: str) -> Codebase:
        try:
            snapshot = self._snapshot(pinned, given)
        except InputError as error:
            raise InputError(f"{error}. Give the audited files with {option}") from error
        self._compare("the repository" if option == "--repo" else "the rerun", pinned.sha256, snapshot.sha256)
        return Codebase(snapshot)

    def _snapshot(self, pinned: Repository, given: str | None) -> Snapshot:
        revision = f"@{pinned.commit}" if pinned.commit else ""
        if given is None and (pinned.path is None or "://" in pinned.path):
            return self.retrieval.repository(f"{pinned.url or ''}{revision}", from_paper=True)
        reference = given or pinned.path or ""
        snapshot = self.retrieval.repository(reference)
        if snapshot.sha256 != pinned.sha256 and revision:
            # The folder has moved on, but git still has the commit.
            with suppress(InputError):
                if (committed := self.retrieval.repository(reference + revision)).sha256 == pinned.sha256:
                    return committed
        return snapshot

    def _compare(self, subject: str, recorded: str, found: str) -> None:
        if found != recorded:
            self.faults.append(Fault(subject, f"its sha256 is {found[:12]}, and the audit pins {recorded[:12]}"))
