"""Builds the site, and says where it is."""

from datetime import date
from pathlib import Path

from reprocheck.cli import console
from reprocheck.cli.notices import warn_of_cut_lines, warn_of_setback
from reprocheck.publish.site.build import Website, build_site
from reprocheck.publish.site.settings import load_settings
from reprocheck.publish.wording import count
from reprocheck.triage.workspace import Workspace


def build(
    workspace: Path, out: Path, *, confirmed_only: bool = False, title: str | None = None, contact: str | None = None
) -> None:
    opened = Workspace(workspace)
    settings = load_settings(opened.root / "site.yaml", title=title, contact=contact)
    if confirmed_only and not settings.contact:
        console.tell("warning", "authors will have nowhere to dispute a finding; give --contact")
    warn_of_cut_lines(opened)
    for entry in opened.entries():
        warn_of_setback(entry.id, entry.setback)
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
