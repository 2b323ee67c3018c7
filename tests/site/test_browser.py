"""The demo's site in a real browser."""

import shutil
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from tests.site.accessibility import barriers

DEMO = Path(__file__).parents[2] / "fixtures" / "demo"
PAGES = [
    "index.html",
    "papers.html",
    "method.html",
    "batches/demo.html",
    "rules/artifact-stub.html",
    "paper/tidepool/index.html",
    "paper/glasswing/index.html",
    "paper/nightowl/index.html",
]
VIEWS = {"desktop": {}, "dark phone": {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}}


def listed(page):
    return page.locator("#papers tbody tr").evaluate_all("rows => rows.map(row => row.dataset.id)")


def test_search_filters_and_sorting_are_kept_in_the_url(visit, demo_site):
    page = visit(demo_site / "papers.html")
    page.get_by_label("Search").fill("WETLANDS journal")
    assert listed(page) == ["heronwatch", "saltmarsh"]
    page.get_by_label("Search").fill("")
    page.locator("[name=tier]").select_option("A")
    page.get_by_role("button", name="Semantic Scholar").click()
    assert listed(page) == ["lanternfish", "heronwatch"]
    assert page.url.endswith("papers.html?tier=A&sort=-s2")
    page.reload()
    assert (listed(page), page.get_by_role("status").inner_text()) == (["lanternfish", "heronwatch"], "2 of 9 papers.")


def test_a_missing_count_sorts_last_both_ways(visit, demo_site):
    for sort, first in (("s2", "driftwood"), ("-s2", "tidepool")):
        ids = listed(visit(f"{(demo_site / 'papers.html').as_uri()}?sort={sort}"))
        assert (ids[0], ids[-2:]) == (first, ["heronwatch", "pinecone"])


def test_a_rule_that_found_nothing_lists_no_paper(visit, demo_site):
    page = visit(demo_site / "rules" / "artifact-stub.html")
    page.get_by_role("link", name="Papers with this finding").click()
    page.wait_for_selector("#count:not(:empty)")
    assert listed(page) == []


def test_a_finding_opens_from_the_keyboard_under_a_sub_path(visit, demo_site, server):
    shutil.copytree(demo_site, server.folder / "lab" / "audit")
    page = visit(f"{server.url}/lab/audit/papers.html?q=tidepool")
    page.get_by_role("link", name="The test set decides").press("Enter")
    page.wait_for_url("**/tidepool/index.html#finding-*")
    finding = page.locator("article:target")
    assert "if stopper(" in finding.locator(".lines .cited").inner_text()
    assert "on the validation set" in finding.locator("blockquote").inner_text()
    assert "not individually re-verified" in finding.inner_text()
    assert (finding.locator(".trace li").count(), finding.locator(".crop rect").count()) == (7, 3)


def test_the_table_is_whole_without_javascript(visit, demo_site):
    page = visit(demo_site / "papers.html", java_script_enabled=False)
    assert (page.locator("tbody tr").count(), page.get_by_label("Search").is_visible()) == (9, False)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("path", PAGES)
def test_each_kind_of_page_is_accessible_and_fits(visit, demo_site, path, view):
    page = visit(demo_site / path, **VIEWS[view])
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    assert barriers(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_barrier_would_be_seen(visit, demo_site):
    page = visit(demo_site / "rules" / "artifact-stub.html")
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert barriers(page) == [("button-name", "<button></button>")]


class Links(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.ids, self.addresses = {""}, []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.ids.update(value for name, value in attributes if name == "id")
        self.addresses += [urlsplit(value) for name, value in attributes if name in ("href", "src")]


def test_no_link_is_broken(demo_site):
    pages = {path: Links(path.read_text(encoding="utf-8")) for path in demo_site.resolve().rglob("*.html")}
    inner = [(path, address) for path, page in pages.items() for address in page.addresses if not address.scheme]
    assert len(inner) > 300
    for path, address in inner:
        target = (path.parent / unquote(address.path)).resolve() if address.path else path
        assert target.is_file()
        assert not address.fragment or address.fragment in pages[target].ids


def test_one_audit_is_one_file(visit, run, tmp_path):
    pair = (DEMO / "tidepool" / name for name in ("paper.pdf", "repo"))
    run("audit", *pair, "--offline", "--format", "html", "--output", "report.html")
    page = visit(tmp_path / "report.html")
    assert page.locator(".crop image").first.get_attribute("href").startswith("data:image/png")
    assert page.locator(".verdict").evaluate("box => getComputedStyle(box).borderLeftWidth") == "4px"
    assert str(DEMO) not in page.content()
