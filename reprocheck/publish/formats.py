"""The formats in which results can be written."""

from enum import StrEnum


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"
    SARIF = "sarif"
    HTML = "html"


class QueueFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"


class DiffFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
