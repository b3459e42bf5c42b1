"""Fitting trees: the checks on the arguments, and the choice between textbook and engine.

grow.py and the compiled engine give the same tree, so that choice changes only the wait.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from itertools import count

import numpy as np
from numpy.typing import ArrayLike

from core import engine
from core.arguments import require_type
from core.arrays import Array, Floats
from core.checkpoints import checkpoint
from core.errors import InputError
from core.limits import LIMITS
from core.tables.dataset import Dataset
from core.trees.class_weights import class_weighted
from core.trees.grow import grow
from core.trees.node import Node
from core.trees.settings import TreeSettings
from core.trees.tree import Tree

Progress = Callable[[int, int], None]  # (done, in all); it may raise, to cancel

DEEPEST_USUAL = 500  # the mean depth of a tree's rows; even on noise it stays far below this
LARGEST_TARGET = 1e150  # beyond this, a sum of squares would overflow
SECONDS_BETWEEN_REPORTS = 0.05
REPORTS_TO_HALF_WAY = 15


def fit_tree(
    data: Dataset, settings: TreeSettings | None = None, weights: ArrayLike | None = None
) -> Tree:
    """Grow a tree on every row. A row of weight k counts as k rows, and 0 leaves it out."""
    settings = TreeSettings() if settings is None else settings
    require_type("data", data, Dataset)
    require_type("settings", settings, TreeSettings)
    return TreeGrower(data, settings).grow(weights)


def fit_on_each_feature(data: Dataset, settings: TreeSettings, weights: Array) -> Iterator[Tree]:
    """For each feature, the tree that asks about no other. The engine encodes them only once."""
    grower = TreeGrower(data, settings, max_features=1).compiled()
    weighted = class_weighted(data, settings.class_weight, _checked_weights(data.y, weights))
    for feature in range(len(data.features)):
        checkpoint()
        yield grower.grow(data.y, weighted[np.newaxis], only=feature)[0]


def is_quick(data: Dataset) -> bool:
    """Whether any tree on it grows in a moment, so that a thread would only add to the wait."""
    width = max(len(data.features), len(data.classes), 6)
    return engine.is_loaded() and len(data) * width <= engine.SMALL_TABLE


def fit_with_progress(data: Dataset, settings: TreeSettings, progress: Progress) -> Tree:
    """The tree of `fit_tree`, grown on another thread while this one reports.

    Nobody knows a tree's size until it has grown, so the share reported only creeps towards 1.
    """
    if is_quick(data):
        progress(0, 1)
        return fit_tree(data, settings)
    grower, pool = TreeGrower(data, settings), ThreadPoolExecutor(1)
    growing = pool.submit(grower.grow)
    try:
        for done in count():
            progress(done, done + REPORTS_TO_HALF_WAY)
            if wait([growing], SECONDS_BETWEEN_REPORTS).done:
                break
        return growing.result()
    finally:
        grower.cancel()
        pool.shutdown()  # waits, so that stopped work has freed its memory before other work starts


class TreeGrower:
    """Grows any number of trees on the same features, which the engine encodes only once.

    Several threads may use it at once.
    """

    def __init__(
        self,
        data: Dataset,
        settings: TreeSettings,
        max_features: int | None = None,
        n_trees: int = 1,
    ) -> None:
        if len(data) > engine.MOST_ROWS or len(data.classes) > engine.MOST_CLASSES:
            raise InputError("beyond_engine", rows=engine.MOST_ROWS, classes=engine.MOST_CLASSES)
        _check_target(data.y)
        self.data, self.settings = data, settings.for_task(data.task)
        self.max_features = max_features
        # A tree that sets one row apart at each level takes quadratic time. So the rows that its
        # splits partition, added up, must stay within its share of the limit on work.
        share = LIMITS.work // (int(n_trees) * max(1, len(data.features)))
        self._max_visits = max(share, DEEPEST_USUAL * len(data))
        self._compiled: engine.Grower | None = None
        self._sorting = threading.Lock()
        self._cancelled = np.zeros(1, dtype=bool)  # an array, so that compiled code can watch it

    def grow(self, weights: ArrayLike | None = None, target: Floats | None = None) -> Tree:
        """One tree. In regression, `target` takes the place of the data's: residuals, say."""
        data, y = self.data, self.data.y
        if target is not None:
            if data.classes or np.shape(target) != data.y.shape:
                raise ValueError("a new target is one number for each row of a regression table")
            y = _check_target(np.asarray(target, dtype=np.float64))
        checkpoint()
        checked = _checked_weights(y, weights)
        if not engine.is_worth_using(data.X.size):
            return self._by_textbook([Node.root(replace(data, y=y), self.settings, checked)])
        weighted = class_weighted(data, self.settings.class_weight, checked)
        return self.compiled().grow(y, weighted[np.newaxis])[0]

    def finish(self, nodes: Sequence[Node]) -> Tree:
        """Grow on from a tree that was begun by hand."""
        if not engine.is_worth_using(self.data.X.size):
            return self._by_textbook(list(nodes))
        weights = class_weighted(self.data, self.settings.class_weight)[np.newaxis]
        return self.compiled().grow(self.data.y, weights, start=Tree.from_nodes(nodes))[0]

    def compiled(self) -> "engine.Grower":
        with self._sorting:
            if self._compiled is None:
                arguments = (self.data, self.settings, self.max_features, self._max_visits)
                self._compiled = engine.make_grower(*arguments, self._cancelled)
            return self._compiled

    def cancel(self) -> None:
        """Whatever is growing ends at its next node, with InterruptedError."""
        self._cancelled[0] = True

    def _by_textbook(self, nodes: list[Node]) -> Tree:
        visits = 0

        def watch(node: Node) -> None:
            nonlocal visits
            visits += len(node.rows)
            if self._cancelled[0]:
                raise InterruptedError
            if visits > self._max_visits:
                raise InputError("tree_too_deep")

        return grow(nodes, watch=watch)


def _check_target(y: Floats) -> Floats:
    if not np.abs(y).max(initial=0) <= LARGEST_TARGET:
        raise InputError("target_too_large", limit=LARGEST_TARGET)
    return y


def _checked_weights(y: Floats, weights: ArrayLike | None) -> Array:
    """As integers if they can stand for copies of the rows, and otherwise as floats."""
    if weights is None and len(y):
        return np.ones(len(y), np.int32)
    given = np.asarray([] if weights is None else weights)
    if given.shape != (len(y),) or given.dtype.kind not in "biuf" or not np.all(given >= 0):
        raise InputError("bad_weights")
    if not given.any():
        raise InputError("nothing_to_learn")
    numbers = given.astype(np.float64)
    with np.errstate(over="ignore"):
        total = numbers.sum()
        if not np.isfinite(total * max(1, np.ptp(y) ** 2)):
            raise InputError("bad_weights")
    are_copies = total <= engine.MOST_ROWS and np.all(numbers == np.floor(numbers))
    return numbers.astype(np.int32) if are_copies else numbers
