"""Only the paper's own code sets its tier."""

import pytest

import reprocheck
from tests.programs import LEAKY, SOUND, audit_leakage, scan_leakage, study

SEVERAL = {"methods/Cairn/train.py": SOUND, "methods/Scree/train.py": LEAKY, "methods/Tor/train.py": SOUND}


def test_the_folder_named_for_the_method_is_the_scope(make_paper, make_folder):
    audit = audit_leakage(make_paper(study()), make_folder(SEVERAL))
    (lead,) = audit.findings
    assert (audit.repository.scope, audit.tier, lead.confidence) == ("methods/Cairn", "none", "low")
    assert "outside methods/Cairn," in lead.caveat
    assert lead.quotes == ()


def test_a_method_may_have_a_folder_for_each_framework(make_paper, make_folder):
    files = {"torch/cairn/a.py": SOUND, "jax/Cairn/a.py": SOUND, "uses/fraud/a.py": LEAKY, "uses/ads/a.py": LEAKY}
    audit = audit_leakage(make_paper(study()), make_folder(files))
    assert (audit.repository.scope, audit.tier) == ("jax/Cairn, torch/cairn", "none")


def test_subdir_overrides_it(make_paper, make_folder):
    assert audit_leakage(make_paper(study()), make_folder(SEVERAL), subdir="./methods/Scree/").tier == "S"


def test_a_package_named_for_the_method_does_not_hide_the_scripts_beside_it(make_paper, make_folder):
    demo = "if __name__ == '__main__':\n    print(1)\n"
    files = {"cairn/demo.py": demo, "tools/plot.py": demo, "scripts/train.py": "import cairn.demo\n" + LEAKY}
    audit = audit_leakage(make_paper(study()), make_folder(files))
    assert (audit.repository.scope, audit.tier) == (None, "S")


def test_what_the_scope_imports_is_in_it(make_folder):
    files = {"mine/run.py": "import shared.loop\nprint('done')", "shared/loop.py": LEAKY}
    (finding,) = scan_leakage(make_folder(files), subdir="mine").findings
    assert (finding.location.path, finding.is_lead) == ("shared/loop.py", False)


@pytest.mark.parametrize(
    ("folder", "caveat"), [("third_party", "third-party"), ("baselines", "baseline"), ("old", "old code")]
)
def test_a_leak_in_other_peoples_code_is_at_most_b(make_folder, folder, caveat):
    (finding,) = scan_leakage(make_folder({"train.py": SOUND, f"{folder}/x/train.py": LEAKY})).findings
    assert finding.tier == "B"
    assert caveat in finding.caveat


def test_a_wrong_subdir_is_named(make_folder):
    with pytest.raises(reprocheck.InputError, match="no folder 'methods/Fell'"):
        scan_leakage(make_folder(SEVERAL), subdir="methods/Fell")


@pytest.mark.parametrize(("title", "scope"), [("Cairn", None), ("Three methods", "methods/Cairn")])
def test_a_readme_of_this_paper_that_runs_other_folders_keeps_them_in_scope(make_paper, make_folder, title, scope):
    readme = {"README.md": f"# {title}\n\nRun `python methods/Tor/train.py`.\n"}
    assert audit_leakage(make_paper(study()), make_folder(SEVERAL | readme)).repository.scope == scope
