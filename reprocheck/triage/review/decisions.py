"""The log of what reviewers decided. Lines are only ever added to it."""

from collections import defaultdict
from datetime import UTC, date, datetime
from enum import StrEnum
from typing import Literal

from filelock import FileLock
from pydantic import Field
from pydantic_core import from_json

from reprocheck.pipeline.stored import parse_record
from reprocheck.records import Finding, InputError, Tier
from reprocheck.records.evidence import Record
from reprocheck.triage.workspace import Workspace
from reprocheck.triage.workspace.logs import append_lines, is_cut_off, lines_of

_LOG = "reviews.jsonl"


class Action(StrEnum):
    CONFIRM = "confirm"
    DISMISS = "dismiss"
    REOPEN = "reopen"
    REPLY = "reply"
    ADD = "add"
    MARK = "mark"
    UNMARK = "unmark"
    RETIER = "retier"
    TELL = "tell"
    FIX = "fix"
    ACCEPT = "accept"
    REJECT = "reject"
    SIGN_OFF = "sign-off"
    PROPOSE = "propose"


class ReviewMark(StrEnum):
    """A judgement of a whole paper, which only two reviewers together can give."""

    RETRACTION = "retraction-level risk"
    FABRICATION = "suspected fabrication / data conflation"


class ReviewDecision(Record):
    """`basis` is what it rests on: a finding's or a claim's evidence, or else the inputs' hashes.

    `pins` are the inputs' hashes when it was made. The first release did not write them. A decision `is_bulk` when it
    was made by rule or tier, and so does not show that anybody looked at this paper. A proposal is no decision:
    it is logged under its agent's name, and counts as nobody's vote or look.
    """

    schema_version: Literal[1] = 1
    at: datetime = Field(default_factory=lambda: datetime.now(UTC))
    paper: str
    action: Action
    reviewers: tuple[str, ...]
    finding: str | None = None
    basis: str | None = None
    text: str | None = None
    mark: ReviewMark | None = None
    added: Finding | None = None
    claim: str | None = None
    tier: Tier | None = None
    pins: str | None = None
    is_bulk: bool = False

    @property
    def on(self) -> date:
        return self.at.date()


def append(workspace: Workspace, *decisions: ReviewDecision) -> None:
    try:
        with FileLock(workspace.root / "reviews.lock"):
            append_lines(workspace.root / _LOG, decisions)
    except OSError as error:
        raise InputError(
            f"the decision was not saved ({error.strerror}); check the disk and its permissions"
        ) from error


def read_log(workspace: Workspace) -> dict[str, list[ReviewDecision]]:
    """By paper, oldest first, which is not the order of the lines once two copies have been merged.

    A line that is cut off holds no decision. Whoever shows the result must also show `cut_off_lines`.
    """
    decisions = [
        parse_record(line, ReviewDecision, "a decision", "restore it", place=place)
        for place, line in lines_of(workspace.root / _LOG)
        if not is_cut_off(line)
    ]
    by_paper = defaultdict(list)
    for decision in sorted(decisions, key=lambda decision: decision.at.timestamp()):
        by_paper[decision.paper].append(decision)
    return dict(by_paper)


def cut_off_lines(workspace: Workspace) -> list[str]:
    """A warning for each line that a crash or a bad copy left unfinished."""
    return [
        f"{place} is cut off, so a decision{_about(line)} is missing; restore the line, or decide again and delete it"
        for place, line in lines_of(workspace.root / _LOG)
        if is_cut_off(line)
    ]


def _about(line: bytes) -> str:
    begun = from_json(line, allow_partial=True)
    known = [f"{field} {begun[field]}" for field in ("paper", "action", "finding") if begun.get(field)]
    return f" ({', '.join(known)})" if known else ""
