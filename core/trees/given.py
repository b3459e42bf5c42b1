"""Growing from splits that are given, not searched for."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.tables.dataset import Dataset
from core.trees.grower import QUESTIONS, Grower
from core.trees.kernels.nodes import ABOVE_ALL, GROUPS, NODE, ORDER, ROUTE, Array
from core.trees.settings import TreeSettings
from core.trees.split import Split
from core.trees.tree import Tree

Step = tuple[int, Split]  # a leaf, and the split that it is to make


def grow_from(
    data: Dataset,
    settings: TreeSettings,
    steps: Sequence[Step],
    weights: Array | None,
    finish: bool,
) -> Tree:
    """The steps must already be valid, each with its missing branch chosen."""
    nodes = np.zeros(1 + sum(split.n_branches for _, split in steps), NODE)
    routes: list[tuple[int, int]] = []
    first_child = 1
    for leaf, split in steps:
        node, question = nodes[leaf], QUESTIONS[data.features[split.feature].kind]
        node["by_hand"], node["feature"], node["question"] = True, split.feature, question
        node["first_child"], node["n_children"] = first_child, split.n_branches
        node["missing_branch"] = split.missing_branch
        first_child += split.n_branches
        if split.kind == "missing":
            node["threshold"], node["missing_branch"] = ABOVE_ALL, 1
            node["question"] = ORDER if question == GROUPS else question
        elif question == GROUPS:
            own = [(code, branch) for branch, codes in enumerate(split.groups) for code in codes]
            node["first_route"], node["n_routes"] = len(routes), len(own)
            routes += sorted(own)
        else:
            node["threshold"] = split.threshold
    grower = Grower(data, settings if finish else replace(settings, max_depth=0), weights)
    grove = grower.grow(given=(nodes, np.array(routes, ROUTE)))
    return replace(grower.trees_of(grove)[0], settings=settings.for_task(data.task))
