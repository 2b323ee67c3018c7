"""Opens records that were written as JSON."""

import json
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from reprocheck.errors import first_fault
from reprocheck.records import SCHEMA_VERSION, Audit, InputError
from reprocheck.records.evidence import Record

R = TypeVar("R", bound=Record)


def load_audit(path: Path) -> Audit:
    return load_record(path, Audit, "an audit", "give a file that `reprocheck audit --format json` wrote")


def load_record(path: Path, kind: type[R], name: str, remedy: str) -> R:
    try:
        written = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; {remedy}") from error
    return parse_record(written, kind, name, remedy, place=str(path))


def parse_record(written: bytes, kind: type[R], name: str, remedy: str, *, place: str) -> R:
    with suppress(ValidationError):
        record = kind.model_validate_json(written)
        if getattr(record, "schema_version", SCHEMA_VERSION) <= SCHEMA_VERSION:
            return record
    try:
        # This slower parser also understands the UTF-16 that PowerShell's `>` writes.
        content = json.loads(written)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place} is not JSON; {remedy}") from error
    version = content.get("schema_version") if isinstance(content, dict) else None
    if isinstance(version, int) and version > SCHEMA_VERSION:
        raise InputError(f"{place} is in format {version}, which a later ReproCheck wrote; upgrade to open it")
    try:
        return kind.model_validate(content)
    except ValidationError as error:
        raise InputError(f"{place} is not {name} ({first_fault(error)}); {remedy}") from error
