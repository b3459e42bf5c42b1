"""What the trees say one by one, before their answers are put together."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.evaluation.metrics import Metric
from core.forests.forest import Forest
from core.tables.dataset import Dataset
from core.trees.fit import Progress
from core.trees.predict import apply

RANGES = 6  # about how many ranges numeric answers are gathered into


@dataclass(frozen=True, eq=False)
class VoteGroup:
    """The trees that voted for one class, or whose numbers fell in one range."""

    low: float  # the class's code, or where the range starts
    high: float  # where it ends, which is not part of it; `low` again for a single answer
    trees: Ints

    def holds(self, answer: float) -> bool:
        return answer == self.low or self.low <= answer < self.high


def group_votes(answers: Floats, is_class: bool) -> list[VoteGroup]:
    """Classes from most votes to fewest, or ranges of numbers from high to low."""
    values, counts = np.unique(answers, return_counts=True)
    if is_class or len(values) <= RANGES:
        ordered = values[np.argsort(-counts, kind="stable")] if is_class else values[::-1]
        return [
            VoteGroup(value, value, np.flatnonzero(answers == value)) for value in ordered.tolist()
        ]
    rough = (values[-1] - values[0]) / RANGES
    power = 10.0 ** math.floor(math.log10(rough))
    width = power * next(factor for factor in (1, 2, 5, 10) if factor * power >= 0.75 * rough)
    places = np.floor(np.round(answers / width, 9))  # 0.3 / 0.1 is just under 3
    return [
        VoteGroup(place * width, (place + 1) * width, np.flatnonzero(places == place))
        for place in np.unique(places)[::-1].tolist()
    ]


def most_contested(forest: Forest, X: Floats) -> int:
    """The row whose winning class has the fewest votes."""
    aggregator = forest.aggregator(len(X))
    aggregator.add(forest.tree_predictions(X))
    return int(aggregator.votes.max(axis=1).argmin())


class TreeScores(NamedTuple):
    """Of the trees, each on its own."""

    mean: float
    best: float


def tree_scores(forest: Forest, data: Dataset, metric: Metric, progress: Progress) -> TreeScores:
    scores = np.empty(len(forest.trees))
    for numbers in forest.batches(len(data)):
        answers = apply(forest.trees[numbers.start : numbers.stop], data.X)[1]
        scores[numbers] = [
            metric.score(data.y, each, metric.one_hot(each) * 1.0) for each in answers
        ]
        progress(numbers.stop, len(scores))
    return TreeScores(float(scores.mean()), metric.sign * float((metric.sign * scores).max()))


def error_grid(forest: Forest, data: Dataset, n_trees: int) -> Floats:
    """(trees + 1, rows) how wrong each of the first trees is, and last the whole forest.

    A wrong class is 1. A number's error runs from −1 (far too low) to 1 (far too high).
    """
    answers = forest.limited(n_trees).tree_predictions(data.X)
    errors: Floats = np.vstack([answers, forest.predict_encoded(data.X)]) - data.y
    if data.classes:
        return np.asarray(errors != 0, dtype=np.float64)
    far = np.quantile(np.abs(errors), 0.95) or np.abs(errors).max() or 1.0
    return np.asarray(np.clip(errors / far, -1, 1))
