"""Timing inside the page, where the driver's own delays do not count."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from playwright.sync_api import Locator, Page

from tests.browser.driving import IDLE, LOADING, settle

# From the release of the pointer to the frame after the answer, or after a progress bar, is drawn.
WATCH_ANSWER = f"""() => {{
    window.answer = new Promise((resolve) => {{
        let start, asked = false;
        addEventListener("pointerup", (event) => (start = event.timeStamp), {{capture: true}});
        const has = (selector) => document.querySelector(selector);
        const painted = (kind) => setTimeout(() => resolve([performance.now() - start, kind]));
        const look = () => {{
            if (asked && has("[data-testid=stProgress]")) painted("progress");
            else if (asked && has('{IDLE}') && !has('{LOADING}')) painted("answer");
            else if (!asked && performance.now() - start > 1500) resolve([0, "nothing"]);
            else requestAnimationFrame(look);
        }};
        new MutationObserver(() => (asked = true)).observe(has("[data-testid=stApp]"), {{
            attributeFilter: ["data-test-script-state"],
        }});
        look();
    }});
}}"""
# For what the browser does alone: from the release of the pointer to the next frame's end.
WATCH_FRAME = """() => {
    window.answer = new Promise((resolve) => addEventListener("pointerup", ({timeStamp}) => {
        const painted = () => resolve([performance.now() - timeStamp, "answer"]);
        requestAnimationFrame(() => setTimeout(painted));
    }, {capture: true, once: true}));
}"""
COUNT_FRAMES = """() => {
    const frames = (window.frameTimes = []);
    const count = (time) => frames === window.frameTimes && requestAnimationFrame(count)
        && frames.push(time);
    requestAnimationFrame(count);
}"""
CONTROLS = (
    "[class*=st-key-screen-] :is([data-testid=stButtonGroup] [aria-checked=false],"
    " [data-testid=stCheckbox] label, [data-testid=stSlider]):visible"
)


def timed(page: Page, act: Callable[[], object], watch: str = WATCH_ANSWER) -> tuple[float, str]:
    """Milliseconds, and what came: "answer", "progress" or "nothing"."""
    page.evaluate(watch)
    act()
    taken, kind = page.evaluate("window.answer")
    settle(page)
    return taken, kind


def work_control(control: Locator, share: float) -> None:
    box = control.bounding_box()
    assert box
    is_slider = control.get_attribute("data-testid") == "stSlider"
    x, y = (share * box["width"], box["height"] - 20) if is_slider else (12, box["height"] / 2)
    control.page.mouse.click(box["x"] + x, box["y"] + y)


def every_control(page: Page, title: str, rounds: int) -> Iterator[tuple[str, float, str]]:
    """Open each tab of the page, and work each control in sight. Yields its name and timing."""
    tabs = page.locator(".st-key-head [role=tab]")
    for number in range(tabs.count()):
        tab = f"{title}, {tabs.nth(number).inner_text()}"
        if number:
            yield tab, *timed(page, tabs.nth(number).click)
        for share in np.linspace(0.7, 0.3, rounds):
            position = 0
            while position < page.locator(CONTROLS).count():
                control = page.locator(CONTROLS).nth(position)
                name = control.inner_text().partition("\n")[0]
                yield f"{tab}: {name}", *timed(page, partial(work_control, control, share))
                position += 1


def frames_a_second(page: Page, handle: Locator, dx: float, dy: float) -> float:
    """While the handle is dragged there and back, one move to a frame."""
    handle.hover()
    box = handle.bounding_box()
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.down()
    page.evaluate(COUNT_FRAMES)
    for share in np.sin(np.linspace(0, 2 * np.pi, 120)):
        page.mouse.move(x + share * dx, y + share * dy)
    frames = page.evaluate("[window.frameTimes, (window.frameTimes = null)][0]")
    page.mouse.up()
    settle(page)
    return float(1000 / np.diff(frames).mean())
