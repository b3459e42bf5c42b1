"""How much a tree changes when a few of its rows do."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats, Ints
from core.tables.dataset import Dataset, digest_of
from core.trees.levels import few_values
from core.trees.tree import Tree

SHIFT = 0.5  # of a feature's standard deviation
REDRAWN = 0.5  # the chance that a category, or one of a few numbers, is drawn anew


def nudge(data: Dataset, share: float, seed: int) -> tuple[Dataset, Ints]:
    """The rows with a share of them moved a little, and which those are. Targets stay."""
    random = np.random.default_rng(seed)
    rows = np.sort(random.permutation(len(data))[: max(1, round(share * len(data)))])
    X = data.X.copy(order="F")
    for feature, column in zip(data.features, X.T, strict=True):
        known = column[~np.isnan(column)]
        moved = rows[~np.isnan(column[rows])]
        if not len(moved):
            continue
        if feature.kind == "continuous" and not len(few_values(known)):
            with np.errstate(over="ignore", invalid="ignore"):  # values near 1e308 stay put
                size = SHIFT * float(known.std())
            column[moved] += _shifts(random, size, len(moved))
        else:
            moved = moved[random.random(len(moved)) < REDRAWN]
            column[moved] = random.choice(known, len(moved))
    return replace(data, X=X, digest=digest_of(data.digest, "nudged", share, seed)), rows


def _shifts(random: np.random.Generator, size: float, count: int) -> np.ndarray:
    """Normal noise, rounded so that thresholds stay short enough to read."""
    if not 0 < size < np.inf:
        return np.zeros(count)
    return random.normal(0, size, count).round(1 - int(np.floor(np.log10(size))))


def shared_questions(before: Tree, after: Tree) -> int:
    """How many splits ask about the same feature in the same place, as do all those above them."""
    shared, pairs = 0, [(0, 0)]
    while pairs:
        old, new = pairs.pop()
        same_shape = before.n_children[old] == after.n_children[new] > 0
        if same_shape and before.feature[old] == after.feature[new]:
            shared += 1
            pairs += zip(before.children(old), after.children(new), strict=True)
    return shared


def changed_predictions(before: Tree, after: Tree, X: Floats) -> tuple[int, float]:
    """How many rows get another prediction, and how far those move on average."""
    old, new = before.predict_encoded(X), after.predict_encoded(X)
    # A mean of the same rows in another order can differ by a rounding error.
    shifts = np.abs(old - new)[~np.isclose(old, new, rtol=1e-12, atol=0)]
    return len(shifts), float(shifts.mean()) if len(shifts) else 0.0
