"""Reads JSON: an object for each paper, in an array or a line each, or a submission system's export."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reprocheck.records import InputError
from reprocheck.triage.batch.readers import hotcrp, openreview
from reprocheck.triage.batch.readers.columns import Listing, columns_of, repeated
from reprocheck.triage.batch.readers.downloads import Downloads


def read(text: str, path: Path) -> Iterator[Listing]:
    beside = Downloads(path.absolute().parent)
    for place, item in _items(text, path):
        if not isinstance(item, dict):
            yield Listing(place, fault="it is not a JSON object")
        elif isinstance(item.get("content"), dict) and "id" in item:
            yield from openreview.read(item, beside)
        elif "pid" in item and not item.keys().isdisjoint(("object", "status", "submission", "error")):
            yield hotcrp.read(item, beside)
        else:
            yield _listing(place, item)


def _parse(text: str) -> Any:
    # As a number, the arXiv id 2101.10000 would lose its zeros.
    return json.loads(text, parse_float=str)


def _items(text: str, path: Path) -> Iterator[tuple[str, Any]]:
    lines = [(number, line) for number, line in enumerate(io.StringIO(text), start=1) if line.strip()]
    try:
        whole = _parse(text)
    except (ValueError, RecursionError) as error:
        opening = lines[0][1].strip() if lines else "{}"
        # JSON Lines are often saved as .json too, but then each line is an object.
        is_line = opening.startswith("{") and opening.endswith("}") and len(lines) != 1
        if opening == "{" or opening.startswith("[") or (path.suffix.lower() == ".json" and not is_line):
            raise InputError(f"{path} is not valid JSON ({error}); correct it, or export it again") from error
        for number, line in lines:
            try:
                yield from _unwrapped(_parse(line), f"line {number}")
            except (ValueError, RecursionError):
                yield f"line {number}", None
    else:
        yield from _unwrapped(whole, f"line {lines[0][0]}")


def _unwrapped(value: Any, place: str) -> list[tuple[str, Any]]:
    """The items of a JSON value, each after its place. OpenReview wraps them in `notes`, and HotCRP in `papers`."""
    if isinstance(value, dict):
        lists = (items for key in ("notes", "papers") if isinstance(items := value.get(key), list))
        is_row = not {"paper", "repo", "doi", "arxiv"}.isdisjoint(columns_of(list(value)))
        value = value if is_row else next(lists, value)
    if isinstance(value, list):
        return [(f"item {number}", item) for number, item in enumerate(value, start=1)]
    return [(place, value)]


def _listing(place: str, item: dict[str, Any]) -> Listing:
    given = {key: value for key, value in item.items() if value is not None}
    columns = columns_of(list(given))
    if twice := repeated(columns):
        return Listing(place, fault=f"two keys stand for `{twice}`")
    return Listing(place, {name: _cell(value) for name, value in zip(columns, given.values(), strict=True) if name})


def _cell(value: object) -> str:
    if isinstance(value, list):
        return "".join(f"{_cell(item)}\n" for item in value)
    return str(value.get("name", "")) if isinstance(value, dict) else str(value)
