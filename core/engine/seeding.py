"""The hash, the draws and the shuffle of core/trees/seeding.py, on 64-bit integers."""

import numpy as np

from core.arrays import Array
from core.engine.jit import inline, kernel
from core.engine.spans import borrowed

GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # 2⁶⁴ over the golden ratio: its multiples spread evenly


@inline
def derive_seed(seed: np.uint64, number: int) -> np.uint64:
    z = seed + np.uint64(number + 1) * GOLDEN
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@inline
def random_below(seed: np.uint64, number: int, bound: int) -> int:
    return int(np.int64(derive_seed(seed, number) & np.uint64(0xFFFFFFFF))) * bound >> 32


@kernel
def count_draws(seeds: Array, n_draws: int, counts: Array) -> None:
    """For each seed, add its draws to a row of `counts`."""
    seeds, counts = borrowed((seeds, counts))
    for tree in range(len(seeds)):
        seed, own = seeds[tree], counts[tree]
        for number in range(n_draws):
            own[random_below(seed, number, len(own))] += 1


@inline
def shuffle_step(seed: np.uint64, order: Array, place: int) -> int:
    """The feature that comes at this place. Only its own old place in `order` changes."""
    other = place + random_below(~seed, place, len(order) - place)
    feature, order[other] = order[other], order[place]
    return int(feature)
