"""Whatever is done to a file, it is read or listed, and the analysis does not fail on it."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

import reprocheck
from tests.conftest import write_files
from tests.programs import SOUND

FIXTURES = Path(__file__).parents[2] / "fixtures"
KINDS = (".py", ".R", ".sh", ".yaml", ".md", ".ipynb", ".Rmd", ".json", ".csv", ".txt")
FILES = {kind: sorted(path for path in FIXTURES.rglob(f"*{kind}") if path.is_file()) for kind in KINDS}
SCRAPS = [b"(", b"]", b'"', b"\\\n", b"\t", b"\0", b"\xff", b"\r", b"lambda ", b"**", b"%>%", b"*a", b"else", b""]


@st.composite
def mangled(draw):
    chance = draw(st.randoms(use_true_random=True))
    file = chance.choice(FILES[chance.choice([kind for kind in (*KINDS, ".py", ".py", ".R") if FILES[kind]])])
    content = file.read_bytes()
    for _ in range(chance.randint(1, 8)):
        start, source = (chance.randint(0, len(content)) for _ in range(2))
        scrap = chance.choice([*SCRAPS, content[source : source + 40]])
        content = content[:start] + scrap + content[start + chance.choice([0, 1, 10, 100]) :]
    return file.name, content[: chance.choice([len(content), chance.randint(0, len(content))])]


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(mangled(), min_size=6, max_size=6))
def test_a_scan_survives(files):
    with TemporaryDirectory() as folder:
        write_files(Path(folder), {"sound.py": SOUND, **dict(files)})
        audit = reprocheck.scan(folder, ignore=["absolute-path", "no-seed"])
    failures = [gap for gap in audit.not_checked if "please report" in gap.reason or "evidence gate" in gap.reason]
    assert failures == []
    assert reprocheck.Audit.model_validate_json(audit.model_dump_json()) == audit
