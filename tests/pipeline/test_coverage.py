"""What was not checked is never clean."""

import pytest

from reprocheck.leakage import analysis
from reprocheck.leakage.scenarios import Budget
from tests.programs import LEAKY, SOUND, scan_leakage


def gaps(audit):
    return [f"{gap.what}: {gap.reason}" for gap in audit.not_checked]


def test_another_language_is_listed_with_its_share(make_folder):
    audit = scan_leakage(make_folder({"train.py": SOUND, "tune.lua": "x" * 3 * len(SOUND)}))
    assert (audit.tier, audit.coverage["leakage"]) == (None, "partial")
    assert gaps(audit) == ["code in Lua (1 file, 75% of the code): only Python and R are parsed"]


def test_a_small_kernel_is_listed_but_leaves_coverage_full(make_folder):
    audit = scan_leakage(make_folder({"train.py": SOUND, "kernel.cu": "int x;"}))
    assert audit.tier == "none"
    assert gaps(audit)[0].startswith("code in CUDA (1 file, 2% of the code)")


@pytest.mark.parametrize(
    ("page", "script", "coverage"),
    [
        ("docs/index.html", "docs/deps/menu/menu.js", "full"),
        ("index.html", "menu.js", "full"),
        ("notes.txt", "lib/menu-min.js", "full"),
        ("index.html", "model/fit.js", "partial"),
        ("docs/index.html", "fit.js", "partial"),
    ],
)
def test_the_scripts_of_a_web_page_are_no_code_of_the_study(make_folder, page, script, coverage):
    audit = scan_leakage(make_folder({"train.py": SOUND, page: "<p>", script: "x" * 3 * len(SOUND)}))
    assert audit.coverage["leakage"] == coverage


def test_a_study_that_is_only_a_web_page_has_code(make_folder):
    audit = scan_leakage(make_folder({"index.html": "<p>", "trial.js": "run()"}))
    assert any(gap.startswith("code in JavaScript (1 file") for gap in gaps(audit))


def test_a_file_with_a_syntax_error_is_read_as_far_as_it_can_be(make_folder):
    audit = scan_leakage(make_folder({"train.py": LEAKY + "def broken(:\n"}))
    assert (audit.tier, audit.coverage["leakage"]) == ("S", "partial")
    assert gaps(audit) == ["part of train.py: could not be parsed at train.py:17; the rest was read"]


@pytest.mark.parametrize(
    ("name", "contents", "reason"),
    [
        ("run.ipynb", '{"cells": [', "it is not a valid notebook"),
        ("run.ipynb", '{"cells": [{"cell_type": "Code", "source": "fit()"}]}', "it is not a valid notebook"),
        ("run.ipynb", '{"cells": [], "metadata": {"kernelspec": {"language": "julia"}}}', "it is a julia notebook"),
    ],
    ids=["broken", "odd cell", "julia"],
)
def test_an_unreadable_file_keeps_sound_code_from_being_called_clean(make_folder, name, contents, reason):
    audit = scan_leakage(make_folder({"train.py": SOUND, name: contents}))
    assert audit.tier is None
    assert gaps(audit)[0].startswith(f"{name}: {reason}")


def test_a_library_with_no_program_is_not_called_clean(make_folder):
    audit = scan_leakage(make_folder({"layers.py": "def double(x):\n    return 2 * x\n"}))
    assert (audit.tier, audit.coverage["leakage"]) == (None, "partial")


def test_training_with_no_held_out_data_in_sight_is_said(make_folder):
    unmarked = SOUND.replace('"valid"', '"b"').replace('"test"', '"c"').replace("held_out", "later")
    assert gaps(scan_leakage(make_folder({"train.py": unmarked})))[0].startswith("which data is the test set")


def test_a_spent_budget_is_reported(make_folder, monkeypatch):
    monkeypatch.setattr(analysis, "Budget", lambda: Budget(per_run=10))
    audit = scan_leakage(make_folder({"train.py": LEAKY}))
    assert (audit.findings, audit.coverage["leakage"]) == ((), "partial")
    assert gaps(audit) == ["train.py: the flow analysis spent its budget of steps before it reached the end"]


@pytest.mark.parametrize(("opened", "tier"), [("run.yaml", None), ("other.txt", "none")])
def test_broken_settings_are_listed_if_a_program_reads_them(make_folder, opened, tier):
    reads = f"import yaml\nyaml.safe_load(open('{opened}'))\n"
    assert scan_leakage(make_folder({"train.py": reads + SOUND, "run.yaml": "part: [test"})).tier == tier


def test_a_documents_second_language_is_not_called_broken(make_folder):
    document = "```{python}\nimport os\n```\n```{r}\nrows <- read.csv('drops.csv')\n```\n"
    audit = scan_leakage(make_folder({"study.Rmd": document}))
    assert audit.not_checked[0].reason == "has code in a second language from study.Rmd:2; the rest was read"
    assert audit.coverage["leakage"] == "partial"
