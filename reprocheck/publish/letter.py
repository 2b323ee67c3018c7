"""The letter to a paper's authors, and the settings that all letters share."""

import re
from datetime import date
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from reprocheck import rulebook
from reprocheck.errors import first_fault
from reprocheck.publish import markdown
from reprocheck.publish.wording import printable
from reprocheck.records import InputError, Repository
from reprocheck.triage.review.standing import PaperStanding, Reviewed, ReviewState
from reprocheck.triage.workspace import Workspace


class LetterSettings(BaseModel):
    """`venue` stands in for each paper's own. A `signature` is Markdown, and may have several lines."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    venue: str | None = None
    deadline: date | None = None
    signature: str = "The reviewers"


def load_letter_settings(path: Path) -> LetterSettings:
    try:
        return LetterSettings.model_validate((rulebook.read_file(path) if path.exists() else None) or {})
    except ValidationError as error:
        if error.errors()[0]["loc"] == ("deadline",):
            raise InputError(f"{path}: the deadline is not a date; write it as 2027-03-31") from error
        raise InputError(f"{path}: {first_fault(error)}; give venue, deadline or signature") from error


def render_letter(workspace: Workspace, now: PaperStanding, settings: LetterSettings) -> str | None:
    """It asks about the confirmed findings, and acknowledges the fixes. None if there is neither."""
    fixed = [reviewed for reviewed in now.past if _is_answered(reviewed)]
    has_news = fixed or any(finding.state is ReviewState.CONFIRMED for finding in now.findings)
    audit = workspace.audit(now.entry) if has_news else None
    if audit is None:
        return None
    findings = now.in_full(audit)
    return markdown.fill(
        "letter.md.jinja",
        entry=now.entry,
        audit=audit,
        recipients=[address.strip() for address in re.split("[;,]", now.entry.contact or "") if address.strip()],
        code=_named(audit.repository) if audit.repository else None,
        venue=settings.venue or now.entry.venue,
        deadline=settings.deadline and f"{settings.deadline.day} {settings.deadline:%B %Y}",
        signature=map(printable, settings.signature.strip().splitlines()),
        questions=[pair for pair in findings if pair[0].state is ReviewState.CONFIRMED],
        is_unfinished=bool(now.waiting),
        fixed=fixed,
    )


def _is_answered(finding: Reviewed) -> bool:
    """Fixed, after the authors had heard of it."""
    return finding.state is ReviewState.FIXED and finding.was_confirmed and finding.was_told


def _named(code: Repository) -> tuple[str | None, str]:
    return code.link, f"commit {code.commit[:12]}" if code.commit else f"sha256 {code.sha256[:12]}"
