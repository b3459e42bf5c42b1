"""From the trees' predictions to the forest's: the majority vote, or the mean."""

import numpy as np

from core.arrays import Array, Bools, Floats, Ints


class Aggregator:
    """The forest's prediction for some rows, as it stands after any number of trees."""

    def __init__(self, n_rows: int, n_classes: int, most_trees: int | None = None) -> None:
        """Given `most_trees`, the votes take no more room than so many need."""
        kind = np.min_scalar_type(most_trees) if most_trees else np.int64
        self.votes = np.zeros((n_rows, n_classes), kind)
        self._n_trees = np.zeros(n_rows, np.int64)
        self._mean = np.zeros(n_rows)

    def add(self, predictions: Floats, rows: Ints | None = None) -> None:
        """Count (trees, rows) more predictions, for these rows or for all."""
        own = slice(None) if rows is None else rows
        if n_classes := self.votes.shape[1]:
            cells = n_classes * np.arange(len(self.votes))[own] + predictions.astype(np.int64)
            np.add.at(self.votes.ravel(), cells.ravel(), self.votes.dtype.type(1))
            self._n_trees[own] += len(predictions)
            return
        for predicted in predictions:  # a running mean, which is exact while the trees agree
            self._n_trees[own] += 1
            self._mean[own] += (predicted - self._mean[own]) / self._n_trees[own]

    def add_in_turn(
        self, predictions: Floats, counted: Bools | None = None
    ) -> tuple[Floats, Array]:
        """Count each tree's predictions, or those that are `counted`, one tree after another.

        Gives the prediction (trees, rows) and the votes (trees, rows, classes) after each.
        """
        counted = np.ones(predictions.shape, bool) if counted is None else counted
        n_trees, codes = self._n_trees + counted.cumsum(axis=0), np.arange(self.votes.shape[1])
        cast = (predictions[..., np.newaxis] == codes) & counted[..., np.newaxis]
        votes = self.votes + cast.cumsum(axis=0, dtype=self.votes.dtype)
        if len(codes):
            found = votes.argmax(axis=2)
        else:
            found = np.empty(predictions.shape)
            for tree, predicted in enumerate(predictions):
                step = (predicted - self._mean) / np.maximum(n_trees[tree], 1)
                self._mean = found[tree] = self._mean + counted[tree] * step
        self.votes, self._n_trees = votes[-1], n_trees[-1]
        return np.where(n_trees > 0, found, np.nan), votes

    @property
    def prediction(self) -> Floats:
        """A tie goes to the first class. NaN for a row that no tree has predicted."""
        found = self.votes.argmax(axis=1) if self.votes.shape[1] else self._mean
        return np.where(self._n_trees > 0, found, np.nan)

    @property
    def probabilities(self) -> Floats:
        """(rows, classes) each class's share of the votes."""
        return self.votes / np.maximum(self._n_trees, 1)[:, np.newaxis]


def aggregate(predictions: Floats, n_classes: int) -> Floats:
    """The majority, or the mean, of (trees, rows) predictions."""
    aggregator = Aggregator(predictions.shape[1], n_classes)
    aggregator.add(predictions)
    return aggregator.prediction
