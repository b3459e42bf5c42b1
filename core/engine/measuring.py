"""A new node's weight, prediction and impurity, and the sums that its search starts from."""

import numpy as np

from core.arrays import Array
from core.engine.criterion import (
    ENTROPY,
    ENTROPY_SCALE,
    GINI,
    SQUARED_ERROR,
    TARGET_SCALE,
    WEIGHT_SCALE,
    Criterion,
    NodeStatistics,
    all_on_the_right,
    child_purity,
    purity,
)
from core.engine.jit import Record, inline
from core.engine.rows import LABEL_BITS, label_of, row_of, samples_of
from core.trees.conventions import TIE

FEW_TARGETS = 8  # for `most_purity`; it changes only the speed
SAMPLE_BITS = 14  # what a sum of so many bits' worth of standardised targets leaves free


@inline
def sample_bits(criterion: Criterion, samples: int) -> int:
    """So many low bits of `node_targets` hold the samples, so that one addition sums both."""
    is_packed = criterion.kind == SQUARED_ERROR and not criterion.is_weighted
    return SAMPLE_BITS if is_packed and samples < 1 << SAMPLE_BITS else 0


@inline
def measure_counts(criterion: Criterion, counts: Array, node: Record) -> NodeStatistics:
    """For classes without weights. The split that made the node has counted them."""
    n, total, commonest = 0, 0, 0
    for label in range(len(counts)):
        criterion.totals[label] = count = int(counts[label])
        n, total = n + count, total + criterion.terms[count]
        commonest = max(commonest, (count << LABEL_BITS) - label)  # of equals, the first
    node.weight, node.value = n, -commonest & ((1 << LABEL_BITS) - 1)
    unit = (
        criterion.inverses[n] / ENTROPY_SCALE
        if criterion.kind == ENTROPY
        else criterion.inverses[n]
    )
    unsplit = child_purity(criterion, n, total)
    lacking = child_purity(criterion, n, criterion.terms[n]) - unsplit
    return NodeStatistics(n, total, lacking * unit, unit, TIE * lacking, unsplit)


@inline
def measure_rows(
    criterion: Criterion, rows: Array, y: Array, weights: Array, node: Record, counts: Array
) -> NodeStatistics:
    """For numbers, or with weights. `weights` is empty if they are whole numbers."""
    n, weight, total = 0, 0.0, 0
    if criterion.kind == SQUARED_ERROR and not criterion.is_weighted:
        n, total = _measure_numbers(criterion, rows, y, weights, node)
        lacking = n * TARGET_SCALE * TARGET_SCALE
        unit, unsplit = node.variance / lacking, child_purity(criterion, n, total)
        return NodeStatistics(n, total, node.variance, unit, TIE * lacking, unsplit)
    for i in range(len(rows)):
        weight += weights[row_of(rows[i])]
    node.weight = weight
    for label in range(len(counts)):
        counts[label], criterion.totals[label] = 0, 0
    for i in range(len(rows)):
        row, label = row_of(rows[i]), label_of(rows[i])
        criterion.weights[row] = own = max(1, int(weights[row] / weight * WEIGHT_SCALE))
        criterion.node_targets[i], total = own, total + own
        if len(counts):
            counts[label] += weights[row]
            criterion.totals[label] += own
    if criterion.kind == SQUARED_ERROR:
        _measure_numbers(criterion, rows, y, weights, node)
    whole = NodeStatistics(len(rows), total, 0.0, 0.0, 0.0, 0.0)
    unsplit = purity(criterion, all_on_the_right(criterion, whole))
    if criterion.kind == SQUARED_ERROR:
        unit = node.variance / WEIGHT_SCALE
        return NodeStatistics(len(rows), total, node.variance, unit, TIE * WEIGHT_SCALE, unsplit)
    node.value = _first_largest(counts)
    lacking, unit = (0.0 if criterion.kind == ENTROPY else float(total)) - unsplit, 1 / WEIGHT_SCALE
    return NodeStatistics(len(rows), total, lacking * unit, unit, TIE * lacking, unsplit)


@inline
def _measure_numbers(
    criterion: Criterion, rows: Array, y: Array, weights: Array, node: Record
) -> tuple[int, int]:
    """Record the mean and variance, and each row's standardised target.

    Gives the samples, and the sum of those targets.
    """
    origin = y[row_of(rows[0])]  # measuring from here keeps the digits of targets far from zero
    offsets, node_targets, n, mean, squares = criterion.offsets, criterion.node_targets, 0, 0.0, 0.0
    for i in range(len(rows)):
        offsets[i] = offset = y[row_of(rows[i])] - origin
        n, mean = n + samples_of(rows[i]), mean + _weight_of(criterion, rows[i], weights) * offset
    if not criterion.is_weighted:
        node.weight = n
    if len(rows) == 1:
        node.value, node.variance = origin + 0.0, 0.0
        return n, 0
    mean /= node.weight
    for i in range(len(rows)):
        offsets[i] = deviation = offsets[i] - mean
        squares += _weight_of(criterion, rows[i], weights) * deviation * deviation
    node.value, node.variance = origin + mean, squares / node.weight
    if not node.variance > 0:
        return n, 0
    scale, shift, total = TARGET_SCALE / np.sqrt(node.variance), sample_bits(criterion, n), 0
    for i in range(len(rows)):
        z = offsets[i] * scale
        if criterion.is_weighted:
            share = weights[row_of(rows[i])] / node.weight
            target = int(share * z * (WEIGHT_SCALE / TARGET_SCALE))
        else:
            target = samples_of(rows[i]) * ((int(z) << shift) + int(shift > 0))
        node_targets[i], total = target, total + target
    for i in range(len(rows) if len(criterion.targets) else 0):
        criterion.targets[row_of(rows[i])] = node_targets[i] >> shift
    criterion.totals[0] = total >> shift
    return n, total >> shift


@inline
def _weight_of(criterion: Criterion, entry: int, weights: Array) -> float:
    return float(weights[row_of(entry)] if criterion.is_weighted else samples_of(entry))


@inline
def _first_largest(weights: Array) -> int:
    largest, first = 0.0, 0
    for i in range(len(weights)):
        largest = max(largest, weights[i])
    while weights[first] < largest * (1 - TIE):
        first += 1
    return first


@inline
def most_purity(
    criterion: Criterion, node: NodeStatistics, rows: Array, y: Array, in_two: bool
) -> float:
    """No split of the node is purer. In two, that is the best split on the target itself."""
    if criterion.is_weighted or not in_two:
        return node.purity + node.tolerance / TIE
    if criterion.kind == GINI:  # the commonest class against the rest
        most = 0
        for label in range(len(criterion.totals)):
            most = max(most, criterion.totals[label])
        return most + child_purity(criterion, node.samples - most, node.sum - most * most)
    if criterion.kind == ENTROPY or not 2 < len(rows) <= FEW_TARGETS:
        return node.purity + node.tolerance / TIE
    best, shift = 0.0, sample_bits(criterion, node.samples)
    for i in range(len(rows)):
        samples, total, cut = 0, 0, y[row_of(rows[i])]
        for j in range(len(rows)):
            is_left = int(y[row_of(rows[j])] <= cut)
            samples += is_left * samples_of(rows[j])
            total += is_left * (criterion.node_targets[j] >> shift)
        right = child_purity(criterion, node.samples - samples, node.sum - total)
        best = max(best, child_purity(criterion, samples, total) + right)
    return best
