"""The growth of core/trees/grow.py and the descent of predict.py again, compiled by Numba.

This file is the whole interface. Nothing outside the folder imports any other, and importing this
one does not import Numba. To read on, start with growth.py.
"""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from core.arrays import Array, Bools, Floats

if TYPE_CHECKING:
    import pyarrow as pa

    from core.engine.grower import Grower as Grower
    from core.tables.dataset import Dataset
    from core.trees.settings import TreeSettings
    from core.trees.tree import Tree

MOST_ROWS, MOST_CLASSES = 20_000_000, 4096  # beyond these, its packed integers would overflow
SMALL_TABLE = 30_000  # cells; NumPy grows a tree on so many in about the time that loading takes

_loading = threading.Lock()
_loaded = False
_cells_without_it = 0


def load() -> None:
    """Make it ready: in about a second from disk, or half a minute if it has to be compiled."""
    global _loaded
    if _loaded:
        return
    with _loading:
        if not _loaded:
            from core.engine.startup import load_kernels

            load_kernels()
            _loaded = True


def is_loaded() -> bool:
    return _loaded


def is_loading() -> bool:
    return _loading.locked()


def is_worth_using(cells: int, n_trees: int = 1) -> bool:
    """Whether trees on a table of so many cells should use it, even if that means waiting.

    Small tables do not wait for another thread to load it. If none is doing so, as in a script,
    they go without until their trees have cost as much as loading would.
    """
    global _cells_without_it
    if _loaded or cells > SMALL_TABLE:
        return True
    if is_loading():
        return False
    _cells_without_it += cells * n_trees
    return _cells_without_it > SMALL_TABLE


def make_grower(
    data: "Dataset",
    settings: "TreeSettings",
    max_features: int | None,
    max_visits: int,
    cancelled: Bools,
) -> "Grower":
    """Encode the columns. The result's `grow` then gives trees for any target and weights."""
    load()
    from core.engine.grower import Grower

    return Grower(data, settings, max_features, max_visits, cancelled)


def bootstrap(seeds: Array, n_draws: int, n_rows: int) -> Array:
    """(seeds, rows) how often each seed draws each row."""
    load()
    from core.engine.seeding import count_draws

    counts = np.zeros((len(seeds), n_rows), np.int32)
    with np.errstate(over="ignore"):  # uncompiled, the hash's wrap-around would warn
        count_draws(seeds, n_draws, counts)
    return counts


def number_labels(text: "pa.Array") -> tuple[Array, list[int]] | None:
    """Each cell's number among the distinct ones, and the first row with each number.

    None if they are many, or if the engine has not been loaded: this is not worth waiting for.
    """
    if not _loaded:
        return None
    from core.engine import text as compiled

    return compiled.number_labels(text)


def apply(trees: Sequence["Tree"], X: Floats, max_depth: int) -> tuple[Array, Floats]:
    """The node where each row stops in each tree, and its prediction."""
    load()
    from core.engine.routing import apply_trees

    return apply_trees(trees, X, max_depth)
