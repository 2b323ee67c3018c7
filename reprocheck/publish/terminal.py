"""The text report, which reads like a compiler's."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from rich.text import Text

from reprocheck.checks import Rule
from reprocheck.pipeline.gate import Fault
from reprocheck.publish import wording
from reprocheck.publish.wording import printable
from reprocheck.records import Audit, Claim, ClaimKind, ClaimStatus, Comparison, Fate, Finding, Tier
from reprocheck.triage.standing import Reviewed, Standing, State

_STYLES = {Tier.S: "bold red", Tier.A: "bold magenta", Tier.B: "bold yellow", Tier.NONE: "bold green"}
_WIDTH = 110
_MOST_CLAIMS = 15


def render(audit: Audit) -> Text:
    return Text("\n").join(_report(audit))


def _line(text: str = "", style: str = "") -> Text:
    return Text(printable(text), style)


def _wrapped(label: str, text: str, style: str = "") -> Iterator[Text]:
    lines = textwrap.wrap(
        printable(text),
        _WIDTH,
        initial_indent=label,
        subsequent_indent="    ",
        break_on_hyphens=False,
        break_long_words=False,
    )
    return (_line(line, style) for line in lines)


def _report(audit: Audit) -> Iterator[Text]:
    yield _line(wording.verdict(audit), _STYLES.get(audit.tier, "bold") if audit.tier else "bold")
    for label, text in wording.subject(audit):
        yield _line(f"  {label:<6}{text}")
    if unverifiable := wording.verification(audit):
        yield _line(unverifiable, "bold")
    for group in wording.grouped(finding for finding in audit.findings if not finding.is_lead):
        yield _line()
        yield from _finding(*group)
    if leads := wording.grouped(finding for finding in audit.findings if finding.is_lead):
        yield from _heading("Leads (low confidence; they set no tier)")
        for lead, *alike in leads:
            more = f" and {len(alike)} more" if alike else ""
            yield from _wrapped("  ", f"{lead.rule} at {lead.location or 'the top'}{more}: {lead.caveat}")
    yield from _ledger(audit.claims)
    yield from _readiness(audit)
    if audit.not_checked:
        yield from _heading("Not checked")
        for gap in audit.not_checked:
            yield from _wrapped("  ", f"{gap.what}: {gap.reason}")
    yield _line()
    yield _line(wording.STATIC_ONLY, "dim")


def _ledger(claims: Sequence[Claim]) -> Iterator[Text]:
    """Every claim is counted, and those that the code speaks to are listed."""
    if not claims:
        return
    statuses = Counter(claim.status for claim in claims)
    yield from _heading(
        "Claims: " + ", ".join(f"{statuses[status]} {status}" for status in ClaimStatus if statuses[status])
    )
    decided = [
        claim for claim in claims if claim.evidence and claim.kind not in (ClaimKind.DATASET, ClaimKind.AVAILABILITY)
    ]
    decided.sort(
        key=lambda claim: (claim.status is not ClaimStatus.CONTRADICTED, claim.status is ClaimStatus.SUPPORTED)
    )
    distinct = list({(wording.topic(claim), claim.status): claim for claim in decided}.values())
    for claim in distinct[:_MOST_CLAIMS]:
        yield from _wrapped(
            f"  {claim.status:<13}", f"{wording.topic(claim)}, p. {claim.quote.page}: {wording.outcome(claim)}"
        )
    if causes := Counter(claim.cause for claim in claims if claim.cause):
        tally = ", ".join(f"{cause} ({number})" for cause, number in causes.most_common())
        yield from _wrapped("  ", f"Results that are not supported: {tally}")
    yield _line("  --format markdown lists every claim.", "dim")


def _readiness(audit: Audit) -> Iterator[Text]:
    if audit.readiness:
        yield from _heading("Readiness (it sets no tier)")
        for part in audit.readiness.dimensions:
            where = f" ({basis})" if (basis := wording.basis(part)) else ""
            yield from _wrapped(f"  {part.id} {part.name}, {wording.score(part, audit)}: ", part.reason + where)
        for label, text in wording.particulars(audit.readiness):
            yield from _wrapped(f"  {label}: ", text)
    if audit.reporting:
        yield from _heading(f"Reporting items of {audit.reporting.guideline} (they set no tier)")
        for item in audit.reporting.items:
            yield _line(f"  {item.number:<4}{item.topic}: {f'p. {item.quote.page}' if item.quote else 'not located'}")


def _heading(title: str) -> Iterator[Text]:
    yield _line()
    yield _line(title, "bold")


def _finding(finding: Finding, *alike: Finding) -> Iterator[Text]:
    title = f"{finding.tier} {finding.rule}: {finding.message} ({finding.confidence} confidence)"
    yield _line(title, _STYLES.get(finding.tier, "bold"))
    for quote in finding.quotes:
        yield from _wrapped(f"  {printable(wording.source_of(quote))}  ", f'"{quote.text}"', "italic")
    for number, step in enumerate(finding.trace):
        is_site = step.location == finding.location
        if number == 0 or step.location != finding.trace[number - 1].location:
            place = _line(f"{'>' if is_site else ' '} {step.location}", "bold cyan" if is_site else "cyan")
            yield place + _line(f"  {step.code}")
        yield _line(f"      {step.note}", "dim")
    for label, text in wording.remarks(finding):
        yield from _wrapped(f"  {label}: ", text)
    if alike:
        yield from _wrapped("  the same at: ", ", ".join(str(other.location) for other in alike))
    yield from _wrapped("  to settle it: ", finding.request)


def render_verification(subject: str, faults: Sequence[Fault]) -> Text:
    if faults:
        title = _line(f"Verification failed: {wording.count(len(faults), 'fault')}", "bold red")
        return Text("\n").join([title, *(line for fault in faults for line in _wrapped("  ", str(fault)))])
    return _line(f"Verified: the quotes and cited lines of {subject} are as recorded.", "bold green")


def render_comparison(comparison: Comparison) -> Text:
    before, after = (tier or "not audited" for tier in (comparison.old_tier, comparison.new_tier))
    lines = [_line(f"Tier: {before} before, {after} now", "bold")]
    for fate in Fate:
        if changes := [change for change in comparison.changes if change.fate is fate]:
            lines += _heading(f"{fate.capitalize()} ({len(changes)})")
        for change in changes:
            finding = change.finding
            lines += _wrapped(
                "  ", f"{finding.tier} {finding.rule} at {finding.location or 'the top'}: {finding.message}"
            )
            lines += _wrapped("    ", change.note, "dim") if change.note else ()
    return Text("\n").join(lines if comparison.changes else [*lines, _line("Neither audit has a finding.")])


def list_findings(now: Standing) -> str:
    grade = {None: "not audited", Tier.NONE: "no issues found"}.get(now.tier, f"tier {now.tier}")
    if gaps := now.reason or ", ".join(wording.uncovered(now.entry.result.coverage if now.entry.result else {})):
        grade += f" ({gaps})"
    mark = f'marked "{now.mark.mark}"' if now.mark else "its mark lapsed with a change" if now.has_lapsed_mark else ""
    lines = [", ".join(filter(None, (f"{now.entry.id}: {grade}", now.progress, mark)))]
    for reviewed in now.findings:
        brief = reviewed.brief
        place = f" at {brief.location}" if brief.location else ""
        lines.append(
            f"  {brief.id}  {reviewed.state:<9}  {'lead' if brief.is_lead else brief.tier:<4}  {brief.rule}{place}"
        )
    return "\n".join(map(printable, lines))


def for_review(now: Standing, reviewed: Reviewed, finding: Finding) -> Text:
    lines = [*_heading(f"{now.entry.title} ({now.entry.id}), finding {finding.id}"), *_finding(finding)]
    if reviewed.state is State.REOPENED and reviewed.decision:
        names = " and ".join(reviewed.decision.reviewers)
        lines += _wrapped("  reopened: ", f"the evidence has changed since {names} chose to {reviewed.decision.action}")
    lines += (line for reply in reviewed.replies for line in _wrapped("  the authors say: ", reply.text or ""))
    return Text("\n").join(lines)


def list_rules(rules: list[Rule]) -> Text:
    width = max(len(rule.id) for rule in rules)
    return Text("\n").join(_line(f"{rule.tier}  {rule.id:<{width}}  {rule.summary}") for rule in rules)


def explain(rule: Rule) -> Text:
    lines = [_line(f"{rule.id} (up to tier {rule.tier})", "bold"), _line(rule.summary)]
    for heading, text in rule.sections.items():
        body = map(_line, text.split("\n")) if heading == "Example" else _wrapped("    ", text)
        lines += [*_heading(heading), *body]
    return Text("\n").join(lines)
