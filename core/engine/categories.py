"""The best grouping of a nominal feature's categories; core/trees/candidates.py has the method.

The categories are the bins that have rows in the node's histogram. The missing values, if there
are any, are the last of them.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.engine.criterion import (
    NO_SPLIT,
    SQUARED_ERROR,
    TARGET_SCALE,
    Criterion,
    NodeStatistics,
)
from core.engine.histogram import (
    SAMPLES,
    TARGET,
    WEIGHT,
    Histogram,
    add,
    clear,
    purity_of,
    score_moves,
    statistics_of,
    sum_of_squares,
)
from core.engine.jit import inline
from core.engine.sorting import argsort
from core.engine.vectors import LANES, load, lowest_bit, repeated, total
from core.trees.conventions import CLASSES_TO_ORDER_BY, MOST_TO_ENUMERATE, ORDER_PRECISION

MOST_TO_MERGE = 256  # samples; in a larger node, parting two equal categories could be a near tie
SLOTS = 63  # for merging: first one for each class, and then one for each category


class Groups(NamedTuple):
    branches: Array  # (categories,) the answer: the branch of each
    keys: Array  # for sorting the categories
    order: Array
    # The rest is for trying every grouping.
    gray_moves: Array  # the moves of a Gray code: 2 g puts group g on the left, 2 g + 1 back
    moved: Array  # (2 × groups × width,) the statistics that each move adds
    members: Array  # (groups,) a bit for each category in the group
    merged: Array  # (SLOTS × width,) and the same by slot; these two are left all zero
    merged_members: Array
    numbers: Array  # 0.0, 1.0, 2.0, …


@inline
def best_grouping(
    histogram: Histogram,
    criterion: Criterion,
    node: NodeStatistics,
    groups: Groups,
    count: int,
    n_known: int,
    to_beat: float,
) -> float:
    """The purity of the best two groups, if that wins; `branches` then holds them."""
    n_classes, best, previous = histogram.n_classes, NO_SPLIT, np.inf
    is_exhaustive = n_classes > 2 or criterion.min_samples_leaf > 1
    is_exhaustive &= n_known <= MOST_TO_ENUMERATE and count > 2
    for _ in range(CLASSES_TO_ORDER_BY if n_classes > 2 and not is_exhaustive and count > 2 else 1):
        table, moves, n_groups = histogram.statistics, groups.order[: count - 1], 0
        if is_exhaustive:
            n_groups = _merge_equals(histogram, criterion, groups, count)
            table, moves = groups.moved, groups.gray_moves[: (1 << (n_groups - 1)) - 1]
        elif count == 2:
            groups.order[0], groups.order[1] = 0, 1
        else:
            place, previous = _next_commonest(histogram, previous)
            _put_in_order(histogram, criterion, groups, count, place)
        found = score_moves(
            histogram, criterion, node, table, moves, is_exhaustive, histogram.scores
        )
        if found > to_beat:
            best, to_beat, scores = found, found + node.tolerance, histogram.scores[: len(moves)]
            if is_exhaustive:
                _take_first_grouping(groups, count, scores, found - node.tolerance)
            else:
                _take_first_cut(groups, count, scores, found - node.tolerance)
    return best


@inline
def _next_commonest(histogram: Histogram, previous: float) -> tuple[int, float]:
    """The place of the commonest class after the previous one, and what to call `previous` next."""
    best, scale = -1, ORDER_PRECISION / histogram.whole[WEIGHT]
    for number in range(histogram.n_classes if histogram.n_classes > 1 else 0):
        key = int(np.rint(histogram.whole[TARGET + number] * scale)) << 12 | 4095 - number
        best = max(best, key if key < previous else -1)
    return TARGET + 4095 - (best & 4095), float(best)


@inline
def _put_in_order(
    histogram: Histogram, criterion: Criterion, groups: Groups, count: int, place: int
) -> None:
    """By their falling mean target, or share of one class."""
    is_scaled = criterion.kind == SQUARED_ERROR and not criterion.is_weighted
    scale = ORDER_PRECISION / TARGET_SCALE if is_scaled else ORDER_PRECISION
    for category in range(count):
        own = statistics_of(histogram, category)
        groups.keys[category] = -np.rint(own[place] / own[WEIGHT] * scale)
    argsort(groups.keys, groups.order, count)


@inline
def _take_first_cut(groups: Groups, count: int, scores: Array, enough: float) -> None:
    cut = 0
    while scores[cut] < enough:
        cut += 1
    for place in range(count):
        groups.branches[groups.order[place]] = place > cut


@inline
def _merge_equals(histogram: Histogram, criterion: Criterion, groups: Groups, count: int) -> int:
    """Fill `moved` and `members`, and say how many groups there are.

    Purity is convex, so the best grouping never parts categories whose rows are all of the same
    class. Those become one group, and each category less halves the groupings to try.
    """
    width, n_classes, used = histogram.width, histogram.n_classes, np.int64(0)
    may_merge = criterion.min_samples_leaf == 1 and not criterion.is_weighted
    may_merge &= histogram.whole[SAMPLES] <= MOST_TO_MERGE and n_classes + count <= SLOTS
    for category in range(count):
        own, slot = statistics_of(histogram, category), category
        if may_merge:
            labels = repeated(0.0)
            for at in range(TARGET, width, LANES):
                labels = labels + load(own, at) * load(groups.numbers, at - TARGET)
            is_pure = int(sum_of_squares(histogram, own) == own[WEIGHT] * own[WEIGHT])
            slot += n_classes + is_pure * (int(total(labels) / own[WEIGHT]) - n_classes - category)
        add(histogram, groups.merged[slot * width :], groups.merged[slot * width :], 1.0, own)
        groups.merged_members[slot] |= 1 << category
        used |= 1 << slot
    n_groups = 0
    while used:
        slot, used = lowest_bit(used), used & (used - 1)
        merged, moved = groups.merged[slot * width :], groups.moved[2 * n_groups * width :]
        add(histogram, moved, merged, 0.0, merged)
        add(histogram, moved[width:], merged, -2.0, merged)
        clear(histogram, merged)
        groups.members[n_groups], groups.merged_members[slot] = groups.merged_members[slot], 0
        n_groups += 1
    return n_groups


@inline
def _take_first_grouping(groups: Groups, count: int, scores: Array, enough: float) -> None:
    """The textbook merges nothing, so of equals it takes the first in the categories' Gray code."""
    first = 1 << count
    for move in range(len(scores)):
        if scores[move] >= enough:
            left_groups, left = np.int64((move + 1) ^ (move + 1) >> 1), 0
            while left_groups:
                left |= groups.members[lowest_bit(left_groups)]
                left_groups &= left_groups - 1
            left ^= (left >> (count - 1)) * ((1 << count) - 1)  # the last category stays right
            for shift in (1, 2, 4, 8):  # from a Gray code to its number
                left ^= left >> shift
            first = min(first, left)
    for category in range(count):
        groups.branches[category] = (first ^ first >> 1) >> category & 1


@inline
def one_branch_each(
    histogram: Histogram,
    criterion: Criterion,
    node: NodeStatistics,
    groups: Groups,
    count: int,
    n_known: int,
) -> float:
    """The missing values join the branch where they score best, or the one that needs them."""
    missing, joined, least = (
        statistics_of(histogram, count - 1),
        histogram.left,
        criterion.min_samples_leaf,
    )
    purity, best_extra, too_small = 0.0, NO_SPLIT, 0
    for category in range(n_known):
        own = statistics_of(histogram, category)
        add(histogram, joined, own, float(count - n_known), missing)
        own_purity = purity_of(histogram, criterion, own)
        purity, extra = purity + own_purity, purity_of(histogram, criterion, joined) - own_purity
        groups.branches[category] = category
        needs_them = own[SAMPLES] < least
        too_small += int(needs_them) + int(joined[SAMPLES] < least)
        if needs_them or (not too_small and extra >= best_extra - node.tolerance):
            best_extra, groups.branches[n_known] = extra, category
    return purity + best_extra if too_small <= 1 else NO_SPLIT
