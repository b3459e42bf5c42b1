"""Pruning on a validation set, a node at a time: a change stands only if the score improves."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Ints
from core.evaluation.metrics import Metric
from core.tables.dataset import Dataset
from core.trees.conventions import TIE
from core.trees.fit import Progress
from core.trees.tree import Tree


@dataclass(frozen=True)
class Decision:
    """One trial: of splitting a leaf in pre-pruning, of making a node a leaf in post-pruning."""

    node: int
    before: float  # the whole tree's validation score
    after: float  # and what it would be with the change
    keeps_split: bool


@dataclass(frozen=True, eq=False)
class Pruning:
    tree: Tree  # unpruned
    is_pre: bool
    decisions: tuple[Decision, ...]

    def collapsed(self, steps: int) -> list[int]:
        """The unpruned tree's splits that do not stand after so many decisions."""
        made = self.decisions[:steps]
        if not self.is_pre:
            return [each.node for each in made if not each.keeps_split]
        kept = {each.node for each in made if each.keeps_split}
        return [node for node in np.flatnonzero(~self.tree.is_leaf).tolist() if node not in kept]

    def after(self, steps: int) -> Tree:
        return self.tree.collapse(self.collapsed(steps))


def pre_prune(tree: Tree, validation: Dataset, metric: Metric, progress: Progress) -> Pruning:
    """From the root down, split a leaf only if that improves the score. It never looks ahead.

    A node's split depends only on its own rows, so the unpruned tree holds every split on offer.
    """
    judge = _Judge(tree, validation, metric, np.zeros(len(validation), np.int64))
    decisions: list[Decision] = []
    waiting = [0]
    for node in waiting:
        if children := tree.children(node):
            progress(len(decisions), len(tree) - tree.n_leaves)
            before, after, is_better = judge.try_stopping_at(list(children))
            decisions.append(Decision(node, before, after, keeps_split=is_better))
            waiting += children if is_better else []
    return Pruning(tree, True, tuple(decisions))


def post_prune(tree: Tree, validation: Dataset, metric: Metric, progress: Progress) -> Pruning:
    """From the deepest splits up, make a node a leaf only if that improves the score."""
    judge = _Judge(tree, validation, metric, tree.leaves(validation.X))
    deepest_first = sorted(tree.splits_by_level(), key=lambda node: -int(tree.depth[node]))
    decisions: list[Decision] = []
    for node in deepest_first:
        progress(len(decisions), len(deepest_first))
        before, after, is_better = judge.try_stopping_at([node])
        decisions.append(Decision(node, before, after, keeps_split=not is_better))
    return Pruning(tree, False, tuple(decisions))


class _Judge:
    """Knows the node at which each validation row stops in the tree as it stands."""

    def __init__(self, tree: Tree, validation: Dataset, metric: Metric, stops: Ints) -> None:
        self.tree, self.y, self.metric, self.stops = tree, validation.y, metric, stops
        self.score = self._score(stops)
        self.rows = {0: np.arange(len(validation))}  # those that pass through each node
        for node in tree.splits_by_level():
            split, own = tree.split(node), self.rows[node]
            assert split
            parts = split.partition(validation.X[own, split.feature])
            self.rows |= zip(tree.children(node), (own[part] for part in parts), strict=True)

    def try_stopping_at(self, nodes: list[int]) -> tuple[float, float, bool]:
        """The score before and after these nodes become leaves. They stay so if it is better."""
        stops, before = self.stops.copy(), self.score
        for node in nodes:
            stops[self.rows[node]] = node
        after = self._score(stops)
        is_better = self.metric.sign * (after - before) > TIE * abs(before)
        if is_better:
            self.stops, self.score = stops, after
        return before, after, is_better

    def _score(self, stops: Ints) -> float:
        shares = self.tree.shares(stops) if self.metric.needs_probabilities else None
        return self.metric.score(self.y, self.tree.value[stops], shares)
