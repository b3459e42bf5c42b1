"""Cost-complexity pruning: keep the tree with the least impurity + α × leaves."""

from dataclasses import dataclass
from functools import cached_property, partial
from heapq import heappop, heappush

import numpy as np

from core.arrays import Floats, Ints
from core.checkpoints import waited_for
from core.evaluation.folds import assign_folds, most_folds
from core.evaluation.metrics import Metric, metric_for
from core.tables.dataset import Dataset
from core.trees.curves import Trial, running_total, subtree_scores
from core.trees.fit import Progress, TreeGrower
from core.trees.tree import Tree

FOLDS = 5
SAME = 1e-9  # alphas this close, relatively, differ only by rounding


@dataclass(frozen=True, eq=False)
class PruningPath:
    """The trees that some α keeps, from the root alone (0) to the whole tree (last)."""

    tree: Tree
    alphas: Floats  # the least α that keeps each one; falling, to 0
    appears: Ints  # for each split, the first of the trees to have it

    def __len__(self) -> int:
        return len(self.alphas)

    @property
    def impurities(self) -> Floats:
        """Each tree's leaves' impurity, weighted by their rows."""
        weighted = self.tree.rows * self.tree.impurity / self.tree.rows[0]
        return running_total(self.tree, weighted, self.appears, len(self))

    @cached_property
    def typical_alphas(self) -> Floats:
        """An α well inside each tree's range: the geometric mean of its ends, as CART takes."""
        roots = np.sqrt(self.alphas)
        typical = np.concatenate([2 * self.alphas[:1], roots[:-1] * roots[1:]])
        if len(self) > 1 and self.alphas[-2] == 0:
            # Any α above 0 cuts the splits that gain nothing.
            typical[-2] = self.alphas[-3] / 2 if len(self) > 2 else 1.0
        return typical

    def at(self, alpha: float) -> int:
        """Which tree this α keeps. As in scikit-learn, 0 prunes nothing."""
        return int((self.alphas > alpha).sum()) if alpha > 0 else len(self) - 1

    def short_alpha(self, index: int) -> float:
        """An α that keeps this tree, in as few digits as will do."""
        typical = float(self.typical_alphas[index])
        rounded = (float(f"{typical:.{digits}g}") for digits in range(2, 17))
        return next((alpha for alpha in rounded if self.at(alpha) == index), typical)

    def pruned(self, index: int) -> Tree:
        return self.tree.collapse(np.flatnonzero(self.appears > index))


def effective_alphas(tree: Tree) -> Floats:
    """For each node, the least α at which pruning leaves it no children; 0 on a leaf.

    A branch's effective α is the impurity that it removes for each leaf that it adds. The books cut
    the weakest link and look again, which takes time in n². One pass from the leaves up gives the
    same: the branches below a node that are stronger than it fall when it does, so count with it.
    """
    removed, added = (tree.rows * tree.gain / tree.rows[0]).tolist(), (tree.n_children - 1).tolist()
    parents, splits = tree.parent.tolist(), np.flatnonzero(~tree.is_leaf).tolist()
    alphas = [0.0] * len(tree)
    below: dict[int, list[tuple[float, int]]] = {}  # for each node, a heap with the strongest first
    for node in reversed(splits):  # children come after their parents
        heap = below.pop(node, [])
        while heap and -heap[0][0] >= removed[node] / added[node]:
            _, stronger = heappop(heap)
            removed[node] += removed[stronger]
            added[node] += added[stronger]
        alphas[node] = removed[node] / added[node]
        heappush(heap, (-alphas[node], node))
        smaller, larger = sorted((heap, below.get(parents[node], [])), key=len)
        for branch in smaller:
            heappush(larger, branch)
        below[parents[node]] = larger
    for node in splits[1:]:  # nothing outlasts its parent
        alphas[node] = min(alphas[node], alphas[parents[node]])
    return np.array(alphas)


def pruning_path(tree: Tree) -> PruningPath:
    effective = effective_alphas(tree)
    falling = np.unique(effective[~tree.is_leaf])[::-1]
    distinct = np.ones(len(falling), dtype=bool)
    distinct[1:] = falling[1:] < falling[:-1] * (1 - SAME)
    alphas = np.append(falling[distinct], 0.0)
    # A split is in each tree whose α is below its own; one worth nothing, in the last alone.
    appears = np.searchsorted(-alphas[:-1], -effective, side="right")
    return PruningPath(tree, alphas, appears)


def fold_count(train: Dataset) -> int:
    """Below 2, there are too few rows to cross-validate."""
    return min(FOLDS, most_folds(train))


def cross_validate(
    path: PruningPath, train: Dataset, progress: Progress, metric: Metric | None = None
) -> Floats:
    """Each tree's score when its α prunes trees that have not seen the rows being scored.

    Every training row is scored once, and the errors are pooled, so that small folds do no harm.
    """
    folds, alphas = assign_folds(train, fold_count(train)), path.typical_alphas.copy()
    alphas[0] = np.inf  # the root alone, in every fold
    grower = TreeGrower(train, path.tree.settings)

    def trial(fold: int) -> Trial:
        progress(fold, fold_count(train))
        tree = waited_for(partial(grower.grow, weights=folds != fold), grower.cancel)
        appears = np.searchsorted(-alphas, -effective_alphas(tree), side="right")
        return tree, train.take(np.flatnonzero(folds == fold)), np.minimum(appears, len(path) - 1)

    trials = map(trial, range(fold_count(train)))
    return subtree_scores(metric or metric_for(train), trials, len(path))


def best_tree(scores: Floats, metric: Metric | None = None) -> int:
    """The smallest of the trees with the best score."""
    merit = scores * (metric.sign if metric else 1)
    return int(np.argmax(merit >= merit.max() - SAME * abs(merit.max())))
