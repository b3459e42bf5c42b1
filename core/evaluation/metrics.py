"""The metrics that a model can be judged by, under scikit-learn's names."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from core.arrays import Array, Floats, Ints
from core.errors import InputError
from core.evaluation.classification import Tally, rank, ratio, tally
from core.evaluation.scores import SAME, baseline_error
from core.tables.dataset import Dataset, Task

METRICS: dict[Task, tuple[str, ...]] = {
    "classification": (
        *("accuracy", "balanced_accuracy", "precision", "recall", "f1"),
        *("roc_auc", "average_precision"),
    ),
    "regression": ("mse", "rmse", "mae", "r2"),
}
EXACT = 1e-12  # of the target's range
RARE = 0.4  # of an even share of the rows: with two classes, under a fifth


class Model(Protocol):
    """A classifier also has `probabilities(X)`: (rows, classes)."""

    def predict_encoded(self, X: Floats, /) -> Floats: ...


@dataclass(frozen=True)
class Metric:
    """Made by `metric_for`, from the whole table, so that every fold means the same by it."""

    name: str
    n_classes: int = 0
    positive: int | None = None  # of two classes, the rarer; more are averaged, each counting once

    @property
    def sign(self) -> int:
        """A score times this is higher when it is better."""
        return -1 if self.name in ("mse", "rmse", "mae") else 1

    @property
    def needs_probabilities(self) -> bool:
        return self.name in ("roc_auc", "average_precision")

    def of(self, model: Model, rows: Dataset) -> float:
        return self.score(rows.y, *self.ask(model, rows.X))

    def ask(self, model: Model, X: Floats) -> tuple[Floats, Floats | None]:
        """The model's predictions, and its probabilities if this metric needs them."""
        if self.needs_probabilities:
            probabilities: Floats = model.probabilities(X)  # type: ignore[attr-defined]
            return probabilities.argmax(axis=1).astype(np.float64), probabilities
        return model.predict_encoded(X), None

    def score(self, y: Floats, predicted: Floats, probabilities: Floats | None = None) -> float:
        """NaN if it is undefined on these rows."""
        if not len(y):
            return np.nan
        if not self.n_classes:
            return float(self.from_loss(self.losses(y, predicted).mean(), y))
        if not self.needs_probabilities:
            return float(self.from_tally(tally(y, predicted, self.n_classes)))
        assert probabilities is not None
        return float(self.average(self.ranked(probabilities, self.one_hot(y))))

    def losses(self, y: Floats, predicted: Floats) -> Floats:
        """What each row adds to a regression's error. `predicted` may be (models, rows)."""
        errors = np.abs(y - predicted)
        rounding = SAME * np.abs(y).max() + EXACT * np.ptp(y)  # all that an exact fit is left with
        errors = np.where(errors.max(axis=-1, keepdims=True) <= rounding, 0.0, errors)
        return errors if self.name == "mae" else errors**2

    def from_loss(self, mean_loss: Array, y: Floats) -> Floats:
        if self.name == "r2":
            return 1 - mean_loss / baseline_error(y)
        return np.sqrt(mean_loss) if self.name == "rmse" else mean_loss

    def from_tally(self, counted: Tally) -> Floats:
        if self.name == "accuracy":
            return ratio(counted.hits.sum(axis=-1), counted.actual.sum(axis=-1))
        return self.average(self.by_class(counted))

    def by_class(self, counted: Tally) -> Floats:
        """The score of each class in `judged`. Balanced accuracy is the mean of the recalls."""
        scores: Floats = getattr(counted, self.name.replace("balanced_accuracy", "recall"))
        return scores[..., self.judged]

    def ranked(self, probabilities: Floats, counts: Array) -> Floats:
        """The same for a ranking. Each row of probabilities holds for these counts by class."""
        rows = np.asfortranarray(counts).sum(axis=1)  # NumPy is slow to add along short lines
        rankings = (
            rank(probabilities[:, c], counts[:, c], rows - counts[:, c]) for c in self.judged
        )
        return np.array([getattr(ranking, self.name) for ranking in rankings])

    def one_hot(self, y: Floats) -> Array:
        return np.asarray(y == np.arange(self.n_classes)[:, np.newaxis]).T

    @property
    def judged(self) -> list[int]:
        """The classes whose scores are averaged."""
        if self.positive is None or self.name == "balanced_accuracy":
            return list(range(self.n_classes))
        return [self.positive]

    @staticmethod
    def average(scores: Floats) -> Floats:
        """The mean along the last axis, of the scores that are defined."""
        is_defined = ~np.isnan(scores)
        return ratio(np.where(is_defined, scores, 0).sum(axis=-1), is_defined.sum(axis=-1))


def metric_for(data: Dataset, name: str | None = None) -> Metric:
    """With no name, the plain one: accuracy, or R²."""
    name = name or ("accuracy" if data.classes else "r2")
    if name not in METRICS[data.task]:
        raise InputError("setting_choice", name="scoring", value=name, choices=METRICS[data.task])
    return Metric(name, len(data.classes), rarest_class(data) if len(data.classes) == 2 else None)


def suggested_metric(data: Dataset) -> str:
    """Accuracy hardly notices a rare class, so there each class is to count equally."""
    return "balanced_accuracy" if has_rare_class(data) else metric_for(data).name


def class_sizes(data: Dataset) -> Ints:
    return np.bincount(data.y.astype(np.int64), minlength=len(data.classes))


def rarest_class(data: Dataset) -> int:
    """Of equals the last, so that of 0 and 1, or no and yes, the second is the positive one."""
    return len(data.classes) - 1 - int(class_sizes(data)[::-1].argmin())


def has_rare_class(data: Dataset) -> bool:
    return bool(data.classes and class_sizes(data).min() < RARE * len(data) / len(data.classes))
