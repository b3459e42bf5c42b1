"""How much a tree owes to each feature."""

import numpy as np

from core.arrays import Floats
from core.trees.tree import Tree


def importances(tree: Tree) -> Floats:
    """Each feature's share of all the impurity that the splits remove; all 0 if they remove none."""
    splits = ~tree.is_leaf
    removed = np.bincount(tree.feature[splits], (tree.rows * tree.gain)[splits], len(tree.features))
    shares: Floats = removed / (removed.sum() or 1.0)
    return shares
