"""How well each class is told from the rest. A score that is undefined is NaN."""

from typing import NamedTuple

import numpy as np

from core.arrays import Array, Floats
from core.checkpoints import checkpoint


def ratio(above: Array, below: Array) -> Floats:
    """NaN where there is nothing to divide by."""
    return np.asarray(above / np.where(below > 0, below, np.nan))


class Tally(NamedTuple):
    """The confusion matrix's diagonal and margins. The last axis of each is the class."""

    hits: Array  # true positives
    predicted: Array  # true positives + false positives
    actual: Array  # true positives + false negatives

    @property
    def precision(self) -> Floats:
        """As in scikit-learn, a class that is there but never predicted scores 0."""
        return ratio(self.hits, np.maximum(self.predicted, self.actual > 0))

    @property
    def recall(self) -> Floats:
        return ratio(self.hits, self.actual)

    @property
    def f1(self) -> Floats:
        """The harmonic mean of precision and recall: 2 TP / (2 TP + FP + FN)."""
        return ratio(2 * self.hits, self.predicted + self.actual)

    def by_chance(self) -> "Tally":
        """What the same predictions would be expected to hit, if dealt to the rows at random."""
        return self._replace(hits=self.predicted * self.actual / self.actual.sum())


def tally(y: Floats, predicted: Floats, n_classes: int) -> Tally:
    parts = (y[y == predicted], predicted, y)
    return Tally(*(np.bincount(codes.astype(np.int64), minlength=n_classes) for codes in parts))


class Ranking(NamedTuple):
    """What each threshold would call positive. Rows with equal probabilities cross it together."""

    thresholds: Floats  # every distinct probability, falling
    true_positives: Floats  # among the rows at or above each threshold
    false_positives: Floats

    @property
    def roc_auc(self) -> float:
        """The chance that a positive row outranks a negative one. A tie counts as half."""
        found, false_alarms = self.true_positives, self.false_positives
        area = _rises(false_alarms) @ (found - _rises(found) / 2)
        return float(ratio(area, found[-1] * false_alarms[-1]))

    @property
    def average_precision(self) -> float:
        """The precision at each threshold, weighted by the recall that it adds."""
        found = self.true_positives
        precision = found / (found + self.false_positives)
        return float(ratio(_rises(found) @ precision, found[-1]))


def _rises(running: Floats) -> Floats:
    """What each entry adds to a running total."""
    rises = running.copy()
    rises[1:] -= running[:-1]
    return rises


def rank(probability: Floats, positives: Array, negatives: Array) -> Ranking:
    """Each probability is that of so many positive and negative rows: one row, or a leaf's."""
    checkpoint()
    order = (-probability).argsort()
    falling, is_last = probability[order], np.ones(len(order), bool)  # of its equals
    is_last[:-1] = falling[:-1] != falling[1:]
    running = (rows[order].cumsum(dtype=float)[is_last] for rows in (positives, negatives))
    return Ranking(falling[is_last], *running)
