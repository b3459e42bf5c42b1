"""Timing inside the page, where the driver's own delays do not count."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from playwright.sync_api import Locator, Page

from tests.browser.driving import IDLE, LOADING, settle

# From the release of the pointer to the frame after the answer is drawn.
WATCH_ANSWER = f"""() => {{
    window.answer = new Promise((resolve) => {{
        let start, asked = false;
        const address = location.href;
        window.hasSent = false;
        const send = (WebSocket.send ??= WebSocket.prototype.send);
        WebSocket.prototype.send = function (data) {{
            window.hasSent = true;
            send.call(this, data);
        }};
        addEventListener("pointerup", (event) => (start = event.timeStamp), {{capture: true}});
        const has = (selector) => document.querySelector(selector);
        const painted = () => setTimeout(() => resolve(performance.now() - start));
        const look = () => {{
            asked ||= location.href !== address;  // a quick run may never be seen as running
            if (asked && has('{IDLE}') && !has('{LOADING}')) painted();
            else if (!asked && performance.now() - start > (hasSent ? 10000 : 1500)) resolve(0);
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
        const painted = () => resolve(performance.now() - timeStamp);
        requestAnimationFrame(() => setTimeout(painted));
    }, {capture: true, once: true}));
}"""
COUNT_FRAMES = """() => {
    const frames = (window.frameTimes = []);
    const count = (time) => frames === window.frameTimes && requestAnimationFrame(count)
        && frames.push(time);
    requestAnimationFrame(count);
}"""
# Moves a held slider to its next stop as soon as the last has been answered and drawn.
SWEEP_SLIDER = """async (handle, stops) => {
    const press = (type, key) => handle.dispatchEvent(new KeyboardEvent(type, {key}));
    const answered = () => new Promise((resolve) => {
        const observer = new PerformanceObserver((entries) => {
            if (!entries.getEntries().some(({name}) => name.endsWith("treeline-preview"))) return;
            observer.disconnect();
            resolve();
        });
        observer.observe({type: "resource"});
    });
    const start = performance.now();
    for (const key of stops) {
        const answer = answered();
        press("keydown", key);
        await answer;
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    }
    const taken = performance.now() - start;
    press("keyup", stops.at(-1));
    return taken;
}"""
SLIDER = "[data-role=slider]"
CONTROLS = (
    "[class*=st-key-screen-] :is([data-testid=stButtonGroup] [aria-checked=false],"
    " [data-testid=stCheckbox] label, .setting .tl-track):visible"
)


def timed(page: Page, act: Callable[[], object], watch: str = WATCH_ANSWER) -> float:
    """Milliseconds, or 0 if the action changed nothing."""
    page.evaluate(watch)
    act()
    taken: float = page.evaluate("window.answer")
    settle(page)
    return taken


def work_control(control: Locator, share: float) -> None:
    box = control.bounding_box()
    assert box
    x = share * box["width"] if control.locator(SLIDER).count() else 12
    control.page.mouse.click(box["x"] + x, box["y"] + box["height"] / 2)


def every_control(page: Page, title: str, rounds: int) -> Iterator[tuple[str, float]]:
    """Open each tab of the page, and work each control in sight. Yields its name and timing."""
    tabs = page.locator(".st-key-head [role=tab]")
    for number in range(tabs.count()):
        tab = f"{title}, {tabs.nth(number).inner_text()}"
        if number:
            yield tab, timed(page, tabs.nth(number).click)
        for share in np.linspace(0.7, 0.3, rounds):
            position = 0
            while position < page.locator(CONTROLS).count():
                control = page.locator(CONTROLS).nth(position)
                name = control.inner_text().partition("\n")[0]
                name = name or str(control.locator(SLIDER).get_attribute("data-setting"))
                yield f"{tab}: {name}", timed(page, partial(work_control, control, share))
                position += 1


def frames_a_second(page: Page, handle: Locator, dx: float, dy: float) -> float:
    """While the handle is dragged there and back, one move to a frame."""
    handle.hover()
    box = handle.bounding_box()
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.down()

    def drag() -> None:
        for share in np.sin(np.linspace(0, 2 * np.pi, 120)):
            page.mouse.move(x + share * dx, y + share * dy)

    rate = frames_during(page, drag)
    page.mouse.up()
    settle(page)
    return rate


def frames_during(page: Page, act: Callable[[], object]) -> float:
    """Frames a second."""
    page.evaluate(COUNT_FRAMES)
    act()
    frames = page.evaluate("[window.frameTimes, (window.frameTimes = null)][0]")
    return float(1000 / np.diff(frames).mean())


def updates_a_second(page: Page, setting: str) -> float:
    """While a slider is held, and taken from its first stop to its last and back, stop by stop."""
    handle = page.locator(f"{SLIDER}[data-setting={setting}]")
    handle.press("Home")
    settle(page)
    count = int(handle.get_attribute("aria-valuemax") or 0)
    stops = count * ["ArrowRight"] + count * ["ArrowLeft"]
    taken = handle.evaluate(SWEEP_SLIDER, stops)
    settle(page)
    return float(1000 * len(stops) / taken)
