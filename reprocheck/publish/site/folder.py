"""Puts a built site in its folder, and touches nothing there that it did not make."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp

from reprocheck.records import InputError

_MARKER = ".reprocheck-site"
_STAGE = ".building-"
_OURS = ("assets", "batches", "paper", "rules", "index.html", "papers.html", "method.html", ".nojekyll")
_IN_A_DRAFT = b'<meta name="robots" content="noindex">'


@contextmanager
def staged(out: Path, *, is_public: bool) -> Iterator[Path]:
    """A folder to build in, which git ignores. The old site stays until the new one is whole, and then all goes."""
    try:
        _check(out, is_public=is_public)
        out.mkdir(parents=True, exist_ok=True)
        for leftover in out.glob(f"{_STAGE}*"):
            _remove(leftover)
        stage = Path(mkdtemp(prefix=_STAGE, dir=out))
        try:
            write_all(stage, {".gitignore": b"*\n"})
            yield stage / "new"
            _swap(stage, out)
        finally:
            _remove(stage)
    except OSError as error:
        raise InputError(f"{out} cannot be written ({error.strerror}); check the disk and its permissions") from error


def published_papers(out: Path) -> set[str]:
    """The papers' folders in the public site that is there, if one is."""
    return {path.name for path in out.glob("paper/*")} if _holds_public_site(out) else set()


def _check(out: Path, *, is_public: bool) -> None:
    others = out.is_dir() and any(path.name != ".git" and not path.name.startswith(_STAGE) for path in out.iterdir())
    if out.is_file() or (others and not (out / _MARKER).is_file()):
        raise InputError(f"{out} was not made by `reprocheck site`; give --out a new or empty folder")
    if not is_public and (public := next(filter(_holds_public_site, (out, *out.resolve().parents)), None)):
        raise InputError(
            f"{public} holds a public site, and a draft has unconfirmed findings; "
            "add --confirmed-only, or give --out another folder"
        )


def _holds_public_site(folder: Path) -> bool:
    home = folder / "index.html"
    return (folder / _MARKER).is_file() and home.is_file() and _IN_A_DRAFT not in home.read_bytes()


def _swap(stage: Path, out: Path) -> None:
    """Moves all old pages out and then the new ones in, so that a draft's never stand among public ones."""
    (out / _MARKER).write_text("`reprocheck site` replaces the pages in this folder.\n")
    for source, target in ((out, stage), (stage / "new", out)):
        for part in _OURS:
            if (source / part).exists():
                (source / part).rename(target / part)


def _remove(stage: Path) -> None:
    """Deletes a staging folder. Its `.gitignore` goes last, in case we are killed meanwhile."""
    for path in sorted(stage.iterdir(), key=lambda path: path.name == ".gitignore"):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    stage.rmdir()


def write_all(folder: Path, files: dict[str, bytes]) -> None:
    for parent in {(folder / name).parent for name in files}:
        parent.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
