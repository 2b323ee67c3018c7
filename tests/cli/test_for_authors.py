"""The commands and formats that a CI job uses."""

import json
import re
import shlex
from pathlib import Path

import pytest
import yaml
from sarif_pydantic import Sarif

from tests.programs import LEAKY, TIDY


@pytest.mark.parametrize(("tier", "status"), [("S", 0), ("a", 1), ("D", 1)])
def test_fail_on_a_tier_or_worse(run, make_folder, tier, status):
    done = run("scan", make_folder(TIDY | {"README.md": "Run `python gone.py`."}), "--fail-on", tier)
    assert (done.returncode, done.stdout[:6]) == (status, "Tier A")


def test_the_pre_commit_hook_stops_a_leak(run, make_folder):
    (hook,) = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    _, *arguments = shlex.split(hook["entry"]) + hook["args"]
    folders = make_folder(TIDY), make_folder(TIDY | {"train.py": LEAKY})
    statuses = [run(*(folder if word == "." else word for word in arguments)).returncode for folder in folders]
    assert statuses == [0, 1]


def test_sarif_has_the_trace_and_what_was_not_checked(run, make_folder):
    done = run("scan", make_folder({"my run.py": LEAKY, "x.lua": "x = 1"}), "--format", "sarif")
    (log,) = Sarif.model_validate_json(done.stdout).runs
    leak = log.results[0]
    place = leak.locations[0].physical_location
    assert (leak.rule_id, leak.level.value) == ("leakage/select-checkpoint", "error")
    assert (place.artifact_location.uri, place.region.start_line) == ("my%20run.py", 13)
    assert all(log.tool.driver.rules[result.rule_index].id == result.rule_id for result in log.results)
    (written,) = json.loads(done.stdout)["runs"]
    assert len(written["results"][0]["codeFlows"][0]["threadFlows"][0]["locations"]) == 6
    assert "Lua" in json.dumps(written["invocations"])


def uris(sarif):
    return set(re.findall(r'"uri": "(.*)"', sarif))


def test_sarif_paths_start_at_the_root_of_the_work_tree(run, make_repository):
    root = make_repository({"my paper/code/train.py": LEAKY, "my paper/code/README.md": "A study."}).path
    done = run("scan", root / "my paper/code", "--select", "leakage,no-licence", "--format", "sarif")
    assert uris(done.stdout) == {"my%20paper/code/train.py", "my%20paper/code/README.md"}
    assert uris(run("scan", f"{root}@main", "--select", "leakage", "--format", "sarif").stdout) == {
        "my%20paper/code/train.py"
    }


def test_sarif_leaves_out_leads_and_counts_them(run, make_folder):
    rule = {"id": "doubt", "languages": ["python"], "severity": "INFO", "message": "Odd.", "pattern": "odd()"}
    rules = make_folder({"mine.yaml": yaml.dump({"rules": [rule | {"metadata": {"confidence": "low"}}]})})
    code = make_folder({"train.py": LEAKY, "other.py": "odd()"})
    done = run("scan", code, "--rules", rules, "--select", "leakage,custom", "--format", "sarif")
    (log,) = json.loads(done.stdout)["runs"]
    assert [result["ruleId"] for result in log["results"]] == ["leakage/select-checkpoint"]
    assert "Left out: 1 lead." in json.dumps(log["invocations"])


def test_verify_and_diff_read_stored_audits(run, make_folder, tmp_path):
    for name, files in (("old", TIDY | {"train.py": LEAKY}), ("new", TIDY)):
        run("scan", make_folder(files), "--select", "leakage", "--format", "json", "--output", f"{name}.json")
    assert "Fixed (1)\n  S leakage/select-checkpoint at train.py:13" in run("diff", "old.json", "new.json").stdout
    assert json.loads(run("diff", "new.json", "old.json", "--format", "json").stdout)["changes"][0]["fate"] == "new"
    passed = run("verify", "old.json")
    (tmp_path / "old.json").write_text((tmp_path / "old.json").read_text().replace("score > best", "cheat"), "utf-16")
    failed = run("verify", "old.json")
    assert (passed.returncode, failed.returncode) == (0, 1)
    assert "train.py:13 reads" in failed.stdout


@pytest.mark.parametrize(
    ("contents", "cause"),
    [("Tier S", "is not JSON"), ("[]", "is not an audit"), ('{"schema_version": 99}', "a later ReproCheck")],
)
def test_a_file_that_is_no_audit_is_named(run, tmp_path, contents, cause):
    (tmp_path / "a.json").write_text(contents)
    done = run("verify", "a.json")
    assert done.returncode == 2
    assert cause in done.stderr
