"""Puts a whole workspace through the evidence gate."""

from collections.abc import Iterator
from dataclasses import replace

from reprocheck.pipeline.gate import Fault, is_sealed
from reprocheck.records import Audit, InputError
from reprocheck.triage.review.decisions import cut_off_lines, read_log
from reprocheck.triage.review.standing import PaperStanding, ReviewState, standing
from reprocheck.triage.workspace import Workspace, cache
from reprocheck.triage.workspace.entry import Result
from reprocheck.triage.workspace.summary import is_faithful


def verify_workspace(workspace: Workspace) -> tuple[int, list[Fault]]:
    """How many audits were checked, and their faults."""
    log, checked = read_log(workspace), 0
    faults = [Fault("the decisions", warning) for warning in cut_off_lines(workspace)]
    for entry in workspace.entries():
        try:
            if (audit := workspace.audit(entry)) and entry.result:
                checked += 1
                found = _faults(workspace, standing(entry, log.get(entry.id, ())), entry.result, audit)
                faults += [replace(fault, subject=f"{entry.id}, {fault.subject}") for fault in found]
        except InputError as error:
            faults.append(Fault(entry.id, str(error)))
    return checked, faults


def _faults(workspace: Workspace, now: PaperStanding, result: Result, audit: Audit) -> Iterator[Fault]:
    if not is_faithful(result, audit):
        yield Fault("its entry", "it does not say what the audit says")
    for earlier in now.entry.history.audits:
        if earlier.is_kept and not is_sealed(workspace.earlier_audit(earlier.name)):
            yield Fault(f"its earlier audit of {earlier.result.on}", "it was edited after it was written")
    with cache.opened(workspace, result) as cached:
        for name, pinned, found in (
            ("the paper", audit.paper, cached.pdf),
            ("the repository", audit.repository, cached.snapshot),
            *((f"supplement {s.number}", s, cached.supplements.get(s.number)) for s in audit.supplements),
        ):
            if pinned and (found is None or found.sha256 != pinned.sha256):
                yield Fault(name, "its snapshot is not the one that the audit pins")
        gate = cached.gate()
        yield from gate.faults(audit)
        shown = (one for one in now.findings if one.state is ReviewState.CONFIRMED or (one.agent and one.is_founded))
        for added in filter(None, (finding.added for finding in shown)):
            yield from (Fault(f"finding {added.id}", reason) for reason in gate.in_finding(added, {}))
