"""Making a split: each child gets its range of every list, and its count of each class."""

from typing import NamedTuple

from core.arrays import Array
from core.engine.columns import FEW_BINS
from core.engine.criterion import SQUARED_ERROR, Criterion, only_counts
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
from core.trees.records import CONTINUOUS, NOMINAL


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
    """`children` and `counts` start at the first child's. Numbers count as one class."""
    lists, n_lists = splitter.lists, len(splitter.lists) - 1 if are_searched else 1
    for branch in range(node.n_children):
        for label in range(len(counts[0])):
            counts[branch][label] = 0
    rows = entries_of(lists, UNSORTED, node, growing)
    column = splitter.columns.about[node.feature]
    has_rule = column.n_bins <= FEW_BINS if column.kind == NOMINAL else column.list == UNSORTED
    has_rule &= node.n_children == 2 and not node.by_hand
    end = column.first_missing if node.missing_branch == 0 else len(splitter.columns.entries) + 1
    if has_rule and n_lists == 1:  # the commonest case needs only one pass
        parted = lists[list_index(UNSORTED, node.depth + 1)][growing.start :]
        n_left = _in_two(splitter, node, growing.rule, end, rows, counts, parted)
        children[0].distinct_rows, children[1].distinct_rows = n_left, len(rows) - n_left
        for label in range(len(own_counts)):
            counts[0][label] = own_counts[label] - counts[1][label]
        return
    values, n_right = splitter.columns.values[node.feature], 0
    by_bins = has_rule and 0 < column.n_bins <= FEW_BINS
    bin_of, is_nominal, rule = (
        splitter.columns.byte_codes[node.feature],
        column.kind == NOMINAL,
        growing.rule,
    )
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
    splitter: Splitter,
    node: Record,
    rule: int,
    end: int,
    rows: Array,
    counts: Array,
    parted: Array,
) -> int:
    """Gives the left child's number of rows. The right one's classes are counted."""
    columns, criterion, column = (
        splitter.columns,
        splitter.criterion,
        splitter.columns.about[node.feature],
    )
    rest = (rule, end, criterion, rows, counts, parted)
    if column.kind == NOMINAL:
        left = _deal(columns.byte_codes[node.feature], True, *rest)
    elif 0 < column.n_bins <= FEW_BINS:
        left = _deal(columns.byte_codes[node.feature], False, *rest)
    else:
        left = _deal(columns.codes[node.feature], False, *rest)
    # Sums of floats must be added up in the table's order, and large nodes read memory best so.
    if not only_counts(criterion) or len(rows) > 256:
        for i in range((len(rows) - left) >> 1):
            last = len(rows) - 1 - i
            parted[left + i], parted[last] = parted[last], parted[left + i]
    return left


@inline
def _deal(
    codes: Array,
    is_nominal: bool,
    rule: int,
    end: int,
    criterion: Criterion,
    rows: Array,
    counts: Array,
    parted: Array,
) -> int:
    """The left child's rows fill its range from the start, and the right one's from the end."""
    left, right, on_right, of_right = 0, len(rows) - 1, 0, counts[1]
    for i in range(len(rows)):
        entry = rows[i]
        branch = _branch_of_code(int(codes[row_of(entry)]), is_nominal, rule, end)
        parted[left], parted[right] = entry, entry  # one of them will be written over
        left, right = left + 1 - branch, right - branch
        if criterion.kind == SQUARED_ERROR:
            on_right += samples_of(entry) & -branch
        else:
            of_right[label_of(entry)] += samples_of(entry) & -branch
    of_right[0] += on_right
    return left


@inline
def _branch_of_code(code: int, is_nominal: bool, rule: int, end: int) -> int:
    """See `Candidate.rule`. At a threshold, codes from `end` on are missing values that go left."""
    return int(rule >> (code & 63) & 1 if is_nominal else (rule < code) & (code < end))
