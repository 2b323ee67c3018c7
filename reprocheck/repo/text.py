"""Decodes files as people really save them."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

_MARKS = ((codecs.BOM_UTF8, "utf-8-sig"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))
_DECLARED = re.compile(rb"#.*?coding[:=][ \t]*([-\w.]+)")
_LFS_POINTER = b"version https://git-lfs"


class UnreadableError(Exception):
    """A file cannot be read. The message completes "not checked: ..."."""


def decode(content: bytes) -> str:
    """The text, with `\\n` ending every line."""
    if content.startswith(_LFS_POINTER):
        raise UnreadableError("it is a Git LFS pointer, not the file")
    marked = [encoding for mark, encoding in _MARKS if content.startswith(mark)]
    declared = [name.decode() for name in _DECLARED.findall(content[:200])]
    for encoding in chain(marked, ["utf-8"], declared, _legacy_encodings(content)):
        with suppress(UnicodeError, LookupError):
            text = content.decode(encoding)
            break
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _legacy_encodings(content: bytes) -> Iterator[str]:
    """Chinese sets the bytes past ASCII side by side. An accent stands alone, and GBK would swallow the next letter."""
    runs = [len(run) for run in re.findall(rb"[\x80-\xff]+", content)]
    if 2 * runs.count(1) < sum(runs):
        yield "gb18030"
    yield from ("cp1252", "latin-1")
