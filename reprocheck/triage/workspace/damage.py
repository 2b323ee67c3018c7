"""Tells a sound stored audit from a damaged one, and lets a workspace be read around those that are damaged."""

from collections.abc import Iterator
from contextlib import suppress

from reprocheck.pipeline.gate import is_sealed
from reprocheck.records import Audit, InputError
from reprocheck.triage.workspace.entry import PaperEntry, Result
from reprocheck.triage.workspace.store import Workspace

DAMAGED = "its stored audit is damaged"
_INPUTS = {"on", "toolkit", "paper", "repo", "supplements", "work"}


def sound_audit(workspace: Workspace, entry: PaperEntry) -> Audit | None:
    """None if the entry has no audit, or its file is gone, will not open or no longer matches its seal."""
    with suppress(InputError):
        if (audit := workspace.audit(entry)) and is_sealed(audit):
            return audit
    return None


class Salvaged(Workspace):
    """A view for reading, in which a paper whose audit will not open is not audited. `damaged` has their ids."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.root)
        self.damaged = [entry.id for entry in workspace.entries() if not _opens(workspace, entry)]

    def entries(self) -> Iterator[PaperEntry]:
        damaged = set(self.damaged)
        return (_without_audit(entry) if entry.id in damaged else entry for entry in super().entries())


def _opens(workspace: Workspace, entry: PaperEntry) -> bool:
    with suppress(InputError):
        workspace.audit(entry)
        return True
    return False


def _without_audit(entry: PaperEntry) -> PaperEntry:
    kept = entry.result.model_dump(include=_INPUTS) if entry.result else {}
    return entry.model_copy(update={"result": Result(**kept, failure=DAMAGED)})
