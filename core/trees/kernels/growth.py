"""Growing trees: look at each new leaf, queue its best split, take the first in the queue."""

from typing import NamedTuple

import numpy as np

from core.trees.kernels.categories import Runs
from core.trees.kernels.chance import draw_rows, mix, root_key
from core.trees.kernels.compiled import kernel, step
from core.trees.kernels.heap import pop, push
from core.trees.kernels.lines import (
    Lines,
    Ranking,
    share_in_many,
    share_in_two,
    shelf,
    slot_of,
    start_lines,
)
from core.trees.kernels.nodes import ABOVE_ALL, NUMBER, TIE, Array, Grove
from core.trees.kernels.routing import as_bits, branch_of
from core.trees.kernels.search import Choice, find_split
from core.trees.kernels.sides import SQUARED_ERROR, Sums, measure_classes, measure_numbers


class Rules(NamedTuple):
    max_depth: int
    max_leaves: int
    min_gain: float
    seed: int
    n_draws: int  # rows to draw for each tree; 0 keeps the weights as they are
    replace: bool
    n_given_nodes: int  # already in the grove: the root alone, or a tree built by hand
    n_given_routes: int


class Frontier(NamedTuple):
    queue: Array  # the leaves that have a split to offer
    starts: Array  # (nodes,) where each node's stretch of the lines starts
    keys: Array  # (nodes,) each node's source of chance
    values: Array  # (rows,) room for the values that the split being made asks about
    branches: Array  # (rows,) the branch that each row takes there
    goes_second: Array  # (rows,) the same for a split in two, small enough to stay in the cache
    places: Array  # (branches,)
    blank: Array  # (1,) a node with nothing in it
    stop: Array  # (1,) another thread sets this to give up


@kernel
def grow_trees(
    ranking: Ranking,
    y: Array,
    space: Lines,
    sums: Sums,
    runs: Runs,
    choice: Choice,
    rules: Rules,
    frontier: Frontier,
    first_tree: int,
    grove: Grove,
) -> bool:
    """Fill the grove. False if told to stop, or if the routes ran out of room."""
    queue, starts, keys = frontier.queue, frontier.starts, frontier.keys
    # Without a limit on leaves every order gives the same tree, and depth first is the quickest.
    best_first = rules.max_leaves < len(y)
    for tree in range(len(grove.starts) - 1):
        first_node, first_route = grove.starts[tree, 0], grove.starts[tree, 1]
        nodes, counts = grove.nodes[first_node:], grove.counts[first_node:]
        routes = grove.routes[first_route:]
        if rules.n_draws:
            draws = sums.weights[: len(y)]
            draw_rows(rules.seed, first_tree + tree, rules.n_draws, rules.replace, draws)
        if tree:
            nodes[0] = frontier.blank[0]
        _plant(nodes, ranking, space.lines, sums.weights)
        starts[0], keys[0] = 0, root_key(rules.seed, first_tree + tree)
        n_nodes, n_routes = rules.n_given_nodes, rules.n_given_routes
        n_leaves = n_nodes
        for at in range(n_nodes):
            n_leaves -= nodes[at].by_hand
        n_seen, n_queued, root_impurity = 0, 0, 0.0

        while n_seen < n_nodes or n_queued:
            if frontier.stop[0] or len(routes) - n_routes < len(runs.starts):
                return False
            if n_seen < n_nodes:
                at, n_seen = n_seen, n_seen + 1
                node = nodes[at]
                rows = space.lines[
                    shelf(0, node.depth), starts[at] : starts[at] + node.distinct_rows
                ]
                if not len(rows):  # only a split made by hand can leave a branch empty
                    continue
                if sums.criterion == SQUARED_ERROR:
                    whole = measure_numbers(sums, rows, node, y)
                else:
                    whole = measure_classes(sums, rows, node, counts[at])
                root_impurity = root_impurity if at else whole.impurity
                if not node.by_hand:
                    node.feature = -1
                    if (
                        whole.impurity <= 0
                        or node.depth >= rules.max_depth
                        or node.rows < 2 * sums.min_rows
                        or n_leaves >= rules.max_leaves
                    ):
                        continue
                    gain = find_split(
                        ranking, space, sums, runs, choice,
                        whole, node, starts[at], keys[at], routes[n_routes:],
                    )  # fmt: skip
                    if gain >= rules.min_gain - TIE * whole.impurity:
                        node.first_route = n_routes if node.n_routes else 0
                        n_routes += node.n_routes
                        worth = np.float32(node.rows * gain / root_impurity)  # see growth_order
                        push(queue, n_queued, float(np.float64(worth) if best_first else at), at)
                        n_queued += 1
                    continue
            else:
                at, n_queued = pop(queue, n_queued), n_queued - 1
                node = nodes[at]
                if n_leaves + node.n_children - 1 > rules.max_leaves:
                    continue
                node.first_child = n_nodes
                for child in range(n_nodes, n_nodes + node.n_children):
                    nodes[child] = frontier.blank[0]
                n_nodes, n_leaves = n_nodes + node.n_children, n_leaves + node.n_children - 1

            rows = space.lines[shelf(0, node.depth), starts[at] : starts[at] + node.distinct_rows]
            column = ranking.columns[node.feature]
            _send_rows(nodes, at, routes, rows, column, sums.weights, frontier)
            _adopt_children(nodes, at, starts, keys)
            # Children at the greatest depth are never searched, so they need only their rows.
            n_lines = len(space.lines) - 1 if node.depth + 1 < rules.max_depth else 1
            _share_lines(nodes, at, space.lines, n_lines, frontier)

        grove.starts[tree + 1, 0] = first_node + n_nodes
        grove.starts[tree + 1, 1] = first_route + n_routes
    return True


@step
def _plant(nodes: Array, ranking: Ranking, lines: Array, weights: Array) -> None:
    root = nodes[0]
    root.parent, root.distinct_rows = -1, start_lines(ranking, lines, weights)
    for row in range(len(ranking.rows)):
        root.rows += weights[row]


@step
def _send_rows(
    nodes: Array, at: int, routes: Array, rows: Array, column: Array, weights: Array, to: Frontier
) -> None:
    """Note the branch of each row, and count the children's rows."""
    node, saw_missing = nodes[at], False
    children, (threshold, bits) = nodes[node.first_child :], as_bits(node, routes)
    is_number, in_two = node.question == NUMBER, node.n_children == 2
    for i in range(len(rows)):  # in a loop this short, many reads from memory overlap
        to.values[i] = column[slot_of(rows[i])]
    weight, count = 0, 0  # of the second of two children: kept out of memory, which is quicker
    for i in range(len(rows)):
        row = slot_of(rows[i])
        value = to.values[i]
        branch = int(value > threshold)
        if not is_number or np.isnan(value):
            branch = branch_of(node, routes, threshold, bits, value)
            saw_missing |= np.isnan(value)
        if in_two:
            to.goes_second[row] = branch
            weight, count = weight + branch * weights[row], count + branch
        else:
            to.branches[row] = branch
            children[branch].rows += weights[row]
            children[branch].distinct_rows += 1
    if node.n_children == 2:
        children[0].rows, children[0].distinct_rows = node.rows - weight, len(rows) - count
        children[1].rows, children[1].distinct_rows = weight, count
    node.saw_missing = saw_missing


@step
def _adopt_children(nodes: Array, at: int, starts: Array, keys: Array) -> None:
    node, start, largest = nodes[at], starts[at], 0
    for branch in range(node.n_children):
        child = node.first_child + branch
        nodes[child].parent, nodes[child].depth = at, node.depth + 1
        starts[child], keys[child] = start, mix(keys[at], branch)
        start += nodes[child].distinct_rows
        largest = branch if nodes[child].rows > nodes[node.first_child + largest].rows else largest
    node.unseen_branch = 0 if node.threshold == ABOVE_ALL else largest
    if not node.saw_missing:
        node.missing_branch = largest


@step
def _share_lines(nodes: Array, at: int, lines: Array, n_lines: int, frontier: Frontier) -> None:
    node, start = nodes[at], frontier.starts[at]
    for turn in range(n_lines):
        number = n_lines - 1 - turn if node.depth & 1 else turn  # from beside the free shelf
        line = lines[shelf(number, node.depth), start : start + node.distinct_rows]
        shared = lines[shelf(number, node.depth + 1), start:]
        if node.n_children == 2:
            share_in_two(line, frontier.goes_second, nodes[node.first_child].distinct_rows, shared)
        else:
            for branch in range(node.n_children):
                frontier.places[branch] = frontier.starts[node.first_child + branch] - start
            share_in_many(line, frontier.branches, frontier.places, shared)
