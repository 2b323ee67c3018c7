"""What a reader in a browser is told of where each paper and finding stands."""

import re

import pymupdf
import pytest

import reprocheck
from reprocheck.publish.side_by_side import experiment_tables
from reprocheck.publish.site.edition import Edition
from reprocheck.triage.review.standing import Reviewed, ReviewState
from reprocheck.triage.workspace.entry import Brief
from tests.programs import SOUND, study
from tests.site.accessibility import barriers
from tests.site.spring import ADDED, RECIPE


def rows_of(page):
    cells = "rows => rows.map(row => [row.dataset.id, [row.dataset.tier, row.lastElementChild.innerText]])"
    return dict(page.locator("#papers tbody tr").evaluate_all(cells))


def test_in_public_no_issues_found_needs_nothing_open_and_says_who_looked(visit, spring):
    rows = rows_of(visit(spring.root / "public" / "papers.html"))
    assert {id: tier for id, (tier, _) in rows.items()} == {
        **dict.fromkeys(("leaky", "grouped"), "S"),
        **dict.fromkeys(("clean", "fixed", "dismissed", "quiet"), "none"),
        **dict.fromkeys(("lead", "disputed"), "awaiting"),
        "unlicensed": "housekeeping",
        "partly": "partly-checked",
        "absent": "not-audited",
    }
    assert "No person has looked at this paper" in rows["clean"][1]
    assert "No person has looked at this version" in rows["fixed"][1]
    assert "A reviewer looked on" in rows["quiet"][1]
    assert "Some code could not be parsed" in rows["partly"][1]
    for paper, words in {
        "clean": "No person has looked",
        "quiet": "A reviewer looked on",
        "lead": "Awaiting review",
        "partly": "Some code could not be parsed: plots.ipynb",
        "absent": "Not audited: ",
    }.items():
        verdict = visit(spring.page("public", paper)).locator(".verdict").inner_text()
        assert words in verdict
        assert ("No issues found" in verdict) == (paper in ("clean", "quiet"))


def test_the_home_page_says_how_to_read_the_order_and_what_awaits_review(visit, spring):
    page = visit(spring.root / "public" / "index.html")
    text = page.locator("main").inner_text()
    assert all(words in text for words in ("S, the worst", "Rank 1 is to be read first", "worst confirmed finding"))
    assert "2 papers of 11 await review, at ranks 8 to 9" in text
    page.locator("#awaited a").click()
    page.wait_for_selector("#count:not(:empty)")
    assert page.locator("tbody .rank").all_inner_texts() == ["8", "9"]


def test_a_paper_opens_with_its_problems_and_how_to_dispute_one_in_print_too(visit, spring):
    page = visit(spring.page("draft", "leaky"))
    assert page.locator("#tally").inner_text() == "3 distinct problems, of which 2 are confirmed by a reviewer."
    states = [text.partition(" · ")[0] for text in page.locator(".contents small").all_inner_texts()]
    assert states == ["Confirmed", "Not confirmed", "Confirmed"]
    with pymupdf.open(stream=visit(spring.page("public", "grouped")).pdf()) as printed:
        first = " ".join(printed[0].get_text().split())
    assert "1 distinct problem, confirmed by a reviewer" in first
    assert ("reviewer in bulk" in first, "in bulk" in page.content()) == (True, False)
    assert "write to chairs@example.org" in first
    assert f"id {spring.ids['grouped'][0]}" in first


def test_authors_and_year_are_shown_and_the_contact_never(visit, spring):
    assert visit(spring.page("public", "leaky")).locator(".byline").inner_text() == "First Author, Second Author · 2024"
    built = (path for edition in ("draft", "public") for path in (spring.root / edition).rglob("*") if path.is_file())
    assert [path for path in built if b"corresponding" in path.read_bytes()] == []


def test_a_verdict_on_a_claim_is_unreviewed_until_a_person_saw_it(visit, spring):
    def verdicts(edition):
        rows = visit(spring.page(edition, "leaky")).locator(".beside tbody tr").all()
        return {row.locator("th").text_content(): row.locator(".agreement").text_content() for row in rows}

    shown = {"Batch size": "Agrees unreviewed", "Choice of checkpoint": "Differs"}
    assert verdicts("public") == shown
    assert verdicts("draft") == shown | {"Learning rate": "Differs unreviewed", "Epochs": "Not checked"}


def test_a_difference_is_in_doubt_only_until_its_lead_is_confirmed(make_paper, make_folder):
    code = {"train.py": SOUND + "fit(lr=0.0625)\n", "README.md": "We count kelp fronds from a boat. " * 20}
    audit = reprocheck.audit(make_paper(study(RECIPE[0])), make_folder(code), select="mismatch/hyperparameter")
    (lead,) = audit.findings
    for state, verdict in ((ReviewState.OPEN, "in doubt"), (ReviewState.CONFIRMED, "differs")):
        edition = Edition(audit, {lead.id: Reviewed(Brief.of(lead), state)})
        assert experiment_tables(edition.for_tables)[0].rows[0].agreement == verdict


def test_a_fixed_finding_keeps_its_address_its_history_and_its_reply(visit, spring):
    finding = visit(spring.page("public", "fixed", spring.ids["fixed"][0])).locator("article:target")
    assert finding.locator(".state").inner_text() == "Fixed"
    assert "if score > best" in finding.locator(".lines").inner_text()
    events = [text.split()[0] for text in finding.locator(".history li").all_inner_texts()]
    assert events == ["Found", "Told", "Replied", "Fixed"]
    assert finding.locator(".reply p").all_inner_texts()[1] == "A second paragraph, with <b>no</b> markup."
    assert finding.locator(".reply a").get_attribute("href") == "https://example.org/pull/4?tab=files&w=1#top"


def test_a_dismissed_finding_keeps_its_address_and_reply_and_not_its_charge(visit, spring):
    finding = visit(spring.page("public", "dismissed", spring.ids["dismissed"][0])).locator("article:target")
    assert (finding.locator(".state").inner_text(), finding.locator(".reply p").count()) == ("Dismissed", 2)
    assert not any(words in spring.text("public", "dismissed") for words in ("among reviewers", "score > best"))
    assert "among reviewers" in spring.text("draft", "dismissed")


@pytest.mark.parametrize("paper", ["disputed", "quiet", "lead"])
def test_a_link_to_a_finding_that_is_held_back_says_so(visit, spring, paper):
    (id,) = spring.ids[paper]
    assert "not in this edition" in visit(spring.page("public", paper, id)).get_by_role("alert").inner_text()
    assert not any(words in spring.text("public", paper) for words in (id, ".py:13", "We agree"))
    draft = visit(spring.page("draft", paper, id))
    assert (draft.locator(":target").count(), draft.locator("#absent").is_visible()) == (1, False)
    assert ("Disputed" in draft.locator(":target").inner_text()) == (paper == "disputed")


def test_a_link_to_a_grouped_finding_opens_on_that_finding(visit, spring):
    for id, path in zip(spring.ids["grouped"], ("a.py", "b.py", "c.py"), strict=True):
        page = visit(spring.page("public", "grouped", id), viewport={"width": 390, "height": 500})
        assert page.locator("article").count() == 1
        assert 0 <= page.locator(":target").bounding_box()["y"] < 40
        assert page.locator("figcaption:visible").first.inner_text() == f"The repository, {path}:13"


def test_a_reviewers_finding_is_not_cut_at_its_colon(visit, spring):
    page = visit(spring.page("public", "leaky"))
    assert page.get_by_role("link", name=ADDED.capitalize(), exact=True).count() == 2


def test_the_appendix_has_each_caveat_and_names_the_rules_that_ran(visit, demo_site, spring):
    page = visit(spring.root / "public" / "batches" / "spring.html")
    ran = page.locator(".rules li").all_inner_texts()
    assert {"leakage/early-stop", "artifact/no-licence", "mismatch/hyperparameter on 1"} <= set(ran)
    assert "artifact/stub" in page.locator("#idle").inner_text()
    assert "a.py:13, and 2 other places" in page.locator(".exhibits").inner_text()
    remarks = set()
    for exhibit in visit(demo_site / "batches" / "demo.html").locator(".exhibit").all()[:3]:
        card = visit(exhibit.locator("a").first.evaluate("link => link.href")).locator("article:target")
        labels = set(card.locator("> dl dt").all_inner_texts()) - {"To settle it", "History", "The same at"}
        assert labels <= set(exhibit.locator("dt").all_inner_texts())
        remarks |= labels
    assert "We looked" in remarks


def test_every_word_of_status_is_defined(visit, spring):
    method = visit(spring.root / "public" / "method.html")
    defined = {*method.locator(".words dt").all_inner_texts(), *method.locator(".tiers .tier").all_text_contents()}
    pages = "".join(path.read_text() for path in spring.root.glob("[dp]*/paper*/**/*.html"))
    pages += (spring.root / "public" / "papers.html").read_text()
    used = set(re.findall(r'class="(?:tier tier-[a-z-]+|state state-\w+|agreement|unreviewed)">([^<]+)', pages))
    assert len(used) > 12
    assert {word.strip().capitalize() for word in used} - defined == set()


def test_each_rules_page_gives_its_precision_or_says_that_it_is_unknown(visit, spring):
    rules = spring.root / "public" / "rules"
    measured = visit(rules / "leakage-select-checkpoint.html").locator("#precision + p").inner_text()
    assert re.match(r"\d+ of \d+ findings were real", measured)
    said = r"Measured precision</h2>\s*<p>[^<]*(\d+ of \d+|too few|not been (counted|measured))"
    assert [path.name for path in rules.iterdir() if not re.search(said, path.read_text())] == []


def test_a_page_with_a_history_is_accessible_and_fits_a_phone(visit, spring):
    page = visit(spring.page("public", "fixed", "0000"), viewport={"width": 360, "height": 740})
    assert barriers(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
