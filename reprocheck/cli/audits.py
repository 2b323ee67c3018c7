"""Makes one audit and reports it."""

from pathlib import Path

import typer

from reprocheck.cli import console
from reprocheck.cli.options import FAILED, UNUSABLE_INPUT, Grade
from reprocheck.pipeline import Options
from reprocheck.pipeline.auditor import audit_with
from reprocheck.publish.formats import Format
from reprocheck.publish.report import render
from reprocheck.records import Tier
from reprocheck.sources import Retrieval


def report(
    paper: str | None,
    repo: str | None,
    options: Options,
    format: Format,
    output: Path | None,
    fail_on: Grade | None,
) -> None:
    with Retrieval(offline=options.offline) as retrieval:
        outcome = audit_with(retrieval, paper, repo, options)
        console.show(render(outcome, format, list(filter(None, (paper, repo)))), output)
    for kind, messages in (("warning", outcome.warnings), ("error", outcome.unusable)):
        for message in messages:
            console.tell(kind, message)
    if outcome.unusable:
        raise typer.Exit(UNUSABLE_INPUT)
    if fail_on and outcome.audit.tier and outcome.audit.tier.rank <= Tier(fail_on).rank:
        raise typer.Exit(FAILED)
