"""Giving every cell a code, once for any number of trees.

A nominal column, or one with few values, is searched by a histogram (histogram.py). Its codes are
*bins*: one for each value, rising, and then one for missing values if it has any. Whole numbers in
a short range have a bin for each number in it, so there may be more bins than rows. Any other
column is sorted, and searched row by row (rows.py).
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.engine.jit import inline, kernel
from core.engine.routing import as_columns
from core.engine.rows import ROW_BITS, UNSORTED
from core.engine.seeding import GOLDEN
from core.engine.sorting import argsort, room_to_sort
from core.engine.spans import borrowed
from core.tables.dataset import UNSEEN, Dataset
from core.trees.records import KINDS, NOMINAL
from core.trees.thresholds import holds_seconds

FEW_BINS = 64  # one integer has a bit for each
BYTE = 256  # so many bins have codes of one byte
COARSE_BINS, COARSE_MISSING = 192, 255  # see narrowing.py
# These change only the speed. A histogram pays if it has enough rows for each bin, and is small
# enough for the cache. Sorted lists pay if a node tries at least such a share of the features.
ROWS_PER_BIN, MOST_COUNTS, SHARE_WORTH_LISTS = 24, 8192, 0.4
LARGEST_WHOLE = 2**30  # for `_range_of`
LAST = 2**63 - 1  # where missing values sort

_FIELDS = {
    "n_bins": np.int32,  # 0 if it is sorted
    "first_missing": np.int32,  # the lowest bin, or rank, that a missing value would have
    "list": np.int32,  # the number of its list, or UNSORTED if it has none
    "kind": np.uint8,
    "is_date": np.bool_,
    "has_ties": np.bool_,  # known only if it is sorted
}
COLUMN = np.dtype((np.record, np.dtype(list(_FIELDS.items()), align=True)))


class Columns(NamedTuple):
    about: Array  # (features,) COLUMN
    values: Array  # (features, rows)
    codes: Array  # (features, rows) its bin if that is no byte; its rank; or a list's rows
    byte_codes: Array  # (features, rows) each row's bin if that fits, or else its coarse bin
    bin_values: Array  # (features, bins) unless it is nominal: then bin = category + 1
    entries: Array  # (rows,) without their samples


class Distinct(NamedTuple):
    """Scratch for one column's values, which are numbered as they turn up."""

    numbers: Array  # the hash table
    values: Array  # with infinity for a missing value
    order: Array
    bins: Array
    number_of: Array  # (rows,)


@inline
def values_of(columns: Columns, feature: int) -> Array:
    """The value of each bin or, if the column has none, of each row."""
    has_bins = columns.about[feature].n_bins > 0
    values: Array = columns.bin_values[feature] if has_bins else columns.values[feature]
    return values


def make_columns(data: Dataset, share_tried: float) -> Columns:
    values, n_rows = as_columns(data.X), len(data)
    most = max(FEW_BINS, min(n_rows // ROWS_PER_BIN, MOST_COUNTS // max(2, len(data.classes))))
    about = np.zeros(len(values), COLUMN)
    about["kind"] = [KINDS[feature.kind] for feature in data.features]
    about["is_date"] = [holds_seconds(feature) for feature in data.features]
    labels = data.y.astype(np.int64) if data.classes else 0
    columns = Columns(
        about,
        values,
        codes=np.empty(values.shape, np.uint32),
        byte_codes=np.empty(values.shape, np.uint8),
        bin_values=np.empty((len(values), most + 1)),
        entries=labels << ROW_BITS | np.arange(n_rows),
    )
    distinct = Distinct(
        numbers=np.empty(4 << most.bit_length(), np.int16),
        values=np.empty(room_to_sort(most)),
        order=np.empty(room_to_sort(most), np.int64),
        bins=np.empty(most, np.int64),
        number_of=np.empty(n_rows, np.int16),
    )
    with np.errstate(over="ignore"):  # uncompiled, the hash's wrap-around would warn
        _make_bins(columns, distinct)
    to_sort = np.flatnonzero(about["n_bins"] == 0).tolist()
    if share_tried >= SHARE_WORTH_LISTS:
        about["list"][to_sort] = range(1, len(to_sort) + 1)
    # Each value becomes a *key*: its leading bits, and then its row. Sorting such integers is more
    # than twice as quick as sorting rows by their values.
    keys, row_mask = np.empty(n_rows, np.int64), 2 ** n_rows.bit_length() - 1
    for feature in to_sort:
        own = (
            about[feature:],
            values[feature],
            keys,
            row_mask,
            columns.codes[feature],
            columns.byte_codes[feature],
        )
        _make_keys(values[feature], keys, row_mask)
        keys.sort()
        if not _make_ranks(*own):  # nearly in order, which a stable sort makes use of
            keys[:] = keys[np.argsort(values[feature, keys & row_mask], kind="stable")]
            _make_ranks(*own)
    return columns


@kernel
def _make_bins(columns: Columns, distinct: Distinct) -> None:
    for feature in range(len(columns.about)):
        about, values = columns.about[feature], columns.values[feature]
        lowest, highest, has_gaps, are_whole = _range_of(values)
        if about.kind == NOMINAL:
            lowest, highest = int(UNSEEN), max(highest, 0)
        elif are_whole and 0 <= highest - lowest < FEW_BINS - 1:
            for code in range(highest - lowest + 1):
                columns.bin_values[feature, code] = lowest + code
        else:
            _bin_values(borrowed(columns), feature, borrowed(distinct))
            continue
        about.first_missing, missing = highest - lowest + 1, highest + 1.0
        about.n_bins = n_bins = about.first_missing + has_gaps
        codes, byte_codes = columns.codes[feature], columns.byte_codes[feature]
        for row in range(len(values)):
            code = int(values[row] if values[row] < missing else missing) - lowest
            _set_bin(codes, byte_codes, n_bins, row, code)


@inline
def _range_of(values: Array) -> tuple[int, int, bool, bool]:
    """The lowest and highest, whether any is missing, and whether the rest are whole numbers.

    On an array, not a span, so that the compiler takes many rows at a time.
    """
    lowest, highest, n_missing, n_whole = LARGEST_WHOLE, -LARGEST_WHOLE, 0, 0
    for row in range(0 if len(values) and values[0] % 1 > 0 else len(values)):
        value = values[row]
        is_usual = abs(value) < LARGEST_WHOLE
        whole = int(value if is_usual else 0.0)
        lowest = min(lowest, whole if is_usual else LARGEST_WHOLE)
        highest = max(highest, whole if is_usual else -LARGEST_WHOLE)
        n_missing, n_whole = n_missing + (value != value), n_whole + (whole == value)
    return lowest, highest, n_missing > 0, n_missing + n_whole == len(values)


@inline
def _bin_values(columns: Columns, feature: int, distinct: Distinct) -> None:
    about, values = columns.about[feature], columns.values[feature]
    codes, byte_codes = columns.codes[feature], columns.byte_codes[feature]
    count = _number_values(values, distinct)
    if count:
        argsort(distinct.values, distinct.order, count)
        for place in range(count):
            distinct.bins[distinct.order[place]] = place
            columns.bin_values[feature][place] = distinct.values[distinct.order[place]]
        has_gaps = columns.bin_values[feature][count - 1] == np.inf
        about.n_bins, about.first_missing = count, count - int(has_gaps)
        for row in range(len(values)):
            _set_bin(codes, byte_codes, count, row, distinct.bins[distinct.number_of[row]])


@inline
def _set_bin(codes: Array, byte_codes: Array, n_bins: int, row: int, code: int) -> None:
    byte_codes[row] = code & BYTE - 1
    if n_bins > BYTE:
        codes[row] = code


@inline
def _number_values(values: Array, distinct: Distinct) -> int:
    """Give each row its value's number. Says how many values there are, or 0 if too many."""
    numbers, known, count = distinct.numbers, distinct.values, 0
    for at in range(len(numbers)):
        numbers[at] = -1
    for row in range(len(values)):
        value = np.float64((values[row] if values[row] < np.inf else np.inf) + 0.0)  # −0 becomes 0
        bits = value.view(np.uint64)
        mixed = (bits ^ bits >> np.uint64(32)) * GOLDEN >> np.uint64(32)
        at = int(np.int64(mixed)) * len(numbers) >> 32
        while numbers[at] >= 0 and known[numbers[at]] != value:
            at = (at + 1) & (len(numbers) - 1)
        if numbers[at] < 0:
            if count == len(distinct.bins):
                return 0
            numbers[at], known[count], count = count, value, count + 1
        distinct.number_of[row] = numbers[at]
    return count


@kernel
def _make_keys(values: Array, keys: Array, row_mask: int) -> None:
    for row in range(len(values)):
        value = np.float64(values[row] + 0.0)  # −0 becomes 0
        bits = value.view(np.int64)
        in_order = bits ^ (bits >> 63 & LAST)  # the bits of a negative number count backwards
        keys[row] = (LAST if np.isnan(value) else in_order) & ~row_mask | row


@kernel
def _make_ranks(
    about: Array, values: Array, keys: Array, row_mask: int, codes: Array, coarse: Array
) -> bool:
    """False if the keys were too coarse: some of the values differ only in later bits."""
    about, values, keys, codes, coarse = borrowed((about, values, keys, codes, coarse))
    column, is_list = about[0], about[0].list != UNSORTED
    column.first_missing = len(keys)
    while column.first_missing and keys[column.first_missing - 1] | row_mask == LAST:
        column.first_missing -= 1
    own_bin, bins_per_rank = 0, COARSE_BINS / max(1, column.first_missing)
    for rank in range(len(keys)):
        row, is_tied = keys[rank] & row_mask, False
        if rank and keys[rank] | row_mask == keys[rank - 1] | row_mask:
            previous = values[keys[rank - 1] & row_mask]
            if previous > values[row]:
                return False
            is_tied = previous == values[row]
            column.has_ties |= is_tied
        if is_list:
            codes[rank] = row
        else:
            own_bin = own_bin if is_tied else int(rank * bins_per_rank)  # equal values share a bin
            codes[row], coarse[row] = (
                rank,
                own_bin if rank < column.first_missing else COARSE_MISSING,
            )
    return True
