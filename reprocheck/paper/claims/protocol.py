"""Finds how the authors say they split their data, and how often they repeated a run."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TypeAlias

from reprocheck.cues import Cues
from reprocheck.paper.claims.candidate import Candidate
from reprocheck.paper.claims.numbers import COUNT, NUMBER, value_of
from reprocheck.paper.claims.readings import is_plausible
from reprocheck.paper.claims.statements import Statement
from reprocheck.paper.claims.subjects import Subject
from reprocheck.paper.layout.document import Document

_CUES = Cues("paper/protocol")
_SHARE = r"\d{1,2}(?:\.\d+)?"
_RATIO = re.compile(rf"(?<![\d./:]){_SHARE}[k%]?(?:(?: ?[/:] ?|-(?=[\d-]+%)){_SHARE}[k%]?){{1,2}}(?![\d/])")
_PERCENTAGE = re.compile(rf"(?<![\d.])({_SHARE}) ?(?:%|percent)")
_PORTION = re.compile(r"(0\.\d+) (?:portion|fraction|proportion)")
_FOLDS = rf"(?i)({COUNT})[- ]?fold"
_SIZE = rf"(?i)({NUMBER})(?: [a-z]+){{0,2}} (?:for|as (?:an?|the)) (?:train|valid|test)"

# A claim's key and values.
_Stated: TypeAlias = tuple[str | None, tuple[float | str, ...]]


def find_splits(statements: Iterable[Statement], document: Document) -> Iterator[Candidate]:
    for statement in statements:
        text = statement.text
        if _CUES.has("in_general", text) and not _CUES.has("we", text):
            continue
        stated = [*_folds(text), *_test_share(text)]
        if _CUES.has("describes_split", text) or (stated and _RATIO.search(text)):
            stated += (one for one in _shares(text) or _even_shares(text) or _sizes(text) if one not in stated)
            if _CUES.has("makes_validation_set", text) and not _CUES.has("not", text):
                stated.append(("validation_set", ("held out",)))
            if not stated and not _CUES.has("hardware", text):
                stated.append((None, ()))
        yield from (Candidate(statement.sentence, key, values, _scope(statement, document)) for key, values in stated)


def _scope(statement: Statement, document: Document) -> tuple[str, ...]:
    return Subject(document.datasets_in(statement.text)).within(statement.subject).labels


def _folds(text: str) -> Iterator[_Stated]:
    for found in re.finditer(_FOLDS, text):
        if _CUES.has("cross_validation", text[found.end() :][:30]) and is_plausible("folds", value_of(found[1])):
            yield "folds", (value_of(found[1]),)


def _shares(text: str) -> list[_Stated]:
    for ratio in _RATIO.findall(text):
        parts = [float(part) for part in re.findall(_SHARE, ratio)]
        is_whole = round(sum(parts), 2) in (1, 10, 100)
        if all(parts) and (is_whole or "k" in ratio or ":" in ratio):
            return [("split_ratio", (_percentages(parts),))]
    shares = [float(share) for share in _PERCENTAGE.findall(text)] or [100 * float(s) for s in _PORTION.findall(text)]
    if len(shares) in (2, 3) and round(sum(shares)) == 100:
        return [("split_ratio", (_percentages(_train_first(shares, text)),))]
    if len(shares) == 1 and 5 <= shares[0] <= 95 and _CUES.has("gives_share", text):
        return [("split_ratio", (_percentages(sorted([shares[0], 100 - shares[0]], reverse=True)),))]
    return []


def _test_share(text: str) -> Iterator[_Stated]:
    """For "the size of the test set is 0.2"."""
    if found := re.search(rf"(?i){_CUES.pattern('test_share').pattern} ?(0\.\d+|{_SHARE}(?= ?%))", text):
        share = float(found[1]) * (100 if float(found[1]) < 1 else 1)
        yield "split_ratio", (_percentages([100 - share, share]),)


def _even_shares(text: str) -> list[_Stated]:
    """For "split evenly into training and test sets". Halves for validation and testing alone do not count."""
    parts = list(_CUES.labels("parts", text))
    is_even = _CUES.has("evenly", text) and "train" in parts and len(parts) > 1 and not re.search(r"\d", text)
    return [("split_ratio", (_percentages([1] * len(parts)),))] if is_even else []


def _train_first(shares: list[float], text: str) -> list[float]:
    """The shares in the order of training, validation and test. The text may name each before or after its share."""
    first = next(_PERCENTAGE.finditer(text), None)
    for words in (text[first.start() :] if first else "", text):
        places = [
            found.start() for part in _CUES.rows("parts") if (found := _CUES.pattern("parts", part).search(words))
        ]
        if len(places) == len(shares):
            return [shares[sorted(places).index(place)] for place in places]
    return shares


def _percentages(parts: Sequence[float]) -> str:
    return "/".join(f"{round(100 * part / sum(parts), 1):g}" for part in parts)


def _sizes(text: str) -> list[_Stated]:
    sizes = tuple(map(value_of, re.findall(_SIZE, text)))
    return [("split_sizes", sizes)] if len(sizes) > 1 else []


@cache
def _repetitions() -> list[tuple[str, re.Pattern[str]]]:
    wordings = (
        ("seeds", rf"({COUNT}) {_CUES.pattern('run_noun').pattern}"),
        ("seeds", rf"{_CUES.pattern('repeats').pattern}[^,;]{{0,45}}? ({COUNT})(?: times\b|(?<=twice))"),
        ("seeds", rf"({COUNT}) {_CUES.pattern('copies').pattern}"),
        ("bootstraps", rf"({NUMBER})(?:-fold)? bootstrap"),
    )
    return [(key, re.compile(wording, re.IGNORECASE)) for key, wording in wordings]


def find_runs(statements: Iterable[Statement], document: Document) -> Iterator[Candidate]:
    for statement in statements:
        text = statement.text
        for key, pattern in _repetitions():
            for found in pattern.finditer(text):
                nearby = text[max(found.start() - 15, 0) : found.end() + 10]
                is_other = _CUES.has("not_runs", nearby) or _CUES.has("searches", text)
                if is_plausible(key, value := value_of(found[1])) and value > 1 and not is_other:
                    yield Candidate(statement.sentence, key, (value,), _scope(statement, document))
