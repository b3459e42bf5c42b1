"""Histogram subtraction: a split adds up only its smaller child's rows. The other has the rest.

It pays where nodes try most of the features. A large node then has the histograms of them all, and
keeps them in a *page* of a cache until it is split. The sums are whole numbers, so nothing drifts.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.engine.columns import BYTE, Columns
from core.engine.criterion import SQUARED_ERROR, Criterion
from core.engine.histogram import (
    SAMPLES,
    TARGET,
    WEIGHT,
    Histogram,
    add,
    purity_of,
    width_for,
)
from core.engine.jit import Record, inline, kernel
from core.engine.rows import label_of, row_of, samples_of
from core.engine.spans import borrowed
from core.engine.tally import add_row, take_bin
from core.engine.vectors import prefetch

NO_PAGE = 0
MOST_SAMPLES = 2**20  # beyond this, floats would not hold the sums of targets closely enough
# These change only the speed.
FEWEST_ROWS, SHARE_WORTH_KEEPING, MOST_CLASSES = 24, 0.5, 8
ROWS_AHEAD = 12
MOST_PAGES, MOST_BINS, MOST_STATISTICS = 48, 2**14, 2**20


class Cache(NamedTuple):
    """The bins of all the features are numbered in one run."""

    first_bins: Array  # (features + 1,) where each feature's begin
    bins_of_rows: Array  # (rows, features)
    free: Array  # (pages + 1,) how many pages are free, and then their numbers
    counts: Array  # (pages, features) how many bins have rows; 0 if the feature is sorted
    purities: Array  # (pages, features) with a branch for each bin
    bins: Array  # (pages, bins) as in a Histogram, for one feature after another
    statistics: Array  # (pages, bins × width) likewise
    sums: Array  # (bins × width,) scratch, which is left all zero again
    features: Array  # (features,) scratch for those that vary


def number_bins(columns: Columns, n_classes: int, share_tried: float) -> tuple[Array, Array]:
    """`first_bins` and `bins_of_rows`, with no rows if subtraction would not pay."""
    first_bins, (n_features, n_rows) = np.zeros(len(columns.about) + 1, int), columns.codes.shape
    columns.about["n_bins"].cumsum(out=first_bins[1:])
    pays = share_tried >= SHARE_WORTH_KEEPING and n_classes <= MOST_CLASSES
    pays &= 0 < first_bins[-1] <= MOST_BINS
    bins_of_rows = np.empty((n_rows if pays else 0, n_features), np.uint16)
    _number_bins(columns, first_bins, bins_of_rows)
    return first_bins, bins_of_rows


@kernel
def _number_bins(columns: Columns, first_bins: Array, bins_of_rows: Array) -> None:
    columns, first_bins, bins_of_rows = borrowed((columns, first_bins, bins_of_rows))
    for start in range(0, len(bins_of_rows), 256):  # so many rows stay in the processor's cache
        end = min(start + 256, len(bins_of_rows))
        for feature in range(len(columns.about)):
            first, n_bins = first_bins[feature], columns.about[feature].n_bins
            byte_codes, codes = columns.byte_codes[feature], columns.codes[feature]
            for row in range(start, end if 0 < n_bins <= BYTE else start):
                bins_of_rows[row][feature] = first + byte_codes[row]
            for row in range(start, end if n_bins > BYTE else start):
                bins_of_rows[row][feature] = first + codes[row]


def make_cache(first_bins: Array, bins_of_rows: Array, n_classes: int) -> Cache:
    n_bins, n_features = int(first_bins[-1]) if len(bins_of_rows) else 0, len(first_bins) - 1
    size = n_bins * width_for(n_classes)
    n_pages = min(MOST_PAGES, MOST_STATISTICS // size) if size else 1
    return Cache(
        first_bins,
        bins_of_rows,
        free=np.zeros(n_pages + 1, np.int64),
        counts=np.empty((n_pages, n_features), np.int64),
        purities=np.empty((n_pages, n_features)),
        bins=np.empty((n_pages, n_bins), np.int64),
        statistics=np.empty((n_pages, size)),
        sums=np.zeros(size, np.int64),
        features=np.empty(n_features, np.int64),
    )


@inline
def free_all(cache: Cache) -> None:
    for page in range(len(cache.counts)):
        cache.free[page] = page
    cache.free[0] = len(cache.counts) - 1


@inline
def release(cache: Cache, growing: Record) -> None:
    if growing.page != NO_PAGE:
        cache.free[0] += 1
        cache.free[cache.free[0]], growing.page = growing.page, NO_PAGE


@inline
def _take_page(cache: Cache) -> int:
    cache.free[0] -= 1
    return int(cache.free[cache.free[0] + 1])


@inline
def from_page(histogram: Histogram, cache: Cache, page: int, feature: int) -> Histogram:
    first = cache.first_bins[feature]
    bins, statistics = cache.bins[page][first:], cache.statistics[page][first * histogram.width :]
    return Histogram(bins, statistics, *histogram[2:])


@inline
def start_page(
    cache: Cache, histogram: Histogram, criterion: Criterion, rows: Array, growing: Record
) -> None:
    """For a node that got none from its parent, if it has rows enough to look at every bin."""
    if not cache.free[0] or growing.page != NO_PAGE:
        return
    if len(rows) < FEWEST_ROWS or len(rows) * len(cache.features) < len(cache.bins[0]):
        return
    growing.page = page = _take_page(cache)
    for feature in range(len(cache.features)):
        first, end = cache.first_bins[feature], cache.first_bins[feature + 1]
        cache.counts[page][feature] = end - first
        for at in range(first, end):
            cache.bins[page][at] = at - first
    _fill(cache, histogram, criterion, rows, page, page, False)


@inline
def subtract(
    cache: Cache,
    histogram: Histogram,
    criterion: Criterion,
    rows: Array,
    parent: Record,
    smaller: Record,
    larger: Record,
) -> None:
    """`rows` are the smaller child's. The larger one takes over its parent's page."""
    if cache.free[0]:
        smaller.page, larger.page, parent.page = _take_page(cache), parent.page, NO_PAGE
        _fill(cache, histogram, criterion, rows, smaller.page, larger.page, True)


@inline
def _fill(
    cache: Cache,
    histogram: Histogram,
    criterion: Criterion,
    rows: Array,
    page: int,
    source: int,
    subtracts: bool,
) -> None:
    """Give a page the histograms of these rows, whose bins are all among the source page's."""
    features, n_varying = cache.features, 0
    if criterion.kind == SQUARED_ERROR:  # as constants, for the compiler
        histogram = Histogram(
            histogram.bins, histogram.statistics, 1, 1, width_for(1), *histogram[5:]
        )
    for feature in range(len(features)):
        cache.counts[page][feature] = count = cache.counts[source][feature]
        features[n_varying] = feature
        n_varying += count > 1
    width = histogram.width
    for i in range(min(ROWS_AHEAD, len(rows))):
        _fetch(cache, rows[i])
    for i in range(len(rows)):
        _fetch(cache, rows[min(i + ROWS_AHEAD, len(rows) - 1)])
        entry, bins = rows[i], cache.bins_of_rows[row_of(rows[i])]
        place = TARGET if criterion.kind == SQUARED_ERROR else TARGET + label_of(entry)
        samples = samples_of(entry)
        amount = criterion.targets[row_of(entry)] if criterion.kind == SQUARED_ERROR else samples
        for at in range(n_varying):
            add_row(criterion, cache.sums[bins[features[at]] * width :], place, amount, samples, 0)
    for at in range(n_varying):
        _collect(cache, histogram, criterion, features[at], page, source, subtracts)


@inline
def _fetch(cache: Cache, entry: int) -> None:
    """The processor cannot look far enough ahead by itself, past a loop for each row."""
    bins = cache.bins_of_rows[row_of(entry)]
    prefetch(bins, 0)
    prefetch(bins, len(bins) - 1)


@inline
def _collect(
    cache: Cache,
    histogram: Histogram,
    criterion: Criterion,
    feature: int,
    page: int,
    source: int,
    subtracts: bool,
) -> None:
    """Each bin is written to both pages, and is then written over if it has no rows there."""
    own, other = (
        from_page(histogram, cache, page, feature),
        from_page(histogram, cache, source, feature),
    )
    width, n_own, n_other, own_purity, other_purity = histogram.width, 0, 0, 0.0, 0.0
    sums = cache.sums[cache.first_bins[feature] * width :]
    for number in range(cache.counts[source][feature]):
        code, taken = other.bins[number], own.statistics[n_own * width :]
        own_purity += take_bin(histogram, criterion, sums[code * width :], taken)
        own.bins[n_own] = code
        n_own += taken[SAMPLES] > 0
        if subtracts:
            whole, rest = other.statistics[number * width :], other.statistics[n_other * width :]
            if criterion.kind == SQUARED_ERROR:
                rest[SAMPLES] = rest[WEIGHT] = whole[SAMPLES] - taken[SAMPLES]
                rest[TARGET] = whole[TARGET] - taken[TARGET] if rest[SAMPLES] else 0.0
            else:
                add(histogram, rest, whole, -1.0, taken)
            other_purity += purity_of(histogram, criterion, rest)
            other.bins[n_other] = code
            n_other += rest[SAMPLES] > 0
    cache.counts[source][feature], cache.purities[source][feature] = n_other, other_purity
    cache.counts[page][feature], cache.purities[page][feature] = n_own, own_purity
