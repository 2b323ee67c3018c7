"""Makes one audit and reports it."""

from contextlib import suppress
from pathlib import Path

import typer

from reprocheck.cli import console
from reprocheck.cli.options import FAILED, UNUSABLE_INPUT, Grade
from reprocheck.pipeline import Options
from reprocheck.pipeline.auditor import audit_with
from reprocheck.publish.formats import Format
from reprocheck.publish.report import render
from reprocheck.records import InputError, Tier
from reprocheck.sources import Retrieval
from reprocheck.sources.retrieval import local_name


def report(
    paper: str | None,
    repo: str | None,
    options: Options,
    format: Format | None,
    output: Path | None,
    fail_on: Grade | None,
) -> None:
    references = list(filter(None, (paper, repo, *options.supplements)))
    if output and any(_is_same_file(output, reference) for reference in references):
        raise InputError(f"--output would overwrite {output}, which is being audited; name another file")
    with Retrieval(offline=options.offline) as retrieval:
        outcome = audit_with(retrieval, paper, repo, options)
        console.show(render(outcome, format or Format.of(output), references), output)
    for kind, messages in (("warning", outcome.warnings), ("error", outcome.unusable)):
        for message in messages:
            console.tell(kind, message)
    if outcome.unusable:
        raise typer.Exit(UNUSABLE_INPUT)
    if fail_on and outcome.audit.tier is None:
        console.tell("warning", "--fail-on passes, but not everything could be checked")
    if fail_on and outcome.audit.tier and outcome.audit.tier.rank <= Tier(fail_on).rank:
        raise typer.Exit(FAILED)


def _is_same_file(output: Path, reference: str) -> bool:
    with suppress(OSError, InputError):
        return output.is_file() and output.samefile(local_name(reference))
    return False
