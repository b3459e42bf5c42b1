"""What every page shares: its link, its language, the share menu, and accessible markup."""

import json
import os

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT, go, serve, settle
from tests.pages.test_walk import SCREENS, tabs_of

AXE = ROOT / ".ci/node_modules/axe-core/axe.min.js"
NODES = "[data-role=tree-node] > title"  # a node in full, whatever the room for its words
CLEAR = "rgba(0, 0, 0, 0)"
POPOVER = "[data-testid=stPopoverBody]"
OWN = "size,colour,<b>sold</b>\n1,red,no\n2,red,no\n3,blue,yes\n4,blue,yes\n5,red,yes\n"


def as_file(name, content):
    return {"name": name, "mimeType": "text/plain", "buffer": content.encode()}


def share(page):
    page.get_by_role("button", name="Share").click()
    menu = page.locator(POPOVER)
    menu.locator("code").wait_for()
    settle(page)
    return menu


def saved(page, button, file):
    with page.expect_download() as download:
        button.click()
    download.value.save_as(file)
    return file


def test_the_first_visit_to_a_new_server_may_be_a_deep_link(visit):
    with serve() as (address, _):
        page = visit(f"{address}/tree?data=wine&held_out=0&criterion=gini", locale="zh-CN")
        expect(page.locator(NODES).first).to_contain_text("755")
        expect(page.get_by_role("button", name="树模型")).to_be_visible()


def test_table_and_language_follow_and_the_link_restores_the_page(visit):
    page = visit("forest?data=iris&lang=en")
    go(page, "tree")
    page.get_by_role("radio", name="C4.5").click()
    settle(page)
    link = share(page).locator("code").inner_text()
    assert "data=iris" in link
    other = visit(link, locale="zh-CN")
    expect(other.get_by_role("radio", name="C4.5")).to_be_checked()
    assert other.locator(NODES).all_text_contents() == page.locator(NODES).all_text_contents()


def test_a_damaged_link_falls_back_with_a_note(visit):
    page = visit("tree?lang=en&data=lone&criterion=[")
    expect(page.get_by_text("could not be read (data, criterion)")).to_be_visible()
    expect(page.locator(NODES).first).to_contain_text("0.918")


def test_an_own_table_travels_as_a_workspace_or_an_offline_page(visit, tmp_path):
    page = visit("data?lang=en")
    page.locator("input[type=file]").set_input_files(as_file("shop.csv", OWN))
    page.wait_for_url("**data=own**")
    go(page, "tree")
    expect(page.locator(NODES).first).to_contain_text("2.5")
    tree, menu = page.locator(NODES).all_text_contents(), share(page)
    expect(menu).to_contain_text("does not hold your table")
    workspace = saved(page, menu.get_by_role("button", name="Save workspace"), tmp_path / "w.json")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Export").click()
    copy = saved(page, page.get_by_role("button", name="offline"), tmp_path / "tree.html")
    expect(visit(copy.as_uri(), offline=True).locator(NODES)).to_have_text(tree)

    other = visit("tree?lang=en")
    menu, newer = share(other), json.dumps({**json.loads(workspace.read_bytes()), "format": 99})
    menu.locator("input[type=file]").set_input_files(as_file("newer.json", newer))
    expect(menu.get_by_role("alert")).to_contain_text("format 99")
    expect(other.locator(NODES).first).to_contain_text("0.918")
    settle(other)
    menu.locator("input[type=file]").set_input_files(workspace)
    expect(other.locator(NODES)).to_have_text(tree)


def test_a_popover_takes_the_focus_keeps_it_and_gives_it_back(visit):
    page = visit("tree?lang=en")
    button, focused = (
        page.get_by_role("button", name="More"),
        page.locator(f"{POPOVER}:focus-within"),
    )
    button.press("Enter")
    expect(focused).to_be_visible()
    for key in ["Tab"] * 20 + ["Shift+Tab"] * 20:  # more than once around
        page.keyboard.press(key)
        assert focused.count() == 1
    page.keyboard.press("Escape")
    expect(button).to_be_focused()
    button.press("Enter")
    expect(focused).to_be_visible()
    page.locator(".tl-hint").first.click()
    expect(button).to_be_focused()


def test_pictures_follow_streamlits_theme_where_it_is_not_the_systems(visit):
    page = visit("tree?lang=en&embed=true&embed_options=dark_theme", color_scheme="light")
    ink = page.locator("[data-testid=stApp]").evaluate("(app) => getComputedStyle(app).color")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(page.locator(".tl:has([data-role=tree-node])")).to_have_css("color", ink)


@pytest.mark.parametrize("name", SCREENS)
def test_axe_finds_nothing_serious_in_either_theme_with_any_popover_open(visit, name):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("run `npm install --prefix .ci`")
    page = visit("" if name == "home" else f"{name}?lang=en", reduced_motion="reduce")
    page.add_script_tag(path=AXE)
    faults, opened = [], set()

    def check(place, scope, **options):
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            expect(page.locator("html")).to_have_css("color-scheme", scheme)
            settle(page)
            found = page.evaluate("([scope, options]) => axe.run(scope, options)", [scope, options])
            faults.extend(
                (place, scheme, each["id"], each["nodes"][0]["html"][:200])
                for each in found["violations"]
                if each["impact"] in ("serious", "critical")
            )

    for position, tab in enumerate(tabs_of(name)):
        if position:
            page.locator(".st-key-head [role=tab]").nth(position).click()
            settle(page)
        check(tab, ".tl", resultTypes=[])
        for button in page.locator("[data-testid=stPopoverButton]:visible").all():
            if (label := button.inner_text()) not in opened:
                opened.add(label)
                button.click()
                contents = page.locator(f"{POPOVER} [data-testid=stElementContainer]:visible")
                expect(contents.first, f"{label} opens empty").to_be_visible()
                check(label, POPOVER, runOnly=["color-contrast"])
                page.keyboard.press("Escape")
                page.locator(POPOVER).wait_for(state="detached")
    assert opened
    assert not faults


def test_the_open_pages_group_is_marked_and_a_phone_never_scrolls_sideways(visit):
    page = visit("forest?data=loan&lang=en")
    expect(page.get_by_role("button", name="Regression")).to_have_css("background-color", CLEAR)
    expect(page.get_by_role("button", name="Trees")).not_to_have_css("background-color", CLEAR)
    page.set_viewport_size({"width": 390, "height": 800})
    fits = "main => main.scrollWidth === main.clientWidth"
    page.wait_for_function(fits, arg=page.get_by_test_id("stMain").element_handle(), timeout=15_000)


def test_tabs_follow_the_keyboard_and_back(visit):
    page = visit("tree?data=wine&lang=en")
    opened = page.get_by_role("tab", selected=True)
    opened.focus()
    for key, name in [("ArrowLeft", "Predict"), ("Home", "Grow"), ("ArrowRight", "Regions")]:
        page.keyboard.press(key)
        settle(page)
        expect(opened).to_have_text(name)
        expect(opened).to_be_focused()
        assert f"tree_tab={name.lower()}" in page.url
    page.go_back()
    expect(opened).to_have_text("Grow")
    expect(page.locator(NODES).first).to_be_attached()


def test_a_widget_shows_the_value_that_back_restores_even_in_a_closed_menu(visit):
    page = visit("tree?data=wine&lang=en")
    more, field = page.get_by_role("button", name="More"), page.get_by_label("Min samples per leaf")
    page.get_by_role("radio", name="CART").click()
    settle(page)
    more.click()
    field.first.fill("7")
    field.first.press("Enter")
    settle(page)
    page.keyboard.press("Escape")
    page.locator(POPOVER).wait_for(state="detached")
    page.go_back()
    settle(page)
    page.get_by_role("radio", name="C4.5").click()
    settle(page)
    more.click()
    expect(field.first).to_have_value("1")
    page.go_back()
    expect(page.get_by_role("radio", name="CART")).to_be_checked()
