"""The best threshold on a continuous or ordered feature: between bins, or between sorted rows."""

from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.engine.criterion import (
    NO_SPLIT,
    Candidate,
    Children,
    Criterion,
    NodeStatistics,
    all_on_the_right,
    information,
    is_allowed,
    larger,
    move,
    no_candidate,
    purity,
    skip,
    skip_weighted,
)
from core.engine.histogram import WEIGHT, Histogram, score_moves, statistics_of
from core.engine.jit import Record, inline
from core.engine.rows import row_of

SHORTEST_SKIP, WEIGHTED_SKIP = 12, 64  # entries; these three change only the speed
SKIP_CAUTION = 0.6


class Cut(NamedTuple):
    purity: float
    at: int  # the last entry on the left
    children: Children


@inline
def best_cut_of_bins(
    histogram: Histogram,
    criterion: Criterion,
    node: NodeStatistics,
    column: Record,
    rising: Array,
    count: int,
    to_beat: float,
) -> Candidate:
    """Of equal cuts the lowest wins. `rising` is scratch for one number, and then 0, 1, 2, …"""
    bins, best = histogram.bins, NO_SPLIT
    n_known = count - int(bins[count - 1] == column.first_missing)
    # First with the missing values on the right, where they stand; then with them moved first.
    rising[0], if_right, if_left = n_known, histogram.scores, histogram.scores[count:]
    for attempt in range(1 + count - n_known):
        moves, scores = rising[1 - attempt : count - attempt], histogram.scores[attempt * count :]
        found = score_moves(histogram, criterion, node, histogram.statistics, moves, False, scores)
        best = larger(found, best)
    if best <= to_beat:
        return no_candidate()
    at, enough, if_left[n_known] = 0, best - node.tolerance, NO_SPLIT
    while if_right[at] < enough and (n_known == count or if_left[at + 1] < enough):
        at += 1
    missing_branch = (
        -1 if n_known == count else int(if_right[at] >= if_left[at + 1] - node.tolerance)
    )
    left_weight = statistics_of(histogram, count - 1)[WEIGHT] if missing_branch == 0 else 0.0
    for number in range(at + 1 if criterion.by_ratio else 0):
        left_weight += statistics_of(histogram, number)[WEIGHT]
    spread = _split_information(criterion, left_weight / histogram.whole[WEIGHT])
    high = bins[at + 1] if at + 1 < n_known else -1
    return Candidate(best, spread, 2, missing_branch, bins[at], high, bins[at])


@inline
def best_cut_of_rows(
    criterion: Criterion,
    node: NodeStatistics,
    column: Record,
    values: Array,
    ranks: Array,
    below: Array,
    entries: Array,
    to_beat: float,
) -> Candidate:
    """Try every gap between entries, with those `below` on the left. Of equals the lowest wins."""
    best, missing_branch, n_known = Cut(NO_SPLIT, 0, Children(0, 0, 0, 0)), 1, len(entries)
    while (
        column.first_missing < len(values)
        and n_known
        and np.isnan(values[row_of(entries[n_known - 1])])
    ):
        n_known -= 1
    # First with the missing values on the right, where they stand; then with them on the left.
    for attempt in range(1 + (n_known < len(entries))):
        end, children = min(n_known + 1 - attempt, len(entries)), all_on_the_right(criterion, node)
        for i in range(len(below)):
            children = move(criterion, children, below[i])
        for i in range(n_known if attempt else len(entries), len(entries)):
            children = move(criterion, children, entries[i])
        if_tied = values[: len(values) * column.has_ties]
        found = _sweep(criterion, node, entries[:end], if_tied, children, to_beat)
        margin = -node.tolerance if found.at < best.at else node.tolerance
        if found.purity > best.purity + margin:
            best, missing_branch = found, 1 - attempt
            to_beat = max(to_beat, best.purity - 2 * node.tolerance)  # a lower cut wins a tie
    if best.purity == NO_SPLIT:
        return no_candidate()
    left = best.children.left_sum if criterion.is_weighted else best.children.left_samples
    spread = _split_information(
        criterion, left / (node.sum if criterion.is_weighted else node.samples)
    )
    low = row_of(entries[best.at])
    high = row_of(entries[best.at + 1]) if best.at + 1 < n_known else -1
    missing_branch = missing_branch if n_known < len(entries) else -1
    return Candidate(best.purity, spread, 2, missing_branch, low, high, ranks[low])


@inline
def _split_information(criterion: Criterion, share: float) -> float:
    return information(share) + information(1 - share) if criterion.by_ratio else 0.0


@inline
def _sweep(
    criterion: Criterion,
    node: NodeStatistics,
    entries: Array,
    values: Array,
    children: Children,
    to_beat: float,
) -> Cut:
    """Move the entries to the left one by one, and keep each cut that beats all before it."""
    best, best_at, best_children = NO_SPLIT, 0, children
    start, last = 0, len(entries) - 1
    stride = SHORTEST_SKIP + 2 * len(criterion.totals)
    # The further the purity is from winning, the more entries a skip is likely to pass.
    reach = SKIP_CAUTION * len(entries) * node.unit / node.impurity
    while start < last:
        end = last
        if criterion.is_weighted:
            if len(criterion.totals) == 2:
                end, before = min(start + WEIGHTED_SKIP, last), children.left_samples
                children = skip_weighted(criterion, children, entries[start:end], to_beat)
                start = end if children.left_samples > before else start
        elif last - start > stride:
            length, end = (to_beat - purity(criterion, children)) * reach, start + stride
            if length > stride:
                end, before = int(min(start + length, last)), children.left_samples
                children = skip(criterion, children, entries[start:end], to_beat)
                start = end if children.left_samples > before else start
        for i in range(start, end):
            children = move(criterion, children, entries[i])
            found = purity(criterion, children)
            if found > to_beat and is_allowed(criterion, children) and _is_gap(entries, values, i):
                best, best_at, best_children, to_beat = found, i, children, found + node.tolerance
        start = end
    return Cut(best, best_at, best_children)


@inline
def _is_gap(entries: Array, values: Array, i: int) -> bool:
    """`values` is empty if no two are equal."""
    return not len(values) or values[row_of(entries[i])] != values[row_of(entries[i + 1])]
