"""What the lists and a batch's appendix keep of a paper's edition, so that a large site need not hold its audits."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from reprocheck.pipeline.cautions import Caution, cautions
from reprocheck.publish import wording
from reprocheck.publish.site.edition import Edition
from reprocheck.records import Coverage, Finding, Repository, Tier
from reprocheck.triage.review.standing import Reviewed


@dataclass(frozen=True)
class KeyFinding:
    finding: Finding
    review: Reviewed | None
    other_places: int


@dataclass(frozen=True)
class Exhibit:
    """`rules` are those that had something to run on. `searchable` is each finding's id and text."""

    tool_version: str
    rules: tuple[str, ...]
    repository: Repository | None
    key_findings: tuple[KeyFinding, ...]
    searchable: tuple[tuple[str, str], ...]
    cautions: tuple[Caution, ...]
    warnings: tuple[str, ...]

    @classmethod
    def of(cls, edition: Edition) -> Self:
        audit = edition.audit
        key = (group for at, group in enumerate(edition.groups) if not at or group[0].tier in (Tier.S, Tier.A))
        checked = {family for family, extent in audit.coverage.items() if extent is not Coverage.NONE}
        return cls(
            audit.tool_version,
            tuple(rule for rule in audit.rules if rule.partition("/")[0] in checked),
            audit.repository,
            tuple(KeyFinding(first, edition.reviews.get(first.id), len(alike)) for first, *alike in key),
            tuple((finding.id, _text_of(finding)) for finding in audit.findings),
            tuple(cautions(audit)),
            tuple(wording.warnings(audit)),
        )


def rules_run(exhibits: Iterable[Exhibit]) -> dict[str, int]:
    """On how many papers each rule ran, by name."""
    return dict(sorted(Counter(rule for exhibit in exhibits for rule in exhibit.rules).items()))


def _text_of(finding: Finding) -> str:
    said = f"{finding.message}, at {finding.location}" if finding.location else finding.message
    return wording.printable("; ".join(filter(None, (said, finding.condition, finding.caveat)))).replace("`", "")
