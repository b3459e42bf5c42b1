"""The best grouping of a nominal feature's categories; core/trees/candidates.py has the method.

The categories are the bins that have rows in the node's histogram. The missing values, if there
are any, are the last of them.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.engine.criterion import (
    GINI,
    NO_SPLIT,
    SQUARED_ERROR,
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
    dot,
    purity_of,
    score_moves,
    statistics_of,
)
from core.engine.jit import inline
from core.engine.sorting import argsort
from core.engine.subsets import Subsets, score_subsets
from core.engine.vectors import LANES, count_below, load, lowest_bit, repeated, total
from core.trees.conventions import CLASSES_TO_ORDER_BY, MOST_TO_ENUMERATE, ORDER_PRECISION

MOST_TO_MERGE = 256  # samples; in a larger node, parting two equal categories could be a near tie
FEWEST_TO_MERGE = 8  # categories, under Gini; it changes only the speed
SLOTS = 63  # for merging: first one for each class, and then one for each category


class Groups(NamedTuple):
    branches: Array  # (categories,) the answer: the branch of each
    keys: Array  # for sorting the categories
    order: Array
    # The rest is for trying every grouping.
    gray_moves: Array  # the moves of a Gray code: 2 g puts group g on the left, 2 g + 1 back
    subsets: Subsets
    statistics: Array  # (groups × width,) if some categories are merged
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
    if is_exhaustive and n_known <= MOST_TO_ENUMERATE and count > 2:
        return _best_of_all(histogram, criterion, node, groups, count, to_beat)
    table, moves, scores = histogram.statistics, groups.order[: count - 1], histogram.scores
    for _ in range(CLASSES_TO_ORDER_BY if n_classes > 2 and count > 2 else 1):
        if count == 2:
            groups.order[0], groups.order[1] = 0, 1
        else:
            place, previous = _next_commonest(histogram, previous)
            _put_in_order(histogram, criterion, node, groups, count, place)
        found = score_moves(histogram, criterion, node, table, moves, False, scores)
        if found > to_beat:
            best, to_beat = found, found + node.tolerance
            _take_first_cut(groups, count, scores, found - node.tolerance)
    return best


@inline
def _best_of_all(
    histogram: Histogram,
    criterion: Criterion,
    node: NodeStatistics,
    groups: Groups,
    count: int,
    to_beat: float,
) -> float:
    """Try every grouping: by subsets.py if it can, and otherwise by moving one group at a time."""
    table, n_groups, scores = histogram.statistics, count, histogram.scores
    by_subsets = criterion.kind == GINI and not criterion.is_weighted
    may_merge = criterion.min_samples_leaf == 1 and not criterion.is_weighted
    may_merge &= histogram.whole[SAMPLES] <= MOST_TO_MERGE and histogram.n_places + count <= SLOTS
    may_merge &= count >= FEWEST_TO_MERGE or not by_subsets
    if may_merge:
        table, n_groups = groups.statistics, _merge_equals(histogram, groups, count)
    by_subsets &= n_groups > 2
    if by_subsets:
        best = score_subsets(histogram, criterion, groups.subsets, table, n_groups)
    else:
        moves, scores[0] = groups.gray_moves[: (1 << (n_groups - 1)) - 1], NO_SPLIT
        best = score_moves(histogram, criterion, node, table, moves, True, scores[1:])
    if best <= to_beat:
        return NO_SPLIT
    for category in range(0 if may_merge else count):
        groups.members[category] = 1 << category
    own = scores[: 1 << (n_groups - 1)]
    _take_first_grouping(groups, count, own, not by_subsets, best - node.tolerance)
    return best


@inline
def _next_commonest(histogram: Histogram, previous: float) -> tuple[int, float]:
    """The place of the commonest class after the previous one, and what to call `previous` next."""
    best, scale = -1, ORDER_PRECISION / histogram.whole[WEIGHT]
    for number in range(histogram.n_places if histogram.n_classes > 1 else 0):
        key = int(np.rint(histogram.whole[TARGET + number] * scale)) << 12 | 4095 - number
        best = max(best, key if key < previous else -1)
    return TARGET + 4095 - (best & 4095), float(best)


@inline
def _put_in_order(
    histogram: Histogram,
    criterion: Criterion,
    node: NodeStatistics,
    groups: Groups,
    count: int,
    place: int,
) -> None:
    """By their falling mean target, or share of one class."""
    mean, scale = 0.0, ORDER_PRECISION
    if criterion.kind == SQUARED_ERROR and not criterion.is_weighted:  # standardise it
        mean = node.sum / node.samples
        scale *= np.sqrt(node.samples * node.unit / node.impurity)
    for category in range(count):
        own = statistics_of(histogram, category)
        groups.keys[category] = -np.rint((own[place] / own[WEIGHT] - mean) * scale)
    argsort(groups.keys, groups.order, count)


@inline
def _take_first_cut(groups: Groups, count: int, scores: Array, enough: float) -> None:
    cut = 0
    while scores[cut] < enough:
        cut += 1
    for place in range(count):
        groups.branches[groups.order[place]] = place > cut


@inline
def _merge_equals(histogram: Histogram, groups: Groups, count: int) -> int:
    """Fill `statistics` and `members`, and say how many groups there are.

    Purity is convex, so the best grouping never parts categories whose rows are all of the same
    class. Those become one group, and each category less halves the groupings to try.
    """
    width, n_classes, used = histogram.width, histogram.n_places, np.int64(0)
    for category in range(count):
        own, labels = statistics_of(histogram, category), repeated(0.0)
        for at in range(TARGET, width, LANES):
            labels = labels + load(own, at) * load(groups.numbers, at - TARGET)
        is_pure, slot = int(dot(histogram, own, own) == own[WEIGHT] ** 2), n_classes + category
        slot += is_pure * (int(total(labels) / own[WEIGHT]) - slot)
        add(histogram, groups.merged[slot * width :], groups.merged[slot * width :], 1.0, own)
        groups.merged_members[slot] |= 1 << category
        used |= 1 << slot
    n_groups = 0
    while used:
        slot, used = lowest_bit(used), used & (used - 1)
        merged = groups.merged[slot * width :]
        add(histogram, groups.statistics[n_groups * width :], merged, 0.0, merged)
        clear(histogram, merged)
        groups.members[n_groups], groups.merged_members[slot] = groups.merged_members[slot], 0
        n_groups += 1
    return n_groups


@inline
def _take_first_grouping(
    groups: Groups, count: int, scores: Array, are_gray: bool, enough: float
) -> None:
    """The textbook merges nothing, so of equals it takes the first in the categories' Gray code."""
    first = 1 << count
    for start in range(0, len(scores), LANES):
        if count_below(load(scores, start), enough) == LANES:
            continue
        for at in range(start, min(start + LANES, len(scores))):
            if scores[at] >= enough:
                left_groups, left = np.int64(at ^ (at >> 1) * int(are_gray)), 0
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
