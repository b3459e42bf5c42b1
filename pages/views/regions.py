"""What any model predicts across a plane of two features, or along one, behind the rows."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from core.arrays import Floats
from core.tables.dataset import Dataset, Feature
from core.trees.plane import Plane, branch_shapes, padded_range, predict_grid
from core.trees.tree import Tree
from pages.settings.kinds import Setting
from pages.stage import Stage
from pages.text.numbers import number
from pages.text.questions import DAY, Questions, category_text, cut_text, date_text

MOST_SPLITS = 250  # drawn as exact shapes; a tree that has grown further is drawn as a grid
GRID_CELLS = {1: 1000, 2: 160}  # along each axis, by the number of axes
MOST_POINTS = 1200
MOST_TICKS = 12
JITTER = 0.3  # of a category's width, either way, so that its rows do not hide each other
PLACES = 5


def draw_regions(
    stage: Stage,
    plane: Plane,
    train: Dataset,
    test: Dataset | None = None,
    *,
    tree: Tree | None = None,
    predict: Callable[[Floats], Floats] | None = None,
    name: str = "",
    title: str = "",
    share: float = 1.0,
    link: Mapping[str, Any] | None = None,
    writes: Sequence[Setting[Any]] = (),
) -> None:
    """Give a `tree`, or any model's `predict` for encoded rows. One axis makes a staircase.

    `share` is of the picture's height. `link` ties the regions to a tree's picture: see `Link` in
    components/regions/types.js.
    """
    t, features = stage.t, [train.features[at] for at in plane.axes]
    target = _target_range(train, test)
    axes = [_axis(feature, plane.ranges[at]) for at, feature in enumerate(features)]
    if len(axes) == 1:
        names = [category_text(label) for label in train.classes]
        axes.append({"title": str(train.target), "domain": target, "ticks": _named_ticks(names)})
    data = {
        "axes": axes,
        "isLine": len(features) == 1,
        "classes": [category_text(label) for label in train.classes],
        "target": {"name": str(train.target), "domain": target},
        **_points(stage, plane, train, test, target),
        "title": title,
        "share": share,
        "link": link,
        "alt": t("regions.alt", names=[feature.name for feature in features]),
        "texts": t.group("regions"),
    }
    if tree is not None:
        data["nodes"] = _nodes(tree, plane, Questions(t, train))
        step = link["step"] if link else len(tree.growth_order)
        predict = tree.after(step).predict_encoded if step > MOST_SPLITS else None
    if predict is not None:
        grid = predict_grid(predict, plane, GRID_CELLS[len(features)])
        data["grid"] = _runs(grid if train.classes else _share(grid, target).round(3))
    stage.picture("regions", data, writes=writes, name=name)


def _target_range(train: Dataset, test: Dataset | None) -> tuple[float, float]:
    if train.classes:
        return -0.5, len(train.classes) - 0.5
    y = np.concatenate([rows.y for rows in (train, test) if rows])
    return padded_range(y)


def _share(values: Floats, domain: tuple[float, float]) -> Floats:
    return (values - domain[0]) / (domain[1] - domain[0])


def _axis(feature: Feature, domain: Floats) -> dict[str, Any]:
    axis = {"title": str(feature.name), "domain": domain}
    if feature.is_date and not feature.categories:
        moments = domain[0] + (domain[1] - domain[0]) * np.array([1, 3, 5]) / 6
        unit = DAY if moments[1] - moments[0] > 2 * DAY else 1
        days = (moments // unit * unit).tolist()
        return {**axis, "ticks": [{"value": day, "label": date_text(day)} for day in days]}
    cut = "" if feature.cut is None else f" {cut_text(feature)}"
    return {**axis, "ticks": _named_ticks([category_text(c) + cut for c in feature.categories])}


def _named_ticks(names: list[str]) -> list[dict[str, Any]] | None:
    every = [{"value": code, "label": name} for code, name in enumerate(names)]
    return every[:: 1 + (len(every) - 1) // MOST_TICKS] if every else None


def _points(
    stage: Stage, plane: Plane, train: Dataset, test: Dataset | None, target: tuple[float, float]
) -> dict[str, Any]:
    """Each point is its place, its class or its share of the target's range, and 1 if held out."""
    parts, random = [rows for rows in (train, test) if rows], np.random.default_rng(0)
    X = np.concatenate([rows.X[:, plane.axes] for rows in parts])
    y = np.concatenate([rows.y for rows in parts])
    known = np.flatnonzero(~np.isnan(X).any(axis=1))
    shown = np.sort(random.permutation(known)[:MOST_POINTS])

    def spread(values: Floats, is_coded: object) -> Floats:
        return values + random.uniform(-JITTER, JITTER, len(values)) * bool(is_coded)

    places = [plane.place(at, spread(X[shown, at], n)) for at, n in enumerate(plane.categories)]
    if len(places) == 1:
        places.append(_share(spread(y[shown], train.classes), target))
    values = y[shown] if train.classes else _share(y[shown], target)
    notes = [stage.t("regions.gaps", rows=len(y) - len(known))] * (len(known) < len(y))
    notes += [stage.t("regions.sampled", shown=len(shown), rows=len(y))] * (len(shown) < len(known))
    points = np.column_stack([*places, values, shown >= len(train)]).round(PLACES)
    return {"points": points, "note": " · ".join(notes)}


def _nodes(tree: Tree, plane: Plane, words: Questions) -> list[dict[str, Any]]:
    """Parents come first. A node appears at the step that splits its parent."""
    order = tree.growth_order[:MOST_SPLITS]
    steps = {node: step for step, node in enumerate(order.tolist(), start=1)}
    nodes = []
    for node, shape in branch_shapes(tree, plane, order).items():
        parent, value = int(tree.parent[node]), float(tree.value[node])
        above = tree.split(parent) if node else None
        branch = node - int(tree.first_child[parent])
        nodes.append(
            {
                "id": node,
                "parent": parent,
                "step": steps.get(parent, 0),
                "shape": [ring.round(PLACES) for ring in shape],
                "value": value,
                "says": category_text(tree.classes[int(value)]) if tree.classes else number(value),
                "rule": words.condition(above, branch) if above else words.t("regions.everywhere"),
            }
        )
    return nodes


def _runs(grid: Floats) -> dict[str, Any]:
    """A grid as runs of equal cells, row after row from the bottom."""
    cells = grid.ravel()
    starts = np.flatnonzero(np.diff(cells, prepend=np.nan) != 0)
    lengths = np.diff(starts, append=len(cells))
    return {
        "columns": grid.shape[1],
        "rows": len(grid),
        "values": cells[starts],
        "lengths": lengths,
    }
