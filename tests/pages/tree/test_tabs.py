"""Regions, Overfitting and Predict, as a visitor who follows a link sees them."""

import json
import re

import numpy as np
import pytest

import core
from core.tables.catalogue import load
from core.tables.study import Choices, make_study
from pages.toolkit.settings.tables import DATA, HELD_ROWS
from pages.toolkit.text import Translator
from pages.tree.questions import Questions
from pages.tree.reasons import reasons
from pages.tree.settings import ALPHA, NUDGE_SEED, TAB, USE_PRUNED
from pages.tree.viewport import make_viewport
from tests.core.trees.awkward import awkward_study
from tests.pages.driving import change, markup, open_page, pictures, text
from tests.scoring import score

PARTS = [
    {"tree_tab": "regions"},
    {"tree_tab": "regions", "region_tree": "slice"},
    {"tree_tab": "overfitting", "overfit": "depth"},
    {"tree_tab": "overfitting", "overfit": "pruning", "alpha": '"best"', "overfit_beside": "tree"},
    {"tree_tab": "overfitting", "overfit": "nudge"},
    {"tree_tab": "overfitting", "overfit": "pre"},
    {"tree_tab": "overfitting", "overfit": "post"},
    {"tree_tab": "predict"},
    {"tree_tab": "predict", "predict_part": "importances"},
]


def words(app):
    return " ".join(text(app).split())


@pytest.mark.parametrize("part", PARTS, ids=lambda part: "-".join(part.values()))
@pytest.mark.parametrize(
    ("table", "language"), [("loan", "zh"), ("buns", "en"), ("penguins", "en")]
)
def test_every_part_draws_on_tiny_and_gappy_tables(part, table, language):
    app = open_page("tree", data=table, lang=language, **part)
    assert "tl-error" not in markup(app)
    assert not re.search(r"\bnan\b|None|\{\w+\}", text(app))
    assert len(pictures(app)) > 1 or "importance-bar" in markup(app)


@pytest.mark.parametrize("leaves", [None, 6])
def test_each_point_of_the_depth_curve_is_the_tree_grown_to_that_depth(leaves):
    app = open_page("tree", data="moons", tree_tab="overfitting", tree_leaves=leaves or "none")
    curve, study = pictures(app)["validation"], make_study(load("moons"), Choices())
    assert len(curve["stops"]) > 2
    for at, stop in enumerate(curve["stops"]):
        settings = core.TreeSettings("entropy", max_depth=stop["value"], max_leaf_nodes=leaves)
        tree = core.fit_tree(study.train, settings)
        expected = [score(rows, tree.predict_encoded(rows.X)) for rows in (study.train, study.test)]
        assert [line["scores"][at] for line in curve["lines"]] == pytest.approx(expected)


def test_a_tab_opens_on_its_own_table_until_one_is_chosen():
    app = open_page("tree", tree_tab="overfitting", alpha=5)
    store = app.session_state["store"]
    assert (store.shown, store.get(ALPHA)) == ("diabetes", 5)
    change(app, TAB, "grow")
    assert (store.shown, store.get(ALPHA)) == ("loan", 0)
    change(change(app, DATA, "iris"), TAB, "overfitting")
    assert store.shown == "iris"


def test_a_table_with_no_test_rows_says_so_until_some_are_named():
    app = open_page("tree", data="loan", tree_tab="overfitting")
    assert "No test set" in text(app)
    assert [line["part"] for line in pictures(app)["validation"]["lines"]] == ["training"]
    lines = pictures(change(app, HELD_ROWS, [1, 4]))["validation"]["lines"]
    assert [line["part"] for line in lines] == ["training", "test"]


def test_overfitting_opens_where_the_test_score_turns():
    curve = pictures(open_page("tree", tree_tab="overfitting"))["validation"]
    test = curve["lines"][1]["scores"]
    assert test[curve["at"]] == max(test) > max(test[0], test[-1]) + 0.1
    assert [stop["x"] for stop in curve["stops"]][9:13] == [10, 12, 15, 20]


@pytest.mark.parametrize("name", ["rmse", "mae"])
def test_an_error_is_best_where_it_is_least(name):
    query = {"tree_tab": "overfitting", "overfit": "pruning", "alpha": '"best"', "metric": name}
    curve = pictures(open_page("tree", **query))["validation"]
    assert curve["at"] == curve["best"]["at"] == np.argmin(curve["lines"][-1]["scores"])
    assert curve["baseline"]["score"] == pytest.approx(curve["lines"][1]["scores"][0])


def test_class_weights_reach_the_tree_and_its_probability():
    app = open_page("tree", data="thyroid", tree_tab="predict", class_weight=1)
    study = make_study(load("thyroid"), Choices())
    settings = core.TreeSettings("entropy", max_depth=3, class_weight="balanced")
    share = core.fit_tree(study.train, settings).probabilities(study.test.X[:1]).max()
    assert f"a probability of {share:.1%}" in words(app)


def test_the_best_alpha_has_the_best_validated_score_and_a_long_path_is_thinned():
    app = open_page("tree", data="diabetes", tree_tab="overfitting", overfit="pruning")
    curve = pictures(change(app, ALPHA, "best"))["validation"]
    assert curve["at"] == curve["best"]["at"] == np.argmax(curve["lines"][-1]["scores"])
    assert curve["stops"][-1]["x"] > 300 > 62 >= len(curve["stops"])
    other = pictures(change(app, ALPHA, curve["stops"][20]["value"]))["validation"]
    assert other["stops"][other["at"]] == curve["stops"][20]


def test_predict_uses_the_pruned_tree_until_told_not_to():
    app = open_page("tree", data="wine", tree_tab="predict", alpha=5)
    assert "no split, so it always predicts" in text(app)
    assert "Because" in text(change(app, USE_PRUNED, False))


def test_instability_opens_on_trees_that_differ():
    shown = markup(open_page("tree", tree_tab="overfitting", overfit="nudge"))
    kept, splits = map(int, re.search(r'data-name="kept".*?(\d+) of (\d+)', shown).groups())
    assert kept < splits / 2


def test_nudging_again_gives_another_tree():
    app = open_page("tree", data="moons", tree_tab="overfitting", overfit="nudge")
    assert "added to 8 of 160 rows" in text(app)
    assert pictures(app)["tree"]["key"] != pictures(change(app, NUDGE_SEED, 1))["tree"]["key"]


def test_wine_predicts_the_row_of_the_syllabus():
    app = open_page("tree", data="wine", tree_tab="predict", criterion="gini", held_out=0)
    assert [int(field["value"]) for field in pictures(app)["rowform"]["fields"]] == list(range(13))
    study = make_study(load("wine"), Choices(test_share=0))
    tree = core.fit_tree(study.train)
    label = tree.classes[int(tree.predict_encoded(np.arange(13.0)[np.newaxis])[0])]
    assert "Because proline ≤ 755 (here 12)" in words(app)
    assert f"the tree predicts {study.data.target} = {label} ." in words(app)


def test_a_typed_cell_changes_the_reasons():
    app = open_page("tree", data="loan", tree_tab="predict", cells=json.dumps([[2, 20000]]))
    assert "Because income ≥ 10000, the tree predicts takes a loan = yes" in words(app)
    assert "That is" not in text(app)  # an edited row has no true class


def test_reasons_join_a_features_bounds_and_name_what_is_missing():
    study = make_study(load("wave"), Choices())
    tree, row = core.fit_tree(study.train, core.TreeSettings(max_depth=4)), np.array([3.0])
    said = reasons(tree, Questions(Translator("en"), study.data), row)
    low, high = map(float, re.fullmatch(r"(\S+) < x ≤ (\S+) \(here 3\)", said).groups())
    inside = (low < study.train.X[:, 0]) & (study.train.X[:, 0] <= high)
    assert (inside == (tree.leaves(study.train.X) == tree.path(row)[-1])).all()
    row = np.array([np.nan])
    assert reasons(tree, Questions(Translator("en"), study.data), row) == "x is missing"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_awkward_row_has_its_reasons(language):
    study = awkward_study("classification", cuts=((3, 20.0),))
    tree = core.fit_tree(study.train, core.TreeSettings(multiway=True))
    for row in study.data.X:
        said = reasons(tree, Questions(Translator(language), study.data), row)
        assert tree.features[tree.feature[0]].name[:20] in said
        assert "nan" not in said


def test_regions_say_which_tree_they_show():
    own = open_page("tree", data="wine", tree_tab="regions", region_x=0, region_y=6)
    assert "grown only on alcohol, flavanoids" in text(own)
    asked = {card.get("name") for card in pictures(own)["tree"]["cards"]}
    assert asked == {"alcohol", "flavanoids", None}
    cut = open_page(
        "tree", data="wine", tree_tab="regions", region_tree="slice", region_x=0, region_y=6
    )
    assert "A slice of the full tree, with" in text(cut)
    for app in (own, cut):
        assert pictures(app)["regions"]["link"]["key"] == pictures(app)["tree"]["key"]


def test_regions_show_the_tree_built_by_hand_on_the_features_that_it_asks():
    app = open_page("tree", data="wine", tree_tab="regions", build=1, hand="[[0,4,100,[]]]")
    assert "A slice of your tree" in text(app)
    rules = [node["rule"] for node in pictures(app)["regions"]["nodes"][1:]]
    assert rules == ["magnesium ≤ 100", "magnesium > 100"]
    assert len(pictures(app)["tree"]["cards"]) == 3


def test_the_diagonal_is_a_staircase_until_the_sum_is_added():
    plain, derived = (
        open_page("tree", data="diagonal", tree_tab="regions", add_sum=on, tree_depth="none")
        for on in (0, 1)
    )
    assert len(pictures(plain)["regions"]["nodes"]) > 15
    assert [node["rule"][:7] for node in pictures(derived)["regions"]["nodes"][1:]] == [
        "x + y ≤",
        "x + y >",
    ]


def test_a_tree_too_large_for_shapes_is_sent_as_its_own_predictions(monkeypatch):
    monkeypatch.setattr("pages.tree.decision_regions.MOST_SHAPES", 5)
    query = {"region_x": 2, "region_y": 10, "region_tree": "slice", "tree_depth": "none"}
    assert pictures(open_page("tree", data="diabetes", tree_tab="regions", **query))["regions"][
        "isLine"
    ]
    query["region_y"] = 8
    sent = pictures(open_page("tree", data="diabetes", tree_tab="regions", **query))["regions"]
    grid, (low, high) = sent["grid"], sent["target"]["domain"]
    cells = np.repeat(grid["values"], grid["lengths"]).reshape(grid["rows"], grid["columns"])
    study = make_study(load("diabetes"), Choices())
    plane, at = make_viewport(study.train, (2, 8), study.data), np.arange(0, grid["rows"], 7)
    rows = plane.rows_at(np.column_stack([at, at[::-1]]) / grid["rows"] + 0.5 / grid["rows"])
    expected = (core.fit_tree(study.train).predict_encoded(rows) - low) / (high - low)
    assert cells[at[::-1], at] == pytest.approx(expected, abs=1e-3)


def test_the_residuals_of_the_test_rows_are_their_own():
    app = open_page("tree", data="diabetes", tree_tab="overfitting", tree_depth=1)
    (_, group), study = pictures(app)["fitted"]["groups"], make_study(load("diabetes"), Choices())
    assert sorted(group["row"]) == sorted(study.test.rows + 1)
    assert group["actual"] == [study.data.y[row - 1] for row in group["row"]]
    assert group["residual"] == pytest.approx(np.subtract(group["actual"], group["predicted"]))
    assert len(set(group["predicted"])) == 2
