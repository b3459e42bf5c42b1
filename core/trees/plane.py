"""What a model predicts across a plane of two features, or along a line of one.

Places are given in plane units: each axis runs from 0 to 1.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.tables.dataset import Dataset, digest_of
from core.tables.generators import DERIVED
from core.trees.levels import few_values, least_gap
from core.trees.split import Split
from core.trees.tree import Tree

MARGIN = 0.05
BEFORE, BEYOND = -0.1, 1.1  # shapes overshoot the plane, so that only true cuts show as edges
CURVE_POINTS = 120
Shape = list[Floats]  # rings of (x, y); a place is inside if an odd number of them surround it


@dataclass(frozen=True, eq=False)
class Plane:
    axes: tuple[int, ...]  # one or two features
    ranges: Floats  # (axes, 2): the lowest and highest value on show
    categories: tuple[int, ...]  # how many each axis has; 0 for numbers
    levels: tuple[Floats, ...]  # for an axis of numbers, its values if they are only a few
    derived: dict[int, str]  # features that follow from the two axes, with their keys in DERIVED
    typical: Floats  # an encoded row: every other feature is held at its value here

    @property
    def digest(self) -> str:
        arrays = self.ranges.tobytes(), self.typical.tobytes()
        return digest_of(self.axes, self.categories, self.levels, self.derived, *arrays)

    @property
    def features(self) -> list[int]:
        """The features that vary across the plane."""
        return sorted([*self.axes, *self.derived])

    @property
    def is_slice(self) -> bool:
        return len(self.features) < len(self.typical)

    def place(self, axis: int, values: Floats) -> Floats:
        low, high = self.ranges[axis]
        places: Floats = (values - low) / (high - low)
        return places

    def rows_at(self, places: Floats) -> Floats:
        """Encoded rows for places, (rows, axes)."""
        X = np.array(np.broadcast_to(self.typical, (len(places), len(self.typical))), order="F")
        for axis, feature in enumerate(self.axes):
            low, high = self.ranges[axis]
            values = low + places[:, axis] * (high - low)
            X[:, feature] = values.round() if self.categories[axis] else values
        for feature, key in self.derived.items():
            X[:, feature] = DERIVED[key][1](*X[:, self.axes].T)
        return X


def make_plane(data: Dataset, axes: Sequence[int], shown: Dataset | None = None) -> Plane:
    """The axes span `data`, or the rows that are `shown` if those are more."""
    categories = tuple(len(data.features[axis].categories) for axis in axes)
    columns = [(shown or data).X[:, axis] for axis in axes]
    levels = tuple(few_values(column) for column in columns)
    ranges = [
        (-0.5, count - 0.5) if count else padded_range(column, least_gap(few) / 2)
        for column, count, few in zip(columns, categories, levels, strict=True)
    ]
    typical = [_typical(data.X[:, at], bool(f.categories)) for at, f in enumerate(data.features)]
    derived = derived_features(data, axes)
    return Plane(tuple(axes), np.array(ranges), categories, levels, derived, np.array(typical))


def derived_features(data: Dataset, axes: Sequence[int]) -> dict[int, str]:
    """Columns such as x + y, where the axes are that x and y. A name alone proves nothing."""
    if len(axes) < 2 or any(data.features[axis].categories for axis in axes):
        return {}
    keys = {name: key for key, (name, _) in DERIVED.items()}
    named = {at: keys[f.name] for at, f in enumerate(data.features) if f.name in keys}
    return {
        at: key
        for at, key in named.items()
        if at not in axes
        and not data.features[at].categories
        and np.allclose(DERIVED[key][1](*data.X[:, axes].T), data.X[:, at], rtol=0, atol=1e-6)
    }


def padded_range(values: Floats, least: float = 0.0) -> tuple[float, float]:
    known = values[~np.isnan(values)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
    margin = max(least, MARGIN * ((high - low) or max(abs(low), 1.0)))
    return low - margin, high + margin


def _typical(values: Floats, coded: bool) -> float:
    """The commonest category, or the median."""
    known = values[~np.isnan(values)]
    if not len(known):
        return np.nan
    return float(np.bincount(known.astype(np.int64)).argmax() if coded else np.median(known))


def branch_shapes(
    tree: Tree, plane: Plane, splits: Ints, most: int | None = None
) -> dict[int, Shape]:
    """For the children of these splits, parents first, the places that answer as they do.

    A node's region is its own shape within those of all its ancestors. A node that no place on
    the plane leads to, because a held feature goes the other way, is left out. No more splits
    are made once there are `most` shapes.
    """
    shapes = {0: [_strip(0, BEFORE, BEYOND)]}
    for node in splits.tolist():
        if node not in shapes:
            continue
        if most is not None and len(shapes) >= most:
            break
        split = tree.split(node)
        assert split is not None
        for child, shape in zip(tree.children(node), _branches(split, plane), strict=True):
            if shape:
                shapes[child] = shape
    return shapes


def _branches(split: Split, plane: Plane) -> list[Shape]:
    whole = _strip(0, BEFORE, BEYOND)
    if split.feature not in plane.features or split.kind == "missing":
        held = 0.0 if split.feature in plane.features else float(plane.typical[split.feature])
        return [[whole] * (at == _branch(split, held)) for at in range(split.n_branches)]
    if split.feature in plane.derived:
        assert split.threshold is not None
        rings, is_low = _level_set(plane.derived[split.feature], split.threshold, plane)
        return [rings, [*rings, whole]] if is_low else [[*rings, whole], rings]
    axis = plane.axes.index(split.feature)
    if count := plane.categories[axis]:
        taken = np.array([_branch(split, code) for code in range(count)])
        return [_bands(axis, taken == branch) for branch in range(split.n_branches)]
    cut = float(np.clip(plane.place(axis, np.array(split.threshold)), BEFORE, BEYOND))
    return [[_strip(axis, BEFORE, cut)], [_strip(axis, cut, BEYOND)]]


def _branch(split: Split, value: float) -> int | None:
    if np.isnan(value):
        return split.missing_branch
    if split.groups:
        found = (branch for branch, group in enumerate(split.groups) if value in group)
        return next(found, split.unseen_branch)
    return int(split.threshold is not None and value > split.threshold)


def _strip(axis: int, low: float, high: float) -> Floats:
    ring = np.array([(low, BEFORE), (high, BEFORE), (high, BEYOND), (low, BEYOND)])
    return ring[:, ::-1] if axis else ring


def _bands(axis: int, chosen: np.ndarray) -> Shape:
    """A strip for each run of neighbouring categories."""
    edges = np.flatnonzero(np.diff(chosen, prepend=False, append=False)) / len(chosen)
    edges = np.select([edges == 0, edges == 1], [BEFORE, BEYOND], edges)
    return [_strip(axis, low, high) for low, high in edges.reshape(-1, 2)]


def _level_set(key: str, level: float, plane: Plane) -> tuple[Shape, bool]:
    """One side of the curve where a derived feature is `level`, and whether it is the low one."""
    far = 3 * float(np.abs(plane.ranges).max())
    if key == "sum":
        rings = [np.array([(-far, level + far), (level + far, -far), (-far, -far)])]
    elif key == "squares":
        angles = np.linspace(0, 2 * np.pi, CURVE_POINTS, endpoint=False)
        rings = [np.sqrt(max(level, 0)) * np.column_stack([np.cos(angles), np.sin(angles)])]
    else:  # the two arms of the hyperbola x·y = level
        size = max(abs(level), 1e-9)
        x = np.geomspace(size / far, far, CURVE_POINTS)
        arm = np.column_stack([[*x, far], [*(size / x), far]]) * (1, -1 if level < 0 else 1)
        rings = [arm, -arm]
    placed = [
        np.column_stack([plane.place(0, x), plane.place(1, y)]) for x, y in map(np.transpose, rings)
    ]
    return placed, key != "product" or level < 0


def predict_grid(predict: Callable[[Floats], Floats], plane: Plane, cells: int) -> Floats:
    """Predictions at the centres of a grid, (rows from the bottom, columns). For any model."""
    sizes = [count or cells for count in plane.categories]
    centres = np.meshgrid(*((np.arange(size) + 0.5) / size for size in sizes))
    places = np.column_stack([along.ravel() for along in centres])
    # In parts, since on a wide table each place is a long row.
    parts = np.array_split(places, 1 + len(places) * len(plane.typical) // 2**20)
    return np.concatenate([predict(plane.rows_at(part)) for part in parts]).reshape(-1, sizes[0])
