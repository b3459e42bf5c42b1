"""Growing a forest's trees: each on its own bootstrap sample, and each node on a few features."""

from collections.abc import Sequence

import numpy as np

from core import engine
from core.arrays import Array
from core.forests.settings import ForestSettings, Sampling
from core.tables.dataset import Dataset
from core.trees.grow import grow
from core.trees.node import Node
from core.trees.seeding import derive_seed, random_below
from core.trees.tree import Tree


def grow_member(data: Dataset, settings: ForestSettings, number: int) -> Tree:
    """The forest's tree of this number. It depends on no other tree."""
    sampling = settings.sampling(len(data), len(data.features), data.task)
    draws = draw_rows(sampling, len(data), [number])[0]
    root = Node.root(data, settings.for_trees(), draws, tree_seed(sampling, number))
    return grow([root], max_features=sampling.n_features)


def tree_seed(sampling: Sampling, number: int) -> int:
    return int(derive_seed(derive_seed(sampling.seed, sampling.seed), int(number)))


def draw_rows(sampling: Sampling, n_rows: int, trees: Sequence[int]) -> Array:
    """(trees, rows) how often each row is drawn for each of these trees. 0 is out of bag."""
    # A tree's rows come from its negated number, so that they are unrelated to its features.
    seeds = np.array([[tree_seed(sampling, ~number)] for number in trees], np.uint64)
    if sampling.replace and engine.is_loaded():
        return engine.bootstrap(seeds.ravel(), sampling.n_draws, n_rows)
    if sampling.replace:
        drawn = random_below(seeds, np.arange(sampling.n_draws, dtype=np.uint64), n_rows)
        return np.array(
            [np.bincount(own, minlength=n_rows) for own in drawn.view(np.int64)], np.int32
        )
    if sampling.n_draws == n_rows:
        return np.ones((len(trees), n_rows), np.int32)
    rows = np.arange(n_rows, dtype=np.uint64)
    lots = random_below(seeds, rows, n_rows - rows)
    return np.array([_select(own.tolist(), sampling.n_draws) for own in lots], np.int32)


def _select(lots: list[int], wanted: int) -> list[bool]:
    """Selection sampling: take each row with the chance (still wanted) / (still to come)."""
    taken = []
    for lot in lots:
        taken.append(lot < wanted)
        wanted -= lot < wanted
    return taken


def chance_left_out(rows: int, draws: int) -> float:
    """That a row misses every draw. With as many draws as rows it tends to 1/e."""
    return (1 - 1 / rows) ** draws


def draw_counts(draws: Array) -> list[int]:
    """How many rows were drawn never, once, and several times."""
    return [int(count) for count in np.bincount(np.minimum(draws, 2), minlength=3)]
