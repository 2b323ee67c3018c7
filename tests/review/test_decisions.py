import json
import re

from reprocheck.records import Confidence
from reprocheck.triage.review.verification import verify_workspace
from reprocheck.triage.workspace import Workspace
from reprocheck.triage.workspace.summary import summarised
from tests.programs import LEAKY
from tests.review.reviewers import ADDED, ONE, OTHER


def test_a_dismissal_survives_line_shifts_and_reopens_with_new_evidence(case, tmp_path):
    assert "needs its --reason" in case.review("--dismiss", case.leak, *ONE).stderr
    assert "needs a name" in case.review("--confirm", case.leak).stderr
    listed = case.review("--dismiss", case.leak[:6], "--reason", "the file is misnamed", *ONE).stdout
    assert re.match(r"a: no issues found \(.*artifact.* not checked\), reviewed\n", listed)
    log = (tmp_path / "w" / "reviews.jsonl").read_text()
    assert case.state() == ("none", "reviewed")
    case.revise("# a note\n" + LEAKY)
    assert case.state() == ("none", "reviewed")
    case.revise(LEAKY.replace("best.pt", "final.pt"))
    assert case.state() == ("S", "reopened")
    # The dismissal was of other evidence, so this is no disagreement.
    case.review("--confirm", case.leak, *OTHER)
    assert case.state() == ("S", "reviewed")
    assert (tmp_path / "w" / "reviews.jsonl").read_text().startswith(log)


def test_from_the_keyboard(case, review, tmp_path):
    keys = "Could this confirm?\nr\nWe will look.\nDear chair\n.\nd\n\nt\nE\nt\nb\nonly a baseline\nc\n"
    assert "if score > best:" in review("w", *ONE, input=keys).stdout
    log = map(json.loads, (tmp_path / "w" / "reviews.jsonl").read_text().splitlines())
    assert [(decision["action"], decision["text"]) for decision in log] == [
        ("reply", "We will look.\nDear chair"),
        ("retier", "only a baseline"),
        ("confirm", None),
    ]
    assert case.state() == ("B", "reviewed")


def test_the_keyboard_offers_the_leads_once_nothing_else_counts(case):
    workspace = Workspace(case.root)
    entry = workspace.entry("a")
    (leak,) = (audit := workspace.audit(entry)).findings
    lead = leak.model_copy(update={"id": "1ead", "confidence": Confidence.LOW})
    audit = audit.model_copy(update={"findings": (leak, lead)})
    workspace.save(entry.model_copy(update={"result": summarised(entry.result, audit)}), audit)
    assert "lead 1ead" not in case.review(*ONE, input="s\ns\n").stdout
    assert "lead 1ead" in case.review(*ONE, input="d\nmisnamed\ns\n").stdout
    assert (case.state(), case.place().is_clean) == (("none", "started"), False)
    case.review(*ONE, input="c\n")
    assert case.state() == ("S", "reviewed")


def test_a_reviewers_own_finding_follows_its_line_and_reopens_when_the_code_changes(case):
    assert "there is no train.py:70" in case.review(*ADDED, "--at", "train.py:70", *ONE).stderr
    assert "no sentence of the paper" in case.review(*ADDED, "--quote", "we cheat", *ONE).stderr
    case.review("--dismiss", case.leak, "--reason", "misnamed", *ONE)
    case.review(*ADDED, *ONE)
    own = case.place().top_finding.id
    assert "nothing has changed" in case.review("--fixed", own, *ONE).stderr
    case.revise("\n\n" + LEAKY)
    assert (case.state(), case.finding(own).brief.location.line) == (("none", "reopened"), 9)
    assert not case.place().is_clean
    case.review("--confirm", own, *OTHER)
    assert case.state() == ("B", "reviewed")
    assert verify_workspace(Workspace(case.root)) == (1, [])
    case.revise(LEAKY.replace("Linear(4, 2)", "Linear(400, 2)"))
    assert case.state() == ("none", "reopened")
    assert "line or sentence is gone" in case.review("--confirm", own, *ONE).stderr
    case.review("--fixed", own, *ONE)
    assert (case.finding(own).state, case.finding(own).was_confirmed, case.place().is_clean) == ("fixed", True, True)


def test_an_absence_needs_its_promise_and_where_it_was_sought_but_no_line(case):
    absence = ("--add", "the recordings are not released", "--tier", "A", *ONE)
    promise, search = ("--quote", "each drop was recorded"), ("--searched", "the repository and its releases")
    assert "needs the --quote" in case.review(*absence, *search).stderr
    assert "where you --searched" in case.review(*absence, *promise).stderr
    case.review(*absence, *promise, *search)
    (own,) = (finding for finding in case.desk().now.findings if finding.added)
    assert (own.state, own.added.location, own.added.searched) == ("confirmed", None, search[1])
    case.revise("\n" + LEAKY)
    assert case.finding(own.brief.id).state == "reopened"
    case.review("--confirm", own.brief.id, *ONE)
    assert case.finding(own.brief.id).state == "confirmed"
    assert verify_workspace(Workspace(case.root)) == (1, [])


def test_a_claims_verdict_can_be_rejected(case):
    claim = next(claim for claim in case.desk().claims() if claim.kind == "selection-protocol")
    assert f"{claim.id}  unreviewed  contradicted" in case.review("--claims").stdout
    assert "needs its --reason" in case.review("--reject-claim", claim.id, *ONE).stderr
    assert "not one of the claims" in case.review("--reject-claim", case.leak, "--reason", "no", *ONE).stderr
    steps = [
        (("--reject-claim", claim.id[:5], "--reason", "it is about another study", *ONE), "rejected"),
        (("--accept-claim", claim.id, *OTHER), "disputed"),
        (("--reopen", claim.id, *ONE), "accepted"),
    ]
    for flags, state in steps:
        assert f"{claim.id}  {state}" in case.review(*flags).stdout
    assert case.desk().now.verdict_on(claim.model_copy(update={"status": "supported"})).state == "unreviewed"


def test_only_two_reviewers_together_can_mark_a_paper(case):
    mark = ("--mark", "retraction-level-risk", "--reason", "no result can be traced")
    assert "two reviewers" in case.review(*mark, *ONE, "--reviewer", " reviewer  1").stderr
    assert "rest on evidence" in case.review(*mark, *ONE, *OTHER).stderr
    case.review("--confirm", case.leak, *ONE)
    case.review(*mark, *ONE, *OTHER)
    assert case.place().mark == "retraction-level risk"
    case.review("--dismiss", case.leak, "--reason", "misread", *ONE)
    assert case.place().mark is None
    case.review("--confirm", case.leak, *ONE)
    case.review(*mark, *ONE, *OTHER)
    case.revise("\n" + LEAKY)
    assert (case.place().mark, case.state()) == (None, ("S", "reopened"))
