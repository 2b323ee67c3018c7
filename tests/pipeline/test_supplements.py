"""A paper's supplements, from the command to the published site."""

import json
import shutil

import pytest

import reprocheck
from tests.programs import LEAKY, NETWORK, ON_VALIDATION, TIDY, audit_leakage, study
from tests.site.test_disclosure import NAME, audit_of, everything

RATE = "We train with a learning rate of 0.003."
NOTES = "These notes give the details that did not fit in the paper, and they follow its order."


def appendix(*sentences):
    """With no title, abstract or heading."""
    return "\n\n".join((*sentences, NOTES, "Each pebble was washed and dried before it was dropped."))


@pytest.fixture
def supplement(make_paper, tmp_path):
    return shutil.move(make_paper(appendix(ON_VALIDATION)), tmp_path / "private-notes.pdf")


def test_a_setting_in_a_supplement_is_set_against_the_code(run, make_paper, make_folder):
    program = f"import torch\n{NETWORK}learn(torch.load('train.pt'))\n"
    pair = make_paper(study()), make_folder(TIDY | {"train.py": program})
    given = ("--supplement", make_paper(appendix()), "--supplement", make_paper(appendix(RATE)))
    audit = json.loads(run("audit", *pair, *given, "--format", "json").stdout)
    (finding,) = [finding for finding in audit["findings"] if finding["rule"] == "mismatch/hyperparameter"]
    assert [(quote["supplement"], quote["page"], quote["text"]) for quote in finding["quotes"]] == [(2, 1, RATE)]
    assert [pinned["number"] for pinned in audit["supplements"]] == [1, 2]
    for format in ("text", "markdown", "sarif", "html"):
        assert "supplement 2 p. 1" in run("audit", *pair, *given, "--format", format).stdout


def test_its_tables_know_the_papers_method_and_are_not_the_papers_tables(make_paper, make_folder):
    table = "\n\nTable 1: Test accuracy of each method.\n\n| Method | Accuracy |\n| Sieve | 70.1 |\n| Cairn | 81.5 |\n"
    audit = audit_leakage(make_paper(study()), make_folder(TIDY), supplements=[make_paper(appendix() + table)])
    cells = [(claim.table, claim.qualifier, claim.quote.supplement) for claim in audit.claims if claim.table]
    assert cells == [("Table 1 of supplement 1", "baseline", 1), ("Table 1 of supplement 1", None, 1)]


def test_verify_checks_it_and_can_be_told_where_it_is(run, make_paper, make_folder, supplement, tmp_path):
    pair = make_paper(study()), make_folder({"train.py": LEAKY})
    run("audit", *pair, "--supplement", supplement, "--select", "leakage", "--output", "audit.json")
    assert run("verify", "audit.json").returncode == 0
    shutil.move(supplement, tmp_path / "moved.pdf")
    assert "--supplement" in run("verify", "audit.json").stderr
    assert run("verify", "audit.json", "--supplement", "moved.pdf").returncode == 0
    shutil.copy(make_paper(appendix(RATE)), supplement)
    changed = run("verify", "audit.json")
    assert changed.returncode == 1
    assert all(
        words in " ".join(changed.stdout.split()) for words in ("supplement 1: its sha256", "of supplement 1 as")
    )


@pytest.mark.parametrize("content", [b"plain words", b"%PDF-1.4 and no more"])
def test_one_that_cannot_be_read_costs_nothing_else(content, run, make_paper, make_folder, supplement, tmp_path):
    (tmp_path / "private-draft.pdf").write_bytes(content)
    command = ("audit", make_paper(study()), make_folder({"train.py": LEAKY}), "--select", "leakage")
    command += ("--supplement", "./private-draft.pdf", "--supplement", supplement)
    done = run(*command, "--output", "audit.json")
    audit = json.loads((tmp_path / "audit.json").read_text())
    assert (done.returncode, [gap["what"] for gap in audit["not_checked"]]) == (0, ["supplement 1"])
    assert (audit["coverage"], audit["findings"][0]["quotes"][0]["supplement"]) == ({"leakage": "full"}, 2)
    assert run("verify", "audit.json").returncode == 0
    assert "private-" not in run(*command, "--format", "html").stdout


def test_a_path_that_does_not_exist_is_refused(make_paper, make_folder, tmp_path):
    with pytest.raises(reprocheck.InputError, match=r"absent\.pdf"):
        audit_leakage(make_paper(study()), make_folder(TIDY), supplements=tmp_path / "absent.pdf")


def test_a_batch_keeps_them_and_audits_again_when_they_change(
    batch, run, make_paper, make_folder, supplement, tmp_path
):
    row = {"id": "a", "paper": make_paper(study()), "repo": make_folder({"train.py": LEAKY})}

    def is_audited(*supplements):
        return "1 done now" in batch([row | {"supplements": supplements}], "--select", "leakage").stdout

    assert [is_audited(), is_audited(supplement), is_audited(supplement)] == [True, True, False]
    shutil.copy(make_paper(appendix(ON_VALIDATION, RATE)), supplement)
    assert is_audited(supplement)
    (tmp_path / "private-draft.pdf").write_text("plain words")
    assert is_audited("private-absent.pdf", "private-draft.pdf", supplement)
    supplement.unlink()
    assert run("verify", "w").returncode == 0
    added = run("review", "w", "a", "--add", "Odd", "--tier", "C", "--at", "train.py:9", "--quote", "0.003", *NAME)
    assert added.returncode == 0
    run("site", "w", "--out", "site")
    page = everything(tmp_path / "site")
    assert all(words in page for words in ("Supplement 3, page 1", 'class="crop"'))
    assert not any(words in page for words in ("private-", str(tmp_path)))
    assert {finding["quotes"][0]["supplement"] for finding in audit_of(tmp_path, "a")["findings"]} == {3}


def test_a_sheet_lists_several_and_links_are_fetched_once(run, server, make_paper, make_folder, supplement, tmp_path):
    link = server.add("notes.pdf", make_paper(appendix(RATE)).read_bytes())
    row = f"a,{make_paper(study())},{make_folder(TIDY)},{link}; {supplement.name}"
    (tmp_path / "list.csv").write_text(f"id,paper,repo,Supplement\n{row}\n")
    services = dict.fromkeys(("REPROCHECK_SEMANTIC_SCHOLAR_URL", "REPROCHECK_OPENALEX_URL"), server.url)
    for _ in range(2):
        run("batch", "list.csv", "--out", "w", "--select", "leakage", variables=services)
    audit = json.loads((tmp_path / "w" / "audits" / "a.json").read_text())
    assert [(pinned["url"], pinned["path"]) for pinned in audit["supplements"]] == [(link, None), (None, None)]
    assert [request.path for request in server.requests].count("/notes.pdf") == 1
    assert run("verify", "w").returncode == 0
