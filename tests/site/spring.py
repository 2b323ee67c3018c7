"""A small round with real audits, in which each paper has gone another way."""

import json
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from fixtures.typeset import typeset
from reprocheck.publish.site.build import Website, build_site
from reprocheck.publish.site.settings import SiteSettings
from reprocheck.records import Tier
from reprocheck.triage.review.additions import Draft
from reprocheck.triage.review.decisions import Action, append
from reprocheck.triage.review.desk import Desk
from reprocheck.triage.workspace import Workspace
from tests.command import in_this_process
from tests.conftest import write_files
from tests.programs import LEAKY, ON_VALIDATION, SOUND, study

REPLY = "We agree; see https://example.org/pull/4?tab=files&w=1#top.\n\nA second paragraph, with <b>no</b> markup."
ADDED = "the layer is too small: it has two outputs"
RECIPE = ("We use a learning rate of 0.001.", "The batch size is 32.", "We train for 20 epochs.")
SETTINGS = "fit(lr=0.0625, batch_size=32, epochs=20)\n"
PROGRAMS = {
    "leaky": {"train.py": LEAKY + SETTINGS},
    "grouped": {"a.py": LEAKY, "b.py": LEAKY, "c.py": LEAKY},
    "fixed": {"train.py": LEAKY},
    "dismissed": {"train.py": LEAKY},
    "quiet": {"train.py": LEAKY},
    "disputed": {"train.py": LEAKY},
    "lead": {"oracle.py": LEAKY},
    "clean": {"train.py": SOUND},
    "unlicensed": {"train.py": SOUND},
    "partly": {"train.py": SOUND, "plots.ipynb": "{ cut off"},
}


@dataclass(frozen=True)
class Spring:
    """`ids` are each paper's findings in the first audit."""

    root: Path
    ids: dict[str, list[str]]

    def page(self, edition, paper, finding=None):
        address = (self.root / edition / "paper" / paper / "index.html").as_uri()
        return f"{address}#finding-{finding}" if finding else address

    def text(self, edition, paper):
        return "".join(path.read_text("latin-1") for path in (self.root / edition / "paper" / paper).iterdir())


def build(workspace, out, *, confirmed_only):
    site = Website(SiteSettings(contact="chairs@example.org"), confirmed_only, date.today())
    return build_site(workspace, out, site)


def hold(root: Path) -> Spring:
    for name, files in PROGRAMS.items():
        write_files(root / name, files | ({} if name == "unlicensed" else {"LICENSE": "MIT"}))
    typeset(study(ON_VALIDATION, *RECIPE), root / "a.pdf")
    rows = {name: {"id": name, "repo": name, "title": name.capitalize()} for name in PROGRAMS}
    rows["leaky"] |= {"paper": "a.pdf", "authors": "First Author; Second Author", "year": 2024}
    rows["leaky"] |= {"contact": "corresponding@example.org", "title": "Pebbles’ “Naïve” Self–Sorting in Tromsø"}
    rows["absent"] = {"id": "absent", "repo": "https://intranet.example.org/embargoed/code"}
    (root / "spring.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows.values()))
    _batch(root)
    workspace = Workspace(root / "w")
    ids = {entry.id: [finding.id for finding in entry.result.findings] for entry in workspace.entries()}
    _review(workspace, ids)
    write_files(root / "fixed", {"train.py": SOUND})
    _batch(root)
    build(workspace, root / "draft", confirmed_only=False)
    build(workspace, root / "public", confirmed_only=True)
    return Spring(root, ids)


def _batch(root):
    rules = ("--select", "leakage", "--select", "mismatch/hyperparameter", "--select", "artifact/no-licence")
    in_this_process(root, "batch", "spring.jsonl", "--out", "w", "--offline", *rules).check_returncode()


def _review(workspace, ids):
    def decide(paper, action, text=None, reviewer="first reviewer"):
        desk = Desk.of(workspace, paper, [reviewer])
        append(workspace, desk.decide(action, desk.finding(ids[paper][0]), text))

    for paper in ("leaky", "fixed", "dismissed", "disputed"):
        decide(paper, Action.CONFIRM)
        decide(paper, Action.TELL)
        decide(paper, Action.REPLY, REPLY)
    desk = Desk.of(workspace, "grouped", ["first reviewer"])
    confirmations = (desk.decide(Action.CONFIRM, finding) for finding in desk.now.findings)
    append(workspace, *(decision.model_copy(update={"is_bulk": True}) for decision in confirmations))
    decide("dismissed", Action.DISMISS, "a note among reviewers")
    decide("quiet", Action.DISMISS, "a note among reviewers")
    decide("disputed", Action.DISMISS, "a note among reviewers", reviewer="second reviewer")
    desk = Desk.of(workspace, "leaky", ["first reviewer"])
    claims = {claim.key: claim for claim in desk.claims()}
    append(
        workspace,
        desk.add(Draft(ADDED, Tier.C, "train.py:7")),
        desk.judge(Action.REJECT, claims["epochs"], "another loop"),
    )
