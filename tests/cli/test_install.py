"""The wheel holds everything that the demo needs."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_demo_runs_from_the_wheel_alone(tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "*.egg-info", "build", "__pycache__"))
    build = "from setuptools import build_meta; build_meta.build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    shutil.rmtree(source)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    assert (installed / "reprocheck" / "reading" / "SKILL.md").is_file()
    # Without `site`, the dependencies can be imported but the editable checkout cannot.
    path = os.pathsep.join([str(installed), sysconfig.get_path("purelib")])
    demo = [sys.executable, "-S", "-m", "reprocheck", "demo", "--out", "audits"]
    environment = os.environ | {"PYTHONPATH": path, "PYTHONDONTWRITEBYTECODE": ""}
    done = subprocess.run(demo, cwd=tmp_path, env=environment, capture_output=True, check=True)
    assert done.stdout.rpartition(b" is at ")[0] == Path(__file__).with_name("demo.txt").read_bytes()
