"""What an agent sends, and what it is told."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StringConstraints

from reprocheck.reading.paging import Page
from reprocheck.records.evidence import Record

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]


class _Sent(Record):
    model_config = ConfigDict(extra="forbid")


class CitedLines(_Sent):
    at: Words = Field(description="PATH:LINE, PATH:FIRST-LAST, or 'PATH:cell N:LINE' in a notebook.")
    code: Words = Field(description="Some of the code on those lines, copied exactly. Spacing does not count.")
    note: Words | None = Field(default=None, description="What the lines show.")


class Proposal(_Sent):
    """One discrepancy. An absence may have no place, and then says where it was `searched` for."""

    tier: Literal["S", "A", "B", "C", "D"]
    message: Words = Field(description="What the paper says and what the code does, in a sentence or two.")
    quote: Words = Field(description="Consecutive words of one sentence or caption of the paper.")
    places: tuple[CitedLines, ...] = Field(default=(), max_length=10, description="The main one first.")
    searched: Words | None = Field(default=None, description="For an absence, the words and files that were searched.")
    request: Words | None = Field(default=None, description="What the authors could do to settle it.")


class Verdict(StrEnum):
    AGREES = "agrees"
    DIFFERS = "differs"
    CANNOT_TELL = "cannot-tell"
    NOT_APPLICABLE = "not-applicable"


class Answer(_Sent):
    """`agrees` needs `places`, and `differs` needs `proposals`, `findings` or `same_as`.

    `cannot-tell` needs `searched`. `not-applicable`, when there is nothing to implement, needs `quote` or `searched`.
    """

    target: Name
    verdict: Verdict
    note: Words = Field(description="What was compared, and how it came out.")
    places: tuple[CitedLines, ...] = Field(default=(), max_length=10)
    quote: Words | None = None
    searched: Words | None = None
    proposals: tuple[Proposal, ...] = Field(default=(), max_length=10, description="The differences, if they are new.")
    findings: tuple[Name, ...] = Field(
        default=(), max_length=30, description="The ids of findings, leads or proposals that already say so."
    )
    same_as: Name | Annotated[tuple[Name, ...], Field(max_length=10)] = Field(
        default=(), description="The target, or targets, whose answer has the proposals that already say so."
    )

    @property
    def shared_with(self) -> tuple[str, ...]:
        return (self.same_as,) if isinstance(self.same_as, str) else self.same_as


class Submission(_Sent):
    answers: tuple[Answer, ...] = Field(default=(), max_length=40)
    proposals: tuple[Proposal, ...] = Field(default=(), max_length=40, description="Those that belong to no target.")


class Target(Record):
    """Something that the rules left open. `points` are what to check."""

    id: str
    question: str
    points: tuple[str, ...] = ()
    answered: tuple[str, ...] = Field(default=(), description="Each agent's last verdict.")


class ReadingState(StrEnum):
    UNREAD = "unread"
    UNFINISHED = "unfinished"
    COMPLETE = "complete"


class RefusalKind(StrEnum):
    """Why the gate refused something."""

    QUOTE = "quote"
    PATH = "path"
    LINE = "line"
    FORM = "form"
    PROPOSAL = "proposal"


class Refusal(Record):
    of: Literal["proposal", "answer"]
    subject: str
    fault: RefusalKind
    reason: str


class Tally(Record):
    """How far the reading of a paper has come. Each try that was refused counts once."""

    state: ReadingState
    targets: int
    open_targets: tuple[str, ...]
    verdicts: dict[Verdict, int]
    proposals: int
    refused_proposals: dict[RefusalKind, int]
    refused_answers: dict[RefusalKind, int]


class QueuedPaper(Record):
    id: str
    title: str
    tier: str
    reading: ReadingState | None = Field(description="Null when its paper or its code could not be read.")
    open_proposals: int


class TargetList(Record):
    """A paper's outline and targets. The outline is on the first page only."""

    title: str
    outline: tuple[str, ...]
    reading: Tally
    targets: Page[Target]


class Receipt(Record):
    answered: tuple[str, ...]
    proposals: dict[str, str] = Field(description="Those that are now stored, by the id that `findings` takes.")
    reading: Tally
    refused: Page[Refusal]


class Status(Record):
    reading: Tally
    log: Page[str] = Field(description="Every answer and refusal, oldest first.")
