"""Sorting a node's items. Numba's own sort allocates, which costs more than they do."""

import numpy as np

from core.arrays import Array
from core.engine.jit import inline
from core.engine.vectors import LANES, count_below, load, lowest_bit

MOST_TO_COUNT = 150  # it changes only the speed
DIGITS, SIGN_BIT = 256, np.int64(-(2**63))


@inline
def room_to_sort(count: int) -> int:
    """The length that both `keys` and `order` need."""
    return 2 * count + DIGITS + 1


@inline
def argsort(keys: Array, order: Array, count: int) -> None:
    """Fill `order` with the positions of the first keys, rising. Equal ones keep their order."""
    if count > MOST_TO_COUNT:
        _radix_sort(keys, order, count)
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
def _radix_sort(keys: Array, order: Array, count: int) -> None:
    """By one byte after another, from the lowest. Low bytes that never differ are skipped."""
    source, target, starts, varying = order, order[count:], order[2 * count :], np.int64(0)
    for i in range(count):
        order[i], varying = i, varying | _as_integer(keys[i]) ^ _as_integer(keys[0])
    n_bytes = (64 + 7 - lowest_bit(varying)) >> 3 if varying else 0
    for shift in range(64 - 8 * n_bytes, 64, 8):
        for digit in range(DIGITS + 1):
            starts[digit] = 0
        for i in range(count):
            starts[(_as_integer(keys[i]) >> shift & DIGITS - 1) + 1] += 1
        for digit in range(DIGITS):
            starts[digit + 1] += starts[digit]
        for i in range(count):
            own = _as_integer(keys[source[i]]) >> shift & DIGITS - 1
            target[starts[own]] = source[i]
            starts[own] += 1
        source, target = target, source
    for i in range(count):
        order[i] = source[i]


@inline
def _as_integer(key: float) -> np.int64:
    """Bits that, read without a sign, are in the order of the keys."""
    magnitude = np.float64(abs(key)).view(np.int64)
    return (-magnitude if key < 0 else magnitude) ^ SIGN_BIT
