"""Nothing that a paper, a repository, a manifest or a reviewer says can drive the terminal."""

import json
import re

import pymupdf
import pytest

from fixtures.typeset import typeset
from tests.command import in_this_process
from tests.conftest import write_files
from tests.programs import LEAKY, ON_VALIDATION, study

# Clear the screen in seven bits and in eight, set the window's title, rub out, and turn the text round.
CONTROLS = "\x1b[2J\x9b2J\x1b]0;\x07\x08\x7f\u202e\u2067"
CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Our colours and progress bar.
OURS = re.compile(r"\x1b\[(?:[\d;]*m|\?25[hl]|1A)|\r?\x1b\[2K|\r(?=\x1b)")

PAPER, PROGRAM = f"id{CONTROLS}", f"INPATH{CONTROLS}.py"
NAME = ("--reviewer", f"Reviewer 1{CONTROLS}")
AUDIT = ("audit", "paper.pdf", "code", "--offline", "--format")
IN_AN_AUDIT = ("INPATH", "INLINE", "INREADME", "INLINK")


class Folder:
    def __init__(self, path):
        self.path = path

    def show(self, *arguments, keys=""):
        """Both streams, without our own sequences, when the command takes them for a terminal."""
        done = in_this_process(self.path, *arguments, input=keys, variables={"FORCE_COLOR": "1", "TERM": "xterm"})
        return OURS.sub("", done.stdout + done.stderr)


def assert_inert(shown, *words):
    """The words stand beside control characters in the input, and so show that those had a way to get here."""
    assert [word for word in words if word not in shown] == []
    assert CONTROL.findall(shown) == []


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("controls")
    files = {
        PROGRAM: LEAKY.replace("if score > best:", f"if score > best:  # INLINE{CONTROLS}"),
        "README.md": f"# Cairn INREADME{CONTROLS}\n",
    }
    write_files(path / "code", files)
    (path / "code" / f"INLINK{CONTROLS}").symlink_to("README.md")
    # A title that is printed in capitals is taken from the metadata.
    with pymupdf.open(typeset(study(ON_VALIDATION, title="CAIRN AND ITS PEBBLES"), path / "plain.pdf")) as pdf:
        pdf.set_metadata({"title": "Cairn and its Pebbles\x1b[\x9b\u202e"})
        pdf.save(path / "paper.pdf")
    return Folder(path)


@pytest.fixture(scope="module")
def warnings(folder):
    """What the batch that fills the workspace `w` printed."""
    cells = {name: f"IN{name.upper()}{CONTROLS}" for name in ("title", "venue", "batch", "doi", "citations_s2")}
    rows = [
        {"id": PAPER, "paper": "paper.pdf", "repo": "code"},
        {"id": PAPER, "repo": "code"},
        {"id": "absent", "repo": f"INREPO{CONTROLS}"} | cells,
    ]
    (folder.path / "list.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return folder.show("batch", "list.jsonl", "--out", "w", "--offline")


@pytest.fixture(scope="module")
def stored(folder, warnings):
    """The audit, beside `tidy.json` with no findings and `edited.json` with other lines than the code has."""
    (path,) = folder.path.glob("w/audits/*.json")
    audit = json.loads(path.read_bytes())
    (folder.path / "tidy.json").write_text(json.dumps(audit | {"findings": []}))
    (folder.path / "edited.json").write_text(json.dumps(audit).replace("INLINE", "INEDIT"))
    return path


@pytest.mark.parametrize("format", ["text", "markdown", "json", "html"])
def test_a_report(folder, format):
    assert_inert(folder.show(*AUDIT, format), "and its Pebbles", *IN_AN_AUDIT)


def test_sarif(folder):
    assert_inert(folder.show(*AUDIT, "sarif"), "INPATH", "INLINK")


def test_json_loses_nothing_by_it(folder):
    assert json.loads(folder.show(*AUDIT, "json"))["findings"][0]["location"]["path"] == PROGRAM


def test_an_error(folder):
    assert_inert(folder.show("scan", f"INNAME{CONTROLS}", "--offline"), "error: INNAME")


def test_the_warnings_of_a_batch(warnings):
    assert_inert(warnings, "INREPO", "INDOI", "INCITATIONS_S2", "it repeats the id")


@pytest.mark.parametrize("format", ["text", "csv", "json"])
def test_the_queue(folder, warnings, format):
    shown = folder.show("queue", "w", "--format", format)
    assert_inert(shown, "and its Pebbles", "INTITLE", "INVENUE", "INPATH", "INREPO")


@pytest.mark.parametrize("format", ["text", "json"])
def test_a_comparison(folder, stored, format):
    assert_inert(folder.show("diff", "tidy.json", stored, "--format", format), "INPATH")


def test_a_failed_verification(folder, stored):
    shown = folder.show("verify", "edited.json", "--paper", "paper.pdf", "--repo", "code", "--offline")
    assert_inert(shown, "INPATH", "INLINE", "INEDIT")


def test_a_review_and_its_letter(folder, stored):
    leak = json.loads(stored.read_bytes())["findings"][0]["id"]
    assert_inert(folder.show("review", "w", PAPER, "--reply", leak, "--text", f"INREPLY{CONTROLS}", *NAME), "INPATH")
    added = ("--add", f"INMESSAGE{CONTROLS}", "--request", f"INREQUEST{CONTROLS}", "--tier", "B")
    assert_inert(folder.show("review", "w", PAPER, *added, "--at", f"{PROGRAM}:70", *NAME), "there is no INPATH")
    assert_inert(folder.show("review", "w", PAPER, *added, "--at", f"{PROGRAM}:7", *NAME), "reviewer/finding at INPATH")
    assert_inert(folder.show("review", "w", *NAME, keys="c\n" + "s\n" * 9), "INREPLY", "INLINE", "INREADME")
    assert_inert(folder.show("review", "w", "--letters", "letters"), "1 letter")
    (letter,) = folder.path.glob("letters/*.md")
    assert_inert(letter.read_bytes().decode(), "and its Pebbles", "INLINE", "INMESSAGE", "INREQUEST")
