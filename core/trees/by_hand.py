"""Trees built by hand. They are the same `Tree` as any other."""

from collections.abc import Sequence

import numpy as np

from core.errors import InputError
from core.tables.dataset import Dataset
from core.trees.candidates import try_split
from core.trees.given import Step, grow_from
from core.trees.kernels.nodes import Array
from core.trees.settings import TreeSettings
from core.trees.tree import Tree


def build_tree(
    data: Dataset,
    settings: TreeSettings,
    steps: Sequence[Step],
    finish: bool = False,
    weights: Array | None = None,
) -> Tree:
    """Make these splits in turn; with `finish`, let the algorithm grow on from the leaves.

    Each step's children take the next free numbers, so a node keeps its number as steps are added.
    The settings' limits bind only the algorithm.
    """
    rows_of = {0: np.arange(len(data))}
    checked: list[Step] = []
    n_nodes = 1
    for leaf, split in steps:
        if leaf not in rows_of:
            raise InputError("not_a_leaf", node=leaf)
        rows = rows_of.pop(leaf)
        candidate = try_split(data, settings, rows, split, weights)
        reached = candidate.stump.leaves(data.X[rows, split.feature][:, np.newaxis])
        for child in candidate.stump.children(0):
            rows_of[n_nodes] = rows[reached == child]
            n_nodes += 1
        checked.append((leaf, candidate.split))
    return grow_from(data, settings, checked, weights, finish)
