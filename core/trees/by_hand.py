"""Trees built by hand. They are the same `Tree` as any other."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.checkpoints import waited_for
from core.errors import InputError
from core.tables.dataset import Dataset
from core.trees.fit import TreeGrower
from core.trees.node import SAMPLES, Node
from core.trees.search import add_missing
from core.trees.settings import TreeSettings
from core.trees.split import Split
from core.trees.tree import Tree

Step = tuple[int, Split]  # a leaf, and the split that it is to make


def build_tree(
    data: Dataset, settings: TreeSettings, steps: Sequence[Step], finish: bool = False
) -> Tree:
    """Make these splits in turn; with `finish`, let the algorithm grow on from the leaves.

    Each step's children take the next free numbers, so a node keeps its number as steps are added.
    The settings' limits bind only the algorithm.
    """
    grower, nodes = TreeGrower(data, settings), [Node.root(data, settings)]
    for step in steps:
        _take(nodes, *step)
    if not finish:
        return Tree.from_nodes(nodes)
    return waited_for(lambda: grower.finish(nodes), grower.cancel)


def usable_steps(data: Dataset, settings: TreeSettings, steps: Sequence[Step]) -> list[Step]:
    """The steps before the first that does not suit these rows, as one from an old link may not."""
    nodes = [Node.root(data, settings)]
    for done, step in enumerate(steps):
        try:
            _take(nodes, *step)
        except InputError:
            return list(steps[:done])
    return list(steps)


def most_impure_leaf(tree: Tree) -> int:
    """Where the most is left to gain: rows × impurity."""
    return int((tree.is_leaf * tree.rows * tree.impurity).argmax())


def _take(nodes: list[Node], leaf: int, split: Split) -> None:
    if not 0 <= leaf < len(nodes) or nodes[leaf].children:
        raise InputError("not_a_leaf", node=leaf)
    nodes += nodes[leaf].partition(completed(nodes[leaf], split))
    nodes[leaf].by_hand = True


def completed(node: Node, split: Split) -> Split:
    """The split with a branch for its missing values. Refuses one that leaves a branch empty."""
    split = _checked(node, split)
    branches = replace(split, missing_branch=split.n_branches).branches(node.x(split.feature))
    statistics = node.statistics_by(branches, split.n_branches + 1)
    known, missing = statistics[np.newaxis, :-1], statistics[-1]
    # As in growth, the missing values go where the leaves stay large enough, if that can be done.
    for least in (node.settings.min_samples_leaf, 1):
        lenient = replace(node, settings=replace(node.settings, min_samples_leaf=least))
        children, best = add_missing(lenient, known, missing)
        if children[..., SAMPLES].min() >= least:
            break
    is_given = split.missing_branch is not None and split.kind != "missing"
    split = split if is_given else replace(split, missing_branch=int(best[0]))
    if not all(map(len, split.partition(node.x(split.feature)))):
        raise InputError("empty_branch")
    return split


def _checked(node: Node, split: Split) -> Split:
    """Check that the split suits its feature, and give an ordered one its threshold."""
    if not 0 <= split.feature < len(node.data.features):
        raise InputError("bad_split")
    feature, threshold = node.data.features[split.feature], split.threshold
    codes = [code for group in split.groups for code in group]
    all_codes = list(range(len(feature.categories)))
    if split.kind == "missing":
        valid = True
    elif feature.kind == "nominal":
        values = node.x(split.feature)
        present = set(np.unique(values[~np.isnan(values)]).tolist())
        valid = len(split.groups) > 1 and all(split.groups) and len(set(codes)) == len(codes)
        valid, threshold = valid and present <= set(codes) <= set(all_codes), None
    elif threshold is None:
        valid = len(split.groups) == 2 and all(split.groups) and codes == all_codes
        threshold = len(split.groups[0]) - 0.5
    else:
        valid = math.isfinite(threshold) and not (all_codes and not 0 <= threshold < all_codes[-1])
    if not valid or split.missing_branch not in (None, *range(split.n_branches)):
        raise InputError("bad_split")
    groups = split.groups if feature.kind == "nominal" else ()
    return replace(split, threshold=threshold, groups=groups)
