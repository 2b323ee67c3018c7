import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright

from tests.site.spring import hold


@pytest.fixture(scope="package")
def demo_site(tmp_path_factory):
    out = tmp_path_factory.mktemp("demo")
    subprocess.run([sys.executable, "-m", "reprocheck", "demo", "--out", out], check=True, capture_output=True)
    return out / "site"


@pytest.fixture(scope="package")
def spring(tmp_path_factory):
    return hold(tmp_path_factory.mktemp("spring"))


@pytest.fixture(scope="package")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        (pytest.fail if os.environ.get("REPROCHECK_REQUIRE_BROWSER") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Open a page. The test fails on a console error, a failed request, or a request to another host."""
    faults, contexts = [], []

    def visit(address, **settings):
        url = address if isinstance(address, str) else address.as_uri()
        contexts.append(browser.new_context(**settings))
        page = contexts[-1].new_page()
        own = ("data:", "/".join(url.split("/")[:3]) + "/")
        page.route(lambda other: not other.startswith(own), lambda route: route.abort())
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        for event in ("pageerror", "requestfailed", "dialog"):
            page.on(event, lambda fault: faults.append(str(fault)))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
