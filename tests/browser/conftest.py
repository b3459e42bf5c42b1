import os
import shutil
from urllib.parse import urlparse

import pytest
from playwright.sync_api import expect

from tests.browser.driving import chromium, serve, settle

PATIENCE = 90_000  # ms; the first tree ever waits for the engine to compile
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    # The shell draws the same pages, but builds no window and toolbar for each new visitor.
    with chromium(shutil.which("chromium-headless-shell") or "chromium") as browser:
        if browser is None:
            refuse = pytest.fail if os.environ.get("CI") else pytest.skip
            refuse(
                "no browser: run `python -m playwright install chromium`, or put chromium on PATH"
            )
        yield browser


@pytest.fixture(scope="session")
def address(browser):
    with serve() as (address, _):
        yield address


@pytest.fixture
def visit(browser, address):
    """`visit("tree?data=wine")` is a new visitor's page. Options go to the browser's context.

    The test fails on any script error, exception on the page, or request that leaves this computer.
    """
    pages, faults = [], []

    def watch(request):
        url = urlparse(request.url)
        if url.scheme.startswith("http") and url.hostname != "127.0.0.1":
            faults.append(f"outside request: {request.url}")

    def open_page(path, **options):
        page = browser.new_page(**{"viewport": {"width": 1366, "height": 768}, **options})
        pages.append(page)
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        page.on("request", watch)
        page.goto(path if "://" in path else f"{address}/{path}")
        if not path.startswith("file:"):
            page.locator(".st-key-corner").wait_for(state="attached")
            settle(page)
        return page

    yield open_page
    for page in pages:
        faults += page.locator("[data-testid=stException]").all_inner_texts()
        page.context.close()
    assert not faults
