"""Finds where a local clone's files can be seen on the web. Like its commit, that is read without running git."""

import os
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from pathlib import Path
from typing import Any

from reprocheck.sources.credentials import without_credentials
from reprocheck.sources.head import git_folders, packed_refs, text_of
from reprocheck.sources.limits import MEGABYTE
from reprocheck.sources.links import web_url
from reprocheck.sources.programs import is_program
from reprocheck.sources.snapshot import LFS_POINTER, Snapshot

_BRANCHES = "refs/remotes/origin/"
_MOST_COMMITS = 20_000
# No finding cites a line of a larger file, unless it is a notebook.
_LARGEST_CITED = 2 * MEGABYTE


def origin_of(folder: Path, snapshot: Snapshot) -> str | None:
    """The address of the remote `origin`, if a link to a line there would show the line that was audited.

    So the commit must have come from it or gone to it, with no file edited and no program added since.
    """
    _, shared = git_folders(folder)
    settings = text_of(shared / "config")
    if not snapshot.commit or '"origin"' not in settings:
        return None
    from dulwich.config import ConfigFile
    from dulwich.object_store import DiskObjectStore

    try:
        config = ConfigFile.from_file(BytesIO(settings.encode()), expand_includes=False)
        url = web_url(config.get((b"remote", b"origin"), b"url").decode())
        if url is None or not _holds_only_files(shared / "objects"):
            return None
        with closing(DiskObjectStore(shared / "objects")) as objects:
            commit = snapshot.commit.encode()
            is_there = _is_ancestor(objects, commit, {*_remote_commits(shared)}) and _is_as_committed(
                objects, commit, snapshot
            )
    except Exception:
        # The folder is a stranger's, and whatever is wrong with its objects costs only the links.
        return None
    return without_credentials(url).partition("?")[0].rstrip("/").removesuffix(".git") if is_there else None


def _holds_only_files(objects: Path) -> bool:
    """Whether it is safe to read: it has no pipe, which would hang, and no link or alternate that leads out."""
    paths = (Path(parent, name) for parent, folders, names in os.walk(objects) for name in (*folders, *names))
    is_plain = all(not path.is_symlink() and (path.is_file() or path.is_dir()) for path in paths)
    return is_plain and not (objects / "info" / "alternates").exists()


def _remote_commits(shared: Path) -> Iterator[bytes]:
    """The tips of its branches as last seen, and the commits at which a shallow clone was cut."""
    tips = {name: commit for name, commit in packed_refs(shared).items() if name.startswith(_BRANCHES)}
    tips |= {path.relative_to(shared).as_posix(): text_of(path) for path in (shared / _BRANCHES).rglob("*")}
    return (commit.encode() for commit in (*tips.values(), *text_of(shared / "shallow").split()) if len(commit) == 40)


def _is_ancestor(objects: Any, commit: bytes, tips: set[bytes]) -> bool:
    """Whether the commit is one of the tips, or among their nearest `_MOST_COMMITS` ancestors."""
    seen, unread = set(tips), sorted(tips)
    while unread and commit not in seen and len(seen) < _MOST_COMMITS:
        if (name := unread.pop(0)) in objects:
            parents = [parent for parent in objects[name].parents if parent not in seen]
            seen.update(parents)
            unread += parents
    return commit in seen


def _is_as_committed(objects: Any, commit: bytes, snapshot: Snapshot) -> bool:
    """Whether the commit has every program of the snapshot, and no file that a finding could cite was edited.

    It looks up the snapshot's files and does not walk the commit, since a few objects can describe a vast tree.
    """
    from dulwich.objects import Blob

    trees = {"": objects[objects[commit].tree]}

    def entry(path: str) -> bytes | None:
        folder, _, name = path.rpartition("/")
        if folder not in trees:
            # A submodule's commit is not among these objects.
            found = entry(folder)
            trees[folder] = objects[found] if found and found in objects else {}
        return trees[folder][name.encode()][1] if name.encode() in trees[folder] else None

    for path in snapshot.files:
        if (blob := entry(path)) is None:
            if is_program(path):
                return False
        elif path.endswith(".ipynb") or (snapshot.root / path).stat().st_size <= _LARGEST_CITED:
            content = snapshot.read(path)
            # git on Windows changes line endings as it checks out.
            is_same = any(Blob.from_string(form).id == blob for form in (content, content.replace(b"\r\n", b"\n")))
            if not is_same and not objects[blob].data.startswith(LFS_POINTER):
                return False
    return True
