"""A batch runs nothing that it audits, opens no connection offline, and gives the same results however it is run."""

import json
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from reprocheck.publish.site.pool import WORTH_A_POOL
from reprocheck.records.citations import Work
from reprocheck.triage.workspace import Workspace
from reprocheck.triage.workspace.entry import PaperEntry
from tests.programs import LEAKY, ON_VALIDATION, study

# `python -m reprocheck` would itself put the working folder on the path.
COMMAND = Path(sys.executable).with_name("reprocheck")
DEMO = Path(__file__).parents[2] / "fixtures" / "demo"


@pytest.fixture(params=["here", "on a cluster"])
def where(request):
    return (
        () if request.param == "here" else ("--scheduler", request.getfixturevalue("shared_cluster").scheduler_address)
    )


class Trap:
    """A leaky repository with a module under every name that we could import. Each leaves a mark if it is run."""

    def __init__(self, make_folder, marks):
        names = {*sys.stdlib_module_names, *packages_distributions(), "reprocheck", "sitecustomize", "usercustomize"}
        mark = f"open({str(marks)!r}, 'a').write(__name__ + ' ')\n"
        files = {f"{name}.py": mark for name in (*filter(str.isidentifier, names), "setup", "conftest")}
        self.folder, self.marks = make_folder(files | {"train.py": LEAKY}), marks
        subprocess.run([sys.executable, "-B", "-c", "import json"], cwd=self.folder, check=True)
        assert self.sprung() == ["json"]
        marks.write_text("")

    def run(self, *arguments):
        return subprocess.run([COMMAND, *arguments], cwd=self.folder, capture_output=True, text=True, timeout=300)

    def sprung(self):
        return self.marks.read_text().split()


@pytest.fixture
def trap(make_folder, tmp_path):
    return Trap(make_folder, tmp_path / "marks")


def test_a_batch_in_the_audited_folder_runs_nothing_from_it(trap, where, make_paper, queue, tmp_path):
    shutil.copy(make_paper(study(ON_VALIDATION)), trap.folder)
    (trap.folder / "list.csv").write_text("id,paper,repo\na,paper.pdf,.\n")
    done = trap.run("batch", "list.csv", "--out", tmp_path / "w", "--offline", *where)
    assert (trap.sprung(), done.returncode, done.stderr) == ([], 0, "")
    assert queue()["a"]["tier"] == "S"


def test_nor_do_the_processes_that_build_a_large_site(trap, tmp_path):
    workspace = Workspace.create(tmp_path / "w")
    for number in range(WORTH_A_POOL):
        workspace.save(PaperEntry(id=f"p{number}", batch="spring", listed=Work()))
    done = trap.run("site", workspace.root, "--out", tmp_path / "site")
    assert (trap.sprung(), done.returncode, done.stderr) == ([], 0, "")
    assert len(list((tmp_path / "site").glob("paper/*/index.html"))) == WORTH_A_POOL


@pytest.fixture
def go_offline(server, make_paper, make_repository, tmp_path):
    """Runs a batch with --offline, in which every link and every service is our own server."""
    code = make_repository({"train.py": LEAKY})
    link, pdf = server.publish(code), server.add("paper.pdf", make_paper(study()).read_bytes())
    paper = make_paper(study(f"Our code is available at {link}.", f"The data are available at {server.url}/data."))
    rows = [
        {"id": "links", "paper": pdf, "repo": link},
        {"id": "own link", "paper": paper},
        {"id": "arxiv", "arxiv": "2101.10000"},
        {"id": "doi", "doi": "10.1000/cairn"},
        {"id": "local", "paper": paper, "repo": f"{code.path}@main"},
    ]
    (tmp_path / "list.jsonl").write_text("\n".join(json.dumps(row, default=str) for row in rows))
    services = {f"REPROCHECK_{name}_URL": server.url for name in ("ARXIV", "SEMANTIC_SCHOLAR", "OPENALEX")}

    def go_offline(*options, under=()):
        command = [*under, COMMAND, "batch", "list.jsonl", "--out", "w", "--offline", "--refresh", *options]
        subprocess.run(command, cwd=tmp_path, env=os.environ | services, capture_output=True, check=True)

    return go_offline


def test_offline_nothing_is_asked_for(go_offline, where, server, queue):
    go_offline(*where)
    places = queue()
    assert (server.requests, places.pop("local")["tier"]) == ([], "S")
    assert ["cannot be fetched offline" in place["reason"] for place in places.values()] == [True] * 4


def test_offline_no_process_of_a_batch_opens_a_connection(go_offline, tmp_path):
    strace = ["strace", "--follow-forks", "--seccomp-bpf", "--trace=execve,connect,sendto,sendmsg,sendmmsg", "--output"]
    if not shutil.which("strace") or subprocess.run([*strace, os.devnull, "true"], capture_output=True).returncode:
        pytest.skip("strace is not installed, or may not trace here")
    go_offline(under=[*strace, "calls"])
    calls = (tmp_path / "calls").read_text(errors="replace")
    assert {"git", "semgrep"} <= {Path(program).name for program in re.findall(r'execve\("(.+?)"', calls)}
    assert [call for call in calls.splitlines() if "AF_INET" in call] == []


def test_the_number_of_jobs_and_the_hash_seed_change_nothing(run, tmp_path):
    names = ("tidepool", "nightowl", "saltmarsh", "heronwatch")
    rows = [f"{name},{DEMO / name / 'paper.pdf'},{DEMO / name / 'repo'}\n" for name in names]
    (tmp_path / "list.csv").write_text("id,paper,repo\n" + "".join(rows))

    def results(jobs, seed):
        out, seeded = tmp_path / f"w{seed}", os.environ | {"PYTHONHASHSEED": seed}
        run("batch", "list.csv", "--out", out, "--offline", "--jobs", jobs, env=seeded)
        audits = {path.stem: path.read_bytes() for path in out.glob("audits/*")}
        snapshots = {path.name for path in out.glob("snapshots/*")}
        return audits, snapshots, run("queue", out, "--format", "json", env=seeded).stdout

    audits, snapshots, queue = results(1, "1")
    assert (set(audits), len(snapshots), len(json.loads(queue))) == (set(names), 8, 4)
    assert results(4, "2") == (audits, snapshots, queue)


def test_a_token_in_a_link_is_in_no_id_and_no_file(batch, queue, server, tmp_path):
    done = batch([{"repo": f"http://user:sesame1234@{server.host}/owner/cairn"}])
    (id,) = queue()
    written = [f"{path.name} {path.read_text()}" for path in (tmp_path / "w").rglob("*.json")]
    assert id.startswith("cairn-")
    assert [text for text in (done.stdout, done.stderr, *written) if "sesame1234" in text] == []
