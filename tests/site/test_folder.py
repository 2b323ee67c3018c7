"""The folder that a site is built in."""

import signal
import subprocess
import sys

import pytest

from reprocheck.publish.site import folder
from reprocheck.records import InputError

KILLED = """
import os, signal, sys
from pathlib import Path
from reprocheck.publish.site import folder
with folder.staged(Path(sys.argv[1]), is_public=True) as stage:
    folder.write_all(stage, {"paper/a/index.html": b"half a site"})
    os.kill(os.getpid(), signal.SIGKILL)
"""


def build(out, home=b"<h1>Public</h1>", *, is_public=True):
    with folder.staged(out, is_public=is_public) as stage:
        folder.write_all(stage, {"index.html": home})


@pytest.mark.parametrize("is_rebuild", [False, True])
def test_a_killed_build_leaves_nothing_that_git_would_stage(make_repository, is_rebuild):
    pages = make_repository()
    if is_rebuild:
        build(pages.path)
        pages.commit({})
    assert subprocess.run([sys.executable, "-c", KILLED, pages.path], check=False).returncode == -signal.SIGKILL
    assert list(pages.path.glob(".building-*/new/paper/a/index.html"))
    assert pages.git("add", "--all", "--dry-run") == ""
    build(pages.path)
    assert sorted(path.name for path in pages.path.iterdir()) == [".git", ".reprocheck-site", "index.html"]


@pytest.mark.parametrize("inner", [".", "draft"])
def test_a_draft_is_refused_over_or_inside_a_public_site(tmp_path, inner):
    build(tmp_path)
    with pytest.raises(InputError, match="holds a public site"):
        build(tmp_path / inner, b"draft", is_public=False)
    assert [path.read_bytes() for path in tmp_path.rglob("*.html")] == [b"<h1>Public</h1>"]
