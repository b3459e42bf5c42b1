"""What the Grow tab sends to its picture, on the syllabus's tables and on awkward ones."""

import json
import re
from html import unescape

import numpy as np
import pytest

import core
from core.tables.catalogue import load
from core.tables.study import Choices, make_study
from pages.toolkit.settings.tables import FREE
from pages.toolkit.state import scheduler
from pages.toolkit.text import Translator
from pages.tree.questions import Questions
from pages.tree.settings import ALGORITHM, DEPTH, FINISHED, FOLDS, FULL_TREE, NODE, PART
from tests.core.trees.samples import dataset
from tests.pages.driving import change, open_page, pictures, run, text


def tree_of(app):
    return pictures(app)["tree"]


def why(app, node=0):
    return tree_of(app)["panel"]["why"][str(node)]


def candidates(app, *columns):
    return {r["name"] + r["test"]: tuple(r[c] for c in columns) for r in why(app)["candidates"]}


def words(markup):
    return unescape(re.sub(r"<[^>]+>", "", markup)).replace(" ", "")


def adopt(app, algorithm):
    control = next(group for group in app.button_group if "page-algorithm" in group.key)
    return control.set_value(ALGORITHM.options.index(algorithm)).run()


def press(app, name):
    app.button(f"page-{name}").click()
    return run(app)


def test_loan_opens_on_the_classroom_table():
    app = open_page("tree")
    assert tree_of(app)["cards"][0]["impurity"] == "0.918"
    assert words(why(app)["formula"]).endswith("=0.9183")
    assert list(candidates(app, "loss", "gain", "tied").items()) == [
        ("income ≥ 10000", ("0.6667", "0.2516", True)),
        ("education ≥ high school", ("0.6667", "0.2516", True)),
        ("occupation", ("0.8742", "0.0441", False)),
        ("age ≥ 35", ("0.9183", "0", False)),
    ]
    assert "The earliest column wins" in why(app)["notes"][0]
    assert "Leaves 3 ID3 Training accuracy 100.0% no test set" in " ".join(text(app).split())
    assert "Test accuracy" not in text(app)


def test_free_thresholds_give_five_that_tie():
    note = why(change(open_page("tree"), FREE, True))["notes"][0]
    tied = "age ≤ 30, age ≤ 39, income ≤ 4400, income ≤ 9000, education ≤ middle school"
    assert note.startswith(f"5 questions tie: {tied}.")


def test_education_as_six_branches_wins_by_gain_and_by_gain_ratio():
    app = press(open_page("tree"), "unorder")
    assert candidates(app, "gain", "ratio")["education: 6 branches"] == ("0.9183", "0.3552")
    assert "memorised" in why(app)["notes"][0]
    assert tree_of(adopt(app, "c45"))["cards"][0]["name"] == "education"
    assert tree_of(press(app, "unorder"))["cards"][0]["test"] == " ≥ 10000?"


def test_the_presets_disagree_on_jobs():
    app = adopt(open_page("tree", data="jobs"), "id3")
    (first, second, _) = why(app)["candidates"]
    assert (first["name"], first["gain"], first["ratio"]) == ("platform", "0.3601", "0.2306")
    assert (second["name"], second["gain"], second["ratio"]) == ("salary", "0.3476", "0.3642")
    assert "Gain favours many branches" in why(app)["notes"][0]
    assert why(adopt(app, "c45"))["candidates"][0]["name"] == "salary"

    adopt(app, "cart")
    assert words(why(app)["formula"]).endswith("=0.4688")
    assert [(r["name"], r["loss"], r["tied"]) for r in why(app)["candidates"]] == [
        ("salary", "0.3000", True),
        ("platform", "0.3000", True),
        ("pressure", "0.3667", False),
    ]
    assert "=0.4800" in words(why(app)["details"]["0"]["working"])


def test_purchase_amounts_split_by_squared_error():
    app = open_page("tree", data="purchase", target=5)
    assert words(why(app)["formula"]).endswith("=0.2376")
    assert why(app)["candidates"][0]["loss"] == "0.05033"
    assert {card["prediction"] for card in tree_of(app)["cards"][1:3]} == {"1.533", "0.65"}


def test_the_gini_root_of_all_of_wine():
    root, left, right = tree_of(open_page("tree", data="wine", criterion="gini", held_out=0))[
        "cards"
    ][:3]
    assert (root["name"] + root["test"], root["impurity"]) == ("proline ≤ 755?", "0.658")
    assert (left["rows"], right["rows"]) == (111, 67)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_leaf_says_why_it_stopped(language):
    app, t = change(open_page("tree", lang=language), DEPTH, 1), Translator(language)
    assert why(app, 1)["notes"] == [t("why.stop.max_depth", depth=1)]
    assert why(app, 2)["notes"] == [t("why.stop.pure")]


def test_a_leaf_built_below_the_depth_limit_names_the_limit():
    steps = "[[0,0,12.5,[]],[2,0,13.5,[]]]"
    app = open_page("tree", data="wine", build=1, hand=steps, **{DEPTH.id: 1})
    assert why(app, 3)["notes"] == [Translator("en")("why.stop.max_depth", depth=1)]


def test_a_large_tree_sends_its_top_and_then_what_is_opened():
    app = open_page("tree", data="wave", size=5000, held_out=0, tree_depth="none")
    sent = tree_of(app)
    assert sent["player"]["total"] > 3000
    assert len(sent["cards"]) <= 101
    a_fifth = tree_of(open_page("tree", data="wave", size=1000, held_out=0, tree_depth="none"))
    assert len(json.dumps(sent)) < 1.5 * len(json.dumps(a_fifth))
    parents = {card["parent"] for card in sent["cards"]}
    closed = next(c["id"] for c in sent["cards"] if c["branches"] and c["id"] not in parents)
    opened = tree_of(change(app, FOLDS, [[closed, 1]]))["cards"]
    assert [card["parent"] for card in opened].count(closed) == 2
    assert why(change(app, NODE, 6000), 6000)["formula"]


def test_building_by_hand_is_measured_against_the_algorithm():
    app = open_page("tree", build=1, hand="[[0,0,null,[[0],[1]]]]")
    building = tree_of(app)["building"]
    assert building["badges"] == {"0": "−0.208"}
    assert "occupation?0.04410.25160.2075" in words(building["comparison"])
    assert "Leaves 2 by hand Training accuracy 66.7%" in " ".join(text(app).split())
    assert tree_of(change(app, FINISHED, True))["cards"][0]["name"] == "occupation"
    assert "Training accuracy 100.0%" in " ".join(text(app).split())


@pytest.mark.parametrize("tried", ["[99]", "[0,1e9,[]]", "[1,null,[[7],[8]]]", "[2,null,[]]"])
def test_a_link_that_does_not_suit_the_tree_falls_back(tried):
    beyond = {FULL_TREE.node.id: 99, FULL_TREE.step.id: 99, FULL_TREE.folds.id: "[[99,1]]"}
    sent = tree_of(open_page("tree", tree_try=tried, **beyond))
    assert (sent["chosen"], sent["player"]["step"], sent["folds"]) == (None, None, [])
    assert sent["panel"]["tried"] is None


def test_a_branch_says_that_missing_values_take_it():
    cards = tree_of(open_page("tree", data="penguins"))["cards"]
    assert [card["answer"][1] for card in cards[1:3]].count(" or missing") == 1


@pytest.mark.parametrize("values", [(0.1234561, 0.1234563), (1e9, 1e9 + 1), (-2e-7, -1e-7)])
def test_a_threshold_of_any_size_is_written_in_full(values):
    data = dataset({"x": np.array(values), "y": ["a", "b"]})
    split = core.fit_tree(data).split(0)
    written = Questions(Translator("en"), data).threshold(split)
    assert float(written.replace("−", "-").replace("×10⁻⁷", "e-7")) == split.threshold


def test_the_threshold_shown_is_the_one_used_whether_searched_dragged_or_linked():
    app = open_page("tree", data="wine")
    tree = core.fit_tree(make_study(load("wine"), Choices()).train, core.TreeSettings("entropy"))
    for card in tree_of(app)["cards"]:
        if split := tree.split(card["id"]):
            assert float(card["test"].strip(" ≤?")) == split.threshold
    (detail,) = why(app)["details"].values()
    sweep = detail["sweep"]
    assert [float(test.strip(" ≤")) for test in sweep["tests"]] == sweep["thresholds"]
    by_hand = open_page("tree", data="wine", build=1, hand="[[0,0,13.1750001,[]]]")
    assert tree_of(by_hand)["cards"][0]["test"] == " ≤ 13.1750001?"


def test_every_node_brings_its_arithmetic_only_while_that_is_on_show():
    app = open_page("tree", data="wine")
    assert why(app)["details"]
    assert why(app, 1)["candidates"]
    assert not why(app, 1)["details"]
    change(app, PART, "working")
    assert why(app, 1)["details"]


def test_a_crowded_server_explains_only_the_node_that_is_asked_for(monkeypatch):
    app = change(open_page("tree", data="wine"), NODE, 2)
    every = tree_of(app)["panel"]["why"]
    monkeypatch.setattr(scheduler, "is_crowded", lambda: True)
    assert len(every) > 3
    assert tree_of(run(app))["panel"]["why"] == {"2": every["2"] | {"details": {}}}
    assert list(tree_of(app)["dots"]["lineups"]) == ["1"]
    assert tree_of(change(app, PART, "working"))["panel"]["why"] == {"2": every["2"]}


def test_every_step_is_explained_ahead_and_every_leaf_once_a_node_is_chosen():
    app = change(open_page("tree", data="diabetes"), DEPTH, 2)
    assert set(tree_of(app)["panel"]["why"]) == {"0", "1", "2"}
    assert len(tree_of(change(app, NODE, 1))["panel"]["why"]) == 7
