"""A real server and a real Chromium, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.request import urlopen

import pytest
from playwright.sync_api import Browser, Locator, Page, sync_playwright

ROOT = Path(__file__).parents[2]
FROM_CLONE = ("streamlit", "run", "app.py")
IDLE = "[data-testid=stApp][data-test-script-state=notRunning]"
LOADING = (
    "[data-testid=stSkeleton], [data-testid=stBidiComponentRegular]:not(:has(.tl)),"
    " [data-testid=stBidiComponentRegular] > [aria-busy]"
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_until_up(process: subprocess.Popen[bytes], url: str) -> None:
    for _ in range(2400):
        assert process.poll() is None, "the server did not start"
        try:
            urlopen(url, timeout=30).close()
            return
        except OSError:
            time.sleep(0.025)
    raise TimeoutError(url)


@contextmanager
def serve(
    *flags: str,
    base: str = "",
    module: Sequence[str] = FROM_CLONE,
    folder: Path = ROOT,
    port: int = 0,
    on_start: Callable[[int], object] = lambda pid: None,
    **environment: str,
) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """Start the app on a free loopback port. Yields its address and its process."""
    port = port or free_port()
    command = [sys.executable, "-m", *module, "--server.headless=true"]
    command += [f"--server.port={port}", f"--server.baseUrlPath={base}", *flags]
    process = subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, env={**os.environ, **environment}
    )
    address = f"http://127.0.0.1:{port}{base}"
    try:
        on_start(process.pid)
        wait_until_up(process, f"{address}/_stcore/health")
        yield address, process
    finally:
        process.kill()
        process.wait()


@contextmanager
def chromium(program: str = "chromium") -> Iterator[Browser | None]:
    """The Chromium on PATH or else Playwright's own; None if there is neither."""
    with sync_playwright() as playwright:
        path = shutil.which(program) or playwright.chromium.executable_path
        found = Path(path).exists()
        yield playwright.chromium.launch(executable_path=path, args=QUIET) if found else None


def settle(page: Page) -> None:
    """Wait until the rerun that an action started has been drawn."""
    page.wait_for_timeout(250)
    page.locator(IDLE).wait_for()
    page.wait_for_function(f"!document.querySelector('{LOADING}')")


def page_link(page: Page, name: str) -> Locator:
    """The navigation's link to a page, with its group opened."""
    link = page.locator(f':is(header, [role=menu]) a[href$="/{name}"]')
    groups = page.locator("header nav button")
    groups.first.wait_for()
    for group in groups.all():
        if link.count():
            break
        group.click()
        page.get_by_role("menu").last.wait_for()
        if not link.count():
            page.keyboard.press("Escape")
            page.get_by_role("menu").wait_for(state="detached")
    return link


def go(page: Page, name: str) -> None:
    page_link(page, name).click()
    page.wait_for_url(f"**/{name}?*")
    settle(page)


def need(program: str) -> str:
    """The path of a program. Without it the test skips, or in CI fails."""
    if not (path := shutil.which(program)):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"{program} is not on PATH")
    return str(path)
