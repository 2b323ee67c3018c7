"""A paper's findings and claims, as a reviewer sees them."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from reprocheck.publish import wording
from reprocheck.publish.terminal.lines import heading, wrapped
from reprocheck.publish.terminal.report import show_finding
from reprocheck.publish.wording import printable
from reprocheck.records import Claim, Finding, Tier
from reprocheck.records.finding import NOT_AUDITED, PARTLY_CHECKED
from reprocheck.triage.review.decisions import Action, ReviewDecision
from reprocheck.triage.review.selection import Selection
from reprocheck.triage.review.standing import PaperStanding, Reviewed, ReviewState

_EVERYTHING = Selection()
_QUOTE_WIDTH = 100
_DID = {
    Action.ADD: "added it",
    Action.CONFIRM: "confirmed it",
    Action.DISMISS: "dismissed it",
    Action.FIX: "found it fixed",
    Action.RETIER: "gave it tier",
}


def list_findings(now: PaperStanding, selection: Selection = _EVERYTHING) -> str:
    """One line for each, which ends with what has happened to it."""
    mark = f'marked "{now.mark.mark}"' if now.mark else "its mark lapsed with a change" if now.has_lapsed_mark else ""
    cautions = (now.entry.result and now.entry.result.cautions) or ()
    lines = [", ".join(filter(None, (f"{now.entry.id}: {_grade(now)}", now.progress, mark, *cautions)))]
    for reviewed in filter(selection.admits, (*now.findings, *now.past)):
        brief = reviewed.brief
        place = f" at {brief.location}" if brief.location else ""
        tier = "lead" if brief.is_lead else brief.tier
        notes = "; ".join(_notes(reviewed))
        lines.append(f"  {brief.id}  {reviewed.state:<9}  {tier:<4}  {brief.rule}{place}  ({notes})")
    return "\n".join(map(printable, lines))


def _grade(now: PaperStanding) -> str:
    if now.tier is None:
        return f"{PARTLY_CHECKED if now.is_partly_checked else NOT_AUDITED} ({now.reason})"
    if now.tier is not Tier.NONE:
        grade = f"tier {now.tier}"
    elif now.is_clean:
        grade = "no issues found"
    else:
        grade = f"no tier yet, with {sum(finding.is_undecided for finding in now.findings)} to decide"
    gaps = ", ".join(wording.uncovered(now.entry.result.coverage if now.entry.result else {}))
    return f"{grade} ({gaps})" if gaps else grade


def _notes(reviewed: Reviewed) -> Iterator[str]:
    yield ", ".join(map(str, reviewed.history))
    if reviewed.agent and reviewed.added and reviewed.added.caveat:
        yield reviewed.added.caveat
    if retiering := reviewed.retiering:
        yield f"was tier {retiering.was}: {retiering.reason}"
    if reviewed.state is ReviewState.DISPUTED:
        yield dispute_of(reviewed)
    if reviewed.departure and reviewed.departure.note:
        yield reviewed.departure.note


def dispute_of(reviewed: Reviewed) -> str:
    return ", and ".join(map(_vote, reviewed.votes))


def _vote(vote: ReviewDecision) -> str:
    said = " ".join(filter(None, (" and ".join(vote.reviewers), _DID[vote.action], vote.tier)))
    return f'{said} ("{vote.text}")' if vote.text else said


def list_claims(now: PaperStanding, claims: Sequence[Claim]) -> str:
    lines = [f"{now.entry.id}: {wording.count(len(claims), 'claim')}"]
    for claim in claims:
        verdict, quote = now.verdict_on(claim), claim.quote
        text = wording.clipped(quote.text, _QUOTE_WIDTH)
        about = " ".join(filter(None, (claim.kind, claim.key, *map(str, claim.values), *claim.scope)))
        reason = f"  ({verdict.decision.text})" if verdict.decision and verdict.decision.text else ""
        lines.append(f"  {claim.id}  {verdict.state:<10}  {claim.status:<13}  {about}{reason}")
        lines.append(f'      {wording.source_of(quote)}  "{text}"')
        lines += [f"      {claim.note}"] if claim.note else []
    return "\n".join(map(printable, lines))


def for_review(now: PaperStanding, reviewed: Reviewed, finding: Finding) -> Text:
    kind = "lead" if reviewed.brief.is_lead else "finding"
    lines = [*heading(f"{now.entry.title} ({now.entry.id}), {kind} {finding.id}"), *show_finding(finding)]
    lines += wrapped("  history: ", "; ".join(_notes(reviewed)))
    if reviewed.state is ReviewState.REOPENED and reviewed.decision:
        changed = "code" if reviewed.added else "evidence"
        lines += wrapped("  reopened: ", f"the {changed} has changed since {_vote(reviewed.decision)}")
    lines += (row for reply in reviewed.replies for row in wrapped("  the authors say: ", reply.text or ""))
    return Text("\n").join(lines)
