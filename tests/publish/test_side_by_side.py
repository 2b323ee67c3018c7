"""The tables that set the paper beside the code, in each report and on a site."""

from datetime import date

import pytest

import reprocheck
from reprocheck.publish import markdown
from reprocheck.publish.numbers import reported_numbers
from reprocheck.publish.side_by_side import experiment_tables
from reprocheck.publish.site.paper_page import PinnedFiles, standalone
from reprocheck.publish.terminal import report
from reprocheck.records import Confidence, Experiment, PairedRun
from reprocheck.records.citations import Work
from reprocheck.triage.workspace import Workspace
from reprocheck.triage.workspace.entry import PaperEntry, Pin, Result
from reprocheck.triage.workspace.summary import summarised
from tests.programs import NETWORK, TIDY, study
from tests.site.test_disclosure import NAME, audit_of, everything

PROGRAM = f"import torch\n{NETWORK}for epoch in range(20):\n    learn(torch.load('train.pt'))\n".replace(
    "0.1", "0.0625"
)
RECIPE = ("We train for 20 epochs.", "We use a learning rate of 0.003.", "Again, the learning rate is 0.003.")
TABLE = """
Table 1: Test accuracy of each method.

| Method | Accuracy |
| Sieve | 70.13 |
| Rake | 55.21 |
| Cairn | 64.57 |
"""
OUTPUT = {"results/scores.csv": "method,accuracy\nSieve,0.7013\nCairn,0.6457\n"}


@pytest.fixture
def audit(make_paper, make_folder):
    """With a pairing and a value in the code that hold a secret, some markup, and the value at fault."""
    found = reprocheck.audit(make_paper(study(*RECIPE) + TABLE), make_folder(TIDY | OUTPUT | {"train.py": PROGRAM}))
    settings = [claim.id for claim in found.claims if claim.kind == "hyperparameter"]
    run = PairedRun(path="train.py", command="python train.py --lr 0.0625 --password sesame <b>")
    experiment = Experiment(datasets=("Pebble",), runs=(run,), pairing="/home/quartz/a has 0.0625", claims=settings)
    in_code = {"in_code": "0.0625 `a|b` /home/quartz/a"}
    claims = [claim.model_copy(update=in_code) if claim.key == "learning_rate" else claim for claim in found.claims]
    return found.model_copy(update={"experiments": (experiment,), "claims": tuple(claims)})


def test_differences_come_first_and_repeats_are_one_row(audit):
    (table,) = experiment_tables(audit)
    assert (table.title, table.tally) == ("Pebble", "1 differs, 1 agrees")
    assert [(row.setting, row.in_paper, len(row.quotes)) for row in table.rows] == [
        ("learning rate", "0.003", 2),
        ("epochs", "20", 1),
    ]


def test_every_report_has_the_table_and_a_line_for_each_table_of_results(audit):
    page, written = standalone(audit, PinnedFiles(), ()), markdown.render(audit)
    for shown in (report.render(audit).plain, written, page):
        assert all(words in shown for words in ("--lr 0.0625", "train.py:3", "2 of 3 agree with results/scores.csv"))
        assert "Rake" not in shown
    assert ("Sieve" in written, "Baselines (1)" in page, r"a\|b" in written) == (False, True, True)
    assert not any(words in page for words in ("quartz", "sesame", "<b>"))


def test_an_audit_with_no_experiments_still_shows_its_settings(audit):
    (table,) = experiment_tables(audit.model_copy(update={"experiments": ()}))
    assert (table.title, len(table.rows)) == ("Settings", 2)


def test_a_difference_that_only_a_lead_shows_is_in_doubt(audit):
    leads = tuple(finding.model_copy(update={"confidence": Confidence.LOW}) for finding in audit.findings)
    assert experiment_tables(audit.model_copy(update={"findings": leads}))[0].rows[0].agreement == "in doubt"


def test_numbers_with_no_output_are_one_line_and_unread_ones_say_so(make_paper, make_folder):
    pair = make_paper(study(*RECIPE) + TABLE), make_folder(TIDY)
    lines = [reported_numbers(reprocheck.audit(*pair, select=rules))[-1].summary for rules in ("mismatch", "leakage")]
    assert lines == ["none of these 3 numbers has a shipped output", "these 3 numbers were not checked"]


def test_a_site_gives_no_hidden_finding_away_and_no_total_that_omits_it(audit, run, tmp_path):
    pin = Pin(reference=None)
    result = summarised(Result(on=date.today(), toolkit="", paper=pin, repo=pin), audit)
    Workspace.create(tmp_path / "w").save(PaperEntry(id="a", batch="spring", listed=Work(), result=result), audit)
    run("site", "w", "--out", "site", "--confirmed-only")
    published = everything(tmp_path / "site" / "paper")
    assert "2 agree with results/scores.csv" in published
    assert not any(words in published for words in ("0.0625", "0.003", "2 of 2", "differs<"))
    assert [len(experiment["claims"]) for experiment in audit_of(tmp_path, "a")["experiments"]] == [1]
    (mismatch,) = [finding for finding in audit.findings if finding.rule == "mismatch/hyperparameter"]
    run("review", "w", "a", "--dismiss", mismatch.id, "--reason", "Another run.", *NAME)
    run("site", "w", "--out", "site")
    assert "0.0625" not in everything(tmp_path / "site" / "paper")
