"""A node while its tree grows: the rows that reach it, and their statistics."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from core.arrays import Array, Floats, Ints
from core.checkpoints import checkpoint
from core.tables.dataset import Dataset
from core.trees.class_weights import class_weighted
from core.trees.conventions import TIE
from core.trees.impurity import class_impurity, squared_error, total, weighted_mean
from core.trees.seeding import derive_seed
from core.trees.settings import TreeSettings
from core.trees.split import Split

# The statistics of a set of rows are sums, so those of two sets add up to those of their union.
# The last axis holds: samples, weight, and then each class's weight, or else Σ w z and Σ w z²,
# where z is the target less the node's mean, over the node's standard deviation.
SAMPLES, WEIGHT, TARGET = 0, 1, slice(2, None)


@dataclass(eq=False)
class Node:
    data: Dataset
    settings: TreeSettings  # with the criterion spelt out
    rows: Ints  # positions in `data`
    weights: Array  # of those rows; integers stand for so many copies
    depth: int = 0
    seed: int | None = None  # in a forest, for shuffling the features
    split: Split | None = None
    children: list["Node"] = field(default_factory=list)
    by_hand: bool = False  # whether a person chose the split

    @classmethod
    def root(
        cls,
        data: Dataset,
        settings: TreeSettings,
        weights: Array | None = None,
        seed: int | None = None,
    ) -> "Node":
        weights = class_weighted(data, settings.class_weight, weights)
        rows = np.flatnonzero(weights)
        return cls(data, settings.for_task(data.task), rows, weights[rows], seed=seed)

    def x(self, feature: int) -> Floats:
        return self.data.X[:, feature][self.rows]

    @cached_property
    def y(self) -> Floats:
        return self.data.y[self.rows]

    @cached_property
    def weight(self) -> float:
        return total(self.weights)

    @cached_property
    def counts(self) -> Array:
        """The weight of each class; empty for regression."""
        if not self.data.classes:
            return np.zeros(0)
        return np.bincount(self.y.astype(np.int64), self.weights, len(self.data.classes))

    @cached_property
    def value(self) -> float:
        """What it predicts: the commonest class, or the mean."""
        if self.data.classes:
            return _first_largest(self.counts)
        return weighted_mean(self.y, self.weights)

    @cached_property
    def impurity(self) -> float:
        if self.data.classes:
            return float(class_impurity(str(self.settings.criterion), self.counts))
        return squared_error(self.y, self.weights)

    @property
    def tolerance(self) -> float:
        """Two gains at this node are equal if they differ by no more than this."""
        return TIE * self.impurity

    def statistics_by(self, groups: Ints, n_groups: int) -> Floats:
        """(groups, statistics), given the group of each row."""
        checkpoint()
        samples = self.weights if self.weights.dtype.kind == "i" else None
        sums = [np.bincount(groups, each, n_groups) for each in (samples, self.weights)]
        if n_classes := len(self.data.classes):
            cells = groups * n_classes + self.y.astype(np.int64)
            counts = np.bincount(cells, self.weights, n_groups * n_classes)
            sums.append(counts.reshape(n_groups, n_classes))
        else:
            z = self.y - self.y[0]  # in two steps, which keeps the digits of targets far from 0
            z = (z - weighted_mean(z, self.weights)) / (np.sqrt(self.impurity) or 1)
            sums += [np.bincount(groups, self.weights * z**power, n_groups) for power in (1, 2)]
        return np.column_stack(sums).astype(np.float64)

    def impurity_of(self, statistics: Floats) -> Floats:
        """The impurity of any parts of this node, from their statistics."""
        if self.data.classes:
            return np.asarray(class_impurity(str(self.settings.criterion), statistics[..., TARGET]))
        means = target_means(statistics)
        variance = means[..., 1] - means[..., 0] ** 2  # E z² − (E z)²
        return self.impurity * np.where(variance > TIE * means[..., 1], variance, 0)

    def partition(self, split: Split) -> list["Node"]:
        """Make the split, and give each branch's rows to a new child."""
        values = self.x(split.feature)
        for branch, part in enumerate(split.partition(values)):
            seed = None if self.seed is None else derive_seed(self.seed, branch)
            rows, weights = self.rows[part], self.weights[part]
            self.children.append(
                Node(self.data, self.settings, rows, weights, self.depth + 1, seed)
            )
        # What training never met here will take the largest branch.
        largest = _first_largest(np.array([child.weight for child in self.children]))
        saw_missing = bool(np.isnan(values).any())
        self.split = replace(
            split,
            missing_branch=split.missing_branch if saw_missing else largest,
            unseen_branch=0 if split.kind == "missing" else largest,
            saw_missing=saw_missing,
        )
        return self.children


def target_means(statistics: Floats) -> Floats:
    """The share of each class, or the means of z and z²; all 0 for no rows."""
    weight = statistics[..., WEIGHT, np.newaxis]
    return statistics[..., TARGET] / np.where(weight > 0, weight, 1)


def _first_largest(weights: Array) -> int:
    return int(np.argmax(weights >= weights.max() * (1 - TIE)))
