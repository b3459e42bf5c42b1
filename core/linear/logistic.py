"""Logistic regression: a linear score for each class, turned into probabilities by softmax.

It is scikit-learn's default model on standardised columns: the log loss plus half the squared
weights. That penalty keeps the weights finite when a line separates the classes perfectly.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from core.arrays import Array, Floats, Ints
from core.linear.design import Design, learn_design
from core.linear.solver import ROUNDING, Progress
from core.tables.dataset import Dataset
from core.trees.class_weights import class_weighted

STOPPING = {"maxiter": 200, "gtol": 1e-5, "ftol": 0.0}  # only when no gradient is steeper
SCORES_AT_ONCE = 50_000  # classes x rows: few enough to stay in the processor's cache

Loss = Callable[[Floats], tuple[float, Floats]]  # weights -> (loss, gradient)


@dataclass(frozen=True, eq=False)
class LogisticFit:
    design: Design
    n_classes: int
    codes: Ints  # (classes,) the classes that the training rows had
    weights: Floats  # (classes, terms), in the columns' own units
    intercepts: Floats  # (classes,)

    def probabilities(self, X: Floats) -> Floats:
        """(rows, classes) for rows laid out as a Dataset's X. A class never seen gets 0."""
        found = np.zeros((len(X), self.n_classes))
        for rows, scores in self._scores(X):
            found[rows, self.codes] = _softmax(scores)[0].T
        return found

    def predict_encoded(self, X: Floats) -> Floats:
        """The likeliest class of each row, coded as a Dataset's y."""
        found = np.empty(len(X))
        for rows, scores in self._scores(X):
            found[rows] = self.codes[scores.argmax(axis=0)]
        return found

    def _scores(self, X: Floats) -> Iterator[tuple[slice, Floats]]:
        matrix = self.design.matrix(X)
        for rows in _blocks(len(X), len(self.codes)):
            yield rows, self.weights @ matrix[rows].T + self.intercepts[:, None]


def fit_logistic(
    data: Dataset, class_weight: str | None = None, progress: Progress | None = None
) -> LogisticFit:
    from scipy.optimize import minimize  # here, since importing it would slow every start

    design = learn_design(data)
    X = design.matrix(data.X)
    means, stds = X.mean(axis=0), X.std(axis=0)
    stds[stds <= ROUNDING * np.abs(means)] = np.inf  # a constant column gets no weight
    columns = np.vstack([((X - means) / stds).T, np.ones(len(X))])
    codes, labels = np.unique(data.y.astype(np.int64), return_inverse=True)

    shape = (len(codes), len(columns))
    loss, steps = _log_loss(columns, labels, class_weighted(data, class_weight), shape), count()
    start = np.zeros(shape).ravel()

    def report(weights: Floats) -> None:
        if progress:
            progress(next(steps), int(STOPPING["maxiter"]))

    found = minimize(loss, start, jac=True, method="L-BFGS-B", options=STOPPING, callback=report)
    found = found.x.reshape(shape)
    weights = found[:, :-1] / stds
    return LogisticFit(design, len(data.classes), codes, weights, found[:, -1] - weights @ means)


def _blocks(n_rows: int, n_classes: int) -> list[slice]:
    size = max(1, SCORES_AT_ONCE // n_classes)
    return [slice(first, first + size) for first in range(0, n_rows, size)]


def _softmax(scores: Floats) -> tuple[Floats, Floats]:
    """(classes, rows) -> the probabilities, and the log of each row's sum of exponentials."""
    top = scores.max(axis=0)  # taking it off avoids overflow
    shares = scores - top
    totals = np.exp(shares, out=shares).sum(axis=0)
    shares *= 1 / totals
    return shares, top + np.log(totals)


def _log_loss(columns: Floats, labels: Ints, row_weights: Array, shape: tuple[int, int]) -> Loss:
    """The loss per row. `columns` is (terms + 1, rows), and ends with the ones."""
    rows = len(labels)
    # Two classes share the textbook's one weight w as ±w/2, whose squares add up to half of w².
    penalty = np.full(shape, 2.0 if shape[0] == 2 else 1.0)
    penalty[:, -1] = 0  # intercepts are free

    def loss(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(shape)
        gradient = penalty * weights
        total = gradient.ravel() @ flat / 2
        for block in _blocks(rows, shape[0]):
            scores = weights @ columns[:, block]
            own_class = labels[block], np.arange(scores.shape[1])
            errors, log_totals = _softmax(scores)
            errors[own_class] -= 1
            total += (log_totals - scores[own_class]) @ row_weights[block]
            gradient += errors @ (columns[:, block] * row_weights[block]).T
        return float(total) / rows, gradient.ravel() / rows

    return loss
