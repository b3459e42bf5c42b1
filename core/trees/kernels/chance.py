"""Randomness that depends on nothing but (seed, tree, path from the root).

There is no generator whose state moves on. So a tree is the same whichever thread grows it, in a
forest of any size, and a node is the same however deep its tree goes.
"""

import numpy as np

from core.trees.kernels.compiled import inline, kernel
from core.trees.kernels.nodes import Array


@inline
def mix(key: int, number: int) -> int:
    """A new key, unrelated to any other: the SplitMix64 hash."""
    z = np.uint64(key) + np.uint64(number + 1) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(z ^ (z >> np.uint64(31))))


@inline
def _below(key: int, number: int, bound: int) -> int:
    """The key's numbered draw from 0 to bound − 1."""
    return (mix(key, number) & 0xFFFFFFFF) * bound >> 32


@inline
def root_key(seed: int, tree: int) -> int:
    return mix(mix(seed, seed), tree)


@inline
def next_feature(key: int, order: Array, place: int) -> int:
    """One step of a shuffle: settle which feature comes at this place in the order."""
    other = place + _below(~key, place, len(order) - place)
    order[place], order[other] = order[other], order[place]
    return int(order[place])


@kernel
def shuffle_features(seed: int, tree: int, branches: Array, order: Array) -> None:
    """The order in which the node at the end of these branches tries the features."""
    key = root_key(seed, tree)
    for i in range(len(branches)):
        key = mix(key, branches[i])
    for place in range(len(order)):
        next_feature(key, order, place)


@kernel
def draw_rows(seed: int, tree: int, n_draws: int, replace: bool, draws: Array) -> None:
    """Count how often each row is drawn for a tree."""
    key, n_rows = root_key(seed, ~tree), len(draws)
    if replace:
        for row in range(n_rows):
            draws[row] = 0
        for draw in range(n_draws):
            draws[np.uintp(_below(key, draw, n_rows))] += 1
    else:
        for row in range(n_rows):  # take each with the chance: still wanted / still to come
            draws[row] = _below(key, row, n_rows - row) < n_draws
            n_draws -= draws[row]
