"""A time-out, a crash, a damaged file or a full disk loses no audit."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from reprocheck.triage.batch.isolation import Workers
from reprocheck.triage.batch.task import Input, Task
from tests.programs import LEAKY, SOUND, TIDY

QUICK = ("--select", "leakage")
WITH_SEMGREP = ("--select", "absolute-path")
ABSOLUTE = 'open("/home/lab/cohort/visits.csv")\n'


@pytest.fixture
def semgrep(tmp_path):
    """`semgrep("exit 2")` has the variable that makes that script stand in for Semgrep."""

    def semgrep(script):
        (tmp_path / "semgrep").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "semgrep").chmod(0o755)
        return {"REPROCHECK_SEMGREP": str(tmp_path / "semgrep")}

    return semgrep


@pytest.mark.parametrize(("script", "cause"), [("sleep 60", "more than 1 seconds"), ("kill -SEGV $PPID", "SIGSEGV")])
def test_an_audit_that_cannot_be_redone_stands_until_it_can(batch, queue, run, make_folder, semgrep, script, cause):
    code = make_folder({"train.py": LEAKY})
    rows, rules = [{"id": "a", "repo": code}], ("--select", "leakage,absolute-path")
    batch(rows, *QUICK)
    (code / "train.py").write_text(SOUND)
    limit = ("--timeout", "1") if "sleep" in script else ()
    failed = batch(rows, *rules, *limit, variables=semgrep(script))
    assert "0 done now, 0 unchanged, 1 could not be redone" in failed.stdout
    assert "its last audit stands" in failed.stderr
    listed = run("queue", "w", "--format", "json")
    assert json.loads(listed.stdout)[0]["tier"] == "S"
    assert cause in listed.stderr
    assert cause in run("site", "w", "--out", "site").stderr
    assert "1 done now" in batch(rows, *rules).stdout
    assert (queue()["a"]["tier"] != "S", queue()["a"]["setback"]) == (True, None)


def test_what_semgrep_did_not_finish_is_tried_again_and_replaces_nothing(batch, queue, make_folder, semgrep):
    rows, broken = [{"id": "a", "repo": make_folder(TIDY | {"train.py": ABSOLUTE})}], semgrep("exit 2")
    assert "the next run tries again" in batch(rows, *WITH_SEMGREP, variables=broken).stderr
    assert "1 done now" in batch(rows, *WITH_SEMGREP).stdout
    assert "0 done now" in batch(rows, *WITH_SEMGREP).stdout
    assert "its last audit stands" in batch(rows, *WITH_SEMGREP, "--select", "no-seed", variables=broken).stderr
    assert queue()["a"]["rules"] == ["artifact/absolute-path"]


def test_damaged_files_do_not_block_the_site_and_a_batch_mends_them(batch, run, make_folder, tmp_path):
    ids = ("cut", "gone", "edited", "snapshot")
    rows = [{"id": id, "repo": make_folder({"train.py": LEAKY, "notes.txt": id})} for id in ids]
    batch(rows, *QUICK)
    root = tmp_path / "w"

    def contents():
        return {path: path.read_bytes() for path in root.glob("*/*") if path.parent.name != "papers"}

    whole = contents()
    (root / "audits/cut.json").write_bytes(whole[root / "audits/cut.json"][:200])
    (root / "audits/gone.json").unlink()
    (root / "audits/edited.json").write_bytes(whole[root / "audits/edited.json"].replace(b"score > best", b"other"))
    pin = json.loads((root / "papers/snapshot.json").read_bytes())["result"]["repo"]
    (root / "snapshots" / pin["snapshot"]).write_bytes(b"PK")
    built = run("site", "w", "--out", "site")
    assert (built.returncode, built.stderr.count("is damaged")) == (0, 2)
    assert "1 paper with" in built.stderr
    assert (tmp_path / "site/paper/cut/index.html").exists()
    assert "select-checkpoint" in (tmp_path / "site/paper/snapshot/index.html").read_text()
    assert "3 done now" in batch(rows, *QUICK).stdout
    assert contents() == whole


def test_a_damaged_snapshot_of_a_link_is_fetched_again(batch, run, server, make_repository, tmp_path):
    link = server.publish(make_repository({"train.py": LEAKY}))
    rows = [{"id": "a", "repo": link, "citations_s2": 1, "citations_openalex": 1}]
    batch(rows, *QUICK, online=True)
    (path,) = tmp_path.glob("w/snapshots/*")
    path.write_bytes(b"")
    assert "without --offline" in batch(rows, *QUICK).stderr
    assert "1 done now" in batch(rows, *QUICK, online=True).stdout
    assert run("verify", "w").returncode == 0


@pytest.fixture
def mounted(tmp_path):
    """Runs a command after a `mount` that only it sees."""
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode:
        pytest.skip("this system gives no private mounts")
    (tmp_path / "small").mkdir()

    def mounted(mount, *arguments, **variables):
        command = ["unshare", "-rm", "sh", "-c", f'mount {mount} && exec "$@"', "-", sys.executable, "-m", "reprocheck"]
        environment = os.environ | variables
        return subprocess.run([*command, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True)

    return mounted


def test_a_read_only_workspace_gives_one_line_and_can_be_read(batch, mounted, make_folder):
    batch([{"id": "a", "repo": make_folder({"train.py": LEAKY})}], *QUICK)
    done = mounted("--bind -o ro w w", "batch", "list.jsonl", "--out", "w", "--offline")
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "Read-only file system" in line) == (2, True)
    assert mounted("--bind -o ro w w", "queue", "w").returncode == 0


def test_a_full_temporary_folder_gives_one_line(batch, queue, mounted, make_folder, tmp_path):
    batch([{"id": "a", "repo": make_folder({"train.py": LEAKY, "notes.txt": "words " * 100_000})}], *QUICK)
    again = ("batch", "list.jsonl", "--out", "w", "--offline")
    done = mounted("-t tmpfs -o size=200k none small", *again, TMPDIR=str(tmp_path / "small"))
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "small is full" in line, queue()["a"]["tier"]) == (2, True, "S")


def test_a_log_gets_a_line_for_each_audit(batch, make_folder):
    rows = [{"id": id, "repo": make_folder({"train.py": SOUND})} for id in "ab"]
    lines = batch(rows, *QUICK, "--jobs", "1").stderr.splitlines()
    assert [line.partition(",")[0] for line in lines] == ["progress: 1 of 2 (a)", "progress: 2 of 2 (b)"]
    assert batch(rows, *QUICK).stderr == ""


def test_tasks_have_processes_of_their_own_from_one_worker(make_folder, semgrep, monkeypatch, tmp_path):
    noting = semgrep(f"echo $PPID $(cut -d' ' -f4 /proc/$PPID/stat) >> {tmp_path}/seen")
    if sys.platform != "linux":
        pytest.skip("it reads /proc")
    monkeypatch.setenv("REPROCHECK_SEMGREP", noting["REPROCHECK_SEMGREP"])
    task = Task(Input(), Input(str(make_folder({"train.py": ABSOLUTE}))), select=("absolute-path",), offline=True)
    with closing(Workers()) as workers:
        assert all(workers.run(task).audit for _ in range(3))
    tasks, parents = map(set, zip(*map(str.split, (tmp_path / "seen").read_text().splitlines()), strict=True))
    assert (len(tasks), len(parents)) == (3, 1)
    with pytest.raises(ProcessLookupError):
        os.kill(int(parents.pop()), 0)
