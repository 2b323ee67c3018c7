"""Turns noted values into records, for the command that was interpreted or one that takes the same path."""

import math
from typing import Any

from reprocheck.engine.replay import replay_of
from reprocheck.engine.scenario import Scenario
from reprocheck.engine.sources import UNSETTLED, Level, Source, Term
from reprocheck.engine.values import WILDCARD
from reprocheck.records.run import Provenance, Scalar
from reprocheck.repo import ir
from reprocheck.runs.notes import Given

NOT_TRACED = "its value could not be traced"

_LONGEST_TEXT = 200


class Resolver:
    """Gives noted sources the values that they have under one scenario."""

    def __init__(self, scenario: Scenario) -> None:
        self._replay = replay_of(scenario)
        self._sites = {word.key: word.at for word in scenario.words}

    def source(self, noted: Source) -> Source:
        if not noted.term or noted.value is UNSETTLED:
            return noted
        return noted._replace(value=self._replay.value(noted.term), at=self._site(noted.term) or noted.at)

    def _site(self, term: Term) -> ir.Site | None:
        while term.word is None:
            term = next(part for part in term.operands if isinstance(part, Term))
        return self._sites.get(term.word)

    def words(self, noted: Given | None) -> str:
        """A path, or the words of a command, as one text."""
        values = (self.source(word).value for word in (noted if isinstance(noted, list) else [noted]) if word)
        return " ".join(value if isinstance(value, str) else WILDCARD for value in values)

    def fields(self, noted: Given) -> dict[str, Any]:
        """The fields of a `Quantity`, but for its name."""
        sources = [self.source(source) for source in (noted if isinstance(noted, list) else [noted])]
        if not sources:
            return {"value": ()}
        first = sources[0]
        location = first.at._replace(end_line=first.at.line).location()
        if unsettled := next((source for source in sources if source.value is UNSETTLED), None):
            return {"unknown": unsettled.cause or NOT_TRACED, "location": location}
        values = tuple(shown(source.value) for source in sources if source.value is not UNSETTLED)
        source = Provenance[Level(first.level).name]
        return {"value": values if isinstance(noted, list) else values[0], "source": source, "location": location}


def shown(value: ir.Constant) -> Scalar:
    """A constant as JSON can hold it: with long text cut, and no infinity or half of a surrogate pair."""
    if isinstance(value, str):
        text = value if len(value) <= _LONGEST_TEXT else value[:_LONGEST_TEXT] + WILDCARD
        return text.replace(WILDCARD, "…").encode(errors="replace").decode()
    if isinstance(value, float):
        return float(f"{value:.12g}") if math.isfinite(value) else str(value)
    return value
