"""What becomes of a proposal: in the queue, on the site, in a letter and after a new audit."""

from reprocheck.reading.operations import SecondReader
from reprocheck.reading.records import Submission
from reprocheck.triage.review import decisions
from reprocheck.triage.review.decisions import Action
from reprocheck.triage.review.desk import Desk
from reprocheck.triage.review.verification import verify_workspace
from reprocheck.triage.workspace import Workspace
from tests.reading.pair import ABSENCE, LOSS, SIGN


def propose(workspace, *proposals, agent="first agent", answers=()):
    with SecondReader(Workspace(workspace)) as reading:
        return list(reading.submit("cairn", agent, Submission(proposals=proposals, answers=answers)).proposals)


def desk(workspace):
    return Desk.of(Workspace(workspace), "cairn", ["first reviewer"])


def decide(workspace, action, id, reason=None):
    before = desk(workspace)
    decisions.append(before.workspace, before.decide(action, before.finding(id), reason))


def test_it_is_published_only_once_a_person_confirms_it(workspace, run, queue):
    def site(name, *options):
        assert run("site", "w", "--out", name, *options).returncode == 0
        files = (file for file in (workspace.parent / name).rglob("*") if file.suffix in (".html", ".json", ".md"))
        return "".join(file.read_text("utf-8") for file in files), (workspace.parent / name / "paper")

    assert queue("--proposed") == {}
    (id,) = propose(
        workspace, SIGN | {"message": "Quartz is added <script>here</script>\x1b[2J"}, agent="<i>helper</i>"
    )
    assert [(place["open_proposals"], place["top_finding"]) for place in queue("--proposed").values()] == [(1, None)]
    listed = run("review", "w", "cairn", "--list", "--rule", "agent").stdout
    assert "found by an audit agent, not individually re-verified (proposed by <i>helper</i>)" in listed

    _, papers = site("draft")
    draft = "".join(page.read_text("utf-8") for page in papers.rglob("*.html"))
    assert "Quartz" in draft
    assert "Found by an audit agent, not individually re-verified" in draft
    assert not any(text in draft for text in ("<script>here", "<i>helper", "\x1b", "Found by the tool"))
    public = ("--confirmed-only", "--contact", "chairs@example.org")
    assert "Quartz" not in site("public", *public)[0]
    run("review", "w", "--letters", "letters")
    assert not list(workspace.parent.glob("letters/*.md"))

    decide(workspace, Action.CONFIRM, id)
    assert desk(workspace).now.tier == "B"
    published, _ = site("public", *public)
    assert "Quartz" in published
    assert "helper" not in published


def test_an_agent_cannot_alter_or_undo_a_decision_even_under_the_reviewers_name(workspace):
    sign, absence = propose(workspace, SIGN, ABSENCE)
    decide(workspace, Action.CONFIRM, sign)
    decide(workspace, Action.DISMISS, absence, "The shipped data has no short drops.")
    *same, graver = propose(workspace, SIGN, ABSENCE, SIGN | {"tier": "S"}, agent="first reviewer")
    now = desk(workspace).now
    assert same == [sign, absence]
    assert {one.brief.id: one.state for one in now.findings} == {
        sign: "confirmed",
        absence: "dismissed",
        graver: "open",
    }
    assert now.tier == "B"


def test_it_follows_its_lines_through_new_audits(workspace, audit_again):
    answer = {"target": "metrics", "verdict": "cannot-tell", "note": "None is named.", "searched": "all files"}
    undecided, confirmed = propose(workspace, SIGN, SIGN | {"tier": "C"}, answers=[answer])
    decide(workspace, Action.CONFIRM, confirmed)

    audit_again({"loss.py": "import math\n\n" + LOSS})
    moved = desk(workspace).finding(undecided)
    assert [str(step.location) for step in moved.added.trace] == ["loss.py:4", "tune.ipynb:cell 2:2"]
    assert (moved.state, moved.agent, moved.added.trace[0].note) == ("open", "first agent", "the term is added")
    assert desk(workspace).finding(confirmed).state == "reopened"
    assert verify_workspace(Workspace(workspace)) == (1, [])
    with SecondReader(Workspace(workspace)) as reading:
        assert reading.status("cairn").reading.state == "unread"

    audit_again({"loss.py": LOSS.replace("+", "-")})
    now = desk(workspace).now
    assert [(one.brief.id, one.state) for one in now.past] == [(undecided, "gone")]
    assert [(one.brief.id, one.state) for one in now.findings] == [(confirmed, "reopened")]
