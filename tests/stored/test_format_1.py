"""An audit and a workspace in format 1 keep opening, whole.

The samples are never regenerated or edited: users have files like them. If a test here fails, mend the reader. A new
format adds a new sample, with tests of its own.

They hold two of the demo's invented papers, and a row whose PDF was absent. The decisions and the citation counts are
invented too. The audit's two local paths, which are outside its seal, were made relative.
"""

import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from reprocheck.checks import RULES
from reprocheck.pipeline.stored import load_audit
from reprocheck.triage.review.decisions import read_log
from reprocheck.triage.review.desk import Desk
from reprocheck.triage.review.verification import verify_workspace
from reprocheck.triage.workspace import Workspace

SAMPLE = Path(__file__).parent / "format-1"
ADDED = "printed accuracy is the best of all epochs"
REPLY, DISMISSAL, MARKING = "The paper has a typo.", "A seed would change nothing here.", "An invented reason"


@pytest.fixture(autouse=True)
def workspace(tmp_path):
    shutil.copy(SAMPLE / "audit.json", tmp_path)
    return Workspace(shutil.copytree(SAMPLE / "workspace", tmp_path / "w"))


def cut_to(read, stored):
    """What was read, without the fields that were added after the sample was written."""
    if isinstance(read, dict) and isinstance(stored, dict):
        return {key: cut_to(value, stored[key]) for key, value in read.items() if key in stored}
    if isinstance(read, list) and isinstance(stored, list):
        return [cut_to(*pair) for pair in zip(read, stored, strict=True)]
    return read


def test_no_field_is_lost_or_changed_in_reading(workspace, tmp_path):
    files = [tmp_path / "audit.json", *sorted(tmp_path.glob("w/audits/*")), *sorted(tmp_path.glob("w/papers/*"))]
    lines = (tmp_path / "w" / "reviews.jsonl").read_bytes().splitlines()
    stored = [*(json.loads(file.read_bytes()) for file in files), *map(json.loads, lines)]
    records = [*map(load_audit, files[:3]), *workspace.entries(), *read_log(workspace)["tidepool"]]
    assert len(stored) == 11
    assert cut_to([record.model_dump(mode="json") for record in records], stored) == stored


def test_the_audit_verifies(workspace, run, tmp_path):
    # From the snapshots, since the demo's own files may change.
    result, folder = workspace.entry("tidepool").result, tmp_path / "tidepool"
    for pin in (result.paper, result.repo):
        with zipfile.ZipFile(workspace.snapshot(pin)) as archive:
            archive.extractall(folder)
    (folder / "files").rename(folder / "repo")
    done = run("verify", "audit.json", "--offline")
    assert (done.returncode, "3 findings and 12 claims" in done.stdout) == (0, True)


def test_the_audit_can_be_compared(run):
    comparison = json.loads(run("diff", "audit.json", "w/audits/tidepool.json", "--format", "json").stdout)
    assert [(change["fate"], change["finding"]["tier"]) for change in comparison["changes"]] == [
        ("still there", tier) for tier in "SBC"
    ]


def test_the_workspace_verifies(run):
    done = run("verify", "w")
    assert (done.returncode, "2 audits" in done.stdout) == (0, True)


def test_it_still_verifies_when_there_is_a_new_rule(workspace, monkeypatch):
    monkeypatch.setitem(RULES, "leakage/new", replace(RULES["leakage/early-stop"], id="leakage/new"))
    assert verify_workspace(workspace) == (2, [])


def test_but_not_when_an_entry_claims_that_more_was_checked(workspace):
    path = workspace.root / "papers" / "glasswing.json"
    path.write_bytes(path.read_bytes().replace(b'"leakage": "none"', b'"leakage": "full"'))
    assert [fault.subject for fault in verify_workspace(workspace)[1]] == ["glasswing, its entry"]


def test_the_queue(queue):
    places = queue()
    fields = ("id", "tier", "citations_s2", "citations_openalex", "venue_tier", "review", "mark")
    assert [tuple(place[field] for field in fields) for place in places.values()] == [
        ("tidepool", "S", 212, 187, 2, "started", "retraction-level risk"),
        ("glasswing", None, 5, None, None, "nothing-to-review", None),
        ("lost", None, None, None, None, "nothing-to-review", None),
    ]
    assert ("MATLAB" in places["glasswing"]["reason"], "no such file" in places["lost"]["reason"]) == (True, True)


def test_the_decisions(run):
    assert [line.split()[:4] for line in run("review", "w", "--list").stdout.splitlines()[1:]] == [
        ["5d24af491f07", "confirmed", "S", "leakage/select-checkpoint"],
        ["331ee9fd2878", "open", "B", "mismatch/hyperparameter"],
        ["dabb2827ce27", "confirmed", "B", "reviewer/finding"],
        ["62bb3a9bbab7", "dismissed", "C", "artifact/no-seed"],
    ]


@pytest.mark.parametrize(("actions", "state"), [(["dismiss"], "disputed"), (["dismiss", "reopen"], "open")])
def test_a_second_reviewers_decisions(workspace, actions, state):
    log = workspace.root / "reviews.jsonl"
    first = json.loads(log.read_bytes().splitlines()[0])
    with log.open("a") as lines:
        for day, action in enumerate(actions, start=26):
            later = {"at": f"2026-12-{day}T12:00:00Z", "action": action, "reviewers": ["Reviewer 2"]}
            print(json.dumps(first | later), file=lines)
    assert Desk.of(workspace, "tidepool", ()).finding(first["finding"]).state == state


def test_the_letter(run, tmp_path):
    run("review", "w", "--letters", "out")
    (letter,) = tmp_path.glob("out/*")
    said = ("which checkpoint is kept", ADDED, "evaluate it once", "batch size 64", "seed")
    assert [words in letter.read_text(encoding="utf-8") for words in said] == [True, True, True, False, False]


@pytest.mark.parametrize(
    ("options", "withheld"), [((), []), (("--confirmed-only",), [REPLY, DISMISSAL])], ids=["draft", "public"]
)
def test_the_site(run, tmp_path, options, withheld):
    done = run("site", "w", "--out", "site", *options)
    assert (done.returncode, done.stderr, "of 3 papers" in done.stdout) == (0, "", True)
    page = (tmp_path / "site" / "paper" / "tidepool" / "index.html").read_text(encoding="utf-8")
    # The picture and the line after the cited one are only in the snapshots.
    shown = ("A stored sample", "Semantic Scholar 212", ADDED, MARKING, REPLY, DISMISSAL, ".png", ">break<")
    assert [words for words in shown if words not in page] == withheld


def test_a_later_batch_audits_it_from_its_snapshots_and_keeps_a_reviewers_finding(batch, run, workspace):
    done = batch([{"id": "tidepool", "paper": "tidepool/paper.pdf", "repo": "tidepool/repo"}], "--select", "leakage")
    assert "1 done now" in done.stdout
    listed = run("review", "w", "tidepool", "--list").stdout
    assert listed.startswith("tidepool: tier S")
    assert "dabb2827ce27  confirmed" in listed
    # The narrower audit shows nothing to be fixed, and loses neither the reply nor the dismissal.
    assert [line.split()[1] for line in listed.splitlines()[1:]] == ["confirmed", "confirmed", "gone", "dismissed"]
    assert "replied 2026-12-25" in listed
    (earlier,) = workspace.root.glob("history/*")
    assert earlier.read_bytes() == (SAMPLE / "workspace" / "audits" / "tidepool.json").read_bytes()
