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

from core.trees.kernels.compiled import inline, trailing_zeros
from core.trees.kernels.nodes import Array

SLOT_BITS, LABEL_BITS = 26, 12
VALUE_SHIFT = SLOT_BITS + LABEL_BITS
MISSING = (1 << (63 - VALUE_SHIFT)) - 1  # stands in for the row; missing values come last
CELLS_WORTH_A_ROW = 4  # looking into so many cells costs as much as finding one row's cell
TALLIED = 0  # in place of a line's number: line 0 is the rows in their own order


class Ranking(NamedTuple):
    """The sorted columns, which all the trees of a forest share."""

    columns: Array  # (features, rows) the values
    questions: Array  # (features,) NUMBER, ORDER or GROUPS
    entries: Array  # (features, rows) the sorted rows, or one entry for each cell
    cells: Array  # (features, rows) the cell of each row, if the column is tallied
    n_cells: Array  # (features,)
    line_of: Array  # (features,) which line holds the column, or TALLIED
    rows: Array  # (rows,) an entry for each row, in the table's order


class Lines(NamedTuple):
    """One tree's rows. A node owns the same stretch of every line."""

    lines: Array  # (lines + 1, rows + 1); see `shelf`
    spare: Array  # (rows + 1,) room for the line of a tallied column
    cell_weights: Array  # (rows,) these four are all zero between tallies
    cell_amounts: Array
    used_cells: Array  # one bit for each cell
    used_words: Array  # one bit for each word of `used_cells`


@inline
def value_row(entry: int) -> int:
    return (entry >> VALUE_SHIFT) & MISSING


@inline
def label_of(entry: int) -> int:
    return (entry >> SLOT_BITS) & ((1 << LABEL_BITS) - 1)


@inline
def slot_of(entry: int) -> int:
    """Where its weight and amount are kept: a row's slot is the row itself."""
    return entry & ((1 << SLOT_BITS) - 1)


@inline
def shelf(number: int, depth: int) -> int:
    """Where in `lines` a node of this depth finds a line.

    A split copies each line to the free shelf beside it, which frees a shelf for the next line.
    So the lines all move down one shelf, and at the next depth back up.
    """
    return number + 1 - (depth & 1)


@inline
def start_lines(ranking: Ranking, lines: Array, weights: Array) -> int:
    """Fill every line with the rows that were drawn, and say how many those are."""
    count = 0
    for feature in range(-1, len(ranking.columns)):
        if feature >= 0 and ranking.line_of[feature] == TALLIED:
            continue
        source = ranking.rows if feature < 0 else ranking.entries[feature]
        line = lines[shelf(0 if feature < 0 else ranking.line_of[feature], 0)]
        count = 0
        for i in range(len(source)):
            line[np.uintp(count)] = source[i]
            count += weights[slot_of(source[i])] > 0
    return count


@inline
def tally(
    rows: Array, ranking: Ranking, feature: int, space: Lines, weights: Array, amounts: Array
) -> int:
    """Line up the cells that these rows fall in, in `space.spare`, and say how many they are.

    Their weights and amounts go in the slots after the last row's.
    """
    cells, entries, line = ranking.cells[feature], ranking.entries[feature], space.spare
    for i in range(len(rows)):
        row = slot_of(rows[i])
        space.cell_weights[cells[row]] += weights[row]
    for i in range(len(rows) if len(amounts) else 0):
        row = slot_of(rows[i])
        space.cell_amounts[cells[row]] += amounts[row]

    count = 0
    if ranking.n_cells[feature] <= CELLS_WORTH_A_ROW * len(rows):
        for cell in range(ranking.n_cells[feature]):
            line[np.uintp(count)] = cell
            count += space.cell_weights[cell] > 0
    else:
        count = _list_few_cells(rows, cells, space)

    for i in range(count):
        at, slot = np.uintp(line[i]), slot_of(len(cells) + i)
        line[i] = entries[at] - slot_of(entries[at]) + slot
        weights[slot], space.cell_weights[at] = space.cell_weights[at], 0
        if len(amounts):
            amounts[slot], space.cell_amounts[at] = space.cell_amounts[at], 0
    return count


@inline
def _list_few_cells(rows: Array, cells: Array, space: Lines) -> int:
    """List the rows' cells in rising order. Bits lead to them, past any number of empty ones."""
    used_cells, used_words = space.used_cells, space.used_words
    for i in range(len(rows)):
        cell = np.int64(cells[slot_of(rows[i])])
        used_cells[cell >> 6] |= 1 << (cell & 63)
        used_words[cell >> 12] |= 1 << (cell >> 6 & 63)
    count = 0
    for block in range(len(used_words)):
        words, used_words[block] = used_words[block], 0
        while words:
            word = block << 6 | trailing_zeros(words)
            words &= words - 1
            bits, used_cells[word] = used_cells[word], 0
            while bits:
                space.spare[np.uintp(count)] = word << 6 | trailing_zeros(bits)
                bits &= bits - 1
                count += 1
    return count


@inline
def share_in_two(line: Array, goes_second: Array, n_first: int, shared: Array) -> None:
    """Put the entries of branch 0 first, keeping their order and that of the rest."""
    first, second = 0, n_first
    for i in range(len(line)):
        entry = line[i]
        branch = int(np.int64(goes_second[slot_of(entry)]))
        # No jump depends on the branch: the processor could not predict it.
        shared[np.uintp(second if branch else first)] = entry
        first, second = first + 1 - branch, second + branch


@inline
def share_in_many(line: Array, branches: Array, places: Array, shared: Array) -> None:
    """Order the entries by branch. `places` says where each branch starts, and is used up."""
    for i in range(len(line)):
        branch = branches[slot_of(line[i])]
        shared[places[branch]] = line[i]
        places[branch] += 1
