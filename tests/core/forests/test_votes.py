import numpy as np
import pytest

from core import ForestSettings, fit_forest
from core.forests.aggregation import aggregate
from core.forests.grow import chance_left_out
from core.forests.votes import error_grid, group_votes
from tests.core.trees.samples import dataset, mixed_frame


def test_classes_come_by_their_votes_and_equals_in_their_own_order():
    found = group_votes(np.array([2.0, 1, 0, 1, 2]), is_class=True)
    assert [(group.low, group.trees.tolist()) for group in found] == [
        (1, [1, 3]),
        (2, [0, 4]),
        (0, [2]),
    ]


@pytest.mark.parametrize(("centre", "spread"), [(0, 1), (-40, 300), (1e9, 5), (0, 1e-7)])
def test_every_number_is_in_the_one_range_that_holds_it(centre, spread):
    answers = np.random.default_rng(0).normal(centre, spread, 200)
    found = group_votes(answers, is_class=False)
    assert 3 <= len(found) <= 9
    assert sorted(tree for group in found for tree in group.trees) == list(range(200))
    assert all(group.holds(answers[tree]) for group in found for tree in group.trees)


@pytest.mark.parametrize("n_classes", [3, 0])
def test_the_grid_marks_each_trees_errors_and_then_the_whole_forests(n_classes):
    both = dataset(mixed_frame(110, n_classes))
    train, test = both.take(np.arange(80)), both.take(np.arange(80, 110))
    forest = fit_forest(train, ForestSettings(n_estimators=9))
    errors = np.array([model.predict_encoded(test.X) for model in (*forest.trees[:4], forest)])
    errors -= test.y
    expected = errors != 0 if n_classes else np.sign(errors)
    grid = error_grid(forest, test, 4)
    assert np.array_equal(np.sign(grid), expected)
    assert np.abs(grid).max() == 1


def test_the_chance_of_being_left_out_is_what_the_samples_show():
    forest = fit_forest(dataset(mixed_frame(12)), ForestSettings(500, max_samples=0.5))
    share = np.mean([forest.draws(tree) == 0 for tree in range(500)])
    assert chance_left_out(12, 6) == pytest.approx(share, abs=0.02)


@pytest.mark.parametrize("n_classes", [3, 0])
def test_a_prediction_reports_its_progress_and_aggregates_the_trees(n_classes, monkeypatch):
    monkeypatch.setattr("core.forests.forest.VOTES_AT_ONCE", 1)  # as on many rows
    data, reports = dataset(mixed_frame(60, n_classes)), []
    forest = fit_forest(data, ForestSettings(n_estimators=14))  # an even number, so that some tie
    predicted = forest.predict_encoded(data.X, lambda *done: reports.append(done))
    assert reports == [(6, 14), (12, 14), (14, 14)]
    assert aggregate(forest.tree_predictions(data.X), n_classes).tolist() == predicted.tolist()
