"""Sending rows down trees."""

from typing import NamedTuple

import numpy as np

from core.trees.kernels.compiled import inline, kernel
from core.trees.kernels.nodes import GROUPS, LEAF, NUMBER, ORDER, Array, Node

BEYOND_BIT, MISSING_BIT = 62, 63  # the first stands for all higher codes
BLOCK = 1024  # rows that travel together
FIRST_STEPS, LATER_STEPS = 8, 3  # before those who have arrived are dropped
# All that most rows need of a node, small enough for a whole tree to stay in the cache.
SIGNPOST = np.dtype([("threshold", np.float64), ("column", np.uint32), ("onward", np.uint32)])


class Journey(NamedTuple):
    """Room for `descend` to work in, and for what it finds."""

    signposts: Array  # (nodes,)
    bits: Array  # (nodes,) see `as_bits`
    rows: Array  # (BLOCK,) those still travelling
    places: Array  # (BLOCK,) the node where each of them stands
    reached: Array  # (trees, rows) the node at which the row stops
    predicted: Array  # (trees, rows) and that node's value


@inline
def as_bits(node: Node, routes: Array) -> tuple[float, int]:
    """The node's question as a threshold, and bits for the values that go second although they
    do not exceed it: bit code + 1 for a category, and the last bit for a missing value.

    A split that does not fit, with many categories or branches, has a threshold of NaN.
    """
    threshold, bits = node.threshold, np.int64(node.missing_branch) << MISSING_BIT
    if node.question == ORDER:
        bits |= node.unseen_branch
    elif node.question == GROUPS:
        last_code = routes[node.first_route + node.n_routes - 1].code
        if node.n_children > 2 or last_code + 1 >= BEYOND_BIT:
            return np.nan, 0
        threshold = np.inf
        bits |= -np.int64(node.unseen_branch) & ~(-1 << MISSING_BIT)  # all 0 or all 1
        for at in range(node.first_route, node.first_route + node.n_routes):
            bits ^= (routes[at].branch ^ node.unseen_branch) << (routes[at].code + 1)
    return threshold, int(bits)


@inline
def branch_of(node: Node, routes: Array, threshold: float, bits: int, value: float) -> int:
    """Which child of the node a value leads to. Growth and prediction both ask here."""
    if np.isnan(threshold):
        return _look_up(node, routes, value)
    # No jump depends on the value: the processor could not predict it.
    code = abs(value + 1)  # a number's may be any but the last
    bit = int(code if code < BEYOND_BIT else float(BEYOND_BIT)) + np.isnan(value)
    return int(int(value > threshold) | bits >> bit & 1)


@inline
def _look_up(node: Node, routes: Array, value: float) -> int:
    if np.isnan(value):
        return int(node.missing_branch)
    at, remaining, code = np.int64(node.first_route), np.int64(node.n_routes), np.int64(value)
    while remaining > 1:  # binary search
        half = remaining >> 1
        at += half * (routes[at + half].code <= code)
        remaining -= half
    return int(routes[at].branch if routes[at].code == code else node.unseen_branch)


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
        plain = _put_up_signposts(own_nodes, own_routes, max_depth, n_rows, journey)
        for first in range(0, n_rows, BLOCK):
            count = min(BLOCK, n_rows - first)
            for i in range(count):
                rows[i], places[i] = first + i, 0
            n_steps = FIRST_STEPS
            while count:
                for _ in range(n_steps):
                    if plain:  # the compiler then makes a loop for each case
                        _step(journey, own_nodes, own_routes, True, cells, count)
                    else:
                        _step(journey, own_nodes, own_routes, False, cells, count)
                travelling, count, n_steps = count, 0, LATER_STEPS
                for i in range(travelling):
                    row, at = rows[i], places[i]
                    reached[row], rows[np.uintp(count)], places[np.uintp(count)] = at, row, at
                    count += signposts[at].onward != at
        for row in range(n_rows):
            journey.predicted[tree, row] = own_nodes[reached[row]].value


@inline
def _step(
    journey: Journey, nodes: Array, routes: Array, plain: bool, cells: Array, count: int
) -> None:
    """Move each travelling row on to its next node."""
    for i in range(count):
        at = journey.places[i]
        post = journey.signposts[at]
        value = cells[post.column + journey.rows[i]]
        branch = int(value > post.threshold)
        if not plain or np.isnan(value):
            branch = branch_of(nodes[at], routes, post.threshold, journey.bits[at], value)
        journey.places[i] = post.onward + branch


@inline
def _put_up_signposts(
    nodes: Array, routes: Array, max_depth: int, n_rows: int, journey: Journey
) -> bool:
    """Where rows stop, the signpost points to itself. True if the tree is plain: it asks only
    about numbers, and does not expect any to be missing.
    """
    plain = True
    for at in range(len(nodes)):
        node, post = nodes[at], journey.signposts[at]
        stops = (node.question == LEAF) | (node.depth >= max_depth)
        threshold, bits = as_bits(node, routes)
        post.threshold, journey.bits[at] = np.inf if stops else threshold, 0 if stops else bits
        post.column = max(node.feature, 0) * n_rows
        post.onward = at if stops else node.first_child
        plain &= stops | (node.question == NUMBER) & (not node.saw_missing)
    return plain
