"""The two sides of a candidate split, kept up to date as entries cross from right to left.

For a side of n rows, with c rows in each class or with targets y:

    n · Gini          = n − (Σ c²) / n
    n · entropy       = 0 − (Σ c log c − n log n)
    n · squared error = Σ y² − (Σ y)² / n

The first term adds up to the same for every split. So the best split is the one whose sides have
most of the second, called purity here, and that needs only n and one running sum. The sums are
whole numbers, so the order in which they were added up cannot change a tree.
"""

from typing import NamedTuple

import numpy as np

from core.trees.kernels.compiled import inline
from core.trees.kernels.lines import label_of, slot_of
from core.trees.kernels.nodes import TIE, Array, Node

GINI, ENTROPY, SQUARED_ERROR = range(3)
ENTROPY_SCALE = 2.0**34  # c log c is held in units of one over this
AMOUNT_SCALE = 2.0**36  # and a target in units of the node's standard deviation over this


class Sums(NamedTuple):
    criterion: int
    min_rows: int  # in a leaf
    weights: Array  # (slots,) how many rows an entry stands for
    amounts: Array  # (slots,) the sum of their targets, about the node's mean; empty for classes
    terms: Array  # (rows + 1,) c² or c log c, for every count c
    inverses: Array  # (rows + 1,) 1 / n, since a look-up is quicker than a division
    totals: Array  # (classes,) the node's class counts
    left_counts: Array  # (classes,)
    leap_counts: Array  # (classes,) room for `leap`


class Sides(NamedTuple):
    left_rows: int
    right_rows: int
    left_sum: int
    right_sum: int


class Whole(NamedTuple):
    """A node before it is split."""

    rows: int
    sum: int
    impurity: float
    unit: float  # the gain that one unit of purity is worth
    tolerance: float  # purities closer than this are equal


@inline
def with_criterion(sums: Sums, criterion: int) -> Sums:
    return Sums(criterion, *sums[1:])


@inline
def purity(sums: Sums, rows: int, total: int) -> float:
    result: float
    if sums.criterion == GINI:
        result = total * sums.inverses[np.uintp(rows)]
    elif sums.criterion == ENTROPY:
        result = float(total - sums.terms[np.uintp(rows)])
    else:
        result = float(total) * float(total) * sums.inverses[np.uintp(rows)]
    return result


@inline
def purity_of_both(sums: Sums, sides: Sides) -> float:
    left = purity(sums, sides.left_rows, sides.left_sum)
    return left + purity(sums, sides.right_rows, sides.right_sum)


@inline
def is_allowed(sums: Sums, sides: Sides) -> bool:
    return min(sides.left_rows, sides.right_rows) >= sums.min_rows


@inline
def all_on_the_right(sums: Sums, whole: Whole) -> Sides:
    for label in range(len(sums.left_counts)):
        sums.left_counts[label] = 0
    return Sides(0, whole.rows, 0, whole.sum)


@inline
def cross(sums: Sums, sides: Sides, entry: int, direction: int) -> Sides:
    """Move an entry to the left (direction 1), or back (−1)."""
    weight = direction * sums.weights[slot_of(entry)]
    if sums.criterion == SQUARED_ERROR:
        left_change = direction * sums.amounts[slot_of(entry)]
        right_change = -left_change
    else:
        label, terms = label_of(entry), sums.terms
        left = sums.left_counts[label]
        right = sums.totals[label] - left
        sums.left_counts[label] = left + weight
        left_change = terms[np.uintp(left + weight)] - terms[np.uintp(left)]
        right_change = terms[np.uintp(right - weight)] - terms[np.uintp(right)]
    return Sides(
        sides.left_rows + weight,
        sides.right_rows - weight,
        sides.left_sum + left_change,
        sides.right_sum + right_change,
    )


@inline
def cross_all(sums: Sums, sides: Sides, entries: Array, direction: int) -> Sides:
    for i in range(len(entries)):
        sides = cross(sums, sides, entries[i], direction)
    return sides


@inline
def leap(sums: Sums, sides: Sides, entries: Array, bar: float) -> Sides:
    """Move all these entries to the left at once, unless a cut among them might beat the bar.

    Parting rows further never loses purity. So no such cut can beat a split in three: the rows
    before the entries, the rows after them, and the entries themselves as if they were pure.
    """
    if sums.criterion == SQUARED_ERROR:
        after, if_pure = _after_numbers(sums, sides, entries)
    else:
        after, if_pure = _after_classes(sums, sides, entries)
    outside = Sides(sides.left_rows, after.right_rows, sides.left_sum, after.right_sum)
    if purity_of_both(sums, outside) + if_pure > bar:
        return sides
    for label in range(len(sums.left_counts)):
        sums.left_counts[label] = sums.leap_counts[label]
    return after


@inline
def _after_numbers(sums: Sums, sides: Sides, entries: Array) -> tuple[Sides, float]:
    if_pure = 0.0
    for i in range(len(entries)):
        slot = slot_of(entries[i])
        if_pure += purity(sums, sums.weights[slot], sums.amounts[slot])
        sides = cross(sums, sides, entries[i], 1)
    return sides, if_pure


@inline
def _after_classes(sums: Sums, sides: Sides, entries: Array) -> tuple[Sides, float]:
    counts = sums.leap_counts
    for label in range(len(counts)):
        counts[label] = sums.left_counts[label]
    for i in range(len(entries)):
        counts[label_of(entries[i])] += sums.weights[slot_of(entries[i])]
    left_rows, left_sum, right_sum = 0, 0, 0
    for label in range(len(counts)):
        left_rows += counts[label]
        left_sum += sums.terms[np.uintp(counts[label])]
        right_sum += sums.terms[np.uintp(sums.totals[label] - counts[label])]
    moved = left_rows - sides.left_rows
    after = Sides(left_rows, sides.right_rows - moved, left_sum, right_sum)
    return after, purity(sums, moved, sums.terms[moved])


@inline
def measure_classes(sums: Sums, rows: Array, node: Node, counts: Array) -> Whole:
    """Record the node's class counts and prediction, and get ready to search it."""
    for label in range(len(counts)):
        counts[label] = 0
    if len(counts) == 2:  # one sum, kept out of memory, is quicker
        ones = 0
        for i in range(len(rows)):
            ones += label_of(rows[i]) * sums.weights[slot_of(rows[i])]
        counts[0], counts[1] = node.rows - ones, ones
    else:
        for i in range(len(rows)):
            counts[label_of(rows[i])] += sums.weights[slot_of(rows[i])]
    total, commonest = 0, 0
    for label in range(len(counts)):
        sums.totals[label] = counts[label]
        total += sums.terms[counts[label]]
        commonest = label if counts[label] > counts[commonest] else commonest
    node.value = commonest
    n = int(np.int64(node.rows))
    unit = 1 / n if sums.criterion == GINI else 1 / (n * ENTROPY_SCALE)
    shortfall = purity(sums, n, sums.terms[n]) - purity(sums, n, total)  # from a pure node's
    return Whole(n, total, shortfall * unit, unit, TIE * shortfall)


@inline
def measure_numbers(sums: Sums, rows: Array, node: Node, y: Array) -> Whole:
    """Record the node's mean and variance, and get ready to search it."""
    n, weights = np.int64(node.rows), sums.weights
    origin = y[slot_of(rows[0])]  # measuring from here keeps the digits of targets far from zero
    mean, squares, total = 0.0, 0.0, 0
    for i in range(len(rows)):
        row = slot_of(rows[i])
        mean += weights[row] * (y[row] - origin)
    mean /= n
    for i in range(len(rows)):
        row = slot_of(rows[i])
        deviation = y[row] - origin - mean
        squares += weights[row] * deviation * deviation
    variance = squares / n
    node.value, node.variance = origin + mean, variance
    if variance > 0:
        scale = AMOUNT_SCALE / np.sqrt(variance)
        for i in range(len(rows)):
            row = slot_of(rows[i])
            sums.amounts[row] = weights[row] * int((y[row] - origin - mean) * scale)
            total += sums.amounts[row]
    shortfall = n * AMOUNT_SCALE * AMOUNT_SCALE
    return Whole(int(n), total, variance, variance / shortfall, TIE * shortfall)
