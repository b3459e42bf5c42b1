"""Sorting every column once, and choosing how to keep it (see lines.py).

Sorting whole numbers is more than twice as quick as sorting rows by their values. So each cell
becomes one *key*: the leading bits of its value, and then its row.
"""

import numpy as np

from core.trees.kernels.compiled import inline, kernel
from core.trees.kernels.lines import (
    MISSING,
    SLOT_BITS,
    VALUE_SHIFT,
    Ranking,
    label_of,
    slot_of,
    value_row,
)
from core.trees.kernels.nodes import Array

FEW_VALUES = 64
LAST = 2**63 - 1  # where missing values sort


@kernel
def make_keys(columns: Array, row_mask: int, keys: Array) -> None:
    for feature in range(len(columns)):
        for row in range(columns.shape[1]):
            value = np.float64(columns[feature, row] + 0.0)  # −0 becomes 0
            bits = value.view(np.int64)
            in_order = bits ^ (bits >> 63 & LAST)  # the bits of a negative number count backwards
            keys[feature, row] = (LAST if np.isnan(value) else in_order) & ~row_mask | row


@kernel
def find_disorder(columns: Array, row_mask: int, keys: Array, in_disorder: Array) -> None:
    """Mark the columns whose sorted keys are too coarse: some values differ only in later bits."""
    for feature in range(len(columns)):
        column, line = columns[feature], keys[feature]
        for i in range(len(line) - 1):
            key, following = line[i], line[np.uintp(i + 1)]
            if key | row_mask == following | row_mask:
                low, high = np.uintp(key & row_mask), np.uintp(following & row_mask)
                if column[low] > column[high]:
                    in_disorder[feature] = True


@kernel
def rank_columns(
    ranking: Ranking, row_mask: int, labels: Array, must_tally: Array, latest_cell: Array
) -> None:
    """Turn each column's sorted keys into entries, and those into cells if it is to be tallied."""
    n_lines = 1
    for feature in range(len(ranking.columns)):
        column, line = ranking.columns[feature], ranking.entries[feature]
        n_values, holder, previous = 0, MISSING, LAST
        for i in range(len(line)):
            leading, row = line[i] | row_mask, slot_of(line[i] & row_mask)
            if leading == LAST:
                holder = MISSING
            elif leading != previous or column[row] != column[slot_of(holder)]:
                n_values, holder, previous = n_values + 1, row, leading
            line[i] = holder << VALUE_SHIFT | labels[row] << SLOT_BITS | row
        if must_tally[feature] or n_values <= FEW_VALUES:
            ranking.n_cells[feature] = _make_cells(line, ranking.cells[feature], latest_cell)
        else:
            ranking.line_of[feature] = n_lines
            n_lines += 1


@inline
def _make_cells(line: Array, cells: Array, latest_cell: Array) -> int:
    for label in range(len(latest_cell)):
        latest_cell[label] = -1
    n_cells, first_of_value, value = 0, 0, -1
    for i in range(len(line)):
        entry = line[i]
        if value_row(entry) != value:
            first_of_value, value = n_cells, value_row(entry)
        if latest_cell[label_of(entry)] < first_of_value:
            latest_cell[label_of(entry)], line[n_cells] = n_cells, entry
            n_cells += 1
        cells[slot_of(entry)] = latest_cell[label_of(entry)]
    return n_cells
