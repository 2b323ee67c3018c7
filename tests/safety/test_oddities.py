"""A whole repository, as people really save and send it, gives the same audit as the clean one."""

import codecs
import shutil
import unicodedata

import pytest

import reprocheck
from tests.programs import LEAKY, scan_leakage

FILES = {
    "README.md": "# Cairn\n\nWe release the trained weights.\n\n    python mes_études/train.py\n    python gone.py\n",
    "mes_études/train.py": "import yaml\nsettings = yaml.safe_load(open('run.yaml'))\n"
    + LEAKY.replace('held_out = rows("test")', 'held_out = rows(settings["on"])'),
    "mes_études/run.yaml": "# réglages\n'on': test\n",
    "requirements.txt": "numpy==2.1.0\ntorch\n",
}
FINDER = b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X"
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "byte-order marks": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "latin-1": lambda text: text.encode("latin-1"),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
}


def outline(repository):
    audit = reprocheck.scan(repository, ignore=["absolute-path", "no-seed"])
    findings = [(f.rule, f.tier, f.confidence, str(f.location), [q.text for q in f.quotes]) for f in audit.findings]
    return unicodedata.normalize("NFC", str((findings, audit.coverage, audit.not_checked, audit.readiness.unpinned)))


@pytest.fixture
def clean(make_folder):
    expected = outline(make_folder(FILES))
    assert all(part in expected for part in ("mes_études/train.py:15", "missing-file", "missing-weights", "torch"))
    return expected


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_however_the_files_are_saved(make_folder, clean, save):
    assert outline(make_folder({name: save(text) for name, text in FILES.items()})) == clean


@pytest.mark.parametrize("form", ["zip", "unpacked"])
def test_what_a_mac_sends(make_folder, clean, tmp_path, form):
    files = {unicodedata.normalize("NFD", name): text for name, text in FILES.items()}
    if form == "zip":
        files = {f"my code/{name}": text for name, text in files.items()}
    folder = make_folder(files | {"__MACOSX/my code/._train.py": FINDER})
    assert outline(shutil.make_archive(tmp_path / "code", "zip", folder) if form == "zip" else folder) == clean


@pytest.mark.parametrize(("remark", "encoding"), [("résultat", "latin-1"), ("最佳结果", "gbk"), ("it’s", "cp1252")])
def test_a_cited_line_keeps_its_letters(make_folder, remark, encoding):
    line = f"if score > best:  # {remark}"
    (finding,) = scan_leakage(make_folder({"a.py": LEAKY.replace("if score > best:", line).encode(encoding)})).findings
    assert line in [step.code for step in finding.trace]
