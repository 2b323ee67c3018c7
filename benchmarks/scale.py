"""Times batches, queues, reviews and sites: `scale.py batch MANIFEST`, `queue`, `review` or `site [WORKSPACE]`."""

import argparse
import random
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import REPROCHECK, measure
from playwright.sync_api import sync_playwright

from reprocheck.records.citations import Service, Work
from reprocheck.triage.review.decisions import Action, ReviewDecision
from reprocheck.triage.workspace import Workspace
from reprocheck.triage.workspace.counts import with_manifest_counts

_FINDINGS_EACH = 8
_REVIEWED_SHARE = 0.1
# Asking for a height makes the browser lay the table out.
_SEARCH = """words => {
    const started = performance.now(), box = document.querySelector("input");
    box.value = words;
    box.dispatchEvent(new Event("input", {bubbles: true}));
    document.body.offsetHeight;
    return performance.now() - started;
}"""


def timed(label: str, *arguments: object) -> float:
    cost = measure(REPROCHECK, *arguments)
    print(f"{label:24} {cost}")
    return cost.seconds


def time_batches(manifest: Path, folder: Path) -> None:
    one = timed("one job", "batch", manifest, "--out", folder / "1", "--jobs", 1, "--offline")
    two = timed("two jobs", "batch", manifest, "--out", folder / "2", "--jobs", 2, "--offline")
    again = timed("two jobs, again", "batch", manifest, "--out", folder / "2", "--jobs", 2, "--offline")
    print(f"two jobs are {one / two:.2f} times as fast, and a rerun takes {again / two:.1%} of the time")


def time_queues(folder: Path) -> None:
    timed("the demo", "demo", "--out", folder / "demo")
    for size in (1, 1_000, 3_000, 10_000):
        generate(Workspace(folder / "demo"), Workspace.create(folder / str(size)), size)
        timed(f"queue of {size:,}", "queue", folder / str(size))


def time_reviews(folder: Path) -> None:
    timed("the demo", "demo", "--out", folder / "demo")
    for size in (600, 5_000):
        workspace = folder / str(size)
        generate(Workspace(folder / "demo"), Workspace.create(workspace), size)
        timed(f"list of {size:,}", "review", workspace, "--list")
        timed("confirming tier B", "review", workspace, "--confirm", "all", "--tier", "B", "--reviewer", "B")
        timed("the list, after that", "review", workspace, "--list")


def time_site(samples: Path | None, folder: Path) -> None:
    if samples is None:
        timed("the demo", "demo", "--out", samples := folder / "demo")
    generate(Workspace(samples), Workspace.create(folder / "large"), 5_000, padded=False)
    shutil.copytree(samples / "snapshots", folder / "large" / "snapshots")
    timed("site of 5,000", "site", folder / "large", "--out", folder / "site")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        started = time.perf_counter()
        page.goto((folder / "site" / "papers.html").as_uri())
        print(f"its table opens in {time.perf_counter() - started:.2f} s")
        slowest = max(page.evaluate(_SEARCH, "study 0.12"[:length]) for length in range(11))
        print(f"the slowest key press takes {slowest:.0f} ms")


def generate(demo: Workspace, workspace: Workspace, size: int, *, padded: bool = True) -> None:
    """Copies of some audits under new titles and counts, some of them reviewed. `padded` gives each more findings."""
    chance, samples = random.Random(0), [(entry, demo.audit(entry)) for entry in demo.entries()]
    briefs = [brief for entry, _ in samples if entry.result for brief in entry.result.findings]
    with (workspace.root / "reviews.jsonl").open("w") as log:
        for number in range(size):
            entry, audit = chance.choice(samples)
            found = tuple(chance.sample(briefs, min(_FINDINGS_EACH, len(briefs))))
            result = entry.result.model_copy(update={"findings": found}) if entry.result and padded else entry.result
            changes = {"id": f"paper-{number}", "listed": Work(title=f"Study {chance.random()}"), "result": result}
            counts = {service: chance.randrange(500) for service in Service}
            workspace.save(with_manifest_counts(entry.model_copy(update=changes), counts), audit)
            if chance.random() < _REVIEWED_SHARE:
                made = {"paper": changes["id"], "finding": found[0].id, "basis": found[0].evidence}
                print(
                    ReviewDecision.model_validate(
                        made | {"action": Action.CONFIRM, "reviewers": ["A"]}
                    ).model_dump_json(),
                    file=log,
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    kinds = parser.add_subparsers(dest="kind", required=True)
    kinds.add_parser("batch").add_argument("manifest", type=Path)
    kinds.add_parser("queue")
    kinds.add_parser("review")
    kinds.add_parser("site").add_argument("samples", type=Path, nargs="?", help="a workspace; the demo by default")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        if arguments.kind == "batch":
            time_batches(arguments.manifest, Path(folder))
        elif arguments.kind == "review":
            time_reviews(Path(folder))
        elif arguments.kind == "site":
            time_site(arguments.samples, Path(folder))
        else:
            time_queues(Path(folder))


if __name__ == "__main__":
    main()
