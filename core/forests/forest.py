"""A random forest: trees grown on random rows and features, which then vote."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from core.arguments import require_type
from core.arrays import Floats, Ints
from core.errors import InputError
from core.forests.ballot import Ballot
from core.forests.batches import Batches, Progress
from core.forests.settings import ForestSettings
from core.limits import LIMITS
from core.tables.dataset import Dataset, Feature, Task, encode
from core.trees.grower import Sampling
from core.trees.kernels.chance import draw_rows, shuffle_features
from core.trees.kernels.nodes import Array, Grove
from core.trees.predict import as_columns, as_labels
from core.trees.tree import Tree

__all__ = ["Forest", "ForestSettings", "fit_forest"]

BYTES_PER_TREE_OBJECT = 600
TREES_BETWEEN_COUNTS = 6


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
        """The settings as numbers: `n_draws` for each tree and `n_features` for each node."""
        return self.settings.sampling(self.n_rows, len(self.features), self.task)

    def draws(self, tree: int) -> Ints:
        """How often each training row was drawn for a tree; 0 is out of its bag."""
        draws, sampling = np.empty(self.n_rows, np.int32), self.sampling
        draw_rows(sampling.seed, int(tree), sampling.n_draws, sampling.replace, draws)
        return draws.astype(np.int64)

    def allowed_features(self, tree: int, node: int) -> list[int]:
        """The features that a node may try, in the order that breaks its ties.

        If none of them could split it, it drew more until one could; those are included.
        """
        grown, sampling = self.trees[tree], self.sampling
        path = np.array(grown.path_to(node))
        order = np.arange(len(self.features))
        shuffle_features(sampling.seed, int(tree), path[1:] - grown.first_child[path[:-1]], order)
        features: list[int] = order.tolist()
        needed = 0 if grown.is_leaf[node] else features.index(grown.feature[node]) + 1
        return features[: max(sampling.n_features, needed)]

    def tree_predictions(self, X: Floats) -> Floats:
        """(trees, rows) class codes or numbers, for encoded rows."""
        X = as_columns(X).T  # laid out once, not once for each tree
        return np.array([tree.predict_encoded(X) for tree in self.trees])

    def predict_encoded(self, X: Floats) -> Floats:
        """The majority's class code (of equals, the lowest), or the mean."""
        X, ballot = as_columns(X).T, Ballot(len(X), len(self.classes))
        verdict, in_doubt = np.empty(len(X)), np.arange(len(X))
        for asked, tree in enumerate(self.trees, start=1):
            ballot.add(tree.predict_encoded(X))
            # A class with over half of all the votes has won, so its row asks no more trees.
            if self.classes and 2 * asked > len(self.trees) and asked % TREES_BETWEEN_COUNTS == 0:
                verdict[in_doubt] = ballot.verdict
                still_open = ballot.set_aside(more_than=len(self.trees) // 2)
                X, in_doubt = X.T.take(still_open, axis=1).T, in_doubt[still_open]
                if not len(in_doubt):
                    break
        verdict[in_doubt] = ballot.verdict
        return verdict

    def predict(self, frame: pd.DataFrame) -> Array:
        """Labels or numbers, as in the target column."""
        return as_labels(self.classes, self.predict_encoded(encode(self.features, frame)))

    def limited(self, n_estimators: int | None = None, max_depth: int | None = None) -> "Forest":
        """The forest that fewer or shallower trees would have given, without growing it."""
        trees = tuple(tree.truncate(max_depth) for tree in self.trees[:n_estimators])
        settings = replace(self.settings, n_estimators=len(trees))
        return Forest(trees, replace(settings, max_depth=trees[0].settings.max_depth), self.n_rows)


def fit_forest(
    data: Dataset,
    settings: ForestSettings | None = None,
    workers: int = 1,
    progress: Progress | None = None,
) -> Forest:
    """Grow a forest on every row. The result does not depend on the number of workers."""
    settings = ForestSettings() if settings is None else settings
    require_type("data", data, Dataset)
    require_type("settings", settings, ForestSettings)
    n_trees = int(settings.n_estimators)
    require_work_fits("forest_too_large", data, n_trees, len(data))
    batches = Batches(data, settings, workers)
    trees: list[Tree] = []

    def receive(grove: Grove) -> None:
        trees.extend(batches.grower.trees_of(grove))
        _require_memory_fits(trees[0], n_trees)

    batches.run(receive, (lambda: progress(len(trees), n_trees)) if progress else None)
    return Forest(tuple(trees), settings, len(data))


def require_work_fits(code: str, data: Dataset, n_trees: int, n_rows: int) -> None:
    n_columns = len(data.features)
    fit = LIMITS.work // max(1, n_rows * n_columns)
    if n_trees > fit:
        raise InputError(code, trees=n_trees, rows=n_rows, columns=n_columns, fit=fit)


def _require_memory_fits(first: Tree, n_trees: int) -> None:
    """How large a tree gets is known only once one has grown."""
    size = first.nodes.nbytes + first.counts.nbytes + first.routes.nbytes + BYTES_PER_TREE_OBJECT
    fit = LIMITS.cache_bytes // size
    if n_trees > fit:
        raise InputError("forest_memory", trees=n_trees, nodes=len(first), fit=fit)
