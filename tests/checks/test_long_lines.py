"""One very long line, such as an embedded picture, changes no finding."""

import pytest

import reprocheck
from tests.programs import TIDY, study

BROKEN = TIDY | {
    "README.md": TIDY["README.md"] + "\nThen run `python plot.py` on the data.\n",
    "train.py": "import utils",
}


@pytest.fixture
def findings(make_paper, make_folder):
    paper = make_paper(study("We use a learning rate of 0.1. Our method reaches an accuracy of 84.3%."))

    def findings(line):
        long = {
            "README.md": f"{BROKEN['README.md']}{line}\n",
            "run.sh": f"python train.py\n# {line}\nX={line.strip()[:20_000]}\n",
            "logs/run.log": line,
            "results/accuracy.csv": f"method,accuracy\ncairn,{line[:20_000]}",
            "config.yaml": f"note: '{line[:20_000]}'",
            "requirements.txt": f"{TIDY['requirements.txt']}# {line}",
        }
        ignored = ("leakage", "no-eval-code", "no-seed", "absolute-path")
        audit = reprocheck.audit(paper, make_folder(BROKEN | long), ignore=ignored, offline=True)
        return [finding.rule for finding in audit.findings]

    return findings


@pytest.mark.parametrize("unit", ["a", "1", "-", " ", "\n", "a.", "iVBOR+9/", "](x ", "http://a/"])
def test_a_long_line(findings, unit):
    assert (
        findings(unit * (60_000 // len(unit))) == findings(unit) == ["artifact/missing-file", "artifact/missing-module"]
    )
