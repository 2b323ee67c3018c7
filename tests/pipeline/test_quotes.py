"""Which passage a finding quotes, and what it says of it."""

import json

import reprocheck
from reprocheck.publish import markdown
from tests.programs import LEAKY, NETWORK, ON_TEST, ON_VALIDATION, RESULT, SOUND, TIDY, audit_leakage, study

TWO_DATASETS = "We evaluate on the MNIST and SVHN datasets."


def quoted(finding):
    return [(quote.text, role) for quote, role in finding.labelled_quotes]


def test_a_protocol_is_contradicted_or_a_disclosure_and_a_result_is_background(make_paper, make_folder):
    code = make_folder({"train.py": LEAKY})
    audits = [audit_leakage(make_paper(study(said)), code) for said in (ON_VALIDATION, ON_TEST, "")]
    assert [quoted(audit.findings[0]) for audit in audits] == [
        [(ON_VALIDATION, "contradicted")],
        [(ON_TEST, "disclosure")],
        [(RESULT, "background")],
    ]
    assert [claim.status for claim in audits[2].claims if claim.quote.text == RESULT and claim.kind == "result"] == [
        "unsupported"
    ]


def test_a_protocol_holds_only_for_the_dataset_that_it_names(make_paper, make_folder):
    on_svhn = "On SVHN, we select the checkpoint with the best accuracy on the validation set."
    on_mnist = "On MNIST, our model achieves an accuracy of 64.5%."
    paper = make_paper(study(TWO_DATASETS, on_svhn, on_mnist))
    audit = audit_leakage(paper, make_folder({"mnist.py": LEAKY, "svhn.py": LEAKY}))
    assert [*map(quoted, audit.findings)] == [[(on_mnist, "background")], [(on_svhn, "contradicted")]]


def test_a_protocol_for_another_choice_or_for_baselines_is_not_quoted(make_paper, make_folder):
    others = (
        "The learning rate was tuned on the validation set.",
        "For the baselines, we select the checkpoint with the best accuracy on the validation set.",
    )
    (finding,) = audit_leakage(make_paper(study(*others)), make_folder({"train.py": LEAKY})).findings
    assert quoted(finding) == [(RESULT, "background")]


def test_nothing_is_quoted_when_nothing_ties_a_result_to_the_leak(make_paper, make_folder):
    (one_of_two,) = audit_leakage(make_paper(study()), make_folder({"a.py": LEAKY, "b.py": SOUND})).findings
    no_number = study().replace(RESULT, "Our model outperforms all earlier methods.")
    (generic,) = audit_leakage(make_paper(no_number), make_folder({"a.py": LEAKY})).findings
    assert (one_of_two.quotes, generic.quotes) == ((), ())


def test_a_leak_that_may_not_reach_the_results_leaves_the_protocol_in_doubt(make_paper, make_folder):
    uncalled = "import numpy as np\nimport torch\ndef fit():\n" + "".join(
        f"    {line}\n" for line in LEAKY.splitlines()[2:]
    )
    audit = audit_leakage(make_paper(study(ON_VALIDATION)), make_folder({"fit.py": uncalled, "go.py": "print(1)"}))
    assert [(finding.tier, quoted(finding)) for finding in audit.findings] == [("B", [(ON_VALIDATION, "background")])]
    assert [claim.status for claim in audit.claims if claim.kind == "selection-protocol"] == ["unsupported"]


def test_a_caption_comes_last_and_three_quotes_are_enough(make_paper, make_folder):
    said = [f"In the {nth} trial we train with a learning rate of 0.003." for nth in ("first", "next", "third", "last")]
    paper = make_paper(study() + "\nFigure 1: We train with a learning rate of 0.003.\n\n" + " ".join(said))
    program = f"import torch\n{NETWORK}learn(torch.load('train.pt'))\n"
    audit = reprocheck.audit(paper, make_folder(TIDY | {"train.py": program}), select="mismatch")
    assert quoted(audit.findings[0]) == [(sentence, "contradicted") for sentence in said[:3]]
    assert audit.not_checked == ()


def notebook(*cells):
    """Each cell is its code and what it printed."""
    written = [
        {"cell_type": "code", "source": code, "outputs": [{"output_type": "stream", "name": "stdout", "text": text}]}
        for code, text in cells
    ]
    return json.dumps({"nbformat": 4, "metadata": {}, "cells": written})


def test_a_number_that_the_leaking_cell_prints_is_tied_to_the_finding(make_paper, make_folder):
    table = "\nTable 1: Test accuracy of each method.\n\n| Method | Accuracy |\n| Sieve | 70.13 |\n| Cairn | 64.57 |\n"
    cells = ("print('Sieve accuracy:', 0.7013)", "Sieve accuracy: 0.7013\n"), (LEAKY, "Cairn accuracy: 0.6457\n")
    audit = reprocheck.audit(make_paper(study(ON_VALIDATION) + table), make_folder({"fit.ipynb": notebook(*cells)}))
    assert quoted(audit.findings[0]) == [(ON_VALIDATION, "contradicted"), ("64.57", "affected")]
    assert "Table 1 (Cairn, Accuracy), a number that this code prints" in markdown.render(audit)


def test_the_cell_with_the_leaks_own_metric_is_background(make_paper, make_folder):
    rows = "| Method | Precision | Recall |\n| Sieve | 70.1 | 60.2 |\n| Cairn | 64.5 | 73.9 |\n"
    table = f"\nTable 1: Test results.\n\n{rows}"
    code = make_folder({"a.py": LEAKY.replace("score", "recall"), "b.py": SOUND})
    assert quoted(audit_leakage(make_paper(study() + table), code).findings[0]) == [("73.9", "background")]
