"""The commands, with their arguments and help.

Each imports the module that does its work only when it is run, so that `--help` answers at once and no command waits
for another's libraries.
"""

from pathlib import Path
from typing import Annotated

import typer

from reprocheck.cli.options import (
    FailOn,
    FormatOption,
    Grade,
    Ignore,
    MarkName,
    Offline,
    Output,
    Results,
    Rules,
    Select,
    Subdir,
    WorkspaceFolder,
)
from reprocheck.publish.formats import PlainFormat, QueueFormat
from reprocheck.triage.batch import allowance
from reprocheck.triage.review.progress import Progress

_REPO = "A folder, a git URL with an optional @revision, an archive, or a Zenodo or anonymous.4open.science link."


def demo(
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Where to put the workspace and its site.")] = None,
) -> None:
    """Try it on nine invented papers.

    It audits them offline, shows the first report and the queue, and builds their site.
    """
    from reprocheck.cli import batches

    batches.demo(out)


def audit(
    paper: Annotated[str, typer.Argument(help="A PDF, a link to it or its page, a DOI, or an arXiv, ACL or PMC id.")],
    repo: Annotated[str | None, typer.Argument(help=f"{_REPO} Left out, the paper's own code link.")] = None,
    format: FormatOption = None,
    output: Output = None,
    select: Select = None,
    ignore: Ignore = None,
    subdir: Subdir = None,
    rules: Rules = None,
    results: Results = None,
    supplement: Annotated[
        list[str] | None, typer.Option(metavar="PDF", help="A supplement to the paper, as a path or URL. Repeatable.")
    ] = None,
    fail_on: FailOn = None,
    offline: Offline = False,
) -> None:
    """Audit a paper and its repository."""
    from reprocheck.cli import audits
    from reprocheck.pipeline import Options

    options = Options(select or (), ignore or (), subdir, rules, offline, results, supplement or ())
    audits.report(paper, repo, options, format, output, fail_on)


def scan(
    repo: Annotated[str, typer.Argument(help=_REPO)],
    format: FormatOption = None,
    output: Output = None,
    select: Select = None,
    ignore: Ignore = None,
    subdir: Subdir = None,
    rules: Rules = None,
    results: Results = None,
    fail_on: FailOn = None,
    offline: Offline = False,
) -> None:
    """Audit a repository's code and README, without a paper."""
    from reprocheck.cli import audits
    from reprocheck.pipeline import Options

    options = Options(select or (), ignore or (), subdir, rules, offline, results)
    audits.report(None, repo, options, format, output, fail_on)


def explain(
    repo: Annotated[str, typer.Argument(help=_REPO)],
    run: Annotated[str, typer.Option(metavar="TEXT", help="Only the runs whose command or script contains this.")] = "",
    full: Annotated[bool, typer.Option("--full", help="List every default, layer and function too.")] = False,
    format: Annotated[PlainFormat, typer.Option(case_sensitive=False, help="How to write it.")] = PlainFormat.TEXT,
    without: Annotated[
        list[str] | None, typer.Option(metavar="HEURISTIC", help="Switch off a guess from names. Repeatable.")
    ] = None,
    subdir: Subdir = None,
    rules: Rules = None,
    offline: Offline = False,
) -> None:
    """Show what each documented command would do.

    For each run it gives the settings, recipe, choices, files and failures, and what could not be followed.
    """
    from reprocheck.cli import explanations
    from reprocheck.pipeline import Options

    options = Options(subdir=subdir, rules=rules, offline=offline)
    explanations.show(repo, options, format, run, without or (), in_full=full)


def batch(
    manifest: Annotated[
        Path, typer.Argument(help="An .xlsx, CSV, BibTeX, RIS or JSON list of papers, or a folder of PDFs and ZIPs.")
    ],
    out: Annotated[Path, typer.Option(metavar="WORKSPACE", help="The folder to keep the audits in.")],
    jobs: Annotated[
        int | None, typer.Option("--jobs", "-j", min=1, help="Audits at once. One for each core by default.")
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    timeout: Annotated[float, typer.Option(min=0.1, help="Seconds for each paper.")] = allowance.SECONDS,
    memory: Annotated[int, typer.Option(min=1, help="Megabytes for each paper.")] = allowance.MEGABYTES,
    refresh: Annotated[bool, typer.Option("--refresh", help="Fetch links and citation counts again.")] = False,
    select: Select = None,
    ignore: Ignore = None,
    rules: Rules = None,
    offline: Offline = False,
) -> None:
    """Audit every paper in a manifest. Run it again to resume, or to redo what has changed."""
    from reprocheck.cli import batches
    from reprocheck.pipeline import Options
    from reprocheck.triage.batch.update import BatchOptions

    for_each = Options(select or (), ignore or (), None, rules, offline)
    batches.batch(manifest, out, BatchOptions(for_each, jobs, scheduler, timeout, memory, refresh))


def queue(
    workspace: WorkspaceFolder,
    format: Annotated[
        QueueFormat, typer.Option("--format", case_sensitive=False, help="How to write it.")
    ] = QueueFormat.TEXT,
    output: Output = None,
    tier: Annotated[
        list[str] | None, typer.Option(help="Only S, A, B, C, D, none, partly-checked or not-audited. Repeatable.")
    ] = None,
    batch: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this batch. Repeatable.")] = None,
    rule: Annotated[list[str] | None, typer.Option(help="Only papers with this rule or family. Repeatable.")] = None,
    review: Annotated[
        list[Progress] | None, typer.Option(case_sensitive=False, help="Only this state of review.")
    ] = None,
    proposed: Annotated[
        bool, typer.Option("--proposed", help="Only papers with an audit agent's undecided proposal.")
    ] = False,
    venues: Annotated[Path | None, typer.Option(metavar="FILE", help="Your own table of venue tiers.")] = None,
) -> None:
    """List the papers in the order in which to read them."""
    from reprocheck.cli import queues

    filters = queues.filters_of(tier or (), batch or (), rule or (), review or (), proposed=proposed)
    queues.show_queue(workspace, filters, venues, format, output)


def _finding(help: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar="FINDING", help=help)
    return option


def review(
    workspace: WorkspaceFolder,
    paper: Annotated[
        str | None, typer.Argument(help="A paper's id. Left out, every paper in the queue's order.")
    ] = None,
    reviewer: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Your name. Or set REPROCHECK_REVIEWER.")
    ] = None,
    list_: Annotated[bool, typer.Option("--list", help="List the findings, with their ids and states.")] = False,
    confirm: Annotated[list[str] | None, _finding("Confirm it. Repeatable, like the next seven.")] = None,
    dismiss: Annotated[list[str] | None, _finding("Dismiss it, with --reason.")] = None,
    retier: Annotated[list[str] | None, _finding("Give it another --tier, with --reason.")] = None,
    reopen: Annotated[list[str] | None, _finding("Take back your decision on it, or on a claim.")] = None,
    reply: Annotated[list[str] | None, _finding("Record the authors' reply to it, with --text.")] = None,
    fixed: Annotated[list[str] | None, _finding("Record that it is fixed, where an audit cannot tell.")] = None,
    accept_claim: Annotated[list[str] | None, typer.Option(metavar="CLAIM", help="Agree with its verdict.")] = None,
    reject_claim: Annotated[
        list[str] | None, typer.Option(metavar="CLAIM", help="Reject its verdict, with --reason.")
    ] = None,
    claims: Annotated[bool, typer.Option("--claims", help="List the claims, with their ids and verdicts.")] = False,
    text: Annotated[list[str] | None, typer.Option("--reason", "--text", help="The reason, or the reply.")] = None,
    rule: Annotated[list[str] | None, typer.Option(help="Only findings of this rule or family. Repeatable.")] = None,
    tier: Annotated[
        Grade | None,
        typer.Option(case_sensitive=False, help="Only findings of this tier. With --add or --retier, the one to give."),
    ] = None,
    add: Annotated[
        list[str] | None, typer.Option(metavar="MESSAGE", help="Add a finding, with --tier and --at or --searched.")
    ] = None,
    searched: Annotated[
        str | None, typer.Option(metavar="TEXT", help="For an absence, where you looked. Give its --quote too.")
    ] = None,
    at: Annotated[str | None, typer.Option(metavar="PATH:LINE", help="The line that it cites.")] = None,
    quote: Annotated[str | None, typer.Option(metavar="WORDS", help="Words of the sentence that it bears on.")] = None,
    request: Annotated[str | None, typer.Option(metavar="TEXT", help="What would settle it.")] = None,
    mark: Annotated[
        MarkName | None, typer.Option(help="Mark the paper. It takes two --reviewer, and a --reason.")
    ] = None,
    unmark: Annotated[bool, typer.Option("--unmark", help="Take the mark away.")] = False,
    sign_off: Annotated[bool, typer.Option("--sign-off", help="Record that you have looked at the paper.")] = False,
    letters: Annotated[Path | None, typer.Option(metavar="DIR", help="Draft a letter for each paper there.")] = None,
    sent: Annotated[Path | None, typer.Option(metavar="DIR", help="Record that the letters there were sent.")] = None,
) -> None:
    """Record decisions on findings, and draft letters.

    With no flag, it steps through the findings from the keyboard. In place of a finding's id, `all` decides those that
    --rule or --tier choose, in every paper.
    """
    from reprocheck.cli import reviews
    from reprocheck.triage.review.decisions import Action

    ids = {Action.CONFIRM: confirm, Action.DISMISS: dismiss, Action.RETIER: retier, Action.REOPEN: reopen}
    ids |= {Action.REPLY: reply, Action.FIX: fixed, Action.ACCEPT: accept_claim, Action.REJECT: reject_claim}
    asked = reviews.Request(
        ids=reviews.ids_of(ids),
        texts=text or (),
        rules=rule or (),
        tier=tier,
        draft=reviews.draft_of(add or (), tier, at, quote, request, searched),
        mark=mark,
        unmark=unmark,
        signs_off=sign_off,
        lists=list_,
        lists_claims=claims,
        letters=letters,
        sent=sent,
    )
    reviews.review(workspace, paper, reviewer, asked)


def site(
    workspace: WorkspaceFolder,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder, or one that this command made.")],
    confirmed_only: Annotated[
        bool, typer.Option("--confirmed-only", help="The form to publish, with only what reviewers confirmed.")
    ] = False,
    title: Annotated[str | None, typer.Option(help="The site's title.")] = None,
    contact: Annotated[str | None, typer.Option(help="An e-mail or web address at which to dispute a finding.")] = None,
) -> None:
    """Build the audit site. By default it is a draft for reviewers."""
    from reprocheck.cli import sites

    sites.build(workspace, out, confirmed_only=confirmed_only, title=title, contact=contact)


def verify(
    file: Annotated[Path, typer.Argument(metavar="AUDIT", help="An audit as JSON, or a workspace.")],
    paper: Annotated[str | None, typer.Option(help="Where the paper is, if it has moved.")] = None,
    repo: Annotated[str | None, typer.Option(help="Where the repository is, if it has moved.")] = None,
    results: Annotated[str | None, typer.Option(metavar="DIR", help="Where the rerun is, if it has moved.")] = None,
    supplement: Annotated[
        list[str] | None, typer.Option(metavar="PDF", help="Where a supplement is, if it has moved. Repeatable.")
    ] = None,
    offline: Offline = False,
) -> None:
    """Check an audit's evidence against its pinned paper and files."""
    from reprocheck.cli import stored
    from reprocheck.pipeline.verification import Whereabouts

    stored.check(file, Whereabouts(paper, repo, results, supplement or ()), offline=offline)


def diff(
    old: Annotated[Path, typer.Argument(help="The earlier audit, as JSON.")],
    new: Annotated[Path, typer.Argument(help="The later audit, as JSON.")],
    format: Annotated[
        PlainFormat, typer.Option("--format", case_sensitive=False, help="How to write it.")
    ] = PlainFormat.TEXT,
) -> None:
    """Compare two audits of one paper.

    It says which findings are fixed, still there or new, and which claims were withdrawn.
    """
    from reprocheck.cli import stored

    stored.show_changes(old, new, format)


def rules(
    rule: Annotated[str | None, typer.Argument(help="A rule to explain, or a family to list.")] = None,
    rules: Rules = None,
) -> None:
    """List the rules, or explain one."""
    from reprocheck.cli import manual

    manual.show_rules(rule, rules)


def mcp(workspace: WorkspaceFolder) -> None:
    """Serve a workspace to your AI agent, as a second reader.

    It speaks the Model Context Protocol on standard input and output. The agent can read, and propose leads.
    """
    from reprocheck.reading.operations import SecondReader
    from reprocheck.reading.server import serve
    from reprocheck.triage.workspace import Workspace

    with SecondReader(Workspace(workspace)) as reading:
        serve(reading)


COMMANDS = (demo, audit, scan, explain, batch, queue, review, site, verify, diff, rules, mcp)
