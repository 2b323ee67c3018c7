"""Files of records, one to a line, to which lines are only ever added."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic_core import from_json

from reprocheck.records.evidence import Record


def append_lines(path: Path, records: Iterable[Record]) -> None:
    """The caller holds the file's lock."""
    with path.open("a+b") as log:
        # A writer that died may have left half a line.
        log.seek(max(log.tell() - 1, 0))
        opening = b"" if log.read(1) in (b"", b"\n") else b"\n"
        log.write(opening + b"".join(record.model_dump_json().encode() + b"\n" for record in records))
        log.flush()
        os.fsync(log.fileno())


def lines_of(path: Path) -> Iterator[tuple[str, bytes]]:
    """Each after its place, as a message would name it."""
    for number, line in enumerate(path.read_bytes().splitlines() if path.exists() else (), start=1):
        if line.strip():
            yield f"{path}, line {number}", line


def is_cut_off(line: bytes) -> bool:
    try:
        from_json(line)
    except ValueError as error:
        return line.startswith(b"{") and str(error).startswith("EOF while parsing")
    return False
