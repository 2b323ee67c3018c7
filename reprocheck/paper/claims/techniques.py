"""Finds the standard techniques and published networks that the authors say they used."""

from collections.abc import Iterable, Iterator

from reprocheck.paper.claims.candidate import Candidate
from reprocheck.paper.claims.statements import Statement
from reprocheck.paper.claims.subjects import Subject
from reprocheck.paper.claims.vocabulary import TECHNIQUES, family_of
from reprocheck.paper.layout.document import Document, SectionRole


def find_techniques(statements: Iterable[Statement], document: Document) -> Iterator[Candidate]:
    """The first sentence that claims each for an experiment."""
    first: dict[tuple[object, ...], Candidate] = {}
    for statement in statements:
        text = statement.text
        is_opening = statement.sentence.section.role is SectionRole.INTRODUCTION and not TECHNIQUES.has("we", text)
        if statement.is_baseline or is_opening or TECHNIQUES.has("background", statement.sentence.section.title):
            continue
        scope = Subject(document.datasets_in(text)).within(statement.subject).labels
        for key, values in _claimed(statement):
            # "Pre-trained on ImageNet" does not say which experiment a backbone is for.
            labels = statement.subject.labels if key == "backbone" else scope
            first.setdefault((key, values, labels), Candidate(statement.sentence, key, values, labels))
    yield from first.values()


def _claimed(statement: Statement) -> Iterator[tuple[str, tuple[str, ...]]]:
    text = statement.text
    if TECHNIQUES.has("keeps_defaults", text):
        yield from (("defaults", (estimator,)) for estimator in list(TECHNIQUES.labels("estimators", text))[:1])
    if not TECHNIQUES.has("applied", text) or TECHNIQUES.has("not_applied", text):
        return
    is_on_augmentation = TECHNIQUES.has("augments", f"{statement.sentence.previous} {text}")
    for technique in TECHNIQUES.labels("in_papers", text) if TECHNIQUES.has("in_papers", text) else ():
        if is_on_augmentation or family_of(technique) != "augmentation":
            yield technique, ()
    if TECHNIQUES.has("builds_on", text):
        yield from (("backbone", (name,)) for name in dict.fromkeys(TECHNIQUES.pattern("backbone").findall(text)))
