"""Cross-validation: each row is predicted by a model that was fitted without its fold."""

from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from core.arguments import require_type, require_whole
from core.arrays import Floats, Ints
from core.boosting.folds import boost_folds, is_quicker_together
from core.boosting.settings import BoostingSettings
from core.evaluation.folds import assign_folds
from core.evaluation.metrics import METRICS, Metric, Model, metric_for
from core.evaluation.models import fit_model, trees_to_fit
from core.forests.forest import require_work_fits
from core.tables.dataset import Dataset
from core.trees.conventions import TIE
from core.trees.fit import Progress
from core.trees.predict import as_labels

STEPS_PER_FOLD = 100


@dataclass(frozen=True, eq=False)
class CrossValidation:
    data: Dataset
    fold_of: Ints  # (rows,) the same for every model, given the data, the folds and the seed
    predicted: Floats  # (rows,) out of fold, coded as `data.y`
    probabilities: Floats  # (rows, classes), or no columns once `without_probabilities`
    _scores: dict[Metric, Floats] = field(default_factory=dict, repr=False)

    @cached_property
    def folds(self) -> list[Ints]:
        """The positions of each fold's rows."""
        return [np.flatnonzero(self.fold_of == fold) for fold in range(self.fold_of.max() + 1)]

    def fold_scores(self, metric: Metric) -> Floats:
        if metric not in self._scores:
            y, predicted, chances = self.data.y, self.predicted, self.probabilities
            scores = [metric.score(y[own], predicted[own], chances[own]) for own in self.folds]
            self._scores[metric] = np.array(scores)
        return self._scores[metric].copy()

    def without_probabilities(self) -> "CrossValidation":
        """Far smaller where classes are many. It still has every score."""
        for name in METRICS[self.data.task]:
            self.fold_scores(metric_for(self.data, name))
        return replace(self, probabilities=np.empty((len(self.data), 0)))

    @property
    def predictions(self) -> pd.DataFrame:
        """A row for each row of the data, under its position in the table."""
        classes = self.data.classes
        columns = {
            "fold": self.fold_of,
            "actual": as_labels(classes, self.data.y),
            "predicted": as_labels(classes, self.predicted),
            **{f"p_{name}": p for name, p in zip(classes, self.probabilities.T, strict=False)},
        }
        return pd.DataFrame(columns, index=self.data.rows)

    @property
    def scores(self) -> pd.DataFrame:
        """A row for each fold."""
        names = [name for name in METRICS[self.data.task] if name != "rmse"]  # it repeats the MSE
        return pd.DataFrame({name: self.fold_scores(metric_for(self.data, name)) for name in names})


def cross_validate(
    data: Dataset, settings: object, folds: int = 5, seed: int = 0, progress: Progress | None = None
) -> CrossValidation:
    """`settings` are those of any model, or None for the baseline."""
    require_type("data", data, Dataset)
    require_whole("seed", seed, least=0)
    fold_of = assign_folds(data, folds, seed)
    n_trees, n_rows = int(folds) * trees_to_fit(data, settings), len(data) - len(data) // folds
    require_work_fits("validation_too_large", data, n_trees, n_rows)
    if isinstance(settings, BoostingSettings) and is_quicker_together(data, settings, folds):
        return CrossValidation(data, fold_of, *boost_folds(data, settings, fold_of, progress))
    predicted, probabilities = np.empty(len(data)), np.empty((len(data), len(data.classes)))

    def report(fold: int, done: int, total: int) -> None:
        if progress:
            progress(STEPS_PER_FOLD * fold + STEPS_PER_FOLD * done // total, STEPS_PER_FOLD * folds)

    for fold in range(folds):
        held_out = fold_of == fold
        model: Any = fit_model(
            data.take(np.flatnonzero(~held_out)), settings, partial(report, fold)
        )
        X = np.asfortranarray(data.X[held_out])
        if data.classes:
            probabilities[held_out] = model.probabilities(X)
            predicted[held_out] = _likeliest(model, X, probabilities[held_out])
        else:
            predicted[held_out] = model.predict_encoded(X)
        del model  # a forest can be large, and the next needs the room
        report(fold, 1, 1)
    return CrossValidation(data, fold_of, predicted, probabilities)


def _likeliest(model: Model, X: Floats, probabilities: Floats) -> Floats:
    """The model is asked again only about ties, which each model breaks in its own way."""
    likeliest: Floats = probabilities.argmax(axis=1).astype(np.float64)
    is_tie = (probabilities >= probabilities.max(axis=1, keepdims=True) - TIE).sum(axis=1) > 1
    if is_tie.any():
        likeliest[is_tie] = model.predict_encoded(X[is_tie])
    return likeliest
