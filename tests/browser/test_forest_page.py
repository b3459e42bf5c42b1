import io

import pandas as pd
from playwright.sync_api import expect

from core import fit_forest
from core.tables.catalogue import load
from core.tables.study import Choices, make_study
from tests.browser.driving import settle


def test_a_cell_opens_its_folds_and_one_click_adopts_it(visit):
    page = visit("forest?forest_tab=grid")
    cells = page.locator("[data-role=grid-cell]")
    expect(cells).to_have_count(12)
    mean = cells.nth(1).locator("b").inner_text()
    cells.nth(1).click()
    expect(page.locator("[data-role=grid-folds] > div").last).to_contain_text(mean)
    page.locator("[data-role=grid-adopt]").click()
    expect(page.locator(".scorecurves h3")).to_contain_text("20 trees")
    assert "forest_depth=5" in page.url
    assert "data=wine" in page.url


def test_the_wall_the_plane_and_the_curves_follow_a_held_slider(visit):
    page = visit("forest")
    trees, kept = page.locator("[data-role=forest-thumbnail]"), page.locator("[data-rows=kept]")
    page.locator("[data-role=keep-curve]").click()
    expect(kept).to_contain_text("Features per split 1")
    trees.nth(6).click()
    expect(page.locator(".shadedplane h3")).to_have_text("Tree 7 alone")
    trees.nth(6).click()
    expect(page.locator(".shadedplane h3")).to_have_text("Share of the votes")
    settle(page)

    shading = page.locator(".shadedplane image").get_attribute("href")
    page.get_by_role("slider", name="Trees").hover()
    page.mouse.down()
    page.mouse.move(0, 100)
    expect(trees).to_have_count(1)
    expect(page.locator(".shadedplane image")).not_to_have_attribute("href", shading)
    expect(page.locator("[data-rows=training] [data-role=score-change]")).to_contain_text("▼")
    assert "forest_trees" not in page.url
    page.mouse.up()
    kept.get_by_role("button").click()
    expect(kept).to_have_count(0)


def test_a_long_note_under_the_plane_is_whole_and_pointing_moves_nothing(visit):
    page = visit("forest?data=titanic")
    note, plane = page.locator("[data-role=plane-note]"), page.locator(".shadedplane > svg")
    expect(note).to_contain_text("spread a little")
    assert note.evaluate("note => note.scrollWidth <= note.clientWidth")
    box = plane.bounding_box()
    plane.hover()
    expect(note).to_contain_text("of the votes")
    assert plane.bounding_box() == box


def test_a_thumbnail_and_a_vote_each_open_their_tree(visit):
    page = visit("forest?forest_tab=samples")
    page.locator("[data-role=forest-thumbnail]").nth(4).click()
    expect(page.locator("[data-role=tree-node]").first).to_contain_text("tries")
    expect(page.locator(".tree")).to_contain_text("Tree 5")

    page.get_by_role("tab", name="Votes").click()
    page.locator("[data-role=forest-vote][data-number='11']").click()
    expect(page.locator(".tree")).to_contain_text("Tree 12")
    expect(page.locator("[data-role=tree-node]").first).to_contain_text("this row")


def test_the_keyboard_opens_a_path_from_the_grid_of_mistakes(visit):
    page = visit("forest?forest_tab=votes&votes_view=mistakes")
    grid = page.get_by_role("application")
    for key in ("ArrowUp", "ArrowDown", "ArrowRight", "ArrowRight"):
        grid.press(key)
    expect(page.locator("[data-role=errorgrid-cell]")).to_contain_text("Tree 2, row 3")
    grid.press("Enter")
    expect(page.locator(".tree")).to_contain_text("Tree 2")
    expect(page.locator(".rowform")).to_contain_text("Test row 3")


def test_the_voters_sliders_move_the_majority_and_reach_the_link(visit):
    page = visit("forest?forest_tab=votes&votes_view=voters")
    for key in ("Home", "ArrowRight", "ArrowRight"):
        page.locator("[data-setting=voters]").press(key)
    for _ in range(2):  # from 60%
        page.locator("[data-setting=voter_accuracy]").press("Shift+ArrowRight")
    expect(page.locator(".voters dd").first).to_have_text("89.6%")  # 0.8³ + 3 × 0.8² × 0.2
    page.wait_for_url("**voter_accuracy=80**")
    assert "voters=3" in page.url


def test_an_uploaded_file_gets_the_forests_predictions(visit):
    study = make_study(load("wine"), Choices())
    rows = study.table.frame.iloc[::20][study.data.feature_names]
    page = visit("forest?forest_tab=votes")
    page.get_by_role("button", name="Predict a file").click()
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": rows.to_csv(index=False).encode()}
    page.locator("[data-testid=stPopoverBody] input[type=file]").set_input_files(file)
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download 9 predictions").click()
    predicted = pd.read_csv(io.BytesIO(download.value.path().read_bytes())).iloc[:, -1]
    assert predicted.tolist() == fit_forest(study.train).predict(rows).tolist()
