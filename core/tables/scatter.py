"""Two columns of any kind against each other, with a place for every row.

A number stands at its value. A category, or a missing cell, has a lane, and rows that would lie
on top of one another are spread across it.
"""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats, Ints
from core.tables.dataset import Dataset, Feature

BINS = 30  # rows are stacked if their numbers fall in the same one
REACH = 0.42  # of a lane's width, to each side of its middle
ROOMY = 12  # a crowd of fewer rows does not fill its lane
GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


@dataclass(frozen=True)
class Axis:
    feature: Feature
    values: Floats  # each row's number, or its lane; NaN where it is missing
    offsets: Floats  # from the middle of the lane, in lanes; 0 for a number
    lanes: tuple[int, ...]  # the code of each lane's category; empty for numbers
    has_others: bool  # whether one more lane holds all the rarer categories


def sample(data: Dataset, most: int) -> Dataset:
    """At most that many rows: the same ones each time, in the table's order."""
    if len(data) <= most:
        return data
    return data.take(np.sort(np.random.default_rng(0).choice(len(data), most, replace=False)))


def scatter(data: Dataset, x: int, y: int, most_lanes: int) -> tuple[Axis, Axis]:
    """`x` and `y` are positions among the features. One past the last is the target."""
    axes = [_axis(data, at, most_lanes) for at in (x, y)]
    # A crowd is sorted by target, so that its mix can be seen, and is otherwise shuffled.
    order = np.lexsort((np.random.default_rng(0).random(len(data)), data.y))
    slots = [_slots(axis) for axis in axes]
    crowd = slots[0] * (slots[1].max() + 1) + slots[1]
    order, sizes = order[np.argsort(crowd[order], kind="stable")], np.bincount(crowd)
    size, rank = sizes[crowd], np.empty(len(data), np.int64)  # of each row's crowd, and within it
    rank[order] = np.arange(len(data)) - (sizes.cumsum() - sizes)[crowd[order]]
    in_lane = [np.isnan(axis.values) | bool(axis.lanes) for axis in axes]
    both = in_lane[0] & in_lane[1]

    # Where two lanes cross, a sunflower's spiral makes a disc whose area is its number of rows.
    radius = np.where(size > 1, np.sqrt((rank + 0.5) / size.max(where=both, initial=ROOMY)), 0)
    spirals = radius * np.cos(rank * GOLDEN_ANGLE), radius * np.sin(rank * GOLDEN_ANGLE)
    placed = []
    for axis, spiral, is_in_lane, slot in zip(axes, spirals, in_lane, slots, strict=True):
        # Along numbers, each lane is a histogram of its own, mirrored about its middle.
        tallest = np.full(slot.max() + 1, ROOMY)
        np.maximum.at(tallest, slot, np.where(both, 0, size))
        stack = (2 * rank - (size - 1)) / tallest[slot]
        offsets = REACH * np.where(both, spiral, stack) * is_in_lane
        placed.append(replace(axis, offsets=offsets))
    return placed[0], placed[1]


def _axis(data: Dataset, at: int, most_lanes: int) -> Axis:
    if at < len(data.features):
        feature, values = data.features[at], data.X[:, at]
    else:
        feature = Feature(
            data.target, "nominal" if data.classes else "continuous", -1, data.classes
        )
        values = data.y
    if feature.kind == "continuous":
        return Axis(feature, values, np.zeros(len(data)), (), has_others=False)
    codes, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    has_others = len(codes) > most_lanes
    kept = np.sort(codes[np.argsort(-counts, kind="stable")[: most_lanes - has_others]])
    lanes = np.where(np.isin(values, kept), np.searchsorted(kept, values), len(kept))
    lanes = np.where(np.isnan(values), np.nan, lanes)
    return Axis(feature, lanes, np.zeros(len(data)), tuple(map(int, kept)), has_others)


def _slots(axis: Axis) -> Ints:
    """Each row's lane or bin, counted from 1; 0 where it is missing."""
    slots = axis.values if axis.lanes else np.minimum(unit_interval(axis.values) * BINS, BINS - 1)
    return np.nan_to_num(slots, nan=-1).astype(np.int64) + 1


def unit_interval(values: Floats) -> Floats:
    """Each column from 0 to 1. Halving first keeps the range of the largest numbers finite."""
    low, high = np.fmin.reduce(values) / 2, np.fmax.reduce(values) / 2
    scaled: Floats = (values / 2 - low) / np.where(high > low, high - low, 1)
    return scaled
