"""Reads numbers as papers print them: 0.001, 1e-3, 5 · 10⁻⁴, 1,300, 32k, five."""

import re

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = str.maketrans(_RAISED + "⁻−–", "0123456789---", " ^{}")
_WORDS = {
    **dict(zip(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), range(2, 11), strict=True)),
    "one": 1,
    "twelve": 12,
    "twenty": 20,
    "thirty": 30,
    "fifty": 50,
    "twice": 2,
}
_PLAIN = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:\.\d+)?|\.\d+)"
_POWER = rf"10(?:⁻?[{_RAISED}]+|\^\{{?[-−]?\d+\}}?| ?−\d)"
_SUFFIX = rf"(?:e ?[-−–] ?\d+|e\+?\d+|e⁻[{_RAISED}]+|[kK]\b)"

NUMBER = rf"(?<![\w.@/#])(?<![A-Za-z]-)(?:(?:{_PLAIN} ?[×x·∗*] ?)?{_POWER}|{_PLAIN}{_SUFFIX}?)(?![\dA-Za-z]|\.\d)"
# With case ignored, a dotless ı would otherwise pass for an i.
COUNT = rf"(?:{NUMBER}|\b(?a:{'|'.join(_WORDS)})\b)"


def value_of(printed: str) -> float:
    """The value of a match of `NUMBER` or `COUNT`."""
    text = printed.lower().replace(",", "")
    if text in _WORDS:
        return _WORDS[text]
    if power := re.fullmatch(rf"(?:({_PLAIN}) ?[×x·∗*] ?)?({_POWER})", text):
        text = f"{power[1] or 1}e{power[2][2:]}"
    value = float(text.translate(_LOWERED).replace("k", "e3"))
    # Past this a float is infinite, which JSON cannot hold.
    return min(value, 1e300)


def values_in(text: str, pattern: str = NUMBER) -> list[float]:
    return [value_of(printed) for printed in re.findall(pattern, text, re.IGNORECASE)]
