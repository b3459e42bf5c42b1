import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core import make_dataset
from core.linear.logistic import fit_logistic


def dataset(frame):
    return make_dataset(frame, "target", list(frame.drop(columns="target")), "classification")


def separable():
    x = np.random.default_rng(0).normal(size=(200, 2))
    return pd.DataFrame({"a": x[:, 0] * 1e6 + 1e9, "b": x[:, 1], "target": (x[:, 0] > 0) * 1})


@pytest.mark.parametrize(
    "frame",
    [load_wine(as_frame=True).frame, load_breast_cancer(as_frame=True).frame, separable()],
    ids=["three classes", "two classes", "separable"],
)
def test_probabilities_agree_with_scikit_learn(frame):
    data = dataset(frame)
    theirs = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10, max_iter=1000))
    theirs.fit(data.X, data.y)
    fit = fit_logistic(data)
    assert fit.probabilities(data.X) == pytest.approx(theirs.predict_proba(data.X), abs=2e-3)
    assert np.array_equal(fit.predict_encoded(data.X), theirs.predict(data.X))


def test_categories_gaps_and_constants_are_welcome():
    colour = ["red", "green", "blue"] * 10
    size = [1.0, None, 2.0, 3.0, 1.0] * 6
    data = dataset(pd.DataFrame({"colour": colour, "size": size, "same": 0.1, "target": colour}))
    assert np.array_equal(fit_logistic(data).predict_encoded(data.X), data.y)


@pytest.mark.parametrize("present", [[0, 2], [1]])
def test_only_classes_of_the_training_rows_are_predicted(present):
    data = dataset(load_wine(as_frame=True).frame)
    fit = fit_logistic(data.take(np.flatnonzero(np.isin(data.y, present))))
    assert set(fit.predict_encoded(data.X)) == set(present)
