"""Fills a workspace, from a user's manifest or the demo's."""

import shutil
import time
from contextlib import closing
from importlib import resources
from pathlib import Path
from tempfile import mkdtemp

import typer

from reprocheck.cli import console, sites
from reprocheck.pipeline import Options
from reprocheck.publish import queue as queue_view
from reprocheck.publish.formats import QueueFormat
from reprocheck.publish.terminal import report
from reprocheck.publish.wording import count, printable
from reprocheck.triage.batch.ids import identify
from reprocheck.triage.batch.manifest import ManifestRow, read_manifest
from reprocheck.triage.batch.update import Batch, BatchOptions, Done
from reprocheck.triage.review.queue import ranked, venues_of
from reprocheck.triage.workspace import Workspace
from reprocheck.triage.workspace.counts import refresh_counts

_INTERRUPTED = 130


def batch(manifest: Path, out: Path, options: BatchOptions) -> None:
    try:
        done = _run(manifest, out, options, logs=not console.is_watched())
    except KeyboardInterrupt:
        console.tell("stopped", "every finished audit is kept; run the same command to go on")
        raise typer.Exit(_INTERRUPTED) from None
    fresh = sum(paper.is_fresh for paper in done)
    stale = sum(bool(paper.entry.setback) for paper in done)
    troubled = sum(bool(paper.problems) for paper in done)
    console.show(
        f"{count(len(done), 'paper')}: {fresh} done now, {len(done) - fresh - stale} unchanged"
        f"{f', {stale} could not be redone' if stale else ''}"
        f"{f'; {troubled} had a warning' if troubled else ''}. Next: reprocheck queue {printable(out)}"
    )


def _run(path: Path, out: Path, options: BatchOptions, *, logs: bool = False) -> list[Done]:
    def complain(row: ManifestRow, problem: str) -> None:
        console.tell("warning", f"{path.name or path.resolve().name}, {row.place}: {problem}")

    manifest = read_manifest(path)
    for problem in manifest.problems:
        console.tell("warning", problem)
    workspace, done = Workspace.create(out), []
    with workspace.for_one_run():
        rows = identify(manifest.rows, path.absolute().parent, workspace, complain)
        started = time.monotonic()
        with console.progress("Auditing", len(rows)) as advance, closing(Batch(workspace, options).run(rows)) as run:
            for paper in run:
                done.append(paper)
                advance()
                if logs and len(rows) > 1 and (paper.is_fresh or paper.entry.setback):
                    console.tell("progress", _progress(done, len(rows), time.monotonic() - started))
                for problem in paper.problems:
                    complain(paper.row, problem)
        if not options.audit.offline:
            with console.progress("Looking up citations", None):
                for problem in refresh_counts(workspace, [paper.entry for paper in done], again=options.refresh):
                    console.tell("warning", problem)
    return done


def _progress(done: list[Done], total: int, seconds: float) -> str:
    """A line for the log, with the time left. Unchanged papers take no time, so they do not count in the rate."""
    tried = sum(paper.is_fresh or bool(paper.entry.setback) for paper in done)
    minutes = round(seconds / tried * (total - len(done)) / 60)
    left = f", about {count(minutes, 'minute')} left" if minutes else ""
    return f"{len(done):,} of {total:,} ({done[-1].entry.id}){left}"


def demo(out: Path | None) -> None:
    out = out or Path(mkdtemp(prefix="reprocheck-demo-"))
    with resources.as_file(resources.files("reprocheck_demo") / "demo.csv") as manifest:
        _run(manifest, out, BatchOptions(Options(offline=True)))
        if not (out / "site.yaml").exists():
            shutil.copyfile(manifest.with_name("site.yaml"), out / "site.yaml")
    workspace = Workspace(out)
    places = ranked(workspace, venues_of(workspace))
    if (entry := workspace.entry(places[0].id)) and (audit := workspace.audit(entry)):
        console.show(report.render(audit) + "\n")
    console.show(queue_view.render(places, QueueFormat.TEXT) + "\n")
    sites.build(out, out / "site")
