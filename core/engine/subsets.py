"""The Gini purity of every way to put some groups of rows on two sides, four ways at a time.

A way is a *subset*: a number with a bit for each group on the left. The last group stays right.

The left side's Σ c² is the squared length of its vector of class counts. So adding groups a and b
together adds as much as adding each alone, and 2 a·b more. That gives each subset's Σ c² from
three smaller ones, however many classes there are. These are whole numbers, so nothing is rounded.
"""

from typing import NamedTuple

from core.arrays import Array
from core.engine.criterion import NO_SPLIT, Criterion
from core.engine.histogram import SAMPLES, Histogram, dot
from core.engine.jit import inline
from core.engine.vectors import LANES, largest, load, maximum, repeated, store

HAS_FIRST_TWO = (0.0, 1.0, 0.0, 1.0), (0.0, 0.0, 1.0, 1.0)  # which of the first four subsets do


class Subsets(NamedTuple):
    has: Array  # HAS_FIRST_TWO
    samples: Array  # (subsets,) on the left
    squares: Array  # (subsets,) Σ c² on the left
    overlaps: Array  # (subsets,) Σ c × the node's count of that class


@inline
def score_subsets(
    histogram: Histogram, criterion: Criterion, subsets: Subsets, table: Array, n_groups: int
) -> float:
    """`scores` gets each subset's purity, negative if a side is too small. Gives the best.

    The table has the statistics of three groups or more.
    """
    _sum_subsets(histogram, subsets, table, n_groups)
    whole, zeros, ones, best = histogram.whole, repeated(0.0), repeated(1.0), repeated(NO_SPLIT)
    n, of_whole = repeated(whole[SAMPLES]), repeated(dot(histogram, whole, whole))
    least = repeated(float(criterion.min_samples_leaf))
    for at in range(0, 1 << (n_groups - 1), LANES):
        n_left, on_left = load(subsets.samples, at), load(subsets.squares, at)
        n_right, overlap = n - n_left, load(subsets.overlaps, at)
        on_right = of_whole - overlap - overlap + on_left
        found = (on_left * n_right + on_right * n_left) / maximum(n_left * n_right, ones)
        too_few = maximum(maximum(least - n_left, least - n_right), zeros)
        found = found - too_few * (n + n)  # no purity is more than n
        store(histogram.scores, at, found)
        best = maximum(found, best)
    return largest(best) if largest(best) > 0 else NO_SPLIT


@inline
def _sum_subsets(histogram: Histogram, subsets: Subsets, table: Array, n_groups: int) -> None:
    """The first two groups make the first vector, and each further one doubles the subsets."""
    has, samples, squares, overlaps = subsets
    width, whole = histogram.width, histogram.whole
    first, second, has_first, has_second = table, table[width:], load(has, 0), load(has, LANES)
    store(samples, 0, _mixed(has, first[SAMPLES], second[SAMPLES]))
    store(overlaps, 0, _mixed(has, dot(histogram, first, whole), dot(histogram, second, whole)))
    start = _mixed(has, dot(histogram, first, first), dot(histogram, second, second))
    start = start + has_first * has_second * repeated(2 * dot(histogram, first, second))
    store(squares, 0, start)
    for group in range(2, n_groups - 1):
        own, bit = table[group * width :], 1 << group
        size, overlap = repeated(own[SAMPLES]), repeated(dot(histogram, own, whole))
        for at in range(0, bit, LANES):
            store(samples, bit + at, load(samples, at) + size)
            store(overlaps, bit + at, load(overlaps, at) + overlap)
        across = _mixed(has, dot(histogram, own, first), dot(histogram, own, second))
        store(squares, bit, start + across + across + repeated(dot(histogram, own, own)))
        for other in range(2, group):
            more, lower = repeated(2 * dot(histogram, own, table[other * width :])), 1 << other
            for at in range(0, lower, LANES):
                each = load(squares, bit + at) + load(squares, lower + at) - load(squares, at)
                store(squares, bit + lower + at, each + more)


@inline
def _mixed(has: Array, of_first: float, of_second: float) -> Array:
    """The sums of the first four subsets."""
    return load(has, 0) * repeated(of_first) + load(has, LANES) * repeated(of_second)
