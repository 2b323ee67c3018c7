import json
import os
from pathlib import Path

import pytest

from reprocheck.checks import RULES
from tests.programs import LEAKY, ON_VALIDATION, study


def test_the_demo_ranks_a_batch_with_every_tier(demo, run):
    workspace, done = demo
    assert (done.returncode, done.stderr) == (0, "")
    shown, _, site = done.stdout.rpartition(" is at ")
    assert shown == Path(__file__).with_name("demo.txt").read_text(encoding="utf-8")
    assert Path(site.strip()).is_file()
    queue = json.loads(run("queue", workspace, "--format", "json").stdout)
    assert [place["tier"] for place in queue] == ["S", "A", "A", "B", "B", "C", "D", "none", None]


def test_the_markdown_report(run):
    demo = Path(__file__).parents[2] / "fixtures" / "demo" / "tidepool"
    done = run("audit", demo / "paper.pdf", demo / "repo", "--format", "markdown")
    assert done.stdout == Path(__file__).with_name("tidepool.md").read_text(encoding="utf-8")


def test_json_is_alone_on_stdout_and_the_same_under_any_hash_seed(run, make_paper, make_folder):
    pair = make_paper(study(ON_VALIDATION)), make_folder({"a.py": LEAKY, "b.py": LEAKY})
    first, second = (run("audit", *pair, "--format", "json", env=os.environ | {"PYTHONHASHSEED": s}) for s in "12")
    assert (first.returncode, first.stderr, json.loads(first.stdout)["tier"]) == (0, "", "S")
    assert first.stdout == second.stdout


def test_a_group_is_shown_once(run, make_folder):
    shown = run("scan", make_folder({"a.py": LEAKY, "b.py": LEAKY})).stdout
    assert shown.count("leakage/select-checkpoint") == 1
    assert "the same at: b.py:13" in shown


def test_output_goes_to_a_file(run, make_folder, tmp_path):
    done = run("scan", make_folder({"train.py": LEAKY}), "--format", "markdown", "--output", "new/report.md")
    assert (done.returncode, done.stdout) == (0, "")
    assert (tmp_path / "new" / "report.md").read_text().startswith("# ReproCheck audit\n\n**Tier S")


def test_a_report_that_cannot_be_written_is_not_lost(run, make_folder, tmp_path):
    done = run("scan", make_folder({"train.py": LEAKY}), "--output", tmp_path)
    assert done.returncode == 2
    assert done.stdout.startswith("Tier S")
    assert "cannot be written" in done.stderr


def test_audited_text_stays_text(run, make_folder):
    line = "if score > best:  # \x1b[2J é <img src=x> [link](x) `"
    folder = make_folder({"[red].py": LEAKY.replace("if score > best:", line)})
    shown = run("scan", folder, env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}).stdout
    assert "\x1b" not in shown
    assert "> [red]" in shown
    assert (
        "`` if score > best:  # �[2J é <img src=x> [link](x) ` ``" in run("scan", folder, "--format", "markdown").stdout
    )


def test_rules_are_listed_and_explained(run):
    assert [line.split()[1] for line in run("rules").stdout.splitlines()] == sorted(
        RULES, key=lambda id: (RULES[id].tier.rank, id)
    )
    explained = run("rules", "leakage/early-stop").stdout
    assert all(heading in explained for heading in ("Why it matters", "Example", "Instead", "To settle it"))


@pytest.mark.parametrize(("name", "opening"), [("a.json", "{"), ("a.MD", "# ReproCheck"), ("a.txt", "Tier S")])
def test_the_outputs_name_chooses_the_format(run, make_folder, tmp_path, name, opening):
    run("scan", make_folder({"train.py": LEAKY}), "--select", "leakage", "--output", name)
    assert (tmp_path / name).read_text().startswith(opening)


def test_the_output_cannot_overwrite_the_paper(run, make_paper, make_folder):
    paper = make_paper(study())
    done = run("audit", paper, make_folder({"train.py": LEAKY}), "--output", paper)
    assert (done.returncode, "would overwrite" in done.stderr) == (2, True)
    assert paper.read_bytes().startswith(b"%PDF")


def test_audits_of_two_papers_are_compared_with_a_warning(run, make_paper, make_folder):
    papers = {"a.json": study(), "b.json": "# Counting Herons at Dawn\n\n" + "Herons stand still in the marsh. " * 20}
    for name, paper in papers.items():
        run("audit", make_paper(paper), make_folder({"train.py": LEAKY}), "--select", "leakage", "--output", name)
    assert "two different papers" in run("diff", "a.json", "b.json").stderr
    assert run("diff", "a.json", "a.json").stderr == ""


@pytest.mark.parametrize(
    ("arguments", "needless"),
    [
        (["--help"], {"pydantic", "yaml", "rich"}),
        (["scan", ".", "--select", "leakage", "--format", "json"], {"pymupdf", "jinja2", "requests"}),
    ],
)
def test_a_command_imports_only_what_it_needs(run, arguments, needless):
    done = run(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "typer" in imported, imported & needless) == (0, True, set())
