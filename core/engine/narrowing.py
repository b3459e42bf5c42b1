"""Finding where the best threshold must lie before sorting anything, by branch and bound.

A sorted column's values are also grouped into a few coarse bins. Their histogram scores every cut
between two bins, and bounds the cuts inside each. Only the rows of the bins that could still win
need to be sorted; often there are none. The answer is exact all the same.

The gain in Gini is a sum of one term for each class, which depends on how many rows of that class,
and of all others, go left. Inside a bin those two counts stay within a rectangle. The term is
convex, so it is highest at a corner: at either end, or as if the class had moved first or last.
"""

from typing import NamedTuple

from core.arrays import Array, Floats
from core.engine.columns import BYTE, COARSE_BINS, COARSE_MISSING
from core.engine.criterion import GINI, Criterion, NodeStatistics, larger
from core.engine.jit import inline
from core.engine.rows import ROW_BITS, SAMPLES_SHIFT, label_of, row_of, samples_of
from core.engine.vectors import LANES, largest, load, maximum, repeated, store

# These change only the speed.
FEWEST_ROWS_PER_CLASS, SQUARED_BINS_PER_ROW, MOST_HALVINGS = 8, 8, 4


class Narrower(NamedTuple):
    counts: Array  # (classes × BYTE,) the histogram, which is left all zero again
    labels: Array  # (classes,) those in the node
    below: Array  # (classes + 1, bins + 2) for each, and then for all, the samples before each bin
    bounds: Array  # (bins,) a gain that no cut in the bin exceeds
    entries: Array  # (classes + rows + 1,) the result


@inline
def is_worth_narrowing(criterion: Criterion, rows: Array, n_classes: int) -> bool:
    is_gini = criterion.kind == GINI and not criterion.is_weighted
    return is_gini and len(rows) >= FEWEST_ROWS_PER_CLASS * n_classes


@inline
def narrow(
    narrower: Narrower,
    criterion: Criterion,
    node: NodeStatistics,
    rows: Array,
    bin_of: Array,
    to_beat: float,
) -> tuple[Array, Array, float]:
    """Gives an entry for each class of the rows below the first bin that could win; the rows from
    there to the last such bin, and the missing ones; and a purity that the winner must exceed.
    """
    below, bounds, entries, halvings = narrower.below, narrower.bounds, narrower.entries, 0
    for times in range(MOST_HALVINGS):  # a small node merges neighbouring bins
        halvings += (COARSE_BINS >> times) ** 2 > SQUARED_BINS_PER_ROW * len(rows)
    n_bins = COARSE_BINS >> halvings
    n_classes = _count(narrower, criterion, rows, bin_of, halvings)
    best_cut, highest = _bound_each_bin(narrower, criterion, node, n_classes, n_bins)
    # So far below the best cut that no chain of near ties reaches down there.
    to_beat = larger(node.purity + best_cut - 2 * len(rows) * node.tolerance, to_beat)
    first, end, enough = 0, n_bins, to_beat - node.purity - node.tolerance
    if highest <= enough:
        return entries[:0], entries[:0], to_beat
    while bounds[first] <= enough:
        first += 1
    while bounds[end - 1] <= enough:
        end -= 1

    for number in range(n_classes):
        samples, label = int(below[number][first]), int(narrower.labels[number])
        entries[number] = samples << SAMPLES_SHIFT | label << ROW_BITS
    count, low, length = n_classes, first << halvings, end - first << halvings
    for i in range(len(rows)):
        entries[count], own = rows[i], int(bin_of[row_of(rows[i])])
        count += ((own - low) % BYTE < length) | (own == COARSE_MISSING)
    return entries[:n_classes], entries[n_classes:count], to_beat


@inline
def _count(
    narrower: Narrower, criterion: Criterion, rows: Array, bin_of: Array, halvings: int
) -> int:
    """Fill `labels`, and `below` with the missing values last. Gives the number of classes."""
    counts, below = narrower.counts, narrower.below
    for i in range(len(rows)):
        own = int(bin_of[row_of(rows[i])]) >> halvings
        counts[label_of(rows[i]) * BYTE + own] += samples_of(rows[i])
    n_classes, n_bins = 0, COARSE_BINS >> halvings
    for label in range(len(criterion.totals)):
        narrower.labels[n_classes] = label
        n_classes += criterion.totals[label] > 0
    for number in range(n_classes):
        of_class, samples, before = counts[narrower.labels[number] * BYTE :], 0, below[number]
        for at in range(n_bins):
            samples, of_class[at] = samples + of_class[at], 0
            before[at + 1] = samples
        before[n_bins + 1], of_class[COARSE_MISSING >> halvings] = (
            of_class[COARSE_MISSING >> halvings],
            0,
        )
    for at in range(0, n_bins + 2, LANES):
        of_all = repeated(0.0)
        for number in range(n_classes):
            of_all = of_all + load(below[number], at)
        store(below[n_classes], at, of_all)
    return n_classes


@inline
def _bound_each_bin(
    narrower: Narrower, criterion: Criterion, node: NodeStatistics, n_classes: int, n_bins: int
) -> tuple[float, float]:
    """Fill `bounds`, four at a time. Gives the best cut between bins, and the highest bound."""
    below, of_all, zeros = narrower.below, narrower.below[n_classes], repeated(0.0)
    n, least = repeated(float(node.samples)), repeated(float(criterion.min_samples_leaf))
    n_terms = 1 if n_classes == 2 else n_classes  # two classes have equal terms
    best_cut, highest, scale = zeros, zeros, repeated(n_classes / n_terms / node.samples)
    for attempt in range(1 + int(of_all[n_bins + 1] > 0)):  # missing values right, then left
        for at in range(0, n_bins, LANES):
            n_missing, at_end, bound = repeated(attempt * of_all[n_bins + 1]), zeros, zeros
            n_start, n_end = load(of_all, at) + n_missing, load(of_all, at + 1) + n_missing
            for number in range(n_terms):
                missing = repeated(attempt * below[number][n_bins + 1])
                start, end = (
                    load(below[number], at) + missing,
                    load(below[number], at + 1) + missing,
                )
                in_all = repeated(float(criterion.totals[narrower.labels[number]]))
                after = _term(end, n_end, in_all, n)
                if_first = _term(end, n_start + end - start, in_all, n)
                if_last = _term(start, n_end - end + start, in_all, n)
                at_ends = maximum(_term(start, n_start, in_all, n), after)
                at_end, bound = at_end + after, bound + maximum(at_ends, maximum(if_first, if_last))
            bound = maximum(bound * scale, load(narrower.bounds, at) if attempt else zeros)
            store(narrower.bounds, at, bound)
            too_few = maximum(maximum(least - n_end, least - (n - n_end)), zeros)
            best_cut = maximum(at_end * scale - too_few * n, best_cut)  # no gain is as much as n
            highest = maximum(bound, highest)
    return largest(best_cut), largest(highest)


@inline
def _term(of_class: Floats, n_left: Floats, in_all: Floats, n: Floats) -> Floats:
    """One class's term of the purity that a cut adds, times n."""
    excess = of_class * n - n_left * in_all
    return excess * excess / maximum(n_left * (n - n_left), repeated(1.0))
