"""Finding where the best threshold must lie before sorting anything, for two classes.

A column's values are grouped into a few *bands*, and a node counts its rows in each. That scores
every cut between two bands, and puts a ceiling on the cuts inside each. Only the rows of the bands
that could still win need to be sorted; often there are none. The answer is exact all the same.
"""

from typing import NamedTuple

import numpy as np

from core.trees.kernels.compiled import inline
from core.trees.kernels.lines import BAND_BITS, Ranking, entry_of, label_of, slot_of, value_row
from core.trees.kernels.nodes import Array
from core.trees.kernels.sides import Sides, Sums, is_allowed, purity_of_both

FEWEST_ROWS_TO_BAND = 16  # these two change only the speed
SQUARED_BANDS_PER_ROW = 4


class Bands(NamedTuple):
    """What `survey` has found at the present node."""

    below: Array  # (features, 2 x bands + 2) for each band, each class's rows in the bands before
    ceilings: Array  # (features, bands) a purity that no cut in the band exceeds
    chosen: Array  # (rows + 1,) room for the rows that are worth sorting


@inline
def bits_for(n_rows: int) -> int:
    """A node has 2 to this power of bands: a small one merges neighbours. 0 for no bands."""
    bits = 0
    while bits < BAND_BITS and 1 << 2 * bits < SQUARED_BANDS_PER_ROW * n_rows:
        bits += 1
    return bits if n_rows >= FEWEST_ROWS_TO_BAND else 0


@inline
def survey(
    ranking: Ranking, feature: int, rows: Array, bits: int, sums: Sums, bands: Bands
) -> float:
    """Count the rows in each band and find its ceiling. Gives the best cut between two bands.

    Inside a band, the two counts on the left stay within a rectangle. Purity is convex, so it is
    highest at a corner: at either end, or as if all of one class had crossed first.
    """
    band_of, below = ranking.bands[feature], bands.below[feature]
    for at in range(2 + (2 << bits)):
        below[at] = 0
    for i in range(len(rows)):
        row = slot_of(rows[i])
        band = band_of[row] >> (BAND_BITS - bits)
        below[np.uintp(2 * band + 2 + label_of(rows[i]))] += sums.weights[row]

    best, low_0, low_1 = -np.inf, 0, 0
    at_start = purity_of_both(sums, _sides(sums, 0, 0))
    for band in range(1 << bits):
        high_0, high_1 = low_0 + below[2 * band + 2], low_1 + below[2 * band + 3]
        below[2 * band + 2], below[2 * band + 3] = high_0, high_1
        after = _sides(sums, high_0, high_1)
        at_end = purity_of_both(sums, after)
        zeros_first = purity_of_both(sums, _sides(sums, high_0, low_1))
        ones_first = purity_of_both(sums, _sides(sums, low_0, high_1))
        bands.ceilings[feature, band] = max(max(at_start, at_end), max(zeros_first, ones_first))
        best = max(best, at_end if is_allowed(sums, after) else -np.inf)
        low_0, low_1, at_start = high_0, high_1, at_end
    return best


@inline
def worth_sorting(
    ranking: Ranking, feature: int, rows: Array, bits: int, sums: Sums, bands: Bands, bar: float
) -> int:
    """Choose the rows from the first to the last band whose ceiling is over the bar: so many.

    Those below are counted by class in the two slots after the last row's, and those above in the
    next two.
    """
    band_of, below = ranking.bands[feature], bands.below[feature]
    first, end = 0, 1 << bits
    while first < end and bands.ceilings[feature, first] <= bar:
        first += 1
    while first < end and bands.ceilings[feature, end - 1] <= bar:
        end -= 1
    for label in range(2):
        sums.weights[len(band_of) + label] = below[2 * first + label]
        sums.weights[len(band_of) + 2 + label] = sums.totals[label] - below[2 * end + label]
    count = 0
    for i in range(len(rows) if first < end else 0):
        band = band_of[slot_of(rows[i])] >> (BAND_BITS - bits)
        bands.chosen[np.uintp(count)] = rows[i]
        count += (first <= band) & (band < end)
    return count


@inline
def _sides(sums: Sums, left_0: int, left_1: int) -> Sides:
    right_0, right_1, terms = sums.totals[0] - left_0, sums.totals[1] - left_1, sums.terms
    left_sum = terms[np.uintp(left_0)] + terms[np.uintp(left_1)]
    right_sum = terms[np.uintp(right_0)] + terms[np.uintp(right_1)]
    return Sides(left_0 + left_1, right_0 + right_1, left_sum, right_sum)


@inline
def add_the_rest(line: Array, n_rows: int) -> None:
    """Fill two entries at each end of the line with the rows left out, a class to each.

    They take the value of their neighbour, so no cut falls beside them.
    """
    for label in range(2):
        line[label] = entry_of(value_row(line[2]), label, n_rows + label)
        line[label - 2] = entry_of(value_row(line[-3]), label, n_rows + 2 + label)
