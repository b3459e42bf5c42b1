"""Times starts, controls, drags and large uploads, and prints Markdown rows."""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Browser, Page

from benchmarks.browser.clock import (
    WATCH_FRAME,
    every_control,
    frames_a_second,
    frames_during,
    timed,
    updates_a_second,
)
from benchmarks.engine import tables
from core.limits import MEGABYTE
from tests.browser.driving import chromium, page_link, serve, settle

NODE, HANDLE = "[data-role=tree-node]", "[data-role=line-handle]"
PAGES, PAGES_FOR_NUMBERS = ("tree", "forest", "boosting", "compare", "data"), ("line", "regression")
HELD = [
    ("tree?data=wine", "tree_depth"),
    ("tree?data=diabetes", "tree_depth"),
    ("forest?data=wine", "forest_trees"),
    ("forest?data=diabetes", "forest_trees"),
]


def row(what: str, figure: str) -> None:
    print(f"| {what} | {figure} |", flush=True)


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768}, locale="en")
    page.set_default_timeout(180_000)
    return page


def arrive(page: Page, url: str) -> Page:
    page.goto(url)
    page.locator(".st-key-corner").wait_for(state="attached")
    settle(page)
    return page


def go(page: Page, name: str) -> float:
    return timed(page, page_link(page, name).click)


def wait_for_tree(page: Page) -> None:
    """Looks in every frame. A locator's own wait comes to look only twice a second."""
    page.wait_for_function(f"document.querySelector('{NODE}')")


def upload(page: Page, table: pd.DataFrame) -> float:
    """Gives the moment at which the file was chosen."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "table.csv"
        table.round(5).to_csv(file, index=False)
        start = time.perf_counter()
        page.locator("input[type=file]").set_input_files(file)
        page.wait_for_url("**data=own**")
    settle(page)
    return start


def summary(what: str, timings: list[tuple[str, float]]) -> None:
    """A row for each page, whose name begins that of each timing, and one for all."""
    answers = pd.DataFrame(timings, columns=["name", "ms"]).query("ms > 0")
    for page, own in [*answers.groupby(answers["name"].str.extract(r"(\w+)")[0]), ("all", answers)]:
        median, high = np.percentile(own["ms"], [50, 95])
        name, taken = own.sort_values("ms").iloc[-1]
        figures = f"median {median:.0f} ms, 95th percentile {high:.0f}, slowest {taken:.0f}"
        row(f"{what}: {page}", f"{len(own)} answers: {figures} ({name})")


def starts(browser: Browser) -> None:
    with tempfile.TemporaryDirectory() as compiled:
        for what, first in [("First start ever", "")] + 3 * [("Later start", "tree")]:
            page, start = new_page(browser), time.perf_counter()
            with serve(NUMBA_CACHE_DIR=compiled) as (address, _):
                page.goto(f"{address}/{first}")
                if not first:
                    page.get_by_role("button", name="Watch a tree grow").click()
                    row(f"{what}, to a usable home page", f"{time.perf_counter() - start:.1f} s")
                wait_for_tree(page)
                row(f"{what}, to a drawn tree", f"{time.perf_counter() - start:.1f} s")
                for _ in range(180):  # seconds, for the engine to be compiled
                    if not any(Path(compiled).rglob("checksum")):
                        time.sleep(1)
                page.close()


def built_in(browser: Browser) -> None:
    paths = ["impurity", "tree", "tree?data=wine", "tree?data=penguins", "forest"]
    paths += ["forest?data=diabetes", "line", "regression", "data?data=moons"]
    paths += ["boosting", "compare"]
    with serve() as (address, _):
        page = arrive(new_page(browser), f"{address}/forest")
        timings: list[tuple[str, float]] = []
        for path in paths:
            arrive(page, f"{address}/{path}")
            timings += every_control(page, path, 2)
        summary("Tabs and controls, on built-in tables", timings)


def wine(browser: Browser) -> None:
    with serve() as (address, _):
        grids = []
        for seed in range(5):  # each a new visitor, with a search that nobody has run
            page = arrive(new_page(browser), f"{address}/forest?data=wine&forest_seed={seed}")
            grids.append(timed(page, page.get_by_role("tab", name="Grid search").click))
            page.close()
        row("The whole grid search on wine", f"{np.median(grids):.0f} ms")
        page = arrive(new_page(browser), f"{address}/tree?data=wine&tree_why=threshold")
        dragged = frames_a_second(page, page.locator("[data-role=tree-threshold]"), 120, 0)
        row("Dragging a threshold", f"{dragged:.0f} frames a second")
        chosen = [timed(page, node.click, WATCH_FRAME) for node in page.locator(NODE).all()]
        row("Choosing a node on wine", f"{np.median(chosen):.0f} ms")
        page.locator("[data-role=tree-restart]").click()
        step = page.locator("[data-role=tree-next]").click
        steps = [timed(page, step, WATCH_FRAME) for _ in range(6)]
        row("A growth step on wine", f"{np.median(steps):.0f} ms")


def deepen_to_six(page: Page) -> None:
    """From the depth of 3 at which a large table opens."""
    wait_for_tree(page)
    page.locator("[data-role=slider][data-setting=tree_depth]").focus()
    for _ in range(3):
        page.keyboard.down("ArrowRight")
    timed(page, lambda: page.keyboard.up("ArrowRight"))


def motion(browser: Browser) -> None:
    with serve() as (address, _):
        page = arrive(new_page(browser), f"{address}/tree?data=titanic")
        for button, what, seconds in [
            ("play", "Playing, 1,047 dots", 12),
            ("test", "Running its test rows", 8),
        ]:
            page.locator(f"[data-role=tree-{button}]").click()
            rate = frames_during(page, partial(page.wait_for_timeout, 1000 * seconds))
            row(f"{what}, on titanic", f"{rate:.0f} frames a second")
        arrive(page, f"{address}/boosting?data=diabetes&boosting_tab=gradient")
        page.locator("[data-role=tree-play]").click()
        rate = frames_during(page, partial(page.wait_for_timeout, 8000))
        row("Playing gradient boosting, on diabetes", f"{rate:.0f} frames a second")
        for path, setting in HELD:
            rate = updates_a_second(arrive(page, f"{address}/{path}"), setting)
            row(f"Holding {setting} on /{path}", f"{rate:.0f} updates a second")


def reload(browser: Browser) -> None:
    with serve() as (address, _):
        page = arrive(new_page(browser), f"{address}/data")
        upload(page, tables.classes(66_000).round(4))
        go(page, "tree")
        start = time.perf_counter()
        page.reload()
        page.locator(NODE).first.wait_for()
        row("A 10 MB table, from a reload to its tree", f"{time.perf_counter() - start:.1f} s")


def large(browser: Browser) -> None:
    with serve() as (address, _):
        page = arrive(new_page(browser), f"{address}/tree")
        go(page, "data")
        upload(page, tables.classes(12_500))
        go(page, "tree")
        deepen_to_six(page)
        gini = page.get_by_role("radio", name="CART").click
        row("10,000 training rows, depth 6: setting to picture", f"{timed(page, gini):.0f} ms")
        timings = []
        for table, names in [(tables.with_gaps, PAGES), (tables.numbers, PAGES_FOR_NUMBERS)]:
            page.close()  # a new one has forgotten the last table and its tabs
            page = arrive(new_page(browser), f"{address}/data")
            upload(page, table(100_000))
            for name in names:
                timings.append((name, go(page, name)))
                if name == "line":
                    dragged = frames_a_second(page, page.locator(HANDLE).first, 0, 80)
                    row("Dragging a line through 100,000 points", f"{dragged:.0f} frames a second")
                timings += every_control(page, name, 1)
        summary("Pages, tabs and controls, on 100,000 × 20", timings)


def million(browser: Browser) -> None:
    with serve() as (address, server):
        page = arrive(new_page(browser), f"{address}/tree")
        go(page, "data")
        start = upload(page, tables.classes(1_000_000))
        go(page, "tree")
        deepen_to_six(page)
        taken, peak = time.perf_counter() - start, peak_megabytes(server.pid)
        row("1,000,000 × 20: upload to depth 3, then 6", f"{taken:.1f} s, {peak:,.0f} MB at most")


def peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()  # Linux only
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / MEGABYTE


PARTS: dict[str, Callable[[Browser], None]] = {
    part.__name__: part for part in (starts, built_in, wine, motion, reload, large, million)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; default: all")
    print("| What | Measured |\n|---|---|")
    with chromium() as browser:
        if browser is None:
            parser.error("no Chromium was found")
        for name in parser.parse_args().parts or PARTS:
            PARTS[name](browser)
            for context in browser.contexts:  # a page left open would keep calling its server
                context.close()


if __name__ == "__main__":
    main()
