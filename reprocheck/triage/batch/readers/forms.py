"""Finds the code among the fields that a venue added to its submission form."""

import re
from collections.abc import Mapping

_ABOUT_CODE = re.compile(r"(?<![a-z])(code|repo|repository|github|art[ie]facts?|software)(?![a-z])", re.IGNORECASE)
_ABOUT_RULES = re.compile(r"conduct|ethic|polic|licen|guideline", re.IGNORECASE)
_LINK = re.compile(
    r"(?:https?://|\b(?:github\.com|gitlab\.com|anonymous\.4open\.science)/|\b10\.5281/)[^\s<>()\[\]\"']+"
)


def is_about_code(field: str) -> bool:
    return bool(_ABOUT_CODE.search(field)) and not _ABOUT_RULES.search(field)


def is_supplement(field: str) -> bool:
    return bool(re.search(r"suppl|appendi", field, re.IGNORECASE))


def code_link(fields: Mapping[str, object]) -> str:
    """The first link in an answer about code, which may be a sentence or Markdown. Empty if there is none."""
    answers = (answer for field, answer in fields.items() if isinstance(answer, str) and is_about_code(field))
    return next((found[0].rstrip(".,;") for answer in answers if (found := _LINK.search(answer))), "")


def texts(value: object) -> list[str]:
    """An answer, or a list of them."""
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str) and item.strip()]
