"""Gradient boosting for all the folds of a cross-validation in one run.

On a small table, asking for a tree costs more than growing it. So the table is repeated for each
fold, and every tree starts by asking which copy a row is in. Beneath each branch then grows the
very tree that this fold would have grown alone. A fold's held-out rows have no weight in its copy.
"""

from dataclasses import replace

import numpy as np

from core import engine
from core.arrays import Floats, Ints
from core.boosting.fit import as_regression
from core.boosting.gradient import gradient_rounds
from core.boosting.losses import loss_for
from core.boosting.model import BoostedTrees
from core.boosting.settings import BoostingSettings
from core.tables.dataset import Dataset, Feature, digest_of
from core.trees.by_hand import build_tree
from core.trees.class_weights import class_weighted
from core.trees.fit import Progress, TreeGrower
from core.trees.split import Split
from core.trees.tree import Tree

MOST_CELLS = 250_000  # in all the copies; beyond this, the calls are a small part of the cost


def is_quicker_together(data: Dataset, settings: BoostingSettings, folds: int) -> bool:
    is_small = folds * len(data) * max(len(data.features), len(data.classes), 8) <= MOST_CELLS
    return is_small and settings.for_task(data.task).method == "gradient" and engine.is_loaded()


def boost_folds(
    data: Dataset, settings: BoostingSettings, fold_of: Ints, progress: Progress | None = None
) -> tuple[Floats, Floats]:
    """Each row's prediction and (rows, classes) probabilities, from the run without its fold."""
    folds, n_rounds = int(fold_of.max()) + 1, int(settings.n_estimators)
    weights = np.zeros((folds, len(data)), np.float64 if settings.class_weight else np.int32)
    starts = []
    for fold in range(folds):
        train = data.take(np.flatnonzero(fold_of != fold))
        weights[fold, fold_of != fold] = own = class_weighted(train, settings.class_weight)
        starts.append(loss_for(train, own).start)

    copies, deeper = _repeated(data, folds), settings.max_depth and settings.max_depth + 1
    rows, limits = as_regression(copies, copies.y), replace(settings.for_trees(), max_depth=deeper)
    which_copy = Split(len(data.features), groups=tuple((fold,) for fold in range(folds)))
    root, grower = build_tree(rows, limits, [(0, which_copy)]), TreeGrower(rows, limits).compiled()

    def fit_tree(residuals: Floats) -> Tree:
        return grower.grow(residuals, weights.reshape(1, -1), start=root)[0]

    loss, scores = loss_for(copies, weights.ravel()), np.transpose(starts).repeat(len(data), axis=1)
    rounds = gradient_rounds(copies.X, loss, float(settings.learning_rate), fit_tree, scores)
    for done in range(n_rounds):
        scores = next(rounds).next_scores
        if progress:
            progress(done + 1, n_rounds)

    held_out = scores[:, fold_of * len(data) + np.arange(len(data))]
    model = BoostedTrees(
        data.features, data.classes, settings.for_task(data.task), loss.start, (), np.empty(0)
    )
    probabilities = model.probabilities_from(held_out) if data.classes else np.empty((len(data), 0))
    return model.predictions_from(held_out), probabilities


def _repeated(data: Dataset, times: int) -> Dataset:
    """With one more feature, last: the number of the copy."""
    copies = data.take(np.tile(np.arange(len(data)), times))
    feature = Feature("copy", "nominal", -1, tuple(range(times)))
    X = np.vstack([copies.X.T, np.arange(times).repeat(len(data))]).T
    digest = digest_of(copies.digest, feature)
    return replace(copies, features=(*data.features, feature), X=X, digest=digest)
