"""What an agent is shown of a long paper, and of a repository with data in it."""

import json

import pytest

from fixtures.typeset import typeset
from reprocheck.reading.operations import SecondReader
from reprocheck.reading.paging import LARGEST_PAGE
from reprocheck.reading.records import Target
from reprocheck.reading.targets import overview
from reprocheck.records import InputError
from reprocheck.triage.workspace import Workspace
from tests.conftest import write_files
from tests.reading.conftest import run_batch
from tests.reading.pair import CODE, PAPER

ROWS = "| Method | Accuracy | Recall |\n| Guess | 5.0 | 4.0 |\n| Cairn | 8.5 | 8.2 |"
TABLE = "Table {0}: Heap {0} of the benchmark.\n\n" + ROWS
REST = [
    *(f"The next heap is harder to sort than the last.\n\n{TABLE.format(number)}" for number in range(2, 7)),
    "In an ablation, we sort the pebbles with no slate.",
    " ".join(f"The threshold of heap {number} is set to {number + 100}." for number in range(35)),
    "## References\n\n[1] A handbook of slate. 2001.",
    "## A Proofs\n\nEvery heap is finite.",
    "## B Additional results\n\nWet pebbles ring lower.\n",
]
OUTPUTS = [
    {"output_type": "stream", "text": [f"epoch {number}\n" for number in range(50)]},
    {"output_type": "display_data", "data": {"text/html": "<table>\n<tr>\n<th>f1</th>\n<td>0.81</td></tr></table>"}},
]
FILES = {
    "score.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": "fit()", "outputs": OUTPUTS}]}),
    "drops.csv": "kind\ngranite\nbasalt\n",
    **{f"reviews/{number}.txt": "granite\n" for number in range(30)},
    "options.json": '{"stone": "basalt"}',
    "index.txt": "pebble\n" * 400_000,
    "doc/supp.pdf": "%PDF-1.4\n",
    "third_party/net.py": "depth = 2\n",
}


@pytest.fixture(scope="module")
def reading(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("long"), {"list.csv": "id,paper,repo\ncairn,paper.pdf,code\n"})
    typeset("\n\n".join((PAPER, *REST)), folder / "paper.pdf")
    write_files(folder / "code", CODE | FILES)
    run_batch(folder)
    with SecondReader(Workspace(folder / "w")) as reading:
        yield reading


def test_data_is_searched_only_on_request(reading):
    def search(**options):
        return reading.search_code("cairn", ["granite", "basalt"], **options).items

    absent, skipped, hit = search()
    assert absent.startswith("found in no code, configuration or document: granite")
    assert (skipped.startswith("data files that were not searched: 32"), hit.split()[0]) == (True, "options.json:1")
    assert {"drops.csv:2 granite", "reviews/7.txt:1 granite"} <= set(search(data=True))
    assert search(under="drops.csv") == ("drops.csv:2 granite", "drops.csv:3 basalt")


def test_a_cell_comes_with_the_ends_of_its_output(reading):
    lines = reading.code("cairn", ["score.ipynb"]).items
    assert lines[1:3] == ("1 fit()", "out: epoch 0")
    assert lines[-2:] == ("out: epoch 49", "out: f1 | 0.81")
    assert "(39 lines of output are left out)" in lines
    assert "out: epoch 20" in reading.code("cairn", ["score.ipynb:cell 1"]).items


def test_a_file_that_is_not_shown_says_why_and_a_mark_is_a_guess(reading):
    large, pdf = reading.code("cairn", ["index.txt:1-5", "doc/supp.pdf"]).items
    assert "larger than 2 MB. The audit reads no part" in large
    assert "`supplements` in the batch's manifest" in pdf
    files = reading.files("cairn").items
    assert "is a guess" in files[0]
    assert "third_party/net.py (2 lines, perhaps bundled)" in files


def test_targets_say_what_they_cover_and_every_point_can_be_listed(reading):
    targets = {target.id: target.points for target in reading.targets("cairn").targets.items}
    assert [id for id in targets if id.startswith("table")] == [*(f"table-{n}" for n in range(1, 5)), "tables-5+6"]
    assert [point.split("'")[1] for point in targets["appendix"]] == ["A Proofs", "B Additional results"]
    assert any("In an ablation" in point for point in targets["ablations"])
    assert targets["values"][-1].endswith("more; `points values` lists them all")
    assert reading.points("cairn", "values").items[-1].endswith("heap 34 is set to 134.")
    with pytest.raises(InputError, match=r"no target 'table-5'; they are .*tables-5\+6"):
        reading.points("cairn", "table-5")


def test_long_targets_are_cut_to_fit_one_reply():
    targets = [Target(id=f"method-{n}", question="Does it?", points=("pebble " * 50,) * 40) for n in range(12)]
    page = overview(targets, 0, LARGEST_PAGE)
    assert (len(page.items), page.more, page.items[1].question) == (12, None, "As for method-0.")
