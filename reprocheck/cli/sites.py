"""Builds the site, and says where it is."""

from datetime import date
from pathlib import Path

from reprocheck.cli import console
from reprocheck.publish.site.build import Website, build_site
from reprocheck.publish.site.settings import load_settings
from reprocheck.publish.wording import count
from reprocheck.triage.review.decisions import cut_off_lines
from reprocheck.triage.workspace import Workspace


def build(
    workspace: Path, out: Path, *, confirmed_only: bool = False, title: str | None = None, contact: str | None = None
) -> None:
    opened = Workspace(workspace)
    settings = load_settings(opened.root / "site.yaml", title=title, contact=contact)
    if confirmed_only and not settings.contact:
        console.tell("warning", "authors will have nowhere to dispute a finding; give --contact")
    for warning in cut_off_lines(opened):
        console.tell("warning", warning)
    for entry in (entry for entry in opened.entries() if entry.setback):
        console.tell("warning", f"the audit of {entry.id} may be out of date, as it was not redone: {entry.setback}")
    with console.progress("Building", None):
        papers, uncached, damaged = build_site(opened, out, Website(settings, confirmed_only, date.today()))
    for id in damaged:
        console.tell("warning", f"the audit of {id} is damaged, so its page has no evidence; run the batch again")
    if uncached:
        console.tell(
            "warning", f"{count(uncached, 'paper')} with no cached snapshot will lack pictures; run the batch again"
        )
    form = "The site" if confirmed_only else "The draft site"
    console.show(f"{form} of {count(papers, 'paper')} is at {(out / 'index.html').absolute()}")
