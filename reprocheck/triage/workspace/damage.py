"""Tells a sound stored audit from a damaged one."""

from contextlib import suppress

from reprocheck.pipeline.gate import is_sealed
from reprocheck.records import Audit, InputError
from reprocheck.triage.workspace.entry import PaperEntry
from reprocheck.triage.workspace.store import Workspace


def sound_audit(workspace: Workspace, entry: PaperEntry) -> Audit | None:
    """None if the entry has no audit, or its file is gone, will not open or no longer matches its seal."""
    with suppress(InputError):
        if (audit := workspace.audit(entry)) and is_sealed(audit):
            return audit
    return None
