"""From encoded rows to leaves, and from codes back to labels."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from core import engine
from core.arrays import Array, Floats, Ints
from core.checkpoints import checkpoint
from core.trees.records import bound

if TYPE_CHECKING:
    from core.trees.tree import Tree


def find_leaves(tree: "Tree", X: Floats, max_depth: int | None = None) -> Ints:
    """Start every row at the root, and pass it on to the child that the split names."""
    reached = np.zeros(len(X), np.int64)
    waiting = [(0, np.arange(len(X)))]
    while waiting:
        node, rows = waiting.pop()
        reached[rows] = node
        if len(rows) and tree.depth[node] < bound(max_depth) and (split := tree.split(node)):
            parts = split.partition(X[rows, split.feature])
            waiting += zip(tree.children(node), (rows[part] for part in parts), strict=True)
    return reached


def apply(trees: Sequence["Tree"], X: Floats, max_depth: int | None = None) -> tuple[Array, Floats]:
    """The node where each row stops in each tree, and its prediction: both (trees, rows)."""
    if X.shape[1:] != (len(trees[0].features),):
        raise ValueError(f"expected rows of {len(trees[0].features)} features, not {X.shape}")
    checkpoint()
    if engine.is_loaded():
        return engine.apply(trees, X, bound(max_depth))
    leaves = np.array([find_leaves(tree, X, max_depth) for tree in trees])
    return leaves, np.array([tree.value[own] for tree, own in zip(trees, leaves, strict=True)])


def as_labels(classes: Sequence[Any], predicted: Floats) -> Array:
    """Class codes as the target column spells them. Numbers (no classes) stay as they are."""
    if not classes:
        return predicted
    return pd.Series(classes).to_numpy()[predicted.astype(np.intp)]
