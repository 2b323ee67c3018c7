"""Reads the settings that no vocabulary has, by the name or symbol that the paper gives them.

we set the masking ratio to 50%          the margin m is fixed at 5          with λ = 0.1
"""

import re
from collections.abc import Iterator
from unicodedata import name as unicode_name
from unicodedata import normalize

from reprocheck.cues import Cues
from reprocheck.paper.claims.numbers import NUMBER
from reprocheck.paper.claims.readings import CUES, StatedValue, compiled, series

_CUES = Cues("paper/settings")

_GREEK = "α-ωϵϕµ"
_SYMBOL = rf"(?-i:[{_GREEK}][A-Za-z\d₀-₉]{{0,4}}|[A-Za-z][\d₀-₉]?)"
_NAME = rf"(?P<name>(?:[A-Za-z][\w-]+ ){{0,6}}?(?:[A-Za-z][\w-]+|{_SYMBOL})(?: \({_SYMBOL}\))?)"
_VALUE = rf"(?P<value>{NUMBER}%?)(?! ?(?:[,/×x+−∗*·^-]|and|or|to) ?[\d{_GREEK}(])"
_WORDINGS = (
    rf"\b(?:set|fix)(?:ed)? {_NAME} (?:to be|to|as|at) {_VALUE}",
    rf"(?:^|(?<=, )|(?<=\band )|(?<=\bthe )){_NAME}(?: \([^=]{{1,25}}\))?"
    rf" (?:is|are|was|were) (?:\w+ly )?(?:set|fixed) (?:to be|to|as|at) {_VALUE}",
    rf"(?:(?<=\bwith )|(?<=\band )|(?<=, )|(?<=\buse ))an? {_NAME} of {_VALUE}",
    rf"(?:(?<=\bset )|(?<=, )|(?<=\band )|(?<=\bwith )|(?<=\buse )|(?<=\bto )){_NAME} ?= ?{_VALUE}",
)
_MOST_WORDS = 5


def named_values(clause: str) -> Iterator[StatedValue]:
    if not _CUES.has("sets", clause) or _CUES.has("supposes", clause):
        return
    seen = set()
    for found in (found for wording in _WORDINGS for found in compiled(wording).finditer(clause)):
        key = key_of(found["name"])
        if key and found.start("value") not in seen and not CUES.has("in_papers", found["name"]):
            seen.add(found.start("value"))
            yield StatedValue(key, series(found["value"]), *found.span("value"))


def key_of(name: str) -> str | None:
    """`the weight λ1` is `weight_lambda1`. None for words that name no setting."""
    spelled = re.sub(f"[{_GREEK}]", lambda letter: _spelled(letter[0]), name)
    words = re.findall(r"[a-z\d]+", _CUES.pattern("before_name").sub("", normalize("NFKC", spelled)).lower())
    words = [word for word in words if not _CUES.is_all_of("filler", word)]
    is_name = 0 < len(words) <= _MOST_WORDS and not _CUES.has("not_a_name", " ".join(words))
    return "_".join(words) if is_name and words[0][0].isalpha() else None


def _spelled(letter: str) -> str:
    return unicode_name(normalize("NFKC", letter)).split()[-1].lower().replace("lamda", "lambda")
