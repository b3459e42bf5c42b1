"""One step's search, to be acted out: a node's dots along its feature, and the threshold's sweep.

Places run from 0 to 1 over the node's own rows. See `Lineup` in components/tree/types.js.
"""

from typing import Any

import numpy as np

from core.arrays import Floats
from core.tables.dataset import Dataset
from core.trees.explain import sweep
from core.trees.grown import Grown
from core.trees.split import Split
from pages.toolkit.text.numbers import number
from pages.tree.cards import PLACES, branch_means
from pages.tree.distribution import Axis, Distribution, distribution
from pages.tree.per_node import per_node
from pages.tree.questions import Questions
from pages.tree.scale import scale_of
from pages.tree.working import axis_labels, sweep_outline

THRESHOLDS = 48  # about one for each two frames of the sweep
FEW_VALUES = 10  # each then has a bar to itself
LEAST_BINS, MOST_BINS = 12, 36


@per_node
def lineup(grown: Grown, words: Questions, node: int, shown: Dataset) -> dict[str, Any]:
    """`shown` are the rows that are drawn; the lists have an entry for each that is in the node."""
    tree, split = grown.tree, grown.tree.split(node)
    assert split
    drawing = distribution(grown, node, split, words.order(split), own_range=True)
    axis, rows = drawing.axis, tree.rows_at(node, shown.X)
    x = shown.X[rows, split.feature]
    places = axis.place(x)
    is_aside = np.isnan(places)
    bars = _bars(drawing, places[~is_aside])
    result = {
        **axis_labels(words, split, axis),
        "gain": tree.gain[node],
        "cuts": np.round(_cuts(drawing, split), PLACES),
        "means": branch_means(drawing, tree.value[tree.children(node)][words.order(split)]),
        "span": _span(grown, split, axis),
        "bars": bars.round(PLACES),
        "shifts": _shifts(axis) if split.threshold is None else None,
        "bar": np.where(is_aside, -1, np.searchsorted(bars[:, 1], places)),
        "aside": None,
        "sweep": None,
    }
    if is_aside.any():
        only_gaps = np.isnan(x[is_aside]).all()
        result["aside"] = {
            "name": words.t("question.no_value" if only_gaps else "tree.others"),
            "isLeft": split.missing_branch == words.order(split)[0],
        }
    if not tree.classes:
        spread = np.random.default_rng(0).uniform(-0.35, 0.35, len(x))
        across = np.where(is_aside, 0.5 + spread, places + spread * axis.slot_width)
        result["points"] = np.column_stack([across, drawing.target.place(shown.y[rows])]).round(3)
        result["heights"] = [number(end, 3) for end in drawing.target]
    if split.threshold is not None:
        swept = sweep(grown.node(node), split.feature)
        if len(swept.thresholds) > 1:
            result["sweep"] = sweep_outline(swept, words, split, drawing, THRESHOLDS)[1]
    return result


def _cuts(drawing: Distribution, split: Split) -> Floats:
    if split.threshold is not None:
        return drawing.axis.boundaries(np.array([split.threshold]))
    return np.array(drawing.cuts)


def _bars(drawing: Distribution, places: Floats) -> Floats:
    """(bars, 2) from and to, rising. The threshold is never inside one."""
    axis, values = drawing.axis, np.unique(places)
    if axis.slots is not None:
        middles, width = np.array(list(axis.slots.values())), 0.8 * axis.slot_width
    else:
        bins = int(np.clip(2.5 * np.sqrt(len(places)), LEAST_BINS, MOST_BINS))
        room = 1.6 * np.abs(values - np.array(drawing.cuts)[:, np.newaxis]).min(initial=1)
        middles, width = values, min(0.8 * np.diff(values).min(initial=0.3), room)
        if len(values) > FEW_VALUES or width < 1 / bins:
            cut = drawing.cuts[0] if drawing.cuts else 0.0
            edges = cut + np.arange(np.ceil(-cut * bins) - 1, np.floor((1 - cut) * bins) + 2) / bins
            return np.column_stack([edges[:-1], edges[1:]])
    return np.column_stack([middles - width / 2, middles + width / 2])


def _shifts(axis: Axis) -> Floats | None:
    """From each category's place in its branch to its place in the table's order."""
    if not axis.slots:
        return None
    codes, middles = np.array(list(axis.slots)), np.array(list(axis.slots.values()))
    shifts: Floats = (codes.argsort().argsort() + 0.5) / len(codes) - middles
    return shifts.round(PLACES)


def _span(grown: Grown, split: Split, axis: Axis) -> Floats:
    """Where the node's range lies in its card, which shows the range of all the rows."""
    if axis.slots is not None:
        return np.array([0.0, 1.0])
    return scale_of(grown.data.X[:, split.feature]).place(np.array(axis.scale)).round(PLACES)
