"""Lining up the rows of a node by one feature, without sorting at every node.

Each column is sorted once. After that it is kept in one of two ways:

- as a *line*: its sorted rows, which every split shares out among the children, in order;
- as *cells*, one for each pair of value and class. A node tallies its rows into the cells, and
  each cell then stands in the line for all of its rows. This wins when values are few, or when
  a node looks at only a few of the features.

Either way the search sees a line of entries. An entry is one integer with three fields:
a row that holds its value (equal values share that row), its class, and the slot of its weight.
"""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from core.trees.kernels.compiled import inline, kernel
from core.trees.kernels.nodes import Array

SLOT_BITS, LABEL_BITS = 26, 12
VALUE_SHIFT = SLOT_BITS + LABEL_BITS
MISSING = 2 ** (63 - VALUE_SHIFT) - 1  # stands in for the row; missing values come last
FEW_VALUES = 64
TALLIED = 0  # in place of a line's number: line 0 is the rows in their own order


class Ranking(NamedTuple):
    """The sorted columns, which all the trees of a forest share."""

    columns: Array  # (features, rows) the values
    questions: Array  # (features,) NUMBER, ORDER or GROUPS
    entries: Array  # (features, rows) the sorted rows, or one entry for each cell
    cells: Array  # (features, rows) the cell of each row, if the column is tallied
    line_of: Array  # (features,) which line holds the column, or TALLIED
    rows: Array  # (rows,) an entry for each row, in the table's order


class Lines(NamedTuple):
    """One tree's rows. A node owns the same stretch of every line."""

    lines: Array  # (lines, rows + 1)
    spare: Array  # (rows + 1,) room for one more line
    cell_weights: Array  # (rows,) these four are all zero between tallies
    cell_amounts: Array
    used_cells: Array  # one bit for each cell
    used_words: Array  # one bit for each word of `used_cells`


@inline
def value_row(entry: int) -> int:
    return (entry >> VALUE_SHIFT) & MISSING


@inline
def label_of(entry: int) -> int:
    return (entry >> SLOT_BITS) & (2**LABEL_BITS - 1)


@inline
def slot_of(entry: int) -> int:
    """Where its weight and amount are kept: a row's slot is the row itself."""
    return entry & (2**SLOT_BITS - 1)


@kernel
def rank_columns(ranking: Ranking, must_tally: Array, latest_cell: Array) -> None:
    """Turn each column's sorted row numbers into entries, and choose how to keep it."""
    n_lines = 1
    for feature in range(len(ranking.columns)):
        column, line = ranking.columns[feature], ranking.entries[feature]
        n_values, holder, previous = 0, 0, np.nan
        for i in range(len(line)):
            row = slot_of(line[i])
            is_new = column[row] != previous and not np.isnan(column[row])
            holder = row if is_new else holder
            n_values += is_new
            previous = column[row]
            line[i] = (MISSING if np.isnan(previous) else holder) << VALUE_SHIFT | ranking.rows[row]
        if must_tally[feature] or n_values <= FEW_VALUES:
            _make_cells(line, ranking.cells[feature], latest_cell)
        else:
            ranking.line_of[feature] = n_lines
            n_lines += 1


@inline
def _make_cells(line: Array, cells: Array, latest_cell: Array) -> None:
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


@inline
def start_lines(ranking: Ranking, lines: Array, weights: Array) -> int:
    """Fill every line with the rows that were drawn, and say how many those are."""
    count = 0
    for feature in range(-1, len(ranking.columns)):
        if feature >= 0 and ranking.line_of[feature] == TALLIED:
            continue
        source = ranking.rows if feature < 0 else ranking.entries[feature]
        line = lines[0 if feature < 0 else ranking.line_of[feature]]
        count = 0
        for i in range(len(source)):
            line[np.uintp(count)] = source[i]
            count += weights[slot_of(source[i])] > 0
    return count


@inline
def tally(
    rows: Array, cells: Array, entries: Array, space: Lines, weights: Array, amounts: Array
) -> int:
    """Line up the cells that these rows fall in, in `space.spare`, and say how many they are.

    Their weights and amounts go in the slots after the last row's.
    """
    _, line, cell_weights, cell_amounts, used_cells, used_words = space
    has_amounts = len(amounts) > 0
    for i in range(len(rows)):
        row = slot_of(rows[i])
        cell = np.int64(cells[row])
        cell_weights[cell] += weights[row]
        if has_amounts:
            cell_amounts[cell] += amounts[row]
        used_cells[cell >> 6] |= 1 << (cell & 63)
        used_words[cell >> 12] |= 1 << (cell >> 6 & 63)

    # The bits lead to the used cells in rising order, past any number of empty ones.
    count = 0
    for block in range(len(used_words)):
        words, used_words[block] = used_words[block], 0
        while words:
            word = block << 6 | trailing_zeros(words)
            words &= words - 1
            bits, used_cells[word] = used_cells[word], 0
            while bits:
                at = np.uintp(word << 6 | trailing_zeros(bits))
                bits &= bits - 1
                slot = slot_of(len(cells) + count)
                line[np.uintp(count)] = entries[at] - slot_of(entries[at]) + slot
                weights[slot], cell_weights[at] = cell_weights[at], 0
                if has_amounts:
                    amounts[slot], cell_amounts[at] = cell_amounts[at], 0
                count += 1
    return count


@inline
def share_in_two(line: Array, branches: Array, spare: Array) -> None:
    """Put the entries of branch 0 first, keeping their order and that of the rest."""
    first, second = 0, 0
    for i in range(len(line)):
        # Writing to both sides is quicker than a test that the processor cannot predict.
        entry = line[i]
        line[np.uintp(first)] = spare[np.uintp(second)] = entry
        second += branches[slot_of(entry)]
        first = i + 1 - second
    for i in range(second):
        line[np.uintp(first + i)] = spare[i]


@inline
def share_in_many(line: Array, branches: Array, spare: Array, places: Array) -> None:
    """Order the entries by branch. `places` says where each branch starts, and is used up."""
    for i in range(len(line)):
        branch = branches[slot_of(line[i])]
        spare[places[branch]] = line[i]
        places[branch] += 1
    for i in range(len(line)):
        line[i] = spare[i]
