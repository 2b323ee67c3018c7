"""A folder of JSON files, each written whole or not at all."""

import hashlib
import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from reprocheck.pipeline.stored import load_audit, load_record
from reprocheck.records import Audit, InputError
from reprocheck.records.evidence import Record
from reprocheck.sources.credentials import without_credentials
from reprocheck.triage.workspace.entry import FORMAT_VERSION, PaperEntry, Pin

_MARKER = "workspace.json"
_SNAPSHOTS = "snapshots"
_DRAFT = ".draft"
_FOR_GIT = {
    ".gitattributes": ("reviews.jsonl merge=union", "readings/*.jsonl merge=union"),
    ".gitignore": (f"{_SNAPSHOTS}/", "site/", "*.lock", f"*{_DRAFT}"),
}


class _Marker(Record):
    schema_version: int


class Workspace:
    def __init__(self, root: Path) -> None:
        if not (root / _MARKER).is_file():
            raise InputError(f"{root} is not a workspace; give the folder that `reprocheck batch --out` wrote")
        load_record(root / _MARKER, _Marker, "a workspace's mark", "restore it from version control")
        self.root = root.absolute()

    @classmethod
    def create(cls, root: Path) -> "Workspace":
        """Makes a workspace, or opens the one that is there. Raises `InputError` if the folder holds other things."""
        if not (root / _MARKER).exists():
            # The mark may appear now, if another batch is starting too.
            names = [path.name for path in root.iterdir() if path.name != _MARKER] if root.is_dir() else []
            if root.is_file() or any(not name.startswith(".") for name in names):
                raise InputError(f"{root} holds other things; give --out a new folder, or an existing workspace")
            _write_atomically(root / _MARKER, _json(_Marker(schema_version=FORMAT_VERSION)))
            for name, lines in _FOR_GIT.items():
                own = (root / name).read_bytes().splitlines() if name in names else []
                _write_atomically(root / name, b"".join(line + b"\n" for line in (*own, *map(str.encode, lines))))
        return cls(root)

    @contextmanager
    def for_one_run(self) -> Iterator[None]:
        """Holds the batch's lock, which the system frees if we die. Raises `InputError` if another batch has it."""
        try:
            lock = FileLock(self.root / "batch.lock").acquire(blocking=False)
        except Timeout as error:
            raise InputError(f"another batch is running in {self.root}; wait for it, or use another --out") from error
        with lock:
            for draft in self.root.glob(f"*/.*{_DRAFT}"):
                draft.unlink()
            yield

    def entries(self) -> Iterator[PaperEntry]:
        return map(_load_entry, sorted((self.root / "papers").glob("*.json"), key=str))

    def entry(self, id: str) -> PaperEntry | None:
        path = self._path("papers", id)
        return _load_entry(path) if path.exists() else None

    def audit(self, entry: PaperEntry) -> Audit | None:
        return load_audit(self._path("audits", entry.id)) if entry.result and not entry.result.failure else None

    def save(self, entry: PaperEntry, audit: Audit | None = None) -> None:
        """Writes the audit and then the entry, so that after a crash between them the audit is done again."""
        if audit:
            _write_atomically(self._path("audits", entry.id), _json(audit))
        _write_atomically(self._path("papers", entry.id), _json(entry))

    def set_aside(self, id: str, name: str) -> None:
        """Copies the paper's audit to history/. A copy that is there stays, since a run may have died after it."""
        source, copy = self._path("audits", id), self._earlier_path(name)
        if source.exists() and not copy.exists():
            _write_atomically(copy, source.read_bytes())

    def earlier_audit(self, name: str) -> Audit:
        return load_record(self._earlier_path(name), Audit, "an audit", "restore it from version control")

    def _earlier_path(self, name: str) -> Path:
        return self.root / "history" / Path(name).name

    def snapshot(self, pin: Pin) -> Path | None:
        """Where its archive is, if still cached. A workspace may come from a stranger, so only the name counts."""
        path = self.root / _SNAPSHOTS / Path(pin.snapshot or "").name
        return path if path.is_file() else None

    def lacks_snapshot(self, pin: Pin) -> bool:
        """Whether it is gone or damaged."""
        return pin.snapshot is not None and self.archive(pin) is None

    def archive(self, pin: Pin) -> bytes | None:
        """None if it is not cached, or is no longer what was cached."""
        with suppress(OSError):
            if (path := self.snapshot(pin)) and _name_of(archive := path.read_bytes()) == path.name:
                return archive
        return None

    def keep(self, archive: bytes) -> str:
        """Caches it, and gives the name for its pin."""
        name = _name_of(archive)
        if self.archive(Pin(reference=None, snapshot=name)) is None:
            _write_atomically(self.root / _SNAPSHOTS / name, archive)
        return name

    def refer_to(self, reference: str) -> str:
        """An input as it is written down: a path from here, so that both can move, or a link with no secret."""
        is_local = Path(reference).is_absolute()
        return Path(os.path.relpath(reference, self.root)).as_posix() if is_local else without_credentials(reference)

    def _path(self, folder: str, id: str) -> Path:
        return self.root / folder / f"{file_name(id)}.json"


def file_name(id: str) -> str:
    """Safe on any system, and different for different ids even where case does not count."""
    plain = re.sub(r"[^a-z0-9.-]+", "-", id.lower()).strip(".-")[:60]
    return plain if plain == id else f"{plain or 'paper'}_{hashlib.sha256(id.encode(errors='replace')).hexdigest()[:8]}"


def _name_of(archive: bytes) -> str:
    return f"{hashlib.sha256(archive).hexdigest()[:32]}.zip"


def _load_entry(path: Path) -> PaperEntry:
    return load_record(path, PaperEntry, "a workspace's entry", "restore it, or delete it and run the batch again")


def _json(record: Record) -> bytes:
    return (record.model_dump_json(indent=2) + "\n").encode()


def _write_atomically(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{uuid.uuid4().hex}{_DRAFT}")
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written ({error.strerror}); check the disk and its permissions") from error
