import numpy as np
import pandas as pd
import pytest
from scipy.stats import t as student
from sklearn import metrics as sk
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import core
from core.boosting.folds import is_quicker_together
from core.evaluation.baseline import judge
from core.evaluation.comparison import compare, noise
from core.evaluation.metrics import metric_for
from core.evaluation.models import PrunedSettings
from core.evaluation.thresholds import one_against_rest
from core.limits import Limits
from tests.core.evaluation.test_metrics import answers, table
from tests.core.trees.samples import dataset, mixed_frame, refusal


def with_gaps(**options):
    frame = table(200, **options)
    frame.loc[np.random.default_rng(1).random(200) < 0.2, "a"] = np.nan
    return frame


def every_model(data):
    return {
        "linear": core.LinearSettings(class_weight="balanced"),
        "tree": core.TreeSettings(),
        "pruned": PrunedSettings(core.TreeSettings(), metric_for(data)),
        "forest": core.ForestSettings(10),
        "boosting": core.BoostingSettings(n_estimators=10),
    }


@pytest.mark.parametrize("n_classes", [0, 2, 4])
@pytest.mark.parametrize(
    ("rows", "folds", "options"),
    [
        (6, 3, {"max_depth": None}),  # some folds lack a class
        (90, 2, {"max_depth": 3, "class_weight": "balanced"}),
        (90, 7, {"max_depth": 2, "min_samples_leaf": 4}),
        (30, 4, {"min_samples_leaf": 100}),
    ],
)
def test_folds_boosted_together_are_as_each_alone(compiled, n_classes, rows, folds, options):
    frame = mixed_frame(rows, n_classes)
    data, settings = dataset(frame), core.BoostingSettings("gradient", 12, 0.5, **options)
    assert is_quicker_together(data, settings, folds)
    result = core.cross_validate(data, settings, folds)
    for fold, own in enumerate(result.folds):
        alone = core.fit_boosting(data.take(np.flatnonzero(result.fold_of != fold)), settings)
        assert result.predicted[own] == pytest.approx(alone.predict_encoded(data.X[own]), 1e-12)
        if n_classes:
            assert result.probabilities[own] == pytest.approx(alone.probabilities(data.X[own]))


@pytest.mark.parametrize("weight", [None, "balanced"])
def test_logistic_regression_is_scikit_learns_pipeline_on_the_same_folds(weight):
    frame = with_gaps()
    result = core.cross_validate(
        core.make_dataset(frame, "y"), core.LinearSettings(class_weight=weight)
    )
    ours, model = result.predictions, LogisticRegression(class_weight=weight, tol=1e-9)
    pipeline, folds = (
        make_pipeline(SimpleImputer(), StandardScaler(), model),
        PredefinedSplit(ours.fold),
    )
    theirs = cross_val_predict(
        pipeline, frame[list("abc")], frame.y, cv=folds, method="predict_proba"
    )
    assert list(ours) == ["fold", "actual", "predicted", "p_p", "p_q"]
    assert ours[["p_p", "p_q"]].to_numpy() == pytest.approx(theirs, abs=1e-3)
    assert np.ptp(pd.crosstab(ours.fold, ours.actual).to_numpy(), axis=0).max() <= 1
    for fold, own in ours.groupby("fold"):
        scores = result.scores.loc[fold]
        assert scores.f1 == pytest.approx(sk.f1_score(own.actual, own.predicted, pos_label="q"))
        assert scores.roc_auc == pytest.approx(sk.roc_auc_score(own.actual == "q", own.p_q))


def test_least_squares_on_some_features_is_scikit_learns_too():
    frame = with_gaps(numeric=True)
    result = core.cross_validate(
        core.make_dataset(frame, "y"), core.LinearSettings(features=["a", "c"]), 4
    )
    pipeline, folds = (
        make_pipeline(SimpleImputer(), LinearRegression()),
        PredefinedSplit(result.fold_of),
    )
    assert result.predicted == pytest.approx(
        cross_val_predict(pipeline, frame[["a", "c"]], frame.y, cv=folds)
    )
    assert (list(result.scores), len(result.scores)) == (["mse", "mae", "r2"], 4)


def test_nothing_is_learnt_outside_its_fold():
    """Whatever is done to a fold's other rows, targets and all, one row's prediction stays."""
    frame = with_gaps(numeric=True)
    data = core.make_dataset(frame, "y")
    for settings in (None, *every_model(data).values()):
        before = core.cross_validate(data, settings)
        fold = before.fold_of == 0
        watched = fold & (frame.a.isna() | (np.arange(200) % 2 == 0))
        changed = frame.copy()
        changed.loc[fold & ~watched, ["a", "b", "c"]] += 1000
        changed.loc[fold, "y"] *= -50
        after = core.cross_validate(core.make_dataset(changed, "y"), settings)
        assert np.array_equal(after.predicted[watched], before.predicted[watched]), settings
        assert not np.array_equal(after.predicted[~fold], before.predicted[~fold])


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({}, ("accuracy", "balanced_accuracy", "f1", "roc_auc")),
        ({"numeric": True}, ("r2", "rmse", "mae")),
    ],
)
@pytest.mark.parametrize("shuffled", [True, False])
def test_on_shuffled_targets_no_model_beats_the_baseline(options, names, shuffled):
    frame = table(400, (0.7, 0.3), **options)
    if options:
        frame["y"] += frame.a
    if shuffled:
        frame["y"] = np.random.default_rng(0).permutation(frame.y)
    data = core.make_dataset(frame, "y")
    results = {id: core.cross_validate(data, own) for id, own in every_model(data).items()}
    for name in names:
        found = compare(metric_for(data, name), core.cross_validate(data, None), results)
        beaten = [own.against_baseline == "better" for own in found.models.values()]
        assert any(beaten) != shuffled, name


def test_a_blind_guess_at_the_rare_class_is_not_taken_for_skill():
    frame = table(1000)
    frame["y"] = np.random.default_rng(0).permutation(frame.y)
    data = core.make_dataset(frame, "y")
    train, test = data.take(np.arange(500)), data.take(np.arange(500, 1000))
    found = judge(metric_for(data, "f1"), core.fit_tree(train), train, test)
    assert found.interval[0] > found.baseline == 0
    assert found.verdict == "unclear"


def test_the_noise_of_a_difference_allows_for_shared_training_rows():
    differences = np.array([0.01, 0.03, -0.01, 0.02, 0.0])
    expected = student.ppf(0.975, 4) * np.sqrt((1 / 5 + 20 / 80) * 0.00025)
    assert noise(differences) == pytest.approx(expected)
    assert noise(np.array([0.5, np.nan])) == np.inf


def test_a_class_that_a_fit_never_saw_still_has_its_column():
    frame = table(40)
    frame.loc[0, "y"] = "a"
    data = core.make_dataset(frame, "y")
    for settings in (None, *every_model(data).values()):
        found = core.cross_validate(data, settings).predictions
        is_softmax = isinstance(settings, core.BoostingSettings)  # which never quite reaches 0
        assert found.p_a[0] <= (0.001 if is_softmax else 0)
        assert found.filter(like="p_").sum(axis=1).to_numpy() == pytest.approx(1)


def test_progress_only_rises_to_its_end_and_can_stop_the_work():
    data, reports = core.make_dataset(table(), "y"), []
    core.cross_validate(data, core.ForestSettings(20), progress=lambda *pair: reports.append(pair))
    assert reports == sorted(reports)
    assert reports[-1][0] == reports[-1][1]
    with pytest.raises(ZeroDivisionError):
        core.cross_validate(data, core.LinearSettings(), progress=lambda *pair: 1 / 0)


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (("tree",), "wrong_type"),
        ((None, 1), "setting_whole"),
        ((None, 301), "too_many_folds"),
        ((None, 5, -1), "setting_whole"),
    ],
)
def test_bad_arguments_are_named(arguments, code):
    with pytest.raises(core.InputError) as raised:
        core.cross_validate(core.make_dataset(table(), "y"), *arguments)
    assert raised.value.code == code


def test_thresholds_give_scikit_learns_curves_and_counts():
    y, _, probabilities = answers(np.random.default_rng(0), 200, (0.5, 0.3, 0.2))
    ranked, p = one_against_rest(probabilities, y, 2), probabilities[:, 2]
    fpr, tpr, _ = sk.roc_curve(y == 2, p, drop_intermediate=False)
    curve = ranked.curve(1000)
    assert (curve.false_positive_rate, curve.recall) == (pytest.approx(fpr), pytest.approx(tpr))
    assert curve.precision[:0:-1] == pytest.approx(sk.precision_recall_curve(y == 2, p)[0][:-1])
    assert ranked.curve(10).recall[[0, -1]].tolist() == [0, 1]
    for threshold in (0, 0.25, 0.5, 1):  # many rows lie exactly on the middle two
        counts = sk.confusion_matrix(y == 2, p >= threshold).ravel()
        found = ranked.confusion(np.array([threshold]))
        for cell, count in zip(("tn", "fp", "fn", "tp"), counts, strict=True):
            assert getattr(found, cell) == len(ranked.rows_in(cell, threshold)) == count


@pytest.mark.parametrize(
    ("settings", "trees"),
    [
        (core.ForestSettings(15), 45),
        (core.BoostingSettings("gradient", 5), 45),  # a tree for each of three classes
        (core.BoostingSettings("adaboost", 14), 42),
    ],
)
def test_the_work_limit_bounds_all_folds_together(monkeypatch, settings, trees):
    monkeypatch.setattr("core.forests.forest.LIMITS", Limits(work=10_000))
    data = dataset(mixed_frame(90))
    error = refusal(core.cross_validate, data, settings, 3)
    assert error.code == "validation_too_large"
    assert error.details == {"trees": trees, "rows": 60, "columns": 4, "fit": 41}
    assert len(core.cross_validate(data, settings, 2).scores) == 2
