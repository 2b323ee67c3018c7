"""Answers that share a cause, and targets with nothing to implement."""

from reprocheck.reading.operations import SecondReader
from reprocheck.reading.records import Submission
from reprocheck.triage.workspace import Workspace
from tests.reading.pair import SIGN


def answer(target, verdict="differs", **evidence):
    return {"target": target, "verdict": verdict, "note": "Compared.", **evidence}


def submit(reading, *answers):
    receipt = reading.submit("cairn", "first agent", Submission(answers=answers))
    return receipt, {one.subject: one.reason for one in receipt.refused.items if one.of == "answer"}


def test_an_answer_can_rest_on_another_targets_proposal(workspace):
    with SecondReader(Workspace(workspace)) as reading:
        receipt, refused = submit(
            reading,
            answer("table-1", same_as="method-1"),
            answer("method-1", proposals=[SIGN]),
            answer("values", proposals=[SIGN | {"quote": "we add the entropy"}]),
            answer("metrics", same_as="values"),
            answer("data-1", same_as="data-1"),
            answer("datasets", "agrees", same_as="method-1"),
            answer("ablations"),
        )
        (id,) = receipt.proposals
        assert receipt.answered == ("table-1", "method-1")
        assert "what it shares with values was refused" in refused["metrics"]
        assert "you have no `differs` there" in refused["data-1"]
        assert all(words in refused["ablations"] for words in ("`same_as`", "`findings`", "accepted proposal"))
        submit(reading, answer("metrics", same_as=["method-1", "table-1"]))
        log = reading.status("cairn").log.items
    assert {f"first agent: {target} differs: Compared. [{id}]" for target in ("table-1", "metrics")} <= set(log)


def test_not_applicable_needs_evidence_and_is_never_for_the_code(workspace):
    with SecondReader(Workspace(workspace)) as reading:
        receipt, refused = submit(
            reading,
            answer("table-1", "not-applicable", quote="Accuracy on the invented Pebble benchmark"),
            answer("method-1", "not-applicable"),
            answer("values", "not-applicable", quote="we now prove the lemma"),
            answer("data-1", "not-applicable", searched="all files"),
        )
    assert receipt.reading.verdicts == {"not-applicable": 1}
    assert "needs a `quote`" in refused["method-1"]
    assert "always applies" in refused["data-1"]
