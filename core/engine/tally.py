"""Filling a histogram: adding a node's rows to their bins, and collecting the bins that have any.

Reading a row takes longer than adding it. So a large node adds each row to the sums of a *batch*
of features at once, and collects them one by one.
"""

import numpy as np

from core.arrays import Array
from core.engine.columns import BYTE, FEW_BINS, Columns
from core.engine.criterion import ENTROPY, SQUARED_ERROR, Criterion, larger, only_counts
from core.engine.histogram import SAMPLES, TARGET, WEIGHT, Histogram, purity_of
from core.engine.jit import inline
from core.engine.rows import flag, label_of, row_of, samples_of
from core.engine.vectors import LANES, load, lowest_bit, repeated, store, take_flags, total

BATCH = 4  # features
SLOT = 4104  # sums for each; not a power of two, so that they do not contend in the cache
UNBATCHED = -1

Share = tuple[int, int, int, int]  # see `add_row`


@inline
def fits_a_slot(histogram: Histogram, n_bins: int) -> bool:
    return (n_bins > 0) & (n_bins <= BYTE) & (n_bins * histogram.width <= SLOT)


@inline
def add_up_batch(
    histogram: Histogram,
    criterion: Criterion,
    rows: Array,
    columns: Columns,
    features: Array,
) -> None:
    """Each feature has a *slot* of the sums and flags."""
    own = (histogram, criterion, rows, columns.byte_codes)
    if len(features) == 1:  # the compiler makes a loop for each number
        _add_to_slots(*own, features[:1])
    elif len(features) == 2:
        _add_to_slots(*own, features[:2])
    elif len(features) == 3:
        _add_to_slots(*own, features[:3])
    else:
        _add_to_slots(*own, features[:BATCH])


@inline
def _add_to_slots(
    histogram: Histogram,
    criterion: Criterion,
    rows: Array,
    codes: Array,
    features: Array,
) -> None:
    last = len(features) - 1
    first, second = codes[features[0]], codes[features[min(1, last)]]
    third, fourth = codes[features[min(2, last)]], codes[features[last]]
    for i in range(len(rows)):
        row, share = row_of(rows[i]), _share_of(histogram, criterion, rows[i])
        _add_to_slot(histogram, criterion, 0, int(first[row]), share)
        if last >= 1:
            _add_to_slot(histogram, criterion, 1, int(second[row]), share)
        if last >= 2:
            _add_to_slot(histogram, criterion, 2, int(third[row]), share)
        if last >= 3:
            _add_to_slot(histogram, criterion, 3, int(fourth[row]), share)


@inline
def _add_to_slot(
    histogram: Histogram, criterion: Criterion, slot: int, code: int, share: Share
) -> None:
    histogram.batch_flags[slot * BYTE + code] = 1
    add_row(criterion, histogram.batch_sums[slot * SLOT + code * histogram.width :], *share)


@inline
def tally(
    histogram: Histogram,
    criterion: Criterion,
    rows: Array,
    columns: Columns,
    feature: int,
    slot: int,
) -> tuple[int, float]:
    """Fill `bins` and `statistics`. Gives how many bins have rows, and the purity with a branch
    for each. Parting rows never loses purity, so no split on the feature has more.
    """
    n_bins, sums, flags = columns.about[feature].n_bins, histogram.sums, histogram.flags
    found = (0, 0.0)
    if slot != UNBATCHED:
        sums = histogram.batch_sums[slot * SLOT :]
        for start in range(0, n_bins, 64):
            bits = take_flags(histogram.batch_flags, slot * BYTE + start)
            found = _collect(histogram, criterion, sums, bits, start, found)
        return found
    if n_bins <= FEW_BINS:
        bits = _add_up(histogram, criterion, rows, columns.byte_codes[feature], True)
        return _collect(histogram, criterion, sums, bits, 0, found)
    if n_bins <= BYTE:
        _add_up(histogram, criterion, rows, columns.byte_codes[feature], False)
    else:
        _add_up(histogram, criterion, rows, columns.codes[feature], False)
    for first in range(0, (n_bins >> 6) + 1, 64):
        words = take_flags(flags.words, first)
        while words:
            start, words = 64 * (first + lowest_bit(words)), words & (words - 1)
            bits = take_flags(flags.codes, start)
            found = _collect(histogram, criterion, sums, bits, start, found)
    return found


@inline
def _add_up(
    histogram: Histogram,
    criterion: Criterion,
    rows: Array,
    bin_of: Array,
    are_few: bool,
) -> np.int64:
    """For one feature. Few bins that have rows are given as bits, and many as flags."""
    sums, bits = histogram.sums, np.int64(0)
    for i in range(len(rows)):
        own, share = int(bin_of[row_of(rows[i])]), _share_of(histogram, criterion, rows[i])
        add_row(criterion, sums[own * histogram.width :], *share)
        if are_few:
            bits |= np.int64(1) << (own & 63)
        else:
            flag(histogram.flags, own)
    return bits


@inline
def _share_of(histogram: Histogram, criterion: Criterion, entry: int) -> Share:
    place = TARGET if criterion.kind == SQUARED_ERROR else histogram.place_of[label_of(entry)]
    amount = samples_of(entry) if only_counts(criterion) else criterion.targets[row_of(entry)]
    weight = criterion.weights[row_of(entry)] if criterion.is_weighted else 0
    return place, amount, samples_of(entry), weight


@inline
def add_row(
    criterion: Criterion, sums: Array, place: int, amount: int, samples: int, weight: int
) -> None:
    """To one bin's sums. What follows from the sums of the classes is left to `take_bin`."""
    sums[place] += amount
    if not only_counts(criterion):
        sums[SAMPLES] += samples
    if criterion.is_weighted and criterion.kind == SQUARED_ERROR:
        sums[WEIGHT] += weight


@inline
def _collect(
    histogram: Histogram,
    criterion: Criterion,
    all_sums: Array,
    bits: np.int64,
    start: int,
    found: tuple[int, float],
) -> tuple[int, float]:
    """Move the sums of these bins, from bin `start` on, to follow those found already."""
    width, (count, apart) = histogram.width, found
    while bits:
        histogram.bins[count] = own = start + lowest_bit(bits)
        sums = all_sums[own * width :]
        if criterion.is_weighted:
            for at in range(TARGET, width if criterion.kind != SQUARED_ERROR else 0):
                sums[WEIGHT] += sums[at]
            for at in range(width):
                histogram.exact[count * width + at] = sums[at]
        apart += take_bin(histogram, criterion, sums, histogram.statistics[count * width :])
        bits, count = bits & (bits - 1), count + 1
    return count, apart


@inline
def take_bin(histogram: Histogram, criterion: Criterion, sums: Array, statistics: Array) -> float:
    """Move one bin's sums to its statistics. Gives its purity."""
    if criterion.kind == SQUARED_ERROR:
        target, sums[TARGET] = float(sums[TARGET]), 0
        statistics[TARGET], squares, samples = target, target * target, 0.0
    else:
        summed, zeros = load(sums, TARGET), repeated(0.0)
        squared = summed * summed
        store(statistics, TARGET, summed)
        store(sums, TARGET, zeros)
        for at in range(TARGET + LANES, histogram.width, LANES):
            some = load(sums, at)
            store(statistics, at, some)
            store(sums, at, zeros)
            summed, squared = summed + some, squared + some * some
        samples, squares = total(summed), total(squared)
    if not only_counts(criterion):
        samples, sums[SAMPLES] = float(sums[SAMPLES]), 0
    weight = samples
    if criterion.is_weighted:
        weight, sums[WEIGHT] = float(sums[WEIGHT]), 0
    statistics[SAMPLES], statistics[WEIGHT] = samples, weight
    if criterion.kind == ENTROPY:
        return purity_of(histogram, criterion, statistics)
    return squares / larger(weight, 1.0)
