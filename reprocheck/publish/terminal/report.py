"""The text report, which reads like a compiler's."""

import textwrap
from collections.abc import Iterator, Sequence

from rich.text import Text

from reprocheck.publish import wording
from reprocheck.publish.terminal import side_by_side
from reprocheck.publish.terminal.lines import heading, line, wrapped
from reprocheck.publish.wording import printable
from reprocheck.records import Audit, Claim, Finding, Tier
from reprocheck.records.run import Start

_STYLES = {Tier.S: "bold red", Tier.A: "bold magenta", Tier.B: "bold yellow", Tier.NONE: "bold green"}
_MOST_COMMANDS = 8
_LONGEST_COMMAND = 80


def render(audit: Audit) -> Text:
    return Text("\n").join(_report(audit))


def _report(audit: Audit) -> Iterator[Text]:
    yield line(wording.verdict(audit), _STYLES.get(audit.tier, "bold") if audit.tier else "bold")
    for warning in wording.warnings(audit):
        yield from wrapped("", warning, "bold yellow")
    for label, text in wording.subject(audit):
        yield line(f"  {label:<6}{text}")
    if unverifiable := wording.verification(audit):
        yield line(unverifiable, "bold")
    for group in wording.grouped(finding for finding in audit.findings if not finding.is_lead):
        yield line()
        yield from show_finding(*group, claims=audit.claims)
    if leads := wording.grouped(finding for finding in audit.findings if finding.is_lead):
        yield from heading("Leads (low confidence; they set no tier)")
        for lead, *alike in leads:
            more = f" and {len(alike)} more" if alike else ""
            # An absence has no line to open, so it says what is absent.
            where = f" at {lead.location}" if lead.location else f" ({lead.message})"
            yield from wrapped("  ", f"{lead.rule}{where}{more}: {lead.caveat}")
    if sound := wording.sound_choices(audit):
        yield from heading("Chosen without the test set")
        for choice in sound:
            yield from wrapped("  ", choice)
    yield from side_by_side.render(audit)
    yield from _starts(audit.starts)
    yield from _readiness(audit)
    if audit.not_checked:
        yield from heading("Not checked")
        for gap in audit.not_checked:
            yield from wrapped("  ", f"{gap.what}: {gap.reason}")
    yield line()
    yield line(wording.STATIC_ONLY, "dim")


def _starts(starts: Sequence[Start]) -> Iterator[Text]:
    if starts:
        yield from heading("Documented commands")
    for start in starts[:_MOST_COMMANDS]:
        command = textwrap.shorten(start.command, _LONGEST_COMMAND, placeholder=" …")
        yield line(f"  {start.documented_at}", "cyan") + line(f"  {command}")
        yield from wrapped("    ", wording.start_outcome(start), "red" if start.outcome == "stops" else "dim")
    if starts[_MOST_COMMANDS:]:
        yield line("  --format markdown lists more.", "dim")


def _readiness(audit: Audit) -> Iterator[Text]:
    if audit.readiness:
        yield from heading("Readiness (it sets no tier)")
        for part in audit.readiness.dimensions:
            where = f" ({basis})" if (basis := wording.basis(part)) else ""
            yield from wrapped(f"  {part.id} {part.name}, {wording.score(part, audit)}: ", part.reason + where)
        for label, text in wording.particulars(audit.readiness):
            yield from wrapped(f"  {label}: ", text)
    if audit.reporting:
        yield from heading(f"Reporting items of {audit.reporting.guideline} (they set no tier)")
        for item in audit.reporting.items:
            yield line(f"  {item.number:<4}{item.topic}: {f'p. {item.quote.page}' if item.quote else 'not located'}")


def show_finding(finding: Finding, *alike: Finding, claims: Sequence[Claim] = ()) -> Iterator[Text]:
    title = f"{finding.tier} {finding.rule}: {finding.message} ({finding.confidence} confidence)"
    yield line(title, _STYLES.get(finding.tier, "bold"))
    for quote, role in finding.labelled_quotes:
        yield from wrapped(f"  {printable(wording.attribution(quote, role, claims))}  ", f'"{quote.text}"', "italic")
    for number, step in enumerate(finding.trace):
        is_site = step.location == finding.location
        if number == 0 or step.location != finding.trace[number - 1].location:
            place = line(f"{'>' if is_site else ' '} {step.location}", "bold cyan" if is_site else "cyan")
            yield place + line(f"  {step.code}")
        yield line(f"      {step.note}", "dim")
    for label, text in wording.remarks(finding):
        yield from wrapped(f"  {label}: ", text)
    if alike:
        yield from wrapped("  the same at: ", ", ".join(str(other.location) for other in alike))
    yield from wrapped("  to settle it: ", finding.request)
