"""What every page shares: its link, its language, the share menu, and accessible markup."""

import json
import os

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT, serve, settle
from tests.pages.test_walk import SCREENS, tabs_of

AXE = ROOT / ".ci/node_modules/axe-core/axe.min.js"
NODES = "[data-role=tree-node] > title"  # a node in full, whatever the room for its words
OWN = "size,colour,<b>sold</b>\n1,red,no\n2,red,no\n3,blue,yes\n4,blue,yes\n5,red,yes\n"


def as_file(name, content):
    return {"name": name, "mimeType": "text/plain", "buffer": content.encode()}


def go(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    settle(page)


def share(page):
    page.get_by_role("button", name="Share").click()
    menu = page.locator("[data-testid=stPopoverBody]")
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
        expect(page.get_by_role("link", name="决策树")).to_be_visible()


def test_table_and_language_follow_and_the_link_restores_the_page(visit):
    page = visit("forest?data=iris&lang=en")
    go(page, "Tree")
    page.get_by_role("radio", name="Gain ratio").click()
    settle(page)
    link = share(page).locator("code").inner_text()
    assert "data=iris" in link
    other = visit(link, locale="zh-CN")
    expect(other.get_by_role("radio", name="Gain ratio")).to_be_checked()
    assert other.locator(NODES).all_text_contents() == page.locator(NODES).all_text_contents()


def test_a_damaged_link_falls_back_with_a_note(visit):
    page = visit("tree?lang=en&data=lone&criterion=[")
    expect(page.get_by_text("could not be read (data, criterion)")).to_be_visible()
    expect(page.locator(NODES).first).to_contain_text("0.918")


def test_an_own_table_travels_as_a_workspace_or_an_offline_page(visit, tmp_path):
    page = visit("data?lang=en")
    page.locator("input[type=file]").set_input_files(as_file("shop.csv", OWN))
    page.wait_for_url("**data=own**")
    go(page, "Tree")
    expect(page.locator(NODES).first).to_contain_text("2.5")
    tree, menu = page.locator(NODES).all_text_contents(), share(page)
    expect(menu).to_contain_text("cannot travel in a link")
    workspace = saved(page, menu.get_by_role("button", name="Save workspace"), tmp_path / "w.json")
    copy = saved(page, menu.get_by_role("button", name="offline"), tmp_path / "tree.html")
    expect(visit(copy.as_uri(), offline=True).locator(NODES)).to_have_text(tree)

    other = visit("tree?lang=en")
    menu, newer = share(other), json.dumps({**json.loads(workspace.read_bytes()), "format": 99})
    menu.locator("input[type=file]").set_input_files(as_file("newer.json", newer))
    expect(menu.get_by_role("alert")).to_contain_text("format 99")
    expect(other.locator(NODES).first).to_contain_text("0.918")
    settle(other)
    menu.locator("input[type=file]").set_input_files(workspace)
    expect(other.locator(NODES)).to_have_text(tree)


@pytest.mark.parametrize("name", SCREENS)
def test_axe_finds_nothing_serious_in_our_markup(visit, name):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("run `npm install --prefix .ci`")
    page, faults = visit("" if name == "home" else f"{name}?lang=en"), []
    page.add_script_tag(path=AXE)
    for position, tab in enumerate(tabs_of(name)):
        if position:
            page.locator(".st-key-head [role=tab]").nth(position).click()
            settle(page)
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            settle(page)
            faults += [
                (tab, scheme, found["id"], found["nodes"][0]["html"][:200])
                for found in page.evaluate("axe.run('.tl', {resultTypes: []})")["violations"]
                if found["impact"] in ("serious", "critical")
            ]
    assert not faults
