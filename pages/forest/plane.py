"""The plane of two features, shaded by the share of the votes."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from core.arrays import Floats
from core.forests.aggregation import Aggregator
from core.forests.forest import Forest
from core.trees.plane import derived_features
from core.trees.predict import apply
from core.trees.tree import Tree
from pages.forest.model import forest_for, impurity_importance, pilot_forest
from pages.forest.settings import PLANE, PLANE_X, PLANE_Y
from pages.toolkit.settings.kinds import Choice, Pick
from pages.toolkit.stage import Stage
from pages.toolkit.state.cache import cached, remember
from pages.tree.decision_regions import as_runs, plane_data
from pages.tree.viewport import Viewport, make_viewport

CELLS = {1: 400, 2: 90}  # along each axis, by the number of axes
NUMERIC_CELLS = 60  # a plane of means has no border that must be sharp
MOST_NUMBERS = 1_000_000  # cells x features, or cells x classes
TREES_IN_BLOCK = 25
MOST_TO_REFIT = 5000  # training rows


def axis_settings(stage: Stage) -> list[Pick]:
    """The features on the axes: the most important, or x and y if the rest follow from them."""
    train = stage.study.train
    names, ranked = dict(enumerate(train.feature_names)), list(range(len(train.features)))
    if len(derived_features(train, ranked[:2])) + 2 < len(names):
        importance = impurity_importance(stage, train, pilot_forest(stage))
        ranked = np.argsort(-importance, kind="stable").tolist()
    x = PLANE_X.but(default=ranked[0], labels=names)
    others = [at for at in ranked if at != stage.get(x)]
    if not others:
        return [x]
    return [x, PLANE_Y.but(default=others[0], labels={at: names[at] for at in sorted(others)})]


def plane_setting(stage: Stage) -> Choice[str]:
    """On a large table a second forest would double the wait, and crowd the first from memory."""
    return PLANE.but(default="refit" if len(stage.study.train) <= MOST_TO_REFIT else "slice")


def current_viewport(stage: Stage, n_axes: int = 2) -> Viewport:
    axes = [stage.get(axis) for axis in axis_settings(stage)[:n_axes]]
    return make_viewport(stage.study.train, axes, stage.study.data)


def backdrop(stage: Stage, viewport: Viewport, kept: Sequence[int] = ()) -> dict[str, Any]:
    """The axes and the rows. `kept` are the features of a model refitted on those alone."""
    t, train, test = stage.t, stage.study.train, stage.study.test
    if kept:
        train, test = train.select(kept), test and test.select(kept)
    key = ("backdrop", train, test, viewport, t.language)
    data = remember(key, lambda: plane_data(stage, viewport, train, test))
    what = t("plane.refit") if kept else t("plane.slice") * viewport.plane.is_slice
    return data | {"note": " · ".join(filter(None, [what, data["note"]]))}


@cached
def grid_rows(viewport: Viewport, cells: int, n_classes: int) -> tuple[Floats, int]:
    """An encoded row for each cell's centre, line after line from the bottom; and a line's size."""
    room = MOST_NUMBERS / max(len(viewport.plane.typical), n_classes)
    side = min(cells, math.ceil(room ** (1 / len(viewport.scales))))
    places, columns = viewport.grid(side)
    return viewport.rows_at(places), columns


def draw_votes_plane(stage: Stage, forest: Forest, alone: int | None = None) -> None:
    """The whole forest's votes, or those of the one tree that is numbered `alone`."""
    t, viewport, n_classes = stage.t, current_viewport(stage), len(forest.classes)
    is_refitted = viewport.plane.is_slice and stage.get(plane_setting(stage)) == "refit"
    kept = viewport.plane.features if is_refitted else []
    if kept:
        forest, viewport = _refitted(stage, forest, viewport)
    cells = CELLS[len(viewport.scales)] if n_classes or len(viewport.scales) == 1 else NUMERIC_CELLS
    X, columns = grid_rows(viewport, cells, n_classes)
    numbers = range(len(forest.trees)) if alone is None else range(alone, alone + 1)
    # In blocks, which larger and smaller forests share.
    blocks = [numbers[at : at + TREES_IN_BLOCK] for at in range(0, len(numbers), TREES_IN_BLOCK)]
    name, total = ("plane totals", viewport, replace(forest.settings, n_estimators=1)), np.zeros(1)
    for block in blocks:
        trees = forest.trees[block.start : block.stop]
        total = total + remember((name, block), partial(_totals, trees, X))
    mean = (total / len(numbers)).reshape(-1, columns, max(1, n_classes))
    title = t(f"plane.{forest.task}") if alone is None else t("plane.alone", tree=alone + 1)
    draw_shaded_plane(
        stage, backdrop(stage, viewport, kept), mean, title, t.group("plane")["votes"]
    )


def draw_shaded_plane(
    stage: Stage, plane: dict[str, Any], outputs: Floats, title: str, readout: str
) -> None:
    """For any model. `outputs` is (lines, columns, classes) shares, or (lines, columns, 1) numbers.

    `plane` is a `backdrop`. `readout` words the cell under the pointer: its {name} and {share}.
    """
    data: dict[str, Any] = plane | {"title": title, "readout": readout}
    if data["classes"]:
        data["grid"] = as_runs(outputs.argmax(axis=2))
        data["shares"] = as_runs((100 * outputs.max(axis=2)).round().astype(np.int64))
    else:
        data["grid"] = as_runs(data["target"]["domain"].place(outputs[..., 0]).round(3))
    stage.picture("shadedplane", data)


def _refitted(stage: Stage, forest: Forest, viewport: Viewport) -> tuple[Forest, Viewport]:
    """On the plane's features alone: the same samples, and the same share of features per split."""
    study, kept = stage.study, viewport.plane.features
    tried = max(1, round(len(kept) * forest.sampling.n_features / len(forest.features)))
    train, axes = study.train.select(kept), [kept.index(axis) for axis in viewport.plane.axes]
    refitted = forest_for(stage, train, replace(forest.settings, max_features=tried))
    return refitted, make_viewport(train, axes, study.data.select(kept))


def _totals(trees: Sequence[Tree], X: Floats) -> Floats:
    """(rows, classes) votes, or (rows, 1) sums of the predictions."""
    answers = apply(trees, X)[1]
    if not trees[0].classes:
        return np.asarray(answers.sum(axis=0)[:, np.newaxis])
    aggregator = Aggregator(len(X), len(trees[0].classes), len(trees))
    aggregator.add(answers)
    return aggregator.votes
