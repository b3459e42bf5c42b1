"""A forest's verdict, as it stands after any number of trees."""

import numpy as np

from core.arrays import Floats, Ints
from core.trees.kernels.votes import add_votes


class Ballot:
    """The majority class of each row, with ties going to the first class; or the mean."""

    def __init__(self, n_rows: int, n_classes: int) -> None:
        self.verdict: Floats = np.full(n_rows, np.nan)  # NaN until some tree has voted
        self._votes = np.zeros((n_rows, max(1, n_classes)), np.int32)
        self._is_class = n_classes > 0

    def add(self, predictions: Floats) -> None:
        """Count one tree's predictions, or (trees, rows) of them. NaN abstains."""
        by_tree = np.ascontiguousarray(np.atleast_2d(predictions))  # the form that is compiled
        add_votes(by_tree, self._votes, self.verdict, self._is_class)

    def set_aside(self, more_than: int) -> Ints:
        """Drop the rows whose leading class has more votes than this, and say which remain."""
        leading = self._votes[np.arange(len(self.verdict)), self.verdict.astype(np.intp)]
        remaining = np.flatnonzero(leading <= more_than)
        self.verdict, self._votes = self.verdict[remaining], self._votes[remaining]
        return remaining
