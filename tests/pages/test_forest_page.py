from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from core import ForestSettings, fit_forest, fit_tree, grid_search, read_table
from core.forests import defaults, forest
from core.limits import Limits
from core.tables.catalogue import load
from core.tables.study import Choices, make_study
from core.tables.table import Source
from pages.forest import settings
from pages.forest.features import current_selection
from pages.forest.grid import current_search, results_file
from pages.forest.model import current_forest, forest_settings
from pages.forest.parameters import parameters
from pages.forest.plane import CELLS, current_viewport, grid_rows
from pages.forest.screen import VIEWS
from pages.forest.variance import current_refits
from pages.forest.wall import THUMBNAIL_NODES
from pages.prediction.settings import CLASS_WEIGHT, METRIC, ROW
from pages.toolkit.settings.tables import OWN, OWN_TABLE, OwnTable
from pages.toolkit.stage.offline import OfflineStage
from pages.toolkit.state.store import Store
from tests.core.trees.samples import mixed_frame
from tests.pages.driving import change, markup, open_page, pictures, sent_to_components, text
from tests.scoring import score

WINE = make_study(load("wine"), Choices())
LOOKS = [
    {"forest_tab": "tune"},
    {"forest_tab": "samples"},
    *({"forest_tab": "votes", "votes_view": view} for view in settings.VOTES_VIEW.options),
    {"forest_tab": "variance"},
    {"forest_tab": "grid"},
    *({"forest_tab": "features", "features_view": view} for view in settings.FEATURES_VIEW.options),
]


def own(frame):
    source = Source(frame.to_csv(index=False).encode(), "own.csv")
    return {"data": OWN, OWN_TABLE.id: OwnTable(source, read_table(source.content, source.name))}


def stage_of(values, language="en"):
    return OfflineStage(Store(values), language)


def last_scores(app):
    lines = pictures(app)["scorecurves"]["lines"]
    return {line["id"]: line["scores"] and line["scores"][-1] for line in lines}


def test_the_scores_follow_each_setting():
    app, chosen = open_page("forest", data="wine"), ForestSettings()
    single = pictures(app)["scorecurves"]["levels"][0]["score"]
    assert single == score(WINE.test, fit_tree(WINE.train).predict_encoded(WINE.test.X))
    for setting, name, value in [
        (settings.TREES, "n_estimators", 4),
        (settings.DEPTH, "max_depth", 1),
        (settings.FEATURES, "max_features", 1),
        (settings.LEAF_ROWS, "min_samples_leaf", 30),
        (settings.CRITERION, "criterion", "entropy"),
        (settings.SHARE, "max_samples", 0.6),
        (settings.BOOTSTRAP, "bootstrap", False),
        (settings.SEED, "seed", 5),
    ]:
        chosen = replace(chosen, **{name: value})
        fitted, shown = fit_forest(WINE.train, chosen), last_scores(change(app, setting, value))
        for id, rows in (("training", WINE.train), ("test", WINE.test)):
            assert shown[id] == score(rows, fitted.predict_encoded(rows.X)), name
    assert last_scores(change(app, settings.SHARE, 1.0))["out_of_bag"] is None


def test_a_forest_cut_or_grown_from_another_is_the_one_grown_afresh():
    for trees, depth in (6, None), (14, None), (9, None), (9, 2), (30, 2):
        stage = stage_of({"data": "diabetes", "forest_seed": 41})
        stage.store.values |= {"forest_trees": trees, "forest_depth": depth}
        shown, X = current_forest(stage), stage.study.test.X
        afresh = fit_forest(stage.study.train, forest_settings(stage))
        assert shown.settings == afresh.settings
        assert np.array_equal(shown.tree_predictions(X), afresh.tree_predictions(X))


def test_six_rows_have_no_test_score_and_a_warning_on_their_grid():
    app = open_page("forest", data="loan")
    assert last_scores(app)["test"] is None
    heatmap = pictures(change(app, settings.TAB, "grid"))["heatmap"]
    assert 'data-name="validation"' in markup(app)
    assert 'data-name="test"' not in markup(app)
    assert "mostly luck" in heatmap["verdict"][1]
    assert "fewer rows than there are folds" in heatmap["verdict"][2]
    assert "needs more than 2 rows" in text(open_page("forest", data="buns", forest_tab="grid"))


def test_a_sample_counts_draws_and_distinct_rows():
    app = open_page("forest", forest_tab="samples", forest_share=0.5)
    app.button(key="page-add_tree").click().run()
    sample = pictures(app)["bootstrap"]
    draws = fit_forest(WINE.train, ForestSettings(2, max_samples=0.5)).draws(1)
    assert sample["draws"] == draws.tolist()
    assert [value for _, value in sample["numbers"][:2]] == ["71", str(np.count_nonzero(draws))]


def test_a_thumbnail_is_the_top_of_its_tree():
    stage = stage_of({"data": "titanic"})
    tree, app = (
        current_forest(stage).trees[0],
        open_page("forest", data="titanic", forest_tab="samples"),
    )
    tops = (tree.truncate(depth) for depth in range(tree.height, 0, -1))
    top = next(top for top in tops if len(top) <= THUMBNAIL_NODES)
    assert len(top) < len(tree)
    assert pictures(app)["treewall"]["thumbnails"][0] == {
        "parents": top.parent.tolist(),
        "rows": top.rows.tolist(),
        "values": top.value.tolist(),
    }


def cells_of(grid):
    return np.repeat(grid["values"], grid["lengths"])


@pytest.mark.parametrize("table", ["noisy_moons", "wine"])
def test_the_plane_is_shaded_by_the_trees_own_votes(table):
    values = {"data": table, "forest_trees": 30, "forest_plane": "slice"}
    app, stage = open_page("forest", **values), stage_of(values)
    forest = current_forest(stage)
    X, _ = grid_rows(current_viewport(stage), CELLS[2], len(forest.classes))
    plane = pictures(app)["shadedplane"]
    assert np.array_equal(cells_of(plane["grid"]), forest.predict_encoded(X))
    shares = (forest.tree_predictions(X) == forest.predict_encoded(X)).mean(axis=0)
    assert cells_of(plane["shares"]) == pytest.approx(100 * shares, abs=0.5)
    alone = pictures(change(app, settings.ALONE, 27))["shadedplane"]
    assert np.array_equal(cells_of(alone["grid"]), forest.trees[26].predict_encoded(X))
    assert alone["shares"]["values"] == [100]


def test_on_a_wide_table_the_plane_agrees_with_the_rows_drawn_on_it():
    plane = pictures(open_page("forest", data="wine"))["shadedplane"]
    across, up, classes, _ = np.transpose(plane["points"])
    cells = cells_of(plane["grid"]).reshape(CELLS[2], CELLS[2])
    assert np.mean(cells[tuple((CELLS[2] * np.array([up, across])).astype(int))] == classes) > 0.9
    assert plane["note"].startswith("Refit on these two")


def test_a_kept_curve_is_that_forests_own_and_one_that_does_not_suit_is_passed_over():
    kept = [{"max_features": 1, "n_estimators": 8}, {"max_features": 99, "colour": "red"}]
    app = open_page("forest", data="wine", forest_trees=8)
    curves = pictures(change(app, settings.KEPT, kept))["scorecurves"]
    assert [line["name"] for line in curves["kept"]] == [f"Features per split {n}" for n in (1, 3)]
    shown = pictures(change(app, settings.FEATURES, 1))["scorecurves"]
    assert (
        curves["kept"][0]["scores"] == shown["lines"][1]["scores"] != curves["lines"][1]["scores"]
    )
    assert (curves["canKeep"], shown["canKeep"]) == (True, False)


def test_the_metric_and_the_class_weights_reach_the_curves_and_the_grid():
    app = open_page("forest", data="titanic", forest_trees=9, forest_depth=3, grid_trees="[9]")
    change(change(app, METRIC, "roc_auc"), CLASS_WEIGHT, True)
    study, chosen = (
        make_study(load("titanic"), Choices()),
        ForestSettings(9, 3, class_weight="balanced"),
    )
    shares = fit_forest(study.train, chosen).probabilities(study.test.X)[:, 1]
    assert last_scores(app)["test"] == pytest.approx(roc_auc_score(study.test.y, shares))
    search = grid_search(study.train, chosen, {"max_depth": [5, 10, 15]}, scoring="roc_auc")
    heatmap = pictures(change(app, settings.TAB, "grid"))["heatmap"]
    assert [cell["folds"] for cell in heatmap["cells"]] == search.fold_scores.tolist()


def test_votes_open_on_a_test_row_and_the_example_has_a_name():
    app = open_page("forest", forest_tab="votes")
    assert pictures(app)["rowform"]["name"].startswith("Test row")
    assert len(pictures(app)["votes"]["groups"]) > 1
    assert pictures(change(app, ROW, None))["rowform"]["name"] == "Example 0, 1, … 12"


def test_bagging_lowers_variance_and_leaves_bias_and_random_features_lower_the_correlation():
    tree, bagging, forest = current_refits(stage_of({"data": "hills"})).values()
    assert forest.error.variance < bagging.error.variance < tree.error.variance / 2.5
    assert forest.spread.correlation < bagging.spread.correlation
    tree, bagging, _ = current_refits(stage_of({"data": "hills", "forest_depth": 1})).values()
    assert bagging.error.squared_bias == pytest.approx(tree.error.squared_bias, rel=0.15)


@pytest.mark.parametrize(
    "values",
    [{"data": "wine"}, {"target": 0}, {"features": [0]}, {"edits": {"deleted": [0]}}],
)
def test_bias_is_claimed_only_where_the_truth_is_known(values):
    error = current_refits(stage_of({"data": "hills", **values}))["tree"].error
    assert np.isnan([error.squared_bias, error.noise]).all()
    assert error.variance > 0


def test_the_votes_are_the_trees_own():
    votes = pictures(open_page("forest", forest_tab="votes", row=29))["votes"]
    answers = [tree.predict_encoded(WINE.test.X)[29] for tree in fit_forest(WINE.train).trees]
    ranked = Counter(answers).most_common()
    assert [(group["code"], len(group["trees"])) for group in votes["groups"]] == ranked
    assert [group["wins"] for group in votes["groups"]] == [True] + [False] * (len(ranked) - 1)


def test_with_many_classes_the_independent_curve_is_only_a_lower_bound():
    app = open_page("forest", forest_tab="votes", votes_view="voters")
    assert "at least" in pictures(app)["voters"]["idealName"]
    change(app, settings.LEAF_ROWS, 100)  # no tree can split, so each is mostly wrong
    assert pictures(app)["voters"]["ideal"] is None


def test_the_grid_opens_on_the_syllabus_and_its_file_holds_every_cell():
    grid = {"n_estimators": [10, 20, 30, 40], "max_depth": [5, 10, 15]}
    search = grid_search(WINE.train, ForestSettings(), grid, folds=3)
    heatmap = pictures(open_page("forest", forest_tab="grid"))["heatmap"]
    assert [cell["folds"] for cell in heatmap["cells"]] == search.fold_scores.tolist()
    assert heatmap["chosen"] == heatmap["best"] == search.best
    assert heatmap["cells"][4]["adopt"] == {"forest_trees": 20, "forest_depth": 10}

    unlimited = current_search(stage_of({"data": "wine", "grid_depth": [0, 2], "grid_trees": [3]}))
    lines = results_file(unlimited).decode("utf-8-sig").splitlines()
    assert lines[0].startswith("n_estimators,max_depth,mean_score,std_score,fold_1_score")
    assert [line.split(",")[:2] for line in lines[1:]] == [["3", "2"], ["3", "None"]]


@pytest.mark.parametrize("parameter", settings.PARAMETERS)
def test_adopting_a_cell_of_any_grid_gives_that_cells_forest_and_a_link_that_keeps_it(parameter):
    app = open_page("forest", forest_tab="grid", grid_across=parameter, forest_trees=5)
    values = app.session_state["store"].values | {"data": "wine"}
    cells = current_search(stage_of(values)).cells
    for cell, shown in zip(cells, pictures(app)["heatmap"]["cells"], strict=True):
        # JavaScript has one kind of number, and sends 1.0 back as 1.
        sent = {
            id: 1 if value is not True and value == 1 else value
            for id, value in shown["adopt"].items()
        }
        adopted, reloaded = stage_of(values | sent), stage_of({"data": "wine"})
        assert forest_settings(adopted) == cell
        assert reloaded.store.read_link(adopted.store.link()) == []
        assert forest_settings(reloaded) == cell


@pytest.mark.parametrize("table", ["wine", "diabetes", "wave"])
def test_every_value_that_a_grid_offers_suits_its_setting(table):
    for parameter in parameters(stage_of({"data": table})).values():
        assert all(map(parameter.setting.accepts, parameter.values.values()))
        assert parameter.picks.accepts(parameter.picks.default)


def test_test_rows_play_no_part_in_the_search_or_the_selection():
    honest, spoilt = stage_of({"data": "wine"}), stage_of({"data": "wine"})
    other = replace(WINE.test, y=np.roll(WINE.test.y, 12), digest="other targets")
    spoilt._study = replace(honest.study, test=other)
    assert current_search(spoilt).best == current_search(honest).best
    ours, theirs = current_selection(honest), current_selection(spoilt)
    assert (ours.ranking, ours.training) == (theirs.ranking, theirs.training)
    assert ours.test != theirs.test


def test_selection_keeps_five_at_first_or_all_there_are():
    for table, kept in (("wine", 5), ("iris", 4)):
        app = open_page("forest", data=table, forest_tab="features", features_view="selection")
        assert pictures(app)["selection"]["keep"] == kept


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("n_classes", [0, 14])
def test_every_view_draws_a_mixed_table_with_gaps_and_odd_names(language, n_classes):
    frame = mixed_frame(90, n_classes)
    frame.columns = [f"<b>{name}</b> $x$" for name in frame]
    for look in LOOKS:
        stage = stage_of({**own(frame), **look, "forest_trees": 7}, language)
        stage.store.values["target"] = frame.shape[1] - 1
        VIEWS[look["forest_tab"]](stage)
        assert stage.components or "importance-bar" in stage.markup()
        assert "<b>" not in stage.markup()


def test_too_much_is_refused_with_what_would_fit_and_the_controls_stay(monkeypatch):
    monkeypatch.setattr(forest, "LIMITS", Limits(work=WINE.train.X.size * 120))
    app = open_page("forest", data="wine", forest_trees=150, forest_seed=77)
    assert "tl-error" in markup(app)
    assert "Up to 120 trees would fit" in text(app)
    assert any("forest_trees" in data for _, data in sent_to_components(app))


def test_a_winner_too_large_to_refit_leaves_the_search_standing(monkeypatch):
    monkeypatch.setattr(forest, "LIMITS", Limits(cache_bytes=5000))
    heatmap = pictures(open_page("forest", forest_tab="grid", forest_seed=78))["heatmap"]
    assert len(heatmap["cells"]) == 12
    assert "too much memory" in heatmap["verdict"][-1]


def test_the_defaults_shrink_until_they_fit(monkeypatch):
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(2500, 4)), columns=list("abcy"))
    limits = Limits(work=6000 * 25, cache_bytes=500_000)
    for module in (defaults, forest):
        monkeypatch.setattr(module, "LIMITS", limits)
    stage = stage_of(own(noise))
    assert len(current_forest(stage).trees) == 25
    assert forest_settings(stage).min_samples_leaf > 1
    assert current_search(stage).grid["n_estimators"] == [10]
