"""A scan of code alone does not pay for what only a paper needs."""

import subprocess
import sys

PROGRAM = """
import sys
import reprocheck.checks, reprocheck.inventory, reprocheck.ledger, reprocheck.paper, reprocheck.readiness
from reprocheck import cues
print("pymupdf" in sys.modules, cues._load.cache_info().currsize)
"""


def test_importing_loads_neither_pymupdf_nor_a_vocabulary():
    run = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["False", "0"]
