"""The engine and the textbook give the same tree: every node, number and digit."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core
from core import engine
from core.boosting.fit import Booster
from core.forests.grow import grow_member
from core.tables.catalogue import load
from core.tables.study import Choices, make_study
from core.trees.by_hand import build_tree
from core.trees.fit import TreeGrower
from core.trees.grow import grow_tree
from core.trees.node import Node
from core.trees.predict import find_leaves
from core.trees.records import NODE
from core.trees.stumps import best_candidates
from core.trees.thresholds import threshold_between
from tests.core.trees.samples import CRITERIA, cases, dataset, mixed_frame

LIMITS = [{}, {}, {"max_depth": 2}, {"max_leaf_nodes": 5}, {"min_gain": 0.05}]
WEIGHTS = {
    "none": lambda random, rows: None,
    "copies": lambda random, rows: np.append(1, random.integers(4, size=rows - 1)),
    "tenths": lambda random, rows: np.append(0.1, random.integers(4, size=rows - 1) / 10),
    "skewed": lambda random, rows: random.lognormal(0, 2, rows),
}


@pytest.fixture(scope="module", autouse=True)
def _loaded():
    engine.load()


def assert_same(tree, other):
    assert list(map(tree.split, range(len(tree)))) == list(map(other.split, range(len(other))))
    for field in set(NODE.names) - {"first_route"}:
        assert tree.nodes[field].tolist() == other.nodes[field].tolist(), field
    assert (tree.counts.tolist(), tree.counts.dtype.kind) == (
        other.counts.tolist(),
        other.counts.dtype.kind,
    )


@settings(max_examples=400)
@given(cases(), st.sampled_from(LIMITS), st.sampled_from(list(WEIGHTS)), st.integers(0, 2**32))
def test_a_tree(case, limits, kind, seed):
    data, chosen = dataset(case[0]), replace(case[1], **limits)
    weights = WEIGHTS[kind](np.random.default_rng(seed), len(data))
    assert_same(core.fit_tree(data, chosen, weights), grow_tree(data, chosen, weights))


@pytest.mark.parametrize("kind", WEIGHTS)
@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize(("levels", "least"), [(10, 1), (14, 3), (90, 1)])
def test_many_categories_and_classes(kind, criterion, levels, least):
    n_classes = 0 if criterion == "squared_error" else 5
    frame = mixed_frame(200, n_classes, kinds=["nominal", "nominal", "many"], levels=levels)
    data, chosen = dataset(frame), core.TreeSettings(criterion, min_samples_leaf=least)
    weights = WEIGHTS[kind](np.random.default_rng(0), len(data))
    assert_same(core.fit_tree(data, chosen, weights), grow_tree(data, chosen, weights))


@pytest.mark.parametrize("levels", [70, 400])
@pytest.mark.parametrize("beside", ["nominal", "many"])
@pytest.mark.parametrize("criterion", ["gini", "gain_ratio", "squared_error"])
def test_splits_of_more_categories_than_a_word_or_a_byte_holds(levels, beside, criterion):
    n_classes = 0 if criterion == "squared_error" else 2
    frame = mixed_frame(900, n_classes, kinds=["nominal", beside], gaps=0.2, levels=levels)
    chosen = core.TreeSettings(criterion)
    assert_same(core.fit_tree(dataset(frame), chosen), grow_tree(dataset(frame), chosen))
    frame["y"] = frame.iloc[:, 0].isna().astype(frame["y"].dtype)  # asks only "is it missing?"
    assert_same(core.fit_tree(dataset(frame), chosen), grow_tree(dataset(frame), chosen))


@settings(max_examples=100)
@given(cases(), st.integers(1, 3), st.booleans(), st.integers(0, 2**70))
def test_a_forest(case, max_features, bootstrap, seed):
    data, shared = dataset(case[0]), (case[1].min_samples_leaf, case[1].criterion)
    chosen = core.ForestSettings(2, None, max_features, *shared, bootstrap, 0.8, seed)
    for number, tree in enumerate(core.fit_forest(data, chosen).trees):
        assert_same(tree, grow_member(data, chosen, number))


@pytest.mark.parametrize("n_classes", [0, 2, 3])
@pytest.mark.parametrize("gaps", [0, 0.1])
def test_a_forest_that_tries_few_of_many_features(n_classes, gaps):
    """The engine then keeps no sorted lists, and under Gini it sorts only what could win."""
    kinds = ["many", "few", "nominal", "many"] * 5
    data = dataset(mixed_frame(300, n_classes, kinds=kinds, gaps=gaps, levels=70))
    chosen = core.ForestSettings(1, max_features=2)
    assert_same(core.fit_forest(data, chosen).trees[0], grow_member(data, chosen, 0))


@given(cases(rows=(12, 30, 90)), st.sampled_from(LIMITS))
def test_a_tree_begun_by_hand(case, limits):
    data, chosen = dataset(case[0]), replace(case[1], **limits)
    steps = [(0, last.split) for last in best_candidates(Node.root(data, chosen))[-1:]]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "is_worth_using", lambda *_: False)
        expected = build_tree(data, chosen, steps, finish=True)
    assert_same(build_tree(data, chosen, steps, finish=True), expected)


@given(cases(), st.sampled_from([None, 1, 3]))
def test_the_leaves_that_rows_reach(case, depth):
    data = dataset(case[0])
    tree = core.fit_tree(data.take(np.arange(0, len(data), 2)), case[1])
    X = np.vstack([data.X, np.full((2, len(data.features)), [[np.nan], [-1]])])  # −1 is unseen
    assert tree.leaves(X, depth).tolist() == find_leaves(tree, X, depth).tolist()


@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_the_candidates_of_a_node(monkeypatch, class_weight):
    settings = core.TreeSettings("gain_ratio", class_weight=class_weight)
    root = Node.root(dataset(mixed_frame(200)), settings)
    nodes = [root, *root.partition(best_candidates(root)[0].split)]
    found = [each for node in nodes for each in best_candidates(node)]
    monkeypatch.setattr(engine, "is_loaded", lambda: False)
    expected = [each for node in nodes for each in best_candidates(node)]
    assert [each.split for each in found] == [each.split for each in expected]
    assert [each.score for each in found] == pytest.approx([c.score for c in expected], rel=1e-12)


def test_columns_are_sorted_once_for_any_number_of_targets(monkeypatch):
    data, chosen = dataset(mixed_frame(90, n_classes=0)), core.TreeSettings(max_depth=3)
    grower = TreeGrower(data, chosen)
    residuals = data.y - grower.grow().predict_encoded(data.X)
    monkeypatch.delattr(engine, "make_grower")
    for weights in (None, np.linspace(0, 1, 90)):
        expected = grow_tree(replace(data, y=residuals), chosen, weights)
        assert_same(grower.grow(weights, target=residuals), expected)


@pytest.mark.parametrize("n_classes", [0, 3])
def test_more_ranks_than_one_word_of_flagged_words_holds(n_classes):
    data = dataset(mixed_frame(5000, n_classes, kinds=["many"] * 10))
    noise = np.random.default_rng(0).random(data.X.shape) / 1000  # every value is distinct
    data, chosen = replace(data, X=data.X + noise), core.ForestSettings(1, 6, max_features=1)
    assert_same(core.fit_forest(data, chosen).trees[0], grow_member(data, chosen, 0))


def test_constant_features_beyond_the_sixty_third():
    data = dataset(mixed_frame(60, 3, kinds=["few"] * 70))
    data = replace(data, X=np.where(np.arange(70) < 64, 1.0, data.X))
    assert_same(core.fit_tree(data), grow_tree(data, core.TreeSettings()))


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("n_classes", [3, 6, 11])
def test_groupings_in_small_nodes(criterion, n_classes):
    """There the engine merges categories of one class, and ties abound."""
    data = dataset(mixed_frame(250, n_classes, kinds=["nominal"] * 2, levels=16))
    chosen = core.TreeSettings(criterion)
    assert_same(core.fit_tree(data, chosen), grow_tree(data, chosen))


@pytest.mark.parametrize("n_classes", [0, 2, 5])
def test_histograms_of_more_bins_than_one_word_holds(n_classes):
    data = dataset(mixed_frame(1300, n_classes, kinds=["few", "nominal"], levels=260))
    chosen = core.TreeSettings(max_depth=5)
    assert_same(core.fit_tree(data, chosen), grow_tree(data, chosen))


@pytest.mark.parametrize(("n_classes", "least"), [(2, 1), (2, 20), (3, 1), (6, 5)])
@pytest.mark.parametrize("gaps", [0, 0.5])
def test_a_forest_that_narrows_its_search(n_classes, least, gaps):
    data = dataset(mixed_frame(900, n_classes, kinds=["many"] * 6, gaps=gaps))
    chosen = core.ForestSettings(1, 6, max_features=2, min_samples_leaf=least)
    assert_same(core.fit_forest(data, chosen).trees[0], grow_member(data, chosen, 0))


@pytest.mark.parametrize("n_classes", [0, 2, 6])
@pytest.mark.parametrize("n_features", [1, 2, 3, 9])
def test_large_nodes_that_add_up_several_features_at_once(n_classes, n_features):
    kinds = ["few", "nominal", "many"] * 3
    data = dataset(mixed_frame(400, n_classes, kinds=kinds[:n_features], levels=70))
    weights, chosen = (
        np.random.default_rng(0).integers(200, size=400),
        core.TreeSettings(max_depth=4),
    )
    assert_same(core.fit_tree(data, chosen, weights), grow_tree(data, chosen, weights))
    chosen = core.ForestSettings(1, 4, max_features=0.45)  # too few for subtraction
    assert_same(core.fit_forest(data, chosen).trees[0], grow_member(data, chosen, 0))


@pytest.mark.parametrize("limits", [{}, {"max_leaf_nodes": 90}, {"min_samples_leaf": 7}])
@pytest.mark.parametrize(("criterion", "n_classes"), [*product(CRITERIA[:3], [2, 7]), (None, 0)])
def test_nodes_whose_histograms_are_subtracted(criterion, n_classes, limits):
    data = dataset(mixed_frame(700, n_classes, kinds=["few", "nominal", "many"] * 2, levels=9))
    chosen = core.TreeSettings(criterion, **limits)
    assert_same(core.fit_tree(data, chosen), grow_tree(data, chosen))


@pytest.mark.parametrize("pages", [2, 3])
def test_subtraction_that_runs_out_of_pages(monkeypatch, pages):
    monkeypatch.setattr("core.engine.subtraction.MOST_PAGES", pages)
    data, chosen = dataset(mixed_frame(500, 3, kinds=["few", "nominal"] * 2)), core.TreeSettings()
    assert_same(core.fit_tree(data, chosen), grow_tree(data, chosen))


@pytest.mark.parametrize("step", [1, 7, 40, 1e9])
def test_targets_whose_spread_shrinks_from_node_to_node(step):
    """A node keeps its parent's units only while they are fine enough to show its ties."""
    random = np.random.default_rng(0)
    X = random.integers(4, size=(900, 5))
    y = step * (X[:, 0] + step * (X[:, 1] == 0)) + random.integers(3, size=900)
    data = dataset({**{f"x{at}": X[:, at] for at in range(5)}, "y": y.astype(float)})
    assert_same(core.fit_tree(data), grow_tree(data, core.TreeSettings()))


@pytest.mark.parametrize(
    "values", [(-3, 0, 59), (-3, 0, 60), (0, 1, 2**30), (2, 3, 3.5), (5, 5, 5)]
)
@pytest.mark.parametrize("gap", [(), (np.nan,)])
def test_whole_numbers_that_are_their_own_bins_or_nearly(values, gap):
    x = np.resize([*values, *gap], 60)
    data = dataset({"x": x, "y": np.arange(60) % 12 // 5})
    assert_same(core.fit_tree(data), grow_tree(data, core.TreeSettings()))


@pytest.mark.parametrize("rows", [2, 5, 20, 49])
def test_whole_numbers_with_more_bins_than_rows(rows):
    for highest in range(rows, 66):
        x = np.append(np.arange(rows - 1), highest)
        data = dataset({"x": x, "y": (x == highest).astype(int)})
        assert core.fit_tree(data).rows.tolist() == [rows, rows - 1, 1]


FLOATS = st.floats(allow_nan=False, allow_infinity=False) | st.decimals(-99, 99, places=3).map(
    float
)


@given(st.lists(FLOATS, min_size=2, max_size=2, unique=True).map(sorted), st.booleans())
def test_a_threshold(pair, is_date):
    data = dataset({"x": pair, "y": [0, 1]})
    data = replace(data, features=(replace(data.features[0], is_date=is_date),))
    expected = threshold_between(*np.array(pair)[:, np.newaxis], is_date)
    assert core.fit_tree(data).nodes["threshold"][0] == expected[0]


def test_late_rounds_of_adaboost_whose_nodes_are_all_but_pure():
    data = make_study(load("penguins"), Choices()).train
    chosen = core.BoostingSettings("adaboost", 160, max_depth=3)
    for done in list(Booster(data, chosen).adaboost())[105:]:
        assert_same(done.tree, grow_tree(data, chosen.for_trees(), done.weights))
