"""The README's commands work as they are written, in their order. Our own server stands in for the web."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from tests.conftest import write_files
from tests.programs import LEAKY, ON_VALIDATION, study

ROOT = Path(__file__).parents[2]
BLOCKS = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)
COMMANDS = [shlex.split(line, comments=True) for block in BLOCKS for line in block.splitlines() if line]
SERVICES = ("REPROCHECK_ARXIV_URL", "REPROCHECK_SEMANTIC_SCHOLAR_URL", "REPROCHECK_OPENALEX_URL")


def test_the_commands_of_reprocheck(run, tmp_path, server, make_paper, make_repository):
    paper = shutil.copy(make_paper(study(ON_VALIDATION)), tmp_path)
    repository = make_repository({"train.py": LEAKY})
    inputs = {"repo/train.py": LEAKY, "my-rerun/log.csv": "accuracy\n0.815\n"}
    write_files(tmp_path, inputs | {"papers.csv": "paper,repo\npaper.pdf,repo\n"})
    server.add("pdf/1708.05031", Path(paper).read_bytes())
    stand_ins = {"https://github.com/OWNER/NAME@REVISION": f"{server.publish(repository)}@main"}
    environment = os.environ | dict.fromkeys(SERVICES, server.url)
    shown = {}
    for _, *words in (command for command in COMMANDS if command[0] == "reprocheck"):
        done = run(*(stand_ins.get(word, word) for word in words), env=environment, input="c\nq\n")
        assert done.returncode == 0, (words, done.stderr)
        shown.setdefault(words[0], done.stdout)
    assert shown["audit"].startswith("Tier S")
    assert "**Tier S" in shown["scan"]
    assert shown["verify"].startswith("Verified")
    assert "Cairn" in shown["queue"]
    assert '"confirm"' in (tmp_path / "workspace" / "reviews.jsonl").read_text()
    assert (tmp_path / "site-draft" / "index.html").is_file()


def test_the_others_are_targets_of_make_or_the_install():
    """`test_install.py` builds what pip would, and `test_commands.py` runs the demo."""
    others = [command for command in COMMANDS if command[0] != "reprocheck"]
    assert ["make", "test"] in others
    for command in others:
        if command != ["pip", "install", "."]:
            assert command[0] == "make"
            subprocess.run([*command, "--dry-run"], cwd=ROOT, check=True, capture_output=True)
