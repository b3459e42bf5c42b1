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
    larger,
    purity,
)
from core.engine.jit import Record, inline
from core.engine.rows import LABEL_BITS, label_of, row_of, samples_of
from core.trees.conventions import TIE

FEW_TARGETS = 8  # for `most_purity`; it changes only the speed
# A node keeps its parent's targets if, in their units, its variance is at least this much,
LEAST_VARIANCE = (TARGET_SCALE / 8) ** 2
FURTHEST_MEAN = 32  # and its mean is within so many standard deviations of 0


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
def measure_numbers(
    criterion: Criterion, rows: Array, y: Array, node: Record, growing: Record
) -> tuple[NodeStatistics, bool]:
    """For numbers without weights. Also says whether it standardised the targets afresh."""
    n, total, shift = _mean_and_variance(criterion, rows, y, y[:0], node)
    variance = node.variance * growing.scale * growing.scale
    is_far = float(total) * float(total) > variance * n * n * FURTHEST_MEAN**2
    is_fresh = (node.variance > 0) & ((variance < LEAST_VARIANCE) | is_far)
    if is_fresh:
        growing.scale = scale = TARGET_SCALE / np.sqrt(node.variance)
        origin, variance, total = y[row_of(rows[0])], TARGET_SCALE**2, 0
        for i in range(len(rows)):
            target = samples_of(rows[i]) * int((y[row_of(rows[i])] - origin - shift) * scale)
            criterion.targets[row_of(rows[i])], total = target, total + target
    criterion.totals[0], lacking = total, larger(n * variance, 1.0)
    unit, unsplit = node.variance / lacking, child_purity(criterion, n, total)
    return NodeStatistics(n, total, node.variance, unit, TIE * lacking, unsplit), is_fresh


@inline
def measure_weighted(
    criterion: Criterion, rows: Array, y: Array, weights: Array, node: Record, counts: Array
) -> NodeStatistics:
    """For weights that are not whole numbers."""
    weight, total = 0.0, 0
    for i in range(len(rows)):
        weight += weights[row_of(rows[i])]
    node.weight = weight
    for label in range(len(counts)):
        counts[label], criterion.totals[label] = 0, 0
    for i in range(len(rows)):
        row, label = row_of(rows[i]), label_of(rows[i])
        criterion.weights[row] = own = max(1, int(weights[row] / weight * WEIGHT_SCALE))
        total += own
        if len(counts):
            counts[label] += weights[row]
            criterion.totals[label] += own
    if criterion.kind == SQUARED_ERROR:
        _standardise_weighted(criterion, rows, y, weights, node)
    whole = NodeStatistics(len(rows), total, 0.0, 0.0, 0.0, 0.0)
    unsplit = purity(criterion, all_on_the_right(criterion, whole))
    if criterion.kind == SQUARED_ERROR:
        unit = node.variance / WEIGHT_SCALE
        return NodeStatistics(len(rows), total, node.variance, unit, TIE * WEIGHT_SCALE, unsplit)
    node.value = _first_largest(counts)
    lacking, unit = (0.0 if criterion.kind == ENTROPY else float(total)) - unsplit, 1 / WEIGHT_SCALE
    return NodeStatistics(len(rows), total, lacking * unit, unit, TIE * lacking, unsplit)


@inline
def _mean_and_variance(
    criterion: Criterion, rows: Array, y: Array, weights: Array, node: Record
) -> tuple[int, int, float]:
    """Record them. Gives the samples, the sum of `targets`, and the mean less the first target."""
    origin = y[row_of(rows[0])]  # measuring from here keeps the digits of targets far from zero
    n, total, shift, squares = 0, 0, 0.0, 0.0
    for i in range(len(rows)):
        entry = rows[i]
        n, total = n + samples_of(entry), total + criterion.targets[row_of(entry)]
        shift += _weight_of(criterion, entry, weights) * (y[row_of(entry)] - origin)
    if not criterion.is_weighted:
        node.weight = n
    if len(rows) == 1:
        node.value, node.variance = origin + 0.0, 0.0
        return n, total, 0.0
    shift /= node.weight
    for i in range(len(rows)):
        deviation = y[row_of(rows[i])] - origin - shift
        squares += _weight_of(criterion, rows[i], weights) * deviation * deviation
    node.value, node.variance = origin + shift, squares / node.weight
    return n, total, shift


@inline
def _standardise_weighted(
    criterion: Criterion, rows: Array, y: Array, weights: Array, node: Record
) -> None:
    origin, shift = y[row_of(rows[0])], _mean_and_variance(criterion, rows, y, weights, node)[2]
    scale, total = WEIGHT_SCALE / np.sqrt(node.variance), 0
    for i in range(len(rows) if node.variance > 0 else 0):
        row = row_of(rows[i])
        target = int(weights[row] / node.weight * ((y[row] - origin - shift) * scale))
        criterion.targets[row], total = target, total + target
    criterion.totals[0] = total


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
    criterion: Criterion, node: NodeStatistics, rows: Array, y: Array, in_two: bool, n_features: int
) -> float:
    """No split of the node is purer. In two, that is the best split on the target itself."""
    if criterion.is_weighted or not in_two:
        return node.purity + node.tolerance / TIE
    if criterion.kind == GINI:  # the commonest class against the rest
        most = 0
        for label in range(len(criterion.totals)):
            most = max(most, criterion.totals[label])
        return most + child_purity(criterion, node.samples - most, node.sum - most * most)
    if criterion.kind == ENTROPY or not 2 < len(rows) <= min(FEW_TARGETS, n_features // 2):
        return node.purity + node.tolerance / TIE
    best = 0.0
    for i in range(len(rows)):
        samples, total, cut = 0, 0, y[row_of(rows[i])]
        for j in range(len(rows)):
            is_left = int(y[row_of(rows[j])] <= cut)
            samples += is_left * samples_of(rows[j])
            total += is_left * criterion.targets[row_of(rows[j])]
        right = child_purity(criterion, node.samples - samples, node.sum - total)
        best = max(best, child_purity(criterion, samples, total) + right)
    return best
