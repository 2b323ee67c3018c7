"""Whatever a release offered is still there."""

import json
from pathlib import Path

from tests.stored.surface import surface


def test_every_command_flag_name_and_rule_of_the_release_is_kept():
    released = set(json.loads(Path(__file__).with_name("surface-9dfcc0f.json").read_text(encoding="utf-8")))
    assert released - surface() == set()
