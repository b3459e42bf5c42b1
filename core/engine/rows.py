"""A tree's rows: which of them each node has, and their order by a feature with many values.

A row is held as an *entry*: one integer with its samples (how often it counts), its class and its
number. A *list* has an entry for every row of the tree, and a node owns the same range of every
list. The first list is in no feature's order. Any other is sorted by one feature, once, and each
split partitions it among the children, keeping that order.

In a forest a node tries few of the features, so it is cheaper to keep only the first list, and to
sort a node's rows by their ranks when it asks.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.engine.jit import inline
from core.engine.sorting import argsort
from core.engine.vectors import count_ones, lowest_bit, take_flags

ROW_BITS, LABEL_BITS = 26, 12
SAMPLES_SHIFT = ROW_BITS + LABEL_BITS
UNSORTED = 0  # the number of the first list
FEW_ROWS = 12  # to sort by comparing; it changes only the speed


class Flags(NamedTuple):
    """A set of codes that can be read in rising order, without looking at each that it lacks."""

    codes: Array  # a byte for each code. 64 of them make a *word*
    words: Array  # a byte for each word that has any


class Sorter(NamedTuple):
    """Scratch for `sort_rows`."""

    flags: Flags
    ranks: Array  # (rows,)
    bits: Array  # (words,) which ranks of each word the node has
    before: Array  # (words,) and how many in the words before
    keys: Array
    order: Array
    entries: Array  # (rows,) the result


@inline
def samples_of(entry: int) -> int:
    return entry >> SAMPLES_SHIFT


@inline
def label_of(entry: int) -> int:
    return (entry >> ROW_BITS) & ((1 << LABEL_BITS) - 1)


@inline
def row_of(entry: int) -> int:
    return entry & ((1 << ROW_BITS) - 1)


@inline
def list_index(number: int, depth: int) -> int:
    """Where among the lists a node of this depth finds one.

    A split copies each list to the free place beside it, which frees a place for the next list.
    So they all move down by one, and at the next depth back up.
    """
    return number + 1 - (depth & 1)


@inline
def flag(flags: Flags, code: int) -> None:
    flags.codes[code], flags.words[code >> 6] = 1, 1


@inline
def sort_rows(rows: Array, rank_of: Array, sorter: Sorter) -> Array:
    """A row's place among the node's is the number of their ranks that are below its own."""
    flags, ranks, bits, before, keys, order, entries = sorter
    if len(rows) <= FEW_ROWS:
        for i in range(len(rows)):
            keys[i] = rank_of[row_of(rows[i])]
        argsort(keys, order, len(rows))
        for i in range(len(rows)):
            entries[i] = rows[order[i]]
        return entries[: len(rows)]
    for i in range(len(rows)):
        ranks[i] = rank = int(rank_of[row_of(rows[i])])
        flag(flags, rank)
    count = 0
    for first in range(0, (len(rank_of) >> 6) + 1, 64):
        words = take_flags(flags.words, first)
        while words:
            word, words = first + lowest_bit(words), words & (words - 1)
            bits[word], before[word] = take_flags(flags.codes, 64 * word), count
            count += count_ones(bits[word])
    for i in range(len(rows)):
        word, lower = ranks[i] >> 6, ~(np.int64(-1) << (ranks[i] & 63))
        entries[before[word] + count_ones(bits[word] & lower)] = rows[i]
    return entries[: len(rows)]


@inline
def partition_in_two(entries: Array, goes_right: Array, n_left: int, parted: Array) -> None:
    """Put the entries of the left child first, keeping their order and that of the rest."""
    left, right = 0, n_left
    for i in range(len(entries)):
        entry = entries[i]
        branch = int(goes_right[row_of(entry)])
        # No jump depends on the branch: the processor could not predict it.
        parted[right if branch else left] = entry
        left, right = left + 1 - branch, right + branch


@inline
def partition_in_many(entries: Array, branches: Array, starts: Array, parted: Array) -> None:
    """Order the entries by branch. `starts` says where each branch begins, and is used up."""
    for i in range(len(entries)):
        branch = branches[row_of(entries[i])]
        parted[starts[branch]] = entries[i]
        starts[branch] += 1
