import csv
import io
from datetime import date

import pytest

from reprocheck.records.citations import Service, Work
from reprocheck.triage.workspace import Workspace
from reprocheck.triage.workspace.counts import with_manifest_counts
from reprocheck.triage.workspace.entry import Brief, PaperEntry, Pin, Result

# In the order in which they must rank: id, tier, counts, venue, title.
PAPERS = [
    ("cited", "S", {"s2": 9, "openalex": 1}, None, "Z"),
    ("openalex stands in", "S", {"openalex": 8}, None, "Z"),
    ("s2 wins", "S", {"s2": 7, "openalex": 900}, None, "Z"),
    ("top venue", "S", {"s2": 0}, "Proceedings of the 37th International Conference on Machine Learning", "Z"),
    ("lesser venue", "S", {"s2": 0}, "WSDM 2021", "Y"),
    ("first title", "S", {"s2": 0}, "ICML 2020 Workshop", "a"),
    ("second title", "S", {"s2": 0}, None, "B"),
    ("missing is not 0", "S", {}, "ICML", "A"),
    ("lower tier", "A", {"s2": 5000}, None, "=HYPERLINK(1)"),
    ("clean", "none", {"s2": 6000}, None, "Café\x1b[2J"),
    ("partly checked", None, {"s2": 1}, None, "Z"),
    ("not audited", None, {"s2": 7000}, None, "A"),
]
IDS = [paper[0] for paper in PAPERS]


@pytest.fixture(autouse=True)
def workspace(tmp_path):
    workspace, pin = Workspace.create(tmp_path / "w"), Pin(reference=None)
    for id, tier, counts, venue, title in PAPERS:
        rule = {"S": "leakage/early-stop", "A": "artifact/stub"}.get(tier)
        found = (
            [Brief(id="f", rule=rule, tier=tier, is_lead=False, message="", location=None, evidence="")] if rule else []
        )
        result = Result(on=date.today(), toolkit="", paper=pin, repo=pin, findings=found, is_covered=tier is not None)
        if id == "partly checked":
            result = result.model_copy(update={"coverage": {"leakage": "partial"}, "cautions": ("some is unread",)})
        entry = PaperEntry(
            id=id, batch="spring" if rule else "autumn", listed=Work(title=title), venue=venue, result=result
        )
        workspace.save(with_manifest_counts(entry, {Service(name): count for name, count in counts.items()}))
    return workspace


def test_the_ranking_rule(queue):
    places = queue()
    assert list(places) == IDS
    assert [places[id]["citations_from"] for id in (IDS[1], IDS[2], IDS[7])] == ["openalex", "s2", None]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (("--tier", "a,not-audited"), ["lower tier", "not audited"]),
        (("--batch", "autumn"), ["clean", "partly checked", "not audited"]),
        (("--tier", "partly-checked"), ["partly checked"]),
        (("--rule", "artifact"), ["lower tier"]),
        (("--review", "nothing-to-review", "--tier", "none"), ["clean"]),
    ],
)
def test_filters_keep_each_papers_rank(queue, options, expected):
    assert [(id, place["rank"]) for id, place in queue(*options).items()] == [
        (id, IDS.index(id) + 1) for id in expected
    ]


def test_a_user_can_override_a_venues_tier(queue, workspace):
    (workspace.root / "venues.yaml").write_text("0: [WSDM]")
    assert list(queue())[3:5] == ["lesser venue", "top venue"]


def test_a_table_of_venues_may_be_empty(queue, workspace):
    (workspace.root / "venues.yaml").write_text("# 0: [WSDM]")
    assert list(queue()) == IDS


def test_a_paper_that_was_partly_checked_is_told_from_one_that_was_not_audited(run, workspace):
    entry = workspace.entry("partly checked")
    workspace.save(entry.model_copy(update={"authors": ("First", "Second", "Third", "Fourth"), "year": 2021}))
    _, partly, unaudited, _ = run("queue", "w").stdout.split("\n\n")
    assert (partly.splitlines()[0], unaudited.splitlines()[0]) == ("Partly checked", "Not audited")
    assert ("First et al. (2021)" in partly, "caution: some is unread" in partly) == (True, True)


def test_text_stays_text(run):
    rows = list(csv.DictReader(io.StringIO(run("queue", "w", "--format", "csv").stdout)))
    assert (rows[8]["title"], rows[7]["citations"], rows[11]["tier"]) == ("'=HYPERLINK(1)", "–", "not audited")
    assert "\x1b" not in run("queue", "w").stdout


@pytest.mark.parametrize(("arguments", "cause"), [((".",), "not a workspace"), (("w", "--tier", "E"), "not a tier")])
def test_bad_input(run, arguments, cause):
    done = run("queue", *arguments)
    assert (done.returncode, cause in done.stderr) == (2, True)
