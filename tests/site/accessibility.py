"""Asks axe what would keep a reader from using a page."""

from axe_playwright_python.sync_playwright import Axe

# Preloading fetches the style sheet again, which a page on disk may not do. The whole report is slow to hand over.
_ASK = """async () => (await axe.run({preload: false, resultTypes: ["violations"]})).violations
    .map(found => [found.impact, found.id, found.nodes[0].html])"""


def barriers(page):
    """Each serious or critical violation's rule, and its first element."""
    page.evaluate(f"() => {{{Axe().axe_script}\n}}")
    return [(rule, html) for impact, rule, html in page.evaluate(_ASK) if impact in ("serious", "critical")]
