"""A true audit passes the evidence gate, and a tampered one fails with the reason."""

import json

import pytest

import reprocheck
from reprocheck.pipeline.gate import Gate
from reprocheck.pipeline.verification import Whereabouts, verify
from tests.programs import LEAKY, ON_VALIDATION, TIDY, study

FILES = TIDY | {"train.py": LEAKY + "fit(lr=0.01, batch_size=8)\n", "README.md": "Run `python gone.py`."}
PAPER = study(ON_VALIDATION, "We use a learning rate of 0.001 and a batch size of 8.")


@pytest.fixture(scope="module")
def written(make_paper, make_folder):
    return reprocheck.audit(make_paper(PAPER), make_folder(FILES)).model_dump_json()


@pytest.fixture
def stored(written):
    return json.loads(written)


def reasons(stored, **moved):
    return " / ".join(map(str, verify(reprocheck.Audit.model_validate(stored), Whereabouts(**moved))))


def finding(stored, rule):
    return next(finding for finding in stored["findings"] if finding["rule"].endswith(rule))


def claim(stored, key):
    return next(claim for claim in stored["claims"] if claim["key"] == key)


def reword(quote, old, new):
    quote["text"] = quote["text"].replace(old, new)


TAMPERINGS = {
    "a word": (lambda a: reword(finding(a, "checkpoint")["quotes"][0], "validation", "test"), "is not on page 1"),
    "a decimal point": (lambda a: reword(claim(a, "learning_rate")["quote"], "0.001", "00.01"), "is not on page 1"),
    "a page": (lambda a: finding(a, "checkpoint")["quotes"][0].update(page=2), "is not on page 2"),
    "a README": (lambda a: reword(finding(a, "missing-file")["quotes"][0], "gone", "main"), "is not at README.md:1"),
    "code": (lambda a: finding(a, "checkpoint")["trace"][0].update(code="cheat()"), "and not `cheat()`"),
    "a location": (lambda a: finding(a, "checkpoint")["location"].update(line=2), "is not a step of its trace"),
    "evidence": (lambda a: claim(a, "batch_size")["evidence"][0].update(line=99, end_line=99), "no train.py:99"),
    "a path": (lambda a: claim(a, "batch_size")["evidence"][0].update(path="../x"), "there is no ../x"),
    "no status": (lambda a: claim(a, "batch_size").pop("status"), "it has no status"),
    "a kinder status": (lambda a: claim(a, "learning_rate").update(status="supported"), "the ledger has as supported"),
    "a harsher status": (lambda a: claim(a, "accuracy").update(status="contradicted"), "no finding shows that"),
    "a lost claim": (lambda a: a["claims"].remove(claim(a, "learning_rate")), "is not in the ledger"),
    "a lost finding": (lambda a: a["findings"].remove(finding(a, "hyperparameter")), "no finding shows that"),
    "a finding's tier": (lambda a: finding(a, "hyperparameter").update(tier="S"), "its rule gives at most B"),
    "a message": (lambda a: finding(a, "hyperparameter").update(message="all is well"), "was edited"),
    "a value": (lambda a: claim(a, "batch_size").update(values=[7]), "was edited"),
    "a lost absence": (lambda a: a["findings"].remove(finding(a, "missing-file")), "was edited"),
    "the tier": (lambda a: a.update(tier="none"), "recorded as none, but the findings give S"),
}


def test_a_true_audit_passes(stored):
    assert len(stored["findings"]) > 2
    assert reasons(stored) == ""


@pytest.mark.parametrize(("tamper", "reason"), TAMPERINGS.values(), ids=TAMPERINGS)
def test_a_tampered_audit_fails(stored, tamper, reason):
    tamper(stored)
    assert reason in reasons(stored)


def test_inputs_may_move_but_not_change(stored, make_paper, make_folder):
    assert reasons(stored, paper=str(make_paper(PAPER)), repo=str(make_folder(FILES))) == ""
    assert "the paper: its sha256" in reasons(stored, paper=str(make_paper(study())))
    edited = reasons(stored, repo=str(make_folder(FILES | {"train.py": "\n" + FILES["train.py"]})))
    assert "the repository: its sha256" in edited
    assert "train.py:13 reads" in edited


def test_a_work_tree_that_has_moved_on_is_read_at_the_pinned_commit(make_repository):
    repository = make_repository(FILES)
    audit = reprocheck.scan(repository.path, select="leakage")
    repository.commit({"train.py": "print(1)"})
    assert verify(audit, Whereabouts()) == []


def test_a_link_in_an_audit_cannot_reach_a_private_server_unless_the_user_gives_it(server, make_repository):
    url = server.publish(make_repository(FILES))
    audit = reprocheck.scan(url, select="leakage")
    server.requests.clear()
    with pytest.raises(reprocheck.InputError, match="--repo"):
        verify(audit, Whereabouts())
    assert not server.requests
    assert verify(audit, Whereabouts(repo=url)) == []


def test_what_fails_while_auditing_is_left_out_and_listed(make_folder):
    audit = reprocheck.scan(make_folder({"train.py": LEAKY}), select="leakage")
    admitted = Gate(None, None).admit(audit)
    assert (audit.tier, admitted.tier, admitted.findings) == ("S", None, ())
    assert admitted.not_checked[0].reason.startswith("left out by the evidence gate")
