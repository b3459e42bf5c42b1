"""From the trees' predictions to the forest's: the majority vote, or the mean."""

import numpy as np

from core.arrays import Array, Bools, Floats, Ints

FEW_CLASSES, MANY_TREES = 4, 10  # a pass for each class is then quicker than one for all


class Aggregator:
    """The forest's prediction for some rows, as it stands after any number of trees."""

    def __init__(self, n_rows: int, n_classes: int, most_trees: int | None = None) -> None:
        """Given `most_trees`, the votes take no more room than so many need."""
        kind = np.min_scalar_type(most_trees) if most_trees else np.int64
        self.votes: Array = np.zeros((n_rows, n_classes), kind)
        self._n_trees = np.zeros(n_rows, np.int64)
        self._mean = np.zeros(n_rows)

    def add(self, predictions: Floats, rows: Ints | None = None) -> None:
        """Count (trees, rows) more predictions, for these rows or for all."""
        own = slice(None) if rows is None else rows
        n_trees, n_classes = self._n_trees[own], self.votes.shape[1]
        if not n_classes:
            mean = self._mean[own]
            for count, predicted in enumerate(predictions, start=1):
                mean += (predicted - mean) / (n_trees + count)  # exact while the trees agree
            self._mean[own] = mean
        elif n_classes <= FEW_CLASSES and len(predictions) >= MANY_TREES:
            for code in range(n_classes):
                self.votes[own, code] += (predictions == code).sum(axis=0, dtype=self.votes.dtype)
        else:
            self.votes = np.ascontiguousarray(self.votes)  # or `ravel` would give a copy
            cells = n_classes * np.arange(len(self.votes))[own] + predictions.astype(np.int64)
            np.add.at(self.votes.ravel(), cells.ravel(), self.votes.dtype.type(1))
        self._n_trees[own] += len(predictions)

    def add_in_turn(
        self, predictions: Floats, counted: Bools | None = None
    ) -> tuple[Floats, Array]:
        """Count each tree's predictions, or those that are `counted`, one tree after another.

        Gives the prediction (trees, rows) and the votes (trees, classes, rows) after each.
        """
        counted = np.ones(predictions.shape, bool) if counted is None else counted
        codes = np.arange(self.votes.shape[1], dtype=np.float64)[:, np.newaxis]
        cast = (predictions[:, np.newaxis] == codes) & counted[:, np.newaxis]
        votes, n_trees = _running_sums(self.votes.T, cast), _running_sums(self._n_trees, counted)
        if len(codes):
            found = _first_largest(votes).astype(np.float64)
        else:
            found, divisors = np.empty(predictions.shape), np.where(counted, n_trees, np.inf)
            for tree, predicted in enumerate(predictions):
                self._mean = found[tree] = self._mean + (predicted - self._mean) / divisors[tree]
        found[n_trees == 0] = np.nan
        self.votes, self._n_trees = votes[-1].T, n_trees[-1]
        return found, votes

    @property
    def prediction(self) -> Floats:
        """A tie goes to the first class. NaN for a row that no tree has predicted."""
        found = self.votes.argmax(axis=1) if self.votes.shape[1] else self._mean
        return np.where(self._n_trees > 0, found, np.nan)

    @property
    def probabilities(self) -> Floats:
        """(rows, classes) each class's share of the votes."""
        return self.votes / np.maximum(self._n_trees, 1)[:, np.newaxis]


def _running_sums(start: Array, terms: Array) -> Array:
    """Along the first axis. `cumsum` is several times slower there, a column at a time."""
    sums = terms.astype(start.dtype)
    for own in sums:
        own += start
        start = own
    return sums


def _first_largest(votes: Array) -> Array:
    """`argmax` over the classes of (trees, classes, rows), which is slow on so short an axis."""
    n_classes = votes.shape[1]
    precedence = np.arange(n_classes, 0, -1, dtype=np.min_scalar_type(n_classes))[:, np.newaxis]
    is_largest = votes == votes.max(axis=1, keepdims=True)
    return np.asarray(n_classes - (is_largest * precedence).max(axis=1))


def aggregate(predictions: Floats, n_classes: int) -> Floats:
    """The majority, or the mean, of (trees, rows) predictions."""
    aggregator = Aggregator(predictions.shape[1], n_classes)
    aggregator.add(predictions)
    return aggregator.prediction
