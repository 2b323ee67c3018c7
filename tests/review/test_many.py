"""Several reviewers, findings and papers. No audit is opened, so the entries are written by hand."""

from datetime import date

import pytest

from reprocheck.records.citations import Work
from reprocheck.triage.review.decisions import cut_off_lines, read_log
from reprocheck.triage.review.queue import standings
from reprocheck.triage.review.verification import verify_workspace
from reprocheck.triage.workspace import Workspace
from reprocheck.triage.workspace.entry import Brief, PaperEntry, Pin, Result
from tests.conftest import GitRepository
from tests.review.reviewers import ONE, OTHER

FINDINGS = {
    "leak": ("leakage/early-stop", "S", False),
    "lead": ("leakage/early-stop", "S", True),
    "seed": ("artifact/no-seed", "C", False),
    "tidy": ("artifact/no-licence", "D", False),
}
PAPERS = {"a": ("leak", "seed", "tidy", "lead"), "b": ("seed", "tidy"), "c": ("lead",), "d": ("tidy",), "e": ()}
WHY = ("--reason", "misread")


@pytest.fixture(autouse=True)
def workspace(tmp_path):
    workspace, pin = Workspace.create(tmp_path / "w"), Pin(reference=None)
    briefs = {
        id: Brief(id=id, rule=rule, tier=tier, is_lead=is_lead, message="", location=None, evidence=id)
        for id, (rule, tier, is_lead) in FINDINGS.items()
    }
    for id, found in PAPERS.items():
        findings = [briefs[name] for name in found]
        result = Result(on=date.today(), toolkit="", paper=pin, repo=pin, findings=findings, is_covered=True)
        workspace.save(PaperEntry(id=id, batch="spring", listed=Work(), result=result))
    return workspace


@pytest.fixture
def now(workspace):
    return lambda paper="a": next(now for now in standings(workspace) if now.entry.id == paper)


@pytest.fixture
def decided(workspace):
    return lambda: {
        f"{now.entry.id} {finding.brief.id}": finding.state
        for now in standings(workspace)
        for finding in now.findings
        if finding.state != "open"
    }


CONFIRM, DISMISS, REOPEN = ("--confirm", "leak"), ("--dismiss", "leak", *WHY), ("--reopen", "leak")


@pytest.mark.parametrize(
    ("steps", "state"),
    [
        ([DISMISS + ONE, CONFIRM + OTHER], "disputed"),
        ([CONFIRM + ONE, DISMISS + OTHER, CONFIRM + ONE], "disputed"),
        ([DISMISS + ONE, (*CONFIRM, "--reviewer", "reviewer  1")], "confirmed"),
        ([DISMISS + ONE, CONFIRM + OTHER, CONFIRM + ONE], "confirmed"),
        ([DISMISS + ONE, CONFIRM + OTHER, DISMISS + ONE + OTHER], "dismissed"),
        ([DISMISS + ONE, CONFIRM + OTHER, REOPEN + OTHER], "dismissed"),
        ([DISMISS + ONE, REOPEN + ONE], "open"),
        ([DISMISS + ONE, REOPEN + OTHER], "open"),
        ([DISMISS + ONE, REOPEN + OTHER, CONFIRM + OTHER], "disputed"),
        ([CONFIRM + ONE + OTHER, DISMISS + OTHER], "disputed"),
    ],
)
def test_no_reviewer_overrides_another(review, decided, steps, state):
    for step in steps:
        assert "error" not in review("w", "a", *step).stderr
    assert decided().get("a leak", "open") == state


def test_a_merge_brings_out_a_disagreement(review, workspace, now):
    copy = GitRepository(workspace.root)
    copy.git("init", "--initial-branch=main")
    copy.commit({"reviews.jsonl": ""})
    copy.git("branch", "other")
    review("w", "a", *DISMISS, *ONE)
    copy.git("commit", "--all", "--message", "Dismiss")
    copy.git("switch", "other")
    review("w", "a", *CONFIRM, *OTHER)
    copy.git("commit", "--all", "--message", "Confirm")
    copy.git("merge", "main")
    assert (now().progress, now().tier) == ("disputed", "S")
    assert 'Reviewer 1 dismissed it ("misread"), and Reviewer 2 confirmed it' in review("w", "--list").stdout


def test_several_ids_are_all_decided_or_none_is(review, decided, workspace):
    assert "not one of the findings" in review("w", "a", *DISMISS, "--dismiss", "none", *ONE).stderr
    assert "one for each" in review("w", "a", *DISMISS, *WHY, *ONE).stderr
    assert decided() == {}
    review("w", "a", *DISMISS, "--dismiss", "seed", "--reason", "no randomness", *ONE)
    review("w", "a", "--confirm", "tidy,lead", *ONE)
    assert decided() == {"a leak": "dismissed", "a seed": "dismissed", "a tidy": "confirmed", "a lead": "confirmed"}
    assert [decision.text for decision in read_log(workspace)["a"]] == ["misread", "no randomness", None, None]


def test_by_rule_or_tier_across_papers(review, decided, now):
    assert "needs a paper, a --rule or a --tier" in review("w", "--confirm", "all", *ONE).stderr
    assert "give `all`" in review("w", "a", *CONFIRM, "--tier", "B", *ONE).stderr
    review("w", "a", "--confirm", "tidy", *OTHER)
    assert review("w", "--dismiss", "all", "--tier", "d", *WHY, *ONE).stdout == "2 findings of 2 papers dismissed.\n"
    review("w", "--confirm", "all", "--rule", "leakage", *ONE)
    assert decided() == {"a leak": "confirmed", "a tidy": "confirmed", "b tidy": "dismissed", "d tidy": "dismissed"}
    assert (now("d").is_clean, now("d").looked_on) == (True, None)
    review("w", "--reopen", "all", "--rule", "artifact", *ONE)
    assert decided() == {"a leak": "confirmed", "a tidy": "confirmed"}
    review("w", "--retier", "all", "--rule", "artifact/no-seed", "--tier", "D", *WHY, *ONE)
    assert now("b").tier == "D"
    assert [line[:6] for line in review("w", "--list", "--tier", "S").stdout.splitlines()] == ["a: tie", "  leak"]


def test_a_tier_changes_with_a_reason_and_two_tiers_are_a_dispute(review, now):
    assert "needs its --reason" in review("w", "a", "--retier", "leak", "--tier", "B", *ONE).stderr
    assert "needs the new --tier" in review("w", "a", "--retier", "leak", *WHY, *ONE).stderr
    listed = review("w", "a", "--retier", "leak", "--tier", "B", "--reason", "only a baseline", *ONE).stdout
    assert (now().tier, "was tier S: only a baseline" in listed) == ("B", True)
    assert "is disputed" in review("w", "a", "--retier", "leak", "--tier", "A", *WHY, *OTHER).stderr
    review("w", "a", "--reopen", "leak", *ONE)
    assert (now().tier, now().top.state) == ("A", "open")


def test_leads_hold_up_a_paper_that_would_be_clean_and_housekeeping_does_not(review, now):
    assert [(now(id).progress, now(id).is_clean) for id in "cde"] == [
        ("unreviewed", False),
        ("nothing-to-review", False),
        ("nothing-to-review", True),
    ]
    assert "no issues found" not in review("w", "c", "--list").stdout
    assert "wait for a decision: lead" in review("w", "c", "--sign-off", *ONE).stderr
    review("w", "a", "--confirm", "leak,seed", *ONE)
    assert now().progress == "reviewed"
    review("w", "a", "--dismiss", "leak,seed", *WHY, *ONE)
    assert (now().progress, [finding.brief.id for finding in now().waiting]) == ("started", ["lead"])
    review("w", "e", "--sign-off", *ONE)
    assert (now("e").progress, now("e").looked_on is not None) == ("reviewed", True)


def test_a_line_that_is_cut_off_anywhere_is_reported(review, workspace, run, decided):
    review("w", "a", "--dismiss", "leak", "--reason", "a {naïve} reading}", *ONE)
    log = workspace.root / "reviews.jsonl"
    line = log.read_bytes().rstrip()
    for length in range(1, len(line)):
        log.write_bytes(line[:length])
        assert (read_log(workspace), len(cut_off_lines(workspace))) == ({}, 1), line[:length]
    warning = "line 1 is cut off, so a decision (paper a, action dismiss, finding leak) is missing"
    assert warning in review("w", "a", "--confirm", "seed", *ONE).stderr
    assert decided() == {"a seed": "confirmed"}
    assert warning in run("queue", "w").stderr
    assert warning in str(verify_workspace(workspace)[1][0])
