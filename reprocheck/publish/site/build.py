"""Builds the site of a workspace."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reprocheck.checks import choose_rules
from reprocheck.publish.site import folder, pool, templates
from reprocheck.publish.site.edition import edition_of
from reprocheck.publish.site.exhibit import Exhibit, rules_run
from reprocheck.publish.site.paper_page import PinnedFiles, paper_files
from reprocheck.publish.site.rows import PaperRow, paper_rows, references_of, tally
from reprocheck.publish.site.settings import SiteSettings
from reprocheck.records import InputError
from reprocheck.triage.workspace import Workspace, archives, file_name


@dataclass(frozen=True)
class Website:
    settings: SiteSettings
    confirmed_only: bool
    built: date


class Built(NamedTuple):
    """`uncached` papers lack a snapshot, and the `damaged` ones, by id, an audit that can be read."""

    papers: int
    uncached: int
    damaged: list[str]


class _Written(NamedTuple):
    exhibit: Exhibit | None
    is_uncached: bool
    is_damaged: bool


def build_site(workspace: Workspace, out: Path, site: Website) -> Built:
    with folder.staged(out, is_public=site.confirmed_only) as stage:
        rows = paper_rows(workspace, confirmed_only=site.confirmed_only, published=folder.published_papers(out))
        pages = list(zip(rows, pool.each(partial(_write_paper, workspace, site, stage), rows), strict=True))
        folder.write_all(stage, dict(_shared_pages(site, [replace(row, exhibit=page.exhibit) for row, page in pages])))
    damaged = [row.place.id for row, page in pages if page.is_damaged]
    return Built(len(rows), sum(page.is_uncached for _, page in pages), damaged)


def _write_paper(workspace: Workspace, site: Website, stage: Path, row: PaperRow) -> _Written:
    entry = row.standing.entry
    try:
        audit, is_damaged = workspace.audit(entry), False
    except InputError:
        audit, is_damaged = None, True
    references = references_of(entry)
    edition = edition_of(audit, row.standing, references, confirmed_only=site.confirmed_only) if audit else None
    pins = entry.result.inputs if entry.result and audit else ()
    pinned = PinnedFiles()
    if edition and edition.findings:
        paper, repo, *supplements = map(workspace.snapshot, pins)
        pinned = PinnedFiles(
            archives.member(paper, "paper.pdf"),
            lambda path: archives.member(repo, f"files/{path}"),
            {number: archives.member(archive, "paper.pdf") for number, archive in enumerate(supplements, start=1)},
        )
    files = paper_files(edition, pinned, site=site, row=row, root="../../", is_damaged=is_damaged)
    folder.write_all((stage / row.address).parent, files)
    return _Written(Exhibit.of(edition) if edition else None, any(map(workspace.lacks_snapshot, pins)), is_damaged)


def _shared_pages(site: Website, rows: list[PaperRow]) -> Iterator[tuple[str, bytes]]:
    batches: dict[str, list[PaperRow]] = {}
    for row in sorted(rows, key=lambda row: row.place.batch):
        batches.setdefault(row.place.batch, []).append(row)
    rules = choose_rules()
    render = partial(templates.render, site=site, tally=tally)
    yield ".nojekyll", b""
    for name in ("site.css", "table.js"):
        yield f"assets/{name}", templates.bundled(f"assets/{name}").encode()
    yield "index.html", render("home", root="", rows=rows, batches=batches)
    yield "papers.html", render("papers", root="", rows=rows, batches=batches)
    yield "method.html", render("method", root="", rules=rules)
    for rule in rules:
        yield f"rules/{rule.id.replace('/', '-')}.html", render("rule", root="../", rule=rule)
    for name, members in batches.items():
        ran = rules_run(row.exhibit for row in members if row.exhibit)
        yield f"batches/{file_name(name)}.html", render("batch", root="../", name=name, rows=members, ran=ran)
