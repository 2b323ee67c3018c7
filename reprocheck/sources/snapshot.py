"""Lists and hashes the files of a repository on disk."""

import hashlib
import os
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from reprocheck.records import InputError, NotChecked

LINK = "a link, which is never followed"
LARGE_FILE = "kept in Git LFS, so only the pointer was read"
SPECIAL_FILE = "not a regular file"
SUBMODULE = "a git submodule, which is never fetched"
UNOPENED = "an archive that was not opened"

# site-packages is met only where the top folder is itself an environment.
_INSTALLED_PACKAGES = {"node_modules", "site-packages"}
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
LFS_POINTER = b"version https://git-lfs.github.com/spec/"
# How the `._name` files begin that macOS leaves beside others, in archives and on shared drives.
_FINDER_METADATA = b"\x00\x05\x16\x07"
_CHUNK_BYTES = 64 * 1024
_SUBMODULE_PATH = re.compile(r'^[ \t]*path[ \t]*=[ \t]*"?(.+?)/?"?[ \t\r]*$', re.MULTILINE)


@dataclass(frozen=True)
class Snapshot:
    """A repository on disk. `root` is its top, even where a link named the folder `subdir`.

    `url` is where it was fetched from. A local clone has none, but may have an `origin` that shows the same files.
    """

    root: Path
    files: tuple[str, ...]
    sha256: str
    url: str | None = None
    commit: str | None = None
    subdir: str | None = None
    not_checked: tuple[NotChecked, ...] = ()
    origin: str | None = None

    def read(self, path: str) -> bytes:
        """The contents of one of `files`. Any other path is refused, as it may come from the audited code."""
        index = bisect_left(self.files, path)
        if self.files[index : index + 1] != (path,):
            raise InputError(f"{path!r} is not a file of the repository; give a path from its top folder")
        try:
            return (self.root / path).read_bytes()
        except OSError as error:
            raise InputError(f"{path!r} can no longer be read ({error.strerror}); run the audit again") from error


def take_snapshot(
    root: Path, *, url: str | None = None, commit: str | None = None, left_out: Iterable[NotChecked] = ()
) -> Snapshot:
    """Pin the files under `root`. `left_out` is what the clone or archive held but did not put there."""
    not_checked = list(left_out)
    digests: dict[str, str] = {}
    pointers: list[str] = []
    for path in _walk(root, not_checked):
        try:
            opening, digest = _pinned(f"{root}/{path}")
        except OSError as error:
            not_checked.append(_unreadable(path, error))
            continue
        if not opening.startswith(_FINDER_METADATA):
            digests[path] = digest
        if opening.startswith(LFS_POINTER):
            pointers.append(path)
    files = tuple(sorted(digests))
    not_checked += _absent_submodules(root, files)
    not_checked += _large_files(sorted(pointers))
    return Snapshot(
        root=root,
        files=files,
        sha256=content_hash(digests),
        url=url,
        commit=commit,
        not_checked=tuple(sorted(set(not_checked), key=lambda entry: (entry.what, entry.reason))),
    )


def _pinned(path: str) -> tuple[bytes, str]:
    """How a file begins, and its hash. With 100,000 small files, pathlib and `file_digest` would double the time."""
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123
        opening = file.read(_CHUNK_BYTES)
        digest = hashlib.sha256(opening)
        while chunk := file.read(_CHUNK_BYTES):
            digest.update(chunk)
    return opening, digest.hexdigest()


def content_hash(digests: Mapping[str, str]) -> str:
    return hashlib.sha256("".join(f"{digests[path]}  {path}\0" for path in sorted(digests)).encode()).hexdigest()


def skipped(path: str, reason: str) -> NotChecked:
    """An entry for a path, escaped so that a name that is not UTF-8 can still be printed."""
    return NotChecked(what=os.fsencode(path).decode(errors="backslashreplace"), reason=reason)


def _walk(root: Path, not_checked: list[NotChecked]) -> Iterator[str]:
    folders = [""]
    while folders:
        folder = folders.pop()
        try:
            entries = [entry for entry in os.scandir(root / folder) if not _is_litter(folder, entry.name)]
        except OSError as error:
            if not folder:
                raise
            not_checked.append(_unreadable(folder, error))
            continue
        for entry in entries:
            path = f"{folder}/{entry.name}" if folder else entry.name
            if reason := _reason_to_skip(entry):
                not_checked.append(skipped(path, reason))
            elif entry.is_dir():
                folders.append(path)
            else:
                yield path


def _is_litter(folder: str, name: str) -> bool:
    return name == ".git" or (folder.rpartition("/")[2] == "__pycache__" and name.endswith((".pyc", ".nbc", ".nbi")))


def _reason_to_skip(entry: os.DirEntry[str]) -> str | None:
    if entry.is_symlink():
        return LINK
    if re.search("[\ud800-\udfff]", entry.name):
        return "its name is not UTF-8"
    if not entry.is_dir():
        return None if entry.is_file() else SPECIAL_FILE
    if entry.name in _INSTALLED_PACKAGES:
        return "installed packages, not the repository's code"
    return "a virtual environment, not the repository's code" if _is_environment(Path(entry)) else None


def _is_environment(folder: Path) -> bool:
    """Whether it is a virtual environment. One that was made in a folder of scripts does not count."""
    if not any(os.path.lexists(folder / mark) for mark in _ENVIRONMENT_MARKS):
        return False
    has_programs = any(os.path.lexists(folder / name) for name in ("bin", "Scripts"))
    return has_programs and not any(file.suffix.lower() in (".py", ".r", ".ipynb") for file in folder.glob("*"))


def _unreadable(path: str, error: OSError) -> NotChecked:
    return skipped(path, f"cannot be read: {error.strerror}")


def _absent_submodules(root: Path, files: tuple[str, ...]) -> Iterator[NotChecked]:
    """An entry for each submodule that `.gitmodules` names and that has no files here."""
    if ".gitmodules" in files:
        for path in _SUBMODULE_PATH.findall((root / ".gitmodules").read_text("utf-8", "replace")):
            if not any(file.startswith(f"{path}/") for file in files):
                yield skipped(path, SUBMODULE)


def _large_files(pointers: list[str]) -> Iterator[NotChecked]:
    """One entry for all, since a data set in Git LFS can have thousands of files."""
    if pointers:
        others = f" and {len(pointers) - 1} more" if len(pointers) > 1 else ""
        yield skipped(pointers[0] + others, LARGE_FILE)
