"""Tells by its name whether a file is a program, before any of a repository is read."""

import posixpath
from functools import cache

from reprocheck import rulebook


@cache
def _suffixes() -> frozenset[str]:
    kinds = (languages for kind, languages in rulebook.load("languages.yaml").items() if kind != "inert")
    return frozenset(suffix for languages in kinds for suffixes in languages.values() for suffix in suffixes)


def is_program(path: str) -> bool:
    return posixpath.splitext(path)[1].lower() in _suffixes()
