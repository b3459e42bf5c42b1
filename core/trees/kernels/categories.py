"""The best way to share out the categories of a nominal feature.

A run is the stretch of the line that holds one category. The missing values are the last run.
"""

from typing import NamedTuple

from core.trees.kernels.compiled import inline, step, trailing_zeros
from core.trees.kernels.heap import pop, push
from core.trees.kernels.lines import LABEL_BITS, MISSING, label_of, slot_of, value_row
from core.trees.kernels.nodes import Array
from core.trees.kernels.sides import (
    SQUARED_ERROR,
    Sums,
    Whole,
    all_on_the_right,
    cross_all,
    is_allowed,
    purity,
    purity_of_both,
)
from core.trees.kernels.thresholds import NOTHING

MOST_TO_ENUMERATE = 10  # categories
CLASSES_TO_ORDER_BY = 3


class Runs(NamedTuple):
    starts: Array  # (runs + 1,) where each run starts in the line
    branches: Array  # (runs,) the answer: the branch of each run
    on_left: Array  # (runs,)
    moves: Array  # runs to move across, one after another
    heap: Array


class Grouping(NamedTuple):
    purity: float
    size_terms: int  # Σ n log n over the branches' sizes, for the gain ratio
    n_branches: int
    n_categories: int  # if there is one more run, it is the missing values


@step
def best_grouping(sums: Sums, whole: Whole, line: Array, runs: Runs, multiway: bool) -> Grouping:
    n_runs = 0
    for i in range(len(line)):
        runs.starts[n_runs] = i
        n_runs += i == 0 or value_row(line[i]) != value_row(line[i - 1])
    runs.starts[n_runs] = len(line)
    n_categories = n_runs - (value_row(line[-1]) == MISSING)
    if multiway and n_categories > 1:
        return _one_branch_each(sums, whole, line, runs, n_categories)
    return _two_groups(sums, whole, line, runs, n_runs, n_categories)


@inline
def _two_groups(
    sums: Sums, whole: Whole, line: Array, runs: Runs, n_runs: int, n_categories: int
) -> Grouping:
    """For numbers or two classes, the best grouping is a cut of the categories put in order of
    their mean or class share (Breiman and others, 1984). With more classes, or a least leaf size,
    it may not be: then few categories are grouped in every way, and many are put in several orders.
    """
    n_classes = 0
    for label in range(len(sums.totals)):
        n_classes += sums.totals[label] > 0
    every_way = n_categories <= MOST_TO_ENUMERATE and (n_classes > 2 or sums.min_rows > 1)
    best, label = Grouping(NOTHING, 0, 2, n_categories), -1
    for _ in range(1 if every_way or n_classes <= 2 else CLASSES_TO_ORDER_BY):
        if every_way:
            n_moves = (1 << (n_runs - 1)) - 1
            for move in range(n_moves):  # a Gray code: each grouping is one move from the last
                runs.moves[move] = trailing_zeros(move + 1)
        else:
            n_moves, label = n_runs - 1, _next_commonest(sums.totals, label)
            _order_runs(sums, line, runs, n_runs, label)
        best = _try_moves(sums, whole, line, runs, n_runs, n_moves, best)
    return best


@inline
def _next_commonest(totals: Array, previous: int) -> int:
    """The class after `previous` (or −1), by falling count and then by rising code."""
    ceiling = (totals[previous] << LABEL_BITS) - previous if previous >= 0 else 1 << 62
    found, highest = 0, 0
    for label in range(len(totals)):
        standing = (totals[label] << LABEL_BITS) - label
        if highest < standing < ceiling:
            found, highest = label, standing
    return found


@inline
def _order_runs(sums: Sums, line: Array, runs: Runs, n_runs: int, label: int) -> None:
    """List the runs in `moves` by their mean target, or by their share of one class."""
    for run in range(n_runs):
        rows, total = 0, 0
        for i in range(runs.starts[run], runs.starts[run + 1]):
            slot = slot_of(line[i])
            rows += sums.weights[slot]
            if sums.criterion == SQUARED_ERROR:
                total += sums.amounts[slot]
            else:
                total += sums.weights[slot] * (label_of(line[i]) == label)
        push(runs.heap, run, total / rows, run)
    for place in range(n_runs):
        runs.moves[place] = pop(runs.heap, n_runs - place)


@inline
def _try_moves(
    sums: Sums, whole: Whole, line: Array, runs: Runs, n_runs: int, n_moves: int, best: Grouping
) -> Grouping:
    """Score the grouping after each move, and keep any that beats the best so far."""
    on_left, n_best_moves = runs.on_left, 0
    for run in range(n_runs):
        on_left[run] = 0
    sides = all_on_the_right(sums, whole)
    for move in range(n_moves):
        run = runs.moves[move]
        entries = line[runs.starts[run] : runs.starts[run + 1]]
        sides = cross_all(sums, sides, entries, 1 - 2 * on_left[run])
        on_left[run] ^= 1
        score = purity_of_both(sums, sides)
        if score > best.purity + whole.tolerance and is_allowed(sums, sides):
            size_terms = sums.terms[sides.left_rows] + sums.terms[sides.right_rows]
            best, n_best_moves = Grouping(score, size_terms, 2, best.n_categories), move + 1
    if n_best_moves:
        for move in range(n_best_moves, n_moves):  # undo the moves that came after it
            on_left[runs.moves[move]] ^= 1
        for run in range(n_runs):  # the first category takes the first branch
            runs.branches[run] = on_left[run] ^ on_left[0]
    return best


@inline
def _one_branch_each(
    sums: Sums, whole: Whole, line: Array, runs: Runs, n_categories: int
) -> Grouping:
    """The missing values join the branch where they score best, or the one that needs them."""
    missing = line[runs.starts[n_categories] :]
    total, size_terms, too_small = 0.0, 0, 0
    best_extra, extra_terms = NOTHING, 0
    for run in range(n_categories):
        entries = line[runs.starts[run] : runs.starts[run + 1]]
        alone = cross_all(sums, all_on_the_right(sums, whole), entries, 1)
        joined = cross_all(sums, alone, missing, 1)
        own = purity(sums, alone.left_rows, alone.left_sum)
        extra = purity(sums, joined.left_rows, joined.left_sum) - own
        total, size_terms = total + own, size_terms + sums.terms[alone.left_rows]
        runs.branches[run] = run
        needs_them = alone.left_rows < sums.min_rows
        too_small += needs_them + (joined.left_rows < sums.min_rows)
        if needs_them or (not too_small and extra >= best_extra - whole.tolerance):
            best_extra, runs.branches[n_categories] = extra, run
            extra_terms = sums.terms[joined.left_rows] - sums.terms[alone.left_rows]
    score = total + best_extra if too_small <= 1 else NOTHING
    return Grouping(score, size_terms + extra_terms, n_categories, n_categories)
