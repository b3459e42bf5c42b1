"""The price per leaf at which each branch of a tree stops paying for itself.

The textbook finds the weakest link, cuts it, and looks again, which takes time in n². This gets
the same prices in one pass from the leaves up. Each node keeps the branches beneath it in a heap,
strongest first. Those stronger than the node will still stand when it falls, so they count with it.
"""

import numpy as np

from core.arrays import Floats, Ints
from core.trees.kernels.compiled import kernel, step
from core.trees.tree import Tree

EMPTY = -1


def collapse_prices(tree: Tree) -> Floats:
    """For each node, the least α at which pruning leaves it no children; 0 on a leaf."""
    removed = tree.rows * tree.gain / tree.rows[0]
    added = np.maximum(tree.n_children - 1.0, 0)
    prices = np.zeros(len(tree))
    heaps, left, right = np.full((3, len(tree)), EMPTY)
    _price(tree.parent.astype(np.int64), removed, added, prices, heaps, left, right)
    return prices


@kernel
def _price(
    parent: Ints, removed: Floats, added: Floats, price: Floats, heap: Ints, left: Ints, right: Ints
) -> None:
    """A branch's price is the impurity that it has `removed` for each leaf that it has `added`."""
    for node in range(len(parent) - 1, -1, -1):  # children come after their parents
        if added[node] == 0:
            continue
        top = heap[node]
        while top != EMPTY and price[top] >= removed[node] / added[node]:
            removed[node] += removed[top]
            added[node] += added[top]
            top = _merge(left[top], right[top], price, left, right)
        price[node], left[node] = removed[node] / added[node], top
        if node > 0:
            heap[parent[node]] = _merge(heap[parent[node]], node, price, left, right)
    for node in range(1, len(parent)):  # nothing outlasts its parent
        price[node] = min(price[node], price[parent[node]])


@step
def _merge(a: int, b: int, price: Floats, left: Ints, right: Ints) -> int:
    """Two skew heaps as one, with the highest price on top."""
    if a == EMPTY or (b != EMPTY and price[b] > price[a]):
        a, b = b, a
    top = a
    while b != EMPTY:
        rest = right[a]
        if rest == EMPTY or price[b] > price[rest]:
            rest, b = b, rest
        right[a], left[a] = left[a], rest
        a = rest
    return top
