"""Finds a paper's names for datasets and methods in code and file names, where they are spelled otherwise."""

import re
from functools import cache

_ASIDE = re.compile(r"\[[^\]]*\]|\((?:[^()]*\d{4}[a-z]?|[Oo]urs?|[Pp]roposed)\)|[∗*†‡↑↓]|\(%\)")


def parts_of(label: str) -> list[str]:
    """A label's words and numbers in lower case, without citations and marks."""
    return re.findall(r"[^\W\d_]+|\d+|\+", _ASIDE.sub("", label).lower())


@cache
def spelled(label: str) -> re.Pattern[str]:
    letters = r"[\W_]?".join(map(re.escape, "".join(parts_of(label))))
    return re.compile(rf"(?<![a-z])(?i:{letters})(?![a-z]|(?<=\d)\d)" if letters else "(?!)")


def mentions(text: str, label: str) -> bool:
    """Whether a text has a label, in any spelling: `cifar_10` mentions CIFAR-10, and `cifar100` does not."""
    return spelled(label).search(text) is not None
