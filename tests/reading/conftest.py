"""The pair is audited once, and each test has its own copy of the workspace, `w`."""

import shutil

import pytest

from fixtures.typeset import typeset
from tests.command import in_this_process
from tests.conftest import write_files
from tests.reading.pair import CODE, PAPER


def run_batch(folder):
    in_this_process(folder, "batch", "list.csv", "--out", "w", "--offline", "--select", "leakage").check_returncode()


@pytest.fixture(scope="package")
def audited(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("audited"), {"list.csv": "id,paper,repo\ncairn,paper.pdf,code\n"})
    typeset(PAPER, folder / "paper.pdf")
    write_files(folder / "code", CODE)
    run_batch(folder)
    return folder


@pytest.fixture
def workspace(audited, tmp_path):
    return shutil.copytree(audited, tmp_path, dirs_exist_ok=True) / "w"


@pytest.fixture
def audit_again(workspace):
    def audit_again(files):
        write_files(workspace.parent / "code", files)
        run_batch(workspace.parent)

    return audit_again
