"""Filling a histogram: adding a node's rows to their bins, and collecting the bins that have any.

Reading a row takes longer than adding it. So a large node adds each row to the sums of a *batch*
of features at once, and collects them one by one.
"""

import numpy as np

from core.arrays import Array
from core.engine.columns import BYTE, FEW_BINS, Columns
from core.engine.criterion import ENTROPY, SQUARED_ERROR, Criterion, NodeStatistics, only_counts
from core.engine.histogram import SAMPLES, TARGET, WEIGHT, Histogram, purity_of
from core.engine.jit import inline
from core.engine.measuring import sample_bits
from core.engine.rows import flag, label_of, row_of, samples_of
from core.engine.vectors import LANES, load, lowest_bit, repeated, store, take_flags, total

BATCH = 4  # features
SLOT = 4104  # sums for each; not a power of two, so that they do not contend in the cache
UNBATCHED = -1


@inline
def fits_a_slot(histogram: Histogram, n_bins: int) -> bool:
    return (n_bins > 0) & (n_bins <= BYTE) & (n_bins * histogram.width <= SLOT)


@inline
def add_up_batch(
    histogram: Histogram,
    criterion: Criterion,
    node: NodeStatistics,
    rows: Array,
    columns: Columns,
    features: Array,
) -> None:
    """Each feature has a *slot* of the sums and flags."""
    own = (histogram, criterion, rows, columns.byte_codes)
    if len(features) == 1:  # the compiler makes a loop for each number
        _add_to_slots(*own, features[:1], False)
    elif len(features) == 2:
        _add_to_slots(*own, features[:2], False)
    elif len(features) == 3:
        _add_to_slots(*own, features[:3], False)
    else:
        _add_to_slots(*own, features[:BATCH], False)
    if _are_samples_apart(criterion, node):
        _add_to_slots(*own, features, True)


@inline
def _add_to_slots(
    histogram: Histogram,
    criterion: Criterion,
    rows: Array,
    codes: Array,
    features: Array,
    for_samples: bool,
) -> None:
    sums, flags, last = histogram.batch_sums, histogram.batch_flags, len(features) - 1
    first, second = codes[features[0]], codes[features[min(1, last)]]
    third, fourth = codes[features[min(2, last)]], codes[features[last]]
    for i in range(len(rows)):
        row, width = row_of(rows[i]), histogram.width
        place, amount = _share_of(histogram, criterion, rows, i)
        if for_samples:
            place, amount = SAMPLES, samples_of(rows[i])
        _add_to_slot(sums[place:], flags, 0, int(first[row]), width, amount)
        if last >= 1:
            _add_to_slot(sums[place:], flags, 1, int(second[row]), width, amount)
        if last >= 2:
            _add_to_slot(sums[place:], flags, 2, int(third[row]), width, amount)
        if last >= 3:
            _add_to_slot(sums[place:], flags, 3, int(fourth[row]), width, amount)


@inline
def _add_to_slot(sums: Array, flags: Array, slot: int, code: int, width: int, amount: int) -> None:
    flags[slot * BYTE + code] = 1
    sums[slot * SLOT + code * width] += amount


@inline
def tally(
    histogram: Histogram,
    criterion: Criterion,
    node: NodeStatistics,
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
            found = _collect(histogram, criterion, node, sums, bits, start, found)
        return found
    if n_bins <= FEW_BINS:
        bits = _add_up(histogram, criterion, node, rows, columns.byte_codes[feature], True)
        return _collect(histogram, criterion, node, sums, bits, 0, found)
    if n_bins <= BYTE:
        _add_up(histogram, criterion, node, rows, columns.byte_codes[feature], False)
    else:
        _add_up(histogram, criterion, node, rows, columns.codes[feature], False)
    for first in range(0, (n_bins >> 6) + 1, 64):
        words = take_flags(flags.words, first)
        while words:
            start, words = 64 * (first + lowest_bit(words)), words & (words - 1)
            bits = take_flags(flags.codes, start)
            found = _collect(histogram, criterion, node, sums, bits, start, found)
    return found


@inline
def _add_up(
    histogram: Histogram,
    criterion: Criterion,
    node: NodeStatistics,
    rows: Array,
    bin_of: Array,
    are_few: bool,
) -> np.int64:
    """For one feature. Few bins that have rows are given as bits, and many as flags."""
    sums, bits = histogram.sums, np.int64(0)
    for i in range(len(rows)):
        row = row_of(rows[i])
        own, (place, amount) = int(bin_of[row]), _share_of(histogram, criterion, rows, i)
        sums[own * histogram.width + place] += amount
        if criterion.is_weighted:
            sums[own * histogram.width + WEIGHT] += criterion.weights[row]
        if are_few:
            bits |= np.int64(1) << (own & 63)
        else:
            flag(histogram.flags, own)
    for i in range(len(rows) if _are_samples_apart(criterion, node) else 0):
        sums[int(bin_of[row_of(rows[i])]) * histogram.width + SAMPLES] += samples_of(rows[i])
    return bits


@inline
def _are_samples_apart(criterion: Criterion, node: NodeStatistics) -> bool:
    """Whether they are not in the rows' shares, and need a pass of their own."""
    return not only_counts(criterion) and not sample_bits(criterion, node.samples)


@inline
def _share_of(histogram: Histogram, criterion: Criterion, rows: Array, i: int) -> tuple[int, int]:
    """Which of its bin's sums a row adds to, and how much."""
    place = TARGET if criterion.kind == SQUARED_ERROR else histogram.place_of[label_of(rows[i])]
    return place, samples_of(rows[i]) if only_counts(criterion) else criterion.node_targets[i]


@inline
def _collect(
    histogram: Histogram,
    criterion: Criterion,
    node: NodeStatistics,
    all_sums: Array,
    bits: np.int64,
    start: int,
    found: tuple[int, float],
) -> tuple[int, float]:
    """Move the sums of these bins, from bin `start` on, to follow those found already."""
    width, zeros, (count, apart) = histogram.width, repeated(0.0), found
    shift = sample_bits(criterion, node.samples)
    while bits:
        own = start + lowest_bit(bits)
        sums, statistics = all_sums[own * width :], histogram.statistics[count * width :]
        for at in range(width if criterion.is_weighted else 0):
            histogram.exact[count * width + at] = sums[at]
        if criterion.kind == SQUARED_ERROR:
            samples = float(sums[SAMPLES] + (sums[TARGET] & (1 << shift) - 1))
            target, sums[SAMPLES], sums[TARGET] = float(sums[TARGET] >> shift), 0, 0
            statistics[TARGET], squares = target, target * target
        else:
            summed = load(sums, TARGET)
            squared = summed * summed
            store(statistics, TARGET, summed)
            store(sums, TARGET, zeros)
            for at in range(TARGET + LANES, width, LANES):
                some = load(sums, at)
                store(statistics, at, some)
                store(sums, at, zeros)
                summed, squared = summed + some, squared + some * some
            samples, squares = total(summed), total(squared)
            if criterion.is_weighted:
                samples, sums[SAMPLES] = float(sums[SAMPLES]), 0
        weight = samples
        if criterion.is_weighted:
            weight, sums[WEIGHT] = float(sums[WEIGHT]), 0
        statistics[SAMPLES], statistics[WEIGHT], histogram.bins[count] = samples, weight, own
        is_entropy = criterion.kind == ENTROPY
        apart += purity_of(histogram, criterion, statistics) if is_entropy else squares / weight
        bits, count = bits & (bits - 1), count + 1
    return count, apart
