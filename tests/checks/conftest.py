import pytest

import reprocheck
from tests.programs import TIDY


@pytest.fixture
def audit(make_folder):
    """The audit of one rule, in the tidy repository with some files changed. None takes a file away."""

    def audit(rule, changes):
        files = {path: text for path, text in (TIDY | changes).items() if text is not None}
        return reprocheck.scan(make_folder(files), select=f"artifact/{rule}")

    return audit


@pytest.fixture
def scan(audit):
    return lambda rule, changes: audit(rule, changes).findings
