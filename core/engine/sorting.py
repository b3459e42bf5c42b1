"""Sorting a few items. Numba's own sort allocates, which costs more than they do."""

import numpy as np

from core.arrays import Array
from core.engine.jit import inline
from core.engine.vectors import LANES, count_below, load

MOST_TO_COUNT = 200  # it changes only the speed


@inline
def room_to_sort(count: int) -> int:
    """The length that both `keys` and `order` need."""
    return 2 * count + LANES


@inline
def argsort(keys: Array, order: Array, count: int) -> None:
    """Fill `order` with the positions of the first keys, rising. Equal ones keep their order."""
    if count > MOST_TO_COUNT:
        _merge_sort(keys, order, count)
        return
    # A key's place is the number of those below it. That is quadratic, but has no jumps to guess.
    n_equal = order[count:]
    for lane in range(LANES):
        keys[count + lane] = np.inf
    for i in range(count):
        n_equal[i] = 0
    for i in range(count):
        below = 0
        for at in range(0, count, LANES):
            below += count_below(load(keys, at), keys[i])
        order[below + n_equal[below]] = i
        n_equal[below] += 1


@inline
def _merge_sort(keys: Array, order: Array, count: int) -> None:
    for i in range(count):
        order[i] = i
    merged, length = order[count:], 1
    while length < count:
        for start in range(0, count, 2 * length):
            left, right = start, min(start + length, count)
            middle, end = right, min(right + length, count)
            for at in range(start, end):
                first, second = order[min(left, end - 1)], order[min(right, end - 1)]
                takes_second = int((left == middle) | (right < end) & (keys[second] < keys[first]))
                merged[at] = first + takes_second * (second - first)
                left, right = left + 1 - takes_second, right + takes_second
        for i in range(count):
            order[i] = merged[i]
        length *= 2
