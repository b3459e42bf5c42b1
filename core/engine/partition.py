"""Making a split: each child gets its range of every list, and its count of each class."""

from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.engine.columns import BYTE, FEW_BINS, values_of
from core.engine.criterion import only_counts
from core.engine.jit import Record, inline
from core.engine.routing import as_bits, branch_of
from core.engine.rows import (
    UNSORTED,
    label_of,
    list_index,
    partition_in_many,
    partition_in_two,
    row_of,
    samples_of,
)
from core.engine.search import Splitter, entries_of
from core.trees.records import ABOVE_ALL, CONTINUOUS, NOMINAL, UNLIMITED


class Branches(NamedTuple):
    """Scratch for the split being made."""

    of_rows: Array  # (rows,) the branch that each row takes
    goes_right: Array  # (rows,) the same for a split in two, small enough to stay in the cache
    starts: Array  # (branches,)


@inline
def partition(
    splitter: Splitter,
    branches: Branches,
    node: Record,
    growing: Record,
    routes: Array,
    children: Array,
    counts: Array,
    own_counts: Array,
    are_searched: bool,
) -> None:
    """`children` and `counts` start at the first child's. Only plain counts are counted here."""
    lists, n_lists = splitter.lists, len(splitter.lists) - 1 if are_searched else 1
    are_counted = only_counts(splitter.criterion)
    for branch in range(node.n_children if are_counted else 0):
        for label in range(len(counts[0])):
            counts[branch][label] = 0
    rows = entries_of(lists, UNSORTED, node, growing)
    column = splitter.columns.about[node.feature]
    has_rule = column.n_bins <= FEW_BINS if column.kind == NOMINAL else column.list == UNSORTED
    has_rule &= node.n_children == 2 and not node.by_hand
    end = int(column.first_missing) if node.missing_branch == 0 else UNLIMITED
    if has_rule and n_lists == 1:  # the commonest case needs only one pass
        parted = lists[list_index(UNSORTED, node.depth + 1)][growing.start :]
        n_left = _in_two(splitter, node, growing.rule, end, rows, parted)
        children[0].distinct_rows, children[1].distinct_rows = n_left, len(rows) - n_left
        if are_counted:
            _count_classes(parted[: len(rows)], n_left, own_counts, counts)
        else:  # sums of floats must be added up in the table's order
            for i in range((len(rows) - n_left) >> 1):
                last = len(rows) - 1 - i
                parted[n_left + i], parted[last] = parted[last], parted[n_left + i]
        return
    values, n_right = splitter.columns.values[node.feature], 0
    by_bins = has_rule and 0 < column.n_bins <= BYTE
    bin_of, is_nominal, rule = (
        splitter.columns.byte_codes[node.feature],
        column.kind == NOMINAL,
        growing.rule,
    )
    if not (by_bins or is_nominal or node.by_hand or node.threshold == ABOVE_ALL):
        node.threshold = values_of(splitter.columns, node.feature)[growing.low]  # for now
    threshold, bits = (0.0, 0) if by_bins else as_bits(node, routes)
    is_plain, in_two = node.kind == CONTINUOUS and not node.saw_missing, node.n_children == 2
    for branch in range(node.n_children):
        children[branch].distinct_rows = 0
    for i in range(len(rows)):
        row = row_of(rows[i])
        if by_bins:
            branch = _branch_of_code(int(bin_of[row]), is_nominal, rule, end)
        elif is_plain:
            branch = int(values[row] > threshold)
        else:
            branch = branch_of(node, routes, threshold, bits, values[row])
        if in_two:
            branches.goes_right[row], n_right = branch, n_right + branch
        else:
            branches.of_rows[row] = branch
            children[branch].distinct_rows += 1
        if are_counted:
            counts[branch][label_of(rows[i])] += samples_of(rows[i])
    if in_two:
        children[0].distinct_rows, children[1].distinct_rows = len(rows) - n_right, n_right
    for turn in range(n_lists):
        number = n_lists - 1 - turn if node.depth & 1 else turn  # from beside the free place
        entries = entries_of(lists, number, node, growing)
        parted = lists[list_index(number, node.depth + 1)][growing.start :]
        if in_two:
            partition_in_two(entries, branches.goes_right, len(rows) - n_right, parted)
        else:
            start = 0
            for branch in range(node.n_children):
                branches.starts[branch], start = start, start + children[branch].distinct_rows
            partition_in_many(entries, branches.of_rows, branches.starts, parted)


@inline
def _in_two(
    splitter: Splitter, node: Record, rule: int, end: int, rows: Array, parted: Array
) -> int:
    """Gives the left child's number of rows."""
    columns, column = splitter.columns, splitter.columns.about[node.feature]
    if not 0 < column.n_bins <= BYTE:
        return _deal(columns.codes[node.feature], False, rule, end, rows, parted)
    if column.n_bins > FEW_BINS:
        return _deal(columns.byte_codes[node.feature], False, rule, end, rows, parted)
    missing = np.int64(end < FEW_BINS) << (end & 63)
    above = np.int64(-2) << (rule & 63) & ~missing  # as a bit for each bin
    bits = rule if column.kind == NOMINAL else int(above)
    return _deal(columns.byte_codes[node.feature], True, bits, end, rows, parted)


@inline
def _deal(codes: Array, is_bits: bool, rule: int, end: int, rows: Array, parted: Array) -> int:
    """The left child's rows fill its range from the start, and the right one's from the end."""
    n_right, last = 0, len(rows) - 1
    for i in range(len(rows)):
        entry = rows[i]
        branch = _branch_of_code(int(codes[row_of(entry)]), is_bits, rule, end)
        parted[i - n_right], parted[last - n_right] = entry, entry  # one will be written over
        n_right += branch
    return len(rows) - n_right


@inline
def _count_classes(rows: Array, n_left: int, own_counts: Array, counts: Array) -> None:
    """Count those of the smaller child. The other has the rest."""
    smaller = int(2 * n_left > len(rows))
    for i in range(smaller * n_left, n_left + smaller * (len(rows) - n_left)):
        counts[i & 1][label_of(rows[i])] += samples_of(rows[i])  # two sums wait less than one
    for label in range(len(own_counts)):
        count = counts[0][label] + counts[1][label]
        counts[smaller][label], counts[1 - smaller][label] = count, own_counts[label] - count


@inline
def _branch_of_code(code: int, is_bits: bool, rule: int, end: int) -> int:
    """See `Candidate.rule`. At a threshold, codes from `end` on are missing values that go left."""
    if is_bits:
        return rule >> (code & 63) & 1
    return int(
        (code - rule - 1) & 0xFFFFFFFF < end - rule - 1
    )  # rule < code < end, in one comparison
