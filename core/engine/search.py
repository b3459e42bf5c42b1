"""The best split of one node, over its features."""

from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.engine.categories import Groups, best_grouping, one_branch_each
from core.engine.columns import Columns
from core.engine.criterion import (
    NO_SPLIT,
    Candidate,
    Criterion,
    NodeStatistics,
    information,
    no_candidate,
)
from core.engine.histogram import WEIGHT, Histogram, for_node, statistics_of
from core.engine.jit import Record, inline
from core.engine.narrowing import Narrower, is_worth_narrowing, narrow
from core.engine.rows import UNSORTED, Sorter, list_index, sort_rows
from core.engine.seeding import shuffle_step
from core.engine.subtraction import NO_PAGE, Cache, from_page
from core.engine.tally import BATCH, UNBATCHED, add_up_batch, fits_a_slot, tally
from core.engine.thresholds import best_cut_of_bins, best_cut_of_rows
from core.trees.conventions import TIE
from core.trees.records import ABOVE_ALL, NOMINAL, ORDERED

ROWS_WORTH_A_BATCH = 32  # it changes only the speed

_FIELDS = {
    "start": np.int64,  # of its range of the lists
    "seed": np.uint64,
    "constant": np.int64,  # a bit for each of the first 63 features known to have one value here
    "page": np.int64,  # see subtraction.py
    "scale": np.float64,  # how many units of its rows' `targets` stand for one of y
    "rule": np.int64,  # see Candidate, for these three
    "low": np.int32,
    "high": np.int32,
}
# What growth needs to know of a node, beyond what the tree keeps.
GROWING = np.dtype((np.record, np.dtype(list(_FIELDS.items()), align=True)))


class Splitter(NamedTuple):
    criterion: Criterion
    subtracts: bool  # see subtraction.py
    columns: Columns
    lists: Array  # (lists + 1, rows + 1); see rows.py
    sorter: Sorter
    narrower: Narrower
    histogram: Histogram
    cache: Cache
    groups: Groups
    rising: Array  # see `best_cut_of_bins`
    multiway: bool
    max_features: int
    order: Array  # the features to try: 0, 1, 2, … unless a node is shuffling them
    drawn: Array  # (features,) those that it has drawn, in order
    batch: Array  # (BATCH,) those of them that it adds up together


@inline
def entries_of(lists: Array, number: int, node: Record, growing: Record) -> Array:
    """The node's range of one list."""
    own: Array = lists[list_index(number, node.depth)]
    return own[growing.start : growing.start + node.distinct_rows]


@inline
def find_split(
    splitter: Splitter,
    statistics: NodeStatistics,
    node: Record,
    growing: Record,
    is_shuffled: bool,
    perfect: float,
    routes: Array,
) -> float:
    """Write the best split into the node. Its threshold is left for later, unless ABOVE_ALL.

    A feature must beat those before it by more than the tolerance, so ties go to the earliest.
    No split is purer than `perfect`. Gives the gain, or NO_SPLIT.
    """
    columns, criterion, order = splitter.columns, splitter.criterion, splitter.order
    cache, page = splitter.cache, growing.page if splitter.subtracts else NO_PAGE
    scratch = for_node(splitter.histogram, criterion, statistics, page != NO_PAGE)
    rows = entries_of(splitter.lists, UNSORTED, node, growing)
    best_purity, best_score, to_beat, used_up = NO_SPLIT, NO_SPLIT, NO_SPLIT, np.int64(0)
    place, n_drawn, n_batched, slot = 0, 0, 0, 0
    is_batched = len(rows) >= ROWS_WORTH_A_BATCH and page == NO_PAGE

    # A forest's node goes on past its share of the features only until it can split.
    while place < len(order) and (place < splitter.max_features or best_purity == NO_SPLIT):
        if place == n_drawn:
            if is_batched:
                n_drawn, n_batched = _draw_batch(splitter, scratch, growing, is_shuffled, place)
                if n_batched:
                    add_up_batch(scratch, criterion, rows, columns, splitter.batch[:n_batched])
                slot = 0
            else:
                _draw(splitter, growing, is_shuffled, place)
                n_drawn += 1
        feature, place = int(splitter.drawn[place]), place + 1
        column, own_bit = columns.about[feature], _bit_of(feature)
        if growing.constant & own_bit:
            continue
        histogram, count = scratch, 0
        if column.n_bins:
            if page != NO_PAGE:
                histogram = from_page(scratch, cache, page, feature)
                count, purity_apart = cache.counts[page][feature], cache.purities[page][feature]
            else:
                has_slot = slot < n_batched and fits_a_slot(scratch, column.n_bins)
                tallied = (rows, columns, feature, slot if has_slot else UNBATCHED)
                count, purity_apart = tally(scratch, criterion, *tallied)
                slot += has_slot
            growing.constant |= own_bit * int(count == 1)
            if (count == 1) | (purity_apart <= to_beat and not criterion.is_weighted):
                continue
            if column.kind == NOMINAL:
                found = _best_groups(splitter, histogram, statistics, column, count, to_beat)
            else:
                own = (column, splitter.rising, count, to_beat)
                found = best_cut_of_bins(histogram, criterion, statistics, *own)
        else:
            found = _best_by_sorting(
                splitter, histogram.n_classes, statistics, node, growing, feature, to_beat
            )
        if found.purity == NO_SPLIT:
            continue
        score, margin = found.purity, statistics.tolerance
        if criterion.by_ratio:
            score = _gain(statistics, found.purity) / found.information
            margin = TIE * statistics.impurity
        if score <= best_score + margin:
            continue

        best_purity, best_score, used_up = found.purity, score, own_bit * int(count == 2)
        node.feature, node.kind, node.n_children = feature, column.kind, found.n_branches
        node.saw_missing, node.missing_branch = found.missing_branch >= 0, found.missing_branch
        node.threshold, node.n_routes = ABOVE_ALL if found.high < 0 else 0.0, 0
        growing.rule, growing.low, growing.high = found.rule, found.low, found.high
        if column.kind == NOMINAL:
            _record_routes(
                node, histogram.bins[: count - node.saw_missing], splitter.groups, routes
            )
        if not criterion.by_ratio:
            to_beat = best_purity + statistics.tolerance
            if to_beat > perfect + statistics.tolerance / 2 and slot == n_batched:
                break
    for place in range(n_drawn if is_shuffled else 0):
        order[splitter.drawn[place]] = splitter.drawn[place]
    growing.constant |= used_up  # a split between its only two values leaves each child one
    return NO_SPLIT if best_purity == NO_SPLIT else _gain(statistics, best_purity)


@inline
def _bit_of(feature: int) -> np.int64:
    return np.int64(feature < 63) << (feature & 63)


@inline
def _draw(splitter: Splitter, growing: Record, is_shuffled: bool, place: int) -> int:
    order = splitter.order
    feature = shuffle_step(growing.seed, order, place) if is_shuffled else int(order[place])
    splitter.drawn[place] = feature
    return feature


@inline
def _draw_batch(
    splitter: Splitter, histogram: Histogram, growing: Record, is_shuffled: bool, place: int
) -> tuple[int, int]:
    """Draw features until they fill a batch, or the node's share. Gives how many have been drawn,
    and how many are in the batch.
    """
    count, end = 0, max(splitter.max_features, place + 1)
    while place < end and count < BATCH:
        splitter.batch[count] = feature = _draw(splitter, growing, is_shuffled, place)
        n_bins, place = splitter.columns.about[feature].n_bins, place + 1
        count += fits_a_slot(histogram, n_bins) & (growing.constant & _bit_of(feature) == 0)
    return place, count


@inline
def _gain(statistics: NodeStatistics, purity: float) -> float:
    added = purity - statistics.purity
    return added * statistics.unit if added > statistics.tolerance else 0.0


@inline
def _best_by_sorting(
    splitter: Splitter,
    n_classes: int,
    statistics: NodeStatistics,
    node: Record,
    growing: Record,
    feature: int,
    to_beat: float,
) -> Candidate:
    columns, criterion, column = (
        splitter.columns,
        splitter.criterion,
        splitter.columns.about[feature],
    )
    entries, below = (
        entries_of(splitter.lists, column.list, node, growing),
        splitter.narrower.entries[:0],
    )
    if column.list == UNSORTED:
        if is_worth_narrowing(criterion, entries, n_classes):
            own = (statistics, entries, columns.byte_codes[feature], to_beat)
            below, entries, to_beat = narrow(splitter.narrower, criterion, *own)
            if not len(entries):
                return no_candidate()
        entries = sort_rows(entries, columns.codes[feature], splitter.sorter)
    cells = (columns.values[feature], columns.codes[feature], below, entries)
    return best_cut_of_rows(criterion, statistics, column, *cells, to_beat)


@inline
def _best_groups(
    splitter: Splitter,
    histogram: Histogram,
    statistics: NodeStatistics,
    column: Record,
    count: int,
    to_beat: float,
) -> Candidate:
    criterion, groups, branches = splitter.criterion, splitter.groups, splitter.groups.branches
    n_known = count - int(histogram.bins[count - 1] == column.first_missing)
    n_branches, right_bins, spread = n_known if splitter.multiway else 2, np.int64(0), 0.0
    if splitter.multiway and n_known > 1:
        purity = one_branch_each(histogram, criterion, statistics, groups, count, n_known)
    else:
        purity = best_grouping(histogram, criterion, statistics, groups, count, n_known, to_beat)
        n_branches = 2
    if purity <= to_beat:
        return no_candidate()
    first = branches[0]
    for category in range(count):
        branches[category] ^= first  # the first category takes the first branch
        right_bins |= branches[category] << (histogram.bins[category] & 63)
    if criterion.by_ratio:
        weights = groups.keys
        for branch in range(n_branches):
            weights[branch] = 0
        for category in range(count):
            weights[branches[category]] += statistics_of(histogram, category)[WEIGHT]
        for branch in range(n_branches):
            spread += information(weights[branch] / histogram.whole[WEIGHT])
    missing_branch = branches[count - 1] if n_known < count else -1
    return Candidate(purity, spread, n_branches, missing_branch, 0, 0, int(right_bins))


@inline
def _record_routes(node: Record, bins: Array, groups: Groups, routes: Array) -> None:
    highest = 0
    for category in range(len(bins)):
        routes[category].code, routes[category].branch = (
            bins[category] - 1,
            groups.branches[category],
        )
        highest |= groups.branches[category]
    node.n_routes = len(bins)
    if not highest:  # every category on one side: it asks only whether the value is missing
        node.kind, node.threshold, node.n_routes = ORDERED, ABOVE_ALL, 0
