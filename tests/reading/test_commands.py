"""The plain commands, and the bounds on what goes in and out."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from reprocheck.reading import intake, procedure
from reprocheck.reading.operations import SecondReader
from reprocheck.reading.paging import LARGEST_PAGE, as_json
from reprocheck.reading.records import Submission
from reprocheck.records import InputError
from reprocheck.triage.workspace import Workspace
from tests.cli.test_start_up import PROGRAM
from tests.reading.pair import ABSENCE, SIGN


def test_the_commands_print_json_and_need_no_sdk(workspace, run):
    sent = json.dumps({"proposals": [SIGN]})
    submit = [sys.executable, "-c", PROGRAM, "reader", "submit", workspace, "cairn", "-", "--agent", "first agent"]
    done = subprocess.run(submit, input=sent, capture_output=True, text=True, check=True)
    assert "mcp" not in done.stderr.split()
    (workspace.parent / "sent.json").write_text(sent, "utf-16")
    again = run("reader", "submit", "w", "cairn", "sent.json", "--agent", "first agent")
    assert json.loads(again.stdout)["proposals"] == json.loads(done.stdout)["proposals"] != {}

    (image,) = json.loads(run("reader", "images", "w", "cairn", "1").stdout)["items"]
    assert Path(image).read_bytes().startswith(b"\x89PNG")

    slip = run("reader", "submit", "w", "cairn", "-", "--agent", "first agent", input=sent.replace("places", "place"))
    assert (slip.returncode, slip.stdout) == (2, "")
    assert "proposals.0.place: Extra inputs are not permitted" in slip.stderr


def test_the_skill_installs_and_its_example_has_the_right_form(run, tmp_path):
    run("reader", "skill", "--install", "skills")
    skill = (tmp_path / "skills" / procedure.SKILL_NAME / "SKILL.md").read_text("utf-8")
    assert skill.startswith(f"---\nname: {procedure.SKILL_NAME}\n")
    assert len(Submission.model_validate_json(re.search(r"```json\n(.*?)```", skill, re.DOTALL)[1]).answers) == 7


def test_a_long_file_comes_in_bounded_pages_that_lose_no_line(workspace, audit_again):
    audit_again({"notes.md": "".join(f"Pebble {number} rang. {'é' * (number % 500)}\n" for number in range(900))})
    lines, offset = [], 0
    with SecondReader(Workspace(workspace)) as reading:
        while offset is not None:
            page = reading.code("cairn", ["notes.md"], offset)
            assert len(as_json(page).encode()) <= LARGEST_PAGE
            ending = "".join(as_json(page).splitlines()[-2:])
            assert (
                (f"with offset {page.next_offset}." in ending) == ("More follows" in ending) == bool(page.next_offset)
            )
            lines, offset = [*lines, *page.items], page.next_offset
        with pytest.raises(InputError, match="give one from 0 to 901"):
            reading.code("cairn", ["notes.md"], 902)
    assert [line.split()[0] for line in lines[1:]] == [str(number) for number in range(1, 901)]


def test_a_paper_takes_only_so_many_undecided_proposals(workspace):
    many = [ABSENCE | {"message": f"Absence {number}."} for number in range(intake.MOST_PROPOSALS + 1)]
    with SecondReader(Workspace(workspace)) as reading:
        for start in range(0, len(many), 40):
            receipt = reading.submit("cairn", "first agent", Submission(proposals=many[start : start + 40]))
    assert receipt.reading.proposals == intake.MOST_PROPOSALS
    assert [refusal.subject for refusal in receipt.refused.items] == [many[-1]["message"]]
