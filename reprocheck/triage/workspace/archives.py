"""Packs a pinned paper or repository into one zip, to be cached or sent to another machine."""

import hashlib
import io
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from pydantic import Field

from reprocheck.errors import is_out_of_space
from reprocheck.records import InputError, NotChecked
from reprocheck.records.evidence import Record
from reprocheck.repo.limits import largest_read
from reprocheck.sources import PinnedPdf, Snapshot
from reprocheck.sources.snapshot import content_hash

_METADATA = "label.json"
_UTF16 = (b"\xff\xfe", b"\xfe\xff")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, KeyError, ValueError, OSError)


class _Metadata(Record):
    """`hollow` gives the size and hash of each file that an audit would never read, and that is not packed."""

    url: str | None = None
    arxiv: str | None = None
    commit: str | None = None
    subdir: str | None = None
    origin: str | None = None
    not_checked: tuple[NotChecked, ...] = ()
    hollow: dict[str, tuple[int, str]] = Field(default_factory=dict)


def pack_paper(pdf: PinnedPdf) -> bytes:
    return _zip({"paper.pdf": pdf.path.read_bytes()}, _Metadata(url=pdf.url, arxiv=pdf.arxiv))


def pack_repository(snapshot: Snapshot) -> bytes:
    members, hollow = {}, {}
    for path in snapshot.files:
        with (snapshot.root / path).open("rb") as file:
            opening, size = file.read(1024), file.seek(0, io.SEEK_END)
            file.seek(0)
            if size > largest_read(path) or (size > 1024 and b"\0" in opening and not opening.startswith(_UTF16)):
                hollow[path] = size, hashlib.file_digest(file, "sha256").hexdigest()
            else:
                members[f"files/{path}"] = file.read()
    metadata = _Metadata(
        url=snapshot.url,
        commit=snapshot.commit,
        subdir=snapshot.subdir,
        origin=snapshot.origin,
        not_checked=snapshot.not_checked,
        hollow=hollow,
    )
    return _zip(members, metadata)


def _zip(members: dict[str, bytes], metadata: _Metadata) -> bytes:
    """An archive whose bytes depend on its contents alone."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as zipped:
        for name, content in {_METADATA: metadata.model_dump_json().encode(), **members}.items():
            zipped.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return packed.getvalue()


def unpack_paper(archive: bytes, folder: Path) -> PinnedPdf:
    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as zipped:
            metadata, content = _Metadata.model_validate_json(zipped.read(_METADATA)), zipped.read("paper.pdf")
    except _DAMAGE as error:
        raise _damaged() from error
    (folder / "paper.pdf").write_bytes(content)
    return PinnedPdf(folder / "paper.pdf", hashlib.sha256(content).hexdigest(), metadata.url, metadata.arxiv)


def unpack_repository(archive: bytes, folder: Path) -> Snapshot:
    root = folder / "files"
    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as zipped:
            metadata = _Metadata.model_validate_json(zipped.read(_METADATA))
            digests = {}
            for name in (name for name in zipped.namelist() if name != _METADATA):
                path, content = name.removeprefix("files/"), zipped.read(name)
                _place(root, path).write_bytes(content)
                digests[path] = hashlib.sha256(content).hexdigest()
        for path, (size, digest) in metadata.hollow.items():
            digests[path] = digest
            with _place(root, path).open("wb") as file:
                file.truncate(size)
    except _DAMAGE as error:
        if isinstance(error, OSError) and is_out_of_space(error):
            raise
        raise _damaged() from error
    files = tuple(sorted(digests))
    return Snapshot(
        root,
        files,
        content_hash(digests),
        metadata.url,
        metadata.commit,
        metadata.subdir,
        metadata.not_checked,
        metadata.origin,
    )


def member(archive: Path | None, name: str) -> bytes | None:
    """One file of a cached archive, if it is there."""
    with suppress(*_DAMAGE):
        if archive:
            with zipfile.ZipFile(archive) as zipped:
                return zipped.read(name)
    return None


def _place(root: Path, path: str) -> Path:
    """Where to write a member, with its folder made. A path that leads out of `root` counts as damage."""
    target = root / path
    if not target.resolve().is_relative_to(root.resolve()):
        raise _damaged()
    target.parent.mkdir(parents=True, exist_ok=True)
    return target


def _damaged() -> InputError:
    return InputError("a cached snapshot is damaged; delete the workspace's snapshots/ and run the batch again")
