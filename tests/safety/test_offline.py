"""What `--offline` does is watched from outside, so that Semgrep and git are seen too."""

import shutil
import subprocess
import sys

import pytest

from tests.programs import TIDY, study

pytestmark = pytest.mark.skipif(not shutil.which("strace"), reason="it takes strace, on Linux")


@pytest.fixture
def traced(tmp_path):
    """The programs that the command starts, and where it and they connect or send to."""

    def traced(*arguments):
        watch = ["strace", "-f", "--seccomp-bpf", "-o", "calls", "-e", "trace=execve,connect,sendto,sendmsg,sendmmsg"]
        subprocess.run([*watch, sys.executable, "-m", "reprocheck", *arguments], cwd=tmp_path, capture_output=True)
        return (tmp_path / "calls").read_text(errors="replace")

    return traced


def test_a_whole_audit_opens_no_connection(traced, server, make_paper, make_repository):
    paper = make_paper(study(f"Our code is available at {server.url}/a/b. The data is available at {server.url}/data."))
    calls = traced("audit", paper, f"{make_repository(TIDY).path}@main", "--offline")
    assert '/semgrep"' in calls
    assert '["git"' in calls
    assert "AF_INET" not in calls


def test_without_the_option_a_connection_is_seen(traced, server):
    assert "AF_INET" not in traced("scan", f"{server.url}/code.zip", "--offline")
    assert f"htons({server.server_port})" in traced("scan", f"{server.url}/code.zip")
