"""A promise is supported only by evidence of the very thing that it speaks of."""

import pytest

from tests.checks.variations import importing, readme

DRIVE = "https://drive.google.com/file/d/1"
PREDICTS = {"train.py": "import torch\nprint(torch.load('net.pt')(1))"}
CLAIMS = {
    "training, by a run": ("training_code", readme("We release the training code."), ("supported", ["train.py:10"])),
    "training, by a name": (
        "training_code",
        readme("We release the training code.") | {"train.py": "import kiln\nkiln.launch()"},
        ("not-checkable", []),
    ),
    "a promise of more training code": (
        "training_code",
        readme("The training code for other tasks is coming soon."),
        ("not-checkable", []),
    ),
    "a promise for one variant": (
        "training_code",
        {"README.md": "# Cairn\n\n## Cairn-XL\n\nThe training script is coming soon."},
        ("not-checkable", []),
    ),
    "a promise that was kept": (
        "training_code",
        {"README.md": "# Cairn\n\n## News\n\nThe training script is coming soon."},
        ("supported", ["train.py:10"]),
    ),
    "evaluation, by a metric": (
        "evaluation_code",
        readme("Evaluation scripts are included.") | importing("accuracy = hits() / 9"),
        ("supported", ["train.py:1"]),
    ),
    "pending code, by a count of files": ("code", readme("The code is coming soon.") | PREDICTS, ("not-checkable", [])),
    "weights, by their own link": (
        "weights",
        readme(f"The [records]({DRIVE}) are data.\n\nWe provide trained weights:\n\n- [small]({DRIVE})"),
        ("supported", ["README.md:11"]),
    ),
    "weights, by a link to data": (
        "weights",
        readme(f"We provide trained weights.\n\nThe [dataset]({DRIVE}) is large."),
        ("unsupported", []),
    ),
    "data, by a build file": (
        "data",
        readme("The data is released.") | {"data/train.npy": None, "ops/CMakeLists.txt": "project(ops)"},
        ("unsupported", []),
    ),
    "data, by a note in its folder": (
        "data",
        readme("The data is released.") | {"data/train.npy": None, "data/about_readme.md": "Rows go here."},
        ("unsupported", []),
    ),
    "evaluation, by the line that computes and not by a meter": (
        "evaluation_code",
        readme("Evaluation scripts are included.") | importing("log = {'iou': Meter()}\nloss, iou = cost(), hits()"),
        ("supported", ["train.py:2"]),
    ),
    "a script, by a namesake": ("file", {"README.md": "`python jobs/train.py`"}, ("not-checkable", [])),
}


@pytest.mark.parametrize(("key", "changes", "expected"), CLAIMS.values(), ids=CLAIMS)
def test_a_claim_rests_on_the_right_evidence(audit, key, changes, expected):
    claims = [claim for claim in audit("missing-data", changes).claims if claim.key == key]
    assert [(claim.status, list(map(str, claim.evidence))) for claim in claims] == [expected]


def test_a_sentence_about_another_repository_is_no_claim_on_this_one(audit):
    changes = readme("See our [code for Scree](https://github.com/lab/scree).")
    assert [claim.key for claim in audit("no-code", changes).claims] == ["file"]


def test_scripts_that_only_set_up_a_machine_are_no_code(scan):
    files = {
        "train.py": None,
        "README.md": "# Cairn\n\nThe code is coming soon.",
        "build.sh": "docker build -t cairn .",
    }
    assert [finding.tier for finding in scan("no-code", files)] == ["A"]
