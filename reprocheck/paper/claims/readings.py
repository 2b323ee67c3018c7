"""Reads the values that a piece of text gives to settings."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

from reprocheck import rulebook
from reprocheck.cues import Cues
from reprocheck.paper.claims.numbers import COUNT, NUMBER, value_of, values_in

CUES = Cues("hyperparameters")

_JOINT = r"(?: ?, ?(?:and |or )?| and | or )"
SERIES = rf"{NUMBER}%?(?:{_JOINT}{NUMBER}%?)*"
_AFTER_NAME = rf"(?P<link>(?:[^\d;]|(?<=[A-Za-zα-ω])-?\d+){{0,70}}?)(?P<series>{SERIES})"
_BEFORE_NAME = (
    rf"(?P<series>{SERIES}|{COUNT})(?:[ -]|(?P<bracket> \((?:number of )?)|(?P<role> as (?:the|a|our) (?:initial )?))$"
)
_ANOTHER = (
    rf" (?:(?:for|on|in) [^;]{{1,60}}?|\([^()]{{1,40}}\))(?:,? and|,) (?P<series>{NUMBER})(?= (?:for |on |in |\())"
)
_NEXT_NAME = r"(?: \(?[^\W\d]\w?\)?)?(?:,? and|,) (?:the )?(?:initial )?"
_BETAS = rf"(?:betas?|β|\(β[1₁], ?β[2₂]\))(?: of| ?=)? ?[(\[]({NUMBER}), ?({NUMBER})[)\]]"

# Where a text names settings, each with its key.
_Names: TypeAlias = list[tuple[str, re.Match[str]]]


class StatedValue(NamedTuple):
    """`start` and `end` are those of the values in the text."""

    key: str
    values: list[float]
    start: int
    end: int


def readings(text: str) -> Iterator[StatedValue]:
    """Each series of plausible values that the text gives to a setting."""
    # Most cells have no letter, and most sentences no number.
    if not any(map(str.isalpha, text)):
        return
    found = _values_beside_names(text) if compiled(COUNT).search(text) else []
    for reading in (*found, *_betas(text), *_decay(text), *_patience(text)):
        values = [value for value in reading.values if is_plausible(reading.key, value)]
        if values and (not CUES.is_all_of("of_optimiser", reading.key) or CUES.has("optimisers", text)):
            yield reading._replace(values=values)


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """A pattern that ignores case. It is compiled on first use, since most scans read no paper."""
    return re.compile(pattern, re.IGNORECASE)


@cache
def _ranges() -> dict[str, list[float]]:
    return dict(rulebook.load("hyperparameters.yaml")["ranges"])


def is_known(key: str) -> bool:
    """Whether the vocabulary has a setting, and it is not merely one that a paper names."""
    return key in _ranges() or key == "optimizer"


def is_plausible(key: str, value: float) -> bool:
    least, greatest = _ranges().get(key, (0, 1))
    return least <= value <= greatest and (least < 1 or value == int(value))


def _values_beside_names(text: str) -> list[StatedValue]:
    names, units = _names("in_papers", text), _names("units", text)
    return _shared_out(list(_values_after_names(text, names)), list(_values_before_names(text, units, names)))


def _shared_out(named: list[StatedValue], labelled: list[StatedValue]) -> list[StatedValue]:
    """In "a learning rate of 0.01 and 5e-4 weight decay", the last value belongs to the name after it."""
    by_end = {reading.end: reading for reading in labelled}
    kept = []
    for reading in named:
        if not (other := by_end.get(reading.end)):
            kept.append(reading)
        elif len(reading.values) > 1 and other.key != reading.key:
            kept.append(reading._replace(values=reading.values[:-1]))
            by_end[reading.end] = other._replace(values=other.values[-1:])
    return [*kept, *by_end.values()]


def _names(table: str, text: str) -> _Names:
    return [(key, name) for key in CUES.labels(table, text) for name in CUES.pattern(table, key).finditer(text)]


def _values_after_names(text: str, names: _Names) -> Iterator[StatedValue]:
    for key, name in names:
        found = compiled(_AFTER_NAME).match(text, name.end())
        if not found or not _leads_to_value(found["link"]):
            continue
        listed, values = [*_listed_before(text, name.start(), names), key], series(found["series"])
        if len(listed) == len(values) > 1:
            yield from (
                StatedValue(of, [value], *found.span("series")) for of, value in zip(listed, values, strict=True)
            )
            continue
        if len(listed) > 1 and len(values) > 1:
            continue
        while found and (CUES.is_all_of("has_unit", key) or not _is_in_other_unit(found)):
            yield StatedValue(key, series(found["series"]), *found.span("series"))
            found = compiled(_ANOTHER).match(text, found.end())


def _is_in_other_unit(found: re.Match[str]) -> bool:
    """In "a batch size of 32 and 20 epochs" only the last value is, and it is shared out later."""
    after = found.string[found.end() :]
    is_shared = len(series(found["series"])) > 1 and CUES.pattern("units", "epochs").match(after, 1)
    return CUES.has("other_unit", after) and not is_shared


def _leads_to_value(link: str) -> bool:
    # The "and" of "for A and B is" joins no clauses.
    words = re.sub(r"(?<=^ for ).*(?= (?:is|are|was|were) )", "", link)
    if CUES.has("not_its_value", words) or CUES.has("in_papers", words) or link.count(")") > link.count("("):
        return False
    return CUES.has("leads_to_value", link.strip() or "=")


def _listed_before(text: str, position: int, names: _Names) -> list[str]:
    """The first two settings in "the learning rate, the momentum and the weight decay"."""
    for key, name in names:
        if name.end() < position and compiled(_NEXT_NAME).fullmatch(text, name.end(), position):
            return [*_listed_before(text, name.start(), names), key]
    return []


def _values_before_names(text: str, units: _Names, names: _Names) -> Iterator[StatedValue]:
    """As in "for 90 epochs" before a unit, and "0.1 as the learning rate" or "32 (batch size)" before a name."""
    for key, _, found in _numbers_before(text, units):
        if not (found["bracket"] or found["role"]) and _is_amount(key, text[: found.start()]):
            yield StatedValue(key, series(found["series"]), *found.span("series"))
    for key, name, found in _numbers_before(text, names):
        if found["role"] or (found["bracket"] and re.match(r"[\w ]{0,8}\)", text[name.end() :])):
            yield StatedValue(key, series(found["series"]), *found.span("series"))


def _numbers_before(text: str, names: _Names) -> Iterator[tuple[str, re.Match[str], re.Match[str]]]:
    """Each key and name with the numbers just before it. Only a count may be spelled out."""
    for key, name in names:
        found = compiled(_BEFORE_NAME).search(text, max(name.start() - 100, 0), name.start())
        if found and (_ranges()[key][0] >= 1 or re.search(r"\d", found["series"])):
            yield key, name, found


def _is_amount(key: str, before: str) -> bool:
    if key in ("epochs", "steps"):
        is_listed = CUES.has("in_papers", before[-25:])
        return (is_listed or CUES.has("counts_training", before)) and not CUES.has("counts_something_else", before)
    if CUES.is_all_of("of_architecture", key):
        return CUES.has("builds", before) and not CUES.has("counts_something_else", before)
    return not CUES.has("in_papers", before[-25:]) or bool(re.search(r"(?:\d|of|is|to|=) ?\S* ?$", before))


def _betas(text: str) -> Iterator[StatedValue]:
    for found in compiled(_BETAS).finditer(text):
        yield from (StatedValue(f"beta{n}", [value_of(found[n])], *found.span(n)) for n in (1, 2))


def _patience(text: str) -> Iterator[StatedValue]:
    """As in "we stop if the loss does not improve for 10 epochs"."""
    if not CUES.has("stops", text) or CUES.pattern("in_papers", "learning_rate").search(text):
        return
    waits, period = (CUES.pattern(cue).pattern for cue in ("waits", "waited"))
    if found := compiled(rf"{waits} (?:\w+ ?= ?)?({COUNT}) {period}").search(text):
        yield StatedValue("patience", [value_of(found[1])], *found.span(1))


def _decay(text: str) -> Iterator[StatedValue]:
    """As in "the learning rate is divided by 10 at epochs 30 and 60", which gives a factor of 0.1."""
    if not (rate := CUES.pattern("in_papers", "learning_rate").search(text)):
        return
    lowers, halves, each, at, period = (
        CUES.pattern(cue).pattern for cue in ("lowers", "halves", "each_period", "at_points", "period")
    )
    if not (found := compiled(rf"{lowers} ({NUMBER})(?![%/])|{halves}").search(text, max(rate.start() - 25, 0))):
        return
    if "weight" in text[: found.start()][-8:].lower():
        return
    factor = value_of(found[1]) if found[1] else 2
    yield StatedValue("decay_factor", [1 / factor if factor > 1 else factor], *found.span())
    if every := compiled(rf" {each} ({COUNT}) {period}").match(text, found.end()):
        yield StatedValue("decay_every", [value_of(every[1])], *every.span(1))
    cardinal = re.sub(r"(?<=\d)(?:-?th|st|nd|rd)\b", "", text[found.end() :])
    if (points := compiled(rf" {at} ({SERIES})( {period})?").match(cardinal)) and re.search(period, points[0]):
        yield StatedValue("milestones", series(points[1]), *found.span())


def series(printed: str) -> list[float]:
    """The values in a list of numbers, with percentages as shares."""
    return [value / 100 if "%" in printed else value for value in values_in(printed, COUNT)]
