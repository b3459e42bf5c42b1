"""Sending rows down trees."""

from typing import Any, NamedTuple

import numpy as np

from core.trees.kernels.compiled import inline, kernel
from core.trees.kernels.nodes import GROUPS, LEAF, NUMBER, Array, Node

LAST_BIT = 63
BLOCK = 1024  # rows that travel together
ROUNDS = 3  # of two steps each, before those who have arrived are dropped
# All that most rows need of a node, small enough for a whole tree to stay in the cache.
SIGNPOST = np.dtype([("threshold", np.float64), ("column", np.uint32), ("onward", np.uint32)])


class Journey(NamedTuple):
    """Room for `descend` to work in, and for what it finds."""

    signposts: Array  # (nodes,)
    bits: Array  # (nodes,) see `routes_as_bits`
    rows: Array  # (BLOCK,) those still travelling
    places: Array  # (BLOCK,) the node where each of them stands
    reached: Array  # (trees, rows) the node at which the row stops
    predicted: Array  # (trees, rows) and that node's value


@inline
def routes_as_bits(node: Node, routes: Array) -> int:
    """A split of few categories in two, as one number: bit code + 1 is that category's branch.

    Its first and last bits stand for the codes beyond them. Any other split gives 0.
    """
    if node.question != GROUPS or node.n_children != 2:
        return 0
    bits = -int(np.int64(node.unseen_branch))  # all 0 or all 1
    for at in range(node.first_route, node.first_route + node.n_routes):
        if routes[at].code + 1 >= LAST_BIT:
            return 0
        bits ^= (routes[at].branch ^ node.unseen_branch) << (routes[at].code + 1)
    return bits


@inline
def branch_of(node: Node, routes: Array, bits: int, value: float) -> int:
    """Which child of the node a value leads to. Growth and prediction both ask here."""
    branch: int = int(value > node.threshold)
    if np.isnan(value):
        branch = node.missing_branch
    elif bits:
        branch = bits >> min(int(value) + 1, LAST_BIT) & 1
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
        _put_up_signposts(own_nodes, own_routes, max_depth, n_rows, journey)
        for first in range(0, n_rows, BLOCK):
            count = min(BLOCK, n_rows - first)
            for i in range(count):
                rows[i], places[i] = first + i, 0
            while count:
                for _ in range(ROUNDS):
                    for i in range(count):
                        row, at = rows[i], places[i]
                        at = _follow(journey, own_nodes, own_routes, at, cells, row)
                        places[i] = _follow(journey, own_nodes, own_routes, at, cells, row)
                travelling, count = count, 0
                for i in range(travelling):
                    row, at = rows[i], places[i]
                    reached[row], rows[np.uintp(count)], places[np.uintp(count)] = at, row, at
                    count += signposts[at].onward != at
        for row in range(n_rows):
            journey.predicted[tree, row] = own_nodes[reached[row]].value


@inline
def _follow(journey: Journey, nodes: Array, routes: Array, at: Any, cells: Array, row: Any) -> Any:
    """The row's next node."""
    post = journey.signposts[at]
    value = cells[post.column + row]
    branch = np.uintp(value > post.threshold)
    if np.isnan(value) | np.isnan(post.threshold) and post.onward != at:
        branch = np.uintp(branch_of(nodes[at], routes, journey.bits[at], value))
    return post.onward + branch


@inline
def _put_up_signposts(
    nodes: Array, routes: Array, max_depth: int, n_rows: int, journey: Journey
) -> None:
    """Where rows stop, the signpost points to itself. A threshold of NaN says: ask the node."""
    for at in range(len(nodes)):
        node, post = nodes[at], journey.signposts[at]
        journey.bits[at] = routes_as_bits(node, routes)
        stops = (node.question == LEAF) | (node.depth >= max_depth)
        threshold = node.threshold if node.question == NUMBER else np.nan
        post.threshold = np.inf if stops else threshold
        post.column = max(node.feature, 0) * n_rows
        post.onward = at if stops else node.first_child
