"""Sending rows down trees."""

import numpy as np

from core.trees.kernels.compiled import inline, kernel
from core.trees.kernels.nodes import GROUPS, LEAF, NUMBER, Array, Node

BLOCK = 256  # rows that travel together


@inline
def branch_of(node: Node, routes: Array, value: float) -> int:
    """Which child of the node a value leads to. Growth and prediction both ask here."""
    branch: int = int(value > node.threshold)
    if np.isnan(value):
        branch = node.missing_branch
    elif node.question == NUMBER:
        pass
    elif node.question == GROUPS:
        at, remaining = np.int64(node.first_route), np.int64(node.n_routes)
        while remaining > 1:  # binary search
            half = remaining >> 1
            at += half * (routes[at + half].code <= value)
            remaining -= half
        branch = routes[at].branch if routes[at].code == value else node.unseen_branch
    elif value < 0:
        branch = node.unseen_branch
    return branch


@kernel
def descend(
    nodes: Array,
    routes: Array,
    starts: Array,
    columns: Array,
    max_depth: int,
    travelling: Array,
    reached: Array,
) -> None:
    """Fill reached[tree, row] with the node at which the row stops, at most `max_depth` down.

    A block of rows takes each step together: their memory reads overlap, where a single row
    would wait for each node in turn.
    """
    n_rows = columns.shape[1]
    for tree in range(len(starts) - 1):
        own_nodes, own_routes = nodes[starts[tree, 0] :], routes[starts[tree, 1] :]
        at = reached[tree]
        for first in range(0, n_rows, BLOCK):
            count = min(BLOCK, n_rows - first)
            for i in range(count):
                travelling[i], at[first + i] = first + i, 0
            depth = 0
            while count and depth < max_depth and own_nodes[0].question != LEAF:
                still = 0
                for i in range(count):
                    row = travelling[i]
                    node = own_nodes[at[row]]
                    value = columns[np.uint32(node.feature), row]
                    child = np.uint32(node.first_child + branch_of(node, own_routes, value))
                    at[row] = child
                    travelling[np.uint32(still)] = row
                    still += own_nodes[child].question != LEAF
                count, depth = still, depth + 1
