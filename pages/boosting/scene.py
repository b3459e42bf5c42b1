"""Where the rows and the trees stand in the pictures of a round. See components/rounds/types.js.

With two features the pictures are the plane. With more, the horizontal axis is the feature that
the round's tree asks about first, and each row shows its own prediction: nothing is held fixed.
"""

from collections.abc import Hashable
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Array, Floats
from core.tables.dataset import Dataset
from core.trees.tree import Tree
from pages.forest.plane import grid_rows
from pages.toolkit.text import Translator
from pages.tree.decision_regions import JITTER, as_runs, feature_axis, named_ticks
from pages.tree.questions import labels
from pages.tree.scale import Scale
from pages.tree.viewport import make_viewport

Panel = dict[str, Any]
MOST_DOTS = 300
FEW_DOTS = 30  # these stand exactly at their values; more are spread within their category
CELLS = {1: 600, 2: 120}  # along each axis, by the number of axes
MISSING_PLACE, MISSING_WIDTH = 1.12, 0.12  # beyond the end of the axis


class Scene:
    """Steps have much in common, so a panel names each of its parts by a position in `shared`."""

    def __init__(self, t: Translator, train: Dataset, *, can_be_plane: bool) -> None:
        self.t, self.train = t, train
        random = np.random.default_rng(0)
        self.drawn = np.sort(random.permutation(len(train))[:MOST_DOTS])
        self.rows = train.take(self.drawn)
        is_spread = len(train) > FEW_DOTS or len(np.unique(train.X, axis=0)) < len(train)
        self._spread = random.uniform(-JITTER, JITTER, (2, len(self.drawn))) * is_spread
        self.is_plane = can_be_plane and len(train.features) == 2
        self.is_plane = self.is_plane and not np.isnan(train.X).any()
        self.is_whole = self.is_plane or len(train.features) == 1  # every feature has an axis
        self.shared: list[Any] = []
        self._positions: dict[Hashable, int] = {}
        self._faces: dict[int, tuple[Floats, int, Panel]] = {}  # by the feature along the axis
        self._face(0)

    def share(self, part: Any) -> int:
        if isinstance(part, np.ndarray):
            part = part.round(3) if part.dtype.kind == "f" else part.astype(np.int64)
        key = _key_of(part)
        if key not in self._positions:
            self._positions[key] = len(self.shared)
            self.shared.append(part)
        return self._positions[key]

    def turn_to(self, tree: Tree) -> None:
        if not self.is_whole and len(tree) > 1:
            self._face(int(tree.feature[0]))

    def _face(self, feature: int) -> None:
        if feature not in self._faces:
            self._faces[feature] = self._laid_along([0, 1] if self.is_plane else [feature])
        self._feature = feature
        self.grid, self._columns, self.axes = self._faces[feature]

    def _laid_along(self, axes: list[int]) -> tuple[Floats, int, Panel]:
        """The grid's rows, its number of columns, and the axes with the rows' places on them."""
        viewport, panel = make_viewport(self.train, axes), Panel()
        for at, name in enumerate("xy"[: len(axes)]):
            values, spread = self.rows.X[:, axes[at]], self._spread[at]
            is_missing = np.isnan(values)
            places = viewport.scales[at].place(values) + spread * viewport.gap(at)
            places = np.where(is_missing, MISSING_PLACE + spread * MISSING_WIDTH, places.clip(0, 1))
            axis = feature_axis(self.train, viewport, at)
            axis["missing"] = MISSING_PLACE if is_missing.any() else None
            panel |= {name: self.share(axis), f"{name}s": self.share(places)}
        return *grid_rows(viewport, CELLS[len(axes)], len(self.train.classes)), panel

    def by_class(self) -> Panel:
        """Each class on a level of its own, unless the plane needs both axes."""
        if self.is_plane:
            return self.axes
        return self.axes | self._levels

    @cached_property
    def _levels(self) -> Panel:
        classes = labels(self.train.classes)
        scale = Scale(-0.5, len(classes) - 0.5)
        axis = {"title": str(self.train.target), "domain": scale, "ticks": named_ticks(classes)}
        heights = scale.place(self.rows.y + self._spread[1])
        return {"y": self.share(axis), "ys": self.share(heights)}

    def against(self, title: str, scale: Scale, values: Floats) -> Panel:
        """A value for each drawn row, up an axis."""
        axis = {"title": title, "domain": scale, "ticks": None}
        return self.axes | {"y": self.share(axis), "ys": self.share(scale.place(values))}

    def shows_all_of(self, tree: Tree) -> bool:
        return self.is_whole or bool((tree.feature[~tree.is_leaf] == self._feature).all())

    def across(self, values: Array) -> int:
        """What holds across the picture, from a value for each row of `grid`."""
        return self.share(as_runs(values.reshape(-1, self._columns).round(3)))

    def cuts(self, tree: Tree) -> int:
        """Where the tree's branches part, or at least its root's."""
        if self.is_plane:  # where the ground shows them
            return self.share(np.empty(0))
        leaves = tree.leaves(self.grid, None if self.shows_all_of(tree) else 1)
        edges = np.flatnonzero(np.diff(leaves)) + 1
        return self.share(edges / len(leaves))

    def data(self) -> dict[str, Any]:
        rows, n_rows = self.rows, len(self.train)
        note = self.t("boosting.worked.sampled", shown=len(rows), rows=n_rows)
        return {
            "shared": self.shared,
            "numbers": rows.rows + 1,
            "codes": rows.y.astype(np.int64) if rows.classes else None,
            "classes": labels(rows.classes),
            "note": note if len(rows) < n_rows else "",
        }


def around_zero(values: Floats) -> Scale:
    reach = float(np.abs(values).max()) or 1.0
    return Scale(-reach, reach).padded()


def _key_of(part: Any) -> Hashable:
    if isinstance(part, dict):
        return tuple(map(_key_of, part.values()))
    return (part.dtype.kind, part.tobytes()) if isinstance(part, np.ndarray) else repr(part)
