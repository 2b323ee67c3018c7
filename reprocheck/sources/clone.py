"""Fetches one commit of a git repository and writes out its files."""

import posixpath
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from reprocheck.records import InputError, NotChecked
from reprocheck.sources.credentials import without_credentials
from reprocheck.sources.git import Git, GitError
from reprocheck.sources.git_links import GitLink
from reprocheck.sources.limits import DEEPEST_PATH
from reprocheck.sources.revision import Revision, choose_revision, unknown_revision
from reprocheck.sources.snapshot import LINK, SUBMODULE, Snapshot, skipped, take_snapshot

_REF_PATTERNS = ("HEAD", "refs/heads/*", "refs/tags/*")
_FETCH = ("fetch", "--quiet", "--keep", "--no-tags", "--no-recurse-submodules", "--update-shallow")
_WORK_TREE = "files"
_LINK_MODE, _SUBMODULE_MODE = "120000", "160000"
_REFUSED_MODES = {_LINK_MODE: LINK, _SUBMODULE_MODE: SUBMODULE}
# This outranks the repository's .gitattributes, which could have git re-encode a file past recognition.
_AS_COMMITTED = "* -text -eol -ident -filter -working-tree-encoding\n"


@dataclass(frozen=True)
class _Entry:
    mode: str
    size: int
    path: str


def list_refs(git: Git, remote: str) -> dict[str, str]:
    lines = (line.partition("\t") for line in git.contact(remote, "ls-remote", refs=_REF_PATTERNS).splitlines())
    return {name: commit for commit, _, name in lines}


def clone(git: Git, link: GitLink, refs: Mapping[str, str]) -> Snapshot:
    """The files at the place that `link` names, among the `refs` that its remote offers."""
    url = None if link.remote.startswith("file://") else without_credentials(link.remote).removesuffix(".git")
    root = git.folder / _WORK_TREE
    root.mkdir()
    if not refs:
        # A repository without commits was read, and has no code: that is a result, not bad input.
        return take_snapshot(root, url=url)
    revision = choose_revision(link, refs)
    is_sha256 = any(len(commit) == 64 for commit in refs.values())
    git.run("init", "--quiet", "--bare", "--template=", *(["--object-format=sha256"] if is_sha256 else []))
    commit = _fetch(git, link.remote, revision)
    left_out = _check_out(git, commit)
    if revision.replaces:
        reason = "it no longer exists, so the default branch was read instead"
        left_out.append(NotChecked(what=f"branch {revision.replaces}", reason=reason))
    snapshot = take_snapshot(root, url=url, commit=commit, left_out=left_out)
    return replace(snapshot, subdir=_folder_of(revision.path, snapshot))


def _fetch(git: Git, remote: str, revision: Revision) -> str:
    """Fetch as little history as the server allows, and return the commit."""
    if not revision.is_abbreviated:
        # Some servers cannot cut history short, or hand out a commit by its hash.
        with suppress(GitError):
            git.contact(remote, *_FETCH, "--depth=1", refs=(revision.name,))
            return _commit(git, revision.name if revision.is_commit else "FETCH_HEAD")
    if not revision.is_commit:
        git.contact(remote, *_FETCH, refs=(revision.name,))
        return _commit(git, "FETCH_HEAD")
    # Under refs/history/, no branch or tag can be mistaken for an abbreviated commit.
    git.contact(remote, *_FETCH, refs=("refs/heads/*:refs/history/heads/*", "refs/tags/*:refs/history/tags/*"))
    try:
        return _commit(git, revision.name)
    except GitError as error:
        raise unknown_revision(revision.name) from error


def _commit(git: Git, name: str) -> str:
    return git.run("rev-parse", "--verify", f"{name}^{{commit}}").strip()


def _check_out(git: Git, commit: str) -> list[NotChecked]:
    """Write the commit's regular files, and list what else it holds."""
    entries = [_entry(line) for line in git.run("ls-tree", "-r", "-l", "-z", commit).split("\0") if line]
    # A small transfer can describe a vast tree, so it is measured before anything is written.
    git.limits.check_unpacked(files=len(entries), size=sum(entry.size for entry in entries))
    if any(entry.path.count("/") >= DEEPEST_PATH for entry in entries):
        raise InputError(f"has folders nested over {DEEPEST_PATH} deep; clone it yourself and give the folder")
    (git.folder / "info").mkdir(exist_ok=True)
    (git.folder / "info" / "attributes").write_text(_AS_COMMITTED)
    git.run(f"--work-tree={_WORK_TREE}", "read-tree", "--reset", "-u", commit)
    for entry in entries:
        if entry.mode == _LINK_MODE:
            # git wrote the link as a small text file, which would pass for code.
            (git.folder / _WORK_TREE / entry.path).unlink(missing_ok=True)
    return [skipped(entry.path, _REFUSED_MODES[entry.mode]) for entry in entries if entry.mode in _REFUSED_MODES]


def _entry(line: str) -> _Entry:
    details, _, path = line.partition("\t")
    mode, _, _, size = details.split()
    return _Entry(mode, int(size) if size.isdecimal() else 0, path)


def _folder_of(path: str, snapshot: Snapshot) -> str | None:
    """The folder that a page link shows, or that holds the file it shows."""
    if not path or path in snapshot.files:
        return posixpath.dirname(path) or None
    if any(file.startswith(f"{path}/") for file in snapshot.files):
        return path
    if reason := next((entry.reason for entry in snapshot.not_checked if entry.what == path), None):
        raise InputError(f"{path!r} is {reason}; give the link to the code itself")
    raise InputError(f"has nothing at {path!r} in that revision; check the link, or give the repository's own URL")
