"""Runs one of the second reader's operations, and prints its reply."""

from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import mkdtemp
from typing import BinaryIO

from reprocheck.cli import console
from reprocheck.pipeline.stored import parse_record
from reprocheck.reading.operations import SecondReader
from reprocheck.reading.paging import Page, as_json, paged
from reprocheck.reading.records import Submission
from reprocheck.records import InputError
from reprocheck.records.evidence import Record
from reprocheck.triage.workspace import Workspace

_LARGEST_SUBMISSION = 1_000_000


def show(folder: Path, operation: Callable[[SecondReader], Record]) -> None:
    with SecondReader(Workspace(folder)) as reading:
        console.show(as_json(operation(reading)))


def saved(images: Mapping[int, bytes]) -> Page[str]:
    folder = Path(mkdtemp(prefix="reprocheck-pages-"))
    paths = {folder / f"page-{page}.png": png for page, png in images.items()}
    for path, png in paths.items():
        path.write_bytes(png)
    return paged(list(map(str, paths)))


def submission_in(file: BinaryIO) -> Submission:
    written = file.read(_LARGEST_SUBMISSION + 1)
    if len(written) > _LARGEST_SUBMISSION:
        raise InputError("the submission is over 1 MB; send it in parts")
    remedy = "nothing was stored, and `reprocheck reader skill` shows the form"
    return parse_record(written, Submission, "a submission", remedy, place="what was sent")
