"""What a site may and may not show."""

import json
import shutil
from datetime import date

import pytest

from reprocheck.pipeline.gate import Gate
from reprocheck.publish.site.excerpts import permalink
from reprocheck.publish.site.redaction import public_failure, redact
from reprocheck.records import InputError, Location, Repository
from reprocheck.records.citations import Work
from reprocheck.triage.workspace import Workspace
from reprocheck.triage.workspace.entry import PaperEntry, Pin, Result
from reprocheck.triage.workspace.summary import summarised
from tests.programs import LEAKY, ON_VALIDATION, TIDY, scan_leakage, study
from tests.site.spring import build

NAME = ("--reviewer", "Reviewer 1")
SCRIPT = "<script>alert(1)</script><img src=x onerror=alert(1)>"


def everything(folder):
    return "\n".join(path.read_bytes().decode("latin-1") for path in folder.rglob("*") if path.is_file())


def audit_of(tmp_path, id):
    return json.loads((tmp_path / "site" / "paper" / id / "audit.json").read_text())


def test_the_published_form_holds_only_what_was_confirmed(batch, run, make_paper, make_folder, tmp_path):
    paper = make_paper(study(ON_VALIDATION, "We use a learning rate of 0.001."))
    code = make_folder(TIDY | {"train.py": LEAKY + "fit(lr=0.0625, seed=1)\n"})
    batch([{"id": id, "paper": paper, "repo": code, "citations_s2": n} for n, id in enumerate(("partly", "waiting"))])
    run("site", "w", "--out", "site")
    draft = everything(tmp_path / "site")
    assert all(words in draft for words in ("noindex", "Draft for reviewers", "if score > best"))
    mismatch = audit_of(tmp_path, "partly")["findings"][1]["id"]
    run("review", "w", "partly", "--confirm", mismatch, *NAME)
    run("review", "w", "partly", "--reply", mismatch, "--text", "The paper has a typo.", *NAME)
    run("site", "w", "--out", "site", "--confirmed-only", "--title", "Spring audit", "--contact", "chair@example.org")

    published = everything(tmp_path / "site")
    assert all(words in published for words in ("The paper has a typo.", "mailto:chair@example.org", "Spring audit"))
    unconfirmed = ("noindex", "Reviewer 1", "train.py:13", "(model(held_out)", ON_VALIDATION)
    assert [words for words in unconfirmed if words in published] == []
    partly, waiting = audit_of(tmp_path, "partly"), audit_of(tmp_path, "waiting")
    assert (partly["tier"], [finding["id"] for finding in partly["findings"]]) == ("B", [mismatch])
    assert (waiting["tier"], waiting["findings"]) == (None, [])
    page = everything(tmp_path / "site" / "paper" / "waiting")
    assert "Awaiting review" in page
    assert not any(words in page for words in ("0.0625", "No issues", "contradicted", "PNG"))
    assert 'data-tier="S"' not in published


def test_where_a_command_stops_is_in_the_draft_and_not_in_public(batch, run, make_folder, tmp_path):
    program = "from nets.kelp_nets import fit\nfit()\n"
    code = make_folder({"README.md": "Run `python fit.py`.", "fit.py": program, "nets/__init__.py": ""})
    batch([{"id": "a", "repo": code}])
    run("site", "w", "--out", "site")
    assert [start["outcome"] for start in audit_of(tmp_path, "a")["starts"]] == ["stops"]
    assert "Would it start?" in everything(tmp_path / "site" / "paper")
    run("site", "w", "--out", "site", "--confirmed-only")
    assert audit_of(tmp_path, "a")["starts"] == []
    assert "kelp_nets" not in everything(tmp_path / "site" / "paper")


def test_a_finding_that_failed_the_gate_is_a_gap_in_public_and_is_not_named(run, make_folder, tmp_path):
    found = scan_leakage(make_folder({"train.py": LEAKY}), offline=True)
    audit, pin = Gate(None, None).admit(found), Pin(reference=None)
    result = summarised(Result(on=date.today(), toolkit="", paper=pin, repo=pin), audit)
    Workspace.create(tmp_path / "w").save(PaperEntry(id="a", batch="spring", listed=Work(), result=result), audit)
    run("site", "w", "--out", "site", "--confirmed-only")
    assert found.findings[0].id in result.gap
    assert found.findings[0].id not in everything(tmp_path / "site")
    assert "left out by the evidence gate" in (tmp_path / "site" / "paper" / "a" / "index.html").read_text()


def test_other_peoples_text_stays_text_and_private_things_stay_out(batch, run, visit, make_folder, tmp_path):
    line = f"if score > best:  # {SCRIPT} /home/quartz/runs api_key = 'sesame1234'"
    code = make_folder({"train.py": LEAKY.replace("if score > best:", line), "whole.py": "unquoted_line = 1"})
    hostile = {"id": "a", "title": SCRIPT, "venue": f'"{SCRIPT}', "batch": f"../{SCRIPT}"}
    batch([hostile | {"repo": code, "paper": code / "absent.pdf"}, {"id": "gone", "repo": tmp_path / "hidden" / "x"}])
    run("site", "w", "--out", "site", "--contact", "javascript:alert(1)")
    built = everything(tmp_path / "site")
    private = ("quartz", "sesame", "unquoted_line", code.name, "hidden/x", str(tmp_path), 'href="javascript', "%PDF")
    assert [words for words in private if words in built] == []
    table = visit(tmp_path / "site" / "papers.html")
    table.get_by_label("Search").fill("<img")
    table.get_by_role("link", name=SCRIPT).click()
    assert table.locator("h1").inner_text() == SCRIPT
    assert SCRIPT in table.locator(".lines .cited").first.inner_text()


def test_only_its_own_folder_is_overwritten(batch, run, make_folder, tmp_path):
    batch([{"repo": make_folder({"train.py": LEAKY})}], "--select", "leakage")
    theirs = make_folder({"index.html": "my thesis"})
    assert "was not made by" in run("site", "w", "--out", theirs).stderr
    assert everything(theirs) == "my thesis"
    run("site", "w", "--out", "site")
    (tmp_path / "site" / "CNAME").write_text("audit.example.org")
    assert run("site", "w", "--out", "site").returncode == 0
    assert (tmp_path / "site" / "CNAME").exists()


@pytest.mark.parametrize(
    "line",
    [
        'root = "/Users/SECRET/data"',
        r"root = r'C:\Users\SECRET\data'",
        "cd /mnt/disk2/SECRET/runs",
        'wandb.login(key="SECRET")',
        'os.environ["HF_TOKEN"] = "SECRET"',
        "export OPENAI_API_KEY=SECRET",
        "python run.py --password SECRET",
        "password: SECRET",
        'API_KEY: str = b"SECRET"',
        r"C:\Users\Two SECRET\runs",
        "wget https://example.org/r.zip?share=SECRET",
        "git clone https://me:SECRET@example.org/a",
        "# ask SECRET@example.org",
        'client = Client("sk-SECRET0123456789abcdef")',
    ],
)
def test_names_and_secrets_are_masked(line):
    assert "SECRET" not in redact(line)


@pytest.mark.parametrize("line", ['tokenizer = load("base")', "y = x@w.T", 'load("data/users/train.csv")'])
def test_ordinary_code_is_not(line):
    assert redact(line) == line


@pytest.mark.parametrize(
    ("host", "path", "expected"),
    [
        ("github.com", "my run.py", "https://github.com/a/b/blob/c0/my%20run.py#L3-L4"),
        ("github.com", "README.md", "https://github.com/a/b/blob/c0/README.md?plain=1#L3-L4"),
        ("gitlab.example.org", "a.py", "https://gitlab.example.org/a/b/-/blob/c0/a.py#L3-4"),
        ("example.org", "a.py", None),
    ],
)
def test_permalinks(host, path, expected):
    repository = Repository(url=f"https://{host}/a/b", commit="c0", sha256="")
    assert permalink(repository, Location(path=path, line=3, end_line=4)) == expected


def test_a_failed_link_and_a_local_files_name_are_not_published(run, server, make_paper, make_folder, tmp_path):
    (tmp_path / "rejected twice.pdf").write_bytes(make_paper(study()).read_bytes())
    (tmp_path / "rival-draft.pdf").write_text("no PDF")
    rows = [
        {"id": "a", "paper": "rejected twice.pdf", "repo": f"{server.url}/embargoed/code"},
        {"id": "b", "paper": f"{server.url}/embargoed/paper.pdf", "repo": str(make_folder({"train.py": LEAKY}))},
        {"paper": "rival-draft.pdf"},
    ]
    counts = {"citations_s2": 1, "citations_openalex": 1}
    (tmp_path / "list.jsonl").write_text("".join(json.dumps(row | counts) + "\n" for row in rows))
    mirrors = dict.fromkeys(("REPROCHECK_SEMANTIC_SCHOLAR_URL", "REPROCHECK_OPENALEX_URL"), server.url)
    run("batch", "list.jsonl", "--out", "w", "--select", "leakage", variables=mirrors)
    assert all(name in everything(tmp_path / "w" / "papers") for name in ("embargoed", "rival-draft"))
    build(Workspace(tmp_path / "w"), tmp_path / "site", confirmed_only=True)
    published = everything(tmp_path / "site") + str([path.name for path in (tmp_path / "site").rglob("*")])
    assert [name for name in ("127.0.0.1", "embargoed", "rejected twice", "rival") if name in published] == []
    assert "Untitled paper" in published


@pytest.mark.parametrize(
    ("reason", "public"),
    [
        ("https://lab.example.org/x: the server says 404; check the link", "the server says 404"),
        ("lab.example.org/x: cannot find the host lab; check the network", "it cannot find the host"),
        ("https://lab/x: git failed (fatal: 'lab' (x) is gone); clone it yourself", "git failed"),
        ("10.1000/x: its open copy at https://lab.example.org/a?b: it is gone", "its open copy at •••: it is gone"),
        ("https://lab/x: has no branch, tag or commit 'my draft'", "it has no branch, tag or commit •••"),
        ("my draft.pdf is not a PDF: give the paper as a PDF file", "the file is not a PDF"),
        ("../in/my draft.pdf: No such file or directory", "No such file or directory"),
        ("it took more than 0.5 seconds; raise --timeout", "it took more than 0.5 seconds"),
    ],
)
def test_a_failure_is_told_without_names(reason, public):
    assert public_failure(reason, ["../in/my draft.pdf"]) == public


def test_a_damaged_audit_does_not_block_the_site(spring, run, tmp_path):
    shutil.copytree(spring.root / "w", tmp_path / "w")
    (tmp_path / "w" / "audits" / "leaky.json").write_text("{")
    done = run("site", "w", "--out", "site")
    assert (done.returncode, "the audit of leaky is damaged" in done.stderr) == (0, True)
    assert "could not be read" in everything(tmp_path / "site" / "paper" / "leaky")
    assert "if score" in everything(tmp_path / "site" / "paper" / "grouped")


def test_a_real_draft_is_told_from_a_real_public_site(spring, tmp_path):
    for edition in ("draft", "public"):
        shutil.copytree(spring.root / edition, tmp_path / edition)
    assert build(Workspace(spring.root / "w"), tmp_path / "draft", confirmed_only=False).papers == 11
    with pytest.raises(InputError, match="holds a public site"):
        build(Workspace(spring.root / "w"), tmp_path / "public", confirmed_only=False)
