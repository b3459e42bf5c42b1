"""Sending rows down trees."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.arrays import Array, Floats
from core.engine.jit import Record, inline, kernel
from core.engine.spans import borrowed
from core.errors import InputError
from core.trees.records import CONTINUOUS, LEAF, NODE, NOMINAL, ORDERED, ROUTE
from core.trees.tree import Tree

BEYOND_BIT, MISSING_BIT = 62, 63  # the first stands for all higher codes
BLOCK = 1024  # rows that descend together
NODES_AT_ONCE = 10_000  # trees are copied for the kernel, and a small copy stays in the cache
FIRST_STEPS, LATER_STEPS = 8, 3  # before those that have reached a leaf are dropped
# All that most rows need of a node, small enough for a whole tree to stay in the cache.
_FIELDS = [("threshold", np.float64), ("column", np.uint32), ("first_child", np.uint32)]
COMPACT_NODE = np.dtype((np.record, np.dtype(_FIELDS, align=True)))


class Traversal(NamedTuple):
    """Scratch for `_descend`, and what it finds."""

    compact: Array  # (nodes,)
    bits: Array  # (nodes,) see `as_bits`
    rows: Array  # (BLOCK,) those still descending
    places: Array  # (BLOCK,) the node where each of them stands
    reached: Array  # (trees, rows) the node at which the row stops
    predicted: Array  # (trees, rows) and that node's value


def as_columns(X: Floats) -> Floats:
    """(features, rows) in the one form that the kernels are compiled for; rarely a copy."""
    columns = np.ascontiguousarray(X.T, dtype=np.float64).view()
    columns.flags.writeable = False
    return columns


def apply_trees(trees: Sequence[Tree], X: Floats, max_depth: int) -> tuple[Array, Floats]:
    if X.size >= 2**32:  # a compact node could not say where a column starts
        raise InputError("too_many_to_predict")
    cells, shape = as_columns(X).ravel(), (len(trees), len(X))
    reached, predicted = np.empty(shape, np.uint32), np.empty(shape)
    largest = max(len(tree.nodes) for tree in trees)
    scratch = np.empty(largest, COMPACT_NODE), np.empty(largest, np.int64)
    rows, places = np.empty((2, BLOCK), np.uint32)
    at_once = 1 + NODES_AT_ONCE // largest
    for first in range(0, len(trees), at_once):
        some = slice(first, first + at_once)
        nodes, routes = [tree.nodes for tree in trees[some]], [tree.routes for tree in trees[some]]
        starts = np.zeros((len(nodes) + 1, 2), np.int64)
        starts[1:, 0], starts[1:, 1] = [*map(len, nodes)], [*map(len, routes)]
        found = Traversal(*scratch, rows, places, reached[some], predicted[some])
        joined = _joined(nodes, NODE), _joined(routes, ROUTE)
        _descend(*joined, starts.cumsum(axis=0), cells, max_depth, found)
    return reached, predicted


def _joined(parts: list[Array], record: np.dtype[np.void]) -> Array:
    """As bytes, since NumPy is slow to concatenate records."""
    return np.frombuffer(b"".join([part.tobytes() for part in parts if len(part)]), record)


@inline
def as_bits(node: Record, routes: Array) -> tuple[float, int]:
    """The node's split as a threshold, and bits for the values that go right although they
    do not exceed it: bit code + 1 for a category, and the last bit for a missing value.

    A split that does not fit, with many categories or branches, has a threshold of NaN.
    """
    threshold, bits = node.threshold, np.int64(node.missing_branch) << MISSING_BIT
    if node.kind == ORDERED:
        bits |= node.unseen_branch
    elif node.kind == NOMINAL:
        last_code = routes[node.first_route + node.n_routes - 1].code
        if node.n_children > 2 or last_code + 1 >= BEYOND_BIT:
            return np.nan, 0
        threshold = np.inf
        bits |= -np.int64(node.unseen_branch) & ~(-1 << MISSING_BIT)  # all 0 or all 1
        for at in range(node.first_route, node.first_route + node.n_routes):
            bits ^= np.int64(routes[at].branch ^ node.unseen_branch) << (routes[at].code + 1)
    return threshold, int(bits)


@inline
def branch_of(node: Record, routes: Array, threshold: float, bits: int, value: float) -> int:
    """Which child of the node a value leads to. Growth and prediction both ask here."""
    if np.isnan(threshold):
        return _look_up(node, routes, value)
    # No jump depends on the value: the processor could not predict it.
    code = abs(value + 1)  # a number's may be any but the last
    bit = int(code if code < BEYOND_BIT else float(BEYOND_BIT)) + np.isnan(value)
    return int(int(value > threshold) | bits >> bit & 1)


@inline
def _look_up(node: Record, routes: Array, value: float) -> int:
    if np.isnan(value):
        return int(node.missing_branch)
    at, remaining, code = np.int64(node.first_route), np.int64(node.n_routes), np.int64(value)
    while remaining > 1:  # binary search
        half = remaining >> 1
        at += half * (routes[at + half].code <= code)
        remaining -= half
    return int(routes[at].branch if routes[at].code == code else node.unseen_branch)


@kernel
def _descend(
    nodes: Array, routes: Array, starts: Array, cells: Array, max_depth: int, found: Traversal
) -> None:
    """Send every row down every tree, at most `max_depth` deep. `cells` is column after column.

    A block of rows takes each step together: their memory reads overlap, where a single row
    would wait for each node in turn.
    """
    nodes, routes, starts, cells, found = borrowed((nodes, routes, starts, cells, found))
    compact, rows, places, n_rows = found.compact, found.rows, found.places, len(found.reached[0])
    for tree in range(len(starts) - 1):
        own_nodes = nodes[starts[tree][0] : starts[tree + 1][0]]
        own_routes, reached = routes[starts[tree][1] :], found.reached[tree]
        plain, depth = _make_compact(own_nodes, own_routes, max_depth, n_rows, found)
        for first in range(0, n_rows, BLOCK):
            count = min(BLOCK, n_rows - first)
            for i in range(count):
                rows[i], places[i] = first + i, 0
            n_steps = min(FIRST_STEPS, depth)
            while count:
                for _ in range(n_steps):
                    if plain:  # the compiler then makes a loop for each case
                        _step(found, own_nodes, own_routes, True, cells, count)
                    else:
                        _step(found, own_nodes, own_routes, False, cells, count)
                n_before, count, n_steps = count, 0, LATER_STEPS
                for i in range(n_before):
                    row, at = rows[i], places[i]
                    reached[row], rows[count], places[count] = at, row, at
                    count += compact[at].first_child != at
        for row in range(n_rows):
            found.predicted[tree][row] = own_nodes[reached[row]].value


@inline
def _step(
    found: Traversal, nodes: Array, routes: Array, plain: bool, cells: Array, count: int
) -> None:
    """Move each row on to its next node."""
    for i in range(count):
        at = found.places[i]
        short = found.compact[at]
        value = cells[short.column + found.rows[i]]
        branch = int(value > short.threshold)
        if not plain or np.isnan(value):
            branch = branch_of(nodes[at], routes, short.threshold, found.bits[at], value)
        found.places[i] = short.first_child + branch


@inline
def _make_compact(
    nodes: Array, routes: Array, max_depth: int, n_rows: int, found: Traversal
) -> tuple[bool, int]:
    """Where rows stop, the compact node is its own child. Gives the tree's depth, after whether it
    is plain: it asks only about numbers, and does not expect any to be missing.
    """
    plain, depth = True, 0
    for at in range(len(nodes)):
        node, short = nodes[at], found.compact[at]
        stops = (node.kind == LEAF) | (node.depth >= max_depth)
        threshold, bits = as_bits(node, routes)
        short.threshold, found.bits[at] = np.inf if stops else threshold, 0 if stops else bits
        short.column = max(node.feature, 0) * n_rows
        short.first_child = at if stops else node.first_child
        plain &= stops | (node.kind == CONTINUOUS) & (not node.saw_missing)
        depth = max(depth, node.depth)
    return plain, depth
