"""Picks out, from all that an audit did not check, what a reader must know before trusting the rest."""

import re
from enum import StrEnum

from reprocheck import rulebook
from reprocheck.pipeline.relatedness import OWN_REPOSITORY
from reprocheck.records import Audit, NotChecked
from reprocheck.repo.languages import LARGE_SHARE, language_of

_OTHER_LANGUAGE = re.compile(r"code in (?P<language>.+) \(\d+ files?, (?:under )?(?P<percent>\d+)% of the code\)")
# These name a file that was parsed, and something else about it that was left undone.
_ABOUT_A_FILE = ("the ", "patterns in ", "part of the call ")


class Caution(StrEnum):
    OTHER_STUDY = "the code may be another study's"
    UNPARSED = "some code could not be parsed"


def cautions(audit: Audit) -> dict[Caution, list[NotChecked]]:
    """Each with the gaps that give rise to it."""
    found = {
        Caution.OTHER_STUDY: [gap for gap in audit.not_checked if gap.what == OWN_REPOSITORY],
        Caution.UNPARSED: list(filter(_is_unparsed_code, audit.not_checked)),
    }
    return {caution: gaps for caution, gaps in found.items() if gaps}


def _is_unparsed_code(gap: NotChecked) -> bool:
    """A few kernels or web pages beside the Python do not count, as they do not for coverage."""
    if other := _OTHER_LANGUAGE.fullmatch(gap.what):
        is_large = int(other["percent"]) >= 100 * LARGE_SHARE
        return is_large or other["language"] in rulebook.load("languages.yaml")["experiments"]
    language = None if gap.what.startswith(_ABOUT_A_FILE) else language_of(gap.what)
    return language is not None and language.kind == "parsed"
