import os
import shutil
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from tests.command import in_this_process
from tests.site.spring import hold


@pytest.fixture(scope="package")
def demo_site(tmp_path_factory):
    out = tmp_path_factory.mktemp("demo")
    in_this_process(out, "demo", "--out", out).check_returncode()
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
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture(scope="package")
def window(browser):
    """A window costs more than any page, so the tests share one. The site keeps nothing in the browser."""

    @cache
    def window(java_script_enabled):
        context = browser.new_context(java_script_enabled=java_script_enabled)
        # It would close with its last tab.
        context.new_page()
        return context

    return window


@pytest.fixture
def visit(window):
    """Open a page. The test fails on a console error, a failed request, or a request to another host."""
    faults, pages = [], []

    def visit(address, *, viewport=None, color_scheme=None, java_script_enabled=True):
        url = address if isinstance(address, str) else address.as_uri()
        pages.append(page := window(java_script_enabled).new_page())
        if viewport:
            page.set_viewport_size(viewport)
        if color_scheme:
            page.emulate_media(color_scheme=color_scheme)
        own = ("data:", "/".join(url.split("/")[:3]) + "/")
        page.route(lambda other: not other.startswith(own), lambda route: route.abort())
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        for event in ("pageerror", "requestfailed", "dialog"):
            page.on(event, lambda fault: faults.append(str(fault)))
        page.goto(url)
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []
