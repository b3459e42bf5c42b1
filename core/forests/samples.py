"""Each tree at a glance: what its sample leaves out, and its top as a thumbnail."""

import numpy as np

from core.arrays import Floats, Ints
from core.trees.tree import Tree

LEVELS = 4


def chance_left_out(rows: int, draws: int) -> float:
    """That a row misses every draw. With as many draws as rows it tends to 1/e."""
    return (1 - 1 / rows) ** draws


def sketch(tree: Tree, low: float, high: float) -> tuple[Ints, Floats]:
    """Each node's parent and prediction: a class, or a place from `low` (0) to `high` (1)."""
    top = np.flatnonzero(tree.depth <= LEVELS)
    parents = np.append(-1, np.searchsorted(top, tree.parent[top[1:]]))
    if tree.classes:
        return parents, tree.value[top]
    return parents, np.clip((tree.value[top] - low) / (high - low or 1), 0, 1).round(1)
