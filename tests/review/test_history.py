from datetime import date

from reprocheck.triage.review.verification import verify_workspace
from reprocheck.triage.workspace import Workspace
from reprocheck.triage.workspace.history import with_history
from reprocheck.triage.workspace.summary import summarised
from tests.programs import LEAKY, SOUND
from tests.review.reviewers import ONE

EARLIER = date(2020, 1, 1)


def backdate(case):
    workspace = Workspace(case.root)
    entry = workspace.entry("a")
    workspace.save(entry.model_copy(update={"result": entry.result.model_copy(update={"on": EARLIER})}))


def test_a_fixed_finding_keeps_its_addresses_its_reply_and_its_audit(case):
    first = (case.root / "audits" / "a.json").read_bytes()
    backdate(case)
    case.review("--reply", case.leak, "--text", "We will look.", *ONE)
    assert "still has" in case.review("--fixed", case.leak, *ONE).stderr
    # Its line is edited, which gives it another id.
    case.revise(LEAKY.replace("score > best", "score >= best"))
    (edited,) = case.desk().now.findings
    assert (edited.former_ids, edited.history[0].on, case.desk().now.past) == ((case.leak,), EARLIER, ())
    case.review("--confirm", case.leak, *ONE)
    case.revise(SOUND)
    fixed = case.finding()
    assert (fixed.state, fixed.was_confirmed, fixed.replies[0].text) == ("fixed", True, "We will look.")
    assert [event.kind for event in fixed.history] == ["found", "replied", "fixed"]
    assert "if score >= best:" in [step.code for step in fixed.in_full().trace]
    assert (case.place().is_clean, case.place().looked_on, case.place().history["fixed"]) == (True, None, 1)
    workspace = Workspace(case.root)
    earlier = workspace.entry("a").history.audits
    assert (len(earlier), (case.root / "history" / earlier[0].name).read_bytes()) == (2, first)
    assert verify_workspace(workspace) == (1, [])
    (case.root / "history" / earlier[0].name).write_bytes(first.replace(b"score > best", b"score < best"))
    assert "earlier audit" in str(verify_workspace(workspace)[1][0])


def test_a_dismissed_finding_is_never_called_fixed(case):
    case.review("--dismiss", case.leak, "--reason", "misnamed", *ONE)
    case.revise(SOUND)
    (past,) = case.desk().now.past
    assert (past.state, past.decision.text, len(past.history)) == ("dismissed", "misnamed", 1)
    case.revise(LEAKY)
    assert (case.finding().state, case.desk().now.past) == ("dismissed", ())


def test_a_finding_that_was_not_checked_again_is_not_fixed_until_it_is(case):
    case.review("--confirm", case.leak, *ONE)
    case.revise(SOUND, "--select", "leakage/early-stop")
    assert (case.finding().state, case.place().is_clean) == ("reopened", False)
    assert "did not run this rule" in case.review("--list").stdout
    case.revise(SOUND)
    assert (case.finding().state, case.finding().was_confirmed) == ("fixed", True)


def test_a_finding_that_only_a_change_of_rules_took_away_is_not_fixed(case):
    workspace = Workspace(case.root)
    entry = workspace.entry("a")
    audit = workspace.audit(entry).model_copy(update={"findings": ()})
    result = summarised(entry.result.model_copy(update={"toolkit": "a later release"}), audit)
    workspace.save(with_history(workspace, entry, result, audit), audit)
    assert (case.finding().state, "the rules no longer report it" in case.review("--list").stdout) == ("gone", True)


def test_a_damaged_audit_shows_nothing_to_be_fixed(case):
    (case.root / "audits" / "a.json").write_text("{")
    case.revise(SOUND)
    assert (case.finding().state, case.finding().departure.note) == ("gone", "the two audits cannot be compared")
    assert verify_workspace(Workspace(case.root)) == (1, [])
