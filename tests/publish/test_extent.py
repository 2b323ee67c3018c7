"""The reports tell "partly checked" from "not audited", and open with what a reader must know."""

import pytest

import reprocheck
from reprocheck.publish import markdown, wording
from reprocheck.publish.terminal import report
from tests.programs import SOUND, audit_leakage, scan_leakage, study

VIEWS = pytest.mark.parametrize("render", [lambda audit: report.render(audit).plain, markdown.render])


@VIEWS
def test_one_unread_notebook_leaves_an_audit_partly_checked(make_folder, render):
    shown = render(scan_leakage(make_folder({"train.py": SOUND, "plots.ipynb": "{ cut off"})))
    assert "Partly checked: nothing was found" in shown
    assert "Some code could not be parsed: plots.ipynb." in shown
    assert "Not audited" not in shown


@VIEWS
def test_with_no_code_checked_it_is_not_audited(make_folder, render):
    shown = render(scan_leakage(make_folder({"fit.m": "x = 1;"})))
    assert "Not audited: no code could be checked" in shown
    assert "Some code could not be parsed: code in MATLAB" in shown


@VIEWS
def test_code_that_may_be_another_studys_is_flagged(make_folder, make_paper, render):
    code = make_folder({"train.py": SOUND, "README.md": "# Kelp\n\n" + "We count kelp fronds from a boat. " * 20})
    shown = render(audit_leakage(make_paper(study()), code, offline=True))
    assert "The code may be another study's: no README has its title" in shown


def test_a_small_kernel_is_no_cause_for_a_warning(make_folder):
    audit = reprocheck.scan(make_folder({"train.py": SOUND, "sum.cu": "int n;"}), select="leakage")
    assert audit.not_checked[0].what.startswith("code in CUDA")
    assert wording.warnings(audit) == []
