"""A forest's scores against its number of trees."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array, Floats
from core.evaluation.classification import Tally, ratio
from core.evaluation.metrics import Metric, metric_for
from core.forests.forest import Forest
from core.forests.grow import draw_rows
from core.tables.dataset import Dataset
from core.trees.fit import Progress
from core.trees.predict import apply


@dataclass(frozen=True, eq=False)
class Curves:
    """Entry i is the score of the first i + 1 trees, or NaN where that is undefined."""

    training: Floats
    out_of_bag: Floats | None  # None if every tree drew every row; NaN until a row is left out
    test: Floats | None

    def first(self, n_trees: int) -> "Curves":
        """The curves of a smaller forest."""
        out_of_bag = None if self.out_of_bag is None else self.out_of_bag[:n_trees]
        test = None if self.test is None else self.test[:n_trees]
        return Curves(self.training[:n_trees], out_of_bag, test)


def score_curves(
    forest: Forest,
    train: Dataset,
    test: Dataset | None = None,
    progress: Progress | None = None,
    metric: Metric | None = None,
) -> Curves:
    """Out of bag, a row is judged only by trees that did not draw it, once there is one."""
    metric, n_classes = metric or metric_for(train), len(forest.classes)
    on_train, on_left_out = forest.aggregator(len(train)), forest.aggregator(len(train))
    on_test = forest.aggregator(len(test or ()))
    training, out_of_bag, held_out = np.empty((3, len(forest.trees)))
    for numbers in forest.batches(len(train) * max(1, n_classes)):
        trees = forest.trees[numbers.start : numbers.stop]
        predicted = apply(trees, train.X)[1]
        is_left_out = draw_rows(forest.sampling, len(train), numbers) == 0
        training[numbers] = _scores(metric, train.y, *on_train.add_in_turn(predicted))
        out_of_bag[numbers] = _scores(
            metric, train.y, *on_left_out.add_in_turn(predicted, is_left_out)
        )
        if test:
            held_out[numbers] = _scores(
                metric, test.y, *on_test.add_in_turn(apply(trees, test.X)[1])
            )
        if progress:
            progress(numbers.stop, len(forest.trees))
    has_bag = not np.isnan(on_left_out.prediction).all()
    return Curves(training, out_of_bag if has_bag else None, held_out if test else None)


def _scores(metric: Metric, y: Floats, predicted: Floats, votes: Array) -> Floats:
    """A score for each line of (trees, rows) predictions, on the rows that it has one for."""
    is_judged = ~np.isnan(predicted)
    if metric.name == "accuracy":  # all lines at once
        return ratio(*(each.sum(axis=1, dtype=np.int32) for each in (predicted == y, is_judged)))
    if metric.n_classes and not metric.needs_probabilities:
        return metric.from_tally(_tallies(y, predicted, metric.n_classes))
    scores, one_by_one = np.empty(len(predicted)), np.ones(len(predicted), bool)
    if not metric.n_classes:  # and so are those that predict a number for every row
        one_by_one = np.count_nonzero(is_judged, axis=1) < len(y)
        losses = metric.losses(y, predicted[~one_by_one])
        scores[~one_by_one] = metric.from_loss(losses.mean(axis=1), y)
    for line in np.flatnonzero(one_by_one):
        judged = is_judged[line]
        counts = votes[line].compress(judged, axis=1)
        shares = (counts / counts.sum(axis=0)).T if metric.n_classes else None
        scores[line] = metric.score(y[judged], predicted[line, judged], shares)
    return scores


def _tallies(y: Floats, predicted: Floats, n_classes: int) -> Tally:
    """Each part is (trees, classes), counted from every line's confusion matrix."""
    answers = np.fmin(predicted, n_classes).astype(np.int64)  # one more stands for no answer
    shape = len(predicted), n_classes + 1, n_classes
    lines, actual = np.arange(shape[0])[:, np.newaxis], y.astype(np.int64)
    cells = (lines * shape[1] + answers) * n_classes + actual
    confusion = np.bincount(cells.ravel(), minlength=np.prod(shape)).reshape(shape)[:, :-1]
    return Tally(confusion.diagonal(axis1=1, axis2=2), confusion.sum(axis=2), confusion.sum(axis=1))
