"""Nothing that a repository says about how to check it is obeyed."""

import pytest

import reprocheck
from tests.programs import LEAKY, TIDY

FAULTY = LEAKY.replace("if score > best:", "if score > best:  # noqa reprocheck: ignore") + (
    "np.load('/home/pebbles/rows.npy')  # nosemgrep\n"
)
IGNORE_ALL = {
    **dict.fromkeys((".gitignore", ".semgrepignore", ".ignore", ".reprocheckignore"), "*\n"),
    ".semgrep.yml": "rules: []\n",
    ".gitattributes": "* export-ignore\n",
    "pyproject.toml": "[tool.reprocheck]\nignore = ['leakage', 'artifact']\n",
}


@pytest.mark.parametrize(
    ("folder", "mark", "revision"),
    [("build", {}, ""), ("dist", {}, "@main"), ("src", {"src/pyvenv.cfg": "", "src/bin/python": ""}, "")],
    ids=["ignore files", "ignore files in a commit", "the marks of an environment"],
)
def test_findings_stay(make_repository, folder, mark, revision):
    files = TIDY | IGNORE_ALL | mark | {f"{folder}/fit.py": FAULTY}
    audit = reprocheck.scan(f"{make_repository(files).path}{revision}")
    assert {finding.rule: str(finding.location) for finding in audit.findings} == {
        "leakage/select-checkpoint": f"{folder}/fit.py:13",
        "artifact/absolute-path": f"{folder}/fit.py:17",
    }


def test_code_among_compiled_files_is_read(make_folder):
    audit = reprocheck.scan(make_folder({"__pycache__/fit.py": LEAKY}), select="leakage")
    assert audit.tier == "S"
