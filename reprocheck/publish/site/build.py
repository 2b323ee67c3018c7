"""Builds the site of a workspace."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from pathlib import Path

from reprocheck.checks import choose_rules
from reprocheck.publish.site import folder, pool, templates
from reprocheck.publish.site.edition import edition_of, public
from reprocheck.publish.site.paper_page import Material, paper_files
from reprocheck.publish.site.redaction import redact, without_paths
from reprocheck.publish.site.settings import SiteSettings
from reprocheck.records import Finding, Repository, Tier
from reprocheck.sources.links import is_remote
from reprocheck.triage.review.decisions import read_log
from reprocheck.triage.review.queue import Place, in_order, place_of, venues_of
from reprocheck.triage.review.standing import PaperStanding, standing
from reprocheck.triage.workspace import Workspace, archives, file_name

AWAITING, NOT_AUDITED = "awaiting", "not-audited"
GRADES = (*map(str, Tier), AWAITING, NOT_AUDITED)


@dataclass(frozen=True)
class Website:
    settings: SiteSettings
    confirmed_only: bool
    built: date


@dataclass(frozen=True)
class Listing:
    """A paper as the lists show it. `standing` is the whole of it, and is not for showing."""

    place: Place
    grade: str
    standing: PaperStanding
    is_unfinished: bool

    @property
    def address(self) -> str:
        return f"paper/{file_name(self.place.id)}/index.html"

    @property
    def local(self) -> list[str]:
        result = self.standing.entry.result
        references = (pin.reference for pin in (result.inputs if result else ()))
        return [reference for reference in references if reference and not is_remote(reference)]


@dataclass(frozen=True)
class Exhibit:
    """What a batch's page needs from one audit."""

    tool_version: str
    rules: tuple[str, ...]
    repository: Repository | None
    finding: Finding | None
    is_confirmed: bool
    has_snapshots: bool


def build_site(workspace: Workspace, out: Path, site: Website) -> tuple[int, int]:
    """How many papers there are, and how many of them lack a snapshot."""
    rows = _rows(workspace, site)
    with folder.staged(out, is_public=site.confirmed_only) as stage:
        written = pool.each(partial(_write_paper, workspace, site, stage), rows)
        exhibits = {row.place.id: exhibit for row, exhibit in zip(rows, written, strict=True)}
        folder.write_all(stage, dict(_shared_pages(site, rows, exhibits)))
    return len(rows), sum(not exhibit.has_snapshots for exhibit in exhibits.values() if exhibit)


def _rows(workspace: Workspace, site: Website) -> list[Listing]:
    log, venues, rows = read_log(workspace), venues_of(workspace), {}
    for entry in workspace.entries():
        now = standing(entry, log.get(entry.id, ()))
        shown, is_awaiting = public(now) if site.confirmed_only else (now, False)
        row = Listing(
            place_of(shown, venues), shown.tier or (AWAITING if is_awaiting else NOT_AUDITED), now, is_awaiting
        )
        reason = without_paths(row.place.reason, row.local) if row.place.reason and row.grade != AWAITING else None
        top = row.place.top_finding
        safe = {"reason": reason, "top_finding": top and top.model_copy(update={"message": redact(top.message)})}
        rows[entry.id] = replace(row, place=row.place.model_copy(update=safe))
    places = sorted(
        in_order([row.place for row in rows.values()]), key=lambda place: GRADES.index(rows[place.id].grade)
    )
    return [replace(rows[p.id], place=p.model_copy(update={"rank": rank})) for rank, p in enumerate(places, start=1)]


def _write_paper(workspace: Workspace, site: Website, stage: Path, row: Listing) -> Exhibit | None:
    entry = row.standing.entry
    audit = workspace.audit(entry)
    edition = edition_of(audit, row.standing, row.local, confirmed_only=site.confirmed_only) if audit else None
    pins = entry.result.inputs if entry.result else ()
    material = Material()
    if edition and edition.findings:
        paper, repo, *supplements = map(workspace.snapshot, pins)
        material = Material(
            archives.member(paper, "paper.pdf"),
            lambda path: archives.member(repo, f"files/{path}"),
            {number: archives.member(archive, "paper.pdf") for number, archive in enumerate(supplements, start=1)},
        )
    files = paper_files(edition, material, site=site, row=row, root="../../")
    folder.write_all((stage / row.address).parent, files)
    if edition is None:
        return None
    top = next(iter(edition.findings), None)
    return Exhibit(
        edition.audit.tool_version,
        edition.audit.rules,
        edition.audit.repository,
        top,
        is_confirmed=bool(top and edition.is_confirmed(top)),
        has_snapshots=not any(map(workspace.lacks_snapshot, pins)),
    )


def _shared_pages(
    site: Website, rows: list[Listing], exhibits: dict[str, Exhibit | None]
) -> Iterator[tuple[str, bytes]]:
    batches: dict[str, list[Listing]] = {}
    for row in sorted(rows, key=lambda row: row.place.batch):
        batches.setdefault(row.place.batch, []).append(row)
    rules = choose_rules()
    render = partial(templates.render, site=site, tally=_tally)
    yield ".nojekyll", b""
    for name in ("site.css", "table.js"):
        yield f"assets/{name}", templates.bundled(f"assets/{name}").encode()
    yield "index.html", render("home", root="", rows=rows, batches=batches)
    yield "papers.html", render("papers", root="", rows=rows, batches=batches)
    yield "method.html", render("method", root="", rules=rules)
    for rule in rules:
        yield f"rules/{rule.id.replace('/', '-')}.html", render("rule", root="../", rule=rule)
    for name, members in batches.items():
        yield f"batches/{file_name(name)}.html", render("batch", root="../", name=name, rows=members, exhibits=exhibits)


def _tally(rows: Sequence[Listing]) -> dict[str, int]:
    counts = Counter(row.grade for row in rows)
    return {grade: counts[grade] for grade in GRADES if counts[grade] or grade != AWAITING}
