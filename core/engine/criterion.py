"""The two children of a candidate split, kept up to date as entries move from right to left.

For a child of n rows, with c rows in each class or with targets y:

    n · Gini          = n − (Σ c²) / n
    n · entropy       = 0 − (Σ c log c − n log n)
    n · squared error = Σ y² − (Σ y)² / n

The first term adds up to the same for every split. So the best split is the one whose children
have most of the second, called *purity* here, and that needs only n and one running sum. Rows are
added up as integers, so their order cannot change a tree.

Weights that are not whole numbers have no table of terms. Then the running sum is the child's
weight, and its purity is worked out from the classes' weights each time.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.engine.jit import inline
from core.engine.rows import label_of, row_of, samples_of

GINI, ENTROPY, SQUARED_ERROR = range(3)
ENTROPY_SCALE = 2.0**34  # c log c is held in units of one over this,
TARGET_SCALE = 2.0**38  # a target in units of a node's standard deviation over this,
WEIGHT_SCALE = 2.0**60  # and a weight in units of the node's weight over this
NO_SPLIT = -np.inf  # the purity of no split at all


class Candidate(NamedTuple):
    """A feature's best split."""

    purity: float
    information: float  # the split information, if the criterion needs it
    n_branches: int
    missing_branch: int  # −1 if the node has no missing values
    low: int  # the bins, or else rows, on either side of a threshold
    high: int  # −1 if only the missing values lie above it
    rule: int  # the highest code on the left; for few categories, a bit for each on the right


class Criterion(NamedTuple):
    kind: int
    is_weighted: bool  # by other than whole numbers
    by_ratio: bool
    min_samples_leaf: int
    weights: Array  # (rows,) in fixed point; empty if they are whole numbers
    targets: Array  # (rows,) weight × target, in fixed point; for classes, the weights again
    terms: Array  # (samples + 1,) c² or c log c, for every count c
    inverses: Array  # (samples + 1,) 1 / n, since a look-up is quicker than a division
    totals: Array  # (classes,) the node's class counts; for numbers, (1,) Σ w y
    left_totals: Array  # the left child's
    skip_totals: Array  # scratch for `skip`


class Children(NamedTuple):
    left_samples: int
    right_samples: int
    left_sum: int
    right_sum: int


class NodeStatistics(NamedTuple):
    samples: int
    sum: int
    impurity: float
    unit: float  # the gain that one unit of purity is worth
    tolerance: float  # purities closer than this are equal
    purity: float  # with no split


@inline
def no_candidate() -> Candidate:
    return Candidate(NO_SPLIT, 0.0, 0, 0, 0, 0, 0)


@inline
def specialised(criterion: Criterion, kind: int, is_weighted: bool) -> Criterion:
    """The same criterion. Given constants, the compiler drops the code for all other cases."""
    return Criterion(kind, is_weighted, criterion.by_ratio and kind == ENTROPY, *criterion[3:])


@inline
def only_counts(criterion: Criterion) -> bool:
    """Whether all that a row adds to a child is its samples, to its class."""
    return criterion.kind != SQUARED_ERROR and not criterion.is_weighted


@inline
def larger(a: float, b: float) -> float:
    """`max`, without its test for NaN."""
    return a if a > b else b


@inline
def all_on_the_right(criterion: Criterion, node: NodeStatistics) -> Children:
    for label in range(len(criterion.left_totals)):
        criterion.left_totals[label] = 0
    return Children(0, node.samples, 0, node.sum)


@inline
def move(criterion: Criterion, children: Children, entry: int) -> Children:
    """Move an entry to the left."""
    row, label, samples = row_of(entry), label_of(entry), samples_of(entry)
    if criterion.is_weighted:
        left_change, right_change = criterion.weights[row], -criterion.weights[row]
        criterion.left_totals[label] += criterion.targets[row]
    elif criterion.kind == SQUARED_ERROR:
        left_change, right_change = criterion.targets[row], -criterion.targets[row]
    else:
        left, terms = criterion.left_totals[label], criterion.terms
        right = criterion.totals[label] - left
        criterion.left_totals[label] = left + samples
        if criterion.kind == GINI:
            left_change, right_change = (
                samples * (samples + 2 * left),
                samples * (samples - 2 * right),
            )
        else:
            left_change = terms[left + samples] - terms[left]
            right_change = terms[right - samples] - terms[right]
    return Children(
        children.left_samples + samples,
        children.right_samples - samples,
        children.left_sum + left_change,
        children.right_sum + right_change,
    )


@inline
def purity(criterion: Criterion, children: Children) -> float:
    if criterion.is_weighted:
        right = _weighted_purity(criterion, children.right_sum, False)
        return _weighted_purity(criterion, children.left_sum, True) + right
    return counted_purity(criterion, children)


@inline
def counted_purity(criterion: Criterion, children: Children) -> float:
    """`purity`, where the weights are known to be whole numbers."""
    left = child_purity(criterion, children.left_samples, children.left_sum)
    return left + child_purity(criterion, children.right_samples, children.right_sum)


@inline
def child_purity(criterion: Criterion, samples: int, total: int) -> float:
    if criterion.kind == ENTROPY:
        return float(total - criterion.terms[samples])
    squares = float(total) if criterion.kind == GINI else float(total) * float(total)
    return float(squares * criterion.inverses[samples])


@inline
def _weighted_purity(criterion: Criterion, weight: int, is_left: bool) -> float:
    result = 0.0
    for label in range(len(criterion.totals)):
        left = criterion.left_totals[label]
        amount = float(left if is_left else criterion.totals[label] - left)
        if amount:
            share = amount / float(weight)
            result += amount * (np.log2(share) if criterion.kind == ENTROPY else share)
    return result


@inline
def is_allowed(criterion: Criterion, children: Children) -> bool:
    return min(children.left_samples, children.right_samples) >= criterion.min_samples_leaf


@inline
def information(share: float) -> float:
    """A branch's term of the split information, which only the gain ratio needs."""
    return float(-share * np.log2(share)) if share > 0 else 0.0


@inline
def skip(criterion: Criterion, children: Children, entries: Array, to_beat: float) -> Children:
    """Move all these entries to the left at once, unless a cut among them might win.

    Parting rows further never loses purity. So no such cut can beat a split in three: the rows
    before the entries, the rows after them, and the entries themselves as if they were pure.
    """
    if criterion.kind == SQUARED_ERROR:
        after, if_pure = _after_numbers(criterion, children, entries)
    else:
        after, if_pure = _after_classes(criterion, children, entries)
    outer = Children(children.left_samples, after.right_samples, children.left_sum, after.right_sum)
    if counted_purity(criterion, outer) + if_pure > to_beat:
        return children
    for label in range(len(criterion.left_totals)):
        criterion.left_totals[label] = criterion.skip_totals[label]
    return after


@inline
def skip_weighted(criterion: Criterion, now: Children, entries: Array, to_beat: float) -> Children:
    """`skip`, for two classes with any weights, as in AdaBoost.

    Purity is convex in the classes' weights on the left. So no cut among the entries can beat all
    four ways of moving either class wholly, or not at all.
    """
    samples, weight, of_second = 0, 0, 0
    for i in range(len(entries)):
        own = criterion.weights[row_of(entries[i])]
        samples, weight = samples + samples_of(entries[i]), weight + own
        of_second += own * label_of(entries[i])
    left, after = criterion.left_totals, now
    first_before, second_before = left[0], left[1]
    n_left, n_right = now.left_samples + samples, now.right_samples - samples
    for corner in range(4):  # the last moves both
        first, second = (corner & 1) * (weight - of_second), (corner >> 1) * of_second
        left[0], left[1] = first_before + first, second_before + second
        moved = first + second
        after = Children(n_left, n_right, now.left_sum + moved, now.right_sum - moved)
        if purity(criterion, after) > to_beat:
            left[0], left[1] = first_before, second_before
            return now
    return after


@inline
def _after_numbers(criterion: Criterion, now: Children, entries: Array) -> tuple[Children, float]:
    if_pure, moved, total = 0.0, 0, 0
    for i in range(len(entries)):
        samples, target = samples_of(entries[i]), criterion.targets[row_of(entries[i])]
        if_pure += child_purity(criterion, samples, target)
        moved, total = moved + samples, total + target
    left, right = now.left_samples + moved, now.right_samples - moved
    return Children(left, right, now.left_sum + total, now.right_sum - total), if_pure


@inline
def _after_classes(criterion: Criterion, now: Children, entries: Array) -> tuple[Children, float]:
    counts, terms = criterion.skip_totals, criterion.terms
    for label in range(len(counts)):
        counts[label] = criterion.left_totals[label]
    for i in range(len(entries)):
        counts[label_of(entries[i])] += samples_of(entries[i])
    left, left_sum, right_sum = 0, 0, 0
    for label in range(len(counts)):
        left += counts[label]
        left_sum += terms[counts[label]]
        right_sum += terms[criterion.totals[label] - counts[label]]
    moved = left - now.left_samples
    after = Children(left, now.right_samples - moved, left_sum, right_sum)
    return after, child_purity(criterion, moved, terms[moved])
