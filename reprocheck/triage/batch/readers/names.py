"""Splits a cell of authors into names."""

import html
import re

# Affiliations, the mark of a contact author, and addresses, which must not be published with the names.
_ASIDE = re.compile(r"\([^()]*\)|<[^<>]*>|[^\s,;]+@[^\s,;]+|[*†‡]|\bet al\b\.?")
_SEPARATOR = r"[;\n|；，、]"
_INITIALS = re.compile(r"(?:[^\W\d_a-z]\.?[\s-]*){1,3}")
_SUFFIX = re.compile(r"Jr\.?|Sr\.?|II|III|IV")


def split_names(cell: str) -> list[str]:
    """Each name, given name first.

    Commas part the names only where nothing else does, and where they do not part a family name from the rest.
    """
    bare = _ASIDE.sub("", html.unescape(cell))
    is_parted = bool(re.search(_SEPARATOR, bare))
    pieces = re.split(rf"{_SEPARATOR}|\s(?:and|&)\s", bare)
    names = pieces if is_parted else [name for piece in pieces for name in _at_commas(piece)]
    return [*filter(None, map(given_name_first, names))]


def given_name_first(name: str) -> str:
    parts = [" ".join(part.split()) for part in name.split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    family, *given = [part for part in parts if part not in suffixes] or [""]
    return " ".join((*given, family, *suffixes))


def _at_commas(piece: str) -> list[str]:
    parts = [part.strip() for part in piece.split(",") if part.strip()]
    if len(parts) == 2 and not all(" " in part for part in parts):
        return [piece]
    names: list[str] = []
    for part in parts:
        if names and (_INITIALS.fullmatch(part) or _SUFFIX.fullmatch(part)):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names
