import re
from pathlib import Path

import pytest

from reprocheck.checks import RULES
from reprocheck.publish.manual import pages

DOCS = Path(__file__).parents[2] / "docs"
README = DOCS.parent / "README.md"
PAGES = [README, DOCS.parent / "benchmarks" / "README.md", *sorted(DOCS.glob("*.md"))]


@pytest.mark.parametrize("name", pages())
def test_generated_pages_are_current(name):
    assert (DOCS / name).read_text(encoding="utf-8") == pages()[name], "run `make docs`"


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_every_rule_documents_itself(rule):
    is_counted = rule.family == "leakage" and "gives only leads" not in rule.sections["Why it matters"]
    is_counted |= rule.family == "mismatch" or (rule.family == "artifact" and rule.tier != "D")
    count = ["On new repositories"] if is_counted else []
    assert list(rule.sections) == ["Why it matters", "Example", "Instead", *count, "To settle it"]


def links_in(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    for page in PAGES:
        for path, anchor in links_in(page):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            assert not anchor or anchor in anchors_in(target), f"{page.name}: {path}#{anchor}"


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in DOCS.glob("*.md")} <= {path for path, _ in links_in(README)}
