"""Real processes, killed for real."""

import json
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import distributed
import pytest

import reprocheck
from reprocheck.triage.workspace import Workspace
from tests.programs import LEAKY, ON_VALIDATION, SOUND, TIDY, study

QUICK = ("--select", "leakage")
COUNTED = {"citations_s2": 1, "citations_openalex": 1}


def audits(folder):
    return {path.name: path.read_text() for path in (folder / "audits").glob("*.json")}


@pytest.fixture
def gated(server, make_paper, make_folder):
    """A link to a paper, or as .zip to code, whose download hangs until it is released."""
    asked, released, pdf = Event(), Event(), make_paper(study()).read_bytes()
    code = shutil.make_archive(make_folder({}) / "code", "zip", make_folder({"train.py": LEAKY}))

    def serve(handler):
        asked.set()
        released.wait(60)
        handler.reply(200, pdf if handler.path.endswith(".pdf") else Path(code).read_bytes())

    server.routes["/slow.pdf"] = server.routes["/slow.zip"] = serve
    yield f"{server.url}/slow.pdf", asked, released
    released.set()


def test_a_batch_gives_the_same_audit_as_a_single_run(batch, make_paper, make_folder, tmp_path, run):
    files = TIDY | {"train.py": LEAKY, "weights.pt": b"\0" * 5000, "logs/big.log": "x" * 3_000_000}
    paper, repo = make_paper(study(ON_VALIDATION)), make_folder(files)
    assert batch([{"id": "a", "paper": paper, "repo": repo}]).returncode == 0
    stored = reprocheck.Audit.model_validate_json(audits(tmp_path / "w")["a.json"])
    assert stored.seal == reprocheck.audit(paper, repo).seal
    shutil.rmtree(repo)
    assert run("verify", "w").returncode == 0
    entry = tmp_path / "w" / "papers" / "a.json"
    entry.write_text(entry.read_text().replace('"tier": "S"', '"tier": "D"'))
    assert "does not say what the audit says" in run("verify", "w").stdout


def test_a_rerun_redoes_only_what_changed(batch, queue, make_folder, make_paper, tmp_path):
    one, other, paper = make_folder({"train.py": LEAKY}), make_folder({"train.py": LEAKY}), make_paper(study())
    rows = [{"id": "one", "repo": one}, {"id": "other", "repo": other, "paper": paper}]
    assert "2 done now" in batch(rows, *QUICK).stdout
    (one / "train.py").touch()
    assert "0 done now" in batch([rows[0] | {"title": "Renamed"}, rows[1]], *QUICK).stdout
    assert queue()["one"]["title"] == "Renamed"
    (one / "train.py").write_text(SOUND)
    assert "1 done now" in batch(rows, *QUICK).stdout
    shutil.copy(make_paper(study(ON_VALIDATION)), paper)
    assert "1 done now" in batch(rows, *QUICK).stdout
    shutil.rmtree(other)
    again = batch(rows, "--select", "select-checkpoint")
    assert "2 done now" in again.stdout
    assert "is gone, so its snapshot stands" in again.stderr
    assert [(id, place["tier"]) for id, place in queue().items()] == [("other", "S"), ("one", "none")]
    shutil.rmtree(tmp_path / "w" / "snapshots")
    assert "its last audit stands" in batch(rows, *QUICK).stderr
    assert (queue()["other"]["tier"], queue()["one"]["coverage"]["artifact"]) == ("S", "none")


def test_a_remote_is_audited_again_when_its_commit_moves_and_from_the_cache_offline(
    batch, queue, server, make_repository
):
    repository = make_repository({"train.py": LEAKY})
    rows = [{"id": "a", "repo": server.publish(repository)} | COUNTED]
    assert "1 done now" in batch(rows, *QUICK, online=True).stdout
    assert "0 done now" in batch(rows, *QUICK, online=True).stdout
    repository.commit({"train.py": SOUND})
    repository.git("push", server.folder / "owner/name", "main")
    assert "1 done now" in batch(rows, *QUICK, online=True).stdout
    server.requests.clear()
    assert "1 done now" in batch(rows, "--select", "early-stop").stdout
    assert (queue()["a"]["tier"], server.requests) == ("none", [])
    server.repositories.clear()
    shutil.rmtree(server.folder / "owner")
    assert "its last audit stands" in batch(rows, "--select", "early-stop", "--refresh", online=True).stderr
    assert queue()["a"]["tier"] == "none"


def test_a_paper_that_fails_costs_no_other(batch, queue, make_folder, gated):
    greedy = make_folder({"train.py": LEAKY, "big.ipynb": json.dumps({"cells": [], "x": [[]] * 12_000_000})})
    rows = [
        {"id": "greedy", "repo": greedy},
        {"id": "absent", "repo": "nowhere"},
        {"id": "fine", "repo": make_folder({"train.py": LEAKY})},
        {"id": "fine", "repo": "again"},
    ]
    done = batch([row | COUNTED for row in rows], *QUICK, "--memory", "700", online=True, alone=True)
    # In a batch of its own, or on a busy machine the greedy paper would run out of time first.
    slow = [{"id": "hangs", "paper": gated[0]}, {"id": "next", "repo": make_folder({"train.py": LEAKY})}]
    later = batch([row | COUNTED for row in slow], *QUICK, "--timeout", "5", "--jobs", "1", online=True)
    places = queue()
    assert (done.returncode, places["fine"]["tier"], later.returncode, places["next"]["tier"]) == (0, "S", 0, "S")
    for id, reason in {"hangs": "more than 5 seconds", "greedy": "memory", "absent": "no such file"}.items():
        assert places[id]["tier"] is None
        assert reason in places[id]["reason"]
    assert "line 2: ../nowhere: no such file" in done.stderr
    assert "line 4: it repeats the id of line 3" in done.stderr


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_batch_resumes_and_a_second_run_is_refused(batch, queue, make_folder, gated, tmp_path, blow):
    link, asked, released = gated
    code = make_folder({"train.py": LEAKY})
    rows = [{"id": "first", "repo": code} | COUNTED, {"id": "second", "repo": code, "paper": link} | COUNTED]
    (tmp_path / "list.jsonl").write_text("\n".join(json.dumps(row, default=str) for row in rows))
    command = [sys.executable, "-m", "reprocheck", "batch", "list.jsonl", "--out", "w", "--jobs", "1", *QUICK]
    # A shell that starts us in the background has SIGINT ignored, and a child would inherit that.
    with subprocess.Popen(
        command, cwd=tmp_path, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as first:
        assert asked.wait(60)
        assert "another batch is running" in batch(rows, *QUICK).stderr
        first.send_signal(blow)
    assert [(place["tier"], place["reason"]) for place in queue().values()] == [
        ("S", None),
        (None, "the batch has not reached it"),
    ]
    released.set()
    assert "1 done now, 1 unchanged" in batch(rows, *QUICK, online=True).stdout


def test_a_cluster_that_loses_a_worker_gives_the_local_results(
    batch, cluster, make_folder, make_paper, gated, server, tmp_path
):
    link, asked, released = gated
    rows = [
        {"id": f"p{n}", "repo": make_folder({"train.py": code})} | COUNTED for n, code in enumerate([LEAKY, SOUND] * 2)
    ]
    # Papers are downloaded by the batch itself, and code by the workers.
    rows[0] |= {"paper": server.add("a.pdf", make_paper(study()).read_bytes()), "repo": link.replace(".pdf", ".zip")}
    with distributed.Client(cluster) as client, ThreadPoolExecutor() as beside:
        pids = client.run(os.getpid)
        running = beside.submit(batch, rows, *QUICK, "--scheduler", cluster.scheduler_address, online=True, alone=True)
        assert asked.wait(60)
        # Once the others are done, the worker that is still busy holds the hanging download.
        while len(audits(tmp_path / "w")) < 2 and not running.done():
            released.wait(0.1)
        busy = [address for address, tasks in client.processing().items() if tasks]
        for address in busy[:1]:
            os.kill(pids[address], signal.SIGKILL)
        released.set()
        assert busy
        assert "4 done now" in running.result().stdout
    (tmp_path / "w").rename(tmp_path / "remote")
    batch(rows, *QUICK, online=True)
    assert len(audits(tmp_path / "w")) == 4
    assert audits(tmp_path / "remote") == audits(tmp_path / "w")


def test_a_folder_that_holds_other_things_is_left_alone(batch, make_folder, tmp_path):
    (tmp_path / "w").mkdir()
    (tmp_path / "w" / "thesis.tex").touch()
    done = batch([{"repo": make_folder(TIDY)}])
    assert (done.returncode, [path.name for path in (tmp_path / "w").iterdir()]) == (2, ["thesis.tex"])


def test_a_new_workspace_keeps_the_folders_own_settings_for_git(make_folder):
    root = Workspace.create(make_folder({".gitattributes": "*.json text", ".gitignore": "notes.txt"})).root
    assert (root / ".gitattributes").read_text().startswith("*.json text\nreviews.jsonl merge=union\n")
    assert (root / ".gitignore").read_text().startswith("notes.txt\nsnapshots/\n")


def test_ids_are_made_up_and_any_id_is_a_safe_file_name(batch, queue, make_folder, tmp_path):
    code = make_folder({"train.py": SOUND})
    batch([{"id": "../A b", "repo": code}, {"id": "../a B", "repo": code}, {"repo": code}], *QUICK)
    assert len(queue()) == len(audits(tmp_path / "w")) == 3
    assert "../A b" in queue()


def test_another_batch_cannot_take_a_papers_id(batch, queue, make_folder):
    batch([{"id": "1", "batch": "spring", "repo": make_folder({"train.py": LEAKY})}], *QUICK)
    done = batch([{"id": "1", "batch": "autumn", "repo": make_folder({"train.py": SOUND})}], *QUICK)
    assert "the id of another paper, in the batch spring" in done.stderr
    assert queue()["1"]["tier"] == "S"
