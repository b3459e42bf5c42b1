"""A node's histogram of one feature: the statistics of its rows in each bin.

As in core/trees/node.py, the statistics of some rows are their samples, their weight, and then the
weight of each class, or else Σ weight × target. A node skips the bins and classes that it lacks,
so a small one costs little however many the table has.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.engine.criterion import (
    ENTROPY,
    NO_SPLIT,
    SQUARED_ERROR,
    Children,
    Criterion,
    NodeStatistics,
    all_on_the_right,
    is_allowed,
    larger,
    purity,
)
from core.engine.jit import inline
from core.engine.rows import Flags
from core.engine.vectors import LANES, load, repeated, store, total

SAMPLES, WEIGHT, TARGET = 0, 1, 2


class Histogram(NamedTuple):
    bins: Array  # those that have rows, rising
    statistics: Array  # (bins × width,) for each of those
    n_classes: int  # in the node; 1 for numbers
    n_places: int  # classes that have a place among the statistics: those, or else all
    width: int  # how many statistics there are, with zeros to fill the last vector
    place_of: Array  # (classes,) each class's place
    whole: Array  # (width,) the node's statistics
    exact: Array  # the same as integers, if the rows have weights
    scores: Array  # (candidates,) see `score_moves`
    left: Array  # (width,) scratch for that
    right: Array
    sums: Array  # (bins × width,) scratch for tally.py, which leaves it all zero again
    flags: Flags  # likewise, as are the next two
    batch_sums: Array  # (BATCH × SLOT,)
    batch_flags: Array  # (BATCH × BYTE,)


@inline
def width_for(n_classes: int) -> int:
    return TARGET + (max(1, n_classes) + LANES - 1 & -LANES)


@inline
def for_node(
    histogram: Histogram, criterion: Criterion, node: NodeStatistics, has_every_class: bool
) -> Histogram:
    (bins, statistics), whole, n_classes, n_places = histogram[:2], histogram.whole, 0, 0
    whole[SAMPLES] = node.samples
    whole[WEIGHT] = node.sum if criterion.is_weighted else node.samples
    if criterion.kind == SQUARED_ERROR:
        whole[TARGET] = criterion.totals[0]
        return Histogram(bins, statistics, 1, 1, width_for(1), *histogram[5:])
    for label in range(len(criterion.totals)):
        histogram.place_of[label] = TARGET + n_places
        whole[TARGET + n_places] = criterion.totals[label]
        n_classes += criterion.totals[label] > 0
        n_places += (criterion.totals[label] > 0) | has_every_class
    store(whole, TARGET + n_places, repeated(0.0))
    return Histogram(bins, statistics, n_classes, n_places, width_for(n_places), *histogram[5:])


@inline
def statistics_of(histogram: Histogram, number: int) -> Array:
    """Those of the first bin that has rows, or the second, and so on."""
    return histogram.statistics[number * histogram.width :]


@inline
def add(histogram: Histogram, result: Array, first: Array, sign: float, second: Array) -> None:
    """result = first + sign × second, for statistics."""
    result[SAMPLES] = first[SAMPLES] + sign * second[SAMPLES]
    result[WEIGHT] = first[WEIGHT] + sign * second[WEIGHT]
    for at in range(TARGET, histogram.width, LANES):
        store(result, at, load(first, at) + repeated(sign) * load(second, at))


@inline
def clear(histogram: Histogram, statistics: Array) -> None:
    statistics[SAMPLES], statistics[WEIGHT] = 0, 0
    for at in range(TARGET, histogram.width, LANES):
        store(statistics, at, repeated(0.0))


@inline
def dot(histogram: Histogram, first: Array, second: Array) -> float:
    """Σ over the classes of the product of their weights."""
    products = load(first, TARGET) * load(second, TARGET)
    for at in range(TARGET + LANES, histogram.width, LANES):
        products = products + load(first, at) * load(second, at)
    return total(products)


@inline
def purity_of(histogram: Histogram, criterion: Criterion, statistics: Array) -> float:
    """Of one child, as criterion.py defines it. With no rows it is 0."""
    weight = larger(statistics[WEIGHT], 1.0)
    if criterion.kind == SQUARED_ERROR:
        return float(statistics[TARGET] * statistics[TARGET] / weight)
    if criterion.kind != ENTROPY:
        return float(dot(histogram, statistics, statistics) / weight)
    if criterion.is_weighted:
        result = 0.0
        for at in range(TARGET, TARGET + histogram.n_places):
            if min(statistics[at], statistics[WEIGHT]) > 0:
                result += statistics[at] * np.log2(statistics[at] / statistics[WEIGHT])
        return result
    terms = -criterion.terms[int(statistics[SAMPLES])]
    for at in range(TARGET, TARGET + histogram.n_places):
        terms += criterion.terms[int(statistics[at])]
    return float(terms)


@inline
def score_moves(
    histogram: Histogram,
    criterion: Criterion,
    node: NodeStatistics,
    table: Array,
    moves: Array,
    are_paired: bool,
    scores: Array,
) -> float:
    """Move these rows of a table of statistics to the left child, one after another.

    `scores` gets the purity after each move, or NO_SPLIT if a child is too small. Gives the best.
    If they `are_paired`, move 2 r takes row r to the left, and move 2 r + 1 takes it back.
    """
    if criterion.is_weighted:
        return _score_weighted_moves(histogram, criterion, node, moves, are_paired, scores)
    whole, left, right, width = histogram.whole, histogram.left, histogram.right, histogram.width
    least, most = float(criterion.min_samples_leaf), whole[SAMPLES] - criterion.min_samples_leaf
    whole_weight, first_whole, best = whole[WEIGHT], load(whole, TARGET), NO_SPLIT
    if criterion.kind == ENTROPY:
        clear(histogram, left)
        for i in range(len(moves)):
            moved, sign = _moved(table, width, moves[i], are_paired)
            add(histogram, left, left, float(sign), moved)
            add(histogram, right, whole, -1.0, left)
            found = purity_of(histogram, criterion, left) + purity_of(histogram, criterion, right)
            found = found if least <= left[SAMPLES] <= most else NO_SPLIT
            scores[i], best = found, larger(found, best)
        return best
    # The same for sums of squares. Most time is spent here, so the first vector stays in registers.
    samples, target, first, whole_target = 0.0, 0.0, repeated(0.0), whole[TARGET]
    for at in range(TARGET + LANES, width, LANES):
        store(left, at, first)
    for i in range(len(moves)):
        moved, sign = _moved(table, width, moves[i], are_paired)
        samples += sign * moved[SAMPLES]
        left_weight, right_weight = samples, whole_weight - samples
        if criterion.kind == SQUARED_ERROR:
            target += sign * moved[TARGET]
            other = whole_target - target
            squares = target * target * right_weight + other * other * left_weight
        else:
            first = first + repeated(float(sign)) * load(moved, TARGET)
            on_left, on_right = first * first, (first_whole - first) * (first_whole - first)
            for at in range(TARGET + LANES, width, LANES):
                more = load(left, at) + repeated(float(sign)) * load(moved, at)
                store(left, at, more)
                rest = load(whole, at) - more
                on_left, on_right = on_left + more * more, on_right + rest * rest
            squares = total(on_left * repeated(right_weight) + on_right * repeated(left_weight))
        found = squares / (left_weight * right_weight)
        if criterion.min_samples_leaf > 1 and not least <= samples <= most:
            found = NO_SPLIT
        scores[i], best = found, larger(found, best)
    return best


@inline
def _moved(table: Array, width: int, move: int, are_paired: bool) -> tuple[Array, int]:
    """The statistics that it adds to the left child, and their sign."""
    return table[(move >> int(are_paired)) * width :], 1 - 2 * (move & int(are_paired))


@inline
def _score_weighted_moves(
    histogram: Histogram,
    criterion: Criterion,
    node: NodeStatistics,
    moves: Array,
    are_paired: bool,
    scores: Array,
) -> float:
    """In integers: floats would lose the lightest rows, which decide a nearly pure node."""
    children, best = all_on_the_right(criterion, node), NO_SPLIT
    for i in range(len(moves)):
        moved, sign = _moved(histogram.exact, histogram.width, moves[i], are_paired)
        samples = children.left_samples + sign * moved[SAMPLES]
        weight = children.left_sum + sign * moved[WEIGHT]
        if criterion.kind == SQUARED_ERROR:
            criterion.left_totals[0] += sign * moved[TARGET]
        else:
            for label in range(len(criterion.totals)):
                if criterion.totals[label]:
                    criterion.left_totals[label] += sign * moved[histogram.place_of[label]]
        children = Children(samples, node.samples - samples, weight, node.sum - weight)
        found = purity(criterion, children) if is_allowed(criterion, children) else NO_SPLIT
        scores[i], best = found, larger(found, best)
    return best
