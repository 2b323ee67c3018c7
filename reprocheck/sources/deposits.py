"""Fetches code that is not at a plain link: a Zenodo record, or an anonymised repository."""

import hashlib
import re
import shutil
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from urllib.parse import quote

from pydantic import AliasChoices, BaseModel, Field, ValidationError

from reprocheck.records import InputError, NotChecked
from reprocheck.sources.archive import unpack
from reprocheck.sources.limits import MEGABYTE, Limits, too_large
from reprocheck.sources.links import has_archive_suffix
from reprocheck.sources.programs import is_program
from reprocheck.sources.services import ANONYMISER, ZENODO
from reprocheck.sources.snapshot import UNOPENED, Snapshot, take_snapshot
from reprocheck.sources.web import Web

_MASKED = NotChecked(what="words that the anonymiser masked", reason="it writes them as XXXX, in code too")
_OTHER_ARCHIVE = re.compile(r"\.(7z|rar|tar\.\w+)$", re.IGNORECASE)
_NAMED_FOR_CODE = re.compile(r"code|src|software|script|repo(?!rt)", re.IGNORECASE)
_NAMED_FOR_DATA = re.compile(r"data|weight|checkpoint|image|video|result", re.IGNORECASE)
# Below this, looking inside is better than guessing from a name.
_LARGE_DATA = 100 * MEGABYTE


class _DepositedFile(BaseModel):
    name: str = Field(validation_alias=AliasChoices("key", "filename"))
    size: int = Field(0, validation_alias=AliasChoices("size", "filesize"))
    checksum: str = ""

    @property
    def local_name(self) -> str:
        return PurePosixPath(self.name.replace("\\", "/")).name.strip(".") or "file"

    @property
    def is_archive(self) -> bool:
        return has_archive_suffix(self.name) or bool(_OTHER_ARCHIVE.search(self.name))

    @property
    def is_large_data(self) -> bool:
        is_named_so = _NAMED_FOR_DATA.search(self.name) and not _NAMED_FOR_CODE.search(self.name)
        return self.size > _LARGE_DATA and bool(is_named_so)


class _Record(BaseModel):
    id: int
    files: list[_DepositedFile] | None = None


@dataclass(frozen=True)
class Deposits:
    web: Web
    scratch: Path
    limits: Limits

    def anonymised(self, name: str) -> Snapshot:
        download = self.scratch / "download"
        self.web.download(f"{ANONYMISER.url}/api/repo/{name}/zip", download, self.limits.transfer_bytes)
        snapshot = unpack(download, self.scratch, self.limits, url=f"{ANONYMISER.home}/r/{name}")
        return replace(snapshot, not_checked=(*snapshot.not_checked, _MASKED))

    def zenodo_code(self, number: str) -> Snapshot:
        """Every archive is opened, or listed. One that holds all of the programs is the repository.

        Otherwise the repository is the loose files, beside a folder for each archive.
        """
        record, files = self._record(number)
        url = f"{ZENODO.home}/records/{record.id}"
        loose = [file for file in files if not file.is_archive]
        opened, unopened = self._open(record, files)
        has_loose_code = any(is_program(file.name) for file in loose)
        code = [name for name, snapshot in opened.items() if any(map(is_program, snapshot.files))]
        if not code and not has_loose_code and (gap := next((it for it in unopened if UNOPENED in it.reason), None)):
            raise InputError(f"{gap.what} is {gap.reason}; unpack it yourself and give the folder")
        if len(chosen := code or list(opened)) == 1 and not has_loose_code:
            snapshot = opened.pop(chosen[0])
            others = [NotChecked(what=name, reason="another archive of the record, with no program") for name in opened]
            others += (NotChecked(what=file.name, reason="another file of the record") for file in loose)
            return replace(snapshot, url=url, not_checked=(*snapshot.not_checked, *others, *unopened))
        room = self.limits.transfer_bytes - sum(file.size for file in files if file.name in opened)
        root = self.scratch / "deposit"
        root.mkdir()
        # An archive among the files tells the audit that a file which seems absent may be in it.
        loose += (
            file for file in files if file.is_archive and not (has_archive_suffix(file.name) or file.is_large_data)
        )
        for file in sorted(loose, key=lambda file: (not is_program(file.name), file.size)):
            if file.size <= room:
                room -= file.size
                self._download(record, file, root)
            elif is_program(file.name):
                raise too_large(self.limits.transfer_bytes)
            else:
                unopened.append(NotChecked(what=file.name, reason="a file of the record, past the size cap"))
        for file in files:
            if file.name in opened:
                unopened += _move(opened[file.name], _folder_for(file, root))
        return take_snapshot(root, url=url, left_out=unopened)

    def zenodo_paper(self, number: str) -> tuple[Path, str]:
        record, files = self._record(number)
        pdfs = [file for file in files if file.name.lower().endswith(".pdf")]
        if len(pdfs) != 1:
            raise InputError(f"the record has {len(pdfs) or 'no'} PDFs; give the paper's file or its own link")
        return self._download(record, pdfs[0], self.scratch), f"{ZENODO.home}/records/{record.id}"

    def _open(self, record: _Record, files: list[_DepositedFile]) -> tuple[dict[str, Snapshot], list[NotChecked]]:
        """The archives that were opened by name, and those that were not. The caps are on all of them together."""
        opened: dict[str, Snapshot] = {}
        unopened, left = [], self.limits
        archives = (file for file in files if file.is_archive)
        for file in sorted(archives, key=lambda it: (it.is_large_data, not _NAMED_FOR_CODE.search(it.name), it.size)):
            names = (*(it.name for it in files), *(name for snapshot in opened.values() for name in snapshot.files))
            fault = None
            if file.is_large_data and any(map(is_program, names)):
                unopened.append(NotChecked(what=file.name, reason="a large archive named as data, so not downloaded"))
            elif not has_archive_suffix(file.name):
                fault = "only zip and tar are read"
            elif file.size > left.transfer_bytes:
                fault = "it is past the size cap"
            else:
                folder = Path(mkdtemp(dir=self.scratch))
                download = self._download(record, file, Path(mkdtemp(dir=folder)))
                try:
                    opened[file.name] = unpack(download, folder, left)
                    left = _less(left, download, opened[file.name])
                except InputError as error:
                    fault = str(error).partition(";")[0]
                    shutil.rmtree(folder)
            if fault:
                unopened.append(NotChecked(what=file.name, reason=f"{UNOPENED} ({fault})"))
        return opened, unopened

    def _record(self, number: str) -> tuple[_Record, list[_DepositedFile]]:
        self.web.download(f"{ZENODO.url}/api/records/{number}", self.scratch / "record.json", 20 * MEGABYTE)
        try:
            record = _Record.model_validate_json((self.scratch / "record.json").read_bytes())
        except ValidationError as error:
            raise InputError("Zenodo's answer cannot be read; try again later, or give a local copy") from error
        if not record.files:
            raise InputError("the record's files are restricted or under embargo; give a local copy")
        return record, sorted(record.files, key=lambda file: file.name)

    def _download(self, record: _Record, file: _DepositedFile, folder: Path) -> Path:
        target = folder / file.local_name
        url = f"{ZENODO.url}/api/records/{record.id}/files/{quote(file.name, safe='')}/content"
        self.web.download(url, target, self.limits.transfer_bytes)
        with target.open("rb") as content:
            found = hashlib.file_digest(content, "md5").hexdigest()
        if file.checksum and file.checksum.removeprefix("md5:") != found:
            raise InputError(f"{file.name} does not match its checksum; try again, or give a local copy")
        return target


def _less(limits: Limits, download: Path, snapshot: Snapshot) -> Limits:
    return replace(
        limits,
        transfer_bytes=limits.transfer_bytes - download.stat().st_size,
        unpacked_bytes=limits.unpacked_bytes - sum((snapshot.root / name).stat().st_size for name in snapshot.files),
        files=limits.files - len(snapshot.files),
    )


def _folder_for(archive: _DepositedFile, root: Path) -> Path:
    """`code.zip` becomes `code`, as it would on the authors' machine."""
    name = re.sub(r"(?<=.)(\.tar)?\.\w+$", "", archive.local_name, flags=re.IGNORECASE)
    while (root / name).exists():
        name += "_"
    return root / name


def _move(snapshot: Snapshot, folder: Path) -> list[NotChecked]:
    """Returns what the archive left out, by its new path."""
    snapshot.root.rename(folder)
    return [gap.model_copy(update={"what": f"{folder.name}/{gap.what}"}) for gap in snapshot.not_checked]
