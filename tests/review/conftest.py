"""A workspace with real audits. `review` runs in this process, since a test gives it many times."""

import io
from dataclasses import dataclass

import pytest
import typer

from reprocheck.cli import commands
from reprocheck.records import InputError
from reprocheck.triage.review.desk import Desk
from reprocheck.triage.review.queue import ranked
from reprocheck.triage.review.venues import Venues
from reprocheck.triage.workspace import Workspace
from tests.programs import LEAKY, ON_VALIDATION, study


@dataclass(frozen=True)
class Said:
    stdout: str
    stderr: str


@pytest.fixture
def review(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("REPROCHECK_REVIEWER", raising=False)
    app = typer.Typer()
    app.command()(commands.review)

    def review(*arguments, input=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(input))
        refusal = ""
        try:
            app(list(map(str, arguments)), standalone_mode=False)
        except InputError as error:
            refusal = f"error: {error}"
        said = capsys.readouterr()
        return Said(said.out, said.err + refusal)

    return review


class Case:
    """A workspace with one leaky paper, `a`."""

    def __init__(self, review, batch, root, paper, code):
        self._review, self.batch, self.root, self.code = review, batch, root, code
        self.rows = [{"id": "a", "paper": paper, "repo": code}]
        self.revise(LEAKY)
        self.leak = self.place().top_finding.id

    def revise(self, program, *options):
        (self.code / "train.py").write_text(program)
        done = self.batch(self.rows, *(options or ("--select", "leakage")))
        assert done.returncode == 0, done.stderr

    def review(self, *arguments, **settings):
        return self._review("w", "a", *arguments, **settings)

    def desk(self):
        return Desk.of(Workspace(self.root), "a", ())

    def finding(self, id=None):
        return self.desk().finding(id or self.leak)

    def place(self):
        (place,) = ranked(Workspace(self.root), Venues())
        return place

    def state(self):
        place = self.place()
        return place.tier, place.review


@pytest.fixture
def case(review, batch, tmp_path, make_paper, make_folder):
    return Case(review, batch, tmp_path / "w", make_paper(study(ON_VALIDATION)), make_folder({}))
