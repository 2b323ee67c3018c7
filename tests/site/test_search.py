"""Searching and sorting the table of all papers, in a browser."""

import os

from reprocheck.records.citations import Work
from reprocheck.triage.workspace import Workspace
from reprocheck.triage.workspace.entry import PaperEntry
from tests.site.spring import build


def found(page, query=None):
    if query is not None:
        page.get_by_label("Search").fill(query)
    return page.locator("#papers tbody tr").evaluate_all("rows => rows.map(row => row.dataset.id)")


def test_search_ignores_accents_apostrophes_dashes_and_quotation_marks(visit, spring):
    page = visit(spring.root / "public" / "papers.html")
    queries = ('pebbles\' "naive"', "self-sorting", "self sorting", "selfsorting", "tromso", "second author 2024")
    assert {query: found(page, query) for query in queries} == {query: ["leaky"] for query in queries}


def test_search_covers_every_shown_finding_and_nothing_hidden(visit, spring):
    page = visit(spring.root / "public" / "papers.html")
    assert [found(page, query) for query in ("leaky", "select-checkpoint", "learning rate", "oracle")] == [[]] * 4
    assert found(page, "two outputs") == ["leaky"]
    page.locator(".match a").click()
    assert "two outputs" in page.locator("article:target h3").inner_text()
    assert found(visit(spring.root / "draft" / "papers.html"), "learning rate") == ["leaky"]


def test_papers_sort_by_the_count_that_ranks(visit, demo_site):
    page = visit(demo_site / "papers.html")
    page.get_by_role("button", name="Citations").click()
    # Only OpenAlex has a count for the third, and nobody for the last.
    assert (found(page)[:4], found(page)[-1]) == (["tidepool", "quietfield", "heronwatch", "saltmarsh"], "pinecone")


def test_back_reload_and_show_all_keep_the_view(visit, tmp_path):
    workspace = Workspace.create(tmp_path / "w")
    for number in range(230):
        title = f"{'Kelp' if number % 23 else 'Cairn'} {number}"
        entry = PaperEntry(id=f"p{number}", batch="spring", listed=Work(title=title))
        (workspace.root / "papers").mkdir(exist_ok=True)
        (workspace.root / "papers" / f"{entry.id}.json").write_text(entry.model_dump_json())
    environment = dict(os.environ)
    build(workspace, tmp_path / "site", confirmed_only=True)
    assert os.environ == environment
    page = visit(tmp_path / "site" / "papers.html")
    assert len(found(page, "kelp")) == 200
    page.get_by_role("button", name="Show them all").click()
    assert page.evaluate("scrollY") > 1000
    page.get_by_role("button", name="Paper", exact=True).click()
    page.locator("[name=batch]").select_option("spring")
    view = found(page)
    assert (len(view), view[:2]) == (220, ["p1", "p2"])
    page.reload()
    assert found(page) == view
    link = page.get_by_role("link", name="Kelp 229")
    link.click()
    page.wait_for_url("**/p229/index.html")
    page.go_back()
    assert (found(page), page.get_by_label("Search").input_value()) == (view, "kelp")
    page.wait_for_function("scrollY > 1000")
    assert 0 <= link.bounding_box()["y"] < page.viewport_size["height"]
