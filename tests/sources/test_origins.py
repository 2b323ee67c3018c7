"""A local clone's origin, which is given only if its links would show what was audited."""

import os

import pytest

from reprocheck import scan
from reprocheck.publish.site.excerpts import permalink
from tests.conftest import GitRepository, write_files
from tests.programs import LEAKY

HOME = "https://github.com/owner/name"


@pytest.fixture
def clone(make_repository, tmp_path):
    upstream = make_repository({"train.py": "x = 1\n", "lib/net.py": "y = 1\n"})
    upstream.commit({"train.py": LEAKY})
    upstream.git("clone", upstream.path.as_uri(), tmp_path / "clone")
    clone = GitRepository(tmp_path / "clone")
    clone.git("remote", "set-url", "origin", f"{HOME}.git")
    return clone


def test_the_origin_gives_permalinks_and_the_audit_stays_local(clone):
    audit = scan(clone.path, select=["leakage"], offline=True)
    at = audit.findings[0].location
    assert permalink(audit.repository, at).startswith(f"{HOME}/blob/{clone.head}/train.py#L{at.line}")
    assert (audit.repository.url, audit.repository.path, audit.commands) == (None, str(clone.path), ())


@pytest.mark.parametrize(
    ("remote", "origin"),
    [
        ("git@github.com:owner/name.git", HOME),
        ("https://user:secret@github.com/owner/name/", HOME),
        ("/srv/name", None),
    ],
)
def test_an_origin_is_a_web_address_with_no_secret(retrieval, clone, remote, origin):
    clone.git("remote", "set-url", "origin", remote)
    assert retrieval.repository(str(clone.path)).origin == origin


@pytest.mark.parametrize(
    ("changes", "origin"),
    [
        ({"data/rows.csv": "1", "lib/net.py": b"y = 1\r\n"}, HOME),
        ({"lib/net.py": "\ny = 1\n"}, None),
        ({"lib/new.py": ""}, None),
    ],
)
def test_edited_or_added_code_has_no_origin_but_its_commit_has(retrieval, clone, changes, origin):
    write_files(clone.path, changes)
    assert retrieval.repository(str(clone.path)).origin == origin
    assert retrieval.repository(f"{clone.path}@HEAD").origin == HOME


def test_an_older_commit_has_the_origin_and_an_unpushed_one_has_not(retrieval, clone, tmp_path):
    clone.git("worktree", "add", "--detach", tmp_path / "older", "HEAD~1")
    clone.commit({"train.py": "x = 3\n"})
    assert [retrieval.repository(str(path)).origin for path in (tmp_path / "older", clone.path)] == [HOME, None]


def test_a_strange_git_folder_costs_only_the_links(retrieval, clone):
    os.mkfifo(clone.path / ".git" / "pipe")
    with (clone.path / ".git" / "config").open("a") as config:
        config.write(f"[include]\n\tpath = {clone.path}/.git/pipe\n")
    assert retrieval.repository(str(clone.path)).origin == HOME
    (pack,) = (clone.path / ".git" / "objects" / "pack").glob("*.pack")
    pack.unlink()
    pack.write_bytes(b"PACK")
    assert retrieval.repository(str(clone.path)).origin is None
    pack.unlink()
    os.mkfifo(pack)
    assert retrieval.repository(str(clone.path)).origin is None
