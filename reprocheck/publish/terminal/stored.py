"""The outcome of verifying an audit, and of comparing two."""

from collections.abc import Sequence

from rich.text import Text

from reprocheck.pipeline.gate import Fault
from reprocheck.publish import wording
from reprocheck.publish.terminal.lines import heading, line, wrapped
from reprocheck.records import Audit, Comparison, Fate


def render_verification(subject: str, faults: Sequence[Fault]) -> Text:
    if faults:
        title = line(f"Verification failed: {wording.count(len(faults), 'fault')}", "bold red")
        return Text("\n").join([title, *(row for fault in faults for row in wrapped("  ", str(fault)))])
    return line(f"Verified: the quotes and cited lines of {subject} are as recorded.", "bold green")


def render_comparison(comparison: Comparison, old: Audit, new: Audit) -> Text:
    before, after = (audit.tier or wording.grade(None, audit.coverage) for audit in (old, new))
    is_partial = any(change.fate is Fate.NOT_RECHECKED for change in comparison.changes)
    lines = [line(f"Tier: {before} before, {after} now{', but not all was rechecked' * is_partial}", "bold")]
    for fate in Fate:
        if changes := [change for change in comparison.changes if change.fate is fate]:
            lines += heading(f"{fate.capitalize()} ({len(changes)})")
        for change in changes:
            finding = change.finding
            lines += wrapped(
                "  ", f"{finding.tier} {finding.rule} at {finding.location or 'the top'}: {finding.message}"
            )
            lines += wrapped("    ", change.note, "dim") if change.note else ()
    return Text("\n").join(lines if comparison.changes else [*lines, line("Neither audit has a finding.")])
