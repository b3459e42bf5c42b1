"""Lining up the rows of a node by one feature, without comparing values at every node.

Each column is sorted once. After that it is kept in one of three ways:

- as a *line*: its sorted rows, which every split shares out among the children, in order;
- as *cells*, one for each pair of value and class. A node tallies its rows into the cells, and
  each cell then stands in the line for all of its rows. This wins when values are few;
- as *places*: where each row stands in the sorted column. A node that wants the line makes it
  from those. This wins in a forest, where a node looks at only a few of the features.

The search always sees a line of entries. An entry is one integer with three fields:
a row that holds its value (equal values share that row), its class, and the slot of its weight.
"""

from typing import NamedTuple

import numpy as np

from core.trees.kernels.compiled import count_ones, inline, step, trailing_zeros
from core.trees.kernels.nodes import Array

SLOT_BITS, LABEL_BITS = 26, 12
VALUE_SHIFT = SLOT_BITS + LABEL_BITS
MISSING = (1 << (63 - VALUE_SHIFT)) - 1  # stands in for the row; missing values come last
CELLS_WORTH_A_ROW = 12  # looking into so many cells costs as much as finding one row's cell
WORDS_WORTH_A_ROW = 4  # the same, for words of 64 marks
BAND_BITS = 8  # see bands.py
NO_LINE = 0  # in place of a line's number: line 0 is the rows in their own order


class Ranking(NamedTuple):
    """The sorted columns, which all the trees of a forest share."""

    columns: Array  # (features, rows) the values
    questions: Array  # (features,) NUMBER, ORDER or GROUPS
    entries: Array  # (features, rows) a line, an entry for each cell, or places (see `line_up`)
    cells: Array  # (features, rows) the cell of each row, if the column is tallied
    n_cells: Array  # (features,) 0 if it is not
    bands: Array  # (features, rows) in one byte: the band of each row, or its cell if those are few
    is_banded: Array  # (features,)
    line_of: Array  # (features,) which line holds the column, or NO_LINE
    rows: Array  # (rows,) an entry for each row, in the table's order


class Lines(NamedTuple):
    """One tree's rows. A node owns the same stretch of every line."""

    lines: Array  # (lines + 1, rows + 1); see `shelf`
    spare: Array  # (rows + 4,) room for the line of a column that keeps none
    unsorted: Array  # (rows,) room for what is to be sorted,
    places: Array  # (rows,) and for the place of each
    marks_before: Array  # (words,) room for the number of marks before each word
    marks: Array  # (words,) one bit for each cell; it and the rest are zero between tallies
    used_words: Array  # one bit for each word of `marks`
    cell_weights: Array  # (rows,)
    cell_amounts: Array


@inline
def entry_of(holder: int, label: int, slot: int) -> int:
    return holder << VALUE_SHIFT | label << SLOT_BITS | slot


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
def with_slot(entry: int, slot: int) -> int:
    return entry - slot_of(entry) + slot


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
        if feature >= 0 and ranking.line_of[feature] == NO_LINE:
            continue
        source = ranking.rows if feature < 0 else ranking.entries[feature]
        line = lines[shelf(0 if feature < 0 else ranking.line_of[feature], 0)]
        count = 0
        for i in range(len(source)):
            line[np.uintp(count)] = source[i]
            count += weights[slot_of(source[i])] > 0
    return count


@inline
def line_up(rows: Array, by_row: Array, space: Lines, line: Array) -> None:
    """Sort these rows into the line, by their places in a column.

    `by_row` holds the entry of each row, with its place where the slot should be.
    """
    for i in range(len(rows)):
        row = slot_of(rows[i])
        entry = by_row[row]
        space.places[i], space.unsorted[i] = slot_of(entry), with_slot(entry, row)
    _sort_by_place(len(rows), len(by_row), space, line)


@inline
def tally(
    rows: Array, ranking: Ranking, feature: int, space: Lines, weights: Array, amounts: Array
) -> int:
    """Line up the cells that these rows fall in, in `space.spare`, and say how many they are.

    Their weights and amounts go in the slots after the last row's.
    """
    cells, entries, line = ranking.cells[feature], ranking.entries[feature], space.spare
    count, n_cells = 0, ranking.n_cells[feature]
    if n_cells <= 1 << BAND_BITS:
        _add_up(rows, ranking.bands[feature], weights, space.cell_weights)
    else:
        _add_up(rows, cells, weights, space.cell_weights)
    for i in range(len(rows) if len(amounts) else 0):
        row = slot_of(rows[i])
        space.cell_amounts[cells[row]] += amounts[row]

    if n_cells <= CELLS_WORTH_A_ROW * len(rows):
        for cell in range(n_cells):
            line[np.uintp(count)] = cell
            count += space.cell_weights[cell] > 0
    else:
        for i in range(len(rows)):
            space.places[i] = space.unsorted[i] = cells[slot_of(rows[i])]
        count = _sort_by_place(len(rows), n_cells, space, line)

    for i in range(count):
        at, slot = np.uintp(line[i]), slot_of(len(cells) + i)
        line[i] = with_slot(entries[at], slot)
        weights[slot], space.cell_weights[at] = space.cell_weights[at], 0
        if len(amounts):
            amounts[slot], space.cell_amounts[at] = space.cell_amounts[at], 0
    return count


@inline
def _add_up(rows: Array, cells: Array, weights: Array, cell_weights: Array) -> None:
    for i in range(len(rows)):
        row = slot_of(rows[i])
        cell_weights[cells[row]] += weights[row]


@step
def _sort_by_place(length: int, n_places: int, space: Lines, line: Array) -> int:
    """Put `unsorted` in the line, in the order of `places`, and say how many different those are.

    Nothing is compared. Each marks its place with a bit, and then counts the marks before it.
    """
    places, marks, before = space.places[:length], space.marks, space.marks_before
    for i in range(length):
        marks[places[i] >> 6] |= 1 << (places[i] & 63)
    n_words, count = (n_places >> 6) + 1, 0
    if n_words <= WORDS_WORTH_A_ROW * length:
        for word in range(n_words):
            before[word] = count
            count += count_ones(marks[word])
    else:  # most words are empty, and a bit for each leads past those
        for i in range(length):
            space.used_words[places[i] >> 12] |= 1 << (places[i] >> 6 & 63)
        for block in range((n_words >> 6) + 1):
            words, space.used_words[block] = space.used_words[block], 0
            while words:
                word = block << 6 | trailing_zeros(words)
                before[word], words = count, words & (words - 1)
                count += count_ones(marks[word])
    for i in range(length):
        word, lower_bits = places[i] >> 6, (1 << (places[i] & 63)) - 1
        position = before[word] + count_ones(marks[word] & lower_bits)
        line[np.uintp(position)] = space.unsorted[i]
    if n_words <= WORDS_WORTH_A_ROW * length:
        for word in range(n_words):
            marks[word] = 0
    else:
        for i in range(length):
            marks[places[i] >> 6] = 0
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
