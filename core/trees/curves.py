"""The score of every smaller tree, from one pass of the rows down the large one.

Each split saves some error, or adds some. A smaller tree's error is the root's, less what its own
splits save. Error means misclassified rows, or the sum of squared residuals.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import starmap

import numpy as np

from core.arrays import Array, Floats, Ints
from core.checkpoints import checkpoint
from core.evaluation.classification import Tally
from core.evaluation.metrics import Metric, class_sizes, metric_for
from core.tables.dataset import Dataset
from core.trees.tree import Tree


def _climb(tree: Tree, data: Dataset) -> Iterator[tuple[Ints, Floats]]:
    """Every row climbs from its leaf to the root: at each step, the nodes and the rows' targets."""
    nodes, y, parent = tree.leaves(data.X), data.y, tree.parent.astype(np.int64)
    while len(nodes):
        checkpoint()
        yield nodes, y
        below_root = nodes > 0
        nodes, y = parent[nodes[below_root]], y[below_root]


def node_errors(tree: Tree, data: Dataset, metric: Metric | None = None) -> Floats:
    """For each node, the error that it would make as a leaf, on the rows that pass through it."""
    errors, value, losses = np.zeros(len(tree)), tree.value.copy(), (metric or Metric("mse")).losses
    for nodes, y in _climb(tree, data):
        np.add.at(
            errors, nodes, (value[nodes] != y) * 1.0 if data.classes else losses(y, value[nodes])
        )
    return errors


def node_counts(tree: Tree, data: Dataset) -> Array:
    """(nodes, classes) the rows of each class that pass through each node."""
    counts = np.zeros((len(tree), len(tree.classes)), np.int32)
    for nodes, y in _climb(tree, data):
        np.add.at(counts.ravel(), nodes * len(tree.classes) + y.astype(np.int64), np.int32(1))
    return counts


def training_errors(tree: Tree) -> Floats:
    """The same for the rows that the tree grew on, which its nodes have counted already."""
    errors = tree.rows - tree.counts.max(axis=1) if tree.classes else tree.rows * tree.impurity
    return np.asarray(errors, dtype=np.float64)


def running_total(tree: Tree, per_node: Floats, appears: Ints, length: int) -> Floats:
    """A sum over the leaves of trees 0, 1, 2, …, where tree k has the splits with appears <= k."""
    change = np.bincount(tree.parent[1:], per_node[1:], len(tree)) - per_node
    splits = ~tree.is_leaf
    by_tree = np.bincount(appears[splits], change[splits], length)[:length]
    total: Floats = np.maximum(per_node[0] + np.cumsum(by_tree), 0)
    return total


# A tree, the rows to score it on, and the first of the smaller trees to have each of its splits.
Trial = tuple[Tree, Dataset, Ints]


def subtree_scores(metric: Metric, trials: Iterable[Trial], length: int) -> Floats:
    """The score of trees 0, 1, 2, …. Several trials, such as folds, pool their rows.

    Probabilities of different trees do not rank together, so there the trials' scores are averaged.
    """
    if metric.needs_probabilities:
        return metric.average(np.transpose([_ranked(metric, *trial, length) for trial in trials]))
    if metric.n_classes:
        hits, predicted = np.zeros((2, length, metric.n_classes), np.int32)
        # starmap lets go of each fold's tree before the next has grown.
        actual = np.sum(list(starmap(partial(_add_tallies, hits, predicted), trials)), axis=0)
        return metric.from_tally(Tally(hits, predicted, np.broadcast_to(actual, hits.shape)))
    errors, targets = np.zeros(length), []
    for tree, rows, appears in trials:
        errors += running_total(tree, node_errors(tree, rows, metric), appears, length)
        targets.append(rows.y)
    y = np.concatenate(targets)
    return metric.from_loss(errors / len(y), y)


def _add_tallies(hits: Array, predicted: Array, tree: Tree, rows: Dataset, appears: Ints) -> Ints:
    """Adds to these two parts of a Tally, each (trees, classes). Gives the rows of each class."""
    passing, right = np.zeros((2, len(tree)))
    for nodes, y in _climb(tree, rows):
        np.add.at(passing, nodes, 1.0)
        np.add.at(right, nodes, (tree.value[nodes] == y) * 1.0)
    for code in range(len(tree.classes)):
        says_it = tree.value == code
        for part, per_node in ((hits, right), (predicted, passing)):
            part[:, code] += running_total(tree, says_it * per_node, appears, len(part)).astype(int)
        checkpoint()
    return class_sizes(rows)


def _ranked(metric: Metric, tree: Tree, rows: Dataset, appears: Ints, length: int) -> Floats:
    counts = node_counts(tree, rows)
    # A node is a leaf from when its parent splits until it splits itself.
    since, until = np.r_[0, appears[tree.parent[1:]]], np.where(tree.is_leaf, length, appears)
    until[~counts.any(axis=1)] = 0
    changes = np.unique(since[since < length])
    leaves = (np.flatnonzero((since <= k) & (k < until)) for k in changes)
    by_class = (metric.ranked(tree.shares(own), counts[own]) for own in leaves)
    scores = np.array([metric.average(each) for each in by_class])
    return np.asarray(scores[np.searchsorted(changes, np.arange(length), side="right") - 1])


@dataclass(frozen=True, eq=False)
class Curve:
    """Trees from the root alone to the whole, each the top of the next."""

    leaves: Ints
    training: Floats
    test: Floats


def score_curve(
    tree: Tree,
    train: Dataset,
    test: Dataset,
    appears: Ints,
    length: int,
    metric: Metric | None = None,
) -> Curve:
    metric = metric or metric_for(train)
    return Curve(
        running_total(tree, np.ones(len(tree)), appears, length).astype(np.int64),
        *(subtree_scores(metric, [(tree, rows, appears)], length) for rows in (train, test)),
    )
