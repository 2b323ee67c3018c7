"""Reads which experiment some words name: its datasets, its variant and its stage."""

import re
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from reprocheck.cues import Cues

if TYPE_CHECKING:
    from reprocheck.paper.layout.document import Document

CUES = Cues("experiments")

_WORD = re.compile(r"[^\W_][\w+.-]*[\w+]|[^\W_]")
_NAME = re.compile(r"[A-Z\d]")
_MOST_WORDS = 4
_FEWEST_USES = 4


class Subject(NamedTuple):
    """An experiment, as far as some words name it."""

    datasets: tuple[str, ...] = ()
    variant: tuple[str, ...] = ()
    stage: str | None = None
    excepted: tuple[str, ...] = ()

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.datasets, *self.variant, *filter(None, [self.stage]))))

    def within(self, outer: "Subject") -> "Subject":
        """With what it leaves open taken from the wider subject."""
        datasets = self.datasets or (() if self.excepted else outer.datasets)
        return Subject(
            datasets, self.variant or outer.variant, self.stage or outer.stage, self.excepted or outer.excepted
        )


def subject_in(phrase: str, document: "Document", *, is_label: bool = False) -> Subject:
    """The experiment that a heading, or the X of "for X", names. What `is_label` in a table is surely a name."""
    named, *rest = CUES.pattern("excepts").split(phrase, maxsplit=1)
    if rest:
        return Subject(excepted=subject_in(rest[0], document).labels)
    datasets, stages = document.datasets_in(named), list(CUES.labels("stages", named))
    stage = stages[0] if len(stages) == 1 else None
    if datasets or CUES.has("the_rest", named):
        return Subject(datasets, (), stage)
    words = _WORD.findall(CUES.pattern("stages").sub("", named))
    telling = [word for word in words if not CUES.is_all_of("generic", word) and not word[0].isdigit()]
    label = " ".join(telling)
    is_variant = len(label) > 1 and len(telling) <= _MOST_WORDS and label not in document.method_names[:1]
    return Subject((), (label,) if is_variant and (is_label or _is_term(telling, document)) else (), stage)


def _is_term(words: list[str], document: "Document") -> bool:
    """Whether the paper uses the words as a name, and not just this once, as in "for a quicker start"."""
    if any(map(_NAME.search, words)) or CUES.is_all_of("parts", " ".join(words)):
        return True
    phrase = re.compile(r"\W+(?:\w+\W+){0,2}".join(map(re.escape, words)), re.IGNORECASE)
    uses = (sentence for sentence in document.sentences if phrase.search(sentence.plain))
    return len(list(islice(uses, _FEWEST_USES))) == _FEWEST_USES
