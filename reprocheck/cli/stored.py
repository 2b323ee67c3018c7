"""Checks and compares audits that were stored."""

from pathlib import Path

import typer

from reprocheck.cli import console
from reprocheck.cli.options import FAILED
from reprocheck.pipeline.changes import compare, seem_unrelated
from reprocheck.pipeline.stored import load_audit
from reprocheck.pipeline.verification import Whereabouts, verify
from reprocheck.publish.formats import PlainFormat
from reprocheck.publish.terminal.stored import render_comparison, render_verification
from reprocheck.publish.wording import count, printable_json
from reprocheck.triage.review.verification import verify_workspace
from reprocheck.triage.workspace import Workspace


def check(file: Path, inputs: Whereabouts, *, offline: bool) -> None:
    if file.is_dir():
        checked, faults = verify_workspace(Workspace(file))
        subject = count(checked, "audit")
    else:
        stored = load_audit(file)
        faults = verify(stored, inputs, offline=offline)
        subject = f"{count(len(stored.findings), 'finding')} and {count(len(stored.claims), 'claim')}"
        if stored.repository and stored.repository.commit:
            subject += f" at commit {stored.repository.commit[:12]}"
    console.show(render_verification(subject, faults))
    if faults:
        raise typer.Exit(FAILED)


def show_changes(old: Path, new: Path, format: PlainFormat) -> None:
    audits = load_audit(old), load_audit(new)
    if seem_unrelated(*audits):
        console.tell("warning", "these audits seem to be of two different papers, so nothing in one mends the other")
    comparison = compare(*audits)
    if format is PlainFormat.TEXT:
        console.show(render_comparison(comparison, *audits))
    else:
        console.show(printable_json(comparison.model_dump_json(indent=2)))
