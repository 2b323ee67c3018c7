"""Input that is far past real use ends as "not checked", or is simply read, under caps on memory and processor time."""

import json
import sys

import pytest

from reprocheck.repo import codebase
from tests.programs import SOUND, scan_leakage

resource = pytest.importorskip("resource")

CAPS = {resource.RLIMIT_CPU: 120} | ({resource.RLIMIT_DATA: 1 << 30} if sys.platform == "linux" else {})
READS_SETTINGS = "import yaml\nsettings = yaml.safe_load(open('run.yaml'))\n"
ALIASES = "\n".join(["l0: &l0 x", *(f"l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 9)}]" for n in range(1, 30))])

PAST_A_LIMIT = {
    "large code": ("run.py", "#" * 3_000_000, "run.py: it is larger than 2 MB"),
    "large notebook code": (
        "run.ipynb",
        json.dumps({"cells": [{"cell_type": "code", "source": "x = 1\n" * 400_000}]}),
        "run.ipynb: its code is larger than 2 MB",
    ),
    "large README": ("README.md", "word " * 600_000, "the commands in README.md: it is larger than 2 MB"),
    "nested Python": ("run.py", "x = " + "(" * 50_000 + ")" * 50_000, "run.py: its code is nested too deeply"),
    "nested R": ("run.R", "x <- " + "a + " * 5_000 + "1", "run.R: its code is nested too deeply"),
    "doubling pipes": ("run.R", "x" + " %>% f(., .)" * 60, "run.R: its code is nested too deeply"),
    "nested notebook": ("run.ipynb", "[" * 500_000, "run.ipynb: it is not a valid notebook"),
    "nested shell": ("run.sh", "{ " * 5_000 + "ls; " + "}; " * 5_000, "the commands in run.sh: they are nested too"),
    "doubling variables": ("run.sh", "a=xx\n" + "a=$a$a\n" * 80, "the commands in run.sh: a value of more than"),
    "nested YAML": ("run.yaml", "[" * 500_000, "the settings in run.yaml: it is nested too deeply"),
    "YAML aliases": ("run.yaml", ALIASES, "the settings in run.yaml: it has more than 20,000 entries"),
}
COSTLY = {
    "nested loops": ("run.sh", "for a in 1 2 3; do " * 40 + "ls; " + "done; " * 40),
    "a long command": ("run.sh", "echo " + "a " * 200_000),
    "a long path": ("README.md", "./" * 100_000),
    "doubling strings": ("run.py", f"a = '{'x' * 500_000}'\nprint(a.replace('x', a))"),
    "many unknown parts": ("run.py", f"print(f'{'{a}x' * 60}y' == '{'x' * 200}')"),
    "a long list": ("run.py", f"rows = [{'1, ' * 100_000}]\n" + "print(rows)\n" * 5_000),
}


@pytest.fixture
def scan_capped(run, make_folder):
    def scan_capped(name, contents):
        folder = make_folder({"train.py": READS_SETTINGS + SOUND, name: contents})
        done = run("scan", folder, "--ignore", "absolute-path,no-seed", "--format", "json", alone=True, limits=CAPS)
        assert (done.returncode, done.stderr) == (0, "")
        audit = json.loads(done.stdout)
        return audit["coverage"]["leakage"], [f"{gap['what']}: {gap['reason']}" for gap in audit["not_checked"]]

    return scan_capped


@pytest.mark.parametrize(("name", "contents", "gap"), PAST_A_LIMIT.values(), ids=PAST_A_LIMIT)
def test_what_is_past_a_limit_is_listed(scan_capped, name, contents, gap):
    coverage, gaps = scan_capped(name, contents)
    assert coverage == "partial"
    assert any(listed.startswith(gap) for listed in gaps)


@pytest.mark.parametrize(("name", "contents"), COSTLY.values(), ids=COSTLY)
def test_what_could_multiply_is_read_within_the_caps(scan_capped, name, contents):
    assert scan_capped(name, contents)[0] == "full"


def test_code_past_the_cap_on_all_of_it_is_listed(make_folder, monkeypatch):
    monkeypatch.setattr(codebase, "MOST_CODE", 1 << 20)
    audit = scan_leakage(make_folder({"a.py": SOUND + "#" * (1 << 20), "b.py": SOUND}))
    assert [(gap.what, gap.reason) for gap in audit.not_checked] == [("b.py", "the code before it is larger than 1 MB")]
    assert audit.tier is None
