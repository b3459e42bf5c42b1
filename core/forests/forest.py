"""A random forest: trees grown on random rows and features, which then vote."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from core.arguments import require_classes, require_type
from core.arrays import Array, Floats, Ints
from core.errors import InputError
from core.forests.aggregation import Aggregator
from core.forests.batches import grow_in_batches
from core.forests.grow import draw_rows, tree_seed
from core.forests.settings import ForestSettings, Sampling
from core.limits import LIMITS
from core.tables.dataset import Dataset, Feature, Task, encode
from core.trees.fit import Progress
from core.trees.predict import apply, as_labels
from core.trees.seeding import derive_seed, feature_order
from core.trees.tree import Tree

BYTES_PER_TREE_OBJECT = 600
TREES_AT_ONCE = 6  # in prediction
VOTES_AT_ONCE = 50_000  # for few rows, more trees at once save calls
PREDICTIONS_AT_ONCE = 500_000  # trees x rows


@dataclass(frozen=True, eq=False)
class Forest:
    trees: tuple[Tree, ...]
    settings: ForestSettings
    n_rows: int  # that it was trained on

    @property
    def features(self) -> tuple[Feature, ...]:
        return self.trees[0].features

    @property
    def classes(self) -> tuple[Any, ...]:
        return self.trees[0].classes

    @property
    def task(self) -> Task:
        return self.trees[0].task

    @property
    def sampling(self) -> Sampling:
        return self.settings.sampling(self.n_rows, len(self.features), self.task)

    def draws(self, tree: int) -> Ints:
        """How often each training row was drawn for a tree; 0 is out of its bag."""
        draws: Ints = draw_rows(self.sampling, self.n_rows, [int(tree)])[0].astype(np.int64)
        return draws

    def allowed_features(self, tree: int, node: int) -> list[int]:
        """The features that a node may try, in the order that breaks its ties.

        If none of them could split it, it drew more until one could; those are included.
        """
        grown, sampling = self.trees[tree], self.sampling
        seed = tree_seed(sampling, tree)
        for parent, child in pairwise(grown.path_to(node)):
            seed = derive_seed(seed, grown.children(parent).index(child))
        features = feature_order(seed, len(self.features))
        needed = 0 if grown.is_leaf[node] else features.index(grown.feature[node]) + 1
        return features[: max(sampling.n_features, needed)]

    def tree_predictions(self, X: Floats) -> Floats:
        """(trees, rows) class codes or numbers, for encoded rows."""
        return apply(self.trees, X)[1]

    def batches(self, n_rows: int) -> list[range]:
        """The trees' numbers, in runs whose predictions for so many rows take little memory."""
        size, numbers = max(1, PREDICTIONS_AT_ONCE // max(1, n_rows)), range(len(self.trees))
        return [numbers[first : first + size] for first in numbers[::size]]

    def aggregator(self, n_rows: int) -> Aggregator:
        return Aggregator(n_rows, len(self.classes), len(self.trees))

    def predict_encoded(self, X: Floats, progress: Progress | None = None) -> Floats:
        """The majority's class code (of equals, the lowest), or the mean."""
        aggregator, n_trees = self.aggregator(len(X)), len(self.trees)
        undecided, X = np.arange(len(X)), np.asfortranarray(X)
        at_once = max(TREES_AT_ONCE, VOTES_AT_ONCE // max(1, len(X)))
        for first in range(0, n_trees, at_once):
            done = min(first + at_once, n_trees)
            aggregator.add(apply(self.trees[first:done], X)[1], undecided)
            if progress:
                progress(done, n_trees)
            # A class with over half of all the votes has won, so its row asks no more trees.
            if self.classes and n_trees / 2 < done < n_trees:
                is_open = aggregator.votes.T.take(undecided, axis=1).max(axis=0) <= n_trees // 2
                undecided, X = undecided[is_open], X.T.compress(is_open, axis=1).T
        return aggregator.prediction

    def predict(self, frame: pd.DataFrame) -> Array:
        """Labels or numbers, as in the target column."""
        return as_labels(self.classes, self.predict_encoded(encode(self.features, frame)))

    def probabilities(self, X: Floats) -> Floats:
        """(rows, classes) each class's share of the votes: the likeliest is the one predicted."""
        require_classes(self.classes)
        aggregator, X = self.aggregator(len(X)), np.asfortranarray(X)
        at_once = max(TREES_AT_ONCE, VOTES_AT_ONCE // max(1, len(X)))
        for first in range(0, len(self.trees), at_once):
            aggregator.add(apply(self.trees[first : first + at_once], X)[1])
        return aggregator.probabilities

    def predict_proba(self, frame: pd.DataFrame) -> Floats:
        return self.probabilities(encode(self.features, frame))

    def limited(self, n_estimators: int | None = None, max_depth: int | None = None) -> "Forest":
        """The forest that fewer or shallower trees would have given, without growing it."""
        trees = self.trees[:n_estimators]
        if max_depth is not None:
            trees = tuple(tree.truncate(max_depth) for tree in trees)
        settings = replace(self.settings, n_estimators=len(trees))
        return Forest(trees, replace(settings, max_depth=trees[0].settings.max_depth), self.n_rows)


def fit_forest(
    data: Dataset,
    settings: ForestSettings | None = None,
    workers: int = 1,
    progress: Progress | None = None,
    grown: Sequence[Tree] = (),
) -> Forest:
    """Grow a forest on every row. The result does not depend on the number of workers.

    `grown` are its first trees, if a smaller forest with the same settings has them already.
    """
    settings = ForestSettings() if settings is None else settings
    require_type("data", data, Dataset)
    require_type("settings", settings, ForestSettings)
    n_trees = int(settings.n_estimators)
    require_work_fits("forest_too_large", data, n_trees, len(data))
    trees = list(grown)

    def receive(batch: list[Tree]) -> None:
        trees.extend(batch)
        require_memory_fits(trees[0], n_trees)

    report = (lambda: progress(len(trees), n_trees)) if progress else None
    grow_in_batches(data, settings, workers, receive, report, len(grown))
    return Forest(tuple(trees), settings, len(data))


def require_work_fits(code: str, data: Dataset, n_trees: int, n_rows: int) -> None:
    n_columns = len(data.features)
    fit = LIMITS.work // max(1, n_rows * n_columns)
    if n_trees > fit:
        raise InputError(code, trees=n_trees, rows=n_rows, columns=n_columns, fit=fit)


def require_memory_fits(first: Tree, n_trees: int) -> None:
    """How large a tree gets is known only once one has grown."""
    size = first.nodes.nbytes + first.counts.nbytes + first.routes.nbytes + BYTES_PER_TREE_OBJECT
    fit = LIMITS.cache_bytes // size
    if n_trees > fit:
        raise InputError("forest_memory", trees=n_trees, nodes=len(first), fit=fit)
