"""What the rules found, as lines of text."""

from collections.abc import Iterator

from reprocheck.publish import wording
from reprocheck.publish.side_by_side import outside_experiments
from reprocheck.publish.terminal import runs
from reprocheck.publish.wording import clipped
from reprocheck.records import Audit, Claim, ClaimKind
from reprocheck.records.run import Explanation
from reprocheck.triage.review.standing import PaperStanding


def findings(audit: Audit, now: PaperStanding) -> Iterator[str]:
    """With the leads and proposals. Reviewers' names and reasons, and the authors' replies, are left out."""
    for reviewed, finding in now.in_full(audit):
        kind = "proposal" if reviewed.agent else "lead" if finding.is_lead else "finding"
        yield f"== {finding.id}: {reviewed.state} {kind}, tier {finding.tier}, {finding.rule}"
        yield finding.message
        yield from (f'{wording.source_of(quote)}: "{quote.text}"' for quote in finding.quotes)
        yield from (f"{step.location} {step.code}  ({step.note})" for step in finding.trace)
        yield from (f"{label}: {text}" for label, text in wording.remarks(finding))
    yield from (f"== not checked: {gap.what}: {gap.reason}" for gap in audit.not_checked)


def runs_of(audit: Audit) -> Iterator[str]:
    rows = runs.render(Explanation(runs=audit.runs or ()), in_full=False).plain.splitlines()
    return (" ".join(row.split()) if row.startswith(" ") else f"== {row}" for row in rows if row.strip())


def experiments(audit: Audit) -> Iterator[str]:
    """Each with its claims, and then the claims of none. Table cells are left out."""
    claims = {claim.id: claim for claim in audit.claims}
    for experiment in audit.experiments:
        yield f"== {experiment.name}: {experiment.pairing}"
        yield from (f"run: {run.command or run.path}" for run in experiment.runs)
        yield from (in_brief(claims[id]) for id in experiment.claims if id in claims)
    yield "== other claims"
    yield from (in_brief(c) for c in outside_experiments(audit) if c.kind is not ClaimKind.RESULT)


def in_brief(claim: Claim) -> str:
    values = ", ".join(f"{value:g}" if isinstance(value, float) else value for value in claim.values)
    scope = f" for {', '.join(claim.scope)}" if claim.scope else ""
    said = f"{claim.key or claim.kind}{f' = {values}' if values else ''}{scope} ({wording.source_of(claim.quote)})"
    cited = f" [{claim.evidence[0]}]" if claim.evidence else ""
    return f"{said}: {claim.status}{f', {clipped(claim.note, 130)}' if claim.note else ''}{cited}"
