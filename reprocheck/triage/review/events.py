"""The history of one finding: when it was found, told, replied to and fixed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from reprocheck.triage.review.decisions import Action, ReviewDecision


class EventKind(StrEnum):
    FOUND = "found"
    TOLD = "told"
    REPLIED = "replied"
    FIXED = "fixed"


@dataclass(frozen=True)
class Event:
    kind: EventKind
    on: date

    def __str__(self) -> str:
        return f"{self.kind} {self.on}"


_KINDS = {Action.TELL: EventKind.TOLD, Action.REPLY: EventKind.REPLIED}


def events(found: date, decisions: Sequence[ReviewDecision], fixed: date | None) -> tuple[Event, ...]:
    """Oldest first. The first release kept no earlier audit, so a decision may be the first sign of a finding."""
    first = min((found, *(decision.on for decision in decisions[:1])))
    later = [Event(_KINDS[decision.action], decision.on) for decision in decisions if decision.action in _KINDS]
    later += [Event(EventKind.FIXED, fixed)] if fixed else []
    return (Event(EventKind.FOUND, first), *sorted(dict.fromkeys(later), key=lambda event: event.on))
