"""The splits that a node could make, found and measured by the code that grows trees.

A candidate is a tree of depth 1, grown on the node's rows and one feature.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.arrays import Ints
from core.errors import InputError
from core.tables.dataset import Dataset
from core.trees.fit import fit_tree
from core.trees.given import grow_from
from core.trees.impurity import gain_ratio
from core.trees.kernels.nodes import TIE, Array
from core.trees.settings import TreeSettings
from core.trees.split import Split
from core.trees.tree import Tree


@dataclass(frozen=True)
class Candidate:
    split: Split
    stump: Tree  # node 0 is the node and the rest its children; it knows only this one feature

    @cached_property
    def gain(self) -> float:
        return float(self.stump.gain[0])

    @cached_property
    def score(self) -> float:
        """What features are compared by: the gain ratio under that criterion, else the gain."""
        if self.stump.criterion == "gain_ratio":
            return gain_ratio(self.gain, self.stump.rows[1:])
        return self.gain


def tie_tolerance(impurity: float) -> float:
    """Scores at a node of this impurity are equal if they differ by no more than this."""
    return TIE * impurity


def best_candidates(
    data: Dataset, settings: TreeSettings, rows: Ints, weights: Array | None = None
) -> list[Candidate | None]:
    """Each feature's best split of these rows; None if it has none, or if the rows are pure.

    Of the limits, only `min_samples_leaf` applies. `weights` has one entry per row of `data`.
    """
    one_split = replace(settings, max_depth=1, max_leaf_nodes=None, min_gain=0.0)
    at_node, own_weights = data.take(rows), None if weights is None else weights[rows]
    return [
        _candidate(feature, fit_tree(at_node.select([feature]), one_split, own_weights))
        for feature in range(len(data.features))
    ]


def try_split(
    data: Dataset, settings: TreeSettings, rows: Ints, split: Split, weights: Array | None = None
) -> Candidate:
    """Measure any split of these rows. Refuses one that leaves a branch without rows."""
    if not 0 <= split.feature < len(data.features):
        raise InputError("bad_split")
    at_node = data.select([split.feature]).take(rows)
    own_weights = None if weights is None else weights[rows]
    drawn = at_node.X[:, 0] if own_weights is None else at_node.X[own_weights > 0, 0]
    complete = _completed(replace(split, feature=0), at_node, drawn)
    choices = [complete.missing_branch or 0]
    if complete.missing_branch is None and np.isnan(drawn).any():
        choices = list(reversed(range(complete.n_branches)))  # of equal branches, the last
    splits = [replace(complete, missing_branch=branch) for branch in choices]
    stumps = [grow_from(at_node, settings, [(0, one)], own_weights, finish=False) for one in splits]
    # As in growth, the missing values go where the leaves stay large enough, if that can be done.
    allowed = [stump for stump in stumps if stump.rows.min() >= settings.min_samples_leaf]
    best: Tree | None = None
    for stump in allowed or [stump for stump in stumps if stump.rows.all()]:
        if best is None or stump.gain[0] > best.gain[0] + tie_tolerance(best.impurity[0]):
            best = stump
    if best is None or not (candidate := _candidate(split.feature, best)):
        raise InputError("empty_branch")
    return candidate


def _candidate(feature: int, stump: Tree) -> Candidate | None:
    split = stump.split(0)
    return Candidate(replace(split, feature=feature), stump) if split else None


def _completed(split: Split, at_node: Dataset, values: Array) -> Split:
    """Check that the split suits its feature, and give an ordered one its threshold."""
    feature, threshold = at_node.features[0], split.threshold
    codes = [code for group in split.groups for code in group]
    all_codes = list(range(len(feature.categories)))
    if split.kind == "missing":
        valid = True
    elif feature.kind == "nominal":
        present = set(np.unique(values[~np.isnan(values)]).tolist())
        valid = len(split.groups) > 1 and all(split.groups) and len(set(codes)) == len(codes)
        valid = valid and present <= set(codes) <= set(all_codes)
    elif threshold is None:
        valid = len(split.groups) == 2 and all(split.groups) and codes == all_codes
        threshold = len(split.groups[0]) - 0.5
    else:
        valid = math.isfinite(threshold) and not (all_codes and not 0 <= threshold < all_codes[-1])
    if not valid or split.missing_branch not in (None, *range(split.n_branches)):
        raise InputError("bad_split")
    groups = split.groups if feature.kind == "nominal" else ()
    return replace(split, threshold=threshold, groups=groups)
