"""Sorting every column once, and choosing how to keep it (see lines.py).

Sorting whole numbers is more than twice as quick as sorting rows by their values. So each cell
becomes one *key*: the leading bits of its value, and then its row.
"""

import numpy as np

from core.trees.kernels.compiled import inline, kernel
from core.trees.kernels.lines import (
    BAND_BITS,
    MISSING,
    Ranking,
    entry_of,
    label_of,
    slot_of,
    value_row,
    with_slot,
)
from core.trees.kernels.nodes import GROUPS, Array

# These four change only the speed. Keeping every column in order costs more than it saves if a
# node tries under such a share of them.
SHARE_WORTH_LINES, SHARE_WORTH_LINES_OVER_BANDS = 0.12, 0.4
FEW_VALUES = 64
ROWS_PER_VALUE = 16  # with fewer, sorting the rows is quicker than tallying them
LAST = 2**63 - 1  # where missing values sort


@kernel
def make_keys(ranking: Ranking, row_mask: int, labels: Array, pairs: Array) -> None:
    """Fill each column's entries with keys to be sorted, unless it has its cells without that."""
    for feature in range(len(ranking.columns)):
        column, keys = ranking.columns[feature], ranking.entries[feature]
        ranking.n_cells[feature] = _count_out(column, labels, pairs, keys, ranking.cells[feature])
        for row in range(0 if ranking.n_cells[feature] else len(column)):
            value = np.float64(column[row] + 0.0)  # −0 becomes 0
            bits = value.view(np.int64)
            in_order = bits ^ (bits >> 63 & LAST)  # the bits of a negative number count backwards
            keys[row] = (LAST if np.isnan(value) else in_order) & ~row_mask | row


@inline
def _count_out(column: Array, labels: Array, pairs: Array, line: Array, cells: Array) -> int:
    """Small whole numbers, such as codes, need no sorting: each names its own place in `pairs`,
    a table of values by classes. Gives the number of cells, or 0 for any other column.
    """
    n_labels = len(pairs) // (FEW_VALUES + 1)
    for row in range(len(column)):
        value = column[row]
        is_small = 0 <= value < FEW_VALUES and value == int(value)
        if not is_small and not np.isnan(value):
            return 0
        cells[row] = (int(value) if is_small else FEW_VALUES) * n_labels + labels[row]
    for pair in range(len(pairs)):
        pairs[pair] = -1
    for row in range(len(column)):
        pairs[cells[row]] = row
    n_cells = 0
    for code in range(FEW_VALUES + 1):
        holder = MISSING if code == FEW_VALUES else -1
        for pair in range(code * n_labels, (code + 1) * n_labels):
            example = pairs[pair]
            if example >= 0:
                holder = example if holder < 0 else holder
                line[n_cells], pairs[pair] = entry_of(holder, labels[example], example), n_cells
                n_cells += 1
    for row in range(len(column)):
        cells[row] = pairs[cells[row]]
    return n_cells


@kernel
def find_disorder(ranking: Ranking, row_mask: int, in_disorder: Array) -> None:
    """Mark the columns whose sorted keys are too coarse: some values differ only in later bits."""
    for feature in range(len(ranking.columns)):
        column, line = ranking.columns[feature], ranking.entries[feature]
        for i in range(0 if ranking.n_cells[feature] else len(line) - 1):
            key, following = line[i], line[np.uintp(i + 1)]
            if key | row_mask == following | row_mask:
                low, high = np.uintp(key & row_mask), np.uintp(following & row_mask)
                if column[low] > column[high]:
                    in_disorder[feature] = True


@kernel
def rank_columns(
    ranking: Ranking,
    row_mask: int,
    labels: Array,
    share_tried: float,
    two_classes: bool,
    spare: Array,
) -> None:
    """Turn each column's sorted keys into entries, and keep those as cells, a line or places."""
    n_lines = 1
    for feature in range(len(ranking.columns)):
        if ranking.n_cells[feature]:
            continue
        column, line = ranking.columns[feature], ranking.entries[feature]
        n_values, holder, previous = 0, MISSING, LAST
        for i in range(len(line)):
            leading, row = line[i] | row_mask, slot_of(line[i] & row_mask)
            if leading == LAST:
                holder = MISSING
            elif leading != previous or column[row] != column[slot_of(holder)]:
                n_values, holder, previous = n_values + 1, row, leading
            line[i] = entry_of(holder, labels[row], row)
        can_band = two_classes and holder != MISSING
        worth_lines = SHARE_WORTH_LINES_OVER_BANDS if can_band else SHARE_WORTH_LINES
        keep_lines = share_tried >= worth_lines
        most_values = FEW_VALUES if keep_lines else max(FEW_VALUES, len(line) // ROWS_PER_VALUE)
        if ranking.questions[feature] == GROUPS or n_values <= most_values:
            ranking.n_cells[feature] = _make_cells(line, ranking.cells[feature], spare)
        elif keep_lines:
            ranking.line_of[feature] = n_lines
            n_lines += 1
        else:
            ranking.is_banded[feature] = can_band
            _make_places(line, ranking.bands[feature], spare)


@inline
def _make_places(line: Array, bands: Array, spare: Array) -> None:
    """Put the entries back in the order of the rows, each with its sorted place as its slot."""
    band, value, band_per_place = 0, -1, (1 << BAND_BITS) / len(line)
    for place in range(len(line)):
        entry = line[place]
        if value_row(entry) != value:  # equal values share a band
            band, value = int(place * band_per_place), value_row(entry)
        spare[slot_of(entry)], bands[slot_of(entry)] = with_slot(entry, place), band
    for row in range(len(line)):
        line[row] = spare[row]


@inline
def _make_cells(line: Array, cells: Array, latest_cell: Array) -> int:
    for i in range(len(line)):
        latest_cell[label_of(line[i])] = -1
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
