"""The loop of core/trees/grow.py: search each new leaf, queue its split, take the first queued.

It works on arrays that grower.py provides, and allocates nothing. Read on in search.py, and then
in histogram.py for columns with few values and rows.py for the others.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.engine.columns import Columns, values_of
from core.engine.criterion import ENTROPY, GINI, SQUARED_ERROR, NodeStatistics, specialised
from core.engine.heap import pop, push
from core.engine.jit import Record, inline, kernel
from core.engine.measuring import measure_counts, measure_numbers, measure_weighted, most_purity
from core.engine.partition import Branches, partition
from core.engine.rounding import threshold_between
from core.engine.rows import SAMPLES_SHIFT, UNSORTED, label_of, list_index
from core.engine.search import Splitter, entries_of, find_split
from core.engine.seeding import derive_seed
from core.engine.spans import borrowed
from core.engine.subtraction import (
    FEWEST_ROWS,
    MOST_SAMPLES,
    NO_PAGE,
    free_all,
    release,
    start_page,
    subtract,
)
from core.engine.vectors import count_ones, prefetch
from core.trees.conventions import TIE
from core.trees.records import ABOVE_ALL, LEAF, NOMINAL


class GrowthLimits(NamedTuple):
    max_depth: int
    max_leaf_nodes: int
    min_gain: float
    max_visits: int  # the most rows that a tree's splits may partition, in all


class Training(NamedTuple):
    y: Array  # (rows,)
    samples: Array  # (trees, rows) how often each row counts in each tree
    weights: Array  # (rows,) empty if they are whole numbers, which `samples` holds
    seeds: Array  # (trees,) empty if the features are tried from the first to the last
    first_nodes: Array  # what each tree starts from: a blank root, or a tree built by hand
    first_routes: Array


class PackedTrees(NamedTuple):
    """Trees laid end to end. Each numbers its own nodes and routes from 0."""

    nodes: Array
    counts: Array  # (nodes, classes) of samples; numbers count as one class
    weights: Array  # (nodes, classes) of weights, if those are not whole numbers
    routes: Array
    starts: Array  # (trees + 1, 2) each tree's first node and first route


class Frontier(NamedTuple):
    queue: Array  # the leaves that have a split to offer
    growing: Array  # (nodes,) GROWING
    branches: Branches
    blank: Array  # (1,) a leaf with nothing in it
    visits: Array  # (1,) how many rows the tree's splits have partitioned
    cancelled: Array  # (1,) another thread sets this


@kernel
def grow_trees(
    splitter: Splitter,
    limits: GrowthLimits,
    frontier: Frontier,
    training: Training,
    packed: PackedTrees,
) -> bool:
    """Fill `packed`. False if cancelled, past `max_visits`, or if the routes ran out of room."""
    splitter, training, frontier, packed = borrowed((splitter, training, frontier, packed))
    kind, is_weighted = splitter.criterion.kind, splitter.criterion.is_weighted
    for number in range(len(training.samples)):
        first_node, first_route = packed.starts[number][0], packed.starts[number][1]
        tree = PackedTrees(
            packed.nodes[first_node:],
            packed.counts[first_node:],
            packed.weights[first_node:],
            packed.routes[first_route:],
            packed.starts,
        )
        n_leaves = _plant(splitter, training, number, frontier, tree)
        rest = (splitter, limits, training, frontier, tree, n_leaves)
        # The compiler makes a copy of growth for each of these, without the others' code.
        if is_weighted:
            n_nodes, n_routes = _grow(kind, True, False, *rest)
        elif kind == GINI and not splitter.subtracts:
            n_nodes, n_routes = _grow(GINI, False, False, *rest)
        elif kind == GINI:
            n_nodes, n_routes = _grow(GINI, False, True, *rest)
        elif kind == ENTROPY:
            n_nodes, n_routes = _grow(ENTROPY, False, splitter.subtracts, *rest)
        else:
            n_nodes, n_routes = _grow(SQUARED_ERROR, False, splitter.subtracts, *rest)
        if not n_nodes:
            return False
        packed.starts[number + 1][0] = first_node + n_nodes
        packed.starts[number + 1][1] = first_route + n_routes
    return True


@inline
def _grow(
    kind: int,
    is_weighted: bool,
    subtracts: bool,
    general: Splitter,
    limits: GrowthLimits,
    training: Training,
    frontier: Frontier,
    tree: PackedTrees,
    n_leaves: int,
) -> tuple[int, int]:
    """Grow one tree. Gives its numbers of nodes and routes, or 0 and 0 if it had to give up."""
    criterion = specialised(general.criterion, kind, is_weighted)
    splitter = Splitter(criterion, subtracts, *general[2:])
    growing, queue = frontier.growing, frontier.queue
    nodes, counts, routes = tree.nodes, tree.counts, tree.routes
    is_best_first = limits.max_leaf_nodes < len(training.y)
    n_nodes, n_routes = len(training.first_nodes), len(training.first_routes)
    n_seen, n_queued, root_impurity, waiting = 0, 0, 0.0, -1

    while n_seen < n_nodes or n_queued:
        is_full = len(routes) - n_routes < len(splitter.groups.branches)
        if is_full or frontier.cancelled[0] or frontier.visits[0] > limits.max_visits:
            return 0, 0
        if n_seen < n_nodes:
            at, node, n_seen = n_seen, nodes[n_seen], n_seen + 1
            rows = entries_of(splitter.lists, UNSORTED, node, growing[at])
            own = _measure(splitter, training, tree, at, growing[at], rows)
            if at:
                _note_if_largest(nodes, at)
            else:
                root_impurity = own.impurity
            if not node.by_hand:
                if (
                    (own.impurity <= 0)
                    | (node.depth >= limits.max_depth)
                    | (own.samples < 2 * criterion.min_samples_leaf)
                    | (n_leaves >= limits.max_leaf_nodes)
                ):
                    _release(splitter, growing[at])
                    continue
                if subtracts and own.samples <= MOST_SAMPLES:
                    start_page(splitter.cache, splitter.histogram, criterion, rows, growing[at])
                n_varying = splitter.max_features - count_ones(growing[at].constant)
                perfect = most_purity(
                    criterion, own, rows, training.y, not splitter.multiway, n_varying
                )
                rest = (len(training.seeds) > 0, perfect, routes[n_routes:])
                gain = find_split(splitter, own, node, growing[at], *rest)
                if gain < limits.min_gain - TIE * own.impurity:
                    _make_leaf(node)
                    _release(splitter, growing[at])
                    continue
                node.first_route = n_routes if node.n_routes else 0
                n_routes += node.n_routes
                if is_best_first:
                    removed = np.float32(node.weight / nodes[0].weight * gain / root_impurity)
                    push(queue, n_queued, float(np.float64(removed)), at)
                else:  # depth first: the queue is a stack
                    queue[n_queued].number = at
                n_queued += 1
                continue
        else:
            at = pop(queue, n_queued) if is_best_first else queue[n_queued - 1].number
            node, n_queued = nodes[at], n_queued - 1
            if n_leaves + node.n_children - 1 > limits.max_leaf_nodes:
                _make_leaf(node)
                _release(splitter, growing[at])
                continue
            if node.kind != NOMINAL and node.threshold != ABOVE_ALL:
                # Its two values are rarely in the cache, so its threshold waits for the next.
                values = values_of(splitter.columns, node.feature)
                prefetch(values, growing[at].low)
                prefetch(values, growing[at].high)
                _set_threshold(splitter.columns, nodes, growing, waiting)
                waiting = at
            node.first_child = n_nodes
            for child in range(n_nodes, n_nodes + node.n_children):
                nodes[child] = frontier.blank[0]
            n_nodes, n_leaves = n_nodes + node.n_children, n_leaves + node.n_children - 1
        first, are_searched = node.first_child, node.depth + 1 < limits.max_depth
        below = (nodes[first:], counts[first:], counts[at], are_searched)
        partition(splitter, frontier.branches, node, growing[at], routes, *below)
        _start_children(nodes, at, growing)
        if subtracts and growing[at].page != NO_PAGE:
            if are_searched and node.n_children == 2:
                _hand_down_histograms(splitter, nodes, at, growing)
            _release(splitter, growing[at])
        frontier.visits[0] += node.distinct_rows
    _set_threshold(splitter.columns, nodes, growing, waiting)
    return n_nodes, n_routes


@inline
def _plant(
    splitter: Splitter,
    training: Training,
    number: int,
    frontier: Frontier,
    tree: PackedTrees,
) -> int:
    """Start a tree, and fill every list with the rows that it draws. Gives its number of leaves."""
    nodes, counts, routes = tree.nodes, tree.counts[0], tree.routes
    columns, samples, n_leaves = splitter.columns, training.samples[number], 0
    for at in range(len(training.first_nodes)):
        nodes[at] = training.first_nodes[at]
        n_leaves += not nodes[at].by_hand
    for at in range(len(training.first_routes)):
        routes[at] = training.first_routes[at]
    for label in range(len(counts)):
        counts[label] = 0
    rows, count, by_row = splitter.lists[list_index(UNSORTED, 0)], 0, splitter.sorter.entries
    for row in range(len(samples)):
        by_row[row] = rows[count] = columns.entries[row] | int(samples[row]) << SAMPLES_SHIFT
        counts[label_of(columns.entries[row])] += samples[row]
        count += samples[row] > 0
    nodes[0].distinct_rows = count
    for feature in range(len(columns.about)):
        if columns.about[feature].list != UNSORTED:
            entries, count = splitter.lists[list_index(columns.about[feature].list, 0)], 0
            for rank in range(len(samples)):
                entries[count] = entry = by_row[columns.codes[feature][rank]]
                count += entry >> SAMPLES_SHIFT > 0
    root = frontier.growing[0]
    root.start, root.constant, root.page, root.scale, frontier.visits[0] = 0, 0, NO_PAGE, 0, 0
    free_all(splitter.cache)
    if len(training.seeds):
        root.seed = training.seeds[number]
    return n_leaves


@inline
def _measure(
    splitter: Splitter, training: Training, tree: PackedTrees, at: int, growing: Record, rows: Array
) -> NodeStatistics:
    criterion, node = splitter.criterion, tree.nodes[at]
    if criterion.is_weighted:
        weights = tree.weights[at]
        return measure_weighted(criterion, rows, training.y, training.weights, node, weights)
    if criterion.kind != SQUARED_ERROR:
        return measure_counts(criterion, tree.counts[at], node)
    statistics, is_fresh = measure_numbers(criterion, rows, training.y, node, growing)
    if is_fresh:  # its histograms are in the old units
        _release(splitter, growing)
    return statistics


@inline
def _release(splitter: Splitter, growing: Record) -> None:
    if splitter.subtracts:
        release(splitter.cache, growing)


@inline
def _hand_down_histograms(splitter: Splitter, nodes: Array, at: int, growing: Array) -> None:
    first = nodes[at].first_child
    is_second = int(nodes[first + 1].distinct_rows < nodes[first].distinct_rows)
    smaller, larger = first + is_second, first + 1 - is_second
    if nodes[larger].distinct_rows >= FEWEST_ROWS:
        rows = entries_of(splitter.lists, UNSORTED, nodes[smaller], growing[smaller])
        family = (growing[at], growing[smaller], growing[larger])
        subtract(splitter.cache, splitter.histogram, splitter.criterion, rows, *family)


@inline
def _set_threshold(columns: Columns, nodes: Array, growing: Array, at: int) -> None:
    if at >= 0:
        node, values = nodes[at], values_of(columns, nodes[at].feature)
        low, high = values[growing[at].low], values[growing[at].high]
        node.threshold = threshold_between(low, high, columns.about[node.feature].is_date)


@inline
def _start_children(nodes: Array, at: int, growing: Array) -> None:
    node, start = nodes[at], growing[at].start
    for branch in range(node.n_children):
        child, own = nodes[node.first_child + branch], growing[node.first_child + branch]
        child.parent, child.depth = at, node.depth + 1
        own.seed, own.constant = derive_seed(growing[at].seed, branch), growing[at].constant
        own.page, own.scale = NO_PAGE, growing[at].scale
        own.start, start = start, start + child.distinct_rows


@inline
def _note_if_largest(nodes: Array, at: int) -> None:
    """What training never met at a node takes its largest branch."""
    parent = nodes[nodes[at].parent]
    if not parent.by_hand and parent.threshold != ABOVE_ALL:
        largest = parent.first_child + parent.unseen_branch
        is_larger = int(nodes[at].weight * (1 - TIE) > nodes[largest].weight)
        parent.unseen_branch += is_larger * (at - largest)
        parent.missing_branch = (
            parent.missing_branch if parent.saw_missing else parent.unseen_branch
        )


@inline
def _make_leaf(node: Record) -> None:
    """Wipe a split that was found but not taken."""
    node.kind, node.feature, node.threshold, node.n_children = LEAF, -1, 0, 0
    node.first_route, node.n_routes, node.missing_branch, node.saw_missing = 0, 0, 0, False
