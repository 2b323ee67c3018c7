"""Writes one audit in the format that was asked for. A view is imported only when it is the one wanted."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from reprocheck.pipeline import Outcome
from reprocheck.publish.formats import Format
from reprocheck.publish.wording import printable_json

if TYPE_CHECKING:
    from rich.text import Text


def render(outcome: Outcome, format: Format, references: Sequence[str] = ()) -> "Text | str":
    """The report, without a final line break. Only the text format has styles.

    `references` are how the user named the inputs, which a page must not give away.
    """
    audit, snapshot = outcome.audit, outcome.snapshot
    match format:
        case Format.TEXT:
            from reprocheck.publish.terminal import report

            return report.render(audit)
        case Format.JSON:
            return printable_json(audit.model_dump_json(indent=2))
        case Format.MARKDOWN:
            from reprocheck.publish import markdown

            return markdown.render(audit).rstrip("\n")
        case Format.SARIF:
            from reprocheck.publish import sarif

            return sarif.render(audit, snapshot)
        case Format.HTML:
            from reprocheck.publish.site.paper_page import PinnedFiles, standalone

            pinned = PinnedFiles(
                outcome.pdf.read_bytes() if outcome.pdf else None,
                lambda path: snapshot.read(path) if snapshot and path in snapshot.files else None,
                {number: path.read_bytes() for number, path in outcome.supplements.items()},
            )
            return standalone(audit, pinned, references)
