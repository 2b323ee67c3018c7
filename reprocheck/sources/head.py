"""Reads a folder's checked-out commit from plain files. Running git there would obey the folder's own config."""

import re
from pathlib import Path

_COMMIT = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_SYMBOLIC_REF = re.compile(r"ref: (refs(?:/[^./\0][^/\0]*)+)")
_LONGEST_FILE = 50_000_000


def head_commit(folder: Path) -> str | None:
    own, shared = git_folders(folder)
    head = text_of(own / "HEAD")
    if ref := _SYMBOLIC_REF.fullmatch(head):
        head = text_of(shared / ref[1]) or packed_refs(shared).get(ref[1], "")
    return head if _COMMIT.fullmatch(head) else None


def git_folders(folder: Path) -> tuple[Path, Path]:
    """The one with its HEAD, and the one with the refs and objects. They differ in a linked work tree."""
    own = folder / ".git"
    # In a linked work tree or a submodule, .git is a file that names the real folder.
    if pointer := text_of(own):
        own = folder / pointer.removeprefix("gitdir: ")
    return own, own / text_of(own / "commondir")


def is_bare_repository(folder: Path) -> bool:
    return bool(text_of(folder / "HEAD")) and (folder / "objects").is_dir() and (folder / "refs").is_dir()


def packed_refs(git_dir: Path) -> dict[str, str]:
    lines = (line.partition(" ") for line in text_of(git_dir / "packed-refs").splitlines())
    return {name: commit for commit, _, name in lines}


def text_of(path: Path) -> str:
    """Empty for anything but a readable regular file: opening a pipe would hang."""
    try:
        if path.is_symlink() or not path.is_file():
            return ""
        with path.open(encoding="utf-8", errors="replace") as file:
            return file.read(_LONGEST_FILE).strip()
    except OSError:
        return ""
