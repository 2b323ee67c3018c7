"""Cuts a reply to a size that an agent can take in."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from pydantic import Field
from pydantic_core import to_json

from reprocheck.publish.wording import clipped, printable_json
from reprocheck.records import InputError
from reprocheck.records.evidence import Record

# In bytes of indented JSON.
LARGEST_PAGE = 22_000
_INDENT = 4

T = TypeVar("T")


class Page(Record, Generic[T]):
    total: int
    next_offset: int | None = Field(description="Give it as `offset` for the rest. Null on the last page.")
    items: tuple[T, ...]
    more: str | None = Field(default=None, description="Says, at the reply's end, how to get the rest.")


def paged(items: Sequence[T], offset: int = 0, size: int = LARGEST_PAGE) -> Page[T]:
    """A page has at least one item, so each item must be bounded by whoever makes it."""
    if not 0 <= offset <= len(items):
        raise InputError(f"there is no offset {offset}; give one from 0 to {len(items)}")
    end = offset
    while end < len(items):
        written = to_json(items[end], indent=1)
        size -= len(written) + _INDENT * (written.count(b"\n") + 2)
        if size < 0 and end > offset:
            break
        end += 1
    return page_of(items[offset:end], offset, len(items))


def page_of(items: Sequence[T], offset: int, total: int) -> Page[T]:
    end = offset + len(items)
    if end == total:
        return Page(total=total, next_offset=None, items=tuple(items))
    more = f"More follows: {total - end} of {total} are still to come. Repeat the call with offset {end}."
    return Page(total=total, next_offset=end, items=tuple(items), more=more)


def first_of(texts: Sequence[str], most: int, length: int, hint: str = "") -> tuple[str, ...]:
    """With a last line that counts those left out."""
    more = (f"and {len(texts) - most} more{hint}",) if len(texts) > most else ()
    return (*(clipped(text, length) for text in texts[:most]), *more)


def as_json(reply: Record) -> str:
    return printable_json(reply.model_dump_json(indent=1))
