"""Keeps the audit that a new one replaces, and works out what became of each of its findings."""

from collections.abc import Iterator
from contextlib import suppress

from reprocheck.pipeline.changes import compare, seem_unrelated
from reprocheck.records import Audit, Change, Confidence, Fate, InputError
from reprocheck.triage.workspace.damage import sound_audit
from reprocheck.triage.workspace.entry import Brief, Departure, EarlierAudit, History, PaperEntry, Result
from reprocheck.triage.workspace.stamps import digest
from reprocheck.triage.workspace.store import Workspace, file_name


def with_history(workspace: Workspace, entry: PaperEntry, result: Result, audit: Audit | None) -> PaperEntry:
    """The entry with its new result. Call it before the new audit is saved over the old one."""
    old, history = entry.result, entry.history
    audits, found = history.audits, history.found
    unsettled = [(gone.audit, gone.brief) for gone in history.departures if gone.fate is Fate.NOT_RECHECKED]
    found = {brief.id: old.on for brief in old.findings} | found if old else found
    if old and not old.failure and not _is_repeat(old, result):
        outcome = digest((old.pins, old.toolkit, old.gap, *(brief.evidence for brief in old.findings)))
        name = f"{file_name(entry.id)}.{outcome}.json"
        if sound_audit(workspace, entry):
            workspace.set_aside(entry.id, name)
        replaced = EarlierAudit(name=name, result=old, is_kept=_opened(workspace, name) is not None)
        audits = (*(earlier for earlier in audits if earlier.name != name), replaced)
        unsettled += [(name, brief) for brief in old.findings]
    present = {brief.id for brief in result.findings}
    departures = [gone for gone in history.departures if gone.fate is not Fate.NOT_RECHECKED]
    former_ids = dict(history.former_ids)
    for earlier in audits:
        briefs = [brief for name, brief in unsettled if name == earlier.name and brief.id not in present]
        for gone, successor in _fates(workspace, earlier, briefs, result, audit) if briefs else ():
            if successor:
                ids = (*former_ids.get(successor, ()), *former_ids.pop(gone.brief.id, ()), gone.brief.id)
                former_ids[successor] = tuple(id for id in dict.fromkeys(ids) if id != successor)
            else:
                departures.append(gone)
    left = tuple(gone for gone in departures if gone.brief.id not in present)
    history = History(audits=audits, found=found, former_ids=former_ids, departures=left)
    return entry.model_copy(update={"result": result, "history": history})


def _is_repeat(old: Result, new: Result) -> bool:
    """Whether the same audit was only made again, as after damage to its file."""
    return (old.pins, old.toolkit, old.findings, old.failure) == (new.pins, new.toolkit, new.findings, new.failure)


def _opened(workspace: Workspace, name: str) -> Audit | None:
    with suppress(InputError):
        return workspace.earlier_audit(name)
    return None


def _fates(
    workspace: Workspace, earlier: EarlierAudit, briefs: list[Brief], result: Result, audit: Audit | None
) -> Iterator[tuple[Departure, str | None]]:
    """What became of each, with its new id if it is still there."""
    before = _opened(workspace, earlier.name)
    findings = {finding.id: finding for finding in (before.findings if before else ())}
    changes = _changes(before, audit) if before and audit and not seem_unrelated(before, audit) else {}
    for brief in briefs:
        change = changes.get(brief.id)
        fate, note = _fate(change, earlier.result, result)
        departure = Departure(
            brief=brief,
            finding=findings.get(brief.id),
            audit=earlier.name,
            repository=before.repository if before else None,
            fate=fate,
            on=result.on,
            commit=audit.repository.commit if audit and audit.repository else None,
            note=note,
        )
        yield departure, change.finding.id if change and change.fate is Fate.STILL_THERE else None


def _changes(before: Audit, after: Audit) -> dict[str, Change]:
    """By the earlier id. Leads are compared as findings are, since a reviewer may have confirmed one."""
    raised = tuple(finding.model_copy(update={"confidence": Confidence.HIGH}) for finding in before.findings)
    changes = compare(before.model_copy(update={"findings": raised}), after).changes
    return {finding.id: change for finding, change in zip(raised, changes, strict=False)}


def _fate(change: Change | None, old: Result, new: Result) -> tuple[Fate | None, str | None]:
    if change is None:
        return Fate.NOT_RECHECKED, "the new audit failed" if new.failure else "the two audits cannot be compared"
    if change.fate is Fate.NOT_RECHECKED:
        return change.fate, change.note
    if old.pins == new.pins:
        return None, "the paper and the code are the same, and the rules no longer report it"
    if change.fate is Fate.CLAIM_WITHDRAWN:
        return change.fate, f"the claim was withdrawn: {change.note}"
    return change.fate, "the rules had changed too" if old.toolkit != new.toolkit else None
