import os
import shutil
from functools import cache
from urllib.parse import urldefrag

import pytest
from playwright.sync_api import sync_playwright

from tests.site.spring import hold

DESKTOP = {"width": 1280, "height": 720}


@pytest.fixture(scope="package")
def demo_site(demo):
    workspace, done = demo
    done.check_returncode()
    return workspace / "site"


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
    """A window or a tab costs more than any page, so the tests share them. The site keeps nothing in the browser."""
    return cache(lambda java_script_enabled: browser.new_context(java_script_enabled=java_script_enabled))


@pytest.fixture
def visit(window):
    """Open a page. The test fails on a console error, a failed request, or a request to another host."""
    faults, taken = [], []
    listeners = dict.fromkeys(("pageerror", "requestfailed", "dialog"), lambda fault: faults.append(str(fault)))
    listeners["console"] = lambda message: message.type == "error" and faults.append(message.text)

    def visit(address, *, viewport=DESKTOP, color_scheme="light", java_script_enabled=True):
        url = address if isinstance(address, str) else address.as_uri()
        context = window(java_script_enabled)
        # A tab that is already on the page would not load it afresh.
        free = (tab for tab in context.pages if tab not in taken and urldefrag(tab.url).url != urldefrag(url).url)
        page = next(free, None) or context.new_page()
        taken.append(page)
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=color_scheme)
        own = ("data:", "/".join(url.split("/")[:3]) + "/")
        page.route(lambda other: not other.startswith(own), lambda route: route.abort())
        for event, listener in listeners.items():
            page.on(event, listener)
        page.goto(url)
        return page

    yield visit
    for page in taken:
        page.unroute_all()
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
    assert faults == []
