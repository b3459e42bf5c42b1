"""The forest as a wall of thumbnails."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from core.arrays import Array
from core.forests.forest import Forest
from core.trees.tree import Tree
from pages.toolkit.stage import Stage
from pages.toolkit.state.cache import remember
from pages.tree.questions import labels
from pages.tree.scale import Scale, scale_of

THUMBNAIL_NODES = 50  # about as many as can be told apart
SHADES = 8  # of a numeric prediction


def wall_data(stage: Stage, forest: Forest, most: int | None = None) -> dict[str, Any]:
    """For the component `treewall`: the first `most` trees."""
    t, train, trees = stage.t, stage.study.train, forest.trees[:most]

    def thumbnails() -> list[dict[str, Array]]:
        scale, batches = scale_of(stage.study.data.y), forest.limited(most).batches(len(train))
        return [each for own in batches for each in _thumbnails(trees[own.start : own.stop], scale)]

    key = ("thumbnails", stage.study, replace(forest.settings, n_estimators=len(trees)))
    title = "wall.title" if len(trees) == len(forest.trees) else "wall.first"
    return {
        "thumbnails": remember(key, thumbnails),
        "title": t(title, trees=len(forest.trees), shown=len(trees)),
        "classes": labels(train.classes),
        "texts": t.group("wall"),
    }


def _thumbnails(trees: Sequence[Tree], scale: Scale) -> list[dict[str, Array]]:
    """The top levels of each: every node's parent, rows, and class or place on the scale."""
    depth, parent, weight, value = (
        np.concatenate([tree.nodes[field] for tree in trees])
        for field in ("depth", "parent", "weight", "value")
    )
    roots, tree_of = np.flatnonzero(depth == 0), np.repeat(range(len(trees)), [*map(len, trees)])
    levels = THUMBNAIL_NODES + 1  # and the last stands for all that are deeper
    level_of = tree_of * levels + np.minimum(depth, levels - 1)
    sizes = np.bincount(level_of, minlength=len(trees) * levels).reshape(-1, levels)
    top = np.flatnonzero((sizes.cumsum(axis=1) <= THUMBNAIL_NODES).ravel()[level_of])
    starts, tree_of = np.searchsorted(top, roots), tree_of[top]
    parents = np.searchsorted(top, roots[tree_of] + parent[top]) - starts[tree_of]
    parents[starts] = -1
    rows, values = weight[top].astype(trees[0].counts.dtype), value[top]
    is_class = bool(trees[0].classes)
    values = values.astype(int) if is_class else (scale.place(values) * SHADES).round() / SHADES
    return [
        {"parents": parents[first:end], "rows": rows[first:end], "values": values[first:end]}
        for first, end in pairwise([*starts.tolist(), len(top)])
    ]
