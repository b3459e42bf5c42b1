"""The growing tree under a real pointer and keyboard."""

import re
import struct
from urllib.parse import parse_qs, quote, urlparse
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from core import read_table
from core.tables.catalogue import load
from core.tables.study import Choices, make_study
from core.tables.table import Source
from pages.lessons.deck import page_deck
from pages.toolkit.settings.tables import OWN, OWN_TABLE, OwnTable
from pages.toolkit.stage.offline import OfflineStage
from pages.toolkit.state.store import Store
from pages.tree.grow import grow
from pages.tree.regions import regions
from tests.browser.driving import settle
from tests.browser.test_saving import save
from tests.core.trees import brute_force
from tests.pages.test_forest_page import own, stage_of
from tests.pages.tree.test_hard_tables import HOURS, survey

STILL = {"reduced_motion": "reduce"}
PLACES = """nodes => Object.fromEntries(nodes.map(node => {
    const box = node.querySelector(".tree-box").getBoundingClientRect();
    return [node.dataset.node, [box.left, box.top, box.right].map(Math.round)];
}))"""
SMALLEST_TEXT = """texts => Math.min(...texts.filter(text => text.getClientRects().length).map(
    text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""
SAVED_TEXTS = """tree => {
    const event = new CustomEvent("tl-figure", {bubbles: true, detail: {}});
    tree.dispatchEvent(event);
    return [...event.detail.drawing.querySelectorAll("text")].map(text => text.textContent);
}"""
NO_LONG_TIMERS = """() => {
    const later = setTimeout;
    window.setTimeout = (act, ms, ...rest) => (ms >= 1000 ? 0 : later(act, ms, ...rest));
}"""


def role(page, name):
    return page.locator(f"[data-role=tree-{name}]")


def node(page, id):
    return page.locator(f"[data-node='{id}']")


def places(page):
    return role(page, "node").evaluate_all(PLACES)


def in_link(page, name):
    settle(page)
    return parse_qs(urlparse(page.url).query).get(name, [None])[0]


def drag(page, element, start, end):
    """Between two shares of its width. The button is still down afterwards."""
    box = element.bounding_box()
    page.mouse.move(box["x"] + start * box["width"], box["y"] + box["height"] - 10)
    page.mouse.down()
    page.mouse.move(box["x"] + end * box["width"], box["y"] + box["height"] - 10, steps=4)


def test_a_tree_grows_with_its_nodes_in_their_places(visit):
    page = visit("tree?data=wine", **STILL)
    expect(role(page, "node")).to_have_count(13)
    whole = places(page)
    role(page, "restart").click()
    for step in range(7):
        assert len(places(page)) == 1 + 2 * step
        assert places(page).items() <= whole.items()
        role(page, "next").click()
    role(page, "back").click()
    assert in_link(page, "tree_step") == "5"
    drag(page, page.locator(".player-track"), 0.9, 0.33)
    expect(role(page, "node")).to_have_count(5)
    page.mouse.up()
    role(page, "play").click()
    expect(role(page, "step")).to_have_text("Step 4 of 6")
    role(page, "play").click()
    paused = role(page, "step").inner_text()
    page.wait_for_timeout(1200)
    assert role(page, "step").inner_text() == paused != "Step 6 of 6"


def test_choosing_a_node_shows_its_rivals_and_their_arithmetic(visit):
    page = visit("tree")
    expect(node(page, 0)).to_contain_text("0.918")
    node(page, 1).click()
    expect(role(page, "candidate").first).to_contain_text("education ≥ high school")
    role(page, "candidate").filter(has_text="occupation").click()
    expect(role(page, "why")).to_contain_text("Conditional entropy")
    assert (in_link(page, "tree_node"), in_link(page, "tree_try")) == ("1", "[0]")
    node(page, 1).press("ArrowLeft")
    expect(role(page, "why")).to_contain_text("all of its rows are of one class")
    expect(node(page, 2)).to_be_focused()


def test_a_dragged_threshold_shows_its_true_gain_before_it_is_let_go(visit):
    page = visit("tree?data=wine&tree_why=threshold")
    slider, before = role(page, "threshold"), role(page, "gain").inner_text()
    drag(page, slider, 0.2, 0.6)
    name, threshold = slider.get_attribute("aria-valuetext").split(" ≤ ")
    train = make_study(load("wine"), Choices()).train
    below = train.X[:, train.feature_names.index(name)] <= float(threshold)
    gain = f"{brute_force.gain('entropy', [train.y[below], train.y[~below]]):.4f}"
    assert role(page, "gain").inner_text() == f"Gain {gain}" != before
    assert f"{below.sum()} rows" in page.locator(".why-child").first.inner_text()
    page.mouse.up()
    for key in ("ArrowLeft", "ArrowRight"):
        settle(page)
        page.keyboard.press(key)
    page.locator("[data-part=working]").click()
    expect(page.locator(".why-body .tl-formula").last).to_contain_text(gain)


def test_building_by_hand(visit):
    page = visit("tree?data=tennis&multiway=0&build=1")
    role(page, "features").get_by_role("button", name="outlook").click()
    page.get_by_role("button", name="Move rain").click()
    expect(role(page, "gain")).to_have_text("Gain 0.1022")
    role(page, "split").click()
    expect(role(page, "node")).to_have_count(3)
    expect(node(page, 0)).to_contain_text("−0.124")
    role(page, "finish").click()
    expect(page.locator("[data-name=training]")).to_contain_text("100.0%")
    expect(role(page, "why")).to_contain_text("Given up")
    for left in (3, 1):
        role(page, "undo").click()
        expect(role(page, "node")).to_have_count(left)


def test_the_focus_stays_in_the_picture_when_its_button_goes(visit):
    page = visit("tree?data=tennis&multiway=0&build=1")
    role(page, "features").get_by_role("button", name="outlook").press("Enter")
    expect(page.locator(".why select")).to_be_focused()
    role(page, "split").press("Enter")
    expect(role(page, "node")).to_have_count(3)
    expect(role(page, "features").get_by_role("button").first).to_be_focused()
    role(page, "undo").press("Enter")
    expect(role(page, "undo")).to_be_disabled()
    expect(page.locator(".tree:focus-within")).to_have_count(1)


def test_a_redraw_in_the_middle_of_a_click_does_not_lose_the_split(visit):
    page = visit("tree?data=tennis&multiway=0&build=1")
    role(page, "features").get_by_role("button", name="outlook").click()
    settle(page)
    role(page, "split").hover()
    page.mouse.down()
    page.locator(".why-tab[aria-pressed=true]").dispatch_event("click")  # as a late answer would
    settle(page)
    expect(role(page, "split")).to_be_focused()
    page.mouse.up()
    expect(role(page, "node")).to_have_count(3)


def test_an_answer_that_comes_in_the_middle_of_a_click_does_not_lose_it(visit):
    page = visit("tree?data=tennis")
    role(page, "candidate").nth(1).hover()
    page.evaluate(NO_LONG_TIMERS)  # on a slow machine, this press outlasts any real click
    page.mouse.down()
    page.get_by_role("radio", name="CART").dispatch_event("click")
    page.wait_for_url("**criterion=gini*")
    settle(page)
    page.mouse.up()
    expect(page.locator(".why-tab[aria-pressed=true]")).to_have_attribute("data-part", "working")


def test_a_fold_never_hides_a_rows_path_and_the_offline_copy_is_of_the_open_tab(visit, tmp_path):
    page = visit("tree?data=wine&tree_tab=predict&tree_folds=[[0,0]]")
    expect(page.locator("[data-traced=true] .tree-leaf")).to_have_count(1)
    page.get_by_role("tab", name="Regions").click()
    expect(role(page, "node").first).to_be_visible()
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as an offline page").click()
    download.value.save_as(file := tmp_path / "copy.html")
    expect(visit(file.as_uri(), offline=True).locator(".regions")).to_be_visible()


def offline(visit, folder, frame, view):
    file, stage = folder / "own.html", stage_of({**own(frame), "target": frame.shape[1] - 1})
    file.write_text(page_deck("own", view, stage), "utf-8")
    return visit(file.as_uri(), offline=True, viewport={"width": 800, "height": 768})


@pytest.mark.parametrize("beginning", [HOURS, "weekly_hours_of_"])
def test_alike_names_differ_in_the_saved_picture(visit, tmp_path, beginning):
    page = offline(visit, tmp_path, survey(beginning), grow)
    texts = page.locator(".tree").evaluate(SAVED_TEXTS)
    ends = {text.partition("≤")[0].strip().rpartition("…")[2] for text in texts if "≤" in text}
    assert ends == {"work", "sport", "games"}
    assert len({text for text in texts if text.startswith("A p")}) == 3  # the legend


@pytest.mark.parametrize("size", [1.79e308, 1e-310])
def test_regions_of_extreme_numbers_hold_no_nan(visit, tmp_path, size):
    a, b = np.random.default_rng(0).uniform(-1, 1, (2, 60))
    frame = pd.DataFrame({"a": a * size, "b": b * size, "y": np.where(a > b, "up", "down")})
    page = offline(visit, tmp_path, frame, regions)
    expect(page.locator("[data-role=region]").first).to_be_visible()
    assert not re.search("NaN|Infinity", page.locator("main").inner_html())


def test_a_cold_deep_link_and_its_pictures_for_slides(visit):
    page = visit("tree?lang=en&data=wine&criterion=gini&held_out=0&tree_step=1&tree_node=1")
    expect(role(page, "node")).to_have_count(3)
    expect(role(page, "why")).to_contain_text("111 rows")
    page.get_by_role("button", name="Export").click()
    file = save(page, "SVG")
    drawing = ElementTree.fromstring(file)
    assert {"proline ≤ 755?", "class 2"} <= {" ".join(text.split()) for text in drawing.itertext()}
    assert b"var(" not in file
    png = save(page, "PNG")
    assert png.startswith(b"\x89PNG")
    assert struct.unpack(">II", png[16:24]) == tuple(
        3 * int(drawing.get(side)) for side in ("width", "height")
    )


def test_a_tree_of_thousands_of_nodes_folds_and_stays_readable(visit):
    page = visit("tree?data=wave&size=5000&held_out=0&tree_depth=none", **STILL)
    role(page, "unfold").first.wait_for()
    count = role(page, "node").count()
    for opened in range(1, 5):
        role(page, "unfold").last.dispatch_event("click")
        expect(role(page, "node")).to_have_count(count + 2 * opened)
    assert page.locator(".tree-node text").evaluate_all(SMALLEST_TEXT) >= 12
    page.get_by_role("button", name="Fit the tree").click()
    canvas, fitted = page.locator(".tree-canvas"), places(page)
    box = canvas.bounding_box()
    assert all(box["x"] <= at[0] < at[2] <= box["x"] + box["width"] for at in fitted.values())
    drag(page, canvas, 0.5, 0.6)
    page.mouse.up()
    assert places(page)["0"][0] - fitted["0"][0] == pytest.approx(box["width"] / 10, abs=2)
    node(page, 0).press("Home")
    node(page, 0).press("Enter")
    expect(role(page, "node")).to_have_count(1)


def test_a_users_text_stays_text(visit):
    name = "<b>a</b>"
    edits = quote(f'{{"cells":[[0,4,"{name}"],[0,0,"<i>x</i>"]]}}')
    page = visit(f"tree?data=loan&edits={edits}&tree_why=rows")
    expect(role(page, "table")).to_contain_text(name)
    expect(page.locator(".tree-canvas")).to_contain_text(name)
    assert page.locator(".tree :is(b:text-is('a'), i:text-is('x'))").count() == 0


def test_the_offline_copy_grows_and_explains(visit, tmp_path):
    file = tmp_path / "tree.html"
    stage = OfflineStage(Store({"data": "wine"}), "zh")
    file.write_text(page_deck("wine", grow, stage), "utf-8")
    page = visit(file.as_uri(), offline=True)
    role(page, "restart").click()
    role(page, "next").click()
    expect(role(page, "node")).to_have_count(3)
    node(page, 2).click()
    role(page, "candidate").last.click()
    expect(role(page, "why")).to_contain_text("条件熵")
    page.locator("[data-part=threshold]").click()
    before = role(page, "gain").inner_text()
    role(page, "threshold").press("Shift+ArrowRight")
    assert role(page, "gain").inner_text() != before


def test_a_pinch_and_ctrl_with_the_wheel_zoom_but_the_wheel_alone_does_not(visit):
    page = visit("tree?data=loan", has_touch=True, **STILL)

    def width():
        left, _, right = places(page)["0"]
        return right - left

    first, (x, y, _) = width(), places(page)["1"]
    page.mouse.move(x, y)
    page.mouse.wheel(0, -100)
    page.wait_for_timeout(100)
    assert width() == first
    page.keyboard.down("Control")
    page.mouse.wheel(0, 100)
    page.keyboard.up("Control")
    page.wait_for_timeout(100)
    wheeled = width()
    assert wheeled < 0.9 * first

    screen = page.context.new_cdp_session(page)
    for kind, apart in [("Start", 40), *(("Move", apart) for apart in range(50, 81, 10))]:
        fingers = [{"x": x + side * apart, "y": y, "id": side + 1} for side in (-1, 1)]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert width() == pytest.approx(2 * wheeled, rel=0.05)
    assert in_link(page, "tree_node") is None


def test_a_leaf_that_says_yes_names_the_target_and_a_caption_hides_no_node(visit):
    page = visit("tree?data=loan&tree_tab=predict&tree_node=1", **STILL)
    expect(node(page, 2).locator(".tree-question")).to_have_text("takes a loan: yes")
    caption, canvas = (
        page.locator(css).bounding_box() for css in (".tree-caption", ".tree-canvas")
    )
    assert caption["y"] >= canvas["y"] + canvas["height"]


def test_a_wide_table_lists_its_best_rivals_first_and_the_rest_on_request(visit, tmp_path):
    rows = [[f"c{column}" for column in range(50)] + ["y"], ["0"] * 50 + ["a"], ["1"] * 50 + ["b"]]
    source = Source("\n".join(map(",".join, rows + rows[1:])).encode(), "wide.csv")
    table = OwnTable(source, read_table(source.content, source.name))
    stage = OfflineStage(Store({"data": OWN, OWN_TABLE.id: table}), "en")
    file = tmp_path / "wide.html"
    file.write_text(page_deck("wide", grow, stage), "utf-8")
    page = visit(file.as_uri(), offline=True)
    expect(role(page, "candidate")).to_have_count(40)
    role(page, "more-candidates").click()
    expect(role(page, "candidate")).to_have_count(50)
