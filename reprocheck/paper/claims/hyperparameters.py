"""Finds the values that the authors say they trained with, and the experiment that each is for."""

import re
from collections.abc import Iterable, Iterator

from reprocheck.paper.claims import subjects
from reprocheck.paper.claims.candidate import Candidate
from reprocheck.paper.claims.named_values import named_values
from reprocheck.paper.claims.readings import CUES, StatedValue, is_known, readings
from reprocheck.paper.claims.statements import Statement
from reprocheck.paper.claims.subjects import Subject, subject_in
from reprocheck.paper.layout.document import Document
from reprocheck.records import Qualifier

_FOLLOWING = re.compile(
    r"%?(?: epochs| steps| iterations)?(?: (?:is|was|are|were) used)?"
    r"(?:,? (?:(?:for|on|in|during) |(?=except))(.{1,90}?)"
    r"(?=,? (?:and )?[\d(]|,? and (?:the|an?|we|use|set)\b|, [a-z]| with | using |\.?$)"
    r"| \(([^()\d=]{2,40})\))"
)
_PRECEDING = re.compile(r" (?:for|of) ((?:(?! of | for )[^;]){1,70}?) (?:is|are|was|were|to|as)(?: set)?(?: to| as)? $")
_LISTED = re.compile(r",? and |, ")


def find_hyperparameters(statements: Iterable[Statement], document: Document) -> Iterator[Candidate]:
    for statement in statements:
        stated = list(_stated(statement, document))
        if not stated or CUES.has("not_done", statement.text):
            continue
        is_others = statement.is_baseline or CUES.has("others", statement.text)
        for key, values, subject, qualifier in stated:
            whole = subject.within(statement.subject)
            meant = Qualifier.BASELINE if is_others else qualifier
            yield Candidate(statement.sentence, key, values, whole.labels, meant, whole.excepted)


def optimisers_in(text: str) -> tuple[str, ...]:
    names = tuple(CUES.labels("optimisers", CUES.pattern("rejected").sub("", text)))
    # Any of the others is a kind of stochastic gradient descent.
    return tuple(name for name in names if name != "SGD") or names


def _stated(
    statement: Statement, document: Document
) -> Iterator[tuple[str, tuple[float | str, ...], Subject, Qualifier | None]]:
    text = statement.text
    if CUES.has("optimises", text) and (names := optimisers_in(text)):
        yield "optimizer", names, Subject(stage=_stage(text, len(text))), None
    for key in CUES.labels("switched_off", text):
        yield key, (0.0,), subject_in(text.partition(" for ")[2], document), None
    for clause in text.split(";"):
        found = list(readings(clause))
        taken = {reading.start for reading in found}
        found += (reading for reading in named_values(clause) if reading.start not in taken)
        is_shared = len({reading.key for reading in found}) == len(found)
        for reading in found:
            qualifier = _qualifier(reading.key, clause)
            for values, subject in _by_experiment(reading, clause, document, is_shared=is_shared):
                is_set = len(values) > 1 and reading.key != "milestones"
                yield reading.key, values, subject, qualifier or (Qualifier.SEARCHED if is_set else None)


def _by_experiment(
    reading: StatedValue, clause: str, document: Document, *, is_shared: bool
) -> Iterator[tuple[tuple[float, ...], Subject]]:
    """A clause that gives each setting one value `is_shared`: its values are for any dataset that it names."""
    following = _FOLLOWING.match(clause, reading.end)
    # The "of" in "the number of heads is 8" is part of the setting's name.
    before = CUES.pattern("in_papers").sub("it", clause[: reading.start])
    preceding = _PRECEDING.search(before) if is_known(reading.key) or " for " in before else None
    phrase = (following and (following[1] or following[2])) or (preceding and preceding[1]) or ""
    named = document.datasets_in(CUES.pattern("varies").sub("", clause))
    stage = Subject(stage=_stage(clause, reading.start))
    if len(reading.values) > 1 and "respectively" in clause:
        for labels in (_LISTED.split(phrase), named):
            if len(labels) == len(reading.values):
                each = (subject_in(label, document).within(stage) for label in labels)
                yield from zip(((value,) for value in reading.values), each, strict=True)
                return
    subject = subject_in(phrase, document)
    if is_shared and not (subject.datasets or subjects.CUES.has("the_rest", phrase)):
        others = _excepted_datasets(clause, document)
        subject = subject._replace(datasets=tuple(name for name in named if name not in others), excepted=others)
    yield tuple(reading.values), subject.within(stage)


def _excepted_datasets(clause: str, document: Document) -> tuple[str, ...]:
    if not subject_in(clause, document).excepted:
        return ()
    return document.datasets_in(subjects.CUES.pattern("excepts").split(clause, maxsplit=1)[1])


def _stage(clause: str, position: int) -> str | None:
    """The stage that the clause names or, of several, the last before a value."""
    cues = subjects.CUES
    named = [
        (found.start(), stage)
        for stage in cues.labels("stages", clause)
        for found in cues.pattern("stages", stage).finditer(clause)
    ]
    if len({stage for _, stage in named}) > 1 and "both" in clause:
        return None
    plain = [(found.start(), "") for found in cues.pattern("plain_training").finditer(clause)]
    if before := [entry for entry in (*named, *plain) if entry[0] < position]:
        return max(before)[1] or None
    return named[0][1] if len(named) == 1 else None


def _qualifier(key: str, clause: str) -> Qualifier | None:
    if CUES.has("searched", clause):
        return Qualifier.SEARCHED
    return Qualifier.AT_MOST if key in ("epochs", "steps") and CUES.has("at_most", clause) else None
