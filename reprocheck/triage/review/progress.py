"""How far the review of a paper has come."""

from enum import StrEnum


class Progress(StrEnum):
    UNREVIEWED = "unreviewed"
    STARTED = "started"
    REOPENED = "reopened"
    DISPUTED = "disputed"
    REVIEWED = "reviewed"
    NOTHING = "nothing-to-review"
