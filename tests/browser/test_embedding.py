"""The frame in docs/hosting.md, on a page of another site: localhost frames 127.0.0.1."""

import json
import re
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.driving import IDLE, LOADING, QUIET, ROOT

TABLE = "hours,mark\n" + "".join(f"{hour},{2 * hour + hour % 3}\n" for hour in range(12))


@pytest.fixture
def course(address, tmp_path):
    frame = re.search(r"<iframe.*</iframe>", (ROOT / "docs/hosting.md").read_text("utf-8"), re.S)[0]
    (tmp_path / "index.html").write_text(frame.replace("https://treeline.example.edu", address))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://localhost:{site.server_port}"
        site.shutdown()


@contextmanager
def course_page(browser, course, folder, *, keeps):
    """In a profile that allows other sites' cookies and storage, or blocks them."""
    preferences = folder / "profile/Default/Preferences"
    preferences.parent.mkdir(parents=True)
    preferences.write_text(json.dumps({"profile": {"cookie_controls_mode": 0 if keeps else 1}}))
    with browser.browser_type.launch_persistent_context(
        folder / "profile",
        executable_path=shutil.which("chromium"),
        args=QUIET,
        viewport={"width": 1366, "height": 900},
    ) as context:
        (page := context.new_page()).goto(course)
        app = page.frame_locator("iframe")
        file = {"name": "marks.csv", "mimeType": "text/csv", "buffer": TABLE.encode()}
        app.locator("input[type=file]").set_input_files(file, timeout=90_000)
        expect(app.get_by_text("marks.csv ·")).to_be_visible()
        app.locator(IDLE).wait_for()
        expect(app.locator(LOADING)).to_have_count(0)
        yield page, app


def test_without_cookies_a_table_is_uploaded_and_downloaded(browser, course, tmp_path):
    with course_page(browser, course, tmp_path, keeps=False) as (page, app):
        expect(app.get_by_text("This browser refuses to keep your work")).to_be_visible()
        app.get_by_role("button", name="Export").click()
        with page.expect_download() as download:
            app.get_by_role("button", name="CSV").click()
        assert download.value.path().read_text("utf-8-sig").split() == TABLE.split()


def test_with_storage_the_table_outlasts_a_reload_of_the_course_page(browser, course, tmp_path):
    with course_page(browser, course, tmp_path, keeps=True) as (page, app):
        page.reload()
        expect(app.get_by_text("marks.csv ·")).to_be_visible()
