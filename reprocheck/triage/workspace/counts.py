"""Keeps a workspace's citation counts: from the manifest, or looked up and dated."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta

from reprocheck.records.citations import Answer, Count, Service, Work
from reprocheck.sources.citations import Pace, UnavailableError, look_up
from reprocheck.triage.workspace.entry import PaperEntry
from reprocheck.triage.workspace.store import Workspace

NAMES = {Service.SEMANTIC_SCHOLAR: "Semantic Scholar", Service.OPENALEX: "OpenAlex"}

_SHELF_LIFE = timedelta(days=30)


def with_manifest_counts(entry: PaperEntry, given: Mapping[Service, int]) -> PaperEntry:
    kept = {service: count for service, count in entry.citations.items() if count.answer is not Answer.MANIFEST}
    stated = {service: Count(answer=Answer.MANIFEST, citations=number) for service, number in given.items()}
    return entry.model_copy(update={"citations": kept | stated})


def refresh_counts(
    workspace: Workspace, listed: Sequence[PaperEntry], *, again: bool = False, pace: Pace | None = None
) -> Iterator[str]:
    """Saves each answer as it comes, and yields a warning for each service that failed."""
    entries = {entry.id: without_stale_counts(entry) for entry in listed}

    def record(id: str, service: Service, count: Count) -> None:
        entry = entries[id]
        entries[id] = entry.model_copy(
            update={"citations": entry.citations | {service: count}, "looked_up": entry.work}
        )
        workspace.save(entries[id])

    for service in Service:
        waiting: dict[Work, list[str]] = defaultdict(list)
        for entry in entries.values():
            if entry.work != Work() and _is_due(entry.citations.get(service), again=again):
                waiting[entry.work].append(entry.id)
        try:
            for work, count in look_up(service, list(waiting), pace):
                for id in waiting.pop(work):
                    record(id, service, count)
        except UnavailableError as error:
            unanswered = [id for ids in waiting.values() for id in ids]
            # An older count is better than none, and its date says how old it is.
            for id in (id for id in unanswered if service not in entries[id].citations):
                record(id, service, Count(answer=Answer.UNAVAILABLE))
            yield f"{NAMES[service]} gave no counts for {len(unanswered)} of the papers, as {error}; run again later"


def without_stale_counts(entry: PaperEntry) -> PaperEntry:
    """The entry less the counts that were looked up by another identifier or title, and may be another paper's."""
    before, now = entry.looked_up, entry.work
    if before is None or before == now:
        return entry
    is_same_paper = bool(now.doi or now.arxiv) and (before.doi, before.arxiv) == (now.doi, now.arxiv)
    lasting = (Answer.MANIFEST, Answer.FOUND) if is_same_paper else (Answer.MANIFEST,)
    kept = {service: count for service, count in entry.citations.items() if count.answer in lasting}
    return entry.model_copy(update={"citations": kept, "looked_up": now})


def _is_due(count: Count | None, *, again: bool) -> bool:
    if count is not None and count.answer is Answer.MANIFEST:
        return False
    return again or count is None or count.on is None or date.today() - count.on > _SHELF_LIFE
