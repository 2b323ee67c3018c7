"""Sums up the reported numbers, in one line for each of the paper's tables."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from reprocheck.publish.side_by_side import Agreement, Row, rows_of
from reprocheck.publish.wording import count, listed
from reprocheck.records import Audit, Cause, Claim, ClaimKind, ClaimStatus, Qualifier

_RULE = "mismatch/result"
_MOST_FILES = 2
# For one number, and for several.
_VERBS = {
    ClaimStatus.CONTRADICTED: ("differs from", "differ from"),
    ClaimStatus.CLOSE: ("is close to", "are close to"),
    ClaimStatus.SUPPORTED: ("agrees with", "agree with"),
}


@dataclass(frozen=True)
class ReportedNumbers:
    """Those of one table, or of the text. Only numbers that an output decides have a row."""

    title: str
    summary: str
    rows: Sequence[Row]
    baselines: Sequence[Row]


def reported_numbers(audit: Audit, *, is_whole: bool = True) -> list[ReportedNumbers]:
    """Unless the audit `is_whole`, some claims were left out of it, and so no total can be given."""
    tables: dict[str, list[Claim]] = {}
    for claim in (claim for claim in audit.claims if claim.kind is ClaimKind.RESULT and claim.values):
        tables.setdefault(claim.table or "In the text", []).append(claim)
    summed = (_summed(title, claims, audit, is_whole=is_whole) for title, claims in tables.items())
    return [numbers for numbers in summed if numbers.summary]


def _summed(title: str, claims: list[Claim], audit: Audit, *, is_whole: bool) -> ReportedNumbers:
    decided = [claim for claim in claims if claim.status in _VERBS]
    own = rows_of((claim for claim in decided if claim.qualifier is not Qualifier.BASELINE), audit.findings)
    baselines = rows_of((claim for claim in decided if claim.qualifier is Qualifier.BASELINE), audit.findings)
    if not decided:
        return ReportedNumbers(title, _undecided(claims, audit) if is_whole else "", (), ())
    is_doubt = all(row.agreement is not Agreement.DIFFERS for row in (*own, *baselines))
    clauses: list[str] = []
    for status, verbs in _VERBS.items():
        if alike := [claim for claim in decided if claim.status is status]:
            total = f" of {len(claims)}" if is_whole and not clauses else ""
            verb = "may differ from" if is_doubt and status is ClaimStatus.CONTRADICTED else verbs[len(alike) > 1]
            clauses.append(f"{len(alike)}{total} {verb} {_files(alike)}")
    return ReportedNumbers(title, "; ".join(clauses), own, baselines)


def _files(claims: Sequence[Claim]) -> str:
    paths = list(dict.fromkeys(at.path for claim in claims for at in claim.evidence))
    return listed(paths) if 0 < len(paths) <= _MOST_FILES else f"outputs in {count(len(paths), 'file')}"


def _undecided(claims: Sequence[Claim], audit: Audit) -> str:
    """That there is no output is said only when none could be these numbers'."""
    is_one = len(claims) == 1
    these = "this number" if is_one else f"these {len(claims)} numbers"
    if audit.repository is None or _RULE not in audit.rules:
        return f"{these} {'was' if is_one else 'were'} not checked"
    causes = Counter(claim.cause for claim in claims)
    if set(causes) == {Cause.NO_OUTPUT_SHIPPED}:
        return f"{these} has no shipped output" if is_one else f"none of {these} has a shipped output"
    ((cause, _),) = causes.most_common(1)
    why = "" if cause in (None, Cause.UNRESOLVED, Cause.NO_OUTPUT_SHIPPED) else f" ({cause})"
    return f"{f'{these} was not' if is_one else f'none of {these} was'} matched to an output{why}"
