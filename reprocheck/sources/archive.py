"""Unpacks a zip or tar: regular files only, inside one folder, within the caps."""

import bz2
import gzip
import lzma
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from io import BufferedIOBase
from pathlib import Path, PurePosixPath
from typing import IO

from reprocheck.errors import is_out_of_space
from reprocheck.records import InputError
from reprocheck.sources.formats import FileFormat, format_of
from reprocheck.sources.limits import DEEPEST_PATH, Limits
from reprocheck.sources.snapshot import LINK, SPECIAL_FILE, Snapshot, skipped, take_snapshot

_CHUNK_BYTES = 1024 * 1024
_DECOMPRESSORS: dict[FileFormat, Callable[[Path], BufferedIOBase]] = {
    FileFormat.GZIP: gzip.GzipFile,
    FileFormat.BZIP2: bz2.BZ2File,
    FileFormat.XZ: lzma.LZMAFile,
}
_NOT_AN_ARCHIVE = {
    FileFormat.HTML: "is a web page, neither a git repository nor an archive; give the link to the code itself",
    FileFormat.PDF: "is a PDF, not a repository; give the paper first and the code second",
    FileFormat.UNKNOWN: "is neither a git repository nor a zip or tar archive; give one of those, or a folder",
}
_BROKEN = "the archive is broken or cut short; download it again, or unpack it and give the folder"
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, ValueError, OSError)
_OUTSIDE = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")
_FINDER_FILE = re.compile(r"\.DS_Store|\._[^/]*")
_ZIP_ENCRYPTED, _ZIP_UTF8 = 0x1, 0x800


@dataclass(frozen=True)
class _Member:
    """An entry of an archive. One with neither `open` nor `refusal` is a folder."""

    name: str
    open: Callable[[], IO[bytes]] | None = None
    refusal: str | None = None


def unpack(archive: Path, scratch: Path, limits: Limits, *, url: str | None = None) -> Snapshot:
    kind = format_of(archive)
    if kind in _NOT_AN_ARCHIVE:
        raise InputError(_NOT_AN_ARCHIVE[kind])
    tree = _Tree(scratch / "files", limits)
    try:
        if kind in _DECOMPRESSORS:
            # Decompressing first checks the checksum, and caps the headers as well as the contents.
            with _DECOMPRESSORS[kind](archive) as stream:
                archive = scratch / "archive.tar"
                _copy(stream, archive, limits, used=0)
        tree.fill(_zip_members(archive) if kind is FileFormat.ZIP else _tar_members(archive))
    except NotImplementedError as error:
        raise InputError("the archive uses an unsupported compression; unpack it and give the folder") from error
    except _DAMAGE as error:
        if isinstance(error, OSError) and is_out_of_space(error):
            raise
        raise InputError(_BROKEN) from error
    top = tree.top_folder()
    refused = (skipped(name.removeprefix(f"{top}/") if top else name, reason) for name, reason in tree.refused)
    return take_snapshot(tree.folder / top, url=url, left_out=refused)


@dataclass
class _Tree:
    """The folder that members are written to."""

    folder: Path
    limits: Limits
    size: int = 0
    top_names: set[str] = field(default_factory=set)
    refused: list[tuple[str, str]] = field(default_factory=list)

    def fill(self, members: Iterable[_Member]) -> None:
        self.folder.mkdir()
        for count, member in enumerate(members, start=1):
            self.limits.check_unpacked(files=count, size=self.size)
            path = PurePosixPath(member.name.replace("\\", "/"))
            if refusal := self._add(path, member):
                self.refused.append((str(path), refusal))

    def top_folder(self) -> str:
        """The one folder that holds everything, or an empty string."""
        names = [name for name in self.top_names if not _FINDER_FILE.fullmatch(name)]
        return names[0] if len(names) == 1 and (self.folder / names[0]).is_dir() else ""

    def _add(self, path: PurePosixPath, member: _Member) -> str | None:
        """Write a member, or say why not."""
        if _OUTSIDE.search(str(path)) or not (self.folder / path).is_relative_to(self.folder):
            return "its path leads out of the archive"
        if len(path.parts) > DEEPEST_PATH:
            return "its path is too deep"
        if not path.parts or "__MACOSX" in path.parts:
            return None
        self.top_names.add(path.parts[0])
        if ".git" in path.parts:
            return None
        if member.open is None:
            return member.refusal
        target = self.folder / path
        try:
            is_repeat = target.exists()
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(b"")
        except OSError as error:
            if is_out_of_space(error):
                raise
            return f"cannot be unpacked: {error.strerror}"
        with member.open() as stream:
            self.size += _copy(stream, target, self.limits, used=self.size)
        return "an earlier member of the same name was replaced" if is_repeat else None


def _copy(stream: IO[bytes] | BufferedIOBase, target: Path, limits: Limits, *, used: int) -> int:
    """Writes `stream` to `target`, and returns its size. The cap is on what comes out, as a declared size can lie."""
    with target.open("wb") as file:
        while chunk := stream.read(_CHUNK_BYTES):
            limits.check_unpacked(files=1, size=used + file.tell() + len(chunk))
            file.write(chunk)
        return file.tell()


def _zip_members(path: Path) -> Iterator[_Member]:
    with zipfile.ZipFile(path) as archive:
        for info in archive.infolist():
            if info.flag_bits & _ZIP_ENCRYPTED:
                raise InputError("the archive is encrypted; unpack it with its password and give the folder")
            name = _zip_name(info)
            if name.endswith(("/", "\\")):
                yield _Member(name)
            elif stat.S_ISLNK(info.external_attr >> 16):
                yield _Member(name, refusal=LINK)
            else:
                yield _Member(name, open=partial(archive.open, info))


def _zip_name(info: zipfile.ZipInfo) -> str:
    """The name as UTF-8 if it is valid as that. Most zip programs write UTF-8 without setting the flag for it."""
    try:
        return info.filename if info.flag_bits & _ZIP_UTF8 else info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename


def _tar_members(path: Path) -> Iterator[_Member]:
    with path.open("rb") as file, tarfile.open(fileobj=file, mode="r:") as archive:
        for info in archive:
            if info.isdir():
                yield _Member(info.name)
            elif info.isfile():
                yield _Member(info.name, open=partial(tarfile.ExFileObject, archive, info))
            else:
                yield _Member(info.name, refusal=LINK if info.issym() or info.islnk() else SPECIAL_FILE)
        # tarfile takes a cut or damaged header for the end, and the files after it would look missing.
        file.seek(archive.offset)
        if file.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise InputError(_BROKEN)
