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

BITS, CUT, TABLE = range(3)  # the forms of a Rule


class Branches(NamedTuple):
    """Scratch for the split being made."""

    of_rows: Array  # (rows,) the branch that each row takes
    goes_right: Array  # (rows,) the same for a split in two, small enough to stay in the cache
    of_bins: Array  # (categories + 1,) the branch that each category takes
    starts: Array  # (branches,)


class Rule(NamedTuple):
    """A split as a question about a row's code, which is quicker than one about its value."""

    form: int
    bits: int  # BITS: one for each of a few bins that goes right
    low: int  # CUT: the codes between these two go right. Missing values may lie beyond
    high: int
    table: Array  # TABLE: the branch of each bin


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
    lists, columns = splitter.lists, splitter.columns
    n_lists, are_counted = len(lists) - 1 if are_searched else 1, only_counts(splitter.criterion)
    for branch in range(node.n_children if are_counted else 0):
        for label in range(len(counts[0])):
            counts[branch][label] = 0
    rows, column = entries_of(lists, UNSORTED, node, growing), columns.about[node.feature]
    has_rule, in_two = column.list == UNSORTED and not node.by_hand, node.n_children == 2
    rule = _rule_for(column, node, growing, routes, branches.of_bins)
    byte_codes, codes = columns.byte_codes[node.feature], columns.codes[node.feature]
    are_bytes = 0 < column.n_bins <= BYTE
    if has_rule and in_two and n_lists == 1:  # the commonest case needs only one pass
        parted = lists[list_index(UNSORTED, node.depth + 1)][growing.start :]
        if rule.form == BITS:  # the compiler makes a loop for each case
            n_left = _deal(byte_codes, BITS, rule, rows, parted)
        elif are_bytes:
            n_left = _deal(byte_codes, rule.form, rule, rows, parted)
        else:
            n_left = _deal(codes, rule.form, rule, rows, parted)
        children[0].distinct_rows, children[1].distinct_rows = n_left, len(rows) - n_left
        if are_counted:
            _count_classes(parted[: len(rows)], n_left, own_counts, counts)
        else:  # sums of floats must be added up in the table's order
            for i in range((len(rows) - n_left) >> 1):
                last = len(rows) - 1 - i
                parted[n_left + i], parted[last] = parted[last], parted[n_left + i]
        return
    if not (has_rule or node.by_hand or node.threshold == ABOVE_ALL):
        node.threshold = values_of(columns, node.feature)[growing.low]  # for now
    threshold, bits = (0.0, 0) if has_rule else as_bits(node, routes)
    values, n_right = columns.values[node.feature], 0
    is_plain = node.kind == CONTINUOUS and not node.saw_missing
    for branch in range(node.n_children):
        children[branch].distinct_rows = 0
    for i in range(len(rows)):
        row = row_of(rows[i])
        if has_rule:
            code = int(byte_codes[row]) if are_bytes else int(codes[row])
            branch = _branch_of_code(code, rule.form, rule)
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
def _rule_for(column: Record, node: Record, growing: Record, routes: Array, table: Array) -> Rule:
    """For a split that the search found: see `Candidate.rule`."""
    are_few, found = 0 < column.n_bins <= FEW_BINS and node.n_children == 2, int(growing.rule)
    if column.kind == NOMINAL and are_few:
        return Rule(BITS, found, 0, 0, table)
    if node.kind == NOMINAL and not node.by_hand:  # its rows have only the categories that it saw
        for at in range(node.first_route, node.first_route + node.n_routes):
            table[routes[at].code + 1] = routes[at].branch
        table[column.first_missing] = node.missing_branch
        return Rule(TABLE, 0, 0, 0, table)
    low = column.first_missing - 1 if column.kind == NOMINAL else found  # "is it missing?"
    high = int(column.first_missing) if node.missing_branch == 0 else UNLIMITED
    bits = np.int64(-2) << (low & 63) & ~(np.int64(high < FEW_BINS) << (high & 63))
    return Rule(BITS if are_few else CUT, int(bits), int(low), high, table)


@inline
def _branch_of_code(code: int, form: int, rule: Rule) -> int:
    if form == BITS:
        return rule.bits >> (code & 63) & 1
    if form == TABLE:
        return int(rule.table[code])
    return int((code - rule.low - 1) & 0xFFFFFFFF < rule.high - rule.low - 1)  # one comparison


@inline
def _deal(codes: Array, form: int, rule: Rule, rows: Array, parted: Array) -> int:
    """The left child's rows fill its range from the start, and the right one's from the end.

    Gives the left child's number of rows.
    """
    n_right, last = 0, len(rows) - 1
    for i in range(len(rows)):
        entry = rows[i]
        branch = _branch_of_code(int(codes[row_of(entry)]), form, rule)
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
