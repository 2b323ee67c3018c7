"""Readies one input for a task, and tells whether it is the one that was last audited."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, wait
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Literal, TypeAlias, TypeVar
from uuid import uuid4

from reprocheck.records import InputError, NoSuchPathError
from reprocheck.sources import Retrieval
from reprocheck.sources.background import in_background
from reprocheck.triage.batch.task import Input
from reprocheck.triage.workspace import Workspace, archives, stamps
from reprocheck.triage.workspace.entry import Pin

InputKind: TypeAlias = Literal["paper", "repo"]
T = TypeVar("T")

_POLL_SECONDS = 0.2


@dataclass(frozen=True)
class PreparedInput:
    """A paper or repository, with whether it is the one that was last audited.

    `pin.snapshot` is set once it is cached. Otherwise the task fetches it, unless there is an `error`.
    """

    reference: str | None
    pin: Pin
    is_unchanged: bool
    error: str | None = None
    warning: str | None = None
    may_pass: bool = False


@dataclass(frozen=True)
class InputPreparer:
    """Caches local inputs, and asks remotes whether they have moved.

    With `downloads_papers`, PDFs are fetched here too, since a host counts all of a cluster's machines together.
    """

    workspace: Workspace
    offline: bool
    refresh: bool
    downloads_papers: bool = False
    run: str = field(default_factory=lambda: uuid4().hex)
    stopped: Event = field(default_factory=Event)

    def prepare(
        self, kind: InputKind, reference: str | None, old: Pin | None, own_link: str | None = None
    ) -> PreparedInput:
        """`own_link` is the paper's link to its code, which stands in for a repository that is not given."""
        is_local = reference is not None and Path(reference).is_absolute()
        pin = Pin(reference=self.workspace.refer_to(reference) if reference else None)
        old = old if old and old.reference == pin.reference else None
        is_cached = old is not None and not self.workspace.lacks_snapshot(old)
        if reference and is_local:
            stamp = stamps.local_stamp(Path(reference))
            if old and old.snapshot and is_cached and stamp and stamp == old.stamp:
                return PreparedInput(reference, old, is_unchanged=True)
            return self._read(kind, reference, pin.model_copy(update={"stamp": stamp}), old)
        is_ours = self.downloads_papers and kind == "paper" and not self.offline
        if reference and is_ours and not (old and old.snapshot and is_cached and not self.refresh):
            return self._download(reference, pin)
        link = reference or own_link
        stamp = self._head(link, from_paper=not reference) if link and kind == "repo" else None
        has_moved = old is not None and stamp is not None and stamp != old.stamp
        if old and not has_moved and (self.offline or (is_cached and not self.refresh)):
            warning = None if is_cached else f"the {kind}'s snapshot is damaged or gone; run again without --offline"
            return PreparedInput(reference, old, is_unchanged=True, warning=warning)
        return PreparedInput(reference, pin.model_copy(update={"stamp": stamp}), is_unchanged=False)

    def supplements(self, references: Sequence[str], old: Sequence[Pin]) -> list[PreparedInput]:
        pins = {pin.reference: pin for pin in old}
        return [self.prepare("paper", given, pins.get(self.workspace.refer_to(given))) for given in references]

    def _head(self, link: str, *, from_paper: bool) -> str | None:
        def ask() -> str | None:
            with Retrieval(self.offline, run=self.run) as retrieval:
                return retrieval.head_of(link, from_paper=from_paper)

        return self._until_stopped(ask)

    def _download(self, reference: str, pin: Pin) -> PreparedInput:
        def fetch() -> tuple[bytes, str]:
            with Retrieval(run=self.run) as retrieval:
                pdf = retrieval.paper(reference)
                return archives.pack_paper(pdf), pdf.sha256

        try:
            archive, sha256 = self._until_stopped(fetch)
        except InputError as error:
            return PreparedInput(reference, pin, is_unchanged=False, error=str(error), may_pass=True)
        pin = pin.model_copy(update={"sha256": sha256, "snapshot": self.workspace.keep(archive)})
        return PreparedInput(reference, pin, is_unchanged=False)

    def _until_stopped(self, call: Callable[[], T]) -> T:
        """The result of `call`, which may wait minutes for its turn. Raises `CancelledError` if the batch stops."""
        outcome = in_background(call)
        while not wait([outcome], _POLL_SECONDS).done:
            if self.stopped.is_set():
                raise CancelledError
        return outcome.result()

    def _read(self, kind: InputKind, reference: str, pin: Pin, old: Pin | None) -> PreparedInput:
        try:
            with Retrieval(offline=True) as retrieval:
                if kind == "paper":
                    pdf = retrieval.paper(reference)
                    archive, sha256 = archives.pack_paper(pdf), pdf.sha256
                else:
                    snapshot = retrieval.repository(reference)
                    archive, sha256 = archives.pack_repository(snapshot), snapshot.sha256
        except (InputError, OSError) as error:
            message = str(error).replace(reference, pin.reference or "")
            if isinstance(error, NoSuchPathError) and old and self.workspace.archive(old):
                return PreparedInput(
                    reference, old, is_unchanged=True, warning=f"{pin.reference} is gone, so its snapshot stands"
                )
            return PreparedInput(reference, pin, old is not None and old.sha256 is None, error=message, warning=message)
        pin = pin.model_copy(update={"sha256": sha256, "snapshot": self.workspace.keep(archive)})
        return PreparedInput(reference, pin, is_unchanged=old is not None and old.snapshot == pin.snapshot)

    def for_task(self, prepared: PreparedInput) -> Input:
        return Input(prepared.reference, self.workspace.archive(prepared.pin), prepared.error, prepared.may_pass)
