"""Sending rows down trees."""

from typing import Any, NamedTuple

import numpy as np

from core.trees.kernels.compiled import inline, kernel
from core.trees.kernels.nodes import GROUPS, LEAF, NUMBER, Array, Node

BLOCK = 1024  # rows that travel together
ROUNDS = 3  # of two steps each, before those who have arrived are dropped
# All that most rows need of a node, small enough for a whole tree to stay in the cache.
SIGNPOST = np.dtype([("threshold", np.float64), ("column", np.uint32), ("onward", np.uint32)])


class Journey(NamedTuple):
    """Room for `descend` to work in, and for what it finds."""

    signposts: Array  # (nodes,)
    rows: Array  # (BLOCK,) those still travelling
    places: Array  # (BLOCK,) the node where each of them stands
    reached: Array  # (trees, rows) the node at which the row stops
    predicted: Array  # (trees, rows) and that node's value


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
        code = np.int64(value)
        while remaining > 1:  # binary search
            half = remaining >> 1
            at += half * (routes[at + half].code <= code)
            remaining -= half
        branch = routes[at].branch if routes[at].code == code else node.unseen_branch
    elif value < 0:
        branch = node.unseen_branch
    return branch


@kernel
def descend(
    nodes: Array, routes: Array, starts: Array, cells: Array, max_depth: int, journey: Journey
) -> None:
    """Send every row down every tree, at most `max_depth` deep. `cells` is column after column.

    A block of rows takes each step together: their memory reads overlap, where a single row
    would wait for each node in turn.
    """
    signposts, rows, places = journey.signposts, journey.rows, journey.places
    n_rows = journey.reached.shape[1]
    for tree in range(len(starts) - 1):
        own_nodes = nodes[starts[tree, 0] : starts[tree + 1, 0]]
        own_routes, reached = routes[starts[tree, 1] :], journey.reached[tree]
        _put_up_signposts(own_nodes, max_depth, n_rows, signposts)
        for first in range(0, n_rows, BLOCK):
            count = min(BLOCK, n_rows - first)
            for i in range(count):
                rows[i], places[i] = first + i, 0
            while count:
                for _ in range(ROUNDS):
                    for i in range(count):
                        row, at = rows[i], places[i]
                        at = _follow(signposts, own_nodes, own_routes, at, cells, row)
                        places[i] = _follow(signposts, own_nodes, own_routes, at, cells, row)
                travelling, count = count, 0
                for i in range(travelling):
                    row, at = rows[i], places[i]
                    reached[row], rows[np.uintp(count)], places[np.uintp(count)] = at, row, at
                    count += signposts[at].onward != at
        for row in range(n_rows):
            journey.predicted[tree, row] = own_nodes[reached[row]].value


@inline
def _follow(signposts: Array, nodes: Array, routes: Array, at: Any, cells: Array, row: Any) -> Any:
    """The row's next node."""
    post = signposts[at]
    value = cells[post.column + row]
    branch = np.uintp(value > post.threshold)
    if np.isnan(value) | np.isnan(post.threshold) and post.onward != at:
        branch = np.uintp(branch_of(nodes[at], routes, value))
    return post.onward + branch


@inline
def _put_up_signposts(nodes: Array, max_depth: int, n_rows: int, signposts: Array) -> None:
    """Where rows stop, the signpost points to itself. A threshold of NaN says: ask the node."""
    for at in range(len(nodes)):
        node, post = nodes[at], signposts[at]
        stops = (node.question == LEAF) | (node.depth >= max_depth)
        threshold = node.threshold if node.question == NUMBER else np.nan
        post.threshold = np.inf if stops else threshold
        post.column = max(node.feature, 0) * n_rows
        post.onward = at if stops else node.first_child
