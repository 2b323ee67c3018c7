"""A user's own pack, and a Semgrep that cannot run."""

import json

import pytest

import reprocheck
from tests.programs import TIDY

PACK = """\
rules:
  - id: drops-rows
    languages: [python]
    severity: WARNING
    message: Rows with a missing value are dropped.
    pattern: $FRAME.dropna(...)
    metadata: {tier: B, request: Say how many rows were dropped.}
"""


def test_a_users_pack_adds_rules_that_read_notebooks_too(make_folder):
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": "!ls\nrows.dropna()"}]})
    folder = make_folder(TIDY | {"tests/clean.py": "rows.dropna()  # nosemgrep", "look.ipynb": notebook})
    audit = reprocheck.scan(folder, rules=make_folder({"mine.yml": PACK}), select="custom")
    assert [str(finding.location) for finding in audit.findings] == ["look.ipynb:cell 1:2", "tests/clean.py:1"]
    assert {(f.rule, f.tier, f.message, f.request) for f in audit.findings} == {
        ("custom/drops-rows", "B", "rows with a missing value are dropped", "Say how many rows were dropped.")
    }
    assert audit.commands[0].startswith("semgrep scan --metrics=off")
    assert "--timeout=0" in audit.commands[0].split()


def test_a_rule_is_explained_by_its_short_name_and_its_family_is_listed(make_folder, run):
    rules = make_folder({"mine.yml": PACK.replace("drops-rows", "dropna")})
    shown = [run("rules", name, "--rules", rules).stdout for name in ("dropna", "custom")]
    assert [("custom/dropna" in text, "how many rows" in text) for text in shown] == [(True, True), (True, False)]


def test_a_batch_uses_a_pack_whatever_the_case_of_its_suffix(make_folder, batch, queue):
    code, rules = make_folder({"clean.py": "rows.dropna()"}), make_folder({"MINE.YML": PACK})
    batch([{"id": "a", "repo": code}], "--rules", rules, "--select", "custom")
    assert queue()["a"]["rules"] == ["custom/drops-rows"]


@pytest.mark.parametrize(
    ("pack", "cause"),
    [
        (PACK.replace("tier: B", "tier: E"), "metadata.tier"),
        (PACK.replace("message", "massage"), "message: Field required"),
        (PACK + PACK.removeprefix("rules:\n"), "a second rule called drops-rows"),
        ("rules: 3", "should be a list"),
    ],
)
def test_a_malformed_pack_is_named(make_folder, pack, cause):
    with pytest.raises(reprocheck.InputError, match=rf"mine\.yml.*{cause}"):
        reprocheck.scan(make_folder(TIDY), rules=make_folder({"mine.yml": pack}))


@pytest.mark.parametrize("program", ["no-such-program", "false"])
def test_without_semgrep_its_rules_are_not_checked_and_the_others_run(make_folder, monkeypatch, program):
    monkeypatch.setenv("REPROCHECK_SEMGREP", program)
    audit = reprocheck.scan(make_folder(TIDY), select="artifact")
    (gap,) = audit.not_checked
    assert (audit.tier, audit.coverage) == (None, {"artifact": "partial"})
    assert gap.what == "artifact/absolute-path, artifact/no-seed"
    assert reprocheck.scan(make_folder(TIDY | {"README.md": "Run `python gone.py`."})).tier == "A"


def test_semgrep_is_not_started_for_rules_that_do_not_need_it(make_folder):
    assert reprocheck.scan(make_folder(TIDY), ignore=["absolute-path", "no-seed"]).commands == ()


def test_a_pattern_that_semgrep_rejects_is_bad_input(make_folder):
    rules = make_folder({"mine.yml": PACK.replace("$FRAME.dropna(...)", "dropna(((")})
    with pytest.raises(reprocheck.InputError, match="rejects your rule drops-rows"):
        reprocheck.scan(make_folder(TIDY), rules=rules)
