"""Reported numbers against shipped outputs and reruns."""

import json

import pytest

import reprocheck
from reprocheck.inventory import outputs
from tests.programs import NEED_SEMGREP, TIDY, study

PAPER = study("We use the Scree and Shingle datasets. Scree is smaller than Shingle.") + (
    "\nTable 1: Test accuracy.\n\n| Method | Scree | Shingle |\n| Sieve | 70.2 | 66.1 |\n"
    "| Cairn | 84.3 | 77.0 ± 1.5 |\n"
)
IGNORED = ("leakage", "artifact/dataset-without-code", *NEED_SEMGREP)
CELL = ("Cairn", "Scree")


@pytest.fixture
def audit(make_paper, make_folder):
    def audit(shipped, rerun=None, base=TIDY):
        results = make_folder(rerun) if rerun else None
        return reprocheck.audit(make_paper(PAPER), make_folder(base | shipped), results=results, ignore=IGNORED)

    return audit


def cell(audit, scope=CELL):
    (claim,) = [claim for claim in audit.claims if claim.table and claim.scope == scope]
    return claim


def table(value):
    return {"results/all.csv": f"method,dataset,accuracy\nsieve,shingle,0.1\ncairn,scree,{value}\n"}


def seeds(*values):
    return {"results/scree.csv": "seed,accuracy\n" + "".join(f"{seed},{value}\n" for seed, value in enumerate(values))}


def notebook(printed):
    cell = {"cell_type": "code", "source": "run()", "outputs": [{"text": [printed]}]}
    return {"run.ipynb": json.dumps({"cells": [cell]})}


OUTPUTS = {
    "csv": (table(0.8431), "supported results/all.csv:3"),
    "a wide csv": ({"results/accuracy.csv": "method;Scree\nCairn;84,3\n"}, "supported results/accuracy.csv:2"),
    "a log": ({"logs/scree.log": "loading\ntest_acc=84.27\n"}, "supported logs/scree.log:2"),
    "json": ({"results.json": '{"scree": {\n"accuracy": 0.843}}'}, "supported results.json:2"),
    "a notebook": (notebook("Scree accuracy: 0.843\n"), "supported run.ipynb:cell 1:1"),
    "a capital exponent": (table("8.43E-01"), "supported results/all.csv:3"),
    "the same in a log": ({"logs/scree.log": "accuracy: 8.43E-01"}, "supported logs/scree.log:1"),
    "a capital suffix": ({"results/scree.CSV": "method,accuracy\ncairn,84.3"}, "supported results/scree.CSV:2"),
    "a title": ({"results/scree.csv": "sep=;\nAccuracy;\n\nmethod;acc\ncairn;84,3"}, "supported results/scree.csv:5"),
    "R's row names": ({"results/scree.tsv": "accuracy\tf1\ncairn\t84.3\t60.0"}, "supported results/scree.tsv:2"),
    "a score as a string": ({"results.json": '{"scree": {"accuracy": "84.3%"}}'}, "supported results.json:1"),
    "a failed run": ({"results.json": '{"scree": {"accuracy": NaN}}'}, "not-checkable"),
    "a decimal comma in a log": ({"logs/scree.log": "accuracy: 84,3%"}, "not-checkable"),
    "colours": ({"logs/scree.log": "\x1b[1maccuracy:\x1b[0m \x1b[32m84.3\x1b[0m"}, "supported logs/scree.log:1"),
    "far along a line": ({"logs/scree.log": "." * 486 + " accuracy: 84.3"}, "supported logs/scree.log:1"),
    "a progress bar": ({"logs/scree.log": "3/9 - ETA: 4s - accuracy: 0.1"}, "not-checkable"),
    "a line drawn again": (notebook("Scree acc: 84.3\rScree acc: 84.0\r"), "close run.ipynb:cell 1:1"),
    "close": (table(0.838), "close results/all.csv:3"),
    "far": (table(0.79), "contradicted results/all.csv:3"),
    "seeds": (seeds(0.813, 0.873), "supported results/scree.csv:2"),
    "a lucky seed": (seeds(0.843, 0.7, 0.7), "contradicted results/scree.csv:2"),
    "a variant": ({"results/scree.csv": "method,accuracy\nCairn-deaf,0.6"}, "not-checkable results/scree.csv:2"),
    "a trial": ({"logs/scree_smoke.log": "accuracy 0.1"}, "not-checkable logs/scree_smoke.log:1"),
    "a series": ({"results/scree.csv": "label_rate,accuracy\n0.01,0.6"}, "not-checkable"),
    "the bare number": ({"logs/scree.log": "took 84.3 seconds"}, "not-checkable"),
    "another metric": ({"logs/scree.log": "recall: 84.3"}, "not-checkable"),
    "another dataset": ({"logs/shingle.log": "cairn accuracy: 84.3"}, "not-checkable"),
    "another row": ({"logs/scree.log": "sieve accuracy: 84.3"}, "not-checkable"),
    "no row or dataset": ({"logs/1.log": "accuracy: 84.3"}, "not-checkable"),
    "validation": ({"logs/scree.log": "val_acc: 84.3"}, "not-checkable"),
    "one epoch of many": ({"scree.log": "epoch 1 acc 84.3\nepoch 2 acc 60.0"}, "not-checkable scree.log:2"),
    "a README": ({"results/README.txt": "cairn scree accuracy 84.3"}, "not-checkable"),
}


@pytest.mark.parametrize(("files", "expected"), OUTPUTS.values(), ids=OUTPUTS)
def test_a_cell_is_matched_by_metric_and_row_or_dataset(audit, files, expected):
    claim = cell(audit(files))
    assert " ".join([claim.status, *map(str, claim.evidence)]) == expected


def test_each_cell_is_a_claim_and_no_output_is_no_finding(audit):
    result = audit({})
    cells = [claim for claim in result.claims if claim.table]
    assert [(*claim.scope, *claim.values, claim.qualifier) for claim in cells] == [
        ("Sieve", "Scree", 70.2, "baseline"),
        ("Sieve", "Shingle", 66.1, "baseline"),
        ("Cairn", "Scree", 84.3, None),
        ("Cairn", "Shingle", 77.0, None),
    ]
    assert {(claim.key, claim.status, claim.cause) for claim in cells} == {
        ("accuracy", "not-checkable", "no output shipped")
    }
    assert (result.findings, result.verification_path) == ((), "code")


def test_a_cells_own_spread_widens_its_tolerance(audit):
    claim = cell(audit({"logs/shingle.log": "accuracy 74.5"}), ("Cairn", "Shingle"))
    assert (claim.status, claim.note) == ("close", "an output gives 74.5, within the tolerance of 3")


def test_a_log_that_names_no_method_is_not_held_against_a_baseline(audit):
    assert cell(audit({"logs/scree.log": "accuracy 84.3"}), ("Sieve", "Scree")).evidence == ()


def test_a_rerun_outweighs_a_shipped_output(audit):
    result = audit(table(0.843), rerun={"mine.txt": "scree accuracy: 0.61"})
    (finding,) = [finding for finding in result.findings if "Scree" in finding.message]
    assert (finding.rule, str(finding.location), finding.quotes[0].text) == (
        "mismatch/result",
        "[results]/mine.txt:1",
        "84.3",
    )
    assert (cell(result).cause, result.verification_path) == ("unresolved", "output")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"README.md": "Code for Cairn."}, "software unavailable"),
        ({"README.md": "Run `train.py`. The data is confidential.", "train.py": TIDY["train.py"]}, "data unavailable"),
        (TIDY | {"README.md": "# Cairn"}, "method under-specified"),
    ],
)
def test_a_number_that_is_not_supported_has_a_cause(audit, files, cause):
    result = audit(files, base={})
    assert cell(result).cause == cause
    assert (result.verification_path == "none") == (cause == "software unavailable")


def test_results_must_be_a_folder_of_outputs(make_paper, make_folder):
    with pytest.raises(reprocheck.InputError, match="holds no log"):
        reprocheck.audit(make_paper(PAPER), make_folder(TIDY), results=make_folder({"best.pt": b"PK"}))


def test_a_table_with_nothing_to_score_it_has_no_verification_path(audit):
    result = audit({"train.py": "print('hello')"})
    assert ([finding.rule for finding in result.findings], result.verification_path) == (
        ["artifact/no-eval-code"],
        "none",
    )


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        ("MOST_SCORES_IN_A_FILE", ("the scores in logs/a.log", "it holds more than 1")),
        ("MOST_SCORES", ("1 output files", "only 1 scores are read")),
        ("MOST_FILES", ("1 output files", "only 1 are read")),
    ],
)
def test_outputs_past_a_limit_are_not_checked(audit, monkeypatch, limit, expected):
    monkeypatch.setattr(outputs, limit, 1)
    result = audit({"logs/a.log": "f1 0.1\nf1 0.2", "logs/b.log": "f1 0.3"})
    assert expected in [(gap.what, gap.reason) for gap in result.not_checked]


def test_a_malformed_table_is_not_checked(audit):
    result = audit({"results/scree.csv": 'method,accuracy\n"cairn,0.1\n' + "sieve,0.2\n" * 20_000})
    assert "it is not a valid table" in [gap.reason for gap in result.not_checked]


def test_malformed_latex_is_not_checked(audit):
    result = audit({}, rerun={"scores.tex": r"\begin{tabular}{ll} a & {\href{b}} \end{tabular}"})
    assert "it is not valid LaTeX" in [gap.reason for gap in result.not_checked]


def test_no_number_is_contradicted_while_an_output_is_unread(audit):
    assert cell(audit(table(0.5))).status == "contradicted"
    assert cell(audit(table(0.5) | {"results/final.csv": "x" * 3_000_000})).status == "not-checkable"


def test_an_unread_output_may_hold_the_number(audit):
    claim = cell(audit({"results/final.csv": "x" * 3_000_000}))
    assert (claim.note, claim.cause) == ("no output that we read gives this number", "unresolved")
