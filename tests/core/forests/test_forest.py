from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets, metrics
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

import core
from core.evaluation.metrics import metric_for
from core.forests import forest as forest_module
from core.forests.curves import score_curves
from core.limits import Limits
from tests.core.trees.samples import dataset, mixed_frame, refusal
from tests.scoring import score

BOTH_TASKS = pytest.mark.parametrize("n_classes", [0, 3])


def exported(forest):
    return [tree.to_dict() for tree in forest.trees]


def verdict(predictions, is_class):
    """Of one row's predictions."""
    return np.bincount(predictions.astype(int)).argmax() if is_class else predictions.mean()


@pytest.mark.parametrize(
    "table",
    [
        datasets.load_wine(return_X_y=True),
        datasets.load_breast_cancer(return_X_y=True),
        datasets.load_digits(return_X_y=True),
        datasets.load_diabetes(return_X_y=True),
    ],
    ids=["wine", "cancer", "digits", "diabetes"],
)
def test_scores_are_within_a_point_of_scikit_learns(table):
    X, y = table
    data = dataset(pd.DataFrame(X).add_prefix("x").assign(y=y))
    kind = RandomForestClassifier if data.classes else RandomForestRegressor
    differences = []
    for seed in range(8):
        train, test = np.array_split(np.random.default_rng(seed).permutation(len(y)), 2)
        ours = core.fit_forest(data.take(train), core.ForestSettings(40, seed=seed))
        theirs = kind(40, random_state=seed).fit(X[train], y[train])
        own_score = score(data.take(test), ours.predict_encoded(X[test]))
        differences.append(own_score - theirs.score(X[test], y[test]))
    assert abs(np.mean(differences)) < 0.01


@BOTH_TASKS
def test_a_forest_gives_the_majority_or_the_mean(n_classes):
    data = dataset(mixed_frame(300, n_classes))
    forest = core.fit_forest(data, core.ForestSettings(4, max_depth=3))  # four can tie
    votes = forest.tree_predictions(data.X)
    assert np.array_equal(votes, [tree.predict_encoded(data.X) for tree in forest.trees])
    expected = [verdict(of_row, n_classes) for of_row in votes.T]
    assert forest.predict_encoded(data.X) == pytest.approx(expected)


@BOTH_TASKS
def test_fewer_and_shallower_trees_are_part_of_a_larger_forest(n_classes):
    data, settings = dataset(mixed_frame(120, n_classes)), core.ForestSettings(9, max_features=2)
    small = core.fit_forest(data, replace(settings, n_estimators=4, max_depth=3))
    cut = core.fit_forest(data, settings).limited(4, 3)
    assert (exported(cut), cut.settings) == (exported(small), small.settings)
    assert np.array_equal(cut.predict_encoded(data.X), small.predict_encoded(data.X))


@BOTH_TASKS
def test_only_the_seed_changes_a_forest(n_classes):
    data, settings = dataset(mixed_frame(120, n_classes)), core.ForestSettings(11)
    expected = exported(core.fit_forest(data, settings))
    with ThreadPoolExecutor(4) as visitors:
        forests = visitors.map(
            lambda workers: core.fit_forest(data, settings, workers), (1, 2, 3, 16)
        )
        assert all(exported(forest) == expected for forest in forests)
    assert exported(core.fit_forest(data, replace(settings, seed=1))) != expected


def test_a_bootstrap_draws_every_row_equally_often_and_leaves_out_a_third():
    forest = core.fit_forest(dataset(mixed_frame(200)), core.ForestSettings(400, max_depth=0))
    draws = np.array([forest.draws(tree) for tree in range(400)])
    assert set(draws.sum(axis=1)) == {200}
    assert (draws == 0).mean() == pytest.approx((1 - 1 / 200) ** 200, abs=0.005)
    assert draws.mean(axis=0) == pytest.approx(1, abs=0.2)
    assert [tree.distinct_rows[0] for tree in forest.trees] == (draws > 0).sum(axis=1).tolist()


def test_without_replacement_a_share_of_the_rows_is_drawn_once():
    settings = core.ForestSettings(400, max_depth=0, bootstrap=False, max_samples=0.3)
    forest = core.fit_forest(dataset(mixed_frame(50)), settings)
    draws = np.array([forest.draws(tree) for tree in range(400)])
    assert (draws.max(), set(draws.sum(axis=1))) == (1, {15})
    assert draws.mean(axis=0) == pytest.approx(0.3, abs=0.1)


def test_equal_columns_win_equally_often():
    x = np.arange(40)
    data = dataset({"a": x, "b": x, "c": x, "y": x // 20})
    forest = core.fit_forest(data, core.ForestSettings(900, max_features="all"))
    assert np.bincount([tree.feature[0] for tree in forest.trees]) == pytest.approx(300, abs=50)


@pytest.mark.parametrize(
    ("rule", "n_classes", "count"),
    [
        *[("auto", 2, 5), ("auto", 0, 30), ("sqrt", 0, 5), ("log2", 2, 4), (None, 2, 30)],
        *[(1, 2, 1), (1.0, 2, 30), (0.5, 2, 15), (0.001, 2, 1), (99, 2, 30)],
    ],
)
def test_how_many_features_a_node_tries(rule, n_classes, count):
    data = dataset(mixed_frame(20, n_classes, kinds=["many"] * 30))
    forest = core.fit_forest(data, core.ForestSettings(1, max_features=rule))
    assert len(set(forest.allowed_features(0, 0))) == count


@BOTH_TASKS
def test_the_curves_are_the_scores_of_the_first_trees(n_classes, monkeypatch):
    monkeypatch.setattr("core.forests.forest.PREDICTIONS_AT_ONCE", 120 * max(1, n_classes))
    train, test = (dataset(mixed_frame(60, n_classes, seed)) for seed in (0, 1))
    forest, reports = core.fit_forest(train, core.ForestSettings(6)), []
    curves = score_curves(forest, train, test, lambda *done: reports.append(done))
    votes = forest.tree_predictions(train.X)
    assert reports == [(2, 6), (4, 6), (6, 6)]
    for size in range(1, 7):
        first = forest.limited(size)
        assert curves.training[size - 1] == score(train, first.predict_encoded(train.X))
        assert curves.test[size - 1] == score(test, first.predict_encoded(test.X))
        outside = np.array([forest.draws(tree) == 0 for tree in range(size)])
        judged = np.flatnonzero(outside.any(axis=0))
        verdicts = [verdict(votes[:size, row][outside[:, row]], n_classes) for row in judged]
        expected = score(train.take(judged), np.array(verdicts))
        assert curves.out_of_bag[size - 1] == pytest.approx(expected)


@pytest.mark.parametrize("name", ["balanced_accuracy", "f1", "roc_auc", "rmse", "mae"])
def test_the_curves_follow_any_metric(name):
    n_classes = 0 if name in ("rmse", "mae") else 2
    data = dataset(mixed_frame(80, n_classes))
    forest, metric = core.fit_forest(data, core.ForestSettings(4, 2)), metric_for(data, name)
    curves, votes = score_curves(forest, data, data, metric=metric), forest.tree_predictions(data.X)
    truth = {
        "balanced_accuracy": lambda y, mean: metrics.balanced_accuracy_score(y, mean > 0.5),
        "f1": lambda y, mean: metrics.f1_score(y, mean > 0.5, pos_label=metric.positive),
        "roc_auc": metrics.roc_auc_score,
        "rmse": metrics.root_mean_squared_error,
        "mae": metrics.mean_absolute_error,
    }[name]
    for size in range(1, 5):
        assert curves.test[size - 1] == pytest.approx(truth(data.y, votes[:size].mean(axis=0)))
        drawn = [forest.draws(tree) > 0 for tree in range(size)]
        mean = np.ma.array(votes[:size], mask=drawn).mean(axis=0)
        expected = truth(data.y[~mean.mask], mean.compressed())
        assert curves.out_of_bag[size - 1] == pytest.approx(expected)


def test_there_is_no_score_out_of_bag_when_every_row_is_drawn():
    data = dataset(mixed_frame(6))
    curves = score_curves(core.fit_forest(data, core.ForestSettings(3, bootstrap=False)), data)
    assert (curves.out_of_bag, curves.test, curves.training[-1]) == (None, None, 1)


def test_progress_counts_the_trees_and_can_cancel():
    data, reports = dataset(mixed_frame(3000)), []
    core.fit_forest(data, core.ForestSettings(400), progress=lambda *done: reports.append(done))
    assert reports == sorted(reports)
    assert reports[0] < reports[-1] == (400, 400)
    assert any(0 < done < total for done, total in reports)

    def cancel(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        core.fit_forest(data, core.ForestSettings(2000), workers=2, progress=cancel)


@pytest.mark.parametrize(
    ("limits", "code"),
    [(Limits(work=10_000), "forest_too_large"), (Limits(cache_bytes=100_000), "forest_memory")],
)
def test_too_much_is_refused_with_what_would_fit(monkeypatch, limits, code):
    monkeypatch.setattr(forest_module, "LIMITS", limits)
    data = dataset(mixed_frame(100))
    error = refusal(core.fit_forest, data, core.ForestSettings(500))
    fit = error.details["fit"]
    assert error.code == code
    assert len(core.fit_forest(data, core.ForestSettings(fit)).trees) == fit
    assert refusal(core.fit_forest, data, core.ForestSettings(fit + 1)).code == code
