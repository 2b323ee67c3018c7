"""Gives each row of a manifest the id under which the workspace keeps it."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from reprocheck.sources.arxiv import parse_arxiv
from reprocheck.sources.credentials import without_credentials
from reprocheck.triage.batch.manifest import ManifestRow
from reprocheck.triage.workspace import Workspace, stamps


def identify(
    rows: list[ManifestRow], folder: Path, workspace: Workspace, complain: Callable[[ManifestRow, str], None]
) -> dict[str, ManifestRow]:
    """The rows by id, less those whose id is taken, each of which goes to `complain`.

    A row with no id gets one from its export or its paper, so that a new revision of its code keeps it.
    """
    identified: dict[str, ManifestRow] = {}
    for row in rows:
        id = row.id or row.key or _derived(row.paper or _without_revision(row.repo or ""), folder)
        if row.key and id in identified and identified[id].paper != row.paper:
            id = f"{id}-{_derived(row.paper or '', folder)}"
        if not row.id and id in identified and identified[id].repo != row.repo:
            id = f"{id}-{_derived(row.repo or '', folder)}"
        if not row.id and _other_owner(id, row, workspace):
            id = f"{id}-{stamps.digest([row.batch])[:4]}"
        if id in identified:
            complain(row, f"it repeats {'the id of ' if row.id else ''}{identified[id].place}; it was left out")
        elif batch := _other_owner(id, row, workspace):
            complain(row, f"{id} is the id of another paper, in the batch {batch}; it was left out")
        else:
            identified[id] = row
    return identified


def _without_revision(repo: str) -> str:
    """Credentials go first: their `@` would be taken for the revision's, and leave the password as the name."""
    return without_credentials(repo).rsplit("@", 1)[0]


def _derived(reference: str, folder: Path) -> str:
    """An id made from a reference. A path counts from the manifest's `folder`, so that the two can move together."""
    if arxiv := parse_arxiv(reference):
        return f"arxiv-{arxiv.name.replace('/', '-')}"
    is_local = Path(reference).is_absolute()
    place = Path(os.path.relpath(reference, folder)).as_posix() if is_local else without_credentials(reference)
    names = (name for name in reversed(place.removesuffix(".pdf").split("/")) if name not in ("", "paper", "repo"))
    name = re.sub(r"[^a-z0-9]+", "-", next(names, "").lower()).strip("-")[:30]
    return f"{name or 'paper'}-{stamps.digest([place])[:6]}"


def _other_owner(id: str, row: ManifestRow, workspace: Workspace) -> str | None:
    """The batch in which this id stands for something else: neither the same paper nor the same code."""
    entry = workspace.entry(id)
    if entry is None or entry.result is None or entry.batch == row.batch:
        return None
    pairs = ((row.paper, entry.result.paper), (row.repo, entry.result.repo))
    return None if any(given and workspace.refer_to(given) == pin.reference for given, pin in pairs) else entry.batch
