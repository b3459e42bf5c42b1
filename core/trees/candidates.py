"""The splits that one feature offers: a threshold after each value, or groupings of categories.

`children` always holds statistics (see node.py), as (candidates, branches, statistics).
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Array, Floats, Ints
from core.trees.conventions import CLASSES_TO_ORDER_BY, MOST_TO_ENUMERATE, ORDER_PRECISION
from core.trees.node import SAMPLES, Node, target_means
from core.trees.split import Split
from core.trees.thresholds import holds_seconds, threshold_between

# For a candidate's number, the branch of each category, and then that of the missing values.
BranchesOf = Callable[[int], Array]


@dataclass(frozen=True, eq=False)
class Thresholds:
    """Candidate i cuts after value i. So the last parts only the missing values from the rest."""

    node: Node
    feature: int
    values: Floats  # distinct and rising
    children: Floats
    missing_branch: Ints

    def split(self, candidate: int) -> Split:
        threshold = float(
            thresholds_after(self.node, self.feature, self.values, np.array([candidate]))[0]
        )
        missing_branch = int(self.missing_branch[candidate])
        return Split(self.feature, threshold if threshold < np.inf else None, (), missing_branch)


@dataclass(frozen=True, eq=False)
class Groupings:
    feature: int
    values: Floats  # the codes of the categories in the node
    children: Floats
    branches_of: BranchesOf

    def split(self, candidate: int) -> Split:
        branches = self.branches_of(candidate).tolist()
        groups: list[list[int]] = [[] for _ in range(self.children.shape[1])]
        for code, branch in zip(self.values, branches, strict=False):
            groups[branch].append(int(code))
        if not groups[1]:  # every category on one side: it asks only whether the value is missing
            return Split(self.feature, missing_branch=1)
        return Split(self.feature, None, tuple(map(tuple, groups)), branches[-1])


def thresholds_after(node: Node, feature: int, values: Floats, positions: Ints) -> Floats:
    """Between each of these distinct values and the next. Infinity after the last."""
    is_last = positions == len(values) - 1
    low, high = values[positions], values[positions + ~is_last]
    is_date = holds_seconds(node.data.features[feature])
    return np.where(is_last, np.inf, threshold_between(low, high, is_date))


def every_cut(statistics: Floats) -> Floats:
    """The two children of a cut after each entry: the sum up to it, and the sum of the rest."""
    children = np.zeros((len(statistics), 2, statistics.shape[1]))
    children[:, 0] = np.cumsum(statistics, axis=0)
    children[:-1, 1] = np.cumsum(statistics[:0:-1], axis=0)[::-1]
    return children


def two_groups(node: Node, by_category: Floats) -> tuple[Floats, BranchesOf]:
    """Ways to put the categories in two groups. The missing values, last, count as one more.

    For numbers or two classes, the best grouping is a cut of the categories put in order of their
    mean or class share (Breiman and others, 1984). With more classes, or a least leaf size, it may
    not be: then few categories are grouped in every way, and many are put in several orders.
    """
    are_few = len(by_category) - 1 <= MOST_TO_ENUMERATE
    present = by_category[by_category[:, SAMPLES] > 0]
    n, n_classes = len(present), np.count_nonzero(node.counts)
    if are_few and (n_classes > 2 or node.settings.min_samples_leaf > 1):
        numbers = np.arange(1, 2 ** (n - 1))
        gray_codes = numbers ^ numbers >> 1  # an order in which each moves one category across
        is_left = gray_codes[:, np.newaxis] >> np.arange(n) & 1
        children = np.stack([is_left @ present, (1 - is_left) @ present], axis=1)
        return children, lambda candidate: is_left[candidate] ^ is_left[candidate, 0]

    commonest = _falling(node.counts / node.weight) if n_classes else np.array([0])
    means = target_means(present).T[commonest[: CLASSES_TO_ORDER_BY if n_classes > 2 else 1]]
    orders = _falling(means)

    def branches_of(candidate: int) -> Array:
        is_left = np.argsort(orders[candidate // n]) <= candidate % n
        return np.where(is_left == is_left[0], 0, 1)  # the first category takes the first branch

    return np.concatenate([every_cut(present[order]) for order in orders]), branches_of


def _falling(numbers: Floats) -> Ints:
    """The positions from the largest number to the smallest. Equal ones keep their order."""
    return np.argsort(-np.rint(numbers * ORDER_PRECISION), kind="stable")
